import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

ROWS = [("First, a Title", "We show one; and more."), ("Second", "We show two.")]


def pairs(loaded):
    return [(record.title, record.abstract) for record in loaded[0]]


@pytest.mark.parametrize(
    "text",
    [
        'title,abstract\n"First, a Title",We show one; and more.\nSecond,We show two.\n',
        'ABSTRACT;Paper Title\n"We show one; and more.";First, a Title\n;\n\nWe show two.;Second',
        "My list\t\n\nTitle \t Abstract\n"
        "First, a Title\tWe show one; and more.\nSecond\tWe show two.\t\t\n",
        "sep=|\n#|Name|Abstract\n1|First, a Title|We show one; and more.\n"
        "#|Name|Abstract\n2|Second|We show two.\n",
        'Title, Summary\n"First, a Title" , "We show one; and more."\nSecond, We show two.\n',
    ],
)
def test_typed_sheets(load, text):
    assert pairs(load(text)) == ROWS


def test_a_title_row_gives_the_venue(load):
    records, _ = load("NIPS 2019 shortlist,\nTitle,Abstract\nA,We show.\n")
    assert (records[0].venue, records[0].year) == ("NeurIPS", 2019)


def test_one_column(load):
    assert pairs(load("Title\nCats, Dogs and Mice\nBirds\n", "a.csv")) == [
        ("Cats, Dogs and Mice", ""),
        ("Birds", ""),
    ]


def test_quotes_as_punctuation(load):
    assert pairs(load('title\tabstract\n"Why" is hard\tWe ask "why".\n')) == [
        ('"Why" is hard', 'We ask "why".')
    ]


def test_a_formula_guard_is_taken_off(load):
    assert pairs(load("title,abstract\n'+1 is enough,'Tis so.\n")) == [("+1 is enough", "'Tis so.")]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ('Bad,"never closed', "a quote is not closed, or not doubled inside a cell"),
        (
            "Bad, really,We show.",
            "3 cells under 2 headings: put quotes around text that holds a separator",
        ),
    ],
)
def test_a_bad_row_costs_only_itself(load, row, reason):
    loaded = load(f'title,abstract\nA,One.\n{row}\nB,"Two."\nC,Three.\n')
    assert (pairs(loaded), loaded[1].skipped) == (
        [("A", "One."), ("B", "Two."), ("C", "Three.")],
        [("line 3", reason)],
    )


def test_refusals(refusal):
    assert (
        refusal("city,size\nA,1\nB,2\n")
        == "no title or abstract recognised; its fields are city, size"
    )
    assert (
        refusal("Title,Abstract,title\nA,B,C\n")
        == "ambiguous: two columns are headed 'Title'; rename one"
    )


CELLS = st.text('ab ,;|\t"\n', max_size=15).map(lambda text: f"A{text}z")


@given(st.lists(CELLS, min_size=1, max_size=5), st.sampled_from(",;|\t"))
def test_whatever_the_csv_module_writes_is_read_back(load, abstracts, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [("abstract", "title"), *((cell, "T") for cell in abstracts)]
    )
    assert pairs(load(text.getvalue())) == [("T", abstract) for abstract in abstracts]


@pytest.mark.parametrize(
    "second",
    [
        "abstract,title\nWe show two.,Second\n",
        "Paper Title,Authors,Abstract\nSecond,Ada Ames,We show two.\n",
        "title,year,type,notes,abstract\nSecond,2020,Abstract,Paper,We show two.\n",
    ],
)
def test_joined_sheets_each_keep_their_own_columns(load, second):
    first = 'title,year,type,abstract\n"First, a Title",2020,Paper,We show one; and more.\n'
    assert pairs(load(first + second)) == ROWS


def test_the_case_of_a_databases_headings_does_not_count(load):
    [record], _ = load("TITLE,SOURCE,VOLUME,ISSUE\nTides,Ebb,1,2\n")
    assert record.venue == "Ebb"


def test_scopus_names_no_author_in_words(load):
    [record], _ = load("Authors,Title\n[No author name available],Tides\n")
    assert record.authors == ()


def test_a_header_stuck_to_a_last_row_costs_only_that_row(load):
    loaded = load("year,title,abstract\n2020,A,One." + "year,title,abstract\n2021,B,Two.\n")
    assert (pairs(loaded), loaded[1].skipped[0].where) == ([("B", "Two.")], "line 2")


@pytest.mark.parametrize("totals", ["Total,,12", ",Grand total:,1.5", "SUM,3,"])
def test_a_row_of_totals_is_no_paper(load, totals):
    loaded = load(f"title,abstract,citations\nTotal Variation,,7\nSum,We add.,5\n{totals}\n")
    assert pairs(loaded) == [("Total Variation", ""), ("Sum", "We add.")]
    assert loaded[1].skipped == [("line 4", "a row of totals")]
