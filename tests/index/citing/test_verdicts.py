from datetime import date

import pytest

from tests.index.citing.papers import AS_PREPRINT, MOTHS, SOUND, TITLE, conference, entry
from tests.lists import write_records

INVENTED = {"title": "Teaching Gulls to Forecast Storms", "author": "Eze, Ruth"}
IN_A_JOURNAL = {"booktitle": None, "journal": "Annals of Tides"}


def verdicts(checked, cases):
    """Of many entries in one run: each verdict, with the fields that differ."""
    found = checked("".join(entry(f"k{n}", **case) for n, case in enumerate(cases.values())))
    return {
        name: " ".join([each["verdict"], *(one["field"] for one in each["differences"])])
        for name, each in zip(cases, found.values(), strict=True)
    }


def test_what_is_no_error_is_confirmed(checked):
    cases = {
        "as listed": {},
        "initials": {"author": "I. Marsh and T. Okoro and Z. van der Berg and Y. Lund"},
        "others": {"author": "Marsh, Ida and others"},
        "et al.": {"author": "Ida Marsh et al."},
        "spellings": {"author": "Ida B. Marsh and Tom Okoro and Zoe Vanderberg and Lund Yi-Ming"},
        "parts": {"author": "Marsh, I. and family=Berg, given=Zoë, prefix=van der and others"},
        "numbered": {"author": "Ida Marsh 0002 and Thomas Okoro 0011 and others"},
        "case": {"title": "{T}idenet: forecasting harbour levels with small models."},
        "acronym": {"booktitle": "Proc. of ICLR'22"},
        "abbreviated": {"booktitle": "Int. Conf. Learn. Represent."},
        "with its town": {"booktitle": "Proc. 10th Int. Conf. Learn. Represent., Tidetown, Peru"},
        "an event": {"booktitle": None, "eventtitle": "ICLR"},
        "a subtitle": dict(zip(["title", "subtitle"], TITLE.split(": "), strict=True)),
        "as an article": {"booktitle": None, "journal": "ICLR"},
        "printed later": {"booktitle": "ICLR 2022", "year": "2023"},
        "biblatex": {"year": None, "date": "2022-04"},
        "arXiv's DOI": {"doi": "10.48550/arXiv.2110.01234"},
        "DOI as a link": MOTHS | {"doi": "https://doi.org/10.1109/MOTHS.1"},
        "retitled preprint": {
            "title": "Walking Dunes",
            "author": "Dorn, Al",
            **AS_PREPRINT | {"journal": "arXiv:2301.00003", "year": "2024"},
        },
    }
    assert verdicts(checked, cases) == dict.fromkeys(cases, "confirmed")


def test_each_kind_of_error_is_named(checked):
    three = SOUND["author"].rpartition(" and ")[0]
    cases = {
        "differs title": {"title": TITLE.replace("Small", "Large")},
        "differs authors 1": {"author": three},
        "differs authors 2": {"author": f"{three} and Lund, Yue"},
        "differs authors 3": {"author": f"Lund, Yiming and {three}"},
        "differs authors 4": {"author": "Eze, Ruth and Moss, Al"},
        "differs authors 5": {"author": "Okoro, Thomas and others"},
        "differs authors 6": {"author": None},
        "differs authors 7": AS_PREPRINT | {"author": "Eze, Ruth"},
        "differs year 1": {"year": "2021"},
        "differs year 2": {"year": None},
        "differs venue 1": {"booktitle": "NeurIPS"},
        "differs venue 2": {"booktitle": None},
        "differs venue 3": {"booktitle": "World Conference on Clever Things"},
        "differs venue 4": IN_A_JOURNAL,
        "differs doi 1": MOTHS | {"doi": "10.1109/moths.2"},
        "differs doi 2": {"doi": "10.1109/moths.1"},
        "differs doi 3": {"doi": "10.1234/5678"},
        "differs arxiv": AS_PREPRINT | {"journal": "arXiv:2301.00003", "year": "2023"},
    }
    assert verdicts(checked, cases) == {name: name.rstrip(" 1234567") for name in cases}


def test_an_impossible_entry_differs_though_the_library_lacks_it(checked):
    cases = {
        "year 1": {"year": date.today().year + 2},
        "year 2": {"year": "2009"},
        "year 3": {"booktitle": "ICCV", "year": "2022"},
        "year 4": {"booktitle": "Proceedings of EMNLP 2020", "year": "2018"},
        "year 5": AS_PREPRINT | {"year": "2019"},
        "year 6": {"booktitle": "ECCV", "year": "2023"},
        "arxiv 3": AS_PREPRINT | {"journal": "arXiv:2110.XXXXX"},
        "doi": {"booktitle": "AAAI", "doi": "12.3/a"},
        "arxiv 1": AS_PREPRINT | {"journal": "arXiv:2113.01234"},
        "arxiv 2": AS_PREPRINT | {"journal": "arXiv:1409.12345"},
    }
    found = verdicts(checked, {name: INVENTED | case for name, case in cases.items()})
    assert found == {name: f"differs {name.split()[0]}" for name in cases}


def test_what_the_library_cannot_tell_is_unknown(checked):
    cases = {
        "a journal version": IN_A_JOURNAL | {"year": "2024"},
        "in that year": IN_A_JOURNAL | {"volume": "3"},
        "a workshop version": {"booktitle": "NeurIPS 2021 Workshop on Tides"},
        "a thesis": {"type": "phdthesis", "booktitle": None, "author": "Marsh, Ida"},
        "another year": INVENTED | {"year": "2023"},
        "a workshop": INVENTED | {"booktitle": "ICLR 2022 Machine Learning for Harbours"},
        "its own volume": INVENTED | {"booktitle": "ICML Position Track", "year": "2024"},
        "a part of a list": INVENTED | {"booktitle": "CVPR", "year": "2023"},
        "a preprint": INVENTED | AS_PREPRINT,
        "a sequel": AS_PREPRINT | {"title": TITLE.replace("Net", "Net 2")},
        "next year": INVENTED | {"year": date.today().year + 1},
    }
    assert verdicts(checked, cases) == dict.fromkeys(cases, "unknown")


def test_a_preprint_is_published_also_under_another_title(cli, checked):
    retitled = AS_PREPRINT | {"title": "TideNet: Forecasting Harbour Levels with Tiny Networks"}
    found = checked(entry("a", **AS_PREPRINT) + entry("b", **retitled))
    id = cli.one("tidenet")["id"]
    assert [(each["verdict"], each["paper"]) for each in found.values()] == [("published", id)] * 2
    assert cli("check", "refs.bib").status == 0


def test_what_publishers_themselves_write(cli, checked, library):
    robots, words = conference("CoRL", 2022, size=2)
    words |= {"venue": "ACL", "url": "https://aclanthology.org/2022.acl-long.7"}
    cli.ok("add", write_records(library / "more.jsonl", [robots, words]))
    at_corl, at_acl = (
        {"title": each["title"], "author": each["authors"][0], "booktitle": each["venue"]}
        for each in (robots, words)
    )
    cases = {
        "confirmed 1": at_corl | {"year": "2023", "publisher": "PMLR"},
        "differs year": at_corl | {"year": "2023"},
        "confirmed 2": at_acl | {"doi": "10.18653/v1/2022.acl-long.7"},
        "differs doi": at_acl | {"doi": "10.18653/v1/2022.acl-long.77"},
    }
    assert verdicts(checked, cases) == {name: name.rstrip(" 12") for name in cases}


def test_an_early_iclr_paper_without_a_decision_is_not_called_published(cli, checked, library):
    poster, undecided = conference("ICLR", 2017, size=2)
    cli.ok("add", write_records(library / "2017.jsonl", [poster | {"track": "Poster"}, undecided]))
    cases = {
        verdict: AS_PREPRINT | {"title": paper["title"], "author": paper["authors"][0]}
        for verdict, paper in {"published": poster, "unknown": undecided}.items()
    }
    assert verdicts(checked, cases) == {verdict: verdict for verdict in cases}


def test_absent_gives_its_evidence_and_the_nearest_paper(cli, checked):
    invented = {"title": "Counting Moths in Storms", "author": "Eze, Ruth", "year": "2024"}
    found = checked(entry(**invented, booktitle="ICML"))["a"]
    assert (found["verdict"], found["paper"]) == ("absent", None)
    assert found["nearest"] == cli.one("moths")["id"]
    status, out, _ = cli("check", "refs.bib")
    assert "refs.bib:1: a is absent: none of your 60 ICML 2024 papers has this title" in out
    assert status == 1 and "Counting Moths with Sparse Cameras" in out


def test_a_preprint_that_is_passed_off_as_published_is_absent(checked):
    dunes = {"title": "Dunes That Walk at Night and Rest by Day", "author": "Dorn, Al"}
    assert checked(entry(**dunes, booktitle="ICML", year="2024"))["a"]["verdict"] == "absent"


@pytest.mark.parametrize("suffix", ["bib", "ris", "csv", "jsonl", "md"])
def test_neither_an_entry_nor_its_copy_vouches_for_it(cli, checked, suffix):
    text = entry("a", **INVENTED, abstract="Gulls know.") + entry("b", year="2021")
    text += entry("c", **INVENTED | {"title": "Gulls Again", "booktitle": "AAAI"})
    before = checked(text)
    assert [each["verdict"] for each in before.values()] == ["absent", "differs", "unknown"]
    cli.ok("--from", "refs.bib", "export", "--output", f"copy.{suffix}")
    cli.ok("add", "refs.bib", f"copy.{suffix}")
    assert [each["verdict"] for each in checked(text).values()] == ["absent", "differs", "unknown"]


def test_only_a_conferences_list_holds_an_edition(cli, checked, library):
    (library / "big.bib").write_text(
        "".join(entry(f"k{n}", title=f"On topic{n}x", booktitle="AAAI") for n in range(80))
    )
    scattered = [each for year in range(1990, 2020) for each in conference("KDD", year, size=1)]
    write_records(library / "search.jsonl", conference("IJCAI", 2022) + scattered)
    cli.ok("add", "big.bib", "search.jsonl")
    cases = {venue: INVENTED | {"booktitle": venue} for venue in ("AAAI", "IJCAI")}
    assert verdicts(checked, cases) == dict.fromkeys(cases, "unknown")


def test_the_unknown_are_one_line_with_the_fetch_that_settles_most(cli, checked):
    editions = [("AAAI", 2021), ("AAAI", 2023), ("EMNLP", 2023), ("KDD", 2020), ("KDD", 2021)]
    entries = [
        entry(f"k{n}", title=f"Gulls {'and terns ' * n}", booktitle=venue, year=year)
        for n, (venue, year) in enumerate(editions)
    ]
    checked("".join(entries))
    papers = len(cli.hits())
    assert cli.ok("check", "refs.bib").out.splitlines() == [
        "5 entries: 5 unknown.",
        "Of the unknown, `paperpane fetch aaai 2021..2023` would settle 2.",
    ]
    assert len(cli.hits()) == papers


def test_a_journal_may_be_called_as_a_word_of_fetch_is(checked):
    classics = entry(title="Teaching Gulls", booktitle=None, journal="Classics", year="1990")
    assert checked(classics)["a"]["verdict"] == "unknown"
