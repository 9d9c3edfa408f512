import shlex
import sys

import pytest

from tests.needs import need_program
from tests.terminal import GnuScreen, Pty, Tmux
from tests.tui.system.driving import Driver
from tui.config import Route
from tui.system.clipboard import copy
from tui.system.clipboard_check import Diagnosis, check

pytest_plugins = ["tests.fixtures"]
pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="the desktop here is the user's own"
)


@pytest.fixture
def driver(tmp_path):
    return Driver(tmp_path)


def fixes(diagnoses):
    return [diagnosis["fix"] for diagnosis in diagnoses if not diagnosis["ok"]]


@pytest.mark.parametrize(
    "kind, route", [(Pty, "terminal (OSC 52)"), (Tmux, "tmux buffer"), (GnuScreen, "GNU screen")]
)
def test_default_settings_are_sound_and_nothing_is_copied(driver, kind, route):
    with kind(driver.argv("check")) as terminal:
        diagnoses = driver.answer(terminal)
        assert terminal.clipboard() == []
    assert route in diagnoses[0]["text"]
    assert fixes(diagnoses) == []


@pytest.mark.parametrize(
    "env, settings, route, wanted",
    [
        ({}, [("set", "-s", "set-clipboard", "off")], "auto", "set-clipboard external"),
        ({}, [("set", "-s", "set-clipboard", "off")], "osc52", "set-clipboard external"),
        ({"TERM": "vt100"}, [], "auto", "terminal-features ',vt100:clipboard'"),
    ],
    ids=["turned off", "forced route", "unknown terminal"],
)
def test_each_tmux_fix_mends_what_it_was_given_for(driver, env, settings, route, wanted):
    with Tmux(driver.argv("check", route=route), env, settings=settings) as tmux:
        [fix] = fixes(driver.answer(tmux))
    assert wanted in fix
    mended = [*settings, shlex.split(fix, comments=True)[1:]]
    both = [
        "sh",
        "-c",
        f'{shlex.join(map(str, driver.argv("copy", route=route)))} </dev/null >/dev/null; "$@"',
        "sh",
    ]
    with Tmux([*both, *driver.argv("check", "naïve", route)], env, settings=mended) as tmux:
        assert fixes(driver.answer(tmux)) == []
        tmux.client.wait_for("after")
        assert tmux.clipboard() == ["naïve"]


def test_mosh_is_named_with_its_limit(driver):
    need_program("ps")
    with Pty(driver.under_mosh(driver.argv("check"))) as terminal:
        assert any(
            "mosh lowers that to 12,000" in diagnosis["text"]
            for diagnosis in driver.answer(terminal)
        )


def test_a_desktop_through_its_life(xvfb, monkeypatch):
    monkeypatch.setenv("DISPLAY", xvfb.display)
    assert [diagnosis.ok for diagnosis in check()] == [True]
    copy("the user's own", route=Route.SYSTEM)
    assert [diagnosis.ok for diagnosis in check()] == [True]
    assert xvfb.clipboard() == "the user's own"
    xvfb.freeze()
    frozen = f"DISPLAY={xvfb.display} does not answer, which delays every copy"
    assert check(Route.SYSTEM) == [Diagnosis(False, frozen, "unset DISPLAY")]
    xvfb.stop()
    stale = f"DISPLAY={xvfb.display} is stale: no desktop can be reached there"
    assert check()[0] == Diagnosis(False, stale, "unset DISPLAY")


@pytest.mark.parametrize(
    "variable, package", [("DISPLAY", "xclip"), ("WAYLAND_DISPLAY", "wl-clipboard")]
)
def test_a_missing_program_is_named(monkeypatch, tmp_path, variable, package):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv(variable, str(tmp_path / "desktop"))
    assert check()[0] == Diagnosis(
        False, f"The desktop's clipboard needs {package}", f"sudo apt install {package}"
    )


@pytest.mark.parametrize("route", ["system", "tmux"])
def test_a_route_that_cannot_work_here_points_to_auto(route):
    assert [(diagnosis.ok, diagnosis.fix) for diagnosis in check(Route(route))] == [
        (False, 'clipboard = "auto" in config.toml')
    ]
