from base64 import b64encode

import pytest

from index.errors import Problem
from tests.index.fetch.samples import BODY, fetch_url, quietly
from tests.webserver import Reply, WebServer


@pytest.fixture
def proxy(monkeypatch):
    """It forwards nothing: it answers for the whole addresses that a test gives it."""
    monkeypatch.delenv("no_proxy")
    with WebServer() as proxy:
        yield proxy


@pytest.mark.parametrize("scheme", ["http://", ""])
def test_http_proxy_applies(server, proxy, folder, monkeypatch, scheme):
    monkeypatch.setenv("http_proxy", scheme + proxy.host)
    url = f"{server.url}/list"
    proxy.serve(url, BODY)
    assert fetch_url(url, folder, quietly).read_bytes() == BODY
    assert server.asked == []


def test_https_proxy_is_asked_for_a_tunnel(server, proxy, folder, monkeypatch):
    monkeypatch.setenv("https_proxy", proxy.url)
    with pytest.raises(Problem, match="cannot connect: tunnel connection failed: 403"):
        fetch_url(f"https://{server.host}/list", folder, quietly)
    assert proxy.asked == [server.host]
    assert fetch_url(server.serve("/list", BODY), folder, quietly).read_bytes() == BODY


def test_no_proxy_applies_to_each_redirect(server, proxy, folder, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://name:secret@{proxy.host}")
    monkeypatch.setenv("no_proxy", server.host)
    with WebServer() as outside:
        away = f"{outside.url}/away"
        url = server.serve("/list", Reply(status=302, headers={"Location": away}), BODY)
        proxy.serve(away, Reply(status=302, headers={"Location": url}))
        assert fetch_url(url, folder, quietly).read_bytes() == BODY
    assert proxy.asked == [away]
    [to_proxy] = proxy.headers_seen
    assert to_proxy["Proxy-Authorization"] == "Basic " + b64encode(b"name:secret").decode()
    assert [headers["Proxy-Authorization"] for headers in server.headers_seen] == [None, None]


def test_a_proxy_of_another_kind_is_refused(server, proxy, folder, monkeypatch):
    monkeypatch.setenv("http_proxy", f"socks5://{proxy.host}")
    with pytest.raises(Problem, match="the proxy is not an http or https one"):
        fetch_url(server.serve("/list", BODY), folder, quietly)
    assert server.asked == []
