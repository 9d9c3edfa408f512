import json

import pytest

from index.export.marked_paper import paper_json
from index.model import Marks
from index.state.store import MarkStore
from tests.index.state.examples import A, B


@pytest.fixture
def laptop(tmp_path):
    return MarkStore(tmp_path / "laptop")


def exported(store, paper=A):
    line = {
        **paper_json(paper, store.get(paper.id)),
        "paperpane": {"format": 1, **store.stamps(paper.id)},
    }
    return [(paper, json.loads(json.dumps(line)))]


def test_an_export_brings_its_marks_once(store, laptop):
    laptop.decide([A], "keep")
    laptop.set_note(A, "n")
    laptop.add_tags(A, ["x"])
    assert store.restore(exported(laptop) + exported(laptop, B)).effects.total() == 3
    revision = store.revision()
    assert store.restore(exported(laptop)).summary() == ""
    assert store.revision() == revision
    assert store.all() == {A.id: Marks("keep", "n", ("x",))}
    assert store.stamps(A.id) == laptop.stamps(A.id)
    assert store.snapshots([A.id, B.id]) == [A]


def test_the_newest_change_wins_field_by_field_and_removals_count(store, laptop):
    laptop.decide([A], "keep")
    laptop.set_note(A, "old")
    laptop.add_tags(A, ["gone-here", "gone-there", "stays"])
    store.restore(exported(laptop))
    store.set_note(A, "new")
    store.remove_tags(A, ["gone-here"])
    laptop.decide([A], None)
    laptop.remove_tags(A, ["gone-there"])
    laptop.set_note(A, "old")
    store.restore(exported(laptop))
    laptop.restore(exported(store))
    assert store.get(A.id) == laptop.get(A.id) == Marks(None, "new", ("stays",))


def test_a_change_made_here_beats_an_export_from_a_fast_clock(store):
    entries = [(A, {"mark": "skip", "paperpane": {"decision": "2999-01-01T00:00:00Z"}})]
    store.restore(entries)
    store.decide([A], "keep")
    assert (store.restore(entries).summary(), store.get(A.id)) == ("", Marks("keep"))


def test_a_line_without_times_only_fills_gaps(store):
    store.decide([A], "keep")
    store.link([(B.id, A.id)])
    store.restore([(B, {"mark": "skip", "note": "n", "tags": ["x"]})])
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
    store.restore([*((B, line) for line in lines), (A, good)])
    assert store.all() == {A.id: Marks("maybe", "", ("ok",)), B.id: Marks(note="mine")}
