"""One work is one paper, and two works are two, whatever the order of the files."""

import json
import re
import shutil
from itertools import permutations

import pytest

from tests.lists import abstract, record, write_list, write_records

AMES = ["Ada Ames", "Bo Bell"]
LONGER = abstract(1) + " The code is public."
FULL = record(1, authors=AMES, venue="ICML", year=2026)
BARE = FULL | {"abstract": ""}
PREPRINT = FULL | {"venue": "arXiv", "year": 2025, "url": "https://arxiv.org/abs/2501.00001v1"}
UNLIKE = {"title": "Something else", "abstract": abstract(2)}
FORUM = "https://openreview.net/forum?id="

CITED = BARE | {"citation-key": "ames"}
NAMED = FULL | {"title": "TideNet: Forecasting Harbour Levels in Winter"}
FIVE = [*AMES, "Cy Chu", "Di Dow", "Ed Eng"]

ONE_WORK = {
    "a misdated entry": (CITED | {"year": 2025}, FULL),
    "an entry without the name": (CITED | {"title": "Forecasting harbour levels in winter"}, NAMED),
    "an entry reworded after the name": (
        CITED | {"title": "TideNet: Forecasting All Harbour Levels in Winter"},
        NAMED,
    ),
    "an entry with a slip": (CITED | {"title": NAMED["title"].replace("et:", "ut")}, NAMED),
    "an entry under the series": (
        CITED | {"venue": "Proceedings of Machine Learning Research"},
        FULL,
    ),
    "an escaped entity": (BARE | {"title": r"Ebb \&amp; Flow"}, FULL | {"title": "Ebb & Flow"}),
    "an accent with a space": (
        BARE | {"authors": [r"Ada M{\" u}nster"]},
        FULL | {"authors": ["Ada Münster"]},
    ),
    "half the authors, with the first": (BARE | {"authors": ["Ada Ames", "Zed Zu"]}, FULL),
    "a DOI": (FULL | {"doi": "10.1000/A"}, FULL | UNLIKE | {"url": "https://doi.org/10.1000/a"}),
    "an arXiv id": (PREPRINT, PREPRINT | UNLIKE | {"url": "https://arxiv.org/pdf/2501.00001v2"}),
    "an OpenReview id": (FULL | {"url": FORUM + "x1"}, FULL | UNLIKE | {"forum": "x1"}),
    "markup": (
        FULL | {"title": r"Rates $\geq$ one", "abstract": abstract(1) + r" \url{https://a.org/b}"},
        FULL | {"title": "Rates ≥ One", "abstract": abstract(1) + " https://a.org/b"},
    ),
    "a title first": (BARE, FULL),
    "a title with no authors": (BARE | {"authors": []}, FULL),
    "initials": (BARE | {"authors": "Ames A., Bell B."}, FULL),
    "surnames first": (BARE | {"authors": ["Ames Ada"]}, FULL),
    "a rewritten preprint": (PREPRINT | {"abstract": abstract(2)}, FULL),
    "a camera-ready": (FULL, FULL | {"title": "A better name", "abstract": LONGER}),
    "a new opening": (FULL, FULL | {"title": "Anew", "abstract": "It matters. " + abstract(1)}),
    "a new title": (PREPRINT | {"title": "A first name"}, FULL),
    "a copy at the same site": (
        FULL | {"url": FORUM + "x1"},
        FULL | {"url": FORUM + "x2", "abstract": LONGER},
    ),
    "an eprint filed under a venue": (
        BARE | {"venue": "Reading list", "type": "misc", "eprint": "2501.00001"},
        FULL,
    ),
    "an abbreviation": (
        BARE | {"venue": "Ann Tidal Stud"},
        FULL | {"venue": "Annals of Tidal Studies"},
    ),
    "a talk's placeholder": (
        BARE | {"url": FORUM + "2026-Oral--11-7ac"},
        FULL | {"url": FORUM + "x1"},
    ),
}
TWO_WORKS = {
    "one author of five": (
        BARE | {"authors": ["Ada Ames", "Fay Fox", "Gus Gil", "Hal Ho", "Ida Ito"]},
        FULL | {"authors": FIVE},
    ),
    "half the authors, without the first": (BARE | {"authors": ["Zed Zu", "Bo Bell"]}, FULL),
    "an entry two years off": (CITED | {"year": 2024}, FULL),
    "a misdated entry with no authors": (CITED | {"year": 2025, "authors": []}, FULL),
    "an entry for a follow-up": (
        CITED | {"title": "Forecasting Harbour Levels in Winter Storms", "venue": "arXiv"},
        FULL | {"title": "Forecasting Harbour Levels in Winter"},
    ),
    "an entry for the next part": (CITED | {"title": NAMED["title"] + " II"}, NAMED),
    "a mistyped arXiv id": (PREPRINT, PREPRINT | UNLIKE | {"authors": ["Cy Chu"]}),
    "one author's chapters": (
        BARE | {"doi": "10.1000/book", "pages": "1-20"},
        BARE | {"doi": "10.1000/book", "pages": "20-40", "title": "Another"},
    ),
    "authors": (BARE, BARE | {"authors": ["Cy Chu"]}),
    "given names": (BARE | {"authors": ["Ada Ames"]}, FULL | {"authors": ["Zed Ames"]}),
    "venues": (BARE, FULL | {"venue": "NeurIPS"}),
    "journals": (BARE | {"venue": "Tidal Letters"}, FULL | {"venue": "Reef Quarterly"}),
    "years": (BARE, BARE | {"year": 2025}),
    "an old preprint": (PREPRINT | {"abstract": "", "year": 2016}, FULL),
    "pages": (BARE | {"url": FORUM + "x1"}, BARE | {"url": FORUM + "x2"}),
    "chapters": (
        BARE | {"doi": "10.1000/book"},
        BARE | {"doi": "10.1000/book", "title": "Another", "authors": ["Cy Chu"]},
    ),
    "parts": (FULL | {"title": "Tides I"}, FULL | {"title": "Tides II", "abstract": LONGER}),
    "a sequel": (BARE | {"title": "Tides"}, BARE | {"title": "Tides++"}),
    "siblings": (FULL, FULL | {"title": "A twin", "abstract": abstract(1).replace("way", "end")}),
    "a pasted abstract": (FULL, FULL | {"title": "Another", "authors": ["Cy Chu"]}),
    "a common title": (
        {"title": "Preface", "abstract": "Welcome to our meeting."},
        {"title": "Preface", "abstract": "This volume holds ten papers."},
    ),
    "a home page": (
        FULL | {"url": "https://example.org/list"},
        FULL | UNLIKE | {"url": "https://example.org/list"},
    ),
}


@pytest.fixture
def files(tmp_path):
    """Writes each record to a file of its own."""

    def files(*records):
        return [write_records(tmp_path / f"{n}.jsonl", [each]) for n, each in enumerate(records)]

    return files


def papers_of(cli, paths):
    only = [word for path in paths for word in ("--from", path)]
    hits = cli.json(*only, "search", "--limit", 0)["hits"]
    return sorted((hit | {"source": ""} for hit in hits), key=lambda hit: hit["id"])


def keys(cli, format="bibtex"):
    return re.findall(r"^@\w+{(.*),$", cli.ok("export", "--format", format).out, re.MULTILINE)


@pytest.mark.parametrize("case", ONE_WORK)
def test_one_work(cli, files, case):
    paths = files(*ONE_WORK[case])
    [paper] = papers_of(cli, paths)
    assert papers_of(cli, paths[::-1]) == [paper]


@pytest.mark.parametrize("case", TWO_WORKS)
def test_two_works(cli, files, case):
    assert len(papers_of(cli, files(*TWO_WORKS[case]))) == 2


def test_versions_in_one_file_show_the_latest(cli, tmp_path):
    second = PREPRINT | {"abstract": abstract(2), "url": "https://arxiv.org/abs/2501.00001v2"}
    for records in permutations([PREPRINT, second | {"year": 2026}]):
        cli.ok("add", write_records(tmp_path / "a.jsonl", records))
        assert (cli.one("")["raw"], cli.one("")["editions"]) == (abstract(2), ["arXiv 2026"])


def test_a_chain_of_versions_is_one_paper_in_any_order(cli, files):
    paths = files(BARE, FULL, FULL | {"title": "A better name", "abstract": LONGER})
    found = [papers_of(cli, order) for order in permutations(paths)]
    assert all(papers == found[0] for papers in found)
    assert [paper["title"] for paper in found[0]] == ["A better name"]


def test_a_title_that_two_works_could_own_stays_alone_until_one_leaves(cli, files):
    paths = files({"title": FULL["title"]}, BARE, BARE | {"authors": ["Cy Chu"]})
    cli.ok("add", *paths)
    assert len(cli.hits()) == 3
    cli.ok("remove", paths[2])
    assert cli.one("")["authors"] == AMES


@pytest.mark.parametrize("field", ["volume", "issue", "pages"])
def test_one_files_parts_of_a_series_stay_apart(cli, tmp_path, field):
    cli.ok("add", write_records(tmp_path / "a.jsonl", [BARE | {field: n} for n in "12"]))
    assert sorted(hit[field] for hit in cli.hits()) == ["1", "2"]


def test_one_files_overlapping_pages_are_one_paper(cli, tmp_path):
    records = [BARE | {"pages": pages} for pages in ("10-20", "11-21")]
    cli.ok("add", write_records(tmp_path / "a.jsonl", records))
    assert len(cli.hits()) == 1


@pytest.mark.parametrize("year", [2025, 2027])
def test_a_misdated_entry_gets_the_lists_year_and_the_user_is_told(cli, files, year):
    cli.ok("add", *files(CITED | {"year": year}, FULL))
    assert cli.one("")["editions"] == ["ICML 2026"]
    cited = cli.ok("export", "--format", "cite")
    assert "{ames," in cited.out and "year = {2026}" in cited.out
    assert "1 entry has the year of the venue's own list" in cited.err


@pytest.mark.parametrize(
    ("name", "editions"),
    [
        ("year_off_by_one", ["ICLR 2022", "NeurIPS 2023"]),
        ("title_prefix", ["ICLR 2022", "NeurIPS 2023"]),
        ("two_page_ranges", ["ICLR 2022", "NeurIPS 2023"]),
        ("html_amp", ["ICLR 2022"]),
        ("wrong_arxiv_id.bib", ["arXiv 2024"] * 2),
        ("chapters.bib", ["Handbook of Coasts 2017"] * 3),
        ("same_title_other_authors.bib", ["Annals of Examples 2015", "KDD 2015", "2016"]),
    ],
)
def test_the_faults_of_real_bibliographies(cli, shared, name, editions):
    found = sorted(hit["editions"][0] for hit in papers_of(cli, [shared / "citing/faults" / name]))
    assert len(found) == len(editions) and all(map(str.endswith, found, editions)), found


def test_a_skipped_twin_does_not_undo_a_keep(cli, files):
    paths = files(*ONE_WORK["a DOI"])
    ids = [papers_of(cli, [path])[0]["id"] for path in paths]
    for path, id, decision in zip(paths, ids, ("keep", "skip"), strict=True):
        cli.ok("--from", path, "mark", decision, id)
    cli.ok("add", *paths)
    assert cli.one("")["mark"] == "keep"


def test_a_volumes_doi_joins_nothing(cli, tmp_path):
    records = [record(number, doi="10.1000/volume") for number in range(4)]
    cli.ok("add", write_records(tmp_path / "a.jsonl", records))
    assert len(cli.hits()) == 4


@pytest.mark.parametrize("text", [abstract(1), LONGER])
def test_a_preprint_belongs_to_both_and_is_the_conferences(cli, files, text):
    preprint, conference = files(PREPRINT | {"abstract": text}, FULL | {"decision": "Oral"})
    cli.ok("add", preprint)
    alone = cli.one("")
    cli.ok("add", conference)
    paper = cli.one("venue:icml")
    assert (paper["venue"], paper["year"], paper["track"]) == ("ICML", 2026, "Oral")
    assert (paper["editions"], paper["arxiv"]) == (["ICML 2026", "arXiv 2025"], "2501.00001")
    assert cli.json("venues") == {"ICML 2026": 1, "arXiv 2025": 1}
    assert cli.one("venue:arxiv year:2025") == cli.one("2501.00001") == paper
    assert cli.hits("venue:icml year:2025") == []
    assert "@inproceedings" in cli.ok("export", "--format", "cite").out
    cli.ok("remove", conference)
    assert cli.one("") == alone


def test_a_backup_keeps_the_editions(cli, files, tmp_path):
    cli.ok("add", *files(PREPRINT, FULL))
    cli.ok("export", "--output", backup := tmp_path / "backup.jsonl")
    assert papers_of(cli, [backup]) == [cli.one("") | {"source": ""}]


def test_a_lists_label_is_no_part_of_the_title(cli, files):
    cli.ok("add", *files(FULL | {"title": "[Oral] On topic1x", "abstract": LONGER}, FULL))
    assert cli.one("")["title"] == "On topic1x"


def test_a_lost_title_still_finds_the_paper(cli, files):
    cli.ok("add", *files(PREPRINT | {"title": "Quokkas at dusk"}, FULL))
    assert cli.one("quokkas dusk")["title"] == FULL["title"]


@pytest.mark.parametrize("case", ["a title first", "a camera-ready", "a rewritten preprint"])
def test_ids_marks_and_keys_survive_a_join(cli, files, case):
    first, second = files(*ONE_WORK[case])
    ids = [papers_of(cli, [path])[0]["id"] for path in (first, second)]
    cli.ok("add", first)
    cli.ok("mark", "keep", ids[0])
    cli.ok("note", ids[0], "first")
    cli.ok("--from", second, "note", ids[1], "second")
    before = keys(cli), keys(cli, "cite")

    cli.ok("add", second)
    paper = cli.one("")
    assert (paper["mark"], sorted(paper["note"].split())) == ("keep", ["first", "second"])
    for id in ids:
        assert cli.json("show", id[:8]) == cli.one(f"id:{id}") == cli.one(id) == paper
    cli.ok("tag", paper["id"], "later")
    assert (keys(cli), keys(cli, "cite")) == before

    cli.ok("remove", second)
    assert (cli.one("")["id"], cli.one("is:kept")["tags"]) == (ids[0], ["later"])
    assert cli.json("show", ids[1])["id"] == ids[0]


def test_the_key_of_a_marked_paper_stays_when_its_twin_sorts_first(cli, tmp_path):
    write_records(tmp_path / "seeds" / "b.jsonl", [FULL])
    cli.ok("mark", "keep", cli.one("")["id"])
    [key] = keys(cli)
    write_records(tmp_path / "seeds" / "a.jsonl", [PREPRINT | {"abstract": LONGER}])
    cli.ok("tag", cli.one("")["id"], "later")
    assert keys(cli) == [key]
    assert "ids = {arxiv2025-" in cli.ok("export", "--format", "bibtex").out
    (tmp_path / "seeds" / "a.jsonl").unlink()
    assert keys(cli) == [key]


@pytest.mark.parametrize("rebuilt", [False, True])
def test_marks_made_on_the_joined_paper_stay_with_either_part(cli, files, home, rebuilt):
    bare, full = files(BARE, FULL)
    cli.ok("add", bare, full)
    cli.ok("mark", "keep", cli.one("")["id"])
    if rebuilt:
        shutil.rmtree(home / "cache")
    assert "marked paper" not in cli.ok("remove", full).err
    assert (cli.one("")["mark"], cli.one("is:kept")["raw"]) == ("keep", "")


@pytest.mark.parametrize("case", ["a title first", "a camera-ready", "an arXiv id"])
def test_an_unmarked_id_outlives_its_record(cli, tmp_path, home, case):
    old, new = ONE_WORK[case]
    cli.ok("add", path := write_records(tmp_path / "a.jsonl", [old]))
    id = cli.one("")["id"]
    cited_as = keys(cli), keys(cli, "cite")
    write_records(path, [new])
    assert cli.one("")["id"] != id
    shutil.rmtree(home / "cache")
    assert cli.json("show", id) == cli.one(f"id:{id}") == cli.one("")
    assert (keys(cli), keys(cli, "cite")) == cited_as


def test_namesakes_keep_their_own_marks_as_they_come_and_go(cli, tmp_path):
    def hold(*surnames):
        records = [BARE | {"authors": [f"{name[0]}. {name}"]} for name in surnames]
        write_records(tmp_path / "seeds" / "a.jsonl", records)

    hold("Ames")
    cli.ok("note", id := cli.one("")["id"], "Ames")
    [key] = keys(cli)
    hold("Ames", "Chu")
    assert cli.json("show", id)["authors"] == ["A. Ames"] and keys(cli)[0] == key
    for surnames in (["Chu", "Ames"], ["Chu"], ["Ames", "Chu"], ["Ames"]):
        hold(*surnames)
        notes = {hit["authors"][0][3:]: hit["note"] for hit in cli.hits()}
        assert notes == {name: "Ames" if name == "Ames" else "" for name in surnames}
        assert cli.one("has:note")["authors"] == ["A. Ames"]


def test_the_user_hears_once_that_marked_papers_have_left(cli, tmp_path):
    path = write_list(tmp_path / "seeds" / "a.txt", map(abstract, range(3)))
    cli.ok("mark", "keep", cli.one("topic1x")["id"], cli.one("topic2x")["id"])
    write_list(path, [abstract(0)])
    assert "2 marked papers are in no source any more" in cli.ok("venues").err
    assert cli.ok("venues").err == ""


def test_an_added_folder_that_is_found_empty_is_named(cli, tmp_path):
    cli.ok("add", write_list(tmp_path / "a.txt", [abstract(0)]))
    cli.ok("add", (inside := write_list(tmp_path / "disk" / "b.txt", [abstract(1)])).parent)
    inside.unlink()
    assert f"{inside.parent}: holds no files of papers" in cli.ok("venues").err


def test_former_ids_of_format_1_are_read(cli, files, home):
    cli.ok("add", *files(FULL))
    id = cli.one("")["id"]
    stored = {"format": 1, "heirs": {"0123456789ab": id}, "keys": {id: "a1-0123456789ab"}}
    (home / "data" / "former-ids.json").write_text(json.dumps(stored))
    assert (cli.json("show", "012345")["id"], keys(cli)) == (id, ["a1-0123456789ab"])
    (home / "data" / "former-ids.json").write_text("{")
    shown = cli.ok("show", "012345")
    assert id in shown.out and shown.err.endswith("former-ids.json: damaged; delete it\n")


def test_the_real_faults(cli, shared):
    faults = shared / "faults"
    assert len(papers_of(cli, [faults / "versions.jsonl"])) == 1
    found = {(hit["year"], hit["doi"]) for hit in papers_of(cli, [faults / "same_title.bib"])}
    assert found == {(1981, None), (2009, "10.1000/b"), (2015, None), (2016, None)}
