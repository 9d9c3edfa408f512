import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from index.errors import Problem
from index.model import Marks, Paper
from index.state.facts import Relation, same
from index.state.storage import backups
from tests.index.state.examples import A, B, Store, everything, execute, numbered, set_aside

PAGE = 4096
PAPERS = [numbered(number) for number in range(150)]
LONG = Paper("f" * 12, "H", text="word " * 2000)
NOTE = "a long note " * 900
EXPECTED = {**{paper.id: Marks("skip") for paper in PAPERS}, LONG.id: Marks(note=NOTE)}


@pytest.fixture
def path(folder):
    store = Store(folder)
    store.decide(PAPERS, "skip")
    store.set_note(LONG, NOTE)
    return folder / "marks.db"


def zero_page(data, number):
    return data[: number * PAGE] + bytes(PAGE) + data[(number + 1) * PAGE :]


@pytest.mark.parametrize(
    "harm",
    [
        lambda data: b"garbage" * 999,
        lambda data: b"",
        lambda data: data[: 3 * PAGE],
        lambda data: data[:-100],
    ],
    ids=["garbage", "empty", "truncated", "clipped"],
)
@pytest.mark.parametrize("found_by", ["opening", "reading", "writing", "checking"])
def test_a_damaged_file_is_set_aside_and_restored(store, folder, path, harm, found_by):
    if found_by != "opening":
        store.all()
    path.write_bytes(damaged := harm(path.read_bytes()))
    if found_by == "writing":
        store.set_local("theme", "nord")
        assert store.local("theme") == "nord"
    if found_by == "checking":
        assert "was damaged" in store.check()
    assert store.all() == EXPECTED
    assert set_aside(folder) == [damaged]
    [account] = store.warnings
    assert account.startswith(f"{path} was damaged and is set aside as marks.db.damaged-")
    assert "The marks of 151 papers were restored from the backup" in account
    assert store.check() is None


def test_no_zeroed_page_gives_a_wrong_answer(folder, path):
    whole, saved = path.read_bytes(), everything(Store(folder))
    for number in range(len(whole) // PAGE):
        path.write_bytes(zero_page(whole, number))
        with closing(Store(folder)) as store:
            assert store.all() == EXPECTED
            assert store.copies() == [*PAPERS, LONG]
            assert (store.history(), store.snapshot().saved_searches, store.local("theme")) == (
                [],
                {},
                None,
            )
            assert everything(store) == saved
            assert store.warnings or store.check()  # No answer needs the pages of an index.
            assert len(store.warnings) == 1
    assert len(set_aside(folder)) == len(whole) // PAGE
    assert store.warnings[0].endswith("nothing is missing.")


def test_a_missing_file_is_restored(store, path):
    path.unlink()
    assert store.all() == EXPECTED
    assert store.warnings[0].startswith(
        f"{path} was missing. The marks of 151 papers were restored"
    )


def test_with_no_backup_what_can_be_read_is_kept(store, folder, path):
    shutil.rmtree(folder / "backups")
    whole = path.read_bytes()
    path.write_bytes(zero_page(whole, whole.rindex(b'" long"," note"') // PAGE))
    assert store.all() == {paper.id: Marks("skip") for paper in PAPERS}
    assert store.warnings[0].endswith(
        "There was no usable backup. "
        "The marks of 150 papers could still be read; any others are missing."
    )


def test_with_nothing_left_it_says_so_and_starts_again(store, folder, path):
    for file in (path, backups.mirror(folder)):
        file.write_bytes(b"garbage")
    store.decide([LONG], "keep")
    assert store.all() == {LONG.id: Marks("keep")}
    assert store.warnings[0].endswith("There was no usable backup. Your earlier marks are missing.")


def test_an_earlier_day_stands_in_for_a_damaged_mirror(store, folder, path, monkeypatch):
    with monkeypatch.context() as yesterday:
        yesterday.setattr("time.time_ns", lambda: 1_700_000_000 * 10**9)
        store.set_local("theme", "nord")
    store.decide([A], "keep")
    for file in (path, backups.mirror(folder)):
        file.write_bytes(b"garbage")
    assert store.all() == EXPECTED
    assert "restored from a backup of 2023-11-1" in store.warnings[0]
    assert store.warnings[0].endswith("Changes made after that time may be missing.")


def test_backups_roll(store, folder, monkeypatch):
    for day in range(1, 8):
        monkeypatch.setattr("time.time_ns", lambda day=day: day * 86_400 * 10**9)
        store.set_local("day", day)
        os.utime(backups.mirror(folder), (day * 86_400, day * 86_400))
    assert sorted(path.name for path in (folder / "backups").iterdir()) == [
        *(f"marks-1970010{day}-000000.db" for day in (4, 5, 6, 7)),
        "marks-latest.db",
    ]


def test_a_damaged_mirror_is_replaced_by_the_next_change(store, folder, path):
    backups.mirror(folder).write_bytes(b"garbage")
    store.set_local("theme", "nord")
    path.unlink()
    assert (store.all(), store.local("theme")) == (EXPECTED, "nord")


def test_a_backup_that_fails_is_a_warning(store, folder):
    folder.mkdir()
    (folder / "backups").touch()
    store.decide([LONG], "keep")
    assert store.get(LONG.id) == Marks("keep")
    assert store.warnings == [
        f"Your marks are saved, but not backed up to {backups.mirror(folder)}: file exists."
    ]


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_newer_file_is_left_untouched(store, run, folder, path, journal):
    upgrade = f"""
import sqlite3
connection = sqlite3.connect(folder / "marks.db")
connection.execute("PRAGMA journal_mode = {journal}")
connection.executescript("PRAGMA user_version = 99; DROP TABLE marks")
os._exit(0)
"""
    store.all()
    run(upgrade, folder)
    before = {file: file.read_bytes() for file in folder.rglob("*.db")}
    why = "a newer release of paperpane wrote it, so upgrade to use these marks"
    assert (store.all(), store.decisions(), store.history()) == ({}, {}, [])
    assert store.warnings == [
        f"Cannot read {path}: {why}. No marks are shown, and the file is left as it is."
    ]
    with pytest.raises(Problem) as raised:
        store.decide([LONG], "keep")
    assert str(raised.value) == store.check() == f"cannot save to {path}: {why}"
    store.close()
    assert {file: file.read_bytes() for file in folder.rglob("*.db")} == before


def test_a_locked_file_refuses_writes_and_is_read_from_the_backup(store, path, monkeypatch):
    monkeypatch.setattr("index.state.storage.files.BUSY_SECONDS", 0)
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(Problem, match=r"marks\.db: another program has it locked$"):
            store.decide([LONG], "keep")
        assert store.all() == EXPECTED
    store.decide([LONG], "keep")
    assert store.get(LONG.id) == Marks("keep", NOTE)


def test_salvage_brings_news_that_has_no_later_time(store, folder):
    """A note keeps one time for as long as it is being typed, and a link has none."""
    draft = store.editor.open_note(A)
    draft.save("Typed first.").result()
    store.save([same(A.id, B.id)._replace(value=Relation.APART)])
    outdated = backups.mirror(folder).read_bytes()
    draft.save("Typed first. And then more.").result()
    store.link((A, B))
    draft.close()
    store.close()
    backups.mirror(folder).write_bytes(outdated)
    execute(folder / "marks.db", "UPDATE state SET value = '{'")
    with closing(Store(folder)) as again:
        assert again.check().endswith("Changes made after that time may be missing.")
        assert again.get(A.id).note == again.get(B.id).note == "Typed first. And then more."
