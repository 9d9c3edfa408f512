"""BibTeX for a manuscript, and the list for an outline."""

import json

import bibtexparser
import pytest

from index.export.latex_title import title_in_latex
from index.model import Paper
from index.sources.normalize.known_venues import VENUES
from index.sources.normalize.venues import known_venue
from index.text.person_name import split_names
from tests.lists import abstract, record, write_list, write_records

LI = {"authors": ["Guo Li"], "venue": "NeurIPS"}

ZOTERO = r"""
@incollection{ames_tides_2020,
  title = {Tides of {Old} {G}aussian Fields},
  author = {Ames, Ada and {Tide Watchers} and van der Berg, Jr., Jan},
  booktitle = {Computer {Vision} -- {ECCV} 2020},
  editor = {Bell, Bo and Chu, Cy},
  series = {Notes on Sand},
  volume = {12},
  pages = {1--20},
  publisher = {A Press \& Co},
  address = {Tidetown},
  month = sep,
  year = {2020},
  isbn = {978-0-00-000000-2},
  doi = {10.1000/a_b},
  url = {https://doi.org/10.1000/a_b},
  abstract = {We sift sand.},
  note = {Second printing},
  annote = {Read this again},
  keywords = {mine},
  file = {Full Text:/home/me/a.pdf},
}
"""


def entries(cli, *arguments, format="cite"):
    library = bibtexparser.parse_string(cli.ok("export", *arguments, "--format", format).out)
    assert library.blocks == library.entries
    return [
        {"type": entry.entry_type, "id": entry.key, **{f.key: f.value for f in entry.fields}}
        for entry in library.entries
    ]


@pytest.fixture
def cited(cli, tmp_path):
    def cited(format="cite", **fields):
        cli.ok("add", "--all", write_records(tmp_path / "a.jsonl", [{"title": "Tides"} | fields]))
        [entry] = entries(cli, format=format)
        return entry

    return cited


def test_an_entry_has_all_that_is_cited_and_nothing_of_the_users(cli, tmp_path):
    fields = LI | {"title": "X-EcoMLA: On Gaussian Noise", "pages": "1-9", "doi": "10.1000/a"}
    cli.ok("add", write_records(tmp_path / "a.jsonl", [record(1, **fields)]))
    cli.ok("mark", "keep", id := cli.one("")["id"])
    cli.ok("note", id, "mine")
    assert entries(cli) == [
        {
            "type": "inproceedings",
            "id": "li2025xecomla",
            "title": "{X-EcoMLA}: On {Gaussian} Noise",
            "author": "Li, Guo",
            "booktitle": "Advances in Neural Information Processing Systems",
            "year": "2025",
            "pages": "1--9",
            "doi": "10.1000/a",
        }
    ]


def test_a_zotero_entry_comes_out_as_it_went_in_also_through_a_backup(cli, tmp_path):
    (path := tmp_path / "zotero.bib").write_text(ZOTERO)
    cli.ok("add", path)
    expected = {
        "type": "incollection",
        "id": "ames_tides_2020",
        "title": "Tides of {Old} {G}aussian Fields",
        "author": "Ames, Ada and {Tide Watchers} and van der Berg, Jr., Jan",
        "booktitle": "Computer {Vision} -- {ECCV} 2020",
        "editor": "Bell, Bo and Chu, Cy",
        "series": "Notes on Sand",
        "volume": "12",
        "pages": "1--20",
        "publisher": r"A Press \& Co",
        "address": "Tidetown",
        "month": "sep",
        "year": "2020",
        "isbn": "978-0-00-000000-2",
        "doi": "10.1000/a_b",
        "url": "https://doi.org/10.1000/a_b",
        "note": "Second printing",
    }
    assert entries(cli) == [expected]
    cli.ok("export", "--output", backup := tmp_path / "backup.jsonl")
    cli.ok("add", backup)
    cli.ok("remove", path)
    assert entries(cli) == [expected]


@pytest.mark.parametrize(
    ("fields", "type", "venue"),
    [
        ({"journal": "Nature"}, "article", "Nature"),
        ({"Source title": "Tides", "Document Type": "Article", "title": "A"}, "article", "Tides"),
        ({"venue": "Ebb and Flow", "volume": 3}, "article", "Ebb and Flow"),
        ({"venue": "Neurocomputing", "doi": "10.1000/a"}, "article", "Neurocomputing"),
        ({"venue": "TIDES", "doi": "10.1000/a"}, "inproceedings", "TIDES"),
        ({"venue": "tmlr"}, "article", "Transactions on Machine Learning Research"),
        ({"venue": "CoRL", "type": "article"}, "inproceedings", "Conference on Robot Learning"),
        (
            {"venue": "CoRL", "track": "Workshop"},
            "inproceedings",
            "Conference on Robot Learning Workshops",
        ),
        (
            {"venue": "CoRL", "status": "Reject"},
            "misc",
            "Submitted to Conference on Robot Learning",
        ),
        (
            {"venue": "ACL", "track": "Findings"},
            "inproceedings",
            "Findings of the Association for Computational Linguistics: ACL 2020",
        ),
        ({"url": "https://arxiv.org/abs/2001.00001"}, "misc", "arXiv preprint arXiv:2001.00001"),
        ({}, "misc", None),
    ],
)
def test_the_type_and_the_venue(cited, fields, type, venue):
    entry = cited(authors=["Ada Ames"], year=2020, **fields)
    field = {"article": "journal", "inproceedings": "booktitle", "misc": "howpublished"}[type]
    assert (entry["type"], entry.get(field)) == (type, venue)


def test_the_other_formats_also_know_an_article_and_its_authors(cli, cited):
    entry = cited("bibtex", journal="Nature", authors="Tardelli S., Griffin DK", year=2020)
    assert (entry["type"], entry["author"]) == ("article", "Tardelli, S. and Griffin, DK")
    ris = cli.ok("export", "--format", "ris").out
    assert "TY  - JOUR" in ris and "AU  - Tardelli, S.\nAU  - Griffin, DK\n" in ris


@pytest.mark.parametrize("suffix", ["bib", "ris"])
def test_adding_an_export_again_changes_no_citation(cli, tmp_path, suffix):
    thesis = "@phdthesis{a, title={Sand}, author={Ames, Ada}, year=2016, school={A Place}}"
    (path := tmp_path / "refs.bib").write_text(ZOTERO + thesis)
    cli.ok("add", path)
    before = entries(cli)
    cli.ok("export", "--output", again := tmp_path / f"again.{suffix}")
    cli.ok("add", again)
    assert entries(cli) == before


def test_every_known_venue_has_a_full_name_that_is_read_back():
    assert [known_venue(venue.full_name) for venue in VENUES.values()] == list(VENUES)


@pytest.mark.parametrize(
    ("authors", "families"),
    [
        ("Tardelli S.|Roux J.-P.|de la Cruz M.E.|Ames A. B.", "Tardelli|Roux|de la Cruz|Ames"),
        ("Griffin DK|Li YU|Ames ABC|O'Connor RE.|Bell B Jr", "Griffin|Li|Ames|O'Connor|Bell"),
        ("Wei LI|Bo LIU|Yuqing DING", "LI|LIU|DING"),
        ("Ada Ames|Henry Bell III|A. B. Chu|Di Dow Jr.", "Ames|Bell|Chu|Dow"),
        ("Ames †, Ada|Bo (Bob) Bell* (A Lab)", "Ames|Bell"),
        ("Test Team|The Tide Consortium", "Test Team|The Tide Consortium"),
    ],
)
def test_surnames(authors, families):
    assert [name.family for name in split_names(authors.split("|"))] == families.split("|")


def test_a_surname_of_two_words_stays_whole_where_the_source_parts_it(cited):
    entry = cited(authors=[{"given": "Ro", "family": "Roe Stone"}, {"literal": "Tide Watchers"}])
    assert entry["author"] == "Roe Stone, Ro and {Tide Watchers}"


@pytest.mark.parametrize(
    ("title", "latex"),
    [
        ("Learning Deep Markov Models of Quenya", "Learning Deep {Markov} Models of {Quenya}"),
        (
            "Counting birds around Lake Tides: A survey",
            "Counting birds around {Lake} {Tides}: A survey",
        ),
        ("Is BERT Good at Q-Learning in 3D?", "Is {BERT} Good at {Q-Learning} in {3D}?"),
    ],
)
def test_capitals(title, latex):
    assert title_in_latex(Paper("id", title, title=title)) == latex


@pytest.mark.parametrize(
    ("name", "latex"),
    [
        ("Ada Martı\u0301n", r"Mart{\'{i}}n, Ada"),
        ("Ada Łąk", r"{\L}ak, Ada"),
        ("Ada Cặn", r"C{\u{a}}n, Ada"),
        ("Ada 白", "{[U+767D]}, Ada"),
    ],
)
def test_names_that_would_stop_biber_or_natbib(cli, cited, name, latex):
    assert cited(authors=[name])["author"] == latex
    assert ("cannot print" in cli.ok("export", "--format", "cite").err) == ("U+" in latex)


def test_keys_are_unique_and_stay_whatever_else_is_exported_or_added(cli, tmp_path):
    def paper(number, title, **fields):
        return record(number, title=title, **LI, **fields)

    def keys(*query):
        return {entry["title"]: entry["id"] for entry in entries(cli, *query)}

    first = [paper(1, "Learning tides"), paper(2, "Learning reefs")]
    cli.ok("add", write_records(tmp_path / "a.jsonl", first))
    assert keys("tides") == {"Learning tides": "li2025learning"}
    assert keys("reefs") == {"Learning reefs": "li2025learningreefs"}
    before = keys()
    later = [paper(3, "Learning"), paper(4, "Sand", bibtex_key="LI2025learning")]
    write_records(tmp_path / "seeds" / "a.jsonl", later)
    after = keys()
    assert before.items() <= after.items()
    assert len({key.lower() for key in after.values()}) == 4


def test_a_key_that_would_break_bibtex_is_not_used(cited):
    assert cited(bibtex_key="a}, b={", authors=["Łu Żak"], year=2020)["id"] == "zak2020tides"


def test_keys_of_format_1_are_read_and_a_damaged_file_stops_the_export(cli, cited, home):
    cited()
    file = home / "data" / "citation-keys.json"
    file.write_text(json.dumps({"format": 1, "keys": {cli.one("")["id"]: "chosen"}}))
    assert cited()["id"] == "chosen"
    file.write_text("{")
    outcome = cli("export", "--format", "cite")
    assert (outcome.status, outcome.out) == (2, "") and f"{file}: damaged" in outcome.err


@pytest.mark.parametrize("format", ["cite", "bibtex", "ris"])
def test_entries_that_lack_authors_or_a_title_are_counted(cli, tmp_path, format):
    cli.ok("add", write_records(tmp_path / "a.jsonl", [record(1), record(2, **LI)]))
    cli.ok("add", write_list(tmp_path / "b.txt", [abstract(3)]))
    lines = cli.ok("export", "--format", format).err.splitlines()
    assert [line.partition(":")[0] for line in lines] == [
        "2 entries have no authors",
        "1 entry has no title",
    ]
    assert cli.ok("export", "topic2x", "--format", format).err == ""


def test_the_real_faults(cli, shared):
    cli.ok("add", *(shared / "faults" / name for name in ("pubmed.csv", "embase.csv", "names.bib")))
    for format in ("cite", "bibtex"):
        pubmed, embase, names, _ = entries(cli, format=format)
        assert pubmed["author"] == "Griffin, DK and Larkin, DM and O'Connor, RE"
        assert embase["author"] == "Yang, Z. and Jiang, B. and Xu, J. and McNamara, M.E."
        assert pubmed["type"] == embase["type"] == names["type"] == "article"
        assert "{Test Team}" in names["author"] and "{G}aussian" in names["title"]
        assert (names["doi"], names["volume"], names["pages"]) == ("10.1000/abc.123", "12", "1--20")


def test_the_list_is_a_line_a_paper_by_tag(cli, tmp_path):
    records = [record(1, title="[A] *B*", url="https://example.org/a_(b)"), record(2), record(3)]
    cli.ok("add", write_records(tmp_path / "a.jsonl", records))
    one, two, _ = (hit["id"] for hit in cli.hits())
    cli.ok("tag", one, "sand", "ocean")
    cli.ok("tag", two, "sand")
    cli.ok("note", two, "First line.\n# Second <b>")
    linked = r"- [\[A\] B](https://example.org/a_%28b%29) · ICLR 2025"
    assert cli.ok("export", "--format", "list").out.split("\n\n") == [
        "## ocean",
        linked,
        "## sand",
        linked + "\n" + r"- On topic2x · ICLR 2025 — First line. # Second \<b>",
        "## Untagged",
        "- On topic3x · ICLR 2025\n",
    ]
