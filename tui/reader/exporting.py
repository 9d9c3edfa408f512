"""The reader's export: asks which papers, in what format, and where to."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from index.errors import Problem
from index.model import EXPORT_FORMATS, TO_SEE, Paper
from tui.context import Context
from tui.dialogs.choice import choose
from tui.labels import counted
from tui.paper_actions.saving import Saving, ask_for_file
from tui.paper_actions.sharing import copy_export
from tui.widgets.menu import MenuItem

if TYPE_CHECKING:
    from index.library import Listing, View


class _PaperSet(NamedTuple):
    label: str
    key: str
    file_stem: str
    size: int
    papers: Callable[[], Iterable[Paper]]  # read only while the export is written
    query: str | None = None  # that found them


def export_selected(context: Context, listed: "Listing", rows: range) -> None:
    papers = _PaperSet("", "", "papers", len(rows), lambda: (listed[row] for row in rows))
    _choose_format(context, papers)


def export_papers(context: Context, view: "View", selected: Paper | None) -> None:
    listed = view.listing
    query = view.whole_query if view.request.is_a_search else None
    kept = context.library.search("is:kept")
    to_see = context.library.search(TO_SEE)
    sets = [
        _PaperSet(f"The kept papers ({len(kept):,})", "s", "kept", len(kept), kept.top),
        _PaperSet(
            f"All that are listed ({len(listed):,})", "a", "papers", len(listed), listed.top, query
        ),
    ]
    if len(to_see) > len(kept):
        label = f"The kept and maybe papers ({len(to_see):,})"
        sets.insert(1, _PaperSet(label, "d", "papers", len(to_see), to_see.top))
    if selected:
        sets.append(_PaperSet("This paper", "p", "paper", 1, lambda: [selected]))
    by_key = {papers.key: papers for papers in sets if papers.size}
    if not by_key:
        raise Problem("Nothing to export: no paper is listed or kept")
    items = [MenuItem(papers.label, key, key=key) for key, papers in by_key.items()]
    choose(context, "Export", items, lambda key: _choose_format(context, by_key[key]))


def _choose_format(context: Context, papers: _PaperSet) -> None:
    items = [MenuItem(row.label, name, key=row.key) for name, row in EXPORT_FORMATS.items()]
    choose(context, "Export as", items, partial(_choose_file, context, papers))


def _choose_file(context: Context, papers: _PaperSet, format: str) -> None:
    def with_rest_of_backup(query: str) -> Iterator[Paper]:
        listed = list(papers.papers())
        yield from listed + context.library.rest_of_backup(listed, query, format)

    query = papers.query if EXPORT_FORMATS[format].is_backup else None
    chosen = papers.papers() if query is None else with_rest_of_backup(query)
    export = context.library.export(chosen, format, papers.query)
    saving = Saving(
        what=counted(papers.size),
        explanation="The file to write; with no name, they are copied instead.",
        chunks=export,
        without_name=partial(copy_export, context, export),
        warnings=export.warnings,
    )
    ask_for_file(context, saving, papers.file_stem + EXPORT_FORMATS[format].suffixes[0])
