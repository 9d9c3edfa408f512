"""The map of a list: its areas and subtopics, what is rising, and the lists that it opens."""

import pytest

from index.errors import Problem
from index.map.leading import Leading
from index.map.mentions import Mentions
from index.map.phrases import Sampled
from index.model import Edition, Request, Scope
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
    first = overview.listing(page.region)[0]
    assert first.track == "Oral"
    assert first in page.start_here


def test_a_topic_opens_on_ten_papers_in_order_of_time_and_a_conference_on_its_areas(library):
    overview = map_of(library, "speech OR protein")
    page = overview.first_page
    years = [paper.year for paper in page.start_here]
    assert (len(years), years) == (10, sorted(years))
    assert list(overview.listing(overview.start_here(page)).top()) == page.start_here
    assert list(sizes(page.years).items()) == [("2025", 28), ("2026", 64)]
    for year in page.years:
        assert list(overview.listing(year).top(3)) == year.picks
    assert not overview.opens_on_areas
    assert map_of(library, "year:2026").opens_on_areas


def test_a_pick_from_beyond_the_list_is_listed_with_its_row(library, monkeypatch):
    stranger = library.search("glacier year:2025").results.ordered(1)
    monkeypatch.setattr(Leading, "start_here", lambda *_: stranger)
    monkeypatch.setattr(Leading, "key_papers", lambda *_: {2025: stranger})
    view = library.browser.view(Request("protein", Scope("ICML", Edition("ICML", 2026))))
    overview = library.browser.overview(view)
    page = overview.first_page
    assert sizes(page.years) == {"2025": 0, "2026": 40}
    for region in (overview.start_here(page), page.years[0]):
        [paper] = library.browser.view(overview.request(region)).listing.top()
        assert "glacier" in paper.title
    assert overview.page(page.years[0]).start_here == page.years[0].picks


def test_thin_early_years_are_one_row_that_opens_into_them(library_of):
    years = [*range(1987, 2026), *[2026] * 41]
    papers = [
        {**paper, "year": year} for paper, year in zip(conference([2026]), years, strict=True)
    ]
    overview = map_of(library_of(papers))
    page = overview.page(overview.first_page.region)
    early, *later = overview.folded_years(page)
    assert (len(page.years), early.name, len(early), len(later)) == (40, "1987–2019", 33, 7)
    assert len(overview.page(early).years) == 33


@pytest.mark.parametrize(
    "forms", [("wool process", "wool processes"), ("wool mesh", "wool meshes")]
)
def test_a_phrase_is_one_in_the_singular_and_the_plural(forms):
    mentions = Mentions([Sampled(title, title, "", []) for title in forms * 2])
    assert mentions.shares[mentions.phrases.index(forms[1])] == 1


def test_a_word_that_a_few_papers_share_is_a_name_only_if_it_is_rare(library_of):
    earlier = [{**paper, "abstract": f"{paper['abstract']} Heads."} for paper in conference([2025])]
    papers = conference([2026])
    for number, word in enumerate(["heads", "prions"] * 8):
        papers[number]["title"] = f"X{number}: {word} for protein folding"
        papers[number]["abstract"] = f"In X{number} we study protein folding through {word}."
    overview = map_of(library_of([*earlier, *papers]), "year:2026")
    areas = overview.first_page.topics
    regions = [*areas, *(topic for area in areas for topic in overview.page(area).topics)]
    names = " ".join(sizes(regions)).lower()
    assert "prions" in names
    assert "heads" not in names


@pytest.mark.parametrize("query", ["", "year:2026", "docking OR voice"])
def test_every_count_is_the_length_of_the_list_that_it_opens(library, query):
    overview = map_of(library, query)
    first = overview.page(overview.first_page.region)
    for page in [first, *map(overview.page, first.topics)]:
        rows = [*page.rising, *page.venues]
        for region in [*page.topics, *page.years, *page.authors, *(row.region for row in rows)]:
            assert len(library.browser.view(overview.request(region)).listing) == len(region)


def test_a_search_in_a_part_stays_in_it(library):
    overview = map_of(library, "year:2026")
    request = overview.request(overview.first_page.topics[0])
    assert len(library.browser.view(request._replace(query="antibo")).listing) == 20
    assert not len(library.browser.view(request._replace(query="glacier")).listing)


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


def test_authors_and_venues(library):
    overview = map_of(library, "speech OR protein")
    page = overview.page(overview.first_page.region)
    assert sizes(page.authors) == {"Ada Example": 12}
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
    assert len(page.start_here) == min(len(papers), 10)


def test_an_empty_list_has_no_map(library):
    with pytest.raises(Problem, match="No papers"):
        map_of(library, '"nothing has this"')


def test_the_five_venue_lists_have_named_areas(seeds):
    areas = [area for area in map_of(seeds).first_page.topics if not area.is_remainder]
    assert sum(map(len, areas)) >= 0.9 * 95
    names = " ".join(area.name for area in areas).lower()
    assert all(subject in names for subject in ("pdes", "protein", "graph"))
