import subprocess
import sys

import pytest

from index.errors import Problem
from index.fetch import site
from index.fetch.lists import fetch_conference
from index.fetch.mirrors import in_effect
from index.model import Mirrors
from tests.index.fetch.samples import (
    ABSTRACTS,
    BODY,
    COPILOT,
    EVENTS,
    LFS_POINTER,
    abstract,
    event,
    page,
    papers,
    quietly,
    titles,
)
from tests.needs import ROOT
from tests.webserver import Reply, WebServer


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
        f"{server.url}{EVENTS}: not found (HTTP 404); "
        f"{server.url}{COPILOT}: a Git LFS pointer, not the file itself"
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


def test_the_mirrors_are_cheap_to_import():
    script = "import sys, index.fetch.mirrors; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert not {"ssl", "index.sources", "requests", "urllib3"} & set(loaded)
