"""The marks as a user changes them: each change can be undone, for as long as the run lasts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from index.errors import Problem
from index.model import DECISION_NAMES, NO_MARKS, Decision, Marks, Paper, tags_among
from index.state.background_saver import BackgroundSaver
from index.state.rescued_notes import rescue_note
from index.state.store import MarkStore
from index.state.undo import UndoStack, UndoStep
from index.text.cleaning import clean_note, clean_tag

if TYPE_CHECKING:
    from concurrent.futures import Future


class NoteDraft(NamedTuple):
    """A note that is being typed."""

    text: str  # as it was on opening
    save: Callable[[str], "Future[None]"]
    """Returns at once. The future is cancelled if a later text is saved in its place."""
    close: Callable[[], None]
    """Waits for the latest save, and makes the whole edit one undo step."""


class MarkEditor:
    """A change that cannot be saved raises `Problem`. Reading never raises."""

    def __init__(self, store: MarkStore, folder: Path, steps: UndoStack) -> None:
        self._store = store
        self._folder = folder
        self._steps = steps
        self._note_saver = BackgroundSaver()
        self._open_note: tuple[Paper, str] | None = None  # with its latest text

    @property
    def warnings(self) -> list[str]:
        return self._store.warnings

    @property
    def shows_others(self) -> bool:
        """Whether an export's marks show among ours, under `--from`."""
        return self._store.shows_others

    def of(self, paper: Paper) -> Marks:
        return self._store.get(paper.id)

    def all(self) -> Mapping[str, Marks]:
        """By paper id. It never changes once handed out."""
        return self._store.all()

    def count(self) -> int:
        """How many papers have a decision, a note or a tag."""
        return len(self._store.marked_ids())

    def decisions(self) -> Mapping[str, Decision]:
        """Oldest first, under every id that a paper has had."""
        return self._store.decisions()

    def tags_in_use(self) -> list[str]:
        return tags_among(self._store.all().values())

    def check(self) -> str | None:
        """Reads everything and mends what it can. Returns what was wrong, if anything."""
        return self._store.check()

    def decide(self, papers: Sequence[Paper], decision: Decision | None) -> None:
        if not papers:
            return
        project = self._store.project
        before = self._store.own()
        earlier = [(paper, before.get(paper.id, NO_MARKS).decision) for paper in papers]
        self._store.decide_each([(paper, decision) for paper in papers], project)
        what = DECISION_NAMES[decision].lower()
        if not project.is_default:
            what += f" in {project.name}"

        def revert() -> None:
            """Spares those that were decided again elsewhere."""
            now = self._store.decided_in(project, [paper.id for paper in papers])
            unchanged = [(paper, was) for paper, was in earlier if now.get(paper.id) == decision]
            self._store.decide_each(unchanged, project)

        self._steps.push(UndoStep(what, revert, tuple(papers)))

    def toggle(self, papers: Sequence[Paper], decision: Decision) -> Decision | None:
        """Make the decision, or take it back if it stands for them all. Returns what stands."""
        own = self._store.own()
        stands = all(own.get(paper.id, NO_MARKS).decision == decision for paper in papers)
        outcome = None if stands else decision
        self.decide(papers, outcome)
        return outcome

    def mark_read(self, paper: Paper) -> bool:
        """Returns whether that is new. It never fails: in a read-only home, reading is quiet."""
        if self.of(paper).read:
            return False
        with suppress(Problem):
            self._store.set_read(paper.id)
            return True
        return False

    def set_note(self, paper: Paper, text: str) -> None:
        before = self._own_note(paper)
        self._store.set_note(paper, text)
        self._note_changed(paper, before, text)

    def open_note(self, paper: Paper) -> NoteDraft:
        """Another reader may have the same note open. Each replaces only its own text."""
        before = written = self._own_note(paper)
        has_saved = False

        def write(text: str) -> None:
            nonlocal written, has_saved
            written = self._store.set_note(paper, text, over=written, is_same_edit=has_saved)
            has_saved = has_saved or clean_note(text) != before

        def save(text: str) -> "Future[None]":
            self._open_note = paper, text
            return self._note_saver.submit(partial(write, text))

        def close() -> None:
            self._open_note = None
            self._note_saver.finish()
            self._note_changed(paper, before, written)

        return NoteDraft(before, save, close)

    def finish_saving(self) -> str | None:
        """Wait until an open note is on the disk. If it cannot be, say what became of it."""
        failure = self._note_saver.finish()
        if failure is None or self._open_note is None:
            return None
        paper, text = self._open_note
        whereabouts = rescue_note(self._folder, paper, text)
        return f"your note is not saved ({failure}); {whereabouts}"

    def add_tags(self, papers: Sequence[Paper], words: Sequence[str]) -> None:
        self._change_tags(papers, dict.fromkeys(_tags_in(words), True))

    def remove_tags(self, papers: Sequence[Paper], words: Sequence[str]) -> None:
        self._change_tags(papers, dict.fromkeys(_tags_in(words), False))

    def shared_tags(self, papers: Sequence[Paper]) -> list[str]:
        marks = self._store.all()
        each = [set(marks.get(paper.id, NO_MARKS).tags) for paper in papers]
        return sorted(set.intersection(*each))

    def edit_tags(self, papers: Sequence[Paper], shown: Iterable[str], typed: str) -> None:
        """Apply an edit of a line that held the tags `shown`. Any others stay."""
        before = set(shown)
        after = _tags_in(typed.replace(",", " ").split())
        if after != before:
            self._change_tags(papers, {tag: tag in after for tag in before ^ after})

    def undo(self) -> UndoStep:
        return self._steps.undo()

    def _own_note(self, paper: Paper) -> str:
        return self._store.own().get(paper.id, NO_MARKS).note

    def _note_changed(self, paper: Paper, before: str, after: str) -> None:
        if clean_note(after) != before:
            revert = partial(self._store.set_note, paper, before, over=after)
            self._steps.push(UndoStep("note", revert, (paper,)))

    def _change_tags(self, papers: Sequence[Paper], tags: Mapping[str, bool]) -> None:
        marks = self._store.own()
        earlier = []
        for paper in papers:
            had = marks.get(paper.id, NO_MARKS).tags
            changed = [tag for tag, is_given in tags.items() if is_given != (tag in had)]
            earlier.append((paper, {tag: tag in had for tag in changed}))
        self._store.tag_each([(paper, tags) for paper in papers])
        self._steps.push(UndoStep("tags", partial(self._store.tag_each, earlier), tuple(papers)))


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
