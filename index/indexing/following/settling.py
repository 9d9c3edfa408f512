"""All that an update of the index does about the user's state, in the order that it must."""

from pathlib import Path

from index.errors import Problem
from index.indexing.contents.manifest import IndexedFile
from index.indexing.contents.papers import Papers
from index.indexing.following.follow import Following
from index.indexing.following.gone_papers import drop_outdated_exports, index_gone_papers
from index.indexing.following.settled import (
    EXPORTS_TAKEN,
    UsersSide,
    exports_taken,
    loose_ends,
    untaken_exports,
)
from index.indexing.following.successors import dropped_papers
from index.indexing.joining.merge import lone_paper
from index.indexing.survey import Survey
from index.model import Options
from index.sources.read import read
from index.sources.report import Report
from index.state import earlier_files
from index.state.exchange.lines import offer_in
from index.state.exchange.restoring import restore
from index.state.store import StateStore
from index.store.writer import Writer


def settle(writer: Writer, before: Papers, survey: Survey, user: UsersSide) -> str:
    """Returns the loose ends that are left, or nothing if it must be done again."""
    store, papers = user.store, Papers(writer.snapshot)
    first_new = before.snapshot.size if before.manifest.complete else 0
    is_whole_library = user.is_whole_library
    try:
        earlier_files.take_in(store)
    except Problem as problem:
        store.warn(str(problem))

    is_done = False
    try:
        # First, so that an export's older marks meet the later ones of a revised paper.
        following = Following(papers, store, is_whole_library=is_whole_library)
        heirs = following.run(first_new, dropped_papers(before, papers))
        if user.seen:
            user.seen.pass_on(heirs)
        if is_whole_library and _take_exports(papers, survey, store):
            Following(papers, store, is_whole_library=True).run(first_new, ())
        is_done = True
    except Problem as problem:  # The papers can be read even if the marks cannot be written.
        store.warn(f"Marks could not follow the papers that changed: {problem}")
    drop_outdated_exports(writer, store)
    index_gone_papers(writer, store, before, of_all=user.holds_all_marked)
    return loose_ends(Papers(writer.snapshot), store) if is_done else ""


def _take_exports(papers: Papers, survey: Survey, store: StateStore) -> bool:
    options = {str(file.path): file.options for file in survey.files}
    exports = untaken_exports(papers.manifest, store)
    for file in exports:
        try:
            _take_export(file, options[file.path], store)
        except Problem as problem:
            store.warn(f"The marks in {file.path} are not restored yet: {problem}")
    return bool(exports)


def _take_export(file: IndexedFile, options: Options, store: StateStore) -> None:
    path = Path(file.path)
    lines = [
        (lone_paper(record, file.path), record.backup)
        for record in read(path, options, Report())
        if record.backup and not offer_in(record.backup).is_empty
    ]
    if summary := restore(store, lines, options).summary():
        store.warn(f"Marks from {path.name}: {summary}")
    store.set_local(EXPORTS_TAKEN, exports_taken(store) | {file.path: file.signature})
