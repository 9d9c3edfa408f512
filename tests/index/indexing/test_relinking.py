"""Marks stay with their paper, and with no other."""

import json
import shutil

import pytest

from index.indexing import update
from index.model import Paper, Record
from index.model.ids import paper_id
from tests.index.state.examples import execute, write_version
from tests.lists import abstract, record, write_list, write_records

EDITED = abstract(1).replace("shows", "proves") + " The code is public."


def keep(cli, query, note="mine"):
    id = cli.one(query)["id"]
    cli.ok("mark", "keep", id)
    cli.ok("note", id, note)
    cli.ok("tag", id, note)
    return id


def marked(cli):
    """Among the papers that a source holds."""
    return {
        hit["title"] or hit["raw"]: hit["note"]
        for hit in cli.hits()
        if hit["mark"] or hit["note"] or hit["tags"]
    }


@pytest.fixture
def file(tmp_path):
    return tmp_path / "seeds" / "a.txt"


@pytest.mark.parametrize("also", ["", "renamed", "rebuilt", "absent for a while", "interrupted"])
def test_a_small_edit(cli, file, home, monkeypatch, also):
    write_list(file, map(abstract, range(3)))
    old = keep(cli, "topic1x")
    if also == "renamed":
        file = file.rename(file.with_name("b.txt"))
    elif also == "rebuilt":
        shutil.rmtree(home / "cache")
    elif also == "absent for a while":
        write_list(file, [abstract(0)])
        cli.ok("venues")
    write_list(file, [abstract(2), EDITED, abstract(0)])
    if also == "interrupted":
        with monkeypatch.context() as patch:
            patch.setattr(update, "settle", lambda *_: (_ for _ in ()).throw(KeyboardInterrupt))
            assert cli("venues").status == 130
    assert marked(cli) == {EDITED: "mine"}
    new = cli.one("is:kept")["id"]
    assert new != old and cli.json("show", old)["id"] == new
    cli.ok("mark", "none", new)
    assert cli.hits("is:kept") == []


def test_many_small_edits_in_a_row(cli, file):
    write_list(file, [text := abstract(1)])
    keep(cli, "topic1x")
    for round in range(5):
        write_list(
            file,
            [text := text + f" We {' '.join(f'more{round}{letter}' for letter in 'abcdefghij')}."],
        )
        assert marked(cli) == {text: "mine"}


@pytest.mark.parametrize("rebuilt", [False, True])
def test_a_paper_whose_source_is_gone_stays_readable_and_exportable(cli, file, home, rebuilt):
    write_list(file, map(abstract, range(3)))
    id = keep(cli, "topic1x")
    write_list(file, [abstract(0)])
    if rebuilt:
        shutil.rmtree(home / "cache")
    assert cli.json("venues") == {"ICML 2026": 1}
    assert cli.json("show", id[:6])["text"] == cli.one("is:kept")["text"] == abstract(1)
    assert abstract(1) in cli.ok("export", "is:kept").out
    write_list(file, map(abstract, range(3)))
    assert marked(cli) == {abstract(1): "mine"} and cli.one("is:kept")["id"] == id


@pytest.mark.parametrize("rebuilt", [False, True])
@pytest.mark.parametrize(
    "text", ["", "We bound the regret of the method in the {} setting, and test it.", abstract(1)]
)
def test_marks_do_not_pass_to_a_look_alike(cli, tmp_path, home, rebuilt, text):
    title = "Regret bounds for online convex learning with delayed bandit feedback, part "
    records = [
        record(1, title=title + n, abstract=text and f"{text.format(n)} {n}.")
        for n in ("one", "two")
    ]
    cli.ok("add", write_records(tmp_path / "a.jsonl", records))
    keep(cli, "title:one")
    write_records(tmp_path / "a.jsonl", records[1:])
    if rebuilt:
        shutil.rmtree(home / "cache")
    assert marked(cli) == {}
    assert cli.one("is:kept")["title"] == title + "one"


def test_marks_do_not_pass_to_an_untitled_neighbour(cli, file):
    write_list(file, [abstract(1), EDITED])
    keep(cli, "topic1x -proves")
    write_list(file, [EDITED])
    assert marked(cli) == {}


def test_marks_pass_to_a_later_list_when_the_earlier_is_removed(cli, tmp_path):
    cli.ok("add", old := write_list(tmp_path / "old.txt", [abstract(1)]))
    keep(cli, "")
    cli.ok("add", write_list(tmp_path / "new.txt", [EDITED]))
    cli.ok("remove", old)
    assert marked(cli) == {EDITED: "mine"}


@pytest.mark.parametrize(
    ("ending", "follows"), [("feedback, part 1", True), ("feedbak, part 2", False)]
)
def test_a_title_is_corrected_or_replaced(cli, tmp_path, ending, follows):
    title = "Regret bounds for online convex learning with delayed bandit "
    cli.ok("add", write_records(tmp_path / "a.jsonl", [{"title": title + "feedbak, part 1"}]))
    keep(cli, "")
    write_records(tmp_path / "a.jsonl", [{"title": title + ending}])
    assert bool(marked(cli)) == follows


@pytest.mark.parametrize("notes", [["alpha"], ["beta"], ["alpha", "beta"]])
def test_marks_stay_with_the_title_when_papers_share_an_abstract(cli, tmp_path, notes):
    def hold(*titles):
        write_records(tmp_path / "seeds" / "a.jsonl", [record(1, title=title) for title in titles])

    hold("alpha", "beta")
    for title in notes:
        keep(cli, f"title:{title}", title)
    cli.ok("--from", write_records(tmp_path / "b.jsonl", [record(1, title="beta")]), "search")
    for titles in (
        ["alpha", "beta"],
        ["beta"],
        ["alpha", "beta"],
        ["aardvark", "beta", "alpha"],
        ["alpha"],
    ):
        hold(*titles)
        assert marked(cli) == {title: title for title in notes if title in titles}
        assert sorted((hit["title"], *hit["tags"]) for hit in cli.hits("is:kept")) == [
            (n, n) for n in notes
        ]


def test_a_backup_brings_marks_to_another_home_and_undoes_no_later_change(
    cli, file, tmp_path, monkeypatch
):
    write_list(file, map(abstract, range(3)))
    one, two = keep(cli, "topic1x"), keep(cli, "topic2x")
    cli.ok("export", "is:kept", "--output", backup := tmp_path / "backup.jsonl")
    monkeypatch.setenv("PAPERPANE_HOME", str(tmp_path / "other"))
    write_list(file, [abstract(2)])
    cli.ok("note", two, "newer")
    cli.ok("add", backup)
    assert marked(cli) == {abstract(1): "mine", abstract(2): "mine\n\nnewer"}
    assert [hit["tags"] for hit in cli.hits("is:kept")] == [["mine"], ["mine"]]

    for removal in (["mark", "none", one], ["note", one, ""], ["tag", one, "--remove", "mine"]):
        cli.ok(*removal)
    write_records(backup, map(json.loads, backup.read_text().splitlines()[::-1]))
    assert marked(cli) == {abstract(2): "mine\n\nnewer"}
    shutil.rmtree(tmp_path / "other" / "cache")
    assert marked(cli) == {abstract(2): "mine\n\nnewer"}


def test_marks_follow_a_title_that_gains_its_abstract(cli, tmp_path):
    cli.ok(
        "add", write_records(tmp_path / "a.jsonl", [record(1, abstract=""), record(2, abstract="")])
    )
    keep(cli, "topic1x")
    write_records(tmp_path / "a.jsonl", [record(1), record(2)])
    assert marked(cli) == {"On topic1x": "mine"}
    assert cli.one("is:kept")["raw"] == abstract(1)


@pytest.mark.parametrize(
    ("text", "misread"),
    [
        (
            "Tides of Sand\nAda Ames, Bo Bell\n\nReefs\nCy Chu, Di Dow",
            Record("Ada Ames, Bo Bell", "Tides of Sand"),
        ),
        (
            "PT J\nAU Ames, Ada\nTI Tides of Sand\nER\n\nPT J\nAU Chu, Cy\nTI Reefs\nER",
            Record("AU Ames, Ada TI Tides of Sand ER", "PT J"),
        ),
        (
            f"\\\\\narXiv:2403.01234\n\nTitle: Tides of Sand\n\\\\\n{abstract(1)}\n\\\\ ( a )",
            Record(f"\\\\ {abstract(1)} \\\\ ( a ) ----", None),
        ),
    ],
)
def test_marks_follow_a_paper_that_an_earlier_release_misread(cli, file, home, text, misread):
    file.parent.mkdir(exist_ok=True)
    file.write_text(text)
    title, raw = misread.title, misread.abstract
    copy = Paper(paper_id(misread), "A", raw, raw, title=title, raw_title=title, source=str(file))
    path = write_version(1, home / "data" / "marks.db")
    execute(
        path,
        "INSERT INTO papers VALUES (?, ?)",
        copy.id,
        json.dumps(copy.packed() | {"text": copy.text}),
    )
    execute(path, "INSERT INTO marks VALUES (?, 'note', ?, 1)", copy.id, '"mine"')
    assert marked(cli) == {"Tides of Sand": "mine"}
    assert cli.json("show", copy.id)["title"] == "Tides of Sand"


def test_marks_follow_a_title_that_has_lost_its_venue_once_the_index_is_rebuilt(cli, file, home):
    line = "- [{}](https://arxiv.org/abs/{}) (JMLR 2010)\n".format
    file.parent.mkdir(exist_ok=True)
    write_records(file, [{"title": "Tide Kernels (JMLR 2010)"}, {"title": "Reefs (JMLR 2010)"}])
    cli.ok("add", file)
    cli.ok("note", id := cli.one("tide")["id"], "mine")
    file.write_text("# Papers\n" + line("Tide Kernels", "1001.00001") + line("Reefs", "1001.00002"))
    shutil.rmtree(home / "cache")
    assert marked(cli) == {"Tide Kernels": "mine"}
    assert cli.json("show", id)["venue"] == "JMLR"
