"""The map of a list: its areas and subtopics, what is rising, and the lists that it opens."""

from dataclasses import replace

import pytest

from index.errors import Problem
from index.model import Request, Scope
from tests.conference import conference


@pytest.fixture(scope="module")
def library(library_of):
    return library_of(conference())


def map_of(library, query=""):
    return library.browser.overview(library.browser.view(Request(query)))


def sizes(regions):
    return {region.name: len(region) for region in regions}


def titles(overview, region):
    return [paper.title for paper in overview.listing(region).top()]


def with_areas(area_of):
    papers = conference([2026])
    return [{**paper, "area": area_of(number, paper)} for number, paper in enumerate(papers)]


def test_areas_are_named_for_their_subjects_and_hold_every_paper_once(library):
    overview = map_of(library, "year:2026")
    areas = overview.first_page.topics
    assert [len(area) for area in areas] == [40, 24, 16]
    subjects = ["protein folding", "speech recognition", "glacier retreat"]
    for area, subject in zip(areas, subjects, strict=True):
        assert subject in area.name.lower()
        assert all(subject in title for title in titles(overview, area))


def test_an_area_opens_into_subtopics_with_its_oral_first(library):
    overview = map_of(library, "year:2026")
    page = overview.page(overview.first_page.topics[0])
    assert sizes(page.topics) == {"Antibody design": 20, "Ligand docking": 20}
    assert all("antibody" in title for title in titles(overview, page.topics[0]))
    assert page.leading[0].track == "Oral"
    assert overview.listing(page.region)[0] == page.leading[0]


@pytest.mark.parametrize("query", ["", "year:2026", "docking OR voice"])
def test_every_count_is_the_length_of_the_list_that_it_opens(library, query):
    overview = map_of(library, query)
    first = overview.page(overview.first_page.region)
    for page in [first, *map(overview.page, first.topics)]:
        rows = [*page.rising, *page.years, *page.venues]
        for region in [*page.topics, *page.authors, *(row.region for row in rows)]:
            assert len(library.browser.view(overview.request(region)).listing) == len(region)


def test_a_search_in_a_part_stays_in_it(library):
    overview = map_of(library, "year:2026")
    request = overview.request(overview.first_page.topics[0])
    assert len(library.browser.view(replace(request, query="antibo")).listing) == 20
    assert not len(library.browser.view(replace(request, query="glacier")).listing)


@pytest.mark.parametrize("query", ["year:2026", "venue:icml26", 'venue:"ICML 2026"', ""])
def test_what_has_grown_since_the_year_before_is_rising(library, query):
    overview = map_of(library, query)
    rising = overview.page(overview.first_page.region).rising
    [rise] = [rise for rise in rising if "folding" in rise.region.name]
    assert (overview.years, len(rise.region), rise.papers_before) == ((2025, 2026), 40, 4)
    trends = {area.name: area.trend for area in overview.first_page.topics}
    [name] = [name for name, trend in trends.items() if trend and trend.is_rising]
    assert "folding" in name
    assert trends[name].now == 0.5


def test_nothing_rises_without_a_year_before(library):
    overview = map_of(library, "year:2025")
    assert (overview.years, overview.page(overview.first_page.region).rising) == (None, [])


def test_authors_years_and_venues(library):
    overview = map_of(library, "speech OR protein")
    page = overview.page(overview.first_page.region)
    assert sizes(page.authors) == {"Ada Example": 12}
    years = [(region.name, len(region), of) for region, of in page.years]
    assert years == [("2026", 64, 80), ("2025", 28, 52)]
    assert not page.venues  # One venue is no news.


def test_read_and_kept_follow_the_marks(library_of):
    library = library_of(conference([2026]))
    overview = map_of(library)
    first, second, _ = overview.first_page.topics
    kept, skipped = overview.listing(first).top(2)
    library.marks.decide([kept], "keep")
    library.marks.decide([skipped], "skip")
    overview.recount()
    assert (overview.seen(first), overview.seen(second)) == ((2, 1), (0, 0))

    of_kept = library.browser.overview(library.browser.view(Request(scope=Scope(decision="keep"))))
    library.marks.decide([kept], None)
    assert len(library.browser.view(of_kept.request(of_kept.first_page.region)).listing) == 1


def test_the_venues_own_areas_come_with_their_levels(library_of):
    areas = {"P": "Applications->Biology", "G": "applications->Earth", "S": "audio_and_speech"}
    papers = with_areas(lambda number, paper: areas[paper["title"][0]] if number > 1 else None)
    overview = map_of(library_of(papers))
    page = overview.first_page
    assert sizes(page.own_areas) == {"Applications": 54, "Audio and speech": 24, "No area given": 2}
    assert not page.topics
    applications, speech, _ = map(overview.page, page.own_areas)
    assert sizes(applications.own_areas) == {"Biology": 38, "Earth": 16}
    assert sizes(speech.topics) == {"Keyword spotting": 12, "Speaker diarization": 12}


@pytest.mark.parametrize(("given", "divided"), [(48, 32), (6, 80)])
def test_papers_without_the_venues_area_get_areas_too(library_of, given, divided):
    papers = with_areas(lambda number, _: "AB"[number % 2] if number < given else None)
    page = map_of(library_of(papers)).first_page
    assert sizes(page.own_areas) == {"A": given // 2, "B": given // 2}
    assert sum(map(len, page.topics)) == divided


def test_abstracts_without_titles_are_named_by_subject_and_not_by_turns_of_phrase(library_of):
    overview = map_of(library_of([paper["abstract"] for paper in conference([2026])]))
    areas = overview.first_page.topics
    assert [len(area) for area in areas] == [40, 24, 16]
    assert "protein folding" in areas[0].name.lower()
    assert not any("experiments" in area.name.lower() for area in areas)


@pytest.mark.parametrize(
    "papers",
    [
        conference()[:1],
        conference()[:5],
        [{"title": f"{number} + {number} = ?"} for number in range(15)],
        [{"title": f"研究{number}", "abstract": "深度学习" * number} for number in range(15)],
    ],
    ids=["one", "five", "no words", "no spaces"],
)
def test_too_little_to_divide_shows_the_papers_themselves(library_of, papers):
    overview = map_of(library_of(papers))
    page = overview.page(overview.first_page.region)
    assert not page.topics
    assert len(page.leading) == len(papers)


def test_an_empty_list_has_no_map(library):
    with pytest.raises(Problem, match="No papers"):
        map_of(library, '"nothing has this"')


def test_the_five_venue_lists_have_named_areas(seeds):
    areas = [area for area in map_of(seeds).first_page.topics if not area.is_remainder]
    assert sum(map(len, areas)) >= 0.9 * 95
    names = " ".join(area.name for area in areas).lower()
    assert all(subject in names for subject in ("pdes", "protein", "graph"))
