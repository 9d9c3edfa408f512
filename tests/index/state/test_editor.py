"""Undo, tags as people type them, and notes that are saved in the background."""

import threading
from contextlib import closing
from dataclasses import replace

import pytest

from index.errors import Problem
from index.model import Marks, Paper
from index.state.editor import MarkEditor, UndoStack
from index.state.store import StateStore
from tests.index.state.examples import A

PAPER = Paper("0123456789ab", "Tides")


@pytest.fixture
def editor(tmp_path):
    with closing(StateStore(tmp_path / "data")) as store:
        yield MarkEditor(store, UndoStack())


@pytest.mark.parametrize(
    "typed",
    ["ocean # reef", "#ocean, #reef", "ocean ( reef )", 'ocean "" reef ##', "# ocean,,reef"],
)
def test_stray_punctuation_among_tags_is_passed_over(editor, typed):
    editor.edit_tags([PAPER], (), typed)
    assert editor.of(PAPER).tags == ("ocean", "reef")


def test_punctuation_alone_is_refused_and_removes_nothing(editor):
    editor.add_tags([PAPER], ["ocean"])
    with pytest.raises(Problem, match="cannot be a tag"):
        editor.edit_tags([PAPER], ["ocean"], "#")
    assert editor.of(PAPER).tags == ("ocean",)


def test_editing_tags_spares_one_that_came_meanwhile(editor):
    editor.add_tags([PAPER], ["ocean", "late"])
    editor.edit_tags([PAPER], ["ocean"], "reef")
    assert editor.of(PAPER).tags == ("late", "reef")


def test_undo_takes_back_one_change_at_a_time(editor):
    changes = [
        lambda: editor.toggle([PAPER], "keep"),
        lambda: editor.add_tags([PAPER], ["ocean"]),
        lambda: editor.add_tags([PAPER], ["ocean", "reef"]),
        lambda: editor.set_note(PAPER, "mine"),
        lambda: editor.toggle([PAPER], "keep"),
        lambda: editor.remove_tags([PAPER], ["ocean", "absent"]),
    ]
    states = []
    for change in changes:
        states.append(editor.of(PAPER))
        change()
    assert editor.of(PAPER) == Marks(None, "mine", ("reef",))
    for state in reversed(states):
        editor.undo()
        assert editor.of(PAPER) == state
    with pytest.raises(Problem, match="Nothing to undo"):
        editor.undo()


def test_only_the_latest_text_waits_for_a_slow_save(editor, monkeypatch):
    started, released, saved = threading.Event(), threading.Event(), []
    save = StateStore.save

    def slow(store, facts, papers):
        started.set()
        released.wait()
        saved.append(facts[0].value.text)
        save(store, facts, papers)

    monkeypatch.setattr(StateStore, "save", slow)
    draft = editor.open_note(PAPER)
    draft.save("t")
    started.wait()
    for text in ("ti", "tid", "tide"):
        draft.save(text)
    released.set()
    draft.close()
    assert saved == ["t", "tide"] and editor.of(PAPER).note == "tide"
    assert editor.undo().what == "note" and editor.of(PAPER).note == ""


def test_a_note_with_nowhere_to_go_is_told_whole(editor, tmp_path):
    (tmp_path / "data").touch()
    editor.open_note(PAPER).save("ask about tides")
    assert editor.finish_saving().endswith("it read: ask about tides")


@pytest.fixture
def other(tmp_path):
    """A second reader."""
    with closing(StateStore(tmp_path / "data")) as store:
        yield MarkEditor(store, UndoStack())


@pytest.mark.parametrize("before", ["", "Old. "])
def test_two_readers_typing_in_one_note_both_keep_their_text(editor, other, before):
    editor.set_note(PAPER, before)
    drafts = {"ask about tides": editor.open_note(PAPER), "see their code": other.open_note(PAPER)}
    for length in range(1, 16):
        for text, draft in drafts.items():
            draft.save(before + text[:length]).result()
    for draft in drafts.values():
        draft.close()
    assert editor.of(PAPER).note == before + (" " if before else "\n\n").join(drafts)
    editor.undo()
    assert "tides" not in editor.of(PAPER).note and "see their code" in editor.of(PAPER).note


def test_undo_spares_a_note_that_was_written_since(editor, other):
    editor.set_note(PAPER, "first")
    editor.set_note(PAPER, "second")
    other.set_note(PAPER, "theirs")
    editor.undo()
    assert editor.of(PAPER).note == "theirs\n\nfirst"


def test_typing_through_anothers_words_does_not_take_them_over(editor, other):
    draft = editor.open_note(PAPER)
    other.set_note(PAPER, "todo")
    for text in ("tod", "todo", "todo: read"):
        draft.save(text).result()
    draft.close()
    assert editor.of(PAPER).note == "todo: read\n\ntodo"


def test_undo_spares_a_decision_that_was_made_since(editor, other):
    editor.decide([PAPER], "keep")
    other.decide([PAPER], "maybe")
    editor.undo()
    assert editor.of(PAPER).decision == "maybe"


def test_a_mark_of_an_export_that_is_only_shown_can_be_taken_back(store):
    paper = replace(A, exact_ids=(A.id,))
    store.show_beneath({A.id: Marks("keep", "theirs", ("x", "y"))})
    store.decide([paper], None)
    assert store.get(A.id) == Marks(None, "theirs", ("x", "y"))
    store.remove_tags(paper, ["x"])
    assert store.get(A.id) == Marks(None, "theirs", ("y",))
    store.set_note(paper, "")
    assert store.get(A.id) == Marks(tags=("y",))
