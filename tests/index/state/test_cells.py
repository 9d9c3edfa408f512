"""A cell that holds what paperpane never writes is damage, like a torn page."""

import json
import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from index.model import Edition, Marks, Paper
from index.state.storage import backups, schema
from index.state.storage.rows import fits
from tests.index.state.examples import A, B, Store, everything, execute, set_aside
from tests.lists import record, write_records

# Bad values are written as SQL. SQLite itself refuses NULL in all but one column.
NOT_TEXT = ["x'226b65657022'", "CAST(x'22ff22' AS TEXT)"]
NOT_JSON = [*NOT_TEXT, "''", "'{'", "printf('%.100000c', '[')"]
BAD_IDS = [*NOT_TEXT, "''", "5", "'aaaa'", "'AAAAAAAAAAAA'", "'zzzzzzzzzzzz'"]
BAD_IDS += ["'aaaaaaaaaaaaa'", "'aaaaaaaaaaaa' || char(10)"]
BAD_TIMES = [*NOT_TEXT, "'yesterday'", "1.5", "-1", "9223372036854775807", "1e999"]


def as_json(*values):
    return [f"'{json.dumps(value)}'" for value in values]


def with_member(name, value):
    return f"json_set(value, '$.{name}', json('{json.dumps(value)}'))"


NOT_A_STRING = [*NOT_JSON, *as_json(5, None, True, ["a"], {"a": 1}, "\x1b[2J", "\ud800")]
NOT_A_DECISION = [*NOT_JSON, *as_json(5, "banana", "", False, ["keep"], {})]
NOT_YES_OR_NO = [*NOT_JSON, *as_json(1, 0, "true", None, [], {})]
NOT_A_PAPER = [
    *NOT_JSON,
    *as_json(5, None, "text", [], {}, {"id": A.id}, {"headline": "H"}),
    *(with_member(name, {}) for name in Paper.__dataclass_fields__),
    *(
        with_member(name, True)
        for name in Paper.__dataclass_fields__
        if not name.startswith(("is_", "has_"))
    ),
    with_member("id", B.id),
    with_member("headline", None),
    with_member("title", 5),
    "json_set(json_remove(value, '$.text'), '$.raw', char(27))",  # It would be shown as the text.
    with_member("year", "2026"),
    with_member("year", 2026.5),
    with_member("year", 10**30),
    with_member("venue", "a\tb"),
    with_member("title", "\ud800"),
    with_member("authors", ["\x1b[2J"]),
    with_member("authors", "A. Author"),
    with_member("authors", [5]),
    with_member("links", None),
    with_member("other_ids", ["zz"]),
    with_member("exact_ids", [B.id]),
    with_member("other_editions", [["a\tb", 2020]]),
    with_member("spans", [5]),
    with_member("spans", [[1, 2]]),
    with_member("spans", [["1", 2, "bold"]]),
    with_member("spans", [[1, 2, "blinking"]]),
]


def mark(name):
    return f"subject = '{A.id}' AND name = '{name}'"


NOT_A_NOTE = [
    *NOT_A_STRING,
    *as_json("text", {"words": [[1, 0, ["unseen"]]], "seen": []}),
    *as_json({"words": [[1, 0, [5]]], "seen": [[1, 9]]}, {"words": [], "seen": [[-1, 1]]}),
    *as_json({"words": [[1, 0, ["a"]], [1, 0, ["twice"]]], "seen": [[1, 9]]}),
    *as_json({"words": [[1, 0, ["\x1b[2J"]]], "seen": [[1, 9]]}),
]
BAD_KEYS = [*NOT_TEXT, "''", "'a b'", "'a}, b={'"]
RENAMED = "subject = '5a4d00000001'"
FORMER = "name = '111111111111'"
A_ROW_OF = {
    "marks": mark("decision"),
    "projects": RENAMED,
    "ids": FORMER,
    "citation_keys": "name = 'sieves'",
    "default_keys": "true",
    "copies": f"subject = '{A.id}'",
}

# The table, the column, which row, and the values that it may not hold.
BAD_CELLS = [
    *((table, "changed", row, BAD_TIMES) for table, row in A_ROW_OF.items()),
    *((table, "subject", row, BAD_IDS) for table, row in A_ROW_OF.items() if table != "projects"),
    ("marks", "name", mark("decision"), [*NOT_TEXT, "''", "5", "'Decision'"]),
    ("marks", "name", mark("tag:to-read"), ["'tag:'", "'to-read'", "'tag:' || char(27)"]),
    ("marks", "value", mark("decision"), NOT_A_DECISION),
    ("marks", "value", mark("note"), NOT_A_NOTE),
    ("marks", "value", mark("read"), NOT_YES_OR_NO),
    ("marks", "value", mark("tag:old"), NOT_YES_OR_NO),
    ("copies", "name", A_ROW_OF["copies"], [*NOT_TEXT, "''"]),
    ("copies", "value", A_ROW_OF["copies"], NOT_A_PAPER),
    ("ids", "name", FORMER, BAD_IDS),
    ("ids", "value", FORMER, NOT_A_DECISION),
    ("citation_keys", "name", "name = 'sieves'", BAD_KEYS),
    ("citation_keys", "value", "name = 'sieves'", NOT_A_DECISION),
    ("default_keys", "name", "true", [*BAD_KEYS, "'sieves'"]),
    ("default_keys", "value", "true", NOT_YES_OR_NO),
    ("projects", "subject", RENAMED, [*NOT_TEXT, "''"]),
    ("projects", "name", RENAMED, [*NOT_TEXT, "''", "'search:'"]),
    ("projects", "value", RENAMED, [*NOT_A_STRING, *as_json(["", ""], ["a", "\x1b"])]),
    ("projects", "value", "name = 'removed'", NOT_YES_OR_NO),
    ("projects", "value", "name = 'brief'", [*NOT_JSON, *as_json([[5], []], [[], ["zz"]])]),
    ("projects", "value", "name = 'search:sieves'", [*NOT_JSON, *as_json(5, "\x1b[2J")]),
    ("arrivals", "id", "true", BAD_IDS),
    ("history", "position", "position = 2", ["-1", "9223372036854775807"]),
    ("history", "value", "position = 2", NOT_A_STRING),
    ("state", "key", "key = 'theme'", NOT_TEXT),
    ("state", "value", "key = 'theme'", NOT_JSON),
    ("revision", "token", "true", [*NOT_TEXT, "5", "'../token'"]),
    ("revision", "changed", "true", BAD_TIMES),
]
each_column = pytest.mark.parametrize(
    ("table", "column", "row", "values"),
    BAD_CELLS,
    ids=[f"{table}.{column}" for table, column, _, _ in BAD_CELLS],
)


def spoil(path, table, column, row, value):
    execute(path, f"UPDATE {table} SET {column} = {value} WHERE {row}")


def test_every_column_is_tried():
    tables = [*schema.tables_in(schema.current_version()), schema.REVISION]
    columns = {(table.name, column) for table in tables for column in table.columns}
    assert {(table, column) for table, column, _, _ in BAD_CELLS} == columns


@each_column
def test_a_bad_cell_is_noticed_on_reading_and_mended_from_the_mirror(
    folder, saved, table, column, row, values
):
    for count, value in enumerate(values, 1):
        spoil(folder / "marks.db", table, column, row, value)
        with closing(Store(folder)) as store:
            assert everything(store) == saved, value
            [account] = store.warnings
            assert "was damaged and is set aside" in account
        assert len(set_aside(folder)) == count


@each_column
def test_a_bad_cell_is_found_by_a_check_and_never_salvaged(
    folder, saved, table, column, row, values
):
    path = folder / "marks.db"
    whole = path.read_bytes()
    rows = execute(path, f"SELECT * FROM {table}")
    spoiled_row = execute(path, f"SELECT * FROM {table} WHERE {row}")
    for value in values:
        shutil.rmtree(folder / "backups")
        path.write_bytes(whole)
        spoil(path, table, column, row, value)
        with closing(Store(folder)) as store:
            assert "There was no usable backup" in store.check(), value
            assert store.check() is None
        salvaged = execute(path, f"SELECT * FROM {table}")
        if table == "state":
            assert [key for key, _ in salvaged] == [b"facts"], value
        elif table != "revision":
            assert sorted(salvaged + spoiled_row) == sorted(rows), value


@each_column
def test_a_bad_cell_never_reaches_a_backup(folder, saved, table, column, row, values):
    # The saved marks are from an earlier day, so the change starts a new mirror.
    spoil(folder / "marks.db", table, column, row, values[-1])
    with closing(Store(folder)) as store:
        store.set_local("theme", "dracula")
    expected = saved | {"theme": "dracula"}
    (folder / "marks.db").unlink()
    with closing(Store(folder)) as store:
        assert everything(store) == expected
        assert "the backup, which receives every change" in store.warnings[0]


@pytest.mark.parametrize("sql", ["DELETE FROM revision", "INSERT INTO revision VALUES ('', 0)"])
def test_there_is_exactly_one_revision(store, folder, saved, sql):
    execute(folder / "marks.db", sql)
    assert everything(store) == saved
    assert len(set_aside(folder)) == 1


def test_a_cell_that_is_bad_in_the_mirror_too_costs_only_its_own_row(store, folder, saved):
    store.set_note(B, "later")
    for path in (folder / "marks.db", backups.mirror(folder)):
        spoil(path, "marks", "value", mark("decision"), "5")
    with closing(Store(folder)) as again:
        assert again.get(A.id) == saved["marks"][A.id]
        assert again.get(B.id) == Marks("skip", "later")


def test_a_write_through_a_damaged_alias_reaches_its_owner(store, folder, saved):
    store.set_local("theme", "nord, today")
    spoil(folder / "marks.db", "ids", "name", "value = '\"same\"'", "'zz'")
    store.decide([replace(A, id="d" * 12)], "maybe")
    assert store.get(A.id).decision == "maybe"


@pytest.mark.parametrize("paper", [replace(A, id="a"), replace(A, year="2026")])
def test_what_would_be_read_as_damage_is_never_written(store, paper):
    store.decide([B], "keep")
    with pytest.raises(ValueError, match="not a row"):
        store.decide([paper], "keep")
    assert (store.all(), store.check()) == ({B.id: Marks("keep")}, None)


def test_a_copy_from_another_release_may_lack_members_or_have_more(store, folder, saved):
    members = json.dumps({"id": A.id, "headline": "H", "unheard_of": [1]})
    execute(folder / "marks.db", "UPDATE copies SET value = ? WHERE subject = ?", members, A.id)
    assert (store.copies(), store.check()) == ([Paper(A.id, "H"), B], None)


def test_a_new_kind_of_member_is_checked_by_its_type():
    scores = [fits(value, float | None) for value in (6.5, 7, None, "7", True)]
    assert scores == [True, True, True, False, False]
    assert fits([["ICML", 2026], ["arXiv", None]], tuple[Edition, ...])
    assert not fits([[2026, "ICML"]], tuple[Edition, ...])


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE marks SET value = '5' WHERE name = 'decision'",
        "UPDATE marks SET value = '[1]' WHERE name = 'note'",
        "UPDATE marks SET changed = 'yesterday'",
        "UPDATE revision SET changed = 'yesterday'",
    ],
)
def test_the_commands_and_doctor_mend_a_bad_cell(cli, home, tmp_path, sql):
    cli.ok("add", write_records(tmp_path / "papers.jsonl", [record(1), record(2)]))
    paper_id = cli.one("topic1x")["id"]
    cli.ok("mark", "keep", paper_id)
    cli.ok("note", paper_id, "mine")
    path = home / "data" / "marks.db"
    for command in (["search", "is:kept"], ["show", paper_id], ["export", "--format", "jsonl"]):
        expected = cli.ok(*command).out
        execute(path, sql)
        outcome = cli.ok(*command)
        assert outcome.out == expected
        assert "was damaged and is set aside" in outcome.err
    execute(path, sql)
    diagnosis = cli("doctor")
    assert "was damaged and is set aside" in diagnosis.out + diagnosis.err
    assert "1 marked paper" in cli("doctor").out
