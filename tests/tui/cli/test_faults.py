"""Kills, full disks and damage: no traceback, no wrong answer, no lost mark."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager, suppress

import pytest

from index.indexing import batches
from index.indexing.contents.schema import SCHEMA
from index.store.writer import writing
from tests.lists import PAPERPANE, abstract, record, run, write_list, write_records
from tests.needs import ROOT, need, need_program
from tests.terminal import Pty

# The command, with small batches. It signals itself the nth time that it syncs, renames or deletes.
SABOTAGED = """
import itertools, os, signal, sys
from index.indexing import batches
from tui.cli.main import run
batches.BATCH_PAPERS, nth, number = (int(sys.argv.pop(1)) for _ in range(3))
calls = itertools.count(1)
def counting(function):
    def call(*arguments, **options):
        if next(calls) == nth:
            os.kill(0 if number == signal.SIGINT else os.getpid(), number)
        return function(*arguments, **options)
    return call
for name in ("fsync", "rename", "replace", "unlink"):
    setattr(os, name, counting(getattr(os, name)))
run()
"""


@contextmanager
def started(argv):
    """In a process group of its own. Its streams end only when all its workers have."""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        list(map(str, argv)), cwd=ROOT, stdout=pipe, stderr=pipe, start_new_session=True
    ) as process:
        try:
            yield process
        except BaseException:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            raise


def sabotaged(batch, nth, number):
    with started([sys.executable, "-c", SABOTAGED, batch, nth, int(number), "venues"]) as process:
        err = process.communicate(timeout=60)[1]
    assert b"Traceback" not in err, err
    return process.returncode


@pytest.fixture
def file(tmp_path):
    return write_list(tmp_path / "seeds" / "a.txt", map(abstract, range(12)))


@pytest.fixture
def kept(cli, file):
    cli.ok("mark", "keep", id := cli.one("topic1x")["id"])
    return id


def test_a_kill_at_many_steps_of_an_update(cli, file, kept, home, tmp_path):
    shutil.copytree(home, tmp_path / "start")
    texts = [abstract(1) + " It is edited.", *map(abstract, range(5, 20))]
    write_list(file, texts)
    for nth in range(1, 99, 3):
        shutil.rmtree(home)
        shutil.copytree(tmp_path / "start", home)
        status = sabotaged(4000, nth, signal.SIGKILL)
        assert [(hit["raw"], hit["mark"]) for hit in cli.hits()] == [
            (t, "keep" if t is texts[0] else None) for t in texts
        ]
        if status == 0:
            break
    assert status == 0 and nth > 10


@pytest.mark.parametrize(("number", "status"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_stopped_import_leaves_no_worker_and_keeps_what_it_committed(
    cli, file, monkeypatch, number, status
):
    assert sabotaged(2, 16, number) == status
    built, build = [], batches.build_segment
    monkeypatch.setattr(
        batches, "build_segment", lambda *given: built.extend(given[1]) or build(*given)
    )
    assert [hit["raw"] for hit in cli.hits()] == list(map(abstract, range(12)))
    assert 0 < len(built) < 12


def test_two_first_starts_at_once(file):
    with (
        started([*PAPERPANE, "venues", "--json"]) as one,
        started([*PAPERPANE, "venues", "--json"]) as two,
    ):
        assert (
            one.communicate(timeout=60)[0]
            == two.communicate(timeout=60)[0]
            == b'{"ICML 2026": 12}\n'
        )


def test_a_search_waits_for_an_import_only_if_it_needs_it(cli, file, kept, home):
    with writing(home / "cache" / "index", SCHEMA):
        assert len(cli.hits()) == 12
        write_list(file, map(abstract, range(14)))
        process = subprocess.Popen(
            [*PAPERPANE, "search", "--json"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )
        assert b"Waiting for another import" in process.stderr.readline()
    assert json.loads(process.communicate(timeout=60)[0])["total"] == 14


def test_progress_shows_on_a_terminal_and_is_wiped(file, home):
    with ExitStack() as stack:
        with writing(home / "cache" / "index", SCHEMA):
            terminal = stack.enter_context(Pty([*PAPERPANE, "venues"]))
            terminal.wait_for("0% Waiting for another import")
        assert terminal.wait_for("ICML 2026").split() == ["ICML", "2026", "12"]


def test_an_add_that_does_not_fit_is_taken_back(cli, kept, tmp_path):
    large = write_list(tmp_path / "large.txt", map(abstract, range(100, 300)))
    done = run("add", large, through=["sh", "-c", 'ulimit -f 100; exec "$@"', "sh"])
    assert (done.returncode, done.stderr.count(b"\n")) == (
        2,
        1,
    ) and b"cannot write the index" in done.stderr
    assert len(cli.hits()) == 12 and cli.one("is:kept")["id"] == kept


@pytest.fixture
def unprivileged():
    """What to run a command through so that file modes bind it, even as root."""
    if os.geteuid():
        return []
    through = [need_program("setpriv"), "--bounding-set=-dac_override,-dac_read_search"]
    need(
        subprocess.run([*through, "true"], check=False).returncode == 0,
        "the right to drop capabilities",
    )
    return through


def test_a_read_only_home(file, kept, home, unprivileged):
    for path in (home, *home.rglob("*")):
        path.chmod(0o500 if path.is_dir() else 0o400)
    try:
        for arguments in (["mark", "skip", kept], ["add", file]):
            done = run(*arguments, through=unprivileged)
            assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
        write_list(file, [abstract(1) + " It is edited.", abstract(2)])
        done = run("search", "is:kept OR topic2x", "--json", through=unprivileged)
        assert json.loads(done.stdout)["total"] == 2 and b"cannot be written" in done.stderr
    finally:
        for path in (home, *home.rglob("*")):
            path.chmod(0o700)


def test_an_unreadable_file_or_folder_is_named(tmp_path, unprivileged):
    paths = [
        write_list(tmp_path / "lists" / name, [abstract(1)])
        for name in ("a.txt", "b.txt", "c/d.txt")
    ]
    for path in (locked := [paths[1], paths[2].parent]):
        path.chmod(0)
    done = run("add", tmp_path / "lists", through=unprivileged)
    locked[1].chmod(0o700)
    assert done.returncode == 0 and all(
        f"{path}: permission denied".encode() in done.stderr for path in locked
    )


def spoiled(content):
    yield None
    yield from (b"", content[: len(content) // 2], content[:-1])
    for start in range(0, len(content), 4096):
        yield content[:start] + bytes(len(content[start : start + 4096])) + content[start + 4096 :]


def test_every_index_file_missing_cut_short_or_with_a_page_zeroed(cli, kept, home, tmp_path):
    cli.ok("add", write_records(tmp_path / "b.jsonl", [record(50)]))
    lines = [
        ["search", '"can learn" topic*'],
        ["similar", kept],
        ["suggest"],
        ["export"],
        ["sources"],
        ["show", kept],
    ]
    expected = [cli.ok(*line).out for line in lines]
    index = home / "cache" / "index"
    files = {path: path.read_bytes() for path in index.iterdir()}
    cases = [(path, content) for path in files for content in spoiled(files[path])]
    for turn, (path, content) in enumerate(cases):
        shutil.rmtree(index)
        index.mkdir()
        for each, held in (files | {path: content}).items():
            if held is not None:
                each.write_bytes(held)
        # Each command has its turn at being the one that meets the damage.
        assert cli.ok(*lines[turn % len(lines)]).out == expected[turn % len(lines)], path
        assert cli.ok("export").out == expected[3], path


def test_a_damaged_marks_database_is_restored_with_an_account(cli, kept, home):
    (home / "data" / "marks.db").write_bytes(b"nonsense" * 999)
    outcome = cli.ok("search", "is:kept")
    assert kept in outcome.out and "marks.db.damaged" in outcome.err


def test_a_newer_marks_database_is_left_alone_and_a_backup_waits_for_it(cli, kept, home, tmp_path):
    cli.ok("export", "is:kept", "--output", backup := tmp_path / "backup.jsonl")
    shutil.rmtree(home / "data")
    cli.ok("note", kept, "mine")
    database = home / "data" / "marks.db"
    ours = database.read_bytes()
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA user_version = 999")
    newer = database.read_bytes()
    assert "not restored yet" in cli.ok("add", backup).err
    assert "newer release" in cli.ok("search").err and "newer release" in cli.ok("doctor").out
    assert cli("mark", "skip", kept).status == 2 and database.read_bytes() == newer
    database.write_bytes(ours)
    assert cli.one("is:kept")["note"] == "mine"
