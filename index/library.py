"""The one door: all that the reader and the commands may call.

It raises only `Problem`. Marks and memory answer at once; the index, with NumPy and Whoosh, is
imported on first use, so that the reader's first frame does not wait for it.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from index.browse.memory import Memory
from index.errors import Problem
from index.export.file import write_file
from index.export.marked_paper import paper_json
from index.home import Home
from index.marks.editor import MarkEditor, NoteDraft, UndoStep
from index.marks.store import MarkStore
from index.model import AuthorsWork, Paper, Reporter, ScoreRank
from index.upkeep.folders import index_name

if TYPE_CHECKING:
    from index.browse.browser import Browser, View
    from index.browse.listing import Listing
    from index.export.exporter import Export
    from index.search.results import Results
    from index.triage.learner import Learner
    from index.triage.session import TriageSession, Turn
    from index.upkeep.live_index import LiveIndex
    from index.upkeep.sources import Sources
    from index.upkeep.watcher import News, Watcher

# With the objects that the door hands out. Those that need the index are for annotations only.
__all__ = [
    "Export",
    "Library",
    "Listing",
    "News",
    "NoteDraft",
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
        self._store = MarkStore(home.data)
        self._learner: Learner | None = None
        self.marks = MarkEditor(self._store, home.data)
        self.memory = Memory(self._store, index_name(self.only))

    def finish_saving(self) -> str | None:
        """Wait for the reader's place and any open note. Returns a line if the note failed."""
        self.memory.finish_saving()
        return self.marks.finish_saving()

    def close(self) -> None:
        self.finish_saving()
        self._store.close()

    @cached_property
    def _index(self) -> "LiveIndex":
        from index.upkeep.live_index import LiveIndex

        return LiveIndex(self.home, self.only, self._store, self._reporter)

    @cached_property
    def sources(self) -> "Sources":
        from index.upkeep.sources import Sources

        return Sources(self._index)

    @cached_property
    def browser(self) -> "Browser":
        from index.browse.browser import Browser

        return Browser(self._index, self._store)

    @property
    def index_folder(self) -> Path:
        return self._index.folder

    def bring_up_to_date(self) -> None:
        """Import whatever has changed, and wait for that."""
        self._index.bring_up_to_date()

    def catch_up(self) -> None:
        """Cheaper, for a long run: only if another process has changed the index."""
        if self._index.refresh():  # That may be half an import, or a deleted cache.
            self._index.bring_up_to_date()

    def with_repair(self, work: Callable[[], T]) -> T:
        """Do the work, and again if the index has to be rebuilt. It must print only at its end."""
        return self._index.with_repair(work)

    def check_index(self) -> bool:
        """Read all of it, and rebuild it if need be. Returns whether it was sound."""
        return self._index.check()

    def watch(self, on_news: Callable[[], None]) -> "Watcher":
        """For a caller that cannot wait: imports and rebuilds then run in the background."""
        from index.upkeep.watcher import Watcher

        return Watcher(self._index, self.sources, on_news)

    def search(self, query: str, *, prose: bool = False) -> "Listing":
        searcher = self._index.searcher
        if prose:
            return self._listing(lambda: searcher.search_prose(query))
        return self._listing(lambda: searcher.search(query, self._store.all()))

    def similar(self, paper: Paper, limit: int | None) -> "Listing":
        """At least the usual hundred are ranked, however few are asked for; all with no limit."""
        from index.search.searcher import MOST_SIMILAR

        most = None if limit is None else max(limit, MOST_SIMILAR)
        return self._listing(lambda: self._index.searcher.similar(paper, most))

    def authors_of(self, paper: Paper) -> list[AuthorsWork]:
        from index.browse.authors import work_of_authors

        with self._index.reading():
            return work_of_authors(paper, self._index.searcher)

    def find(self, id: str) -> Paper | None:
        """By any unique start of an id that it has or has had."""
        from index.browse.lookup import paper_with_id

        with self._index.reading():
            return paper_with_id(id, self._index.papers)

    def arxiv_id_to_fetch(self, query: str) -> str | None:
        """The one in the query, if there is one."""
        from index.text.identifiers import arxiv_id_in

        return arxiv_id_in(query.strip())

    def complete(self, query: str) -> str | None:
        """The query with its last field name or value completed. It never fails."""
        from index.search.query.completion import complete

        with suppress(Problem), self._index.reading():
            return complete(query, self._index.papers, self._store.all().values())
        return None

    def triage(self, pool: "Listing") -> "TriageSession":
        from index.triage.learner import Learner
        from index.triage.session import TriageSession

        # A learner remembers the papers that it has read, which makes the next session quicker.
        papers = pool.results.papers
        if self._learner is None or self._learner.papers is not papers:
            with pool.reading():
                self._learner = Learner(papers)
        return TriageSession(pool, self.marks, self._learner)

    def as_json(self, paper: Paper) -> dict[str, object]:
        return paper_json(paper, self.marks.of(paper))

    def score_rank(self, paper: Paper) -> ScoreRank | None:
        """Of its score in its venue and year. It never fails."""
        if paper.score is None:
            return None
        from index.search.score_rank import score_rank

        with suppress(Problem), self._index.reading():
            return score_rank(paper, self._index.papers)
        return None

    def export(self, papers: Iterable[Paper], format: str) -> "Export":
        """The papers with their marks, in one of `EXPORT_FORMATS`."""
        from index.export.exporter import Export
        from index.export.given_keys import KnownIds

        def in_library(ids: Iterable[str]) -> set[str]:
            with self._index.reading():
                papers = self._index.papers
                return papers.held_among(ids, papers.snapshot.live)

        def known_ids() -> KnownIds:
            former = self._index.former_ids
            return KnownIds(former.by_heir(), former.default_keys(), in_library)

        return Export(papers, format, self._store, self.home.data, known_ids)

    def _listing(self, search: Callable[[], "Results"]) -> "Listing":
        from index.browse.listing import Listing

        with self._index.reading():
            return Listing(search(), self._index)
