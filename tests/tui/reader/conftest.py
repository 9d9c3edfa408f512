import gc

import pytest

from tests.tui.shelf import stock
from tests.tui.user import reading
from tests.webserver import WebServer
from tui.system import browser, clipboard


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """Every mirror is on loopback, whichever keys a test presses."""
    with WebServer() as server:
        for name, value in server.environment().items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture(autouse=True)
def copied(monkeypatch):
    """What went to the clipboard."""
    texts = []

    def copy(text, send, route):
        texts.append(text)
        return clipboard.Outcome(clipboard.CopyStatus.COPIED, "Copied to the clipboard")

    monkeypatch.setattr(clipboard, "copy", copy)
    return texts


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Where exports land. No browser opens, and the reader leaves the garbage collector alone."""
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")
    monkeypatch.setattr(browser, "open_link", lambda link: False)
    monkeypatch.setattr(gc, "freeze", lambda: None)
    return tmp_path / "out"


@pytest.fixture
def story():
    """`async with story() as user` opens the reader on the known papers."""
    stock()
    return reading
