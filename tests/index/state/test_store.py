from dataclasses import replace

import pytest

from index.errors import Problem
from index.model import Marks, Span
from index.text.cleaning import clean_tag
from tests.index.state.examples import A, B, C, Store


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        ("rl", "rl"),
        (" #To  Read ", "to-read"),
        ("C++", "c++"),
        ('"a,b" (c)', "a-b-c"),
        ("\x1b[31mred", "red"),
        ("[/x]", "[/x]"),
        ("Cafe\u0301", "café"),
    ],
)
def test_a_tag_is_one_word(text, tag):
    assert clean_tag(text) == clean_tag(tag) == tag


@pytest.mark.parametrize("text", ["", " ", "#", ",", "\x1b[0m"])
def test_a_bad_tag_is_refused(store, text):
    with pytest.raises(Problem, match="cannot be a tag"):
        store.add_tags(A, [text])
    assert store.all() == {}


def test_nothing_is_created_until_something_changes(store, folder):
    store.decide([A], None)
    store.remove_tags(A, ["x"])
    store.set_note(A, " \n")
    store.projects.forget_search("x")
    store.memory.remember_query(" ")
    assert (store.all(), store.get(A.id), store.local("theme"), store.check()) == (
        {},
        Marks(),
        None,
        None,
    )
    assert not folder.exists()


def test_files_are_private(store, folder):
    store.decide([A], "keep")
    assert {path.name: path.stat().st_mode & 0o777 for path in [folder, *folder.rglob("*")]} == {
        "data": 0o700,
        "backups": 0o700,
        "marks.db": 0o600,
        "marks.lock": 0o600,
        "marks-latest.db": 0o600,
    }


def test_any_folder_name_will_do(tmp_path):
    Store(tmp_path / "a b?c#d%20é").decide([A], "keep")
    assert Store(tmp_path / "a b?c#d%20é").get(A.id) == Marks("keep")


def test_changing_one_thing_never_resets_another(store, folder):
    other = Store(folder)
    store.decide([A], "keep")
    other.set_note(A, "two\r\nlines \x1b[2J\ud800")
    store.add_tags(A, ["z", "Y"])
    other.editor.mark_read(A)
    assert store.get(A.id) == Marks("keep", "two\nlines ", ("y", "z"), read=True)
    store.decide([A], None)
    store.remove_tags(A, ["Z"])
    assert store.all() == other.all() == {A.id: Marks(None, "two\nlines ", ("y",), read=True)}


def test_all_is_cached_and_never_changes_under_its_holder(store):
    store.decide([A, B], "keep")
    before = store.all()
    assert store.all() is before
    store.decide([A], None)
    store.decide([C], "skip")
    assert before == {A.id: Marks("keep"), B.id: Marks("keep")}
    assert store.all() == {B.id: Marks("keep"), C.id: Marks("skip")}


def test_a_replaced_file_is_noticed(store, folder, tmp_path):
    store.decide([A], "skip")
    Store(tmp_path / "other").decide([B], "maybe")
    (tmp_path / "other" / "marks.db").replace(folder / "marks.db")
    assert store.all() == {B.id: Marks("maybe")}


def test_decisions_come_oldest_first(store):
    store.decide([C, A, B], "skip")
    store.decide([C], "keep")
    assert list(store.decisions().items()) == [(A.id, "skip"), (B.id, "skip"), (C.id, "keep")]
    store.decide([B], None)
    assert list(store.decisions().items()) == [(A.id, "skip"), (C.id, "keep")]


def test_an_alias_is_listed_where_its_decision_is(store):
    store.decide([A], "keep")
    store.decide([B], "skip")
    store.link((C, A))
    assert list(store.decisions().items()) == [(A.id, "keep"), (C.id, "keep"), (B.id, "skip")]
    store.decide([C], "maybe")
    assert list(store.decisions().items()) == [(B.id, "skip"), (A.id, "maybe"), (C.id, "maybe")]
    store.decide([C], None)
    assert list(store.decisions().items()) == [(B.id, "skip")]
    assert store.all() == {B.id: Marks("skip")}


def test_own_changes_and_those_of_others_are_both_seen(store, folder):
    store.all()
    store.decide([A], "keep")
    Store(folder).decide([B], "skip")
    store.decide([C], "maybe")
    assert store.all() == {A.id: Marks("keep"), B.id: Marks("skip"), C.id: Marks("maybe")}


def test_a_marked_paper_outlives_its_source(store, folder):
    paper = replace(A, authors=("A. Author",), spans=(Span(0, 5, "bold"),), raw="\x1b \ud800")
    store.add_tags(paper, ["x"])
    store.set_note(B, "n")
    store.editor.mark_read(C)
    assert store.snapshot().marked == {A.id, B.id}
    assert Store(folder).copies() == [paper, B, C]


def test_linked_ids_share_their_marks(store):
    store.decide([A], "keep")
    store.link((B, A))
    store.link((C, B))
    store.link((A, C))
    store.set_note(C, "n")
    assert store.all() == dict.fromkeys([A.id, B.id, C.id], Marks("keep", "n"))
    assert store.snapshot().marked == {A.id}
    assert list(store.decisions().items()) == [(A.id, "keep"), (B.id, "keep"), (C.id, "keep")]


def test_linking_two_marked_papers_loses_nothing(store, folder):
    store.decide([A], "maybe")
    store.set_note(A, "first")
    store.add_tags(A, ["x", "y"])
    store.link((C, B))
    store.decide([B], "keep")
    store.set_note(B, "second")
    store.add_tags(B, ["y", "z"])
    store.remove_tags(B, ["y"])
    store.editor.mark_read(B)
    store.link((B, A))
    expected = dict.fromkeys(
        [A.id, B.id, C.id], Marks("keep", "first\n\nsecond", ("x", "y", "z"), read=True)
    )
    assert store.all() == Store(folder).all() == expected


def test_searches_history_and_state(store, folder, monkeypatch):
    monkeypatch.setattr("index.browse.memory.HISTORY_LENGTH", 3)
    store.projects.save_search("ops", "operator")
    store.projects.save_search("ops", "neural operator")
    store.projects.save_search("old", "x")
    store.projects.forget_search("old")
    for query in "a b c d c".split():
        store.memory.remember_query(query)
    store.memory.finish_saving()
    store.set_local("place", {"row": 3})
    again = Store(folder)
    assert again.snapshot().saved_searches == {"ops": "neural operator"}
    assert again.history() == ["b", "d", "c"]
    assert again.local("place") == {"row": 3}
