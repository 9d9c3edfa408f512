import gzip
import json
import os
import random
import subprocess
import sys

import pytest

from index.errors import Problem
from index.model import Options
from index.sources import limits, report
from index.sources.read import read
from index.sources.report import Report
from tests.needs import ROOT

LINE = '{"title": "T", "abstract": "We show.", "venue": "ICML", "year": 2020}\n'


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (b"\xef\xbb\xbf \r\n", "the file is empty"),
        (random.Random(1).randbytes(2000), "a binary file, not text"),
        (bytes(2000), "a binary file, not text"),
        (b"%PDF-1.7\n", "a PDF, not a list of papers"),
        (b"\x1f\x8bnot gzip at all", "the compressed file is damaged"),
        (b"ICML 2026 Papers\n", "a heading with no abstracts under it"),
    ],
    ids=range(7),
)
def test_unusable_files(refusal, content, cause):
    assert refusal(content) == cause


def test_paths_that_are_no_files(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, cause in [
        ("pipe", "not a regular file"),
        ("gone", "no such file or directory"),
        ("", "a folder, not a file"),
    ]:
        with pytest.raises(Problem) as raised:
            list(read(tmp_path / name, Options(), Report()))
        assert str(raised.value) == f"{tmp_path / name}: {cause}"


def test_options_override_the_file(load):
    records, _ = load(LINE, venue="nips", year=1999)
    assert (records[0].venue, records[0].year) == ("NeurIPS", 1999)


@pytest.mark.parametrize(
    "form", ["We show number {} here.\n\n", '{{"abstract": "We show number {} here."}}\n']
)
def test_a_cut_gzip_gives_only_whole_records(load, form):
    packed = gzip.compress("".join(map(form.format, range(500))).encode())
    records, told = load(packed[: len(packed) // 2])
    assert len(records) > 100
    assert [record.abstract for record in records] == [
        f"We show number {n} here." for n in range(len(records))
    ]
    assert [skip.reason for skip in told.skipped] == ["the compressed file is cut off"]


def test_records_past_the_limits_are_skipped(load):
    long, longer = (json.dumps({"abstract": "x" * size}) + "\n" for size in (200_001, 5_000_001))
    records, told = load(LINE + long + longer + LINE)
    assert len(records) == 2
    assert told.skipped == [
        ("line 2", "longer than the limit of 200 kB for a title and abstract"),
        ("line 3", "longer than the limit of 5 MB a record"),
    ]


def test_a_file_that_unpacks_past_the_limit_is_refused(refusal, monkeypatch):
    monkeypatch.setattr(limits, "WHOLE_BYTES", 1_000_000)
    assert (
        refusal(gzip.compress(b"We show.\n\n" * 200_000))
        == "larger than the limit of 1 MB unpacked for this format"
    )


def test_skips_are_listed_up_to_a_limit_and_then_counted(load, monkeypatch):
    monkeypatch.setattr(report, "LISTED_SKIPS", 2)
    _, told = load(LINE + "{}\n" * 10)
    assert (told.skip_count, len(told.skipped), told.skipped[-1]) == (
        10,
        3,
        ("further on", "8 more, not listed"),
    )


def test_no_format_is_imported_until_it_is_needed():
    slow = {"xml", "pylatexenc", "chardet", "index.sources.formats.bibtex.entries"}
    code = "import sys, index.sources.read; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert slow & set(imported.split()) == set()


def test_a_long_run_of_bad_records_ends_the_reading(load, monkeypatch):
    monkeypatch.setattr(limits, "BAD_RUN", 3)
    records, told = load(LINE + "{}\n{}\n" + LINE + "{}\n" * 3 + LINE)
    assert len(records) == 2
    assert told.skipped[-1] == ("after line 7", "not read: 3 records in a row were unusable")


@pytest.mark.parametrize(
    ("around", "record"),
    [
        ("[%s]", '{"title": "%s"},\n'),
        ("%s", "@misc{key, title = {%s}}\n"),
        ("%s", "TY  - JOUR\nTI  - %s\nER  - \n"),
        ("<feed>%s</feed>", "<entry><title>%s</title></entry>\n"),
    ],
)
def test_a_record_past_the_raw_limit_costs_only_itself(load, monkeypatch, around, record):
    monkeypatch.setattr(limits, "RAW_RECORD", 20_000)
    titles = ["First", "x" * 30_000, "Last"]
    records, told = load(around % "".join(record % title for title in titles))
    assert [paper.title for paper in records] == ["First", "Last"]
    assert [skip.reason for skip in told.skipped] == [limits.RAW_TOO_LONG]
