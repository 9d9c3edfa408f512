"""Which paper matters is worked out from the library, and decides what comes first."""

import pytest

from index.model import Request
from index.search.rank import ranker
from tests.history import FIRST_YEAR, ORIGINAL, history, paper
from tests.lists import record, write_records


@pytest.fixture(scope="module")
def library(library_of):
    return library_of(history())


def titles(listing, most=None):
    return [found.title for found in listing.top(most)]


def test_the_paper_that_others_took_up_is_the_one_landmark(library):
    first, second = library.search("").sorted_by("importance").top(2)
    assert (first.title, first.is_landmark, second.is_landmark) == (ORIGINAL, True, False)
    assert 0 < second.importance < library.as_json(first)["importance"] <= 1


@pytest.fixture
def by_importance(monkeypatch):
    """In place of the trained model, which was not made for a made-up field."""
    monkeypatch.setattr(ranker, "model_scores", lambda each: each.papers.importance[each.docs])


def test_a_search_can_list_the_original_that_lacks_its_word_and_says_so(library, by_importance):
    listing = library.search("larewi")
    assert titles(listing, 1) == [ORIGINAL]
    assert listing.notes == ["also 1 on the subject without these words"]
    assert sum(listing.editions().values()) == len(listing) == 39


@pytest.mark.parametrize(
    "query", ['"larewi"', f"larewi year:{FIRST_YEAR + 1}..", "larewi -introduce", "larew*"]
)
def test_quotes_filters_and_exclusions_keep_it_out(library, by_importance, query):
    listing = library.search(query)
    assert len(listing) == 38 and ORIGINAL not in titles(listing)


def test_the_map_starts_with_it(library):
    page = library.browser.overview(library.browser.view(Request("larewi"))).first_page
    assert page.start_here[0].title == page.years[0].picks[0].title == ORIGINAL


def test_a_draft_is_told_the_landmark_of_its_subject_unless_it_cites_it(library, tmp_path):
    def suggested(text):
        draft = tmp_path / "draft.md"
        draft.write_text(f"We study the protein and the enzyme and the peptide. {text}")
        listing = library.closest_to(library.read_brief([draft]), library.search(""), None)
        return {found.title: listing.reasons(found)[0] for found in listing.top(20)}

    assert suggested("")[ORIGINAL] == "a landmark of the subject"
    assert ORIGINAL not in suggested(f'See "{ORIGINAL}".')


def test_importance_follows_the_library_as_it_changes(cli, home, tmp_path):
    def importance(title):
        return cli.hits(title)[0]["importance"]

    def estimates():
        return list(home.rglob("attachment*"))

    field = write_records(tmp_path / "field.jsonl", history())
    cli.ok("add", field)
    before, made = importance(ORIGINAL), estimates()

    few = [
        paper(ORIGINAL, "", FIRST_YEAR, doi="10.1000/rewinding"),
        paper("A newcomer", "We sort socks.", FIRST_YEAR),
        paper("Much cited", "We fold towels.", FIRST_YEAR, citations=5000),
        paper("Never cited", "We iron shirts.", FIRST_YEAR, citations=0),
    ]
    cli.ok("add", write_records(tmp_path / "few.jsonl", few))
    assert estimates() == made
    assert [cli.hits(ORIGINAL)[0]["doi"], importance(ORIGINAL)] == ["10.1000/rewinding", before]
    assert (
        importance("Never cited") < importance("A newcomer") == 0.5 < 0.9 < importance("Much cited")
    )

    made[0].write_bytes(b"damaged")
    assert importance(ORIGINAL) > 0.9

    followers = [
        paper(f"Socks {n}", f"We sort socks by case {n}.", FIRST_YEAR + 4) for n in range(100)
    ]
    cli.ok("add", write_records(tmp_path / "later.jsonl", followers))
    assert importance("A newcomer") > 0.9

    before = importance(history()[1]["title"])
    orals = [each | {"track": "Oral"} for each in history()[:100]]
    cli.ok("add", write_records(tmp_path / "orals.jsonl", orals))
    assert importance(orals[1]["title"]) > before

    cli.ok("remove", field)
    assert (importance("Much cited"), estimates()) == (0, [])


def test_an_order_that_nothing_can_be_put_in_is_said_to_be_unchanged(cli, tmp_path):
    cli.ok("add", write_records(tmp_path / "papers.jsonl", [record(1), record(2)]))
    for order, cause in (("citations", "count"), ("score", "score"), ("importance", "too small")):
        [note] = cli.json("search", "--sort", order)["notes"]
        assert cause in note and "the order is unchanged" in note
    assert "a citation count" in cli.ok("export", "--sort", "citations").err


def test_the_oldest_come_first_and_the_undated_last(library_of):
    years = [2020, None, 1999, 2026]
    library = library_of([paper(f"Socks {year}", f"We sort {year}.", year) for year in years])
    for query in ("", "socks"):
        found = library.search(query).sorted_by("oldest").top()
        assert [each.year for each in found] == [1999, 2020, 2026, None]
