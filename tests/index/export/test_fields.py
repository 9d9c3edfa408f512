"""Each row of the table of fields reaches the exports. A new row is tested with no edit here."""

import csv
import io
import json
from dataclasses import replace

import pytest

from index.export.exporter import export
from index.export.marked_paper import MarkedPaper
from index.model import FIELDS, Kind, Marks, Paper

VALUES = {
    Kind.TEXT: "R&D *1*",
    Kind.YEAR: 1999,
    Kind.SCORE: 6.25,
    Kind.COUNT: 0,
    Kind.ADDRESS: "https://example.org/a_{b}",
    Kind.PEOPLE: ("Zoë One", "Al Two"),
    Kind.WORDS: ("R&D", "sand"),
}
IN_CSV = {
    Kind.SCORE: "6.25",
    Kind.COUNT: "0",
    Kind.TEXT: "R&D *1*",
    Kind.YEAR: "1999",
    Kind.ADDRESS: "https://example.org/a_{b}",
    Kind.PEOPLE: "Zoë One; Al Two",
    Kind.WORDS: "R&D; sand",
}
IN_BIBTEX = {
    Kind.TEXT: r"R\&D *1*",
    Kind.YEAR: "1999",
    Kind.ADDRESS: "https://example.org/a_%7Bb%7D",
    Kind.PEOPLE: r"One, Zo{\"{e}} and Two, Al",
    Kind.WORDS: r"R\&D, sand",
}
IN_RIS = {
    Kind.TEXT: ["R&D *1*"],
    Kind.YEAR: ["1999"],
    Kind.ADDRESS: ["https://example.org/a_{b}"],
    Kind.PEOPLE: ["One, Zoë", "Two, Al"],
    Kind.WORDS: ["R&D", "sand"],
}
IN_BYLINE = {
    Kind.TEXT: "R&D *1*",
    Kind.YEAR: "1999",
    Kind.ADDRESS: "https://example.org/a_{b}",
    Kind.PEOPLE: "Zoë One, Al Two",
    Kind.WORDS: "R&D, sand",
}


def written(format, name):
    """The export of a paper that has only this field."""
    value = VALUES[FIELDS[name].kind]
    paper = replace(Paper("id", "Title", title="Title"), **{name: value})
    return "".join(export([MarkedPaper(paper, Marks())], format))


@pytest.mark.parametrize("name", FIELDS)
def test_every_row_is_a_json_key(name):
    line = json.loads(written("jsonl", name))
    assert json.dumps(line[name]) == json.dumps(VALUES[FIELDS[name].kind])


@pytest.mark.parametrize("name", FIELDS)
def test_every_row_is_a_csv_column(name):
    [row] = csv.DictReader(io.StringIO(written("csv", name)))
    assert row[name] == IN_CSV[FIELDS[name].kind]


@pytest.mark.parametrize("name", [name for name in FIELDS if FIELDS[name].bibtex])
def test_a_row_with_a_bibtex_name_is_written(name):
    field = FIELDS[name]
    lines = written("bibtex", name).splitlines()
    assert f"  {field.bibtex} = {{{IN_BIBTEX[field.kind]}}}," in lines


@pytest.mark.parametrize("name", [name for name in FIELDS if FIELDS[name].ris])
def test_a_row_with_a_ris_tag_is_written(name):
    field = FIELDS[name]
    lines = written("ris", name).splitlines()
    tagged = [line for line in lines if line.startswith(field.ris)]
    assert tagged == [f"{field.ris}  - {text}" for text in IN_RIS[field.kind]]


@pytest.mark.parametrize("name", [name for name in FIELDS if FIELDS[name].in_byline])
def test_a_row_in_the_byline_is_shown(name):
    shown = IN_BYLINE[FIELDS[name].kind]
    assert shown in written("text", name).splitlines()
    assert shown.replace("*", r"\*") in written("markdown", name).splitlines()


def test_released_keys_and_columns_keep_their_places():
    keys = " ".join(json.loads(written("jsonl", "venue")))
    assert keys.startswith(
        "id venue year title name headline authors text raw links url track source "
        "mark tags note raw_title keywords "
    )
    columns = next(csv.reader(io.StringIO(written("csv", "venue"))))
    assert " ".join(columns).startswith(
        "id title derived_headline authors venue year track url "
        "mark tags note abstract keywords links"
    )
