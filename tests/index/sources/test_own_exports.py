import pytest

from index.export import bibtex, csv, jsonl, markdown, ris
from index.export.marked_paper import MarkedPaper
from index.model import Marks, Paper

TITLED = {"title": "BERT for Tea", "raw_title": "BERT for Tea", "authors": ("A. Author",)}
PAPERS = [
    Paper("a" * 12, "BERT for Tea", "We brew.", "We brew.", venue="ICML", year=2026, **TITLED),
    Paper("b" * 12, "a derived headline", "We pour.", "We pour.", venue="ICLR", year=2025),
]


@pytest.mark.parametrize("writer", [bibtex, csv, jsonl, markdown, ris])
def test_an_export_is_read_back(load, writer):
    records, _ = load("".join(writer.write(MarkedPaper(paper, Marks()) for paper in PAPERS)))
    assert [(record.title, record.abstract, record.venue, record.year) for record in records] == [
        ("BERT for Tea", "We brew.", "ICML", 2026),
        (None, "We pour.", "ICLR", 2025),
    ]


@pytest.mark.parametrize("paper", PAPERS)
def test_markdown_keeps_the_note_and_the_headline_out_of_the_paper(load, paper):
    marks = Marks(decision="keep", tags=("tea",), note="Ask about the pot.")
    [record], _ = load("".join(markdown.write([MarkedPaper(paper, marks)])))
    assert (record.title, record.abstract, record.authors) == (
        paper.title,
        paper.text,
        paper.authors,
    )
