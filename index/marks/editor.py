"""The marks as a user changes them: each change can be undone, for as long as the run lasts."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from index.errors import Problem
from index.marks.background_saver import BackgroundSaver
from index.marks.cache import NO_MARKS
from index.marks.cleaning import clean_tag
from index.marks.rescued_notes import rescue_note
from index.marks.store import MarkStore
from index.model import DECISION_NAMES, Decision, Marks, Paper, tags_among

if TYPE_CHECKING:
    from concurrent.futures import Future


class UndoStep(NamedTuple):
    paper: Paper
    what: str  # for the user: "kept", "note"
    revert: Callable[[], None]  # touches only what was changed


class NoteDraft(NamedTuple):
    """A note that is being typed."""

    text: str  # as it was on opening
    save: Callable[[str], "Future[None]"]
    """Returns at once. The future is cancelled if a later text is saved in its place."""
    close: Callable[[], None]
    """Waits for the latest save, and makes the whole edit one undo step."""


class MarkEditor:
    """A change that cannot be saved raises `Problem`. Reading never raises."""

    def __init__(self, store: MarkStore, folder: Path) -> None:
        self._store = store
        self._folder = folder
        self._steps: list[UndoStep] = []
        self._note_saver = BackgroundSaver()
        self._open_note: tuple[Paper, str] | None = None  # with its latest text

    @property
    def warnings(self) -> list[str]:
        return self._store.warnings

    def of(self, paper: Paper) -> Marks:
        return self._store.get(paper.id)

    def count(self) -> int:
        """How many papers have a decision, a note or a tag."""
        return len(self._store.marked_ids())

    def decisions(self) -> list[tuple[str, Decision]]:
        """Oldest first, under every id that a paper has had."""
        return self._store.decisions()

    def tags_in_use(self) -> list[str]:
        return tags_among(self._store.all().values())

    def check(self) -> str | None:
        """Reads everything and mends what it can. Returns what was wrong, if anything."""
        return self._store.check()

    def decide(self, papers: Sequence[Paper], decision: Decision | None) -> None:
        before = self._store.all()
        earlier = [(paper, before.get(paper.id, NO_MARKS).decision) for paper in papers]

        def revert() -> None:
            for paper, its_decision in earlier:
                self._store.decide([paper], its_decision)

        self._store.decide(papers, decision)
        if papers:
            self._steps.append(UndoStep(papers[0], DECISION_NAMES[decision].lower(), revert))

    def toggle(self, paper: Paper, decision: Decision) -> None:
        """Make the decision, or take it back if it stands already."""
        stands = self.of(paper).decision == decision
        self.decide([paper], None if stands else decision)

    def mark_read(self, paper: Paper) -> bool:
        """Returns whether that is new. It never fails: in a read-only home, reading is quiet."""
        if self.of(paper).read:
            return False
        with suppress(Problem):
            self._store.set_read(paper.id)
            return True
        return False

    def set_note(self, paper: Paper, text: str) -> None:
        before = self.of(paper).note
        self._store.set_note(paper, text)
        self._note_changed(paper, before)

    def open_note(self, paper: Paper) -> NoteDraft:
        before = self.of(paper).note

        def save(text: str) -> "Future[None]":
            self._open_note = paper, text
            return self._note_saver.submit(partial(self._store.set_note, paper, text))

        def close() -> None:
            self._open_note = None
            self._note_saver.finish()
            self._note_changed(paper, before)

        return NoteDraft(before, save, close)

    def finish_saving(self) -> str | None:
        """Wait until an open note is on the disk. If it cannot be, say what became of it."""
        failure = self._note_saver.finish()
        if failure is None or self._open_note is None:
            return None
        paper, text = self._open_note
        whereabouts = rescue_note(self._folder, paper, text)
        return f"your note is not saved ({failure}); {whereabouts}"

    def add_tags(self, paper: Paper, words: Sequence[str]) -> None:
        self._change_tags(paper, added=_tags_in(words), removed=set())

    def remove_tags(self, paper: Paper, words: Sequence[str]) -> None:
        self._change_tags(paper, added=set(), removed=_tags_in(words))

    def edit_tags(self, paper: Paper, shown: Iterable[str], typed: str) -> None:
        """Apply an edit of a line that held the tags `shown`. Others, added meanwhile, stay."""
        before = set(shown)
        after = _tags_in(typed.replace(",", " ").split())
        if after != before:
            self._change_tags(paper, added=after - before, removed=before - after)

    def undo(self) -> UndoStep:
        if not self._steps:
            raise Problem("Nothing to undo")
        self._steps[-1].revert()  # If that fails, it can be tried again.
        return self._steps.pop()

    def _note_changed(self, paper: Paper, before: str) -> None:
        if self.of(paper).note != before:
            revert = partial(self._store.set_note, paper, before)
            self._steps.append(UndoStep(paper, "note", revert))

    def _change_tags(self, paper: Paper, added: set[str], removed: set[str]) -> None:
        before = set(self.of(paper).tags)

        def change(added: set[str], removed: set[str]) -> None:
            self._store.add_tags(paper, added)
            self._store.remove_tags(paper, removed)

        change(added, removed)
        revert = partial(change, removed & before, added - before)
        self._steps.append(UndoStep(paper, "tags", revert))


def _tags_in(words: Sequence[str]) -> set[str]:
    """Stray punctuation, as in `ocean # reef`, is passed over, unless there is nothing else."""
    tags = set()
    refusal = None
    for word in words:
        try:
            tags.add(clean_tag(word))
        except Problem as problem:
            refusal = problem
    if refusal and not tags:
        raise refusal
    return tags
