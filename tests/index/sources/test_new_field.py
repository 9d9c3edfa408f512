"""One new row in the table of fields is read from files, with no other edit."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from index.model import Kind, fields

NEW_ROWS = """
    theme: Annotated[str | None, Field(Kind.TEXT, "theme primaryarea")] = None
    stars: Annotated[float | None, Field(Kind.SCORE, "stars")] = None
    forks: Annotated[int | None, Field(Kind.COUNT, "forks")] = None
    revised: Annotated[int | None, Field(Kind.YEAR, "revised")] = None
    slides: Annotated[str | None, Field(Kind.ADDRESS, "slides pdf")] = None
    editors: Annotated[tuple[str, ...], Field(Kind.PEOPLE, "editors")] = ()
    topics: Annotated[tuple[str, ...], Field(Kind.WORDS, "topics")] = ()
    handle: Annotated[str | None, Field(Kind.TEXT, "handle doi")] = None
    status: Annotated[str, Field(Kind.TEXT, "status")] = "unknown"
"""
# The table is read at import, so the longer one needs an interpreter of its own.
READ_WITH_TABLE = """
import dataclasses, json, sys, types
from pathlib import Path

table = sys.modules["index.model.fields"] = types.ModuleType("index.model.fields")
exec(sys.stdin.read(), vars(table))

from index.model import Options
from index.sources.read import read
from index.sources.report import Report

records = {}
for path in Path(sys.argv[1]).iterdir():
    [record] = read(path, Options(), Report())
    records[path.name] = dataclasses.asdict(record)
print(json.dumps(records))
"""

WRITTEN = {
    "Title": "Tea for Two Models",
    "Abstract": "We brew tea.",
    "Primary_Area": "hot  drinks",
    "Stars": "3;4",
    "Forks": "0",
    "Revised": "2024-05-01",
    "PDF": "https://example.org/tea.pdf",
    "Editors": "A. Author; B. Writer",
    "Topics": "tea, cups",
    "DOI": "10.1000/tea",
    "Status": "Oral",
}
EXPECTED = {
    "title": "Tea for Two Models",
    "abstract": "We brew tea.",
    "theme": "hot drinks",
    "stars": 3.5,
    "forks": 0,
    "revised": 2024,
    "slides": "https://example.org/tea.pdf",
    "editors": ["A. Author", "B. Writer"],
    "topics": ["tea", "cups"],
    "handle": "10.1000/tea",
    "status": "Oral",
    # These share names with the new rows, and keep them.
    "doi": "10.1000/tea",
    "pdf": "https://example.org/tea.pdf",
    "url": "https://doi.org/10.1000/tea",
    "track": "Oral",
}


def each_field(template):
    return "".join(template.format(name=name, value=value) for name, value in WRITTEN.items())


def own_export():
    raw = {"raw_title": EXPECTED["title"], "raw": EXPECTED["abstract"]}
    return json.dumps({**EXPECTED, **raw, "paperpane": {"format": 1}})


FILES = {
    "list.json": json.dumps([WRITTEN]),
    "sheet.csv": each_field("{name},") + "\n" + each_field('"{value}",'),
    "feed.xml": "<papers><paper>" + each_field("<{name}>{value}</{name}>") + "</paper></papers>",
    "refs.bib": "@misc{tea,\n"
    + each_field("  {name} = {{{value}}},\n").replace("; ", " and ")
    + "}",
    "labels.md": each_field("**{name}:** {value}\n"),
    "table.md": "\n".join(map(each_field, ["| {name} ", "|---", "| {value} "])),
    "backup.jsonl": own_export(),
}


@pytest.fixture(scope="module")
def records(tmp_path_factory):
    folder = tmp_path_factory.mktemp("new_field")
    for name, text in FILES.items():
        (folder / name).write_text(text)
    (folder / "bare.json").write_text('[{"title": "Tea", "theme": "N/A"}]')
    table = Path(fields.__file__).read_text()
    longer_table = table.replace("\n\nFIELDS:", f"{NEW_ROWS}\n\nFIELDS:")
    output = subprocess.check_output(
        [sys.executable, "-c", READ_WITH_TABLE, folder], input=longer_table, text=True
    )
    return json.loads(output)


def test_the_new_rows_are_of_every_kind():
    assert [kind for kind in Kind if f"Kind.{kind.name}," not in NEW_ROWS] == []


@pytest.mark.parametrize("file_name", FILES)
def test_new_rows_are_read(records, file_name):
    record = records[file_name]
    assert {name: record[name] for name in EXPECTED} == EXPECTED


def test_a_field_without_a_value_has_the_default_of_its_row(records):
    record = records["bare.json"]
    assert (record["theme"], record["editors"], record["status"]) == (None, [], "unknown")
