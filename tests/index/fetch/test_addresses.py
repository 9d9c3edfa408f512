import socket
from pathlib import Path

import pytest

from index.errors import Problem
from tests.index.fetch.samples import BODY, fetch_url, papers, quietly
from tests.webserver import Reply


def redirect(location):
    return Reply(status=302, headers={"Location": location})


def test_redirects_spaces_and_accents(server, folder):
    server.serve("/caf%C3%A9%202024.json", Reply(status=301, headers={"Location": "moved here"}))
    server.serve(
        "/moved%20here", Reply(status=308, headers={"Location": server.serve("/final", BODY)})
    )
    path = fetch_url(f"{server.url}/café 2024.json#top", folder, quietly)
    assert [paper.venue for paper in papers(path)] == ["café", "café"]


def test_only_web_addresses_are_opened(server, folder, tmp_path):
    (tmp_path / "private.json").write_bytes(BODY)
    for address in [(tmp_path / "private.json").as_uri(), server.url.replace("http", "ftp")]:
        for url in [
            address,
            server.serve("/away", redirect(address)),
        ]:
            with pytest.raises(Problem, match="not an http or https address"):
                fetch_url(url, folder, quietly)
    assert server.asked == ["/away", "/away"]


def test_addresses_that_lead_nowhere(server, folder):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        reasons = {
            f"http://127.0.0.1:{deaf.getsockname()[1]}/list": "cannot connect: connection refused",
            server.url.replace("http", "https"): "no secure connection",
            server.url.replace(
                "//", "//name:secret@"
            ): f"^{server.url}: an address with a user name or password",
            "http://127.0.0.1:port/": "not a valid address",
            "http://[broken/": "not a valid address",
        }
        for url, reason in reasons.items():
            with pytest.raises(Problem, match=reason):
                fetch_url(url, folder, quietly)


def test_ten_redirects_are_followed(server, folder):
    url = server.serve("/list", *[redirect("/list")] * 10, BODY)
    assert fetch_url(url, folder, quietly).read_bytes() == BODY


@pytest.mark.parametrize("framing", [{"Content-Length": 10**12}, {"Transfer-Encoding": "chunked"}])
def test_the_body_of_a_redirect_is_not_waited_for(server, folder, framing):
    headers = {"Location": server.serve("/list", BODY), **framing}
    url = server.serve("/old", Reply(status=302, headers=headers, stall=True))
    assert fetch_url(url, folder, quietly).read_bytes() == BODY


def test_a_redirect_cannot_bring_a_password(server, folder):
    target = server.serve("/list", BODY).replace("//", "//name:secret@")
    with pytest.raises(Problem, match="user name or password"):
        fetch_url(server.serve("/old", redirect(target)), folder, quietly)
    assert server.asked == ["/old"]


def test_no_password_is_taken_from_netrc(server, folder):
    netrc = Path.home() / ".netrc"
    netrc.write_text("machine 127.0.0.1 login name password secret\n")
    netrc.chmod(0o600)
    fetch_url(server.serve("/list", redirect("/list"), BODY), folder, quietly)
    assert [headers["Authorization"] for headers in server.headers_seen] == [None, None]
