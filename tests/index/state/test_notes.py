"""Edits of one note that were made apart."""

from functools import reduce
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from index.state import notes
from index.state.notes import Note, edited, merged


@pytest.mark.parametrize(
    ("base", "earlier", "later", "both"),
    [
        (
            "Nice idea.",
            "Nice idea. Ask for code.",
            "Nice idea. Cite it.",
            "Nice idea. Ask for code. Cite it.",
        ),
        ("Good", "Good, but slow", "Very Good", "Very Good, but slow"),
        ("Wrong.\n\nRead 3.", "Read 3.", "Wrong.\n\nRead 3.\n\nDone.", "Read 3.\n\nDone."),
        ("the quick brown fox", "the slow brown fox", "the quick brown dog", "the slow brown dog"),
        (
            "it needs four GPUs",
            "it needs four GPUs each",
            "it needs four TPUs",
            "it needs four TPUs each",
        ),
        ("read teh proof now", "read the proof now", "read the proof now!", "read the proof now!"),
        (
            "check the proof.",
            "ask for the code.",
            "see the appendix.",
            "ask for the code.\n\nsee the appendix.",
        ),
        ("", "todo", "todo", "todo"),
        ("", "Useful", "Useful only as a warning", "Useful\n\nUseful only as a warning"),
        ("", "A\n\nB", "A\n\nC", "A\n\nB\n\nC"),
        ("old words", "", "old words and new", "and new"),
        ("一个好方法", "一个很好方法", "一个好方法吗", "一个很好方法吗"),
        ("One.\n\nx y z", "One.\n\ny z", "One. Two.\n\nx y z", "One. Two.\n\ny z"),
    ],
)
def test_two_edits_repeat_and_revive_nothing(base, earlier, later, both):
    start = edited(Note(), base, 1)
    one, other = edited(start, earlier, 2), edited(start, later, 3)
    assert merged(one, other) == merged(other, one)
    assert merged(one, other).text == both


TEXTS = st.lists(st.sampled_from(["a", "b", "c", " ", " ", ". ", "\n", "\n\n", "好"])).map("".join)


@given(TEXTS, TEXTS)
def test_an_edit_gives_the_text_as_typed_and_replaces_what_it_was_made_on(first, second):
    before = edited(Note(), first, 1)
    after = edited(before, second, 2)
    assert merged(before, after).text == after.text == (second if second.strip() else "")
    assert notes.from_runs(notes.as_runs(after), after.seen) == after


@given(TEXTS, TEXTS, TEXTS, TEXTS)
def test_three_edits_end_the_same_whatever_the_order(base, first, second, third):
    start = edited(Note(), base, 1)
    edits = [edited(start, text, edit) for edit, text in enumerate((first, second, third), 2)]
    ends = [reduce(merged, order) for order in permutations(edits)]
    for _ in range(3):
        ends = [reduce(merged, ends, own) for own in ends]
    assert len(set(ends)) == 1


def test_an_edit_comes_after_one_from_a_fast_clock_and_differs_between_machines():
    ahead = edited(Note(), "from the future", 10**15)
    edits = {notes.next_edit(ahead, now=5) for _ in range(3)}
    assert len(edits) > 1 and min(edits) > ahead.changed
