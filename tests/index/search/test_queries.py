"""The query language, on a library small enough to know every answer."""

import re
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from index.search.query.tree import QueryField
from tests.needs import ROOT


def paper(title, abstract, venue="ICML", year=2026, **more):
    return {"title": title, "abstract": abstract, "venue": venue, "year": year, **more}


PAPERS = [
    paper(
        "Alpha",
        "A neural operator for partial differential equations (PDEs).",
        authors=["Author, Alma"],
    ),
    paper("Bravo", "An operator acts on a neural PDE solver in C++.", year=2025, track="Oral"),
    paper(
        "Charlie", "Fine-tuning GPT-2 with k-means. See https://github.com/example/x", "ICLR", 2024
    ),
    paper(
        "Delta",
        "Finetuning a diffusion model in C, a survey of optimisation.",
        "ICLR",
        authors=["B. Writer"],
    ),
    paper(
        "Echo",
        "Fine tuning of SE(3) diffusion for Schrödinger bridges, with ε-greedy Q-learning.",
        "NeurIPS",
    ),
    paper(
        "Diffusion on GPT2", "Self-supervised learning (SSL) meets optimization.", "NeurIPS", 2023
    ),
    paper(
        "Golf",
        "Semi-supervised learning (SSL) on 3D graphs, against ZipNet, ZipNet and ZipNet.",
        "NeurIPS",
        2023,
    ),
    paper(
        "ZipNet: Hotel",
        "Plain self-supervised learning of a partial differential equation.",
        "Journal of X",
        None,
    ),
]
MARKS = {
    "Alpha": {"mark": "keep", "note": "Ask about the Baselines"},
    "Bravo": {"mark": "maybe"},
    "Charlie": {"mark": "skip"},
    "Delta": {"tags": ["to-read"]},
}
STAMP = "2026-01-01T00:00:00.000000Z"


def exported(record):
    """As a line of paperpane's own export, whose marks are restored when it is read."""
    stamps = {"format": 1, "decision": STAMP, "note": STAMP, "tags": {"to-read": STAMP}}
    own = {"raw": record["abstract"], "raw_title": record["title"], "paperpane": stamps}
    return record | own | MARKS.get(record["title"], {})


@pytest.fixture(scope="module")
def library(library_of):
    return library_of([exported(record) for record in PAPERS])


def found(library, query):
    """Each paper by a letter: its title's initial, but F for the sixth and H for the last."""
    letters = dict(zip((p["title"] for p in PAPERS), "ABCDEFGH", strict=True))
    return "".join(letters[paper.title] for paper in library.search(query).top())


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", "ABCDEFGH"),
        ("neural operators", "AB"),
        ('"neural operators"', "A"),
        ('"neural oper', "A"),
        ('"neural operation"', ""),
        ("diffusion -survey", "EF"),
        ("-diffusion", "ABCGH"),
        ("NOT (diffusion OR neural)", "CGH"),
        ("diffusion survey OR bridges", "DE"),
        ("diff*", "ADEFH"),
        ("neural op", "AB"),
        ("the solver", "B"),
        ("title:diffusion", "F"),
        ("title:diff", "F"),
        ('author:"alma author"', "A"),
        ("author:wri", "D"),
        ("venue:icml", "AB"),
        ("venue:ic", "ABCD"),
        ("venue:nips year:2023", "FG"),
        ('venue:"ICLR 2024"', "C"),
        ("venue:iclr24", "C"),
        ("venue:journal", "H"),
        ("year:2024..2025", "BC"),
        ("year:..2023", "FG"),
        ("year:2025..", "ABDE"),
        ("year:none", "H"),
        ("track:oral", "B"),
        ("has:code", "C"),
        ("is:kept OR is:maybe", "AB"),
        ("is:skipped", "C"),
        ("is:marked", "ABCD"),
        ("is:unread", "DEFGH"),
        ("tag:to-read", "D"),
        ("note:baselines", "A"),
        ("C++", "B"),
        ("SE(3)", "E"),
        ("3D", "G"),
        ("kmeans", "C"),
        ("k means", "C"),
        ("Q-learning", "E"),
        ("epsilon-greedy", "E"),
        ("schrodinger", "E"),
        *((query, "CF") for query in ("GPT-2", "gpt2", "gpt 2")),
        *((query, "CDE") for query in ("fine-tuning", "finetuning", "fine tuning", "fine-tuned")),
        *((query, "DF") for query in ("optimization", "optimisation")),
        *((query, "ABH") for query in ("PDE", "pdes", "partial differential equations")),
        ('"PDE"', "B"),
        ('"partial differential equations"', "AH"),
        ("SSL", "FG"),
        ("self-supervised learning", "FH"),
        ('"difusion"', ""),
        ("zzzzqq", ""),
        ("diffusion -diffusion", ""),
    ],
)
def test_what_is_found(library, query, expected):
    assert "".join(sorted(found(library, query))) == expected


@pytest.mark.parametrize(
    ("query", "expected", "note"),
    [
        ("difusion", "DEF", "corrected difusion to diffusion"),
        ("diffrentail ", "AH", "corrected diffrentail to differential"),
        ("neur solver", "B", "took neur as neur*"),
        ("writer", "D", "writer: an author"),
        ("PDE", "ABH", "PDE: also partial differential equations"),
        (
            "SSL",
            "FG",
            "SSL has several meanings, so none was added: "
            "self supervised learning, semi supervised learning",
        ),
        ("solver bridges", "BE", "no paper has both words: showing those with 1"),
        ("rating:>6", "", f"rating: no such field; try {' '.join(QueryField)}"),
        ("neural auther:alma", "", "auther: no such field; did you mean author:?"),
        ("venue:icml1999", "", "venue:icml1999: no such edition"),
        ("is:nonsense", "", "is:nonsense: try kept, maybe, skipped, marked, read, unread, new"),
    ],
)
def test_every_liberty_is_told(library, query, expected, note):
    assert "".join(sorted(found(library, query))) == expected
    assert library.search(query).notes == [note]


def test_a_long_form_is_told_as_that_of_the_corrected_word(library):
    assert library.search("pdex ").notes == [
        "corrected pdex to pde",
        "pde: also partial differential equations",
    ]


def test_a_word_that_is_found_is_never_corrected(library):
    assert library.search("solver ").notes == []


@pytest.mark.parametrize(
    ("query", "first"), [("neural operator", "A"), ("diffusion", "F"), ("zipnet", "H")]
)
def test_neighbours_titles_and_names_rank_first(library, query, first):
    assert found(library, query)[0] == first


@pytest.fixture(scope="module")
def small_words(library_of):
    return library_of(
        [
            paper(
                "More Attention Is All You Need, Attention",
                "A distribution of distribution data, in formation.",
            ),
            paper(
                "Attention Is All You Need",
                "We study in-context learning (ICL) out-of-distribution, at some length.",
            ),
            paper("Third", "ICL helps A* search with information."),
            paper(
                "Fourth",
                "In-context learning of a beam search, "
                "which rules out a distribution of distributions.",
            ),
        ]
    )


@pytest.mark.parametrize(
    ("query", "titles"),
    [
        ("attention is all you need", ["Attention", "More"]),
        ("out of distribution", ["Attention", "Fourth"]),
        ("ICL", ["Attention", "Third", "Fourth"]),
        ("in context learning", ["Attention", "Fourth", "Third"]),
        ("A* search", ["Third"]),
        ("in formation ", ["More"]),
        ("venue:icml venue:iclr", []),
    ],
)
def test_small_words_count_where_they_belong_to_a_term(small_words, query, titles):
    assert [paper.title.split()[0] for paper in small_words.search(query).top()] == titles


def test_orders_and_counts(library):
    results = library.search("optimization OR neural")
    assert [paper.year for paper in results.sorted_by("year").top()] == [2026, 2026, 2025, 2023]
    assert [paper.title for paper in results.sorted_by("source").top(3)] == [
        "Alpha",
        "Bravo",
        "Delta",
    ]
    counts = {edition.label: papers for edition, papers in results.editions().items()}
    assert counts == {"ICLR 2026": 1, "ICML 2026": 1, "ICML 2025": 1, "NeurIPS 2023": 1}


def test_the_first_page_is_the_start_of_the_whole_order(library_of):
    library = library_of([f"Common {'rare ' * (n % 3)}text number w{n}." for n in range(500)])
    first_page = list(library.search("common OR rare").top(200))
    everything = list(library.search("common OR rare").top())
    assert first_page == everything[:200]


@pytest.mark.parametrize(
    ("query", "text", "marked"),
    [
        ("operators", "An operator’s norm", ["operator"]),
        (
            "PDE",
            "Partial differential equations, or PDEs",
            ["Partial differential equations", "PDEs"],
        ),
        ("difusion -survey", "A diffusion survey", ["diffusion"]),
        ("finetuning", "Fine-tuning, fine tuning, fine", ["Fine-tuning", "fine tuning"]),
        ("schro", "ε Schrödinger", ["Schrödinger"]),
    ],
)
def test_highlights(library, query, text, marked):
    spans = library.search(query).highlights.spans(text)
    assert [text[start:end] for start, end in spans] == marked


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("a ven", "a venue:"),
        ("venue:ne", "venue:neurips"),
        ("-is:k", "-is:kept"),
        ("tag:t", "tag:to-read"),
        ("xy", None),
    ],
)
def test_completion(library, typed, completed):
    assert library.complete(typed) == completed


def test_a_paper_stays_listed_while_its_words_are_typed(library):
    for letter, record in zip("ABCDEFGH", PAPERS, strict=True):
        text = record["abstract"].partition(" (")[0].partition(" See")[0]
        for end in range(1, len(text) + 1):
            assert letter in found(library, text[:end]), text[:end]


PIECES = [
    *'()"-* :.',
    "OR ",
    "NOT ",
    "AND ",
    "neural",
    "PDE",
    "year:",
    "is:",
    "title:",
    "author:",
    "tag:",
    "id:",
    "20",
]


@cache  # Many queries start alike.
def check_counts(library, query):
    results = library.search(query)
    assert len(list(results.top())) == sum(results.editions().values()) == len(results)


@given(
    st.lists(
        st.sampled_from([*PIECES, "venue:", "has:", "note:"]) | st.text(max_size=4), max_size=12
    ).map("".join)
)
def test_no_input_is_an_error(library, query):
    for end in range(len(query) + 1):
        check_counts(library, query[:end])
    assert len(library.search(query, prose=True)) <= len(PAPERS)


@pytest.mark.parametrize(
    "query", ["(" * 5000, "-(a OR " * 3000, "NOT " * 5000, "a-" * 50_000, "ab " * 50_000, "\udcff½ͅ"]
)
def test_enormous_input_is_answered(library, query):
    assert len(library.search(query)) <= len(PAPERS)


def test_the_manuals_examples(library_of):
    sample = library_of(ROOT / "seeds" / "sample")
    rows = re.findall(
        r"^\| `(.+?)` \| (\d+) \|(?: `(\S+)` first)?",
        (ROOT / "docs" / "search.md").read_text(),
        re.MULTILINE,
    )
    assert len(rows) >= 20
    for query, total, first in rows:
        results = sample.search(query)
        assert (len(results), first and results[0].name) == (int(total), first), query
