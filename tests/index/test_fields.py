"""Every row of the table of fields is read from each kind of file, stored, and backed up."""

import json

import pytest

from index.model import FIELDS
from tests.lists import abstract, write_list

VALUES = {
    "authors": ["A. Author", "B. Writer"],
    "venue": "Teaconf",
    "year": 2024,
    "url": "https://example.org/tea",
    "track": "Oral",
    "keywords": ["tea", "cups"],
    "doi": "10.1000/tea",
    "arxiv": "2401.00001",
    "pdf": "https://example.org/tea.pdf",
    "code": "https://example.org/tea.git",
    "score": 3.5,
    "citations": 0,
    "area": "hot drinks",
    "affiliations": ["Kettle Lab", "Pot Institute"],
    "entry_type": "incollection",
    "container": "Proceedings of Tea",
    "volume": "7",
    "issue": "2",
    "pages": "1-20",
    "publisher": "Leaf Press",
    "source_key": "tea24",
}
WRITTEN = {"title": "Tea for Two Models", "abstract": abstract(1)} | {
    name: "; ".join(value) if isinstance(value, list) else value for name, value in VALUES.items()
}


def each_field(template):
    return "".join(template.format(name=name, value=value) for name, value in WRITTEN.items())


FILES = {
    "list.json": json.dumps([WRITTEN]),
    "sheet.csv": each_field("{name},") + "\n" + each_field('"{value}",'),
    "feed.xml": "<papers><paper>" + each_field("<{name}>{value}</{name}>") + "</paper></papers>",
    "table.md": "\n".join(map(each_field, ["| {name} ", "|---", "| {value} "])),
}


def fields_of(paper):
    return {name: paper[name] for name in FIELDS}


@pytest.mark.parametrize("name", FILES)
def test_every_field_is_read_under_its_own_name(cli, tmp_path, name):
    (tmp_path / name).write_text(FILES[name])
    cli.ok("add", tmp_path / name)
    assert fields_of(cli.one("")) == VALUES


def test_every_field_survives_a_merge_and_a_backup(cli, tmp_path):
    (tmp_path / "list.json").write_text(FILES["list.json"])
    bare = write_list(tmp_path / "bare.txt", [abstract(1)], heading="Teaconf 2024 Papers")
    cli.ok("add", bare, tmp_path / "list.json")
    cli.ok("export", "--output", backup := tmp_path / "backup.jsonl")
    assert fields_of(cli.json("--from", backup, "show", cli.one("")["id"])) == VALUES
