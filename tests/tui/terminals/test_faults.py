import json
import os
import subprocess

import pytest

from tests.needs import need_program
from tests.terminal import Pty
from tests.tui.shelf import marks_of, record


def test_an_import_by_another_process_appears_under_a_steady_cursor(paperpane, tmp_path):
    (tmp_path / "new.jsonl").write_text(
        json.dumps(record("Newcomer", "COLM", 2026, "We arrive while it is open."))
    )
    with Pty([paperpane]) as terminal:
        terminal.wait_for("8 of 8")
        terminal.send("jj")
        terminal.wait_for("3/8")
        subprocess.run([paperpane, "add", tmp_path / "new.jsonl"], check=True, capture_output=True)
        terminal.wait_for(
            lambda screen: all(text in screen for text in ("9 of 9", "COLM 2026", "▸  Quillon"))
        )


def zero(path):
    with path.open("r+b") as file:
        file.write(bytes(path.stat().st_size))


def truncate(path):
    os.truncate(path, 0)


@pytest.mark.parametrize(
    "damage, while_open",
    [(zero, False), (os.unlink, False), (truncate, True), (zero, True)],
)
def test_a_damaged_index_is_rebuilt(paperpane, home, damage, while_open):
    (segment,) = home.glob("cache/index/*.arr")
    if not while_open:
        damage(segment)
    with Pty([paperpane]) as terminal:
        terminal.wait_for("8 of 8")
        if while_open:
            damage(segment)
        terminal.send("/regret\r")
        terminal.wait_for(lambda screen: "1 of 8" in screen and "contextual bandits" in screen)
        terminal.send("sq")
        assert terminal.wait() == 0
        assert b"Traceback" not in terminal.raw
    assert marks_of("Banditry").decision == "keep"


@pytest.mark.parametrize("indexed", [True, False], ids=["with an index", "empty"])
def test_a_read_only_home_can_be_read_and_says_why_it_cannot_be_marked(
    paperpane, home, tmp_path, monkeypatch, indexed
):
    if not indexed:
        home = tmp_path / "empty"
        home.mkdir()
        monkeypatch.setenv("PAPERPANE_HOME", str(home))
    # Root ignores permissions for as long as it holds this capability.
    plain = [need_program("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    subprocess.run(["chmod", "-R", "a-w", home], check=True)
    try:
        with Pty([*plain, paperpane], {"TMPDIR": tmp_path}) as terminal:
            terminal.wait_for("8 of 8")
            terminal.send("/regret\rs")
            assert "★" not in terminal.wait_for("cannot save")
            terminal.send("nlost?")
            terminal.wait_for("NOT SAVED")
            terminal.send("\r\rq")
            assert terminal.wait() == 0
            assert terminal.screen().strip() == ""
    finally:
        subprocess.run(["chmod", "-R", "u+w", home], check=True)
