"""How papers leave the reader: for the clipboard, a file or the browser."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from index.errors import Problem
from index.model import EXPORT_FORMATS, TO_SEE, Paper
from index.text.safe import safe_text
from tui.background import way_back
from tui.context import Context
from tui.dialogs.files import Saving
from tui.dialogs.menus import Choice, MenuItem, numbered
from tui.labels import counted

if TYPE_CHECKING:
    from index.library import Export, View


def copy_text(context: Context, text: str, preface: str = "") -> None:
    from tui.system import clipboard  # The first frame does not wait for it.

    call_on_loop = way_back()

    def send(sequence: str) -> None:
        call_on_loop(partial(context.write_to_terminal, sequence))

    def copied(outcome: clipboard.Outcome) -> None:
        if outcome.status is clipboard.CopyStatus.TOO_LONG:
            explanation = f"{outcome.message}. Save it as a file instead:"
            copy_again = partial(copy_text, context, text)
            Saving(context, "the text", explanation, [text], copy_again).ask_for_name("papers.txt")
        else:
            context.say(preface + outcome.message)

    context.background.run(partial(clipboard.copy, text, send, context.config.clipboard), copied)


def copy_abstract(context: Context, paper: Paper, *, raw: bool) -> None:
    abstract = safe_text(paper.raw) if raw else paper.text
    copy_text(context, abstract or paper.headline)


def copy_papers(context: Context, papers: Sequence[Paper], format: str) -> None:
    _copy_export(context, context.library.export(papers, format))


def _copy_export(context: Context, export: "Export") -> None:
    def copy(text: str) -> None:
        copy_text(context, text, preface="".join(f"{line}. " for line in export.warnings))

    context.background.run(lambda: "".join(export), copy)


def copy_as(context: Context, paper: Paper) -> None:
    copy = partial(copy_text, context)
    copy_in = partial(copy_papers, context, [paper])
    items = [
        _format_item("cite", copy_in),
        MenuItem("Raw source", partial(copy, safe_text(paper.raw)), "r"),
        MenuItem("Markdown, with your note and tags", partial(copy_in, "markdown"), "m"),
        _format_item("bibtex", copy_in),
        MenuItem("One line, with its link and your note", partial(copy_in, "list"), "o"),
    ]
    if paper.all_links:
        items.append(MenuItem("Link", partial(_choose_link, context, "Copy", paper, copy), "l"))
    items.append(MenuItem("Plain text, with its title", partial(copy_in, "text"), "t"))
    items.append(MenuItem(f"Id, for the commands: {paper.id}", partial(copy, paper.id), "i"))
    Choice(context, "Copy as", items).open()


def copy_all_as(context: Context, papers: Sequence[Paper]) -> None:
    ids = "\n".join(paper.id for paper in papers)
    items = [_format_item(each, partial(copy_papers, context, papers)) for each in EXPORT_FORMATS]
    items.append(MenuItem("Ids, for the commands", partial(copy_text, context, ids), "i"))
    Choice(context, f"Copy {counted(len(papers))} as", items).open()


def _format_item(format: str, then: Callable[[str], None]) -> MenuItem:
    row = EXPORT_FORMATS[format]
    return MenuItem(row.label, partial(then, format), row.key)


class PaperSet(NamedTuple):
    file_stem: str
    size: int
    papers: Iterable[Paper]  # read only while the export is written
    query: str | None = None  # that found them


def choose_export(context: Context, view: "View", current: Paper | None) -> None:
    """Asks which papers, then in what format, and then where to."""
    items = []

    def offer(label: str, key: str, papers: PaperSet) -> None:
        if papers.size:
            items.append(MenuItem(label, partial(export_as, context, papers), key))

    kept = context.library.search("is:kept")
    offer(f"The kept papers ({len(kept):,})", "s", PaperSet("kept", len(kept), kept.top()))
    to_see = context.library.search(TO_SEE)
    if len(to_see) > len(kept):
        label = f"The kept and maybe papers ({len(to_see):,})"
        offer(label, "d", PaperSet("papers", len(to_see), to_see.top()))
    query = view.whole_query if view.request.is_a_search else None
    listed = PaperSet("papers", len(view.listing), view.listing.top(), query)
    offer(f"All that are listed ({listed.size:,})", "a", listed)
    if current:
        offer("This paper", "p", PaperSet("paper", 1, [current]))
    if not items:
        raise Problem("Nothing to export: no paper is listed or kept")
    Choice(context, "Export", items).open()


def export_as(context: Context, papers: PaperSet) -> None:
    items = [_format_item(each, partial(_export, context, papers)) for each in EXPORT_FORMATS]
    Choice(context, "Export as", items).open()


def _export(context: Context, papers: PaperSet, format: str) -> None:
    def with_rest_of_backup(query: str) -> Iterator[Paper]:
        listed = list(papers.papers)
        yield from listed + context.library.rest_of_backup(listed, query, format)

    query = papers.query if EXPORT_FORMATS[format].is_backup else None
    chosen = papers.papers if query is None else with_rest_of_backup(query)
    export = context.library.export(chosen, format, papers.query)
    explanation = "The file to write; with no name, they are copied instead."
    copy = partial(_copy_export, context, export)
    saving = Saving(context, counted(papers.size), explanation, export, copy, export.warnings)
    saving.ask_for_name(papers.file_stem + EXPORT_FORMATS[format].suffixes[0])


def open_pdf(context: Context, paper: Paper) -> None:
    if paper.pdf:
        _open_or_copy(context, paper.pdf)
    elif paper.url:
        _open_or_copy(context, paper.url, preface="No PDF is known. ")
    else:
        raise Problem("No PDF is known for this paper")


def follow_link(context: Context, paper: Paper) -> None:
    _choose_link(context, "Open", paper, partial(_open_or_copy, context))


def _choose_link(context: Context, verb: str, paper: Paper, then: Callable[[str], None]) -> None:
    links = paper.all_links
    if not links:
        raise Problem("This paper has no link")
    if len(links) == 1:
        then(links[0])
    else:
        items = [MenuItem(link, partial(then, link)) for link in links]
        Choice(context, f"{verb} which link?", numbered(items)).open()


def _open_or_copy(context: Context, link: str, preface: str = "") -> None:
    from tui.system import browser  # The first frame does not wait for it.

    def tried(opened: bool) -> None:
        if opened:
            context.say(f"{preface}Opened {link}")
        else:
            copy_text(context, link, preface=f"{preface}No browser here. Link: ")

    context.background.run(partial(browser.open_link, link), tried)
