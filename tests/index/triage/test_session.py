"""Triage with no screen."""

import numpy as np
import pytest

from index.home import find_home
from index.library import Library
from index.model import DECISIONS
from index.triage.judged import tally
from tests.lists import abstract, write_list

PAPERS = 6
EDITED = abstract(0) + " The code is public."


@pytest.fixture
def file(tmp_path):
    return write_list(tmp_path / "seeds" / "a.txt", map(abstract, range(PAPERS)))


@pytest.fixture
def library(file):
    library = Library(find_home())
    library.bring_up_to_date()
    yield library
    library.close()


@pytest.fixture
def aliased(library, file):
    """The first paper, whose marks are kept under the id that it had before it was edited."""
    before = library.search("topic0x")[0]
    library.marks.set_note(before, "mine")
    write_list(file, [EDITED, *map(abstract, range(1, PAPERS))])
    library.bring_up_to_date()
    paper = library.search("topic0x")[0]
    assert paper.id != before.id and library.marks.of(paper).note == "mine"
    return paper


def test_each_paper_comes_up_once(library):
    session = library.triage(library.search(""))
    seen = []
    while paper := session.next().paper:
        seen.append(paper.id)
        session.decide(paper, "skip" if seen[1:] else "keep")
    assert len(seen) == len(set(seen)) == PAPERS
    assert session.next().tally.counts == {"keep": 1, "skip": PAPERS - 1}


def test_undo_goes_back_to_the_paper(library):
    session = library.triage(library.search(""))
    last = library.search("")[PAPERS - 1]
    session.decide(last, "keep")
    assert session.next().paper != last
    assert session.undo().papers == (last,)
    turn = session.next()
    assert (turn.paper, len(turn.unjudged), turn.tally.counts) == (last, PAPERS, {})


def test_undoing_a_decision_from_another_list_stays_on_the_paper(library):
    library.marks.decide([library.search("topic0x")[0]], "keep")
    session = library.triage(library.search("-topic0x"))
    paper = session.next().paper
    session.undo()
    assert session.next().paper == paper


@pytest.mark.parametrize("query", ["", "public OR topic0x OR topic1x"])
def test_a_paper_with_an_alias_is_judged_and_counted_once(library, aliased, query):
    session = library.triage(library.search(query))
    assert session.next().paper == aliased
    session.decide(aliased, "keep")
    turn = session.next()
    assert aliased not in list(turn.unjudged.top())
    assert turn.tally.counts == {"keep": 1}


def test_suggest_learns_from_a_paper_with_an_alias_and_leaves_it_out(cli, aliased):
    cli.ok("mark", "keep", aliased.id)
    answer = cli.json("suggest")
    assert answer["total"] == PAPERS - 1 and answer["notes"] == []
    assert all(hit["id"] != aliased.id and hit["because"] for hit in answer["hits"])


def tally_of(decisions):
    return tally(np.array([DECISIONS.index(decision) for decision in decisions]))


@pytest.mark.parametrize(
    ("kept", "skips", "is_time"),
    [(10, 29, False), (10, 30, True), (7, 200, False), (300, 116, False), (300, 117, True)],
)
def test_the_time_to_stop_takes_enough_keeps_and_a_long_run_of_skips(kept, skips, is_time):
    assert tally_of(["maybe"] * kept + ["skip"] * skips).is_time_to_stop == is_time


def test_hit_rates_are_of_the_latest_whole_windows():
    decisions = ["keep"] * 63 + ["skip", "maybe"] * 5
    assert tally_of(decisions).hit_rates == [10, 10, 10, 10, 10, 5]
