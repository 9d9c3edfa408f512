"""The index as it stands now: kept up to date with the files, and rebuilt when it is damaged.

Any read can meet damage. It is caught here, in `reading`, and nowhere else. A command then
rebuilds and tries again (`with_repair`); the reader rebuilds in the background (`watcher`).
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from index.errors import IndexDamaged, Problem, cause
from index.home import SAMPLE, Home, make_private
from index.indexing.contents.manifest import Manifest, is_this_version
from index.indexing.contents.papers import Papers
from index.indexing.contents.schema import SCHEMA
from index.indexing.seen import Seen
from index.indexing.survey import Survey, files_in, survey
from index.indexing.user_state import UserState
from index.model import WAITING, Marks, Options, Reporter
from index.search.searcher import Searcher
from index.state.facts import IS_JUST_UPGRADED, KEYS_MAY_CLASH, Relation, Topic
from index.state.snapshot import Snapshot as Marked
from index.state.store import StateStore
from index.store.commit import NO_GENERATION, Commit, latest_generation
from index.store.snapshot import Snapshot, open_snapshot
from index.updating import registry
from index.updating.folders import index_name, prune_indexes, temporary_folder

if TYPE_CHECKING:
    from index.export.citation_keys import CitationKeys
    from index.triage.interest import Interest, Learning

T = TypeVar("T")


class Rebuilding(Problem):
    """There is no answer until the index has been rebuilt."""

    def __init__(self, damage: IndexDamaged) -> None:
        super().__init__(f"The index is damaged ({damage}); rebuilding it from the sources")


class LiveIndex:
    """Threads may share it: a searcher never changes, and a new commit gets a new one."""

    def __init__(
        self, home: Home, only: Sequence[Path], marks: StateStore, reporter: Reporter
    ) -> None:
        self.home = home
        self.only = only
        self.reporter = reporter
        self.folder = home.cache / index_name(only)
        self.user = UserState(marks, None if only else Seen(home.data))
        self.searcher = self._empty_searcher(NO_GENERATION)
        self.damage: IndexDamaged | None = None  # met in the current commit, and not mended yet
        self.on_damage: Callable[[], None] = lambda: None
        self._marks = marks
        self._learning: Learning | None = None

    @property
    def papers(self) -> Papers:
        return self.searcher.papers

    def searcher_of(self, papers: Papers) -> Searcher:
        """For a list that may come from an earlier commit."""
        searcher = self.searcher
        return searcher if searcher.papers is papers else Searcher(papers)

    def interest_in(self, papers: Papers, marks: Marked | None = None) -> "Interest":
        """By those marks, or else the latest. What it has read is kept, for the next ranking."""
        from index.triage.interest import Interest, Learning  # A search does not wait for it.

        learning = self._learning
        if learning is None or learning.papers is not papers:
            self._learning = learning = Learning(papers, self._marks)
        return Interest(learning, marks or self._marks.snapshot())

    def docs_by_exact_id(self, ids: Iterable[str]) -> dict[str, int]:
        with self.reading():
            papers = self.papers
            return papers.docs_by_exact_id(ids, papers.snapshot.live)

    def citation_keys(self) -> "CitationKeys":
        from index.export.citation_keys import CitationKeys

        if not self.papers.manifest.complete and self._marks.local(IS_JUST_UPGRADED):
            raise Problem("The citation keys are being upgraded; try again when indexing has ended")
        return CitationKeys(self._marks, self.docs_by_exact_id, is_whole_library=not self.only)

    def tell_of_key_clashes(self) -> None:
        if not self.only and self._marks.local(KEYS_MAY_CLASH):
            with suppress(Problem):  # It is tried again.
                self.citation_keys().tell_of_clashes()

    def roots(self) -> dict[Path, Options]:
        """The files and folders that the library is made from, in source order."""
        if self.only:
            return dict.fromkeys(self.only, Options())
        roots = {}
        if self.home.seeds:
            roots = dict.fromkeys(files_in(self.home.seeds, below=False), Options())
        roots.update(registry.added_paths(self.home.data))
        return roots or {SAMPLE: Options()}

    def survey(self, manifest: Manifest) -> Survey:
        return survey(self.roots(), manifest, own_folders=(self.home.data, self.home.cache))

    @contextmanager
    def reading(self, papers: Papers | None = None) -> Iterator[None]:
        """Notes any damage that the block meets. `papers` are its own, if they may be older."""
        try:
            yield
        except IndexDamaged as damage:
            if papers is not None and papers is not self.papers:
                raise Problem("The index has been rebuilt; open this list again") from damage
            if self.damage is None:
                self.damage = damage
                self.on_damage()
            raise Rebuilding(damage) from damage

    def refresh(self) -> bool:
        """Take up the latest commit, whoever made it. Returns whether there was a new one."""
        if latest_generation(self.folder) == self.papers.snapshot.commit.generation:
            return False
        with self.reading():
            snapshot = open_snapshot(self.folder, SCHEMA)
        if is_this_version(snapshot.commit.metadata):
            self._take_up(snapshot)
        else:
            self.searcher = self._empty_searcher(snapshot.commit.generation)
        self.damage = None
        return True

    def is_current(self) -> bool:
        papers = self.papers
        if not self.survey(papers.manifest).matches(papers.manifest):
            return False
        with self.reading():
            return self.user.is_settled_with(papers)

    def bring_up_to_date(self) -> None:
        """Import what has changed, and rebuild what is damaged."""
        self._update_if_needed()
        self.tell_of_key_clashes()

    def _update_if_needed(self) -> None:
        if not self.damage:
            with suppress(Rebuilding):
                self.refresh()
                if self.is_current():
                    return
        if self.damage:
            self.reporter.say(f"{Rebuilding(self.damage)}.")
        if notice := self.move_if_unwritable():
            self.reporter.say(notice)
        self.update(verify=self.damage is not None)

    def take_in_all_marked(self) -> None:
        """Under `--from`, a command waits for the papers marked elsewhere only if it asks."""
        self.user.holds_all_marked = True
        self.bring_up_to_date()

    def with_repair(self, work: Callable[[], T]) -> T:
        """Do the work. If it meets damage, rebuild the index and do it once more."""
        with suppress(Rebuilding):
            return work()
        self.bring_up_to_date()
        try:
            return work()
        except Rebuilding as error:
            raise self._damaged_again(self.damage) from error

    def check(self) -> bool:
        """Read the whole index, and rebuild it if need be. Returns whether it was sound."""
        with suppress(Rebuilding), self.reading():
            self.papers.snapshot.verify()
            return True
        self.bring_up_to_date()
        return False

    def move_if_unwritable(self) -> str | None:
        """If the index's folder cannot be written, use a temporary one, and say so."""
        with suppress(OSError):
            make_private(self.folder)
        if os.access(self.folder, os.W_OK):
            return None
        notice = f"{self.folder}: cannot be written, so the index is built anew for each run"
        self.folder = temporary_folder()
        return notice

    def update(self, *, verify: bool = False) -> None:
        """With `verify`, every block is checked first. Another process may have mended them."""
        try:
            make_private(self.folder)
            self._take_up(self._updated_snapshot(verify))
        except OSError as error:
            raise Problem(f"{self.folder}: cannot write the index: {cause(error)}") from error
        except IndexDamaged as damage:
            raise self._damaged_again(damage) from damage
        finally:
            self.reporter.finish()
        self.damage = None
        prune_indexes(self.home.cache)

    def _take_up(self, snapshot: Snapshot) -> None:
        seen = self.user.seen
        papers = Papers(snapshot, self._later_ids, seen.new_among if seen else None)
        exported = {id: marks for file in papers.manifest.files for id, marks in file.marks.items()}
        shown = {}
        if exported:
            with self.reading():
                for id, doc in papers.docs_by_exact_id(exported).items():
                    decision, note, tags = exported[id]
                    shown[papers.at(doc).exact_id] = Marks(decision, note, tuple(tags))
        self._marks.show_beneath(shown)
        self.searcher = Searcher(papers)

    def _later_ids(self, prefix: str) -> list[str]:
        """The exact ids of the papers that once had a public one that starts so."""
        ids_of = self._marks.snapshot().ids_of
        former = [fact for fact in self._marks.facts(Topic.IDS) if fact.value is Relation.FORMER]
        return [
            id for fact in former if fact.name.startswith(prefix) for id in ids_of(fact.subject)
        ]

    def _updated_snapshot(self, verify: bool) -> Snapshot:
        # Parsers and renderers: most starts need none of them.
        from index.indexing.update import update
        from index.store.writer import writing

        with writing(self.folder, SCHEMA, lambda: self.reporter.show(WAITING)) as writer:

            def run() -> None:
                manifest = Manifest.from_metadata(writer.snapshot.commit.metadata)
                update(writer, self.survey(manifest), self.user, self.reporter.show)

            try:
                if verify:
                    writer.snapshot.verify()
                run()
            except IndexDamaged:
                writer.clear()
                run()
            return writer.snapshot

    def _damaged_again(self, damage: IndexDamaged | None) -> Problem:
        return Problem(f"{self.folder}: the index is damaged again ({damage}); check the disk")

    def _empty_searcher(self, generation: int) -> Searcher:
        return Searcher(Papers(Snapshot(self.folder, SCHEMA, Commit(generation, [], {}))))
