import email.utils
import gzip
import json
import os
import socket
import subprocess
import sys
import time

import pytest

from index.errors import Problem
from index.fetch import download, lists, site
from index.fetch.lists import fetch_conference, fetch_url
from index.fetch.mirrors import in_effect
from index.fetch.names import name_for
from index.model import Mirrors, Options
from index.sources.read import read
from index.sources.report import Report
from tests.needs import ROOT
from tests.webserver import Reply, WebServer

EVENTS = "/iclr/static/virtual/data/iclr-2026-orals-posters.json"
ABSTRACTS = "/iclr/static/virtual/data/iclr-2026-abstracts.json"
COPILOT = "/papercopilot/iclr/iclr2026.json"
LFS_POINTER = (
    b"version https://git-lfs.github.com/spec/v1\noid sha256:" + b"0" * 64 + b"\nsize 93000000\n"
)


def abstract(number):
    return f"We study naïve problem {number} and show that a simple method solves it in $O(n)$ steps on every input."


def event(number, with_abstract=True):
    fields = {
        "id": number,
        "name": f"Event {number}",
        "authors": [{"fullname": "A. Author"}],
        "eventtype": "Poster",
    }
    text = {"abstract": abstract(number)} if with_abstract else {}
    return fields | text | {"virtualsite_url": f"/virtual/2026/poster/{number}"}


def page(*events, count=None, link=None):
    return {"count": count or len(events), "next": link, "previous": None, "results": list(events)}


def entry(number, status="Poster"):
    return {
        "title": f"Paper {number}",
        "status": status,
        "author": "A. Author;B. Author",
        "abstract": abstract(number),
    }


BODY = json.dumps([entry(1), entry(2)]).encode()


def papers(path):
    return list(read(path, Options(), Report()))


def titles(path):
    return [paper.title for paper in papers(path)]


def quietly(done, total):
    pass


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """A mistake in a test or in the product fails here, before anything leaves the machine."""
    resolve = socket.getaddrinfo

    def guarded(host, *rest, **flags):
        assert host == "127.0.0.1"
        return resolve(host, *rest, **flags)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The pauses between tries, noted instead of taken."""
    noted, pause = [], download._pause
    monkeypatch.setattr(
        download,
        "_pause",
        lambda seconds, progress: noted.append(seconds) or pause(0.001, progress),
    )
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
    return lambda progress=quietly: fetch_conference("ICLR", 2026, folder, server.mirrors, progress)


def test_the_conferences_own_list_comes_first(server, folder, iclr):
    server.serve(EVENTS, page(event(1), event(2), event(3, with_abstract=False)))
    assert iclr() == folder / "iclr2026.json"
    first = papers(folder / "iclr2026.json")[0]
    assert (first.title, first.abstract, first.authors) == ("Event 1", abstract(1), ("A. Author",))
    assert (first.venue, first.year, first.url) == (
        "ICLR",
        2026,
        "https://iclr.cc/virtual/2026/poster/1",
    )
    assert server.asked == [EVENTS]
    assert list(folder.iterdir()) == [folder / "iclr2026.json"]


def test_separate_abstracts_are_joined_by_id(server, iclr):
    server.serve(EVENTS, page(event(1, False), event(2, False), event(3, False)))
    server.serve(ABSTRACTS, {"2": abstract(2), "1": abstract(1), "9": abstract(9)})
    assert [paper.abstract for paper in papers(iclr())] == [abstract(1), abstract(2), ""]


def test_pages_are_followed_without_leaving_the_mirror(server, iclr):
    with WebServer() as origin:
        server.serve(EVENTS, page(event(1), count=3, link=f"{origin.url}/api/events?offset=1"))
        server.serve("/iclr/api/events?offset=1", page(event(2), count=3, link="?offset=2"))
        server.serve("/iclr/api/events?offset=2", page(event(3), count=3, link="?offset=3"))
        assert titles(iclr()) == ["Event 1", "Event 2", "Event 3"]
        assert origin.asked == []


@pytest.mark.parametrize(
    "reply",
    [
        Reply(status=404),
        Reply(status=503),
        Reply(b"<html><body>Down for maintenance</body></html>"),
        Reply({"detail": "Not allowed"}),
        Reply(page()),
        Reply(page(event(1), count=2)),
        Reply(page(event(1), count=2, link="/iclr/refused")),
        Reply(page(event(1), count=9, link=EVENTS)),
        Reply(page(event(1, with_abstract=False))),
    ],
    ids=[
        "absent",
        "down",
        "html",
        "error",
        "empty",
        "short",
        "page refused",
        "loop",
        "titles only",
    ],
)
def test_paper_copilot_stands_in_for_a_list_that_is_not_whole(server, iclr, reply):
    server.serve(EVENTS, reply)
    server.serve(COPILOT, BODY)
    assert iclr().read_bytes() == BODY


@pytest.mark.parametrize(
    "venue, year, path, name, shown",
    [
        ("NeurIPS", 2018, "/papercopilot/nips/nips2018.json", "neurips2018.json", "NeurIPS"),
        (
            "nips",
            2025,
            "/neurips/static/virtual/data/neurips-2025-orals-posters.json",
            "neurips2025.json",
            "NeurIPS",
        ),
        ("cvpr", 2025, "/papercopilot/cvpr/cvpr2025.json", "cvpr2025.json", "CVPR"),
        ("ACM MM", 2024, "/papercopilot/acmmm/acmmm2024.json", "acmmm2024.json", "ACM MM"),
        ("3dv", 2025, "/papercopilot/3dv/3dv2025.json", "3dv2025.json", "3dv"),
    ],
)
def test_each_venue_has_its_address(server, folder, venue, year, path, name, shown):
    server.serve(path, BODY)
    assert fetch_conference(venue, year, folder, server.mirrors, quietly) == folder / name
    assert server.asked == [path]
    assert papers(folder / name)[0].venue == shown


@pytest.mark.parametrize(
    "venue, year", [("../x", 2026), ("", 2026), ("a\x1b[2J/b", 2026), ("iclr", 26)]
)
def test_a_venue_or_year_that_cannot_be_is_refused_unasked(server, folder, venue, year):
    with pytest.raises(Problem, match="is not a") as caught:
        fetch_conference(venue, year, folder, server.mirrors, quietly)
    assert str(caught.value).isprintable()
    assert server.asked == []


def test_when_both_lists_fail_both_are_named(server, iclr):
    server.serve(COPILOT, LFS_POINTER)
    with pytest.raises(Problem) as caught:
        iclr()
    assert str(caught.value) == (
        f"{server.url}{EVENTS}: not found (HTTP 404); {server.url}{COPILOT}: a Git LFS pointer, not the file itself"
    )


def test_a_notice_in_plain_text_is_not_taken_for_a_conference(server, iclr):
    server.serve(
        COPILOT,
        b"This service is down while we move to another machine, and will be back soon. " * 5,
    )
    with pytest.raises(Problem, match="not a list of papers"):
        iclr()


def test_titles_alone_are_taken_but_never_replace_abstracts(server, iclr):
    bare = page(event(1, with_abstract=False))
    server.serve(EVENTS, bare, page(event(1)), bare)
    assert [paper.abstract for paper in papers(iclr())] == [""]
    path = iclr()
    with pytest.raises(Problem, match="has no abstracts, so the earlier copy is kept"):
        iclr()
    assert [paper.abstract for paper in papers(path)] == [abstract(1)]


def test_abstracts_that_fail_to_arrive_are_not_passed_over(server, iclr):
    server.serve(EVENTS, page(event(1, with_abstract=False)))
    server.serve(ABSTRACTS, Reply(status=500))
    with pytest.raises(Problem, match=r"abstracts\.json: internal server error"):
        iclr()


def test_pages_without_end_are_given_up(server, iclr, monkeypatch):
    monkeypatch.setattr(site, "MAX_PAGES", 2)
    server.serve(EVENTS, page(event(1), count=9, link="?page=2"))
    server.serve(EVENTS + "?page=2", page(event(2), count=9, link="?page=3"))
    with pytest.raises(Problem, match="its pages do not end"):
        iclr()


def test_the_environment_overrides_the_configured_mirror(server, iclr, monkeypatch):
    monkeypatch.setenv("PAPERPANE_FETCH_PAPERCOPILOT", f"{server.url}/other/")
    server.serve("/other/iclr/iclr2026.json", BODY)
    assert iclr().read_bytes() == BODY
    assert in_effect(Mirrors(icml="configured")).icml == "configured"


PACKED = gzip.compress(BODY)
GZIP = {"Content-Encoding": "gzip"}
CHUNKED = {"Transfer-Encoding": "chunked", "Content-Length": None}
FAILURES = {
    "404": (Reply(status=404), "not found (HTTP 404)", 1),
    "403": (Reply(status=403), "forbidden (HTTP 403)", 1),
    "429": (Reply(status=429), "too many requests (HTTP 429)", 3),
    "long wait": (
        Reply(status=429, headers={"Retry-After": 3600}),
        "try again in 3,600 seconds",
        1,
    ),
    "503": (
        Reply(status=503, headers={"Retry-After": "soon"}),
        "service unavailable (HTTP 503)",
        3,
    ),
    "silence": (Reply(status=0, stall=True), "no answer for 0.3 seconds", 1),
    "stall": (
        Reply(BODY[:50], headers={"Content-Length": 500}, stall=True),
        "no answer for 0.3 seconds",
        1,
    ),
    "hung up": (Reply(status=0), "cut off", 3),
    "not http": (Reply(b"SSH-2.0\r\n", status=0), "the answer was not HTTP", 1),
    "cut": (Reply(BODY[:50], headers={"Content-Length": 500}), "cut off after 50 of 500 bytes", 3),
    "cut chunk": (Reply(b"ff\r\n" + BODY[:50], headers=CHUNKED), "cut off", 3),
    "cut gzip": (Reply(PACKED[:-20], headers=GZIP), "cut off", 3),
    "cut unseen": (Reply(BODY[:-40], headers={"Content-Length": None}), "not a whole file", 1),
    "cut between records": (Reply(BODY[:-1]), "not a whole file", 1),
    "cut gzipped file": (Reply(PACKED[:-4]), "not a whole file", 1),
    "bad gzip": (Reply(BODY, headers=GZIP), "damaged", 1),
    "html": (
        Reply(b"\n<!DOCTYPE html>\n<html><p>" + abstract(1).encode()),
        "a web page, not a list of papers",
        1,
    ),
    "lfs": (Reply(LFS_POINTER), "a Git LFS pointer", 1),
    "empty": (Reply(b""), "the file is empty", 1),
    "no papers": (Reply([{"colour": "red"}]), "colour", 1),
    "all rejected": (Reply([entry(1, "Reject")]), "no accepted papers", 1),
    "said too large": (
        Reply(headers={"Content-Length": 10**6 + 1}),
        "larger than the limit of 1 MB",
        1,
    ),
    "too large": (
        Reply(b" " * (10**6 + 1), headers={"Content-Length": None}),
        "larger than the limit of 1 MB",
        1,
    ),
    "unpacks too large": (
        Reply(gzip.compress(b" " * 10**7), headers=GZIP),
        "larger than the limit of 1 MB",
        1,
    ),
    "redirect loop": (
        Reply(status=302, headers={"Location": "/list.json"}),
        "more than 10 redirects",
        11,
    ),
    "redirect to nowhere": (Reply(status=302), "HTTP 302", 1),
}


@pytest.mark.parametrize("reply, reason, requests", FAILURES.values(), ids=FAILURES)
def test_a_failure_is_one_line_and_keeps_the_earlier_copy(
    server, folder, monkeypatch, reply, reason, requests
):
    url = server.serve("/list.json", BODY, reply)
    earlier = fetch_url(url, folder, quietly)
    monkeypatch.setattr(download, "MAX_BYTES", 10**6)
    if reply.stall:
        monkeypatch.setattr(download, "STALL_SECONDS", 0.3)
    with pytest.raises(Problem) as caught:
        fetch_url(url, folder, quietly)
    message = str(caught.value)
    assert message.startswith(f"{url}: ")
    assert reason in message
    assert message.isprintable()
    assert str(folder) not in message
    assert len(server.asked) == 1 + requests
    assert list(folder.iterdir()) == [earlier]
    assert earlier.read_bytes() == BODY


@pytest.mark.parametrize(
    "reply",
    [
        Reply(PACKED, headers=GZIP),
        Reply(gzip.compress(BODY[:9]) + gzip.compress(BODY[9:]), headers=GZIP),
        Reply(b"%x\r\n%s\r\n0\r\n\r\n" % (len(BODY), BODY), headers=CHUNKED),
        Reply(BODY, headers={"Content-Length": None, "Content-Type": "text/html"}),
        Reply(PACKED),
    ],
    ids=["gzip", "gzip members", "chunked", "no length", "gzipped file"],
)
def test_every_way_of_sending_gives_the_same_papers(server, folder, reply):
    assert titles(fetch_url(server.serve("/list", reply), folder, quietly)) == [
        "Paper 1",
        "Paper 2",
    ]


def test_a_passing_fault_is_tried_again_when_the_server_says(server, folder, pauses):
    in_a_while = email.utils.formatdate(time.time() + 25, usegmt=True)
    busy = [
        Reply(status=429, headers={"Retry-After": 7}),
        Reply(status=503, headers={"Retry-After": in_a_while}),
    ]
    assert fetch_url(server.serve("/list", *busy, BODY), folder, quietly).read_bytes() == BODY
    assert pauses[0] == 7
    assert download.RETRY_PAUSES[1] < pauses[1] <= 25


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
            server.serve("/away", Reply(status=302, headers={"Location": address})),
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


def test_progress_counts_up_to_the_total(server, folder):
    body = json.dumps([entry(number) for number in range(2000)]).encode()
    calls = []
    fetch_url(server.serve("/list", body), folder, lambda done, total: calls.append((done, total)))
    assert (calls[0], calls[-1]) == ((0, None), (len(body), len(body)))
    assert [done for done, _ in calls] == sorted(done for done, _ in calls)


@pytest.mark.parametrize(
    "reply", [Reply(page(event(1))), Reply(status=503)], ids=["receiving", "waiting"]
)
@pytest.mark.parametrize("signal", [KeyboardInterrupt, Problem, InterruptedError])
def test_progress_can_cancel(server, folder, iclr, reply, signal):
    def cancel(done, total):
        if server.asked:
            raise signal("cancelled")

    server.serve(EVENTS, reply)
    with pytest.raises(signal, match=r"^cancelled$"):
        iclr(cancel)
    assert server.asked == [EVENTS]
    assert list(folder.iterdir()) == []


def test_a_folder_that_cannot_be_written_is_named(folder, iclr):
    folder.touch()
    with pytest.raises(Problem, match="fetched: cannot save the download: file exists"):
        iclr()


def test_what_a_killed_fetch_left_is_cleared_once_it_is_old(server, folder):
    old, running = folder / ".fetching-old", folder / ".fetching-running"
    old.mkdir(parents=True)
    running.mkdir()
    os.utime(old, (0, time.time() - 2 * lists.ABANDONED_SECONDS))
    path = fetch_url(server.serve("/list", BODY), folder, quietly)
    assert set(folder.iterdir()) == {path, running}


@pytest.mark.parametrize(
    "url, stem",
    [
        ("https://example.org/lists/ICML%202024%20Events.json", "ICML_2024_Events"),
        ("https://example.org/iclr/2026/papers.json.gz", "iclr2026-papers"),
        ("https://example.org/export?venue=nips&year=2025", "neurips2025-export"),
        ("https://www.example.org/2024/reading-group.bib", "reading-group"),
        ("https://example.org/..%2F..%2F%1B.bashrc", "download"),
        ("https://example.org/" + "x" * 400, "x" * 50),
        ("https://example.org", "download"),
    ],
)
def test_a_name_is_safe_and_keeps_the_hints(url, stem):
    assert name_for(url).split(".")[:-1] == [stem]


def test_an_address_has_one_name_and_shares_it_with_no_other():
    urls = [
        f"https://{host}.example/a.json?page={number}" for host in "ab" for number in range(200)
    ]
    assert len({name_for(url).lower() for url in urls}) == len(urls)
    assert name_for(urls[0]) == name_for(urls[0] + "#part")


def test_the_mirrors_are_cheap_to_import():
    script = "import sys, index.fetch.mirrors; sys.exit(bool({'ssl', 'index.sources'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0
