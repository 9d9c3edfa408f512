"""A nickname brings up the paper that introduced it."""

import pytest


def paper(title, year, abstract):
    return {"title": title, "year": year, "abstract": abstract, "venue": "ICML"}


def followers(nickname, long_form, since):
    return [
        paper(
            f"{adjective} {nickname}",
            since + years,
            f"{long_form} ({nickname}) is slow. We propose a {adjective} {nickname}, as {nickname} "
            f"matters and {nickname} is everywhere.",
        )
        for years, adjective in enumerate(["Faster", "Smaller", "Safer", "Fairer"])
    ]


PAPERS = [
    *followers("SSM", "Sock sorting machine", 2021),
    *followers("TBF", "Tea brewing flow", 2020),
    paper("Pairs at Last", 2020, "We propose a sock sorting machine (SSM). It finds pairs."),
    paper("Tea Brewing Flows for the Home", 2019, "We show how leaves meet water."),
    paper("SHAPE: A Method", 2018, "We propose Socks Held At Proper Ends (SHAPE)."),
    paper("Shapley for Laundry", 2018, "We share the work by Shapley values."),
    *(paper(f"Filler {year}", year, f"Nothing happened in {year}.") for year in range(2015, 2020)),
]


@pytest.fixture(scope="module")
def library(library_of):
    return library_of(PAPERS)


@pytest.mark.parametrize(
    "query", ["ssm", "SSM", "SSM ", "the original SSM paper", "ssm venue:icml"]
)
def test_the_paper_that_proposed_it_leads_those_that_use_it_more(library, query):
    listing = library.search(query)
    assert [listing[0].title, len(listing)] == ["Pairs at Last", 5]


def test_a_paper_with_no_year_is_not_taken_for_the_earliest(library_of):
    same = "We propose a sock sorting machine (SSM). It finds {}."
    papers = [
        paper("Undated", None, same.format("toes")),
        paper("Dated", 2020, same.format("heels")),
    ]
    assert library_of([*PAPERS[:4], *papers]).search("ssm")[0].title == "Dated"


def test_the_origin_need_not_use_the_nickname(library):
    assert library.search("tbf")[0].title == "Tea Brewing Flows for the Home"


@pytest.mark.parametrize("query", ['"TBF"', "tbf year:2020.."])
def test_quotes_and_filters_keep_the_origin_out(library, query):
    assert len(library.search(query)) == 4


def test_a_word_that_only_shares_a_stem_gets_a_question_and_no_origin(library):
    assert library.search("shapely").notes == ["shapely is rare here: did you mean shapley?"]


@pytest.mark.parametrize("query", ["shapes", "sharing", "shapley"])
def test_an_ordinary_form_of_a_word_is_not_questioned(library, query):
    assert not [note for note in library.search(query).notes if "did you mean" in note]
