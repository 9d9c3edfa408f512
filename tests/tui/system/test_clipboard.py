import base64
import os
import subprocess
import sys

import pytest

from tests.needs import ROOT, need_program
from tests.terminal import TIMEOUT_SECONDS, GnuScreen, Pty, Tmux, environment, wait_until
from tests.tui.system.driving import Driver
from tui.config import Route
from tui.system import clipboard, osc52
from tui.system.clipboard import Outcome, copy
from tui.system.osc52 import MOSH_BYTES, OSC_52_BYTES

pytest_plugins = ["tests.fixtures"]

TEXT = "μTransfer needs Õ(ε⁻²) steps; 注意 🙂\n\n\t$x$ and 'y'\n"
LONGEST = TEXT * (OSC_52_BYTES // len(TEXT.encode())) + "." * (OSC_52_BYTES % len(TEXT.encode()))
TO_TERMINAL = {"status": "sent", "message": "Sent to your terminal (OSC 52)"}
TO_SCREEN = {"status": "sent", "message": "Sent to your terminal through GNU screen (OSC 52)"}
TO_TMUX = {"status": "sent", "message": "Sent to the tmux buffer and to your terminal (OSC 52)"}
TO_BUFFER = {"status": "sent", "message": "Sent to the tmux buffer only; paperpane doctor says why"}
COPIED = {"status": "copied", "message": "Copied to the clipboard"}


@pytest.fixture
def driver(tmp_path):
    return Driver(tmp_path)


@pytest.fixture(autouse=True)
def plain_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("WSL_DISTRO_NAME", raising=False)
    # Without this, a Mac's real clipboard would count as a desktop.
    if sys.platform != "linux":
        pytest.skip("the desktop's clipboard cannot be kept apart from the user's here")


def osc_52(text):
    return f"\x1b]52;c;{base64.b64encode(text.encode()).decode()}\a"


@pytest.mark.parametrize("remote", [False, True], ids=["local", "ssh"])
@pytest.mark.parametrize(
    "kind, outcome", [(Pty, TO_TERMINAL), (Tmux, TO_TMUX), (GnuScreen, TO_SCREEN)]
)
def test_the_longest_text_arrives_whole(driver, request, kind, outcome, remote):
    argv = driver.argv("copy", LONGEST)
    sshd = request.getfixturevalue("sshd") if remote else None
    with kind(argv, through=sshd) as terminal:
        assert driver.answer(terminal) == outcome
        assert wait_until(terminal.clipboard) == [LONGEST]
        if kind is Tmux:
            assert terminal.buffer() == LONGEST


def test_screen_on_the_near_side_of_ssh(driver, sshd):
    with GnuScreen(sshd.command(driver.argv("copy", TEXT * 50), tty=True)) as screen:
        assert driver.answer(screen) == TO_SCREEN
        assert wait_until(screen.clipboard) == [TEXT * 50]


def test_a_tmux_that_calls_itself_screen_gets_no_part_of_the_text(driver):
    argv = ["env", "-u", "TMUX", "TERM=screen-256color", *driver.argv("copy", TEXT * 50)]
    with Tmux(argv, settings=[("set", "-s", "set-clipboard", "on")]) as tmux:
        driver.answer(tmux)
        assert tmux.buffer() == ""


@pytest.mark.parametrize(
    "term, settings, outcome, arrived",
    [
        ("xterm-256color", [("set", "-s", "set-clipboard", "off")], TO_BUFFER, []),
        ("vt100", [], TO_BUFFER, []),
        ("vt100", [("set", "-g", "allow-passthrough", "on")], TO_TMUX, [TEXT]),
    ],
    ids=["turned off", "unknown terminal", "passthrough"],
)
def test_tmux_says_how_far_the_text_got(driver, term, settings, outcome, arrived):
    with Tmux(driver.argv("copy", TEXT), env={"TERM": term}, settings=settings) as tmux:
        assert driver.answer(tmux) == outcome
        assert tmux.buffer() == TEXT
        tmux.client.wait_for("after")
        assert tmux.clipboard() == arrived


def test_a_dead_tmux_falls_through(monkeypatch, tmp_path):
    monkeypatch.setenv("TMUX", f"{tmp_path}/gone,1,0")
    sent = []
    assert copy(TEXT, sent.append) == Outcome(**TO_TERMINAL)
    assert sent == [osc_52(TEXT)]


def test_a_desktop_is_read_back_and_has_no_limit(driver, xvfb):
    with Pty(
        driver.argv("copy", LONGEST * 2), env={"DISPLAY": xvfb.display, "LANG": "C"}
    ) as terminal:
        assert driver.answer(terminal) == COPIED
        assert terminal.clipboard() == []
    assert xvfb.clipboard() == LONGEST * 2


def test_a_stale_display_falls_through_without_a_word(driver, xvfb):
    xvfb.stop()
    with Pty(driver.argv("copy", TEXT), env={"DISPLAY": xvfb.display}) as terminal:
        assert driver.answer(terminal) == TO_TERMINAL
        assert terminal.clipboard() == [TEXT]


def test_a_frozen_display_falls_through_and_leaves_nothing_waiting(xvfb, monkeypatch):
    monkeypatch.setenv("DISPLAY", xvfb.display)
    monkeypatch.setattr(clipboard, "COPY_SECONDS", 0.7)
    xvfb.freeze()
    sent = []
    assert copy(TEXT, sent.append) == Outcome(**TO_TERMINAL)
    assert sent == [osc_52(TEXT)]
    xvfb.thaw()
    assert xvfb.clipboard() == ""


def test_over_ssh_the_servers_desktop_is_used_only_on_request(driver, sshd, xvfb):
    env = {"DISPLAY": xvfb.display}
    with Pty(driver.argv("copy", TEXT), env, through=sshd) as terminal:
        assert driver.answer(terminal) == TO_TERMINAL
    assert xvfb.clipboard() == ""
    with Pty(driver.argv("copy", TEXT, "system"), env, through=sshd) as terminal:
        assert driver.answer(terminal) == COPIED
    assert xvfb.clipboard() == TEXT


def test_in_tmux_remote_follows_the_client_and_not_the_pane(driver, sshd):
    born_locally = ["env", "-uSSH_CONNECTION", "-uSSH_CLIENT", "-uSSH_TTY"]
    with Tmux([*born_locally, *driver.argv("remote")], through=sshd) as tmux:
        assert driver.answer(tmux) is True
    with Tmux(["env", "SSH_CONNECTION=from an earlier login", *driver.argv("remote")]) as tmux:
        assert driver.answer(tmux) is False


def test_a_pipe_gets_no_escape_sequence(driver):
    piped = driver.folder / "piped"
    with Pty(
        ["sh", "-c", f'"$@" </dev/null | cat >{piped}', "sh", *driver.argv("copy", TEXT)]
    ) as terminal:
        assert terminal.wait() == 0
        assert terminal.clipboard() == [TEXT]
    assert piped.read_text() == "before\nafter\n"


def test_ssh_without_a_terminal_fails_plainly(driver, sshd):
    argv = sshd.command(driver.argv("copy", TEXT))
    done = subprocess.run(
        argv, input=b"", capture_output=True, env=environment(), timeout=TIMEOUT_SECONDS
    )
    assert (done.stdout, done.stderr) == (b"before\nafter\n", b"")
    assert driver.answer()["status"] == "failed"


def test_a_stopped_terminal_does_not_hang_the_copy():
    script = (
        "import sys, termios; from tui.system import clipboard, osc52;"
        "osc52.STALL_SECONDS = 0.1;"
        "termios.tcflow(1, termios.TCOOFF); sys.exit(clipboard.copy('text').status != 'failed')"
    )
    with Pty([sys.executable, "-c", script], cwd=ROOT) as terminal:
        assert terminal.wait() == 0


def test_a_terminal_that_freezes_halfway_is_given_up_on(monkeypatch):
    monkeypatch.setattr(osc52, "WRITE_SECONDS", 0.1)
    unread, device = os.openpty()
    try:
        with pytest.raises(OSError, match="only a part"):
            osc52.write_to_device(os.ttyname(device), "x" * 1_000_000)
    finally:
        os.close(unread)
        os.close(device)


@pytest.mark.parametrize("route", ["auto", "screen", "osc52"])
def test_text_too_long_is_not_cut(route):
    sent = []
    outcome = copy(LONGEST + ".", sent.append, Route(route))
    assert outcome == Outcome("too_long", "Too long for OSC 52: 74,995 bytes, and 74,994 fit")
    assert sent == []


def test_mosh_lowers_the_limit(driver):
    need_program("ps")
    with Pty(driver.under_mosh(driver.argv("copy", "x" * (MOSH_BYTES + 1)))) as terminal:
        assert (
            driver.answer(terminal)["message"] == "Too long for mosh: 12,001 bytes, and 12,000 fit"
        )
        assert terminal.clipboard() == []


@pytest.mark.parametrize("text, route", [("", "auto"), (TEXT, "system"), (TEXT, "tmux")])
def test_a_failure_is_one_short_line_and_tries_no_other_route(text, route):
    sent = []
    outcome = copy(text, sent.append, Route(route))
    assert (outcome.status, sent) == ("failed", [])
    assert len(outcome.message) <= 70
    assert "Copied" not in outcome.message


def test_nothing_that_a_terminal_would_obey_is_copied():
    sent = []
    copy("a\x1b[201~b\ud800\tc\n", sent.append)
    assert sent == [osc_52("ab\tc\n")]


def test_the_commands_can_copy_without_loading_textual():
    script = (
        "import sys, tui.system.clipboard_check, tui.system.browser;"
        "sys.exit(bool({'textual', 'pyperclip'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0
