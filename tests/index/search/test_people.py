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


def test_an_unquoted_name_holds_for_a_sentence(library):
    sentence = "how do we count the sheep at night and boil tea in a kettle"
    found = titles(library, f"author:Pat Penman {sentence}")
    assert found == titles(library, f'author:"Pat Penman" {sentence}')
    assert "Straddled" not in titles(library, "author:Pat Penman how do we water all the plants")


def test_an_unquoted_name_is_taken_whole(library_of):
    library = library_of(
        [
            paper("Longer", ["Pat Penman Scribe"], 2020, "We boil tea."),
            paper("Shorter", ["Pat Penman"], 2020, "We boil tea."),
        ]
    )
    assert titles(library, "author:Pat Penman Scribe tea") == ["Longer"]


def test_a_year_that_is_one_off_is_forgiven_and_told(library):
    assert titles(library, "typist 2018") == ["Later"]
    assert "2018: a year, give or take one" in library.search("typist 2018").notes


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


def test_an_authors_paper_is_found_by_a_name_that_only_later_papers_gave_it(library_of):
    later = [
        paper(f"PotNet {use}", ["Cy Critic"], 2020, f"PotNet boils tea in a kettle for {use}.")
        for use in ("Camping", "Offices")
    ]
    library = library_of([*PAPERS, *later])
    for query in ("penman 2017 potnet", "penman potnet"):
        assert titles(library, query)[0] == "Boiling", query


def test_a_paper_is_found_by_the_year_of_its_preprint_as_others_cite_it(library_of):
    citers = [
        paper(title, ["Cy Critic"], 2020, f"{title} kettles (Penman, 2016).") for title in "AB"
    ]
    coauthored = paper("Early", ["Sam Scribe", "Pat Penman"], 2016, "We paint fences.")
    found = titles(library_of([*PAPERS, *citers, coauthored]), "penman 2016")
    assert found[0] == "Boiling" and "Early" in found


@pytest.mark.parametrize("query", ["sheep neurips", "sheep neurips 20", "neurips 2017 sheep"])
def test_a_subject_combines_with_a_venue_at_every_stage_of_its_year(library, query):
    assert titles(library, query) == ["Namesake"]
    assert "neurips: a venue" in library.search(query).notes


@pytest.mark.parametrize("query", ["Mei-Mei Writer", "Writer Mei-Mei", "Writer III, M."])
def test_one_person_is_found_however_the_sources_order_the_name(library_of, query):
    names = ["Mei-Mei Writer III", "Writer Mei-Mei"]
    library = library_of(
        [paper(name, [name], 2020, f"We knit {n}.") for n, name in enumerate(names)]
    )
    assert len(library.search(query)) == (1 if "," in query else 2)


def test_dotted_initials_are_not_the_given_name_that_they_spell(library_of):
    names = ["B.O. Writer", "Bo Writer"]
    library = library_of(
        [paper(name, [name], 2000 + len(name), f"We knit {len(name)}.") for name in names]
    )
    assert "B.O. Writer" in titles(library, "B.O. Writer")


def test_a_quoted_name_is_text_and_the_note_says_what_to_do(library):
    listing = library.search('"Sam Scribe"')
    assert len(listing) == 0
    assert listing.notes == ["for the papers of Sam Scribe, leave the quotes out"]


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


@pytest.mark.parametrize(
    ("query", "meant", "first"),
    [
        ("penmen kettle", "penman", "Boiling"),
        ("typsit 2019", "typist", "Later"),
        ("scribe penmann 2017 laundry", "penman", "Joined"),
    ],
)
def test_a_misspelt_surname_is_still_an_author(library, query, meant, first):
    assert titles(library, query)[0] == first
    assert library.search(query).notes[0].endswith(f" to {meant}")


def test_a_citation_that_is_nearly_all_names_finds_its_paper(library_of):
    authors = [f"Given{letter} Family{letter}" for letter in "abcdefghijklmnopqrst"]
    library = library_of([*PAPERS, paper("The Tea Dataset", authors, 2020, "We gather leaves.")])
    cited = f"{', '.join(authors)}. 2020. The Tea Dataset. In Proceedings of the Meeting."
    assert titles(library, cited)[0] == "The Tea Dataset"
