"""`suggest is:new`, which may have nothing to say."""

import pytest

from tests.lists import abstract, record, write_records

TIDES = "Forecasting harbour tides from coastal gauges and storm surges."
MOTHS = "Counting nocturnal moths with light traps and forest cameras."


def about(subject, number):
    return record(number, abstract=f"{abstract(number, 8)} {subject}")


@pytest.fixture
def arrive(cli, tmp_path):
    first = [about(TIDES, 1), about(MOTHS, 2), *(about("", n) for n in range(10, 60))]
    cli.ok("add", write_records(tmp_path / "first.jsonl", first))
    cli.ok("mark", "keep", cli.one("topic1x")["id"])

    def arrive(*papers):
        others = [record(n, abstract=f"Remark{n} on sorting{n} socks.") for n in range(60, 65)]
        cli.ok("add", write_records(tmp_path / "today.jsonl", [*papers, *others]))

    return arrive


def test_unrelated_papers_are_left_out_and_counted(cli, arrive):
    arrive(about(TIDES, 3))
    answer = cli.json("suggest", "is:new")
    assert [hit["title"] for hit in answer["hits"]] == ["On topic3x"]
    assert answer["notes"] == ["left out 5 unlike what you kept"]
    assert cli.json("suggest")["total"] > 50


def test_nothing_today(cli, arrive):
    assert cli("suggest", "is:new") == (1, "", "Nothing today: no paper is new.\n")
    arrive()
    status, out, err = cli("suggest", "is:new")
    assert (status, out) == (1, "") and err.startswith("Nothing today: left out 5")
    assert cli("suggest", "is:new", "--all-projects") == (1, "", "Nothing today for default.\n")


def test_one_digest_for_all_projects(cli, arrive):
    cli.ok("--project", "moths", "mark", "keep", cli.one("topic2x")["id"])
    cli.ok("projects", "start", "empty")
    arrive(about(TIDES, 3), about(MOTHS, 4))
    hits = cli.json("suggest", "is:new", "--all-projects")["hits"]
    found = [(hit["project"], hit["title"]) for hit in hits]
    assert found == [("default", "On topic3x"), ("moths", "On topic4x")]
    lines = cli.ok("suggest", "is:new", "--all-projects").out.splitlines()
    assert (lines[0], lines[4]) == ("default: 1 paper", "moths: 1 paper")
