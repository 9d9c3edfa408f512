import os
import signal
import sys
import termios

import pytest

from index.home import find_home
from index.indexing.contents.schema import SCHEMA
from index.state.store import StateStore
from index.store.writer import writing
from tests.needs import ROOT
from tests.terminal import Pty, wait_until
from tests.tui.shelf import marks_of, record, write_list

pytest_plugins = ["tests.fixtures"]

# The alternate screen, the mouse and bracketed paste are on in the reader; the cursor is off.
MODES = {1049: "l", 1000: "l", 2004: "l", 25: "h"}


@pytest.fixture
def stuck_import(paperpane):
    """There is a list to index, and the importer waits while the test holds the index's lock."""
    write_list(
        [record("Newcomer", "COLM", 2026, "We arrive after the index was built.")], "new.jsonl"
    )
    with writing(find_home().cache / "index", SCHEMA):
        yield


def assert_restored(terminal):
    wanted = termios.ECHO | termios.ICANON | termios.ISIG
    assert terminal.modes()[3] & wanted == wanted
    for mode, state in MODES.items():
        assert terminal.raw.rpartition(b"\x1b[?%d" % mode)[2][:1].decode() == state, mode
    assert terminal.screen().strip() == ""


@pytest.mark.parametrize(
    "ending", ["\x03", signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT], ids=repr
)
def test_every_exit_restores_the_terminal_and_keeps_the_note(paperpane, ending):
    with Pty([paperpane]) as terminal:
        terminal.wait_for("8 of 8")
        terminal.send("nhalf a thou")
        terminal.wait_for("half a thou")
        if isinstance(ending, str):
            terminal.send(ending)
        else:
            os.kill(terminal.pid, ending)
        assert terminal.wait() == (0 if isinstance(ending, str) else 128 + ending)
        assert_restored(terminal)
    assert marks_of("Tidenet").note == "half a thou"


def test_a_signal_amid_queued_searches_ends_the_reader(paperpane):
    with Pty([paperpane]) as terminal:
        terminal.wait_for("8 of 8")
        terminal.send("/regret\rs" + "/ocean\rj/protein\rj" * 50)
        wait_until(lambda: marks_of("Banditry").decision)
        os.kill(terminal.pid, signal.SIGTERM)
        assert terminal.wait() == 128 + signal.SIGTERM
        assert_restored(terminal)


def test_a_killed_reader_reopens_where_it_was(paperpane, home):
    marks = StateStore(home / "data")
    with Pty([paperpane]) as terminal:
        terminal.wait_for("8 of 8")
        terminal.send("/protein\rj")
        terminal.wait_for("2/2")
        wait_until(lambda: (marks.local("place:index") or {}).get("query") == "protein")
        os.kill(terminal.pid, signal.SIGKILL)
    marks.close()
    with Pty([paperpane]) as terminal:
        assert "/ protein" in terminal.wait_for("2/2")


def test_quitting_during_an_import_leaves_no_process(paperpane, stuck_import, processes):
    with Pty([paperpane]) as terminal:
        terminal.wait_for(
            lambda screen: "Waiting for another import" in screen and "8 of 8" in screen
        )
        assert any("updating.importer" in command for command in processes())
        terminal.send("q")
        assert terminal.wait() == 0
        assert_restored(terminal)
    wait_until(lambda: not processes(), processes)


def test_a_connection_cut_mid_note_and_mid_import(paperpane, stuck_import, processes, sshd):
    with Pty([paperpane], through=sshd) as terminal:
        terminal.wait_for(
            lambda screen: "Waiting for another import" in screen and "8 of 8" in screen
        )
        terminal.send("nhalf a thou")
        terminal.wait_for("half a thou")
        os.kill(terminal.pid, signal.SIGKILL)
        wait_until(lambda: not processes(), processes)
    assert marks_of("Tidenet").note == "half a thou"


def test_a_closed_window_ends_the_reader_even_without_a_signal(paperpane, processes):
    with Pty(["sh", "-c", 'trap "" HUP; "$0"; true', paperpane]) as terminal:
        terminal.wait_for("8 of 8")
        terminal.hang_up()
        wait_until(lambda: not processes(), processes)


# The reader on a disk that takes no note until a file appears, and with no patience of its own.
STALLED_DISK = """
import os, sys, time
from index.state.store import StateStore
from tui.cli.main import run
from tui.system import terminal
terminal.LAST_RESORT_SECONDS = 0
save, gate = StateStore.save, sys.argv.pop()
def stalled(*arguments, **options):
    while not os.path.exists(gate):
        time.sleep(0.01)
    return save(*arguments, **options)
StateStore.save = stalled
run()
"""


def test_a_hang_up_waits_for_a_note_that_was_shown_before_it_was_saved(
    paperpane, processes, tmp_path
):
    gate = tmp_path / "paperpane-gate"
    with Pty([sys.executable, "-c", STALLED_DISK, gate], cwd=ROOT) as terminal:
        terminal.wait_for("8 of 8")
        terminal.send("nhalf a thou")
        terminal.wait_for("half a thou")
        assert marks_of("Tidenet").note == ""
        terminal.hang_up()
        gate.touch()
        wait_until(lambda: not processes(), processes)
    assert marks_of("Tidenet").note == "half a thou"


def test_a_note_that_the_marks_refuse_at_the_end_is_rescued(paperpane, home):
    (home / "data" / "marks.lock").mkdir(parents=True)
    with Pty([paperpane], size=(250, 24)) as terminal:
        terminal.wait_for("8 of 8")
        terminal.send("nhalf a thou\x03")
        assert terminal.wait() == 2
        assert "your note is not saved" in terminal.screen()
    (rescued,) = home.glob("data/unsaved-note-*")
    assert rescued.read_text() == "Tidenet: a study\n\nhalf a thou\n"
    with Pty([paperpane], size=(250, 24)) as terminal:
        terminal.wait_for(f"copy it from {rescued}")
