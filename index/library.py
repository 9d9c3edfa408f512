"""The one door: all that the reader and the commands may call.

It raises only `Problem`. Marks and memory answer at once; the index, with NumPy and Whoosh, is
imported on first use, so that the reader's first frame does not wait for it.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from index.browse.memory import Memory
from index.browse.scopes import scope_query
from index.errors import Problem
from index.export.file import write_file
from index.export.marked_paper import paper_json
from index.home import Home
from index.lean_imports import import_numpy_and_whoosh
from index.model import (
    EXPORT_FORMATS,
    TO_SEE,
    AuthorsWork,
    Brief,
    Mirrors,
    Paper,
    Reporter,
    Request,
    Scope,
    ScoreRank,
)
from index.state.editor import MarkEditor, NoteDraft, UndoStack, UndoStep
from index.state.facts import SYNC_FOLDER
from index.state.projects import Projects
from index.state.store import StateStore
from index.updating.folders import index_name

if TYPE_CHECKING:
    from index.browse.browser import Browser
    from index.browse.listing import Listing, View
    from index.browse.overview import Overview
    from index.browse.triage_session import TriageSession, Turn
    from index.export.exporter import Export
    from index.map.page import Page, Region, Share
    from index.model.citing import CheckReport, Citation
    from index.search.results import Results
    from index.state.exchange.sync import Sync, SyncOutcome
    from index.updating.live_index import LiveIndex
    from index.updating.sources import Sources
    from index.updating.watcher import News, Watcher

# With the objects that the door hands out. Those that need the index are for annotations only.
__all__ = [
    "Export",
    "Library",
    "Listing",
    "News",
    "NoteDraft",
    "Overview",
    "Page",
    "Region",
    "Share",
    "SyncOutcome",
    "TriageSession",
    "Turn",
    "UndoStep",
    "View",
    "Watcher",
    "write_file",
]

T = TypeVar("T")


class Library:
    def __init__(
        self, home: Home, only: Sequence[Path] = (), reporter: Reporter | None = None
    ) -> None:
        """`only` names the paths to read in place of the user's own sources."""
        self.home = home
        self.only = list(only)
        self._reporter = reporter or Reporter()
        self._store = StateStore(home.data)
        self._steps = UndoStack()
        self.marks = MarkEditor(self._store, self._steps)
        self.projects = Projects(self._store, self._steps)
        self.memory = Memory(self._store, index_name(self.only))

    def open_project(self, name: str | None) -> None:
        """For the reader: without a name, the one that it was last in."""
        if name is not None:
            self.projects.enter(name)
            self.memory.remember_project()
        elif key := self.memory.last_project_key():
            for project in self.projects.in_use():
                if key in project.keys:
                    self.projects.enter(project.name)

    def save_search(self, name: str, query: str, scope: Scope) -> None:
        self.projects.save_search(name, f"{scope_query(scope)} {query}".strip())

    def finish_saving(self) -> str | None:
        """Wait for the reader's marks, place and any open note. Returns a line if one failed."""
        self.memory.finish_saving()
        about_note = self.marks.finish_saving()
        failure = self._store.finish_saving()
        return about_note or (f"your last change is not saved ({failure})" if failure else None)

    def run_sync(self) -> list[str]:
        """Exchange changes with other machines, if that is set up. Returns what was in the way."""
        if not self._store.local(SYNC_FOLDER):
            return []
        self.sync.run()
        return self.sync.troubles

    def close(self) -> None:
        self.finish_saving()
        self._store.close()

    @cached_property
    def sync(self) -> "Sync":
        from index.state.exchange.sync import Sync

        return Sync(self._store, self.home)

    @cached_property
    def _index(self) -> "LiveIndex":
        import_numpy_and_whoosh()
        from index.updating.live_index import LiveIndex

        return LiveIndex(self.home, self.only, self._store, self._reporter)

    @cached_property
    def sources(self) -> "Sources":
        index = self._index  # First, so that NumPy and Whoosh are imported the lean way.
        from index.updating.sources import Sources

        return Sources(index)

    @cached_property
    def browser(self) -> "Browser":
        from index.browse.browser import Browser

        return Browser(self._index, self._store)

    @property
    def index_folder(self) -> Path:
        return self._index.folder

    def bring_up_to_date(self) -> None:
        """Import whatever has changed, and wait for that."""
        self._index.user.holds_all_marked = not self.only
        self._index.bring_up_to_date()

    def catch_up(self) -> None:
        """Cheaper, for a long run: only if another process or machine has changed something."""
        before = self._store.snapshot()
        self.run_sync()
        # A new commit may be half an import, or a deleted cache.
        if self._index.refresh() or self._store.snapshot() is not before:
            self._index.bring_up_to_date()

    def with_repair(self, work: Callable[[], T]) -> T:
        """Do the work, and again if the index has to be rebuilt. It must print only at its end."""
        return self._index.with_repair(work)

    def check_index(self) -> bool:
        """Read all of it, and rebuild it if need be. Returns whether it was sound."""
        return self._index.check()

    def watch(self, on_news: Callable[[], None]) -> "Watcher":
        """For a caller that cannot wait: imports, saves and sync then run in the background."""
        index = self._index  # First, so that NumPy and Whoosh are imported the lean way.
        from index.updating.watcher import Watcher

        return Watcher(index, self.sources, self.sync, on_news)

    def search(self, query: str, *, prose: bool = False) -> "Listing":
        if prose:
            return self._listing(lambda: self._index.searcher.search_prose(query))
        self._take_in_marked_for(query)
        return self._listing(lambda: self._index.searcher.search(query, self.marks.all()))

    def view(self, query: str) -> "View":
        """For a command: what the reader would list."""
        self._take_in_marked_for(query)
        return self.browser.view(Request(query))

    def similar(self, paper: Paper, limit: int | None) -> "Listing":
        return self._listing(lambda: self._index.searcher.similar(paper, _most_ranked(limit)))

    def authors_of(self, paper: Paper) -> list[AuthorsWork]:
        with self._index.reading():
            return self._index.searcher.work_of_authors(paper)

    def find(self, id: str) -> Paper | None:
        """By any unique start of an id that it has or has had."""
        with self._index.reading():
            paper = self._index.papers.find(id)
        if paper or self._index.user.holds_all_marked:
            return paper
        self._index.take_in_all_marked()
        return self.find(id)

    def arxiv_id_to_fetch(self, query: str) -> str | None:
        """The one in the query, if there is one."""
        from index.text.identifiers import arxiv_id_in

        return arxiv_id_in(query.strip())

    def complete(self, query: str) -> str | None:
        """The query with its last field name or value completed. It never fails."""
        from index.search.query.completion import complete

        with suppress(Problem), self._index.reading():
            return complete(query, self._index.papers, self.marks.all().values())
        return None

    def venue_names(self, *, with_those_to_fetch: bool) -> list[str]:
        """In lower case, those of one word, from the index as it is on disk."""
        from index.fetch.catalogue import MAIN_VENUES

        names = set(MAIN_VENUES if with_those_to_fetch else ())
        with suppress(Problem), self._index.reading():
            self._index.refresh()
            names.update(venue.lower() for venue in self._index.papers.facets.venues)
        return sorted(filter(str.isalnum, names))

    def triage(self, pool: "Listing", query: str = "") -> "TriageSession":
        """With the `query` that found the pool, it can go on beyond that query's words."""
        from index.browse.triage_session import TriageSession

        papers = pool.results.papers
        with pool.reading():
            around = self._index.searcher_of(papers).surroundings(query, self.marks.all())
        return TriageSession(pool, around, self.marks, partial(self._index.interest_in, papers))

    def has_taste(self) -> bool:
        """Whether the current project has kept a paper, or was started from something."""
        with self._index.reading():
            return self._index.interest_in(self._index.papers).has_taste()

    def digest(self, pool: "Listing", query: str) -> "Listing | None":
        """None unless the `query` that found the pool asks for new papers, and some are kept."""
        from index.search.query.filters import asks_for_new
        from index.search.query.syntax import parse

        if not asks_for_new(parse(query).tree):
            return None
        with pool.reading():
            digest = self._index.interest_in(pool.results.papers).digest(pool.results)
        return None if digest is None else pool.with_results(digest)

    def read_brief(self, paths: Sequence[Path]) -> Brief:
        """From drafts, or files of papers."""
        from index.drafts.read import read_brief

        cited_as = self._index.citation_keys().papers_cited_as
        with self._index.reading():
            return read_brief(paths, self._index.papers, cited_as)

    def closest_to(self, brief: Brief, pool: "Listing", limit: int | None) -> "Listing":
        most = _most_ranked(limit)
        interest = self._index.interest_in(pool.results.papers)
        return self._listing(lambda: interest.closest_to(brief, pool.results, most))

    def clear_new(self) -> int:
        """Returns how many papers were new. It can be undone."""
        papers, seen = self._index.papers, self._index.user.seen
        with self._index.reading():
            count = int(papers.new.sum())
            if count and seen and (before := seen.ids()) is not None:
                seen.clear(papers)
                self._steps.push(UndoStep("cleared New", partial(seen.write, before)))
        return count

    def as_json(self, paper: Paper) -> dict[str, object]:
        return paper_json(paper, self.marks.of(paper)) | {"importance": paper.importance}

    def surnames(self, paper: Paper, most: int) -> list[str]:
        """Of its first authors."""
        from index.text.person_name import split_names

        return [name.family for name in split_names(paper.authors[:most], paper.kept_whole)]

    def main_sentence(self, paper: Paper) -> tuple[int, int] | None:
        """Where its text says what it does."""
        from index.text.headline.main_sentence import main_sentence

        return main_sentence(paper.text, paper.name)

    def score_rank(self, paper: Paper) -> ScoreRank | None:
        """Of its score in its venue and year. It never fails."""
        if paper.score is None:
            return None
        from index.indexing.contents.score_rank import score_rank

        with suppress(Problem), self._index.reading():
            return score_rank(paper, self._index.papers)
        return None

    def search_for_export(self, query: str, format: str) -> "Listing":
        """A schedule is of the kept and deferred papers, unless the query goes by marks itself."""
        if not EXPORT_FORMATS[format].is_schedule or _asks_for_marks(query):
            return self.search(query)
        return self.search(f"{TO_SEE} {query}")

    def rest_of_backup(self, listed: Sequence[Paper], query: str, format: str) -> list[Paper]:
        """Where that query and format make a backup: the other papers that have or had marks."""
        from index.export.exporter import is_backup, rest_of_backup

        if not is_backup(query, format):
            return []
        with self._index.reading():
            return rest_of_backup(listed, self._index.papers, self._store)

    def export(
        self,
        papers: Iterable[Paper],
        format: str,
        query: str | None = None,
        *,
        is_cut: bool = False,
    ) -> "Export":
        """In one of `EXPORT_FORMATS`. `query` found the papers, or if `is_cut` these and more."""
        from index.export.exporter import Export, is_backup
        from index.export.own_entries import OwnEntries

        index = self._index
        of_all = query is not None and not is_cut and is_backup(query, format)
        return Export(
            papers,
            format,
            self._store,
            index.docs_by_exact_id,
            index.citation_keys,
            OwnEntries(index.papers, query or "", is_cut=is_cut),
            of_all_projects=of_all,
        )

    def check(
        self, paths: Sequence[Path], *, fix: bool = False, mirrors: Mirrors | None = None
    ) -> "CheckReport":
        """Of bibliographies and manuscripts. With `mirrors`, arXiv is asked for their ids."""
        from index.citing.check import check
        from index.citing.holdings import Holdings

        ask = partial(self.sources.look_up_at_arxiv, mirrors=mirrors) if mirrors else None
        with self._index.reading():
            return check(paths, Holdings(self._index.papers), fix=fix, ask_arxiv=ask)

    def clearly_meant(self, query: str, found: "Listing") -> list[Paper]:
        """Of the papers that the query has found: one, several with the same claim, or none."""
        from index.citing.choice import clearly_meant

        with found.reading():
            lexicon = self._index.searcher_of(found.results.papers).lexicon
            return clearly_meant(query, found.results, lexicon)

    def entry_for(self, paper: Paper) -> "Citation":
        """As `cite` would give it now. Its key is not reserved, and nothing is written."""
        from index.export.cite import citation

        return citation(paper, self._index.citation_keys().would_give(paper))

    def cite(self, paper: Paper, bibliography: Path | None = None) -> "Citation":
        """The `bibliography` gains an entry, unless it has one for that work."""
        from index.export.cite import citation

        if bibliography is None:
            return citation(paper, self.citation_key(paper))
        from index.citing.cite import cite_in

        with self._index.reading():
            own_key = partial(self.citation_key, paper)
            return cite_in(bibliography, paper, self._index.papers, own_key, self.home)

    def citation_key(self, paper: Paper) -> str:
        """The one that `cite` uses. From now on the paper keeps it."""
        return self._index.citation_keys().give([paper], self._store.warnings)[paper.exact_id]

    def change_citation_key(self, paper: Paper, key: str) -> None:
        self._index.citation_keys().change(paper, key)

    def _take_in_marked_for(self, query: str) -> None:
        if not self._index.user.holds_all_marked and _asks_for_marks(query):
            self._index.take_in_all_marked()

    def _listing(self, search: Callable[[], "Results"]) -> "Listing":
        index = self._index  # First, so that NumPy and Whoosh are imported the lean way.
        from index.browse.listing import Listing

        with index.reading():
            return Listing(search(), index)


def _most_ranked(limit: int | None) -> int | None:
    """At least the usual hundred, however few are asked for; all with no limit."""
    from index.search.searcher import MOST_SIMILAR

    return None if limit is None else max(limit, MOST_SIMILAR)


def _asks_for_marks(query: str) -> bool:
    from index.search.query.filters import asks_for_marks
    from index.search.query.syntax import parse

    return asks_for_marks(parse(query).tree)
