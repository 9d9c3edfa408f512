"""One paper, as each database and reference manager saves it."""

import json
import re

import openpyxl
import pytest

from index.errors import Problem
from index.model import Options
from index.sources.read import read
from index.sources.report import Report
from index.text.render.readable import render

FILES = {
    "wos": "FN Clarivate\nVR 1.0\nPT J\nAU Ames, Ada\n   Bell, Bo\nTI Tides of\n   Sand\n"
    "SO Ebb\nPY 2020\nDI 10.1000/a\nAB We sift\n   AI sand.\nER\n\nEF",
    "its sheet": "PT\tAU\tAF\tTI\tSO\tPY\tDI\tAB\n"
    "J\tAmes, A\tAmes, Ada; Bell, Bo\tTides of Sand\tEbb\t2020\t10.1000/a\tWe sift AI sand.",
    "refworks": "RT Journal Article\nA1 Ames, Ada;Bell, Bo\nT1 Tides of Sand\nJF Ebb\n"
    "YR 2020\nvo \nDO 10.1000/a\nAB We sift AI sand.",
    "enw": "%0 Journal Article\n%T Tides of Sand\n%A Ames, Ada\n%A Bell, Bo\n%J Ebb\n%D 2020\n"
    "%R 10.1000/a\n%X We sift AI sand.",
    "nbib": "PMID- 1\nDP  - 2020 Mar\nTI  - Tides of Sand\nAB  - We sift\n      AI sand.\n"
    "FAU - Ames, Ada\nFAU - Bell, Bo\nJT  - Ebb\nLID - S1 [pii]\nLID - 10.1000/a [doi]",
    "pubmed xml": "<PubmedArticleSet><PubmedArticle><Journal><PubDate><Year>2020</Year></PubDate>"
    "<Title>Ebb</Title></Journal><ArticleTitle>Tides of <i>Sand</i></ArticleTitle>"
    "<ELocationID>10.1000/a</ELocationID><Abstract><AbstractText>We sift AI sand.</AbstractText>"
    "</Abstract><AuthorList><Author><LastName>Ames</LastName><ForeName>Ada</ForeName></Author>"
    "<Author><LastName>Bell</LastName><ForeName>Bo</ForeName></Author></AuthorList>"
    "</PubmedArticle></PubmedArticleSet>",
    "endnote xml": '<xml><records><record><ref-type name="Journal Article">17</ref-type>'
    "<contributors><authors><author><style>Ames, Ada</style></author>"
    "<author>Bell, Bo</author></authors>"
    "</contributors><titles><title>Tides of Sand</title><secondary-title>Ebb</secondary-title>"
    "</titles><dates><year>2020</year></dates><abstract>We sift AI sand.</abstract>"
    "<electronic-resource-num>10.1000/a</electronic-resource-num></record></records></xml>",
    "openalex": "title,publication_year,doi,abstract,primary_location.source.display_name,"
    "authorships.author.display_name\n"
    "Tides of Sand,2020,10.1000/a,We sift AI sand.,Ebb,Ada Ames|Bo Bell",
    "cochrane": "Author(s),Title,Source,Year,Abstract,Volume,Issue,DOI\n"
    "Ada Ames; Bo Bell,Tides of Sand,Ebb,2020,We sift AI sand.,1,2,10.1000/a",
    "scopus": "Authors,Title,Year,Source title,Abstract,Funding Text 1,DOI\n"
    "Ada Ames; Bo Bell,Tides of Sand,2020,Ebb,We sift AI sand.,A fund,Another fund,10.1000/a",
    "bibtex": '@inproceedings{M{\\"u}, author={Ames, Ada and Bell, Bo}, title={Tides of Sand}, '
    "funding_text 1={A fund}, abstract={We sift AI sand.}, doi={10.1000/a}, crossref={v}}\n"
    "@proceedings{v, title={Ebb}, year={2020}}",
}


def assert_is_the_paper(records):
    [record] = records
    assert (record.title, render(record.abstract).text) == ("Tides of Sand", "We sift AI sand.")
    assert [sorted(re.findall(r"\w+", name)) for name in record.authors] == [
        ["Ada", "Ames"],
        ["Bell", "Bo"],
    ]
    assert (record.edition, record.url) == (("Ebb", 2020), "https://doi.org/10.1000/a")


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=repr)
def test_the_paper_is_read(load, name, line_end):
    records, report = load("\ufeff" + FILES[name].replace("\n", line_end))
    assert_is_the_paper(records)
    assert report.skipped == []


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    header = ["Title", "Authors", "Journal", "Year", "DOI", "Abstract"]
    row = ["Tides of Sand", "Ada Ames; Bo Bell", "Ebb", 2020, "10.1000/a", "We sift AI sand."]
    for state in ("visible", "hidden"):
        sheet = book.create_sheet()
        sheet.sheet_state = state
        for cells in (["My list"], [], header, row, [], [None, "Cy Chu"]):
            sheet.append(cells)
    book.save(path := tmp_path / "list.xlsx")
    assert_is_the_paper(list(read(path, Options(), report := Report())))
    assert report.format == "xlsx"
    assert [skip.where for skip in report.skipped] == ["Sheet1, row 6", "sheet Sheet"]


def test_dblp(load):
    [record], _ = load(
        '<dblp><article key="a"><author>Ada Ames 0001</author><title>T&ouml;ne.</title>'
        "<journal>Ebb</journal><year>2020</year><url>db/a.html</url></article></dblp>"
    )
    assert (record.title, record.authors, record.url) == ("Töne.", ("Ada Ames",), None)


def test_hugging_faces_daily_papers(load):
    paper = {"id": "2403.01234", "authors": [{"name": "Ada Ames"}], "upvotes": 1}
    [record], _ = load(json.dumps([{"paper": paper, "title": "Tides", "summary": "We sift."}]))
    assert (record.authors, record.edition, record.arxiv) == (
        ("Ada Ames",),
        ("arXiv", 2024),
        "2403.01234",
    )


MAIL = r"""Submissions to: Tides
------------------------------------------------------------------------------
\\
arXiv:2403.01234 (*cross-listing*)
Date: Wed, 13 Mar 2024 19:00:36 GMT   (31kb)

Title: Tides of
  Sand
Authors: Ada Ames (1) and Bo
  Bell (2) ((1) A Lab, Town, (2) B Lab)
Categories: cs.AI cs.LG
\\
  We sift sand, and find that
Title: is a word.
  A second paragraph.
\\ ( https://arxiv.org/abs/2403.01234 ,  31kb)
%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%
\\
arXiv:2101.00001
replaced with revised version Thu, 14 Mar 2024 15:56:39 GMT   (8kb)

Title: Reefs
Authors: Cy Chu
\\ ( https://arxiv.org/abs/2101.00001 ,  8kb)
"""


@pytest.mark.parametrize(
    "mail",
    [
        MAIL,
        "Look at these:\n" + "\n".join(f"> {line}".rstrip() for line in MAIL.splitlines()),
        "Content-Transfer-Encoding: quoted-printable\n\n" + MAIL.replace("sand", "s=\n=61nd"),
    ],
    ids=["plain", "quoted", "encoded"],
)
def test_arxivs_mail(load, mail):
    (new, replaced), report = load(mail)
    assert (new.title, new.authors, new.year) == ("Tides of Sand", ("Ada Ames", "Bo Bell"), 2024)
    assert new.abstract == "We sift sand, and find that Title: is a word.\n  A second paragraph."
    assert (replaced.title, replaced.abstract, replaced.year, report.skipped) == (
        "Reefs",
        "",
        2021,
        [],
    )


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        (
            "<jats:title>Abstract</jats:title><jats:sec id='a'><jats:title>Aim</jats:title>"
            "<jats:p>CO<jats:sub>2</jats:sub> <jats:italic>rose</jats:italic>.</jats:p></jats:sec>",
            "Aim: CO₂ rose.",
        ),
        ("<h4>Results</h4>So a<b.<h4>End</h4>Yes.", "Results: So a<b.\n\nEnd: Yes."),
        (
            'In <mml:math xmlns:mml="a"><mml:msup><mml:mi>n</mml:mi><mml:mn>2</mml:mn></mml:msup>'
            "<mml:annotation>n^2</mml:annotation></mml:math> steps.",
            "In n² steps.",
        ),
        ("We add <math> and </math> tokens.", "We add <math> and </math> tokens."),
    ],
)
def test_publishers_markup(raw, text):
    assert render(raw).text == text


def test_add_shows_the_first_paper_and_what_is_lacking(cli, tmp_path):
    (path := tmp_path / "a.txt").write_text(MAIL)
    assert cli.ok("add", path).err.splitlines()[1:] == [
        "  First paper: title 'Tides of Sand' · by 'Ada Ames; Bo Bell' · in 'arXiv 2024' · "
        "abstract 'We sift sand, and find that Title: is a word. A second parag…'",
        "  1 without an abstract",
    ]


def test_the_real_faults(cli, shared):
    for case in json.loads((shared / "faults" / "expected.json").read_text(encoding="utf-8")):
        hits = cli.json("--from", shared / "faults" / case["file"], "search", "--limit", 0)["hits"]
        first = hits[0]
        found = first | {"papers": len(hits), "first_author": next(iter(first["authors"]), None)}
        for name, right in case["right"].items():
            if name in ("papers", "title", "authors", "first_author", "venue", "url"):
                assert found[name] == right, case["file"]
        assert first["text"].startswith(case["right"].get("abstract_start", ""))
        assert first["text"].endswith(case["right"].get("abstract_end", ""))
        assert not re.search(r"</?(?:jats|h4|p>)", str([hit["text"] for hit in hits]))
        assert all(hit["headline"].count("(") == hit["headline"].count(")") for hit in hits)


def test_a_workbooks_cell_is_not_cut_into_columns(tmp_path):
    book = openpyxl.Workbook()
    for cell in ("title;abstract", "Tides;We sift.", "Sand;We dig."):
        book.active.append([cell])
    book.save(path := tmp_path / "list.xlsx")
    with pytest.raises(Problem, match="no table in it"):
        list(read(path, Options(), Report()))


def test_a_percent_sign_in_a_bbls_address_opens_no_comment(load):
    [record], _ = load(
        "\\bibitem{a} A. Ames. % a comment\n\\newblock Tides.\n"
        "\\newblock \\url{https://example.org/a%20b}, 2020.\n"
    )
    assert (record.authors, record.url, record.year) == (
        ("A. Ames",),
        "https://example.org/a%20b",
        2020,
    )
