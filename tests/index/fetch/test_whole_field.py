import gzip
import json

import pytest

from index.fetch import catalogue
from index.fetch.catalogue import Conference, Host, whole_field
from tests.index.fetch.samples import abstract, entry
from tests.webserver import Reply

YEARLY = "/mlanthology/data/papers/{}-{}.json.gz".format
LEGACY = "/mlanthology/data/legacy/{}-legacy.jsonl.gz".format


def archived(number, venue, year, **fields):
    return {
        "title": f"Paper {number}",
        "authors": [{"given": "A.", "family": "Author"}],
        "abstract": abstract(number),
        "year": str(year),
        "venue": venue,
        "venue_type": "conference",
    } | fields


def legacy(*papers):
    return gzip.compress("".join(json.dumps(paper) + "\n" for paper in papers).encode())


def test_all_is_every_year_of_the_main_venues_and_no_workshop():
    hosts = {each: each.hosts(2026) for each in whole_field(2026)}
    lists = {(each, host) for each in hosts for host, likely in hosts[each].items() if likely}
    for slug, year, host in [
        ("neurips", 1987, Host.MLANTHOLOGY),
        ("neurips", 2012, Host.PAPERCOPILOT),
        ("jmlr", 2003, Host.MLANTHOLOGY),
        ("iclr", None, Host.MLANTHOLOGY),
        ("aaai", None, Host.MLANTHOLOGY),
        ("ijcai", 2024, Host.PAPERCOPILOT),
        ("wacv", 2025, Host.MLANTHOLOGY),
        ("iccv", 2019, Host.PAPERCOPILOT),
        ("acl", 2002, Host.ANTHOLOGY),
        ("icml", 2026, Host.SITE),
    ]:
        assert (Conference(slug, year), host) in lists
    assert not [each for each, _ in lists if each.slug.endswith("w")]
    assert not [each for each, host in lists if host is Host.SITE and each.year < 2025]


def test_all_says_its_size_joins_the_hosts_and_resumes(cli, server, fetch, monkeypatch):
    monkeypatch.setattr(catalogue, "MAIN_VENUES", {"colt": catalogue.MAIN_VENUES["colt"]})
    server.serve(YEARLY("colt", 2019), {"papers": [archived(1, "colt", 2019)]})
    server.serve("/papercopilot/colt/colt2019.json", [entry(1) | {"gs_citation": 12}])
    server.serve(LEGACY("colt"), Reply(status=403), legacy(archived(2, "colt", 1992)))
    classic = archived(3, "misc", 1763, venue_type="misc", venue_name="Philosophical Transactions")
    server.serve("/mlanthology/data/misc/bayes1763misc-essay.json", classic)

    status, _, err = fetch("all")
    assert status == 2 and err.startswith("All of it is about 250,000 papers")
    assert "colt archive: " in err and "No host has" not in err
    status, _, err = fetch("all")
    assert status == 0 and "Going on" in err and YEARLY("colt", 2019) not in server.asked
    assert cli.json("venues").keys() == {
        "COLT 2019",
        "COLT 1992",
        "Philosophical Transactions 1763",
    }
    assert cli.one("year:2019")["citations"] == 12 and not cli.hits("is:new")
    assert "nothing new" in fetch().err and LEGACY("colt") in server.asked


def test_early_years_are_cut_from_the_legacy_file_which_comes_once(cli, server, fetch):
    papers = [archived(year, "colt", year) for year in (2015, 2016, 2018)]
    server.serve(LEGACY("colt"), legacy(*papers))
    assert (fetch("colt", 2018).status, cli.json("venues")) == (0, {"COLT 2018": 1})
    status, _, err = fetch("colt", "2015..2018")
    assert (status, len(cli.hits()), server.asked.count(LEGACY("colt"))) == (0, 3, 1)
    assert "No host has colt 2017" in err
    assert "nothing new" in fetch().err


def test_a_legacy_file_that_is_cut_off_gives_no_year(server, fetch):
    server.serve(LEGACY("colt"), legacy(*(archived(n, "colt", 2018) for n in range(999)))[:-200])
    status, _, err = fetch("colt", 2018)
    assert status == 2 and "cut off" in err


@pytest.mark.parametrize(
    ("words", "path", "name", "shown"),
    [
        ("midl 2024", YEARLY("midl", 2024), "Medical Imaging with Deep Learning", "MIDL 2024"),
        ("pgm 2024", LEGACY("pgm"), "Conference on Probabilistic Graphical Models", "PGM 2024"),
        ("iclrw 2024", LEGACY("iclrw"), "ICLR 2024 Workshops: Tides", "ICLR 2024"),
        ("iclr workshops 2024", LEGACY("iclrw"), "ICLR 2024 Workshops: Tides", "ICLR 2024"),
    ],
)
def test_any_venue_that_a_host_has(cli, server, fetch, words, path, name, shown):
    slug = path.rpartition("/")[2].partition("-")[0]
    server.serve(path, legacy(archived(1, slug, 2024, venue_name=name)))
    assert fetch(words).status == 0
    paper = cli.one("")
    assert (paper["editions"], paper["container"]) == ([shown], name)
    assert paper["track"] == ("Workshop" if slug == "iclrw" else None)


def test_a_list_with_rejected_papers_is_not_taken_without_the_decisions(cli, server, fetch):
    server.serve(YEARLY("iclr", 2020), {"papers": [archived(n, "iclr", 2020) for n in (1, 2)]})
    decisions = [entry(1), entry(2, "Reject")]
    server.serve("/papercopilot/iclr/iclr2020.json", Reply(status=403), decisions)
    status, _, err = fetch("iclr", 2020)
    assert status == 2 and "holds rejected papers" in err
    assert fetch("iclr", 2020).err.endswith("Fetched iclr 2020: 1 paper.\n")
    assert cli.one("")["title"] == "Paper 1"
