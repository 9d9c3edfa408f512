import pytest

from tests.index.citing.papers import LISTED, conference
from tests.lists import write_records


@pytest.fixture
def library(cli, tmp_path, monkeypatch):
    """Two whole lists and one preprint. The working folder is the manuscript's."""
    papers = [*LISTED, *conference("ICLR", 2022), *conference("ICML", 2024)]
    cli.ok("add", write_records(tmp_path / "lists.jsonl", papers))
    (folder := tmp_path / "paper").mkdir()
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def checked(cli, library):
    """The entries' JSON, by key."""

    def checked(text):
        (library / "refs.bib").write_text(text, encoding="utf-8")
        return {entry["key"]: entry for entry in cli.json("check", "refs.bib")["entries"]}

    return checked
