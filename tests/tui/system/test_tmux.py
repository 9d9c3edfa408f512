"""Copying from inside a real tmux, with a stand-in command that plays other builds of it."""

import os
import shlex
import sys
from pathlib import Path

import pytest

from tests.needs import need_program
from tests.terminal import Tmux, wait_until
from tui.config import Route
from tui.system.clipboard import copy
from tui.system.clipboard_check import check
from tui.system.osc52 import OLD_PASSTHROUGH_BYTES, OSC_52_BYTES

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="the desktop here is the user's own"
)

TEXT = "naïve 注意\n"
TO_TERMINAL = "Sent to the tmux buffer and to your terminal (OSC 52)"
TO_BUFFER = "Sent to the tmux buffer only; paperpane doctor says why"

# Each is a line of shell that runs before the real tmux gets the arguments.
CRASHES = '[[ $* == "load-buffer -w"* ]] && set -- kill-server'
SENDS_NOTHING = '[[ $* == "load-buffer -w"* ]] && set -- load-buffer -'
IS_ANOTHER_VERSION = "echo server exited unexpectedly >&2; exit 1"
IS_BEFORE_3_3 = 'set -- "${@//allow-passthrough/no-such-option}"'
HAS_UNWRITABLE_CLIENT = 'set -- "${@//client_tty/no-such-variable}"'
HAS_CONTROL_CLIENT = 'set -- "${@//client_control_mode/==:1,1}"'


@pytest.fixture
def tmux(monkeypatch):
    """A server that this process takes for its own. The pane's program is a shell."""
    with Tmux(["sh"]) as server:
        variable = server.run("display-message", "-p", "#{socket_path},#{pid},0")
        monkeypatch.setenv("TMUX", variable.strip())
        yield server


@pytest.fixture
def play(tmux, tmp_path, monkeypatch):
    def put_stand_in_on_path(*lines):
        script = ["#!/usr/bin/env bash", *lines, f'exec {need_program("tmux")} "$@"']
        stand_in = tmp_path / "tmux"
        stand_in.write_text("\n".join(script))
        stand_in.chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)

    return put_stand_in_on_path


def device(tmux, variable):
    return Path(tmux.run("display-message", "-p", "#{" + variable + "}").strip())


def copy_in_pane(tmux, text, route=Route.AUTO):
    return copy(text, device(tmux, "pane_tty").write_text, route).message


def fixes():
    return [diagnosis.fix for diagnosis in check() if not diagnosis.ok]


@pytest.mark.parametrize(
    "build",
    [CRASHES, SENDS_NOTHING, IS_ANOTHER_VERSION],
    ids=["crashes", "sends nothing", "another version on the PATH"],
)
def test_a_copy_arrives_whatever_the_build(tmux, play, build):
    play(build)
    assert copy_in_pane(tmux, TEXT) == TO_TERMINAL
    assert tmux.buffer() == TEXT
    assert wait_until(tmux.clipboard) == [TEXT]
    assert fixes() == []


@pytest.mark.parametrize("route", [Route.OSC52, Route.SCREEN])
def test_a_route_that_tmux_would_intercept_goes_around_it(tmux, route):
    sent = []
    assert copy(TEXT, sent.append, route).message == TO_TERMINAL
    assert sent == []
    assert wait_until(tmux.clipboard) == [TEXT]
    assert all(diagnosis.ok for diagnosis in check(route))


def test_the_clipboard_is_named_so_xterm_and_mosh_need_no_override(tmux, monkeypatch):
    monkeypatch.setenv("XTERM_VERSION", "XTerm(379)")
    copy_in_pane(tmux, TEXT)
    wait_until(tmux.clipboard)
    assert b"\x1b]52;c;" in tmux.client.raw
    assert fixes() == []


def test_the_longest_text_arrives_whole_while_the_pane_draws(tmux):
    tmux.send("while :; do echo busy $((n += 1)); done\r")
    tmux.wait_for(lambda screen: screen.count("busy") > 5)
    texts = [letter * OSC_52_BYTES for letter in "abc"]
    for text in texts:
        assert copy_in_pane(tmux, text) == TO_TERMINAL
    wait_until(lambda: tmux.clipboard() == texts)


def test_what_a_split_sequence_leaves_on_the_screen_is_drawn_over(tmux):
    tmux.send("echo rea''dy\r")
    tmux.client.wait_for("ready")
    device(tmux, "client_tty").write_text("5;123m")
    tmux.client.wait_for("5;123m")
    copy_in_pane(tmux, TEXT)
    tmux.client.wait_for(lambda screen: "ready" in screen and "5;123m" not in screen)


@pytest.mark.parametrize("client", [HAS_UNWRITABLE_CLIENT, HAS_CONTROL_CLIENT], ids=["su", "-CC"])
def test_a_terminal_that_is_not_ours_to_write_needs_passthrough(tmux, play, client):
    play(client)
    assert copy_in_pane(tmux, "first") == TO_BUFFER
    [fix] = fixes()
    tmux.run(*shlex.split(fix)[1:])
    assert fixes() == []
    tmux.send("echo rea''dy\r")
    tmux.client.wait_for("ready")
    assert copy_in_pane(tmux, TEXT) == TO_TERMINAL
    assert wait_until(tmux.clipboard) == [TEXT]


def test_an_old_tmux_is_not_given_more_than_it_passes_through(tmux, play):
    play(IS_BEFORE_3_3, HAS_UNWRITABLE_CLIENT)
    sent = []
    assert copy("x" * (OLD_PASSTHROUGH_BYTES + 1), sent.append).message == TO_BUFFER
    assert sent == []
    assert copy("x" * OLD_PASSTHROUGH_BYTES, sent.append).message == TO_TERMINAL
    assert len(sent) == 1
    assert any("over 6,000 bytes" in diagnosis.text for diagnosis in check())


def test_the_fix_for_an_old_tmux_keeps_its_own_copies_from_the_terminal(tmux, play):
    play(IS_BEFORE_3_3)
    tmux.run("set", "-s", "set-clipboard", "off")
    [fix] = fixes()
    assert fix.startswith(r"tmux set -as terminal-overrides ',*:Ms@' \; set -s set-clipboard ext")
