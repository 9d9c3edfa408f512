"""The marks as a user changes them: each change can be undone, for as long as the run lasts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from index.errors import Problem
from index.model import DECISION_NAMES, Decision, Marks, Paper, Project, tags_among
from index.state import notes
from index.state.background_saver import BackgroundSaver
from index.state.copies import who_is
from index.state.facts import NOTE, READ, TAG_PREFIX, Fact, Topic, after, decision_name, now
from index.state.rescued_notes import rescue_note
from index.state.snapshot import decision_in
from index.state.store import StateStore
from index.text.cleaning import clean_note, clean_tag

if TYPE_CHECKING:
    from concurrent.futures import Future

Values = Mapping[str, Decision | bool | None]  # by the mark's name


class UndoStep(NamedTuple):
    what: str  # for the user: "kept", "note"
    revert: Callable[[], object]  # touches only what was changed
    papers: tuple[Paper, ...] = ()


class UndoStack:
    def __init__(self) -> None:
        self._steps: list[UndoStep] = []

    def push(self, step: UndoStep) -> None:
        self._steps.append(step)

    def undo(self) -> UndoStep:
        if not self._steps:
            raise Problem("Nothing to undo")
        self._steps[-1].revert()  # If that fails, it can be tried again.
        return self._steps.pop()


class NoteDraft(NamedTuple):
    """A note that is being typed."""

    text: str  # as it was on opening
    save: Callable[[str], "Future[None]"]
    """Returns at once. The future is cancelled if a later text is saved in its place."""
    close: Callable[[], None]
    """Waits for the latest save, and makes the whole edit one undo step."""


class MarkEditor:
    """A change that cannot be saved raises `Problem`. Reading never raises."""

    def __init__(self, store: StateStore, steps: UndoStack) -> None:
        self._store = store
        self._steps = steps
        self._note_saver = BackgroundSaver()
        self._open_note: tuple[Paper, str] | None = None  # with its latest text

    @property
    def warnings(self) -> list[str]:
        return self._store.warnings

    @property
    def shows_others(self) -> bool:
        """Whether an export's marks show among ours, under `--from`."""
        return bool(self._store.snapshot().previewed)

    def of(self, paper: Paper) -> Marks:
        return self._store.snapshot().of(paper)

    def all(self) -> Mapping[str, Marks]:
        """By exact id. It never changes once handed out."""
        return self._store.snapshot().by_id

    def count(self) -> int:
        """How many papers have a decision, a note or a tag."""
        return len(self._store.snapshot().marked)

    def decisions(self) -> Mapping[str, Decision]:
        """By exact id, oldest first."""
        return self._store.snapshot().decisions

    def tags_in_use(self) -> list[str]:
        return tags_among(self.all().values())

    def check(self) -> str | None:
        """Reads everything and mends what it can. Returns what was wrong, if anything."""
        return self._store.check()

    def decide(self, papers: Sequence[Paper], decision: Decision | None) -> None:
        if not papers:
            return
        snapshot = self._store.snapshot()
        project = snapshot.project
        earlier = [(paper, snapshot.own(paper.exact_id).decision) for paper in papers]
        self._decide_each([(paper, decision) for paper in papers], project)
        what = DECISION_NAMES[decision].lower()
        if not project.is_default:
            what += f" in {project.name}"

        def revert() -> None:
            """Spares those that were decided again elsewhere."""
            standing = self._store.snapshot().standing
            unchanged = [
                (paper, was)
                for paper, was in earlier
                if (fact := decision_in(standing(paper.exact_id), project))
                if fact.value == decision
            ]
            self._decide_each(unchanged, project)

        self._steps.push(UndoStep(what, revert, tuple(papers)))

    def toggle(self, papers: Sequence[Paper], decision: Decision) -> Decision | None:
        """Make the decision, or take it back if it stands for them all. Returns what stands."""
        own = self._store.snapshot().own
        stands = all(own(paper.exact_id).decision == decision for paper in papers)
        outcome = None if stands else decision
        self.decide(papers, outcome)
        return outcome

    def mark_read(self, paper: Paper) -> bool:
        """Returns whether that is new. It never fails: in a read-only home, reading is quiet."""
        if self.of(paper).read:
            return False
        with suppress(Problem):
            self._assign([(paper, {READ: True})], is_quiet=True)
            return True
        return False

    def set_note(self, paper: Paper, text: str) -> None:
        before = self._store.snapshot().note(paper.exact_id)
        note = notes.edited(before, clean_note(text), notes.next_edit(before, now()))
        self._save_note(paper, note)
        self._note_changed(paper, before, note)

    def open_note(self, paper: Paper) -> NoteDraft:
        """Another reader may have the same note open. Each changes only what it was shown."""
        before = written = self._store.snapshot().note(paper.exact_id)
        edit = notes.next_edit(before, now())

        def write(text: str) -> None:
            nonlocal written
            note = notes.edited(written, clean_note(text), edit)
            self._save_note(paper, note)
            written = note

        def save(text: str) -> "Future[None]":
            self._open_note = paper, text
            return self._note_saver.submit(partial(write, text))

        def close() -> None:
            self._open_note = None
            self._note_saver.finish()
            self._note_changed(paper, before, written)

        return NoteDraft(before.text, save, close)

    def finish_saving(self) -> str | None:
        """Wait until an open note is on the disk. If it cannot be, say what became of it."""
        failure = self._note_saver.finish()
        if failure is None or self._open_note is None:
            return None
        paper, text = self._open_note
        whereabouts = rescue_note(self._store.folder, paper, text)
        return f"your note is not saved ({failure}); {whereabouts}"

    def add_tags(self, papers: Sequence[Paper], words: Sequence[str]) -> None:
        self._change_tags(papers, dict.fromkeys(_tags_in(words), True))

    def remove_tags(self, papers: Sequence[Paper], words: Sequence[str]) -> None:
        self._change_tags(papers, dict.fromkeys(_tags_in(words), False))

    def shared_tags(self, papers: Sequence[Paper]) -> list[str]:
        snapshot = self._store.snapshot()
        return sorted(set.intersection(*(set(snapshot.of(paper).tags) for paper in papers)))

    def edit_tags(self, papers: Sequence[Paper], shown: Iterable[str], typed: str) -> None:
        """Apply an edit of a line that held the tags `shown`. Any others stay."""
        before = set(shown)
        wanted = _tags_in(typed.replace(",", " ").split())
        if wanted != before:
            self._change_tags(papers, {tag: tag in wanted for tag in before ^ wanted})

    def undo(self) -> UndoStep:
        return self._steps.undo()

    def _decide_each(self, made: Sequence[tuple[Paper, Decision | None]], project: Project) -> None:
        if project.removed:
            raise Problem(f"The project {project.name} has been removed; choose another")
        self._assign(
            [(paper, {decision_name(key): value for key in project.keys}) for paper, value in made]
        )
        self._hide_previewed([paper for paper, _ in made], lambda its: its._replace(decision=None))

    def _save_note(self, paper: Paper, note: notes.Note) -> None:
        if note.seen:
            holders = self._store.snapshot().holders(paper.exact_id, *paper.exact_ids)
            facts = [Fact(Topic.MARKS, id, NOTE, note, note.changed) for id in holders]
            self._store.save(facts + who_is(paper), [paper])
        self._hide_previewed([paper], lambda its: its._replace(note=""))

    def _note_changed(self, paper: Paper, before: notes.Note, written: notes.Note) -> None:
        def revert() -> None:
            """Spares what was written elsewhere since."""
            standing = self._store.snapshot().note(paper.exact_id)
            base = standing if standing.text == written.text else written
            self._save_note(
                paper, notes.edited(base, before.text, notes.next_edit(standing, now()))
            )

        if written.text != before.text:
            self._steps.push(UndoStep("note", revert, (paper,)))

    def _change_tags(self, papers: Sequence[Paper], tags: Mapping[str, bool]) -> None:
        own = self._store.snapshot().own
        earlier = []
        for paper in papers:
            had = own(paper.exact_id).tags
            changed = [tag for tag, is_given in tags.items() if is_given != (tag in had)]
            earlier.append((paper, {TAG_PREFIX + tag: tag in had for tag in changed}))
        values = {TAG_PREFIX + tag: is_given for tag, is_given in tags.items()}
        self._assign([(paper, values) for paper in papers])

        def without_removed(marks: Marks) -> Marks:
            return marks._replace(tags=tuple(tag for tag in marks.tags if tags.get(tag, True)))

        self._hide_previewed(papers, without_removed)
        self._steps.push(UndoStep("tags", partial(self._assign, earlier), tuple(papers)))

    def _assign(self, changes: Sequence[tuple[Paper, Values]], *, is_quiet: bool = False) -> None:
        """Saying the same again is a change too: it outdates what was said elsewhere meanwhile."""
        snapshot = self._store.snapshot()
        facts: list[Fact] = []
        papers = []
        # Decisions that are made together keep their order.
        for time, (paper, values) in enumerate(changes, now()):
            holders = snapshot.holders(paper.exact_id, *paper.exact_ids)
            stored = [snapshot.of_papers.get(id, {}) for id in holders]
            earlier = [own[name] for own in stored for name in values if name in own]
            changed = after(*earlier, at=time)
            said = [
                Fact(Topic.MARKS, id, name, value, changed)
                for id in holders
                for name, value in values.items()
                if value or any(fact.name == name for fact in earlier)
            ]
            if said:
                facts += said + who_is(paper)
                papers.append(paper)
        self._store.record(facts, papers, is_quiet=is_quiet)

    def _hide_previewed(self, papers: Sequence[Paper], cleared: Callable[[Marks], Marks]) -> None:
        """Taking such a mark back stores nothing, but must not seem to fail."""
        if previewed := self._store.snapshot().previewed:
            ids = {id for paper in papers for id in paper.exact_ids}
            self._store.show_beneath(
                {id: cleared(marks) if id in ids else marks for id, marks in previewed.items()}
            )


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
