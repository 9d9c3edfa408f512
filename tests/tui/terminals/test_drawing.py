import re
import shutil
import subprocess
import sys
import time

import pytest

from tests.needs import ROOT, need
from tests.terminal import TIMEOUT_SECONDS, Pty, Tmux, environment, wait_until
from tests.tui.shelf import RECORDS, marks_of, paper_named, record, stock
from tui.app import POLL_SECONDS

MOST_BYTES_A_MOVE = 5000


def test_in_tmux_search_copy_and_resize(paperpane):
    with Tmux([paperpane]) as tmux:
        tmux.wait_for("8 of 8")
        tmux.keys("/", "striped", "Enter", "y")
        tmux.wait_for("Sent to the tmux buffer")
        assert tmux.buffer() == paper_named("Zebrafy").text
        tmux.resize(160, 45)
        tmux.wait_for(
            lambda screen: re.search("Venues.*Results.*NeurIPS 2025.*╮$", screen, re.MULTILINE)
        )
        tmux.resize(40, 12)
        tmux.wait_for(
            lambda screen: (
                "Venues" not in screen and re.search("^╭ Results ─+╮$", screen, re.MULTILINE)
            )
        )
        tmux.keys("q")
        assert tmux.wait() == 0


def test_bursts_of_keys_in_one_write(paperpane):
    with Pty([paperpane]) as terminal:
        terminal.wait_for("Venues")
        # An escape with other keys on its heels is still an escape.
        terminal.send("/regret\rs?\x1b/striped\rnone\x1b\x1b/torsion\x1bd\x1b\x10keep\rq")
        assert terminal.wait() == 0
    assert [marks_of(name).decision for name in ("Banditry", "Foldwise", "Tidenet")] == [
        "keep",
        "maybe",
        "keep",
    ]
    assert marks_of("Zebrafy").note == "one"


def test_a_move_is_cheap_and_an_idle_reader_is_silent(paperpane):
    with Pty([paperpane], size=(120, 40)) as terminal:

        def bytes_once_quiet(polls):
            """Silence has no event to wait for: it is some polls that send nothing."""
            before = len(terminal.raw)
            time.sleep(POLL_SECONDS * polls)
            return before == len(terminal.raw) and before

        terminal.wait_for("8 of 8")
        terminal.send("/")
        terminal.wait_for("tab complete")
        before = wait_until(lambda: bytes_once_quiet(1))
        terminal.send("\x1b[B")
        terminal.wait_for("coral reefs")
        wait_until(lambda: bytes_once_quiet(1))
        assert wait_until(lambda: bytes_once_quiet(10)) - before < MOST_BYTES_A_MOVE


@pytest.mark.parametrize("theme", ["", "\x10theme\rnord\r"], ids=["default", "nord"])
def test_what_keys_paint_is_what_a_whole_repaint_shows(paperpane, theme):
    with Pty([paperpane], size=(120, 24)) as terminal:

        def cells():
            lines = terminal.cells().buffer
            return {(x, y): lines[y][x] for x in range(120) for y in range(24)}

        terminal.wait_for("8 of 8")
        terminal.send(theme)
        steps = [
            ("/o", "tab complete"),
            ("cean\r", "3 of 8"),
            ("s", "Kept"),
            ("\x1b", "8 of 8 · source order"),
            ("G", "8/8"),
        ]
        for keys, shown in steps:
            terminal.send(keys)
            terminal.wait_for(shown)
        terminal.wait_for("no boxes.")
        painted = cells()
        terminal.send("?")
        terminal.wait_for(lambda screen: "Zebrafy" not in screen)
        terminal.send("\x1b")
        wait_until(
            lambda: not cells().items() - painted.items(), lambda: cells().items() - painted.items()
        )


@pytest.mark.parametrize(
    "env, forbidden",
    [
        ({"TERM": "xterm"}, rb"[\[;][34]8;"),
        ({"NO_COLOR": "1"}, rb"\x1b\[(?:\d+;)*(?:[349][0-8]|10\d)(?:;\d+)*m"),
    ],
    ids=["16 colours", "NO_COLOR"],
)
def test_few_colours_or_none(paperpane, env, forbidden):
    with Pty([paperpane], env) as terminal:
        terminal.wait_for("8 of 8")
        terminal.send("/ocean\rnnote\r\x10")
        terminal.wait_for("Commands")
        terminal.send("\x1b")
        terminal.wait_for("▸✎ ")
        assert not re.search(forbidden, terminal.raw)


def test_the_c_locale(paperpane):
    with Pty([paperpane], {"LANG": "C"}) as terminal:
        terminal.wait_for("8 of 8")
        terminal.send(b"n\xff" + "é\rq".encode())
        assert terminal.wait() == 0
    assert marks_of("Tidenet").note == "é"


def test_a_latin_1_terminal(paperpane, tmp_path):
    """A machine need have no Latin-1 locale, so the test compiles one."""
    command = ["localedef", "-f", "ISO-8859-1", "-i", "C", tmp_path / "C.ISO-8859-1"]
    need(
        shutil.which("localedef") and subprocess.run(command, capture_output=True).returncode < 2,
        "locales",
    )
    with Pty([paperpane], {"LOCPATH": tmp_path, "LANG": "C.ISO-8859-1"}) as terminal:
        terminal.wait_for("8 of 8")
        terminal.send(b"ncaf\xe9\r")
        wait_until(lambda: b"caf\xe9" in terminal.raw, terminal.screen)
        terminal.wait_for("+ Venues ---")
        assert b"\\u" not in terminal.raw
    assert marks_of("Tidenet").note == "café"


def test_a_pop_up_fades_the_cursor_behind_it(paperpane):
    def has_cursor(_):
        return terminal.cells().buffer[9][110].reverse

    with Pty([paperpane], size=(120, 40)) as terminal:
        terminal.wait_for(" 1/8")
        terminal.send("G")
        for key in "Ye\x10PFntc":
            terminal.wait_for(has_cursor)
            terminal.send(key)
            terminal.wait_for(lambda screen: re.search("╰─.* esc ", screen) and not has_cursor(0))
            terminal.send("\x1b")


def test_tmux_without_utf8_gets_signs_that_differ_and_doctor_says_why(paperpane):
    with Tmux([paperpane], {"LANG": None}) as terminal:
        terminal.wait_for("8 of 8")
        terminal.send("sjxj")
        screen = terminal.client.wait_for("3/8")
        assert re.search(r"\* Tidenet.*\n.*x Reefnet", screen) and "_" not in screen
    with Tmux([paperpane, "doctor"], {"LANG": None}, size=(160, 40)) as terminal:
        assert "FIX" in terminal.wait_for("tmux -u attach")


@pytest.mark.parametrize("text", ["👩‍👩‍👧‍👦 👍🏽 ⚠️ 1️⃣", "हिन्दी भाषा की किताबें"])
def test_text_of_disputed_width_leaves_no_stale_cells(paperpane, text):
    stock([record(text, "ICML", 2026, f"We study {text} at length. " * 5), *RECORDS[1:]])
    with Tmux([paperpane]) as terminal:
        terminal.wait_for(" 1/8")
        terminal.send("j")
        lines = terminal.wait_for(" 2/8").splitlines()
        pane = lines[next(row for row, line in enumerate(lines) if " 2/8" in line) + 1 : -2]
        assert all(re.fullmatch(r"│[ -~]{78}│", line) for line in pane), pane


def test_without_a_usable_terminal_it_points_to_search(paperpane):
    with Pty([paperpane], {"TERM": "dumb"}, size=(200, 24)) as terminal:
        assert terminal.wait() == 2
        assert b"paperpane search" in terminal.raw
        assert b"\x1b" not in terminal.raw
    done = subprocess.run(
        [paperpane], input=b"", capture_output=True, env=environment(), timeout=TIMEOUT_SECONDS
    )
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"paperpane search" in done.stderr


def test_the_first_frame_waits_for_no_heavy_import():
    heavy = {"numpy", "whoosh", "tui.dialogs.note", "tui.system.clipboard", "tui.triage"}
    script = (
        f"import sys, tui.cli.reader, tui.app; sys.exit(sorted({heavy} & set(sys.modules)) or None)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0
