"""Papers asked for by their authors, year and venue, with no syntax."""

import pytest


def paper(title, authors, year, abstract, venue="ICML"):
    return {"title": title, "authors": authors, "year": year, "abstract": abstract, "venue": venue}


PAPERS = [
    paper("Citing", ["Cy Critic"], 2021, "We speed up the kettle of Penman et al. (2017)."),
    paper("Following", ["Cy Critic"], 2022, "Kettles (Penman, 2017) boil tea by Penman & Scribe."),
    paper("Joined", ["Sam Scribe", "Pat Penman"], 2017, "We fold laundry with diffusion."),
    paper("Namesake", ["Quinn Penman"], 2017, "We count sheep at night.", "NeurIPS"),
    paper("Boiling", ["Pat Penman", "Sam Scribe"], 2017, "Our kettle boils tea quickly."),
    paper("Later", ["Penman, Pat", "Émile van der Typist"], 2019, "We sort socks with diffusion."),
    paper("Abbreviated", ["P. Penman"], 2020, "We iron shirts."),
    paper("Straddled", ["Alma Pat", "Penman Author"], 2023, "We water plants."),
    paper("Long Context for Recipes", ["Cy Critic"], 2023, "A long context helps cooks."),
    paper("Wordless", ["Lee Long", "Adam Author"], 2023, "We knit a scarf in any context."),
    paper("The Adam Optimizer at Home", ["Cy Critic"], 2023, "The Adam optimizer dusts shelves."),
    paper("Tested", ["Cy Critic"], 2023, "We sweep floors on BroomNet 2017."),
    paper("Swept", ["Cy Critic"], 2017, "We mop floors on BroomNet."),
]


@pytest.fixture(scope="module")
def library(library_of):
    return library_of(PAPERS)


def titles(library, query):
    return [paper.title for paper in library.search(query).top()]


@pytest.mark.parametrize(
    "query", ["penman 2017", "2017 penman", "Penman et al. 2017", "(Penman et al., 2017b)"]
)
def test_first_authors_lead_then_coauthors_then_papers_that_cite_them(library, query):
    found = titles(library, query)
    assert set(found[:2]) == {"Boiling", "Namesake"}
    assert found[2] == "Joined"
    assert set(found[3:]) == {"Citing", "Following"}


def test_among_namesakes_the_paper_that_is_cited_comes_first(library):
    assert titles(library, "penman 2017")[0] == "Boiling"


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("penman scribe", ["Boiling", "Joined", "Following"]),
        ("scribe and penman", ["Joined", "Boiling", "Following"]),
        ("penman neurips 2017", ["Namesake"]),
        ("penman nips17", ["Namesake"]),
        ("penman 2017 diffusion", ["Joined"]),
        ("penman2019sort", ["Later"]),
        ("van der typist", ["Later"]),
        ("emile typist", ["Later"]),
        ("penman 2017 venue:neurips", ["Namesake"]),
    ],
)
def test_names_combine_with_each_other_a_venue_and_a_subject(library, query, expected):
    assert titles(library, query) == expected


@pytest.mark.parametrize(
    "query", ["Pat Penman", "pat penman", "Penman, P.", "P. Penman", "Penman, Pat", "penman pat"]
)
def test_a_name_gives_that_persons_papers_and_no_namesakes(library, query):
    assert titles(library, query) == ["Abbreviated", "Later", "Boiling", "Joined"]


def test_a_name_finds_its_papers_while_it_is_typed(library):
    for typed in ("pat pe", "pat penm", "pat penman 20", "pat penman 201"):
        assert "Boiling" in titles(library, typed), typed


def test_the_author_field_does_not_run_from_one_name_into_the_next(library):
    assert titles(library, 'author:"Pat Penman"') == ["Abbreviated", "Later", "Joined", "Boiling"]
    assert titles(library, 'author:"Scribe Pat"') == []


def test_a_year_that_is_one_off_is_forgiven_and_told(library):
    assert titles(library, "typist 2018") == ["Later"]
    assert "2018: none in that year, so those next to it" in library.search("typist 2018").notes


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("long context", ["Long Context for Recipes"]),
        ("adam optimizer", ["The Adam Optimizer at Home"]),
        ("broomnet 2017", ["Tested"]),
    ],
)
def test_a_word_that_is_also_a_name_or_a_year_leaves_a_topic_alone(library, query, expected):
    assert titles(library, query) == expected
    assert library.search(query).notes == []


def test_the_note_says_how_each_word_was_read(library):
    notes = library.search("penman icml 2017").notes
    assert notes == ["penman: an author", "icml: a venue", "2017: a year"]


@pytest.mark.parametrize(
    "name",
    [
        "Pat Penman (Tea Institute)",
        "Penman, Pat, Jr.",
        "Penman PQ",
        "Penman",
        'Pat "Ink" Penman',
        "Jean-Pat de la Penman-Scribe",
        "王小明",
        "The Tea and Biscuit Team",
    ],
)
def test_the_search_for_an_authors_work_finds_the_paper_that_it_came_from(library_of, name):
    library = library_of([paper("Own", [name], 2020, "We brew."), PAPERS[0]])
    own = library.search("title:own ")[0]
    work = library.authors_of(own)[0]
    assert titles(library, work.query) == ["Own"]
    assert work.papers == 1
