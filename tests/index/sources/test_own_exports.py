import pytest

from index.export import bibtex, csv, jsonl, ris
from index.export.entry import Entry
from index.marks.model import Marks
from index.paper import Paper

TITLED = {"title": "BERT for Tea", "raw_title": "BERT for Tea", "authors": ("A. Author",)}
PAPERS = [
    Paper("a" * 12, "BERT for Tea", "We brew.", "We brew.", venue="ICML", year=2026, **TITLED),
    Paper("b" * 12, "a derived headline", "We pour.", "We pour.", venue="ICLR", year=2025),
]


@pytest.mark.parametrize("writer", [bibtex, csv, jsonl, ris])
def test_an_export_is_read_back(load, writer):
    records, _ = load("".join(writer.write(Entry(paper, Marks()) for paper in PAPERS)))
    assert [(record.title, record.abstract, record.venue, record.year) for record in records] == [
        ("BERT for Tea", "We brew.", "ICML", 2026),
        (None, "We pour.", "ICLR", 2025),
    ]
