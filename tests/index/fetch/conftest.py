import os
import socket

import pytest

from index.fetch import download
from index.fetch.catalogue import Conference, Host
from index.fetch.hosts import Hosts
from index.fetch.lists import fetch_list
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
    real_pause = download.pause

    def short_pause(seconds, progress):
        noted.append(seconds)
        real_pause(0.001, progress)

    monkeypatch.setattr(download, "pause", short_pause)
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
    """Fetches the list of ICLR's own site."""

    def fetch(progress=quietly):
        remote = Hosts(folder, server.mirrors).list_at(Host.SITE, Conference("iclr", 2026))
        return fetch_list(remote, folder / "iclr2026.json", progress, is_conference=True).sources[0]

    return fetch


@pytest.fixture
def fetch(cli, server, monkeypatch):
    """The command, with every mirror on the server."""
    for name, value in server.environment().items():
        monkeypatch.setenv(name, value)

    def fetch(*words):
        server.asked.clear()
        return cli("fetch", *words)

    return fetch
