import json
from dataclasses import replace

import pytest

from index.export.marked_paper import paper_json
from index.model import Marks, Options
from index.state.exchange import restoring
from index.state.exchange.stamping import Stamping
from index.state.facts import Topic
from tests.index.state.examples import A, B, Store


@pytest.fixture
def other(tmp_path):
    return Store(tmp_path / "other")


def exported(store, paper=A):
    line = {**paper_json(paper, store.get(paper.id)), "paperpane": Stamping(store).of(paper)}
    return [(replace(paper, copied_at=1), json.loads(json.dumps(line)))]


def restore(store, lines):
    return restoring.restore(store, lines, Options())


def test_an_export_brings_its_marks_once(store, other):
    other.decide([A], "keep")
    other.set_note(A, "n")
    other.add_tags(A, ["x"])
    assert restore(store, exported(other) + exported(other, B)).effects.total() == 3
    snapshot = store.snapshot()
    assert restore(store, exported(other)).summary() == ""
    assert store.snapshot() is snapshot
    assert store.all() == {A.id: Marks("keep", "n", ("x",))}
    assert store.facts(Topic.MARKS) == other.facts(Topic.MARKS)
    assert [copy.text for copy in store.copies()] == [A.text]


def test_the_newest_change_wins_field_by_field_and_removals_count(store, other):
    other.decide([A], "keep")
    other.set_note(A, "old")
    other.add_tags(A, ["gone-here", "gone-there", "stays"])
    restore(store, exported(other))
    store.set_note(A, "new")
    store.remove_tags(A, ["gone-here"])
    other.decide([A], None)
    other.remove_tags(A, ["gone-there"])
    other.set_note(A, "old")
    restore(store, exported(other))
    restore(other, exported(store))
    assert store.get(A.id) == other.get(A.id) == Marks(None, "new", ("stays",))


def test_a_change_made_here_beats_an_export_from_a_fast_clock(store):
    entries = [(A, {"mark": "skip", "paperpane": {"decision": "2999-01-01T00:00:00Z"}})]
    restore(store, entries)
    store.decide([A], "keep")
    assert (restore(store, entries).summary(), store.get(A.id)) == ("", Marks("keep"))


def test_a_line_without_times_only_fills_gaps(store):
    store.decide([A], "keep")
    store.link((B, A))
    restore(store, [(B, {"mark": "skip", "note": "n", "tags": ["x"]})])
    assert store.get(A.id) == Marks("keep", "n", ("x",))


def test_malformed_lines_and_fields_are_passed_over(store):
    store.set_note(B, "mine")
    lines = [
        None,
        [],
        {"mark": "love", "note": 3, "tags": "xy", "paperpane": []},
        {"mark": ["keep"], "tags": [None, {}, ""], "paperpane": {"tags": 7, "note": "2999-01-01"}},
        {
            "paperpane": {
                "project": 3,
                "projects": {"": {"mark": "keep"}, "a": [], "b": {"mark": 1}},
            }
        },
        {"note": "theirs", "paperpane": {"note": "9999-12-31T23:59:59-23:00"}},
    ]
    good = {"mark": "maybe", "note": 1, "tags": [2, "Ok\x1b[0m"], "paperpane": {"decision": 1e400}}
    restore(store, [*((B, line) for line in lines), (A, good)])
    assert store.all() == {A.id: Marks("maybe", "", ("ok",)), B.id: Marks(note="mine")}
