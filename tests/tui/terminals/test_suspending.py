import os

import pytest

from tests.needs import need_program
from tests.terminal import Pty, wait_until
from tests.tui.shelf import marks_of

CTRL_Z = "\x1a"


def test_ctrl_z_returns_to_the_shell_and_fg_to_the_same_place(paperpane):
    with Pty([need_program("bash"), "--norc", "-i"]) as terminal:
        terminal.send(f"{paperpane}\r")
        terminal.wait_for("8 of 8")
        terminal.send("/regret")
        terminal.wait_for("1 of 8")
        terminal.send(CTRL_Z)
        assert "Results" not in terminal.wait_for("Stopped")
        terminal.send("echo work''s\r")
        terminal.wait_for("works")
        terminal.send("fg; echo status $?\r")
        terminal.wait_for("contextual bandits")
        terminal.send("\rs")
        wait_until(lambda: marks_of("Banditry").decision == "keep")
        terminal.send("q")
        terminal.wait_for("status 0")


def test_ctrl_z_without_a_shell_to_return_to_carries_on(paperpane):
    with Pty([paperpane]) as terminal:
        terminal.wait_for("8 of 8")
        assert os.getsid(terminal.pid) == terminal.pid
        terminal.send(CTRL_Z)
        wait_until(lambda: terminal.raw.count(b"\x1b[?1049h") == 2)
        terminal.wait_for("8 of 8")
        terminal.send("j")
        terminal.wait_for("2/8")
        terminal.send("q")
        assert terminal.wait() == 0


@pytest.mark.parametrize("command", ["kill %1", "kill -HUP %1", "bg; wait %1; kill %1"])
def test_kill_ends_a_suspended_reader(paperpane, processes, command):
    with Pty([need_program("bash"), "--norc", "-i"]) as terminal:
        terminal.send(f"{paperpane}\r")
        terminal.wait_for("8 of 8")
        terminal.send(CTRL_Z)
        terminal.wait_for("Stopped")
        terminal.send(f"{command}\r")
        wait_until(lambda: not processes(), terminal.screen)
