import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from index.model import Record

ABSTRACTS = [
    "We study Lévy flights in state-of-the-art solvers. "
    "Our method, FlyNet, costs $O(n \\log n)$ and wins by 17.9%.",
    "Kettles are slow. This paper shows that watching them, as at ICML 2025, "
    "does not help before or after tea.",
    "Can a small model count spoons? We find that it can, with code at https://example.org/spoons",
]
CLEAN = "\n\n".join(["ICML 2026 Papers", *ABSTRACTS])
PAPERS = [Record(abstract, venue="ICML", year=2026) for abstract in ABSTRACTS]
TITLES = [
    "FlyNet: Fast Flights for Solvers",
    "Does watching a kettle help?",
    "Counting spoons with small models",
]


def wrapped(text, width):
    return "\n".join(
        textwrap.fill(line, width, break_long_words=False) for line in text.split("\n")
    )


SAVED = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "windows-1252": CLEAN.encode("cp1252"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "blank lines": "\n \n" + CLEAN.replace("\n\n", "  \n\t\n\n\n") + "\n\n",
    "wrapped": wrapped(CLEAN, 42),
    "one a line": CLEAN.replace("\n\n", "\n"),
    "no gap under the heading": CLEAN.replace("\n\n", "\n", 1),
    "indented": textwrap.indent(wrapped(CLEAN, 60), "    "),
    "rules": CLEAN.replace("\n\n", "\n\n---\n\n"),
    "underlined": CLEAN.replace("Papers", "Papers\n================"),
    "numbered": "\n\n".join(
        ["ICML 2026 Papers", *(f"{n}. {text}" for n, text in enumerate(ABSTRACTS, 1))]
    ),
    "labelled": "\n\n".join(["ICML 2026 Papers", *(f"Abstract: {text}" for text in ABSTRACTS)]),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_list_reads_the_same_however_it_was_saved(load, name):
    records, report = load(SAVED[name])
    assert (records, report.read, report.skipped, report.fraction) == (PAPERS, 3, [], 1.0)


@pytest.mark.parametrize(
    ("heading", "edition"),
    [
        ("# ICML 2026", ("ICML", 2026)),
        ("icml 2026 papers", ("ICML", 2026)),
        ("NeurIPS'25 accepted papers", ("NeurIPS", 2025)),
        ("**NIPS2017**", ("NeurIPS", 2017)),
        ("Accepted papers at ICLR 2026:", ("ICLR", 2026)),
        ("ICML 2026 (Seoul)", ("ICML", 2026)),
        ("International Conference on Machine Learning 2024", ("ICML", 2024)),
        ("TeaConf 2031 Papers", ("TeaConf", 2031)),
        ("CVPR Papers", ("CVPR", None)),
    ],
)
def test_headings(load, heading, edition):
    records, _ = load(CLEAN.replace("ICML 2026 Papers", heading))
    assert [(record.venue, record.year) for record in records] == [edition] * 3


@pytest.mark.parametrize(
    ("name", "options", "edition"),
    [
        ("nips2018.txt", {}, ("NeurIPS", 2018)),
        ("my_iclr_26.txt", {}, ("ICLR", 2026)),
        ("reading_group-2024.txt", {}, ("reading group", 2024)),
        ("list.txt", {"venue": "nips", "year": 2020}, ("NeurIPS", 2020)),
        ("list.txt", {"venue": "ICML 2026"}, ("ICML", 2026)),
    ],
)
def test_without_a_heading_the_name_or_the_options_give_the_venue(load, name, options, edition):
    records, _ = load("\n\n".join(ABSTRACTS), name, **options)
    assert [(record.venue, record.year) for record in records] == [edition] * 3


@pytest.mark.parametrize(("under", "between"), [("\n", "\n\n"), ("\n\n", "\n\n"), ("\n", "\n")])
@pytest.mark.parametrize("mark", ["", "## "])
def test_a_title_above_an_abstract(load, under, between, mark):
    papers = [
        mark + title + under + abstract for title, abstract in zip(TITLES, ABSTRACTS, strict=True)
    ]
    records, _ = load(between.join(["ICML 2026 Papers", *papers]))
    assert [(record.title, record.abstract) for record in records] == list(
        zip(TITLES, ABSTRACTS, strict=True)
    )


def test_a_title_above_a_wrapped_abstract(load):
    papers = [
        f"{title}\n{wrapped(abstract, 60)}"
        for title, abstract in zip(TITLES, ABSTRACTS, strict=True)
    ]
    records, _ = load("\n\n".join(["ICML 2026 Papers", *papers]))
    assert [(record.title, record.abstract) for record in records] == list(
        zip(TITLES, ABSTRACTS, strict=True)
    )


@pytest.mark.parametrize(
    "heading", ["NAACL 2025 Papers", "# NAACL 2025", "\ufeffNAACL 2025", "naacl 2025 papers"]
)
@pytest.mark.parametrize("last", ["It ends here.", "See https://example.org/code"])
def test_a_heading_glued_on_by_cat(load, heading, last):
    records, _ = load(f"ICML 2026 Papers\n\nWe begin. {last}{heading}\n\nWe go on.")
    assert records == [
        Record(f"We begin. {last}", venue="ICML", year=2026),
        Record("We go on.", None, authors=(), venue="NAACL", year=2025),
    ]


def test_a_venue_named_inside_an_abstract_is_no_heading(load):
    records, _ = load(
        "ICML 2026 Papers\n\nWe read all of the\nNAACL 2024 papers\nand found them good."
    )
    assert records == [
        Record("We read all of the NAACL 2024 papers and found them good.", venue="ICML", year=2026)
    ]


def test_subheadings_give_tracks(load):
    records, _ = load(
        "# ICML 2026\n\n## Orals\n\nWe talk.\n\nWe talk too.\n\n## Posters\n\nWe stand."
    )
    assert [(record.venue, record.track) for record in records] == [("ICML", "Oral")] * 2 + [
        ("ICML", "Poster")
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("README", "Lists of abstracts from the spring.\n\nEach was saved by hand."),
        (
            "README.md",
            "# Lists\n\nDrop your lists here.\n\n"
            "## Format\n\nA heading, then one abstract a paragraph.",
        ),
        (
            "README.md",
            "# ICML 2026 Papers\n\nThis folder holds the lists.\n\nYou can add your own.",
        ),
        ("notes.txt", "Remember to book the hotel.\n\nI should ask about the poster printer."),
        ("plot.py", "import sys\n\nfor line in sys.stdin:\n    print(line.strip())\n"),
        ("config.toml", '[tool]\nname = "x"\n\n[other]\nsize = 3\n'),
        ("numbers.txt", "1 2 3\n4 5 6\n"),
    ],
)
def test_other_text_is_refused(refusal, name, text):
    assert "list of" in refusal(text, name)


WORDS = st.sampled_from(
    "we show that models learn Transformers well-known $x^2$ 3.5% naïve of the (LLMs) data,".split()
)
SENTENCES = st.lists(WORDS, min_size=4, max_size=20).map(
    lambda words: f"We {' '.join(words)} here."
)


@given(
    st.lists(st.lists(SENTENCES, min_size=1, max_size=5).map(" ".join), min_size=2, max_size=5),
    st.integers(40, 120),
)
def test_wrapping_changes_nothing(load, abstracts, width):
    records, _ = load(wrapped("\n\n".join(["ICML 2026 Papers", *abstracts]), width))
    assert [(record.title, record.abstract) for record in records] == [
        (None, abstract) for abstract in abstracts
    ]


def test_wrapped_abstracts_with_no_gaps_need_an_indent(load, refusal):
    abstracts = [ABSTRACTS[0]] * 4
    assert refusal(wrapped("\n".join(["ICML 2026 Papers", *abstracts]), 70)) == (
        "ambiguous: the wrapped lines from line 2 need a blank line between abstracts"
    )
    records, _ = load(wrapped("\n  ".join(["ICML 2026 Papers", *abstracts]), 70))
    assert [record.abstract for record in records] == abstracts
