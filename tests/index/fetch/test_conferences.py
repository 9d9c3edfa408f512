import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest

from index.errors import Problem
from index.fetch import site
from index.fetch.catalogue import in_effect
from index.home import find_home
from index.library import Library
from index.model import Mirrors, Reporter
from index.sources.normalize.known_venues import VENUES
from tests.index.fetch.samples import (
    ABSTRACTS,
    BODY,
    COPILOT,
    EVENTS,
    LFS_POINTER,
    abstract,
    entry,
    event,
    page,
    papers,
    titles,
)
from tests.lists import write_records
from tests.needs import ROOT
from tests.webserver import Reply, WebServer


def test_a_sites_list(server, folder, iclr):
    server.serve(EVENTS, page(event(1), event(2), event(3, with_abstract=False)))
    assert iclr() == folder / "iclr2026.json"
    first = papers(folder / "iclr2026.json")[0]
    assert (first.title, first.abstract, first.authors) == ("Event 1", abstract(1), ("A. Author",))
    assert (first.venue, first.year, first.url) == (
        "ICLR",
        2026,
        "https://iclr.cc/virtual/2026/poster/1",
    )
    assert server.asked == [EVENTS, ABSTRACTS]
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
    ],
)
def test_paper_copilot_stands_in_for_a_list_that_is_not_whole(cli, server, fetch, reply):
    server.serve(EVENTS, reply)
    server.serve(COPILOT, BODY)
    outcome = fetch("iclr", 2026)
    assert (outcome.status, [hit["title"] for hit in cli.hits()]) == (0, ["Paper 1", "Paper 2"])
    assert ("Did without" in outcome.err) == (reply.status != 404)


@pytest.mark.parametrize(
    "venue, year, path, name, shown",
    [
        ("NeurIPS", 2018, "/papercopilot/nips/nips2018.json", "neurips2018.json.gz", "NeurIPS"),
        (
            "nips",
            2025,
            "/neurips/static/virtual/data/neurips-2025-orals-posters.json",
            "neurips2025-site.json.gz",
            "NeurIPS",
        ),
        ("cvpr", 2025, "/papercopilot/cvpr/cvpr2025.json", "cvpr2025.json.gz", "CVPR"),
        (
            "eccv",
            2024,
            "/eccv/static/virtual/data/eccv-2024-orals-posters.json",
            "eccv2024-site.json.gz",
            "ECCV",
        ),
        ("ACM MM", 2024, "/papercopilot/acmmm/acmmm2024.json", "acmmm2024.json.gz", "ACM MM"),
        ("3dv", 2025, "/papercopilot/3dv/3dv2025.json", "3dv2025.json.gz", "3dv"),
    ],
)
def test_each_venue_has_its_address(cli, server, fetch, venue, year, path, name, shown):
    server.serve(path, BODY)
    assert fetch(venue, year).status == 0
    copy = Path(cli.json("sources")[0]["path"])
    assert copy.name == name and b"Paper 1" in gzip.decompress(copy.read_bytes())
    assert cli.json("venues") == {f"{shown} {year}": 2}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["../x", 2026], "is not a venue"),
        (["a\x1b[2J/b", 2026], "is not a venue"),
        (["iclr", 26], "a year"),
        (["iclr", "1066..2026"], "is not a year"),
        (["arxiv"], "categories"),
        (["arxiv", "cs/../x"], "no category"),
        ([], "nothing has been fetched"),
    ],
)
def test_what_cannot_be_is_refused_unasked(server, fetch, words, cause):
    status, _, err = fetch(*words)
    assert (status, server.asked) == (2, []) and cause in err and err[:-1].isprintable()


def test_when_every_list_fails_the_cause_is_named(server, fetch):
    server.serve(COPILOT, b"This service is down while we move, and will be back soon. " * 5)
    status, _, err = fetch("iclr", 2026)
    assert (status, err.count("\n")) == (2, 1)
    assert f"{COPILOT}: not a list of papers" in err and "404" not in err
    server.serve(COPILOT, [entry(1, "Active")])
    assert "but papers that are under review" in fetch("iclr", 2026).err
    assert f"{EVENTS.replace('2026', '2027')}: not found (HTTP 404); " in fetch("iclr", 2027).err


def test_a_pointer_leads_to_large_file_storage(cli, server, fetch):
    server.serve(COPILOT, LFS_POINTER)
    server.serve("/papercopilot_lfs/iclr/iclr2026.json", BODY)
    assert (fetch("iclr", 2026).status, len(cli.hits())) == (0, 2)


def test_the_lists_of_one_conference_are_joined(cli, server, fetch):
    forum = "https://openreview.net/forum?id="
    talk = event(1) | {"eventtype": "Oral", "paper_url": f"{forum}2026-Oral--1-7a", "authors": []}
    poster = talk | {"eventtype": "Poster", "paper_url": f"{forum}x1", "topic": "Theory"}
    server.serve(EVENTS, page(talk, poster))
    scored = entry(1, "Oral") | {"title": "Event 1", "rating": "6;8", "presentation": "3;2"}
    server.serve(COPILOT, [scored, entry(2, "Active") | {"presentation": "3;2"}])
    archived = {"title": "Event 1", "venue": "iclr", "year": "2026", "pages": "1-9"}
    archive = gzip.compress(json.dumps({"papers": [archived]}).encode())
    server.serve("/mlanthology/data/papers/iclr-2026.json.gz", archive)
    assert fetch("iclr", 2026).err.endswith("Fetched iclr 2026: 1 paper.\n")
    paper = cli.one("")
    assert (paper["area"], paper["score"], paper["pages"]) == ("Theory", 7, "1-9")
    assert (paper["track"], paper["url"]) == ("Oral", f"{forum}x1")
    assert paper["authors"] == ["A. Author", "B. Author"]
    assert [skip["reason"] for skip in cli.json("sources")[2]["skipped"]] == ["under review"]


@pytest.mark.parametrize(("year", "file"), [(2026, "2026.acl"), (2019, "P19")])
def test_the_acl_anthology(cli, server, fetch, year, file):
    volume = (
        f"<meta><year>{year}</year><venue>acl</venue></meta><paper id='2'><title>A</title></paper>"
    )
    xml = f'<collection id="{file}"><volume id="long">{volume}</volume></collection>'
    server.serve(f"/acl/data/xml/{file}.xml", xml.encode())
    assert fetch("acl", year).status == 0
    page = "https://aclanthology.org/2026.acl-long.2/" if year == 2026 else None
    assert (cli.one("venue:acl")["year"], cli.one("")["url"]) == (year, page)


def test_a_refresh_never_loses_a_paper_or_an_abstract(cli, server, fetch):
    poorer = page(event(1), event(2, False), event(4), event(5, False), event(6))
    poorest = page(event(1, False), event(2, False) | {"name": "Renamed"}, event(5, False))
    server.serve(EVENTS, page(event(1), event(2), event(3)), poorer, poorest)
    fetch("iclr", 2026)
    err = fetch("iclr", 2026).err
    assert (
        "now lacks all or part of 2 of its papers" in err
        and "5 papers, 1 without an abstract" in err
    )
    assert fetch().status == 0
    assert {hit["raw"] for hit in cli.hits()} == {"", *map(abstract, (1, 2, 3, 4, 6))}
    assert (len(cli.hits()), cli.one("renamed")["raw"]) == (6, abstract(2))


def test_a_paper_that_is_now_withdrawn_is_not_carried_over(cli, server, fetch):
    server.serve(COPILOT, BODY, [entry(1), entry(2, "Withdraw")])
    fetch("iclr", 2026)
    fetch("iclr", 2026)
    assert cli.one("")["title"] == "Paper 1"


def test_a_range_goes_on_past_a_failure_and_then_asks_only_for_the_rest(cli, server, fetch):
    path = "/papercopilot/colm/colm{}.json".format
    server.serve(path(2026), [entry(1)])
    server.serve(path(2025), Reply(status=403), [entry(2)])
    server.serve(path(2024), [entry(3)])
    status, _, err = fetch("colm", "2023..2026")
    assert status == 2 and "colm 2025: " in err and "No host has colm 2023" in err
    assert err.endswith("Fetched colm 2023..2026: 2 papers; 1 failed.\n")
    status, _, err = fetch("colm", "2023..2026")
    assert (status, server.asked) == (0, [path(2025), path(2023)])
    assert "1 paper; 2 of 4 were here already" in err and len(cli.hits()) == 3


def test_a_host_that_keeps_failing_is_left_alone(server, fetch):
    for year in range(2010, 2020):
        server.serve(f"/papercopilot/colm/colm{year}.json", Reply(status=503))
    status, _, err = fetch("colm", "2010..2019")
    assert (status, len(set(server.asked))) == (2, 4) and "10 failed" in err


def test_one_bar_covers_every_download_and_import(server):
    shown = []

    class Bar(Reporter):
        def show(self, progress):
            shown.append(progress.fraction)

        def finish(self):
            shown.append(None)

    for year in (2024, 2025):
        server.serve(f"/papercopilot/colm/colm{year}.json", [entry(year)])
    Library(find_home(), reporter=Bar()).sources.fetch("colm 2024..2025", server.mirrors)
    assert shown.pop() is None and shown == sorted(shown) and shown[-1] > 0.9


def test_fetch_alone_refreshes_what_has_changed_and_is_still_in_the_library(cli, server, fetch):
    server.serve(COPILOT, Reply(BODY, headers={"ETag": '"a"'}), Reply(status=304))
    own = server.serve("/own.json", [entry(3)], [entry(4)])
    gone = server.serve("/gone.json", [entry(5)])
    for words in (["iclr", 2026], [own], [gone]):
        fetch(*words)
    cli.ok("remove", cli.json("sources")[2]["path"])
    assert fetch().err.endswith("Refreshed: 1 paper in the lists that changed; 1 of 2 unchanged.\n")
    assert '"a"' in [headers["If-None-Match"] for headers in server.headers_seen]
    assert [hit["title"] for hit in cli.hits()] == ["Paper 1", "Paper 2", "Paper 4"]


def test_a_copy_from_the_first_release_is_refreshed_in_place(cli, server, fetch, home):
    cli.ok("add", copy := write_records(home / "data" / "fetched" / "iclr2026.json", [[entry(1)]]))
    server.serve(COPILOT, BODY)
    assert (fetch().status, copy.read_bytes()) == (0, BODY)


def test_a_refresh_passes_over_one_removed_list_of_a_conference(cli, server, fetch):
    server.serve(EVENTS, page(event(3)))
    server.serve(COPILOT, BODY)
    fetch("iclr", 2026)
    cli.ok("remove", cli.json("sources")[1]["path"])
    assert (fetch().status, cli.one("")["title"]) == (0, "Event 3")


def test_quiet_says_nothing_unless_something_fails(server, fetch):
    server.serve(COPILOT, BODY, Reply(status=403))
    assert fetch("iclr", 2026, "--quiet") == (0, "", "")
    status, _, err = fetch("iclr", 2026, "--quiet")
    assert status == 2 and "403" in err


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


def test_the_environment_overrides_the_configured_mirror(server, fetch, monkeypatch):
    monkeypatch.setenv("PAPERPANE_FETCH_PAPERCOPILOT", f"{server.url}/other/")
    server.serve("/other/iclr/iclr2026.json", BODY)
    assert fetch("iclr", 2026).status == 0
    monkeypatch.delenv("PAPERPANE_FETCH_ICML")
    assert in_effect(Mirrors(icml="configured")).icml == "configured"


def test_the_catalogue_is_cheap_to_import():
    script = "import sys, index.fetch.catalogue; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert not {"ssl", "index.sources.read", "requests", "urllib3"} & set(loaded)


def test_each_conference_site_is_the_default_of_a_mirror():
    sites = {name.lower(): venue.site for name, venue in VENUES.items() if venue.site}
    assert sites and sites.items() <= Mirrors()._asdict().items()
