import subprocess

import pytest

from tests.terminal import TIMEOUT_SECONDS, GnuScreen, Pty, Tmux, environment, wait_until
from tests.tui.shelf import paper_named

pytest_plugins = ["tests.fixtures"]


@pytest.mark.parametrize("kind", [Pty, Tmux, GnuScreen])
def test_a_copy_arrives_whole_at_the_client(paperpane, sshd, kind):
    with kind([paperpane], through=sshd) as terminal:
        terminal.wait_for("8 of 8")
        terminal.send("y")
        screen = terminal.wait_for("Sent to")
        assert wait_until(terminal.clipboard) == [paper_named("Tidenet").text]
        assert "We forecast ocean currents" in screen


def test_search_needs_no_terminal(paperpane, sshd):
    argv = sshd.command([paperpane, "search", "regret"])
    done = subprocess.run(
        argv, input=b"", capture_output=True, env=environment(), timeout=TIMEOUT_SECONDS
    )
    assert done.returncode == 0
    assert b"Banditry" in done.stdout
    assert b"\x1b" not in done.stdout + done.stderr


def test_a_stale_display_neither_garbles_the_screen_nor_loses_the_copy(paperpane, xvfb):
    xvfb.stop()
    with Pty([paperpane], {"DISPLAY": xvfb.display}) as terminal:
        terminal.wait_for("8 of 8")
        terminal.send("Gy")
        terminal.wait_for("Sent to your terminal")
        assert terminal.clipboard() == [paper_named("Zebrafy").text]
        assert b"display" not in terminal.raw
