import gzip
import json
import textwrap
from collections import Counter
from itertools import islice

from index.model import Options
from index.sources.read import read
from index.sources.report import Report


def manifest(shared):
    return json.loads((shared / "formats" / "manifest.json").read_text(encoding="utf-8"))


def test_every_file_gives_what_its_manifest_says(shared):
    for expected in manifest(shared):
        report = Report()
        records = list(
            read(shared / "formats" / expected["file"], Options(everything=True), report)
        )
        first = records[0]
        assert (len(records), report.read, report.with_abstract, report.skipped) == (
            expected["records"],
            expected["records"],
            expected["with_abstract"],
            [],
        ), expected["file"]
        assert (first.title, list(first.authors)) == (
            expected["first_title"],
            expected["first_authors"],
        )
        assert " ".join(first.abstract.split()[:6]) == (expected["first_abstract_start"] or "")
        assert first.year == (expected["year"] or first.year), expected["file"]


def test_every_file_reads_the_same_as_gzipped_utf16_with_windows_line_ends(shared, load):
    for expected in manifest(shared):
        path = shared / "formats" / expected["file"]
        saved = gzip.compress(
            path.read_text(encoding="utf-8-sig").replace("\n", "\r\n").encode("utf-16"), 1
        )
        assert load(saved, path.name + ".gz")[0] == list(read(path, Options(), Report())), path.name


def test_rejected_submissions_are_counted_and_left_out(shared):
    report = Report()
    records = list(read(shared / "formats" / "papercopilot_iclr2018.json", Options(), report))
    assert (len(records), report.read, len(report.skipped)) == (13, 30, 17)
    assert {(record.venue, record.year) for record in records} == {("ICLR", 2018)}


def test_the_corpus_streams(shared):
    report = Report()
    records = list(islice(read(shared / "corpus.jsonl.gz", Options(), report), 2000))
    assert (records[0].venue, records[0].year, records[0].track, report.format) == (
        "ACML",
        2010,
        "Poster",
        "jsonl",
    )
    assert 0 < report.fraction < 0.05


def test_the_lists_joined_by_cat_keep_their_venues(shared, load):
    records, _ = load(b"".join(path.read_bytes() for path in sorted((shared / "seeds").iterdir())))
    assert Counter((record.venue, record.year) for record in records) == {
        ("ICML", 2025): 19,
        ("ICML", 2026): 19,
        ("ICLR", 2026): 38,
        ("NeurIPS", 2026): 19,
    }


def test_the_lists_read_the_same_wrapped(shared, load):
    for path in (shared / "seeds").iterdir():
        text = path.read_text(encoding="utf-8")
        records, _ = load(text)
        assert load(text.replace("\n\n", "\n"))[0] == records
        for width in (60, 72, 80, 100, 120):
            wrapped = "\n\n".join(
                textwrap.fill(part, width, break_long_words=False) for part in text.split("\n\n")
            )
            assert load(wrapped)[0] == records, (path.name, width)
