"""Homes and backups that earlier releases wrote open whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from index.model import Brief, Marks
from index.state.storage import backups
from tests.index.state.examples import execute, version, write_version
from tests.index.state.make_release_home import HOME, RELEASES, shown
from tests.lists import Machine

each_release = pytest.mark.parametrize("release", ["d005807", "60c7d72"])

KILL_AT_EACH_STEP = """
from index.state import earlier_files
from index.identity import exact_ids  # Loaded once, instead of by every fork.
from tests.index.state.killing import kill_at_each_step
def upgrade(store):
    store.snapshot()
    earlier_files.take_in(store)
calls = {"replace", "fsync", "Connection.backup"}
kill_at_each_step(upgrade, folder, calls, inside={"_commit", "commit"})
"""


def stored(release, name, machine):
    return (RELEASES / release / name).read_text(encoding="utf-8").replace(HOME, str(machine.home))


def unpack(release, machine):
    shutil.copytree(RELEASES / release / "seeds", machine.home / "seeds")
    (data := machine.home / "data").mkdir()
    with closing(sqlite3.connect(data / "marks.db")) as connection:
        connection.executescript(stored(release, "marks.sql", machine))
    for path in (RELEASES / release).glob("*-*.json"):
        shutil.copy(path, data)
    return data


def assert_whole(release, machine):
    expected = json.loads(stored(release, "shown.json", machine))
    for id, title in expected.pop("ids").items():
        assert machine.json("show", id)["title"] == title
    has_projects = "cite" in expected["keys"]
    assert shown(lambda *words: machine.ok(*words).out, has_projects) == expected
    if has_projects:
        assert machine.ok("key", machine.id("topic6x")).out == "only-cited\n"


@each_release
def test_a_home_opens_whole_and_its_old_files_are_kept(laptop, release):
    data = unpack(release, laptop)
    before = {path.name: path.read_bytes() for path in data.glob("*.json")}
    assert laptop.ok("venues").err == ""
    assert_whole(release, laptop)
    laptop.lose_cache()
    assert_whole(release, laptop)
    assert not list(data.glob("*.json")) and version(data / "marks.db") == 3
    for name, content in before.items():
        assert next(data.glob(f"backups/before-migration-*{name}")).read_bytes() == content


@each_release
def test_an_upgraded_home_is_whole_on_another_machine(laptop, server, release, tmp_path):
    unpack(release, laptop)
    laptop.ok("venues")
    server.ok("add", laptop.backup())
    desk = Machine(tmp_path / "desk")
    for machine in (server, desk):
        shutil.copytree(RELEASES / release / "seeds", machine.home / "seeds")
    for machine in (laptop, desk):
        machine.ok("sync", tmp_path / "shared")
    assert_whole(release, server)
    assert_whole(release, desk)


@each_release
def test_two_homes_that_had_exchanged_everything_agree_once_both_are_upgraded(
    laptop, server, release, tmp_path
):
    for machine in (laptop, server):
        unpack(release, machine)
        assert "citation key" not in machine.ok("sync", tmp_path / "shared").err
    for machine in (laptop, server):
        assert_whole(release, machine)


@each_release
def test_a_backup_restores_its_marks_and_changes_nothing_in_its_own_home(laptop, server, release):
    (backup := server.home / "backup.jsonl").write_text(stored(release, "backup.jsonl", server))
    server.ok("add", backup)
    expected = json.loads(stored(release, "shown.json", server))
    found = shown(lambda *words: server.ok(*words).out, "cite" in expected["keys"])
    assert found["marks"] == expected["marks"]

    unpack(release, laptop)
    assert "Marks from" not in laptop.ok("add", backup).err
    assert_whole(release, laptop)


@each_release
def test_a_kill_at_any_step_of_the_upgrade_loses_nothing(run, laptop, release, tmp_path):
    killed = list(map(Path, run(KILL_AT_EACH_STEP, unpack(release, laptop))))
    assert len({version(data / "marks.db") for data in killed}) == 2
    for data in killed:
        shutil.rmtree(laptop.home / "data")
        data.rename(laptop.home / "data")
        assert_whole(release, laptop)


def test_keys_that_were_given_before_any_mark_are_kept(laptop):
    (unpack("60c7d72", laptop) / "marks.db").unlink()
    assert laptop.ok("key", laptop.id("topic1x")).out == "my-own-key\n"


def test_version_1_goes_whole_into_the_default_project(store, folder):
    write_version(1, folder / "marks.db")
    kept = Marks("keep", "Compare with β = 2.\nAsk for the code.", ("to-read",), read=True)
    [copy, *_] = store.copies()
    assert (copy.title, copy.raw, store.snapshot().of(copy)) == (
        "β-Sieve",
        "We **sift** sand.",
        kept,
    )
    assert set(store.all().values()) == {kept, Marks("skip"), Marks(read=True)}
    assert store.snapshot().saved_searches == {"sieves": "sieve year:2026"}
    assert (store.history(), store.local("theme")) == (["sand", "sieve"], "nord")


@pytest.mark.parametrize(
    ("number", "expected"),
    [(1, "Compare with β = 2.\nAsk for the code.\n\nRewritten."), (2, "Rewritten.")],
)
def test_a_note_that_an_older_backup_lacks_is_salvaged(store, folder, number, expected):
    """Version 1 does not tell what a note was written on top of, so the backup's text stays too."""
    write_version(number, backups.mirror(folder))
    path = write_version(number, folder / "marks.db")
    [(written,)] = execute(path, "SELECT changed FROM marks WHERE field = 'note'")
    execute(path, "UPDATE marks SET value = ? WHERE field = 'earlier-notes'", f"[{written}]")
    rewriting = "UPDATE marks SET value = ?, changed = changed + 1 WHERE field = 'note'"
    execute(path, rewriting, '"Rewritten."')
    execute(path, "UPDATE revision SET token = ?", "0" * 16)
    execute(path, "INSERT INTO state VALUES ('spoiled', '{')")
    assert {marks.note for marks in store.all().values() if marks.note} == {expected}
    assert store.warnings[0].endswith("Changes made after that time may be missing.")


def test_version_2_keeps_its_projects(store, folder):
    write_version(2, folder / "marks.db")
    [copy] = store.copies()
    assert store.snapshot().of(copy) == Marks(
        "skip", "Second.", read=True, elsewhere=(("sieves", "keep"),)
    )
    assert len(store.snapshot().note(copy.exact_id).edits) == 2
    assert [project.name for project in store.projects.removed()] == ["pebbles"]
    assert not store.projects.enter("sieves")
    snapshot = store.snapshot()
    assert (snapshot.of(copy).decision, snapshot.saved_searches) == ("keep", {"fine": "fine sand"})
    assert snapshot.brief == Brief(("sifting sand",), ("b" * 12,))
