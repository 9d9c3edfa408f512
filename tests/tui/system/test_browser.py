import sys

import pytest

from tests.terminal import wait_until
from tui.system import browser as links
from tui.system.browser import open_link

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="the desktop here is the user's own"
)

LINK = "https://example.org/a?b=$(c)&d=`e`;f"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """A desktop with only the programs installed. Each notes its arguments in the file returned."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("DISPLAY", str(tmp_path / "desktop"))
    monkeypatch.setattr(links, "LAUNCH_SECONDS", 20)

    def install(name, then=""):
        program = tmp_path / name
        program.write_text(
            f'#!/bin/sh\necho noise; echo noise >&2; printf "%s\\n" "$@" >"$0.got"\n{then}\n'
        )
        program.chmod(0o755)
        return tmp_path / f"{name}.got"

    return install


def test_a_link_opens_as_one_word_and_in_silence(install, capfd):
    got = install("xdg-open")
    assert open_link(LINK)
    assert got.read_text() == LINK + "\n"
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    "link", ["file:///notes", "javascript:x", "--help", "https://", "https://a.org/\x1b[2J", ""]
)
def test_only_web_addresses_open(install, link):
    got = install("xdg-open")
    assert not open_link(link)
    assert not got.exists()


@pytest.mark.parametrize("variable, value", [("DISPLAY", ""), ("SSH_CONNECTION", "a login")])
def test_nothing_opens_away_from_the_users_desktop(install, monkeypatch, variable, value):
    got = install("xdg-open")
    monkeypatch.setenv(variable, value)
    assert not open_link(LINK)
    assert not got.exists()


def test_the_users_browser_comes_first_unless_it_draws_in_the_terminal(install, monkeypatch):
    lynx, chosen, launcher = install("lynx"), install("chosen"), install("xdg-open")
    monkeypatch.setenv("BROWSER", "lynx:absent:'unclosed:chosen --tab %s")
    assert open_link(LINK)
    assert chosen.read_text() == f"--tab\n{LINK}\n"
    assert not lynx.exists()
    assert not launcher.exists()


def test_a_launcher_that_fails_is_no_success(install):
    install("xdg-open", then="exit 3")
    assert not open_link(LINK)


def test_a_browser_that_keeps_running_is_not_waited_for(install, monkeypatch, tmp_path):
    monkeypatch.setattr(links, "LAUNCH_SECONDS", 0.01)
    got = install("firefox", then='until [ -e "$0.quit" ]; do /bin/sleep 0.02; done')
    try:
        assert open_link(LINK)
        wait_until(got.exists)
    finally:
        (tmp_path / "firefox.quit").touch()
