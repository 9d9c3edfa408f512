import email.utils
import gzip
import time
import tracemalloc

import pytest

from index.errors import Problem
from index.fetch import download
from tests.index.fetch.samples import (
    BODY,
    LFS_POINTER,
    abstract,
    entry,
    fetch_url,
    quietly,
    titles,
)
from tests.webserver import Reply

PACKED = gzip.compress(BODY)
GZIP = {"Content-Encoding": "gzip"}
CHUNKED = {"Transfer-Encoding": "chunked", "Content-Length": None}
WRONG_CHECKSUM = PACKED[:-8] + bytes(4) + PACKED[-4:]
# What the server sends, the cause that the user reads, and how many requests are made.
FAILURES = {
    "404": (Reply(status=404), "not found (HTTP 404)", 1),
    "403": (Reply(status=403), "forbidden (HTTP 403)", 1),
    "429": (Reply(status=429), "too many requests (HTTP 429)", 3),
    "long wait": (
        Reply(status=429, headers={"Retry-After": 3600}),
        "try again in 3,600 seconds",
        1,
    ),
    "wait of a day": (Reply(status=503, headers={"Retry-After": 86400}), "in 86,400 seconds", 1),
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
    "damaged gzipped file": (Reply(WRONG_CHECKSUM), "not a whole file", 1),
    "bad second gzip member": (Reply(PACKED + WRONG_CHECKSUM, headers=GZIP), "damaged", 1),
    "two lengths": (Reply(BODY, headers={"Content-Length": "5, 6"}), "headers contradict", 1),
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


@pytest.mark.parametrize("status", [408, 429, 500, 502, 503, 504])
def test_a_status_and_a_cut_share_two_more_tries(server, folder, pauses, status):
    cut = Reply(BODY[:50], headers={"Content-Length": 500})
    url = server.serve("/list", Reply(status=status), cut, BODY)
    assert fetch_url(url, folder, quietly).read_bytes() == BODY
    assert pauses == [1, 3]


def test_a_gzip_bomb_is_never_held_in_memory(server, folder, monkeypatch):
    monkeypatch.setattr(download, "MAX_BYTES", 10**6)
    url = server.serve("/list", Reply(gzip.compress(bytes(30 * 10**6)), headers=GZIP))
    tracemalloc.start()
    try:
        with pytest.raises(Problem, match="larger than the limit of 1 MB"):
            fetch_url(url, folder, quietly)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 5 * 10**6
