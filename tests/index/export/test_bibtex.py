import gzip
import json
from dataclasses import replace
from itertools import islice

import bibtexparser
import pytest
from hypothesis import given
from hypothesis import strategies as st

from index.export.exporter import export
from index.export.latex import to_latex
from index.export.marked_paper import MarkedPaper
from index.model import Marks, Paper
from index.model.ids import short_hash
from index.text.render.readable import render, render_line


def parsed(*papers, marks=None):
    entries = [MarkedPaper(paper, marks or Marks()) for paper in papers]
    library = bibtexparser.parse_string("".join(export(entries, "bibtex")))
    assert library.blocks == library.entries
    return library.entries


def test_entries(titled, untitled):
    assert "".join(export([titled, untitled, titled], "bibtex")).splitlines() == [
        "@inproceedings{icml2026-0123456789ab,",
        r"  title = {{{$\beta$}-Sieve}: Sifting with {GPUs} \& 50\% Less Sand},",
        r"  author = {van Author, {\'{E}}. and Writer, B.},",
        "  booktitle = {ICML},",
        "  year = {2026},",
        "  url = {https://example.org/paper},",
        r"  abstract = {We sift sand in O(n{{\textsuperscript{2}}}). "
        r"See https://example.org/a\_b.},",
        "  keywords = {to-read, sand},",
        "  annote = {Try it. Ask for data.},",
        "  mark = {keep},",
        "}",
        "",
        "@misc{iclr2026-ba9876543210,",
        "  key = {ba9876543210},",
        "  howpublished = {ICLR 2026},",
        "  year = {2026},",
        "  note = {Untitled; headline derived from the abstract: counts pebbles},",
        "  abstract = {We count pebbles.},",
        "}",
    ]


def test_a_key_survives_gaining_a_title_and_authors(untitled):
    [entry] = parsed(replace(untitled.paper, title="Pebbles", authors=("A. Author",)))
    assert entry.key == "iclr2026-ba9876543210"


@pytest.mark.parametrize(
    ("venue", "entry_type"), [("JMLR", "article"), ("arXiv", "misc"), ("", "misc")]
)
def test_the_venue_decides_the_type(titled, venue, entry_type):
    assert parsed(replace(titled.paper, venue=venue))[0].entry_type == entry_type


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("5% & #1 $2 a_b", r"5\% \& \#1 \$2 a\_b"),
        (r"\revise{open", r"{\textbackslash}revise{\textbraceleft}open"),
        ("Õ(ε⁻⁵)", r"{\~{O}}({$\varepsilon$}{{\textsuperscript{{$-$}5}}})"),
        ("ℓ₂ ≠ 3×", r"{$\ell$}{{\textsubscript{2}}} {$\neq$} 3{$\times$}"),
        ("θ\u0302 Łễ", r"{$\hat{\theta}$} {\L}{\^{e}}"),
        ("ﬁ ℝ “a”–b\u200b", "fi R ``a''--b"),
        ("中 ∤", "[U+4E2D] [U+2224]"),
    ],
)
def test_latex(text, latex):
    assert to_latex(text) == latex


def test_fields_that_are_never_printed_keep_any_script():
    assert parsed(Paper("id", "H", "中文 5%"))[0]["abstract"] == r"中文 5\%"


def test_names_keep_their_capitals():
    [entry] = parsed(Paper("id", "H", title="A Fast Q-learning ResNet, #GPU and Go2"))
    assert entry["title"] == r"A Fast {Q-learning} {ResNet}, {{}\#GPU} and {Go2}"


@pytest.mark.parametrize(
    ("author", "name"),
    [
        ("A. B. Author", "Author, A. B."),
        ("de la Author, A.", "de la Author, A."),
        ("A. Author Jr.", "Author, Jr., A."),
        ("A. Author, III", "Author, III, A."),
        ("Author, A., Jr.", "Author, Jr., A."),
        ("Author", "Author"),
        ("Author,", "{Author,}"),
        ("Sand and Gravel Lab", "{Sand and Gravel Lab}"),
        ("One, Two, Three, Four", "{One, Two, Three, Four}"),
    ],
)
def test_authors(author, name):
    assert parsed(Paper("id", "H", authors=(author,)))[0]["author"] == name


@given(st.text(st.sampled_from('{}\\%@"#,=\n aA') | st.characters()))
def test_any_text_gives_one_whole_entry(text):
    paper = Paper(
        "id", text, text, title=text, authors=(text, text), venue=text, url=text, year=2026
    )
    [entry] = parsed(paper, marks=Marks("keep", text, (text,)))
    assert entry["mark"] == "keep"
    assert all(
        field.value.isascii()
        for field in entry.fields
        if field.key not in ("abstract", "keywords", "annote")
    )


def test_real_papers_parse_back(shared):
    lists = [path.read_text(encoding="utf-8") for path in sorted((shared / "seeds").iterdir())]
    rows = [{"abstract": abstract} for text in lists for abstract in text.split("\n\n")[1:]]
    with gzip.open(shared / "corpus.jsonl.gz", "rt", encoding="utf-8") as corpus:
        rows += map(json.loads, islice(corpus, 2000))
    papers = [
        Paper(
            short_hash(str(row)),
            "H",
            render(row["abstract"]).text,
            title=render_line(row.get("title", "")) or None,
            authors=tuple(map(render_line, row.get("authors", ()))),
        )
        for row in rows
    ]
    entries = parsed(*papers)
    assert len({entry.key for entry in entries}) == 2095
    assert sum("title" in entry for entry in entries) == 2000
