import csv
import io
import json
import re
import subprocess
import sys
from dataclasses import replace
from itertools import islice, repeat
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from index.errors import Problem
from index.export.citation_keys import key_choices
from index.export.exporter import export
from index.export.marked_paper import MarkedPaper
from index.model import EXPORT_FORMATS, FIELDS, Marks, Options, Paper, Span, format_for
from index.sources.read import read
from index.sources.report import Report
from index.state.exchange.restoring import restore
from index.state.exchange.stamping import Stamping
from index.state.store import StateStore
from tests.needs import ROOT

FORMAT_1 = Path(__file__).with_name("format-1.jsonl")


def written(format, *entries):
    return "".join(export(entries, format))


def everywhere(text):
    paper = Paper(
        "id",
        text,
        text,
        text,
        title=text,
        raw_title=text,
        name=text,
        authors=(text,),
        venue=text,
        year=2026,
        url=text,
        track=text,
        keywords=(text,),
        links=(text,),
    )
    return MarkedPaper(paper, Marks("keep", text, (text,)), key=next(key_choices(paper)))


def test_markdown(titled, untitled):
    assert written("markdown", titled, untitled).split("\n\n") == [
        "### β-Sieve: Sifting with GPUs & 50% Less Sand",
        "É. van Author; Writer, B. · ICML 2026 · Oral",
        "We **sift** sand in O(n²). See https://example.org/a_b.",
        "<https://example.org/paper>",
        "**Mark:** keep · **Tags:** to-read",
        "> Try it.\n> Ask for data.",
        "### counts pebbles",
        "ICLR 2026 · *Untitled; headline derived from the abstract*",
        "We count pebbles.\n",
    ]


def test_markdown_escapes_no_more_than_it_must():
    text = "[CLS] and C_d cost $5 (~3 < 4) in R&D, x* <think>"
    expected = r"[CLS] and C_d cost $5 (~3 < 4) in R&D, x\* \<think>"
    entry = MarkedPaper(Paper("id", "H", text, title="H"), Marks())
    assert written("markdown", entry) == f"### H\n\n{expected}\n"


MARKUP = st.sampled_from([*"*_`\\[]()<>!#-+=~$&;:.|1aμ ", "amp;", "<b>", "**"])
STYLES = st.sampled_from(["bold", "italic", "code"])
SPANS = st.builds(Span, st.integers(0, 9), st.integers(0, 14), STYLES)


@given(st.lists(MARKUP, max_size=14), st.lists(SPANS))
def test_markdown_reads_back_as_the_same_text(pieces, spans):
    text = " ".join("".join(pieces).split()) or "a"
    paper = Paper("id", text, text, title=text, spans=tuple(spans))
    markdown = written("markdown", MarkedPaper(paper, Marks()))
    tokens = MarkdownIt().enable("strikethrough").parse(markdown)
    blocks = [token.type for token in tokens if token.nesting == 1]
    assert blocks == ["heading_open", "paragraph_open"]
    shown = [text_of(token) for token in tokens if token.children]
    assert shown == [text, text]


def text_of(token):
    return "".join(child.content for child in token.children)


def test_text(titled, untitled):
    assert written("text", titled, untitled).split("\n\n") == [
        "β-Sieve: Sifting with GPUs & 50% Less Sand\n"
        "É. van Author; Writer, B. · ICML 2026 · Oral\n"
        "https://example.org/paper",
        "We sift sand in O(n²). See https://example.org/a_b.",
        "Mark: keep\nTags: to-read\nNote: Try it.\nAsk for data.",
        "---",
        "counts pebbles [Untitled; headline derived from the abstract]\nICLR 2026",
        "We count pebbles.\n",
    ]


def test_ris(titled, untitled):
    assert written("ris", titled, untitled).splitlines() == [
        "TY  - CONF",
        "ID  - 0123456789ab",
        "TI  - β-Sieve: Sifting with GPUs & 50% Less Sand",
        "AU  - van Author, É.",
        "AU  - Writer, B.",
        "T2  - ICML",
        "PY  - 2026",
        "UR  - https://example.org/paper",
        "C3  - International Conference on Machine Learning",
        "AB  - We sift sand in O(n²). See https://example.org/a_b.",
        "KW  - to-read",
        "KW  - sand",
        "LB  - keep",
        "N1  - Try it. Ask for data.",
        "ER  - ",
        "",
        "TY  - CONF",
        "ID  - ba9876543210",
        "T2  - ICLR",
        "PY  - 2026",
        "C3  - International Conference on Learning Representations",
        "AB  - We count pebbles.",
        "N1  - Untitled; headline derived from the abstract: counts pebbles",
        "ER  - ",
    ]


def test_no_text_can_end_a_ris_record():
    entry = everywhere("x\nER  - \rER  - \u2028ER  - ")
    assert written("ris", entry).splitlines().count("ER  - ") == 1


def test_csv(titled, untitled):
    first, second = csv.DictReader(io.StringIO(written("csv", titled, untitled)))
    assert first == dict.fromkeys(FIELDS, "") | {
        "id": "0123456789ab",
        "title": "β-Sieve: Sifting with GPUs & 50% Less Sand",
        "derived_headline": "",
        "authors": "É. van Author; Writer, B.",
        "venue": "ICML",
        "year": "2026",
        "track": "Oral",
        "url": "https://example.org/paper",
        "mark": "keep",
        "tags": "to-read",
        "note": "Try it.\nAsk for data.",
        "abstract": "We sift sand in O(n²). See https://example.org/a_b.",
        "keywords": "sand",
        "links": "https://example.org/a_b",
    }
    assert (second["title"], second["derived_headline"]) == ("", "counts pebbles")


@pytest.mark.parametrize(
    "start", ["=", "+", "-", "@", "＝", " =", "\t=", "\r=", "\x1b[0m=", "\x00+"]
)
def test_a_csv_cell_never_becomes_a_formula(start):
    row = next(csv.DictReader(io.StringIO(written("csv", everywhere(f"{start}SUM(A1)")))))
    assert set(row.values()) == {"id", "", "2026", "keep", f"'{start[-1]}SUM(A1)"}


def test_json_lines_keeps_every_key_of_format_1(titled, untitled):
    lines = written("jsonl", titled, untitled).splitlines()
    for line, fixed in zip(lines, FORMAT_1.read_text().splitlines(), strict=True):
        earlier = json.loads(fixed)
        earlier["paperpane"]["format"] = 3
        assert json.loads(line).items() >= earlier.items()


def test_a_format_1_export_brings_its_papers_and_marks(titled, untitled, tmp_path):
    first, second = read(FORMAT_1, Options(), Report())
    assert (first.abstract, first.title) == (titled.paper.raw, titled.paper.raw_title)
    assert (second.abstract, second.title) == ("We count pebbles.", None)
    store = StateStore(tmp_path)
    restore(store, [(titled.paper, first.backup), (untitled.paper, second.backup)], Options())
    assert store.snapshot().by_id == {"0123456789ab": titled.marks}
    assert Stamping(store).of(titled.paper).items() >= titled.stamps.items()


@pytest.mark.parametrize("format", EXPORT_FORMATS)
def test_no_export_holds_what_a_terminal_would_obey(format):
    entry = everywhere("a\x1b[2J\x1b]52;c;eA==\x07\x9b1m\x90\x7f\x00\r\u202e\ud800z\x1b[")
    output = written(
        format, entry, MarkedPaper(replace(entry.paper, id="other", title=None), entry.marks)
    )
    assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e\ud800]", output.replace("\r\n", ""))


@pytest.mark.parametrize("format", sorted(EXPORT_FORMATS.keys() - {"list", "plan", "ics"}))
def test_exports_that_need_not_group_stream(format, titled):
    assert next(islice(export(repeat(titled), format), 1)).endswith("\n")


def test_formats_by_suffix_and_name():
    names = ["a.md", "a.BIB", "a.ris", "a.csv", "a.b.jsonl", "a.txt", "a.json", "md"]
    assert [format_for(Path(name)) for name in names] == [
        *"markdown bibtex ris csv jsonl text".split(),
        None,
        None,
    ]
    with pytest.raises(Problem, match="unknown format 'file': choose from cite, list, markdown"):
        export([], "file")


def test_the_table_and_the_store_import_nothing_heavy():
    modules = "index.model, index.export.file, index.state.store"
    code = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    heavy = {"pylatexenc", "bibtexparser", "markdown_it", "numpy", "index.export.bibtex"}
    assert not heavy & set(loaded)
