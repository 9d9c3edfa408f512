import os
import socket

import pytest

from index.fetch import download
from index.fetch.lists import fetch_conference
from tests.index.fetch.samples import quietly
from tests.webserver import WebServer


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """A mistake in a test or in the product fails here, before anything leaves the machine."""
    resolve = socket.getaddrinfo

    def guarded(host, *rest, **flags):
        assert host == "127.0.0.1"
        return resolve(host, *rest, **flags)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The pauses between tries, noted instead of taken."""
    noted = []
    real_pause = download._pause

    def short_pause(seconds, progress):
        noted.append(seconds)
        real_pause(0.001, progress)

    monkeypatch.setattr(download, "_pause", short_pause)
    return noted


@pytest.fixture
def server():
    with WebServer() as server:
        yield server


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "fetched"


@pytest.fixture
def iclr(server, folder):
    def fetch(progress=quietly):
        return fetch_conference("ICLR", 2026, folder, server.mirrors, progress)

    return fetch
