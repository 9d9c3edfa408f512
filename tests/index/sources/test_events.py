import json

import pytest


def listed(*events):
    keys = ("name", "eventtype", "abstract")
    results = [
        dict(zip(keys, event, strict=True), virtualsite_url="/virtual/2026/poster/1")
        for event in events
    ]
    return json.dumps({"count": len(results), "results": results})


@pytest.mark.parametrize("nothing", [None, "", "No abstract available"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_talk_has_the_abstract_of_its_poster(load, nothing, order):
    events = [
        ("Tea", "Oral", nothing),
        ("Tea", "Poster", "We brew tea."),
        ("Toast", "Poster", nothing),
    ]
    records, report = load(listed(*events[::order]))
    assert sorted((record.title, record.track, record.abstract) for record in records) == [
        ("Tea", "Oral", "We brew tea."),
        ("Tea", "Poster", "We brew tea."),
        ("Toast", "Poster", ""),
    ]
    assert report.read == 3


def test_no_abstract_is_chosen_among_two_papers_of_one_name(load):
    records, _ = load(
        listed(("Tea", "Poster", "We brew."), ("Tea", "Poster", "We pour."), ("Tea", "Oral", None))
    )
    assert [record.abstract for record in records] == ["We brew.", "We pour.", ""]


def test_another_name_for_the_venue_keeps_the_page_on_its_site(load):
    events = listed(("Tea", "Poster", "We brew tea."))
    [record], _ = load(events, "icml-2026-orals-posters.json", venue="Other")
    assert (record.venue, record.url) == ("Other", "https://icml.cc/virtual/2026/poster/1")
