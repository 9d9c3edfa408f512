"""A list that knows the decisions overrules one that does not."""

import pytest

from tests.lists import record, write_records

ACCEPTED, REJECTED = record(1, authors=["Ada Ames"]), record(2, authors=["Bo Bell"])


@pytest.fixture
def archive(tmp_path):
    return write_records(tmp_path / "archive.jsonl", [ACCEPTED, REJECTED])


@pytest.fixture
def decisions(tmp_path):
    def decisions(*more, status="Reject"):
        rows = [ACCEPTED | {"status": "Poster"}, REJECTED | {"status": status}, *more]
        return write_records(tmp_path / "decisions.jsonl", rows)

    return decisions


def titles(cli):
    return sorted(hit["title"] for hit in cli.hits())


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("is_at_once", [True, False])
def test_in_any_order_and_until_the_decisions_are_removed(
    cli, archive, decisions, order, is_at_once
):
    paths = [archive, decisions()][::order]
    for group in [paths] if is_at_once else [[path] for path in paths]:
        cli.ok("add", *group)
    assert titles(cli) == [ACCEPTED["title"]]
    [skip] = cli.json("sources")[::order][0]["skipped"]
    assert skip == {"where": "line 2", "reason": "not accepted, as another list says"}
    cli.ok("remove", decisions())
    assert len(cli.hits()) == 2


def test_a_decision_that_comes_later_counts_and_a_review_is_none(cli, archive, decisions):
    cli.ok("add", archive, decisions(status="Active"))
    assert len(cli.hits()) == 2
    decisions(status="Withdraw")
    assert len(cli.hits()) == 1


def test_a_retitled_paper_is_known_by_its_page(cli, tmp_path, decisions):
    page = {"url": "https://openreview.net/forum?id=x3"}
    cli.ok("add", write_records(tmp_path / "archive.jsonl", [record(3, title="Old") | page]))
    cli.ok("add", decisions(record(3, status="Reject") | page))
    assert titles(cli) == [ACCEPTED["title"]]


@pytest.mark.parametrize(
    "other",
    [
        record(3, status="Reject", year=2024),
        record(3, status="Reject", venue="ICML"),
        record(3, status="Reject", venue="ICLR 2025 Workshop on Tides"),
    ],
)
def test_a_refusal_elsewhere_does_not_count(cli, tmp_path, decisions, other):
    cli.ok("add", write_records(tmp_path / "archive.jsonl", [record(3)]), decisions(other))
    assert cli.one("topic3x")["entry_type"] is None


def test_a_second_submission_that_was_withdrawn_does_not_count(cli, archive, decisions):
    cli.ok("add", archive, decisions(ACCEPTED | {"status": "Withdraw"}))
    assert [len(file["skipped"]) for file in cli.json("sources")] == [1, 2]


def test_a_paper_that_was_sent_to_the_workshop_is_a_workshops(cli, tmp_path, decisions):
    archive = write_records(tmp_path / "archive.jsonl", [record(3)])
    cli.ok("add", archive, decisions(record(3, status="Workshop")))
    assert cli.one("topic3x")["track"] == "Workshop"


def assert_cited_as_a_submission(cli, query):
    assert cli.one(query)["track"] == "Not accepted"
    _, entry, err = cli.ok("export", query, "--format", "cite")
    assert entry.startswith(("@misc", "@unpublished")) and "Submitted to ICLR 2025" in entry
    assert "did not accept" in err
    assert cli.ok("export", query, "--format", "bibtex").out.startswith("@misc")


@pytest.mark.parametrize("had_gone", [False, True])
def test_a_kept_paper_stays_with_its_note_as_a_submission(cli, archive, decisions, had_gone):
    cli.ok("add", archive)
    id = cli.one("topic2x")["id"]
    cli.ok("mark", "keep", id)
    cli.ok("note", id, "good anyway")
    if had_gone:
        cli.ok("remove", archive)
    cli.ok("add", decisions())
    assert (titles(cli), cli.one("is:kept")["note"]) == ([ACCEPTED["title"]], "good anyway")
    assert_cited_as_a_submission(cli, "is:kept")


def test_a_bibliographys_entry_stays_as_a_submission(cli, tmp_path, decisions):
    fields = f"title={{{REJECTED['title']}}}, author={{Bo Bell}}, booktitle={{ICLR}}, year=2025"
    (tmp_path / "refs.bib").write_text(f"@inproceedings{{bell, {fields}}}")
    cli.ok("add", tmp_path / "refs.bib", decisions())
    assert_cited_as_a_submission(cli, "topic2x")


def test_with_all_it_is_shown_as_a_submission(cli, archive, decisions):
    cli.ok("add", archive)
    cli.ok("add", decisions(), "--all")
    assert "ICLR 2025 · Submission" in cli.ok("show", cli.one("topic2x")["id"]).out
