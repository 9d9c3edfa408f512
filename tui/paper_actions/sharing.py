"""How a paper leaves the reader: to the clipboard, or to the browser."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from index.errors import Problem
from index.model import EXPORT_FORMATS, Paper
from index.text.safe import safe_text
from tui.context import Context
from tui.dialogs.choice import choose, digit_key
from tui.labels import counted
from tui.paper_actions.saving import Saving, ask_for_file
from tui.widgets.menu import MenuItem
from tui.worker import way_back

if TYPE_CHECKING:
    from index.library import Export
    from tui.system.clipboard import Outcome


def copy_abstract(context: Context, paper: Paper, *, raw: bool) -> None:
    abstract = safe_text(paper.raw) if raw else paper.text
    copy_text(context, abstract or paper.headline)


def copy_as(context: Context, paper: Paper) -> None:
    def chosen(form: str) -> None:
        if form == "link":
            _choose_link(context, "Copy", paper, partial(copy_text, context))
        elif form == "raw":
            copy_text(context, safe_text(paper.raw))
        elif form == "id":
            copy_text(context, paper.id)
        else:
            copy_export(context, context.library.export([paper], form))

    items = [
        _format_item("cite"),
        MenuItem("Raw source", "raw", key="r"),
        MenuItem("Markdown, with your note and tags", "markdown", key="m"),
        _format_item("bibtex"),
        MenuItem("One line, with its link and your note", "list", key="o"),
    ]
    if paper.all_links:
        items.append(MenuItem("Link", "link", key="l"))
    items.append(MenuItem("Plain text, with its title", "text", key="t"))
    items.append(MenuItem(f"Id, for the commands: {paper.id}", "id", key="i"))
    choose(context, "Copy as", items, chosen)


def copy_all_as(context: Context, papers: Sequence[Paper]) -> None:
    def chosen(format: str) -> None:
        if format == "id":
            copy_text(context, "\n".join(paper.id for paper in papers))
        else:
            copy_export(context, context.library.export(papers, format))

    items = [*map(_format_item, EXPORT_FORMATS), MenuItem("Ids, for the commands", "id", key="i")]
    choose(context, f"Copy {counted(len(papers))} as", items, chosen)


def _format_item(format: str) -> MenuItem:
    row = EXPORT_FORMATS[format]
    return MenuItem(row.label, format, key=row.key)


def copy_export(context: Context, export: "Export") -> None:
    def copy(text: str) -> None:
        copy_text(context, text, preface="".join(f"{line}. " for line in export.warnings))

    context.background.run(lambda: "".join(export), copy)


def open_pdf(context: Context, paper: Paper) -> None:
    if paper.pdf:
        _open_or_copy(context, paper.pdf)
    elif paper.url:
        _open_or_copy(context, paper.url, preface="No PDF is known. ")
    else:
        raise Problem("No PDF is known for this paper")


def follow_link(context: Context, paper: Paper) -> None:
    _choose_link(context, "Open", paper, partial(_open_or_copy, context))


def copy_text(context: Context, text: str, preface: str = "") -> None:
    from tui.system import clipboard  # The first frame does not wait for it.

    call_on_loop = way_back()

    def send(sequence: str) -> None:
        call_on_loop(partial(context.window.write_to_terminal, sequence))

    def copied(outcome: "Outcome") -> None:
        if outcome.status is clipboard.CopyStatus.TOO_LONG:
            _offer_as_file(context, text, outcome.message)
        else:
            context.window.say(preface + outcome.message)

    context.background.run(partial(clipboard.copy, text, send, context.config.clipboard), copied)


def _offer_as_file(context: Context, text: str, why: str) -> None:
    saving = Saving(
        what="the text",
        explanation=f"{why.rstrip('.')}. Save it as a file instead:",
        chunks=[text],
        without_name=partial(copy_text, context, text),
    )
    ask_for_file(context, saving, "papers.txt")


def _choose_link(context: Context, verb: str, paper: Paper, then: Callable[[str], None]) -> None:
    links = paper.all_links
    if not links:
        raise Problem("This paper has no link")
    if len(links) == 1:
        then(links[0])
        return
    items = []
    for number, link in enumerate(links, start=1):
        items.append(MenuItem(link, link, key=digit_key(number)))
    choose(context, f"{verb} which link?", items, then)


def _open_or_copy(context: Context, link: str, preface: str = "") -> None:
    from tui.system import browser  # The first frame does not wait for it.

    def tried(opened: bool) -> None:
        if opened:
            context.window.say(f"{preface}Opened {link}")
        else:
            copy_text(context, link, preface=f"{preface}No browser here. Link: ")

    context.background.run(partial(browser.open_link, link), tried)
