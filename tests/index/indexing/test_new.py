"""What is new: the papers that have arrived since the user last cleared them."""

import shutil

import numpy as np
import pytest

from tests.lists import record, write_records


@pytest.fixture
def add(cli, tmp_path):
    def add(name, *records):
        cli.ok("add", write_records(tmp_path / f"{name}.jsonl", records))

    return add


def new(cli):
    return [hit["title"].split()[-1] for hit in cli.hits("is:new")]


def test_neither_the_sample_nor_a_first_import_is_news(cli, add):
    assert cli.hits() and new(cli) == []
    add("first", record(0), record(1))
    assert new(cli) == []


def test_papers_are_new_until_cleared_whatever_becomes_of_the_index(cli, add, home):
    add("first", record(0))
    add("second", record(0), record(1))
    add("third", record(2))
    assert new(cli) == ["topic1x", "topic2x"]
    shutil.rmtree(home / "cache")
    assert new(cli) == ["topic1x", "topic2x"]
    assert "2 papers" in cli.ok("seen").err
    shutil.rmtree(home / "cache")
    assert new(cli) == []


def test_a_revision_or_another_version_of_a_seen_paper_is_no_news(cli, add):
    add("first", record(0), record(1, abstract=""))
    add("second", record(1))
    add("first", record(0, abstract=record(0)["abstract"] + " The code is public."))
    assert len(cli.hits()) == 2 and new(cli) == []


def test_format_1_is_a_sorted_array_of_ids(cli, add, home):
    add("first", record(0), record(1))
    seen = np.array([int(cli.one("topic1x")["id"], 16)], np.uint64)
    np.save(home / "data" / "seen-ids-1.npy", seen)
    assert new(cli) == ["topic0x"]


@pytest.mark.parametrize("content", [None, b"", b"garbage"])
def test_without_a_usable_file_it_starts_from_what_was_there(cli, add, home, content):
    add("first", record(0))
    file = home / "data" / "seen-ids-1.npy"
    file.unlink() if content is None else file.write_bytes(content)
    assert new(cli) == []
    add("second", record(1))
    assert new(cli) == ["topic1x"]
