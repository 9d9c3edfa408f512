import pytest
from hypothesis import given
from hypothesis import strategies as st

from index.model import Record

ENTRY = (
    "TY  - CONF\nTI  - A Title\nAU  - Author, A.\nT2  - NIPS\nPY  - 2017///\n"
    "AB  - We show\nAI-based tea.\nER  - \n"
)
PAPER = Record(
    "We show\nAI-based tea.", "A Title", authors=("Author, A.",), venue="NeurIPS", year=2017
)


@pytest.mark.parametrize(
    "text",
    [
        ENTRY * 2,
        "Provider: A Publisher\n\n" + ENTRY * 2,
        (ENTRY * 2).replace("  - ", " - "),
        (ENTRY * 2).replace("  - ", "  – "),
        (ENTRY * 2).replace("ER  - \n", ""),
        (ENTRY * 2).replace("TI ", "T1 ").replace("AB ", "n2 ").replace("TY", "ty"),
        ENTRY.rstrip() + ENTRY,
    ],
)
def test_variants(load, text):
    assert load(text)[0] == [PAPER, PAPER]


def test_an_entry_needs_a_title_or_an_abstract(load):
    records, report = load("TY  - GEN\nAB  - We show.\nER  - \nTY  - GEN\nPY  - 2020\nER  - \n")
    assert (records, report.skipped) == (
        [Record("We show.", venue="saved", is_venue_guessed=True)],
        [("line 4", "no title or abstract")],
    )


@given(
    st.lists(
        st.text("ERTY -ab@{,", max_size=12).map(lambda text: f"A{text}z"), min_size=1, max_size=4
    )
)
def test_any_value_is_read_back(load, abstracts):
    records, _ = load("".join(f"TY  - JOUR\nAB  - {abstract}\nER  - \n" for abstract in abstracts))
    assert [record.abstract for record in records] == abstracts


def test_a_tagged_file_may_open_with_a_space(load):
    [record], _ = load(" PMID- 1\nTI  - A Title\nAB  - We show.\n")
    assert (record.title, record.abstract) == ("A Title", "We show.")


def test_the_semicolon_of_an_entity_separates_nothing(load):
    fields = "AU  - M&uuml;ller, A.\nKW  - Q&amp;A\nAD  - AT&T;Tides &#38; Sand\n"
    [record], _ = load(f"TY  - JOUR\nTI  - A Title\n{fields}ER  - \n")
    assert (record.authors, record.keywords, record.affiliations) == (
        ("M&uuml;ller, A.",),
        ("Q&amp;A",),
        ("AT&T", "Tides &#38; Sand"),
    )
