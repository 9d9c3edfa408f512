"""The harness itself: a test that relies on it is only as true as it is."""

import signal

import pytest

from tests.emulator import Emulator
from tests.terminal import GnuScreen, Pty, Tmux

ECHO = ["sh", "-c", 'stty size; while read line; do echo "$line: $(stty size)"; done; exit 3']


@pytest.mark.parametrize("kind", [Pty, Tmux, GnuScreen])
def test_typing_and_resizing(kind):
    with kind(ECHO, size=(60, 12)) as terminal:
        terminal.wait_for("12 60")
        terminal.resize(100, 30)
        terminal.wait_for(lambda screen: "é: 30 100" in screen or terminal.send("é\r"))


@pytest.mark.parametrize("kind", [Pty, Tmux])
def test_the_exit_status_and_the_last_screen(kind):
    with kind(ECHO) as terminal:
        terminal.wait_for("24 80")
        terminal.send("\x04")
        assert terminal.wait() == 3
        assert terminal.screen().startswith("24 80")


def test_hanging_up_signals_the_program():
    with Pty(["sh", "-c", "echo up; exec sleep 60"]) as terminal:
        terminal.wait_for("up")
        terminal.hang_up()
        assert terminal.wait() == -signal.SIGHUP


def test_a_wait_that_fails_shows_the_screen():
    with Pty(ECHO) as terminal:
        terminal.wait_for("24 80")
        with pytest.raises(AssertionError, match="24 80"):
            terminal.wait_for("absent", timeout=0)


def test_invisible_sequences_draw_nothing_however_they_are_split():
    emulator = Emulator((20, 2))
    for byte in (
        "a\x1b[>1u\x1b[?2026$p\x1bP+q54\x1b\\\x1b]52;c;QQ==\aé\x1b[?1049hother\x1b[?1049l!".encode()
    ):
        emulator.feed(bytes([byte]))
    assert emulator.text() == "aé!\n"


def test_a_sequence_in_the_middle_of_another_leaves_its_rest_on_the_screen():
    emulator = Emulator((20, 1))
    emulator.feed(b"\x1b[3" + b"\x1b]52;c;QQ==\a" + b"1mred")
    assert emulator.text().endswith("1mred")
