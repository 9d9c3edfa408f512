"""The one door: what the reader and the commands call."""

import os
import re
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from index.errors import IndexDamaged, Problem, cause
from index.export.marked_paper import MarkedPaper
from index.home import SAMPLE, Home, absolute, make_private
from index.indexing import registry
from index.indexing.folders import index_folder, prune_indexes, temporary_folder
from index.indexing.survey import (
    INDEX_VERSION,
    Source,
    Survey,
    files_in,
    indexed_sources,
    orphans,
    survey,
)
from index.marks.store import MarkStore
from index.model import WAITING, Options, Paper, Progress
from index.search.query.completion import complete
from index.search.results import Results
from index.search.schema import SCHEMA
from index.search.searcher import MOST_SIMILAR, Searcher
from index.store.commit import NO_GENERATION, Commit, latest_generation
from index.store.snapshot import Snapshot, open_snapshot
from index.text.safe import safe_line

if TYPE_CHECKING:
    from index.model import Mirrors
    from index.triage.learner import Learner


class Library:
    """Any read may raise `IndexDamaged`; `update(rebuild=True)` is the cure. Threads may share a library."""

    def __init__(
        self,
        home: Home,
        only: Sequence[Path] = (),
        folder: Path | None = None,
        marks: MarkStore | None = None,
    ) -> None:
        """`only` names the paths to read in place of the user's own sources."""
        self.home = home
        self.only = list(only)
        self.folder = folder or index_folder(home.cache, self.only)
        self.marks = marks or MarkStore(home.data)
        self.searcher = Searcher(Snapshot(self.folder, SCHEMA, Commit(NO_GENERATION, [], {})))
        self._learner: Learner | None = None
        self._learning = threading.Lock()

    def close(self) -> None:
        self.marks.close()

    def _roots(self) -> dict[Path, Options]:
        if self.only:
            return dict.fromkeys(self.only, Options())
        seeds = files_in(self.home.seeds, below=False) if self.home.seeds else ()
        return (dict.fromkeys(seeds, Options()) | registry.added_paths(self.home.data)) or {
            SAMPLE: Options()
        }

    def _survey(self, snapshot: Snapshot | None = None) -> Survey:
        notes = (snapshot or self.searcher.papers.snapshot).commit.notes
        return survey(self._roots(), notes, (self.home.data, self.home.cache))

    @property
    def is_sample(self) -> bool:
        return list(self._roots()) == [SAMPLE]

    def sources(self) -> list[Source]:
        return indexed_sources(self.searcher.papers.snapshot.commit.notes)

    def papers_from(self, source: Source) -> int:
        """How many papers this source was the first to hold."""
        papers = self.searcher.papers
        return int(np.count_nonzero(papers.sources[papers.present] == source["number"]))

    def missing(self) -> list[Path]:
        return self._survey().missing

    def warnings(self) -> list[str]:
        gone = "is missing; its papers stay until `paperpane remove`"
        return [
            *(f"{path}: {gone}" for path in self.missing()),
            *(error for source in self.sources() if (error := source["error"])),
        ]

    def register(
        self, paths: Sequence[Path], options: Options | None = None
    ) -> dict[Path, Options | None]:
        """Make paths sources from the next `update` on; with no options, they keep any that they had.

        Returns what each had, for `take_back`: None if it was not a source.
        """
        with registry.editing(self.home.data) as added:
            before = {path: added.get(path) for path in paths}
            added.update(
                {path: options or earlier or Options() for path, earlier in before.items()}
            )
        return before

    def take_back(self, before: Mapping[Path, Options | None]) -> None:
        with registry.editing(self.home.data) as added:
            for path, options in before.items():
                if options:
                    added[path] = options
                else:
                    added.pop(path, None)

    def unregister(self, paths: Sequence[Path]) -> None:
        with registry.editing(self.home.data) as added:
            for path in paths:
                if added.pop(path, None) is None:
                    holder = next((root for root in added if path.is_relative_to(root)), None)
                    hint = (
                        f"it came with the folder {holder}" if holder else "see `paperpane sources`"
                    )
                    if path.parent == self.home.seeds:
                        hint = "move it out of that folder instead"
                    raise Problem(f"{path}: not a path that was added; {hint}")

    def fetch(self, request: str, mirrors: "Mirrors", report: Callable[[Progress], None]) -> Path:
        """Download `iclr 2026`, or a web address, to a file that is ready to `register`."""
        from index.fetch.lists import fetch_conference, fetch_url

        request, folder = request.strip(), self.home.data / "fetched"

        def progress(done: int, total: int | None) -> None:
            report(
                Progress(
                    f"Downloading {safe_line(request)} · {done / 1e6:.1f} MB",
                    done / total if total else 0,
                )
            )

        make_private(folder)
        if "://" in request:
            return absolute(fetch_url(request, folder, progress))
        if not (named := re.fullmatch(r"(.+?)[\s_-]*([0-9]{4})", request)):
            raise Problem(
                f"{request}: give a venue and a year, such as `iclr 2026`, or a web address"
            )
        return absolute(fetch_conference(named[1], int(named[2]), folder, mirrors, progress))

    def refresh(self) -> bool:
        """Take up the latest commit, whoever made it. Returns whether there was a new one."""
        if latest_generation(self.folder) == self.searcher.papers.snapshot.commit.generation:
            return False
        snapshot = open_snapshot(self.folder, SCHEMA)
        if snapshot.commit.notes.get("version") != INDEX_VERSION:
            snapshot = Snapshot(self.folder, SCHEMA, Commit(snapshot.commit.generation, [], {}))
        self.searcher = Searcher(snapshot)
        return True

    def is_current(self) -> bool:
        papers = self.searcher.papers
        notes = papers.snapshot.commit.notes
        return self._survey().is_indexed(notes) and not orphans(
            papers, self.marks, papers.snapshot.live
        )

    def update(
        self, report: Callable[[Progress], None] = lambda _: None, *, rebuild: bool = False
    ) -> None:
        from index.indexing.update import (
            update,  # Parsers and renderers: most starts need none of them.
        )
        from index.store.writer import writing

        try:
            make_private(self.folder)
            with writing(self.folder, SCHEMA, lambda: report(WAITING)) as writer:
                try:
                    if rebuild:
                        writer.snapshot.verify()  # Another process may have mended it meanwhile.
                    update(writer, self._survey(writer.snapshot), self.marks, report)
                except IndexDamaged:
                    writer.clear()
                    update(writer, self._survey(writer.snapshot), self.marks, report)
                self.searcher = Searcher(writer.snapshot)
        except OSError as error:
            raise Problem(f"{self.folder}: cannot write the index: {cause(error)}") from error
        except IndexDamaged as damage:
            raise self.damaged_again(damage) from damage
        prune_indexes(self.home.cache)

    def damaged_again(self, damage: IndexDamaged) -> Problem:
        return Problem(f"{self.folder}: the index is damaged again ({damage}); check the disk")

    def prepare_to_write(self) -> str | None:
        """Where the index's folder cannot be written, move to a temporary one. Returns a line that says so."""
        with suppress(OSError):
            make_private(self.folder)
        if os.access(self.folder, os.W_OK):
            return None
        unwritable, self.folder = self.folder, temporary_folder()
        return f"{unwritable}: cannot be written, so the index is built anew for each run"

    def search(self, query: str, *, prose: bool = False) -> Results:
        return (
            self.searcher.search_prose(query)
            if prose
            else self.searcher.search(query, self.marks.all())
        )

    def complete(self, query: str) -> str | None:
        return complete(
            query,
            self.searcher.papers,
            (tag for own in self.marks.all().values() for tag in own.tags),
        )

    def find(self, prefix: str) -> Paper | None:
        """By any unique prefix of its id, or of an id that it had before its abstract was edited."""
        papers, prefix = self.searcher.papers, prefix.strip().lower()
        docs = papers.starting_with(prefix)
        if not len(docs) and prefix:
            aliases = self.marks.aliases()
            homes = {
                old
                for new, old in aliases.items()
                if old.startswith(prefix) or new.startswith(prefix)
            }
            docs = np.flatnonzero(
                papers.mask_of([*homes, *(new for new, old in aliases.items() if old in homes)])
            )
        if len(docs) > 1:
            raise Problem(f"{prefix}: {len(docs):,} ids start so; give more of it")
        return papers.at(int(docs[0])) if len(docs) else None

    def similar(self, paper: Paper, limit: int | None = MOST_SIMILAR) -> Results:
        return self.searcher.similar(paper, limit and max(limit, MOST_SIMILAR))

    def suggest(self, pool: Results) -> Results:
        """The pool's unjudged papers, those most like the kept ones first."""
        from index.triage.learner import Learner

        with self._learning:
            if self._learner is None or self._learner.papers is not pool.papers:
                self._learner = Learner(pool.papers)
            decisions = self.marks.decisions()
            decided = dict(decisions)
            decisions += [
                (new, decided[old]) for new, old in self.marks.aliases().items() if old in decided
            ]
            return self._learner.rank(pool, decisions)

    def entries(self, papers: Iterable[Paper], format: str) -> Iterator[MarkedPaper]:
        """Papers with their marks, for export."""
        marks = self.marks.all()
        for paper in papers:
            stamps = self.marks.stamps(paper.id) if format == "jsonl" and paper.id in marks else {}
            yield MarkedPaper(paper, self.marks.get(paper.id), stamps)
