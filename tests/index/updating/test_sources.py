"""Which files make up the library."""

import os
import shutil
import stat

import pytest

from tests.lists import abstract, record, write_list, write_records


def test_the_sample_shows_until_there_is_a_source(cli, tmp_path):
    (tmp_path / "seeds").mkdir()
    (tmp_path / "seeds" / "README.md").write_text("Put lists here.")
    write_list(tmp_path / "seeds" / "below" / "a.txt", [abstract(1)])
    assert "sample" in cli.ok("venues").err
    assert cli.json("venues") == {
        "ICML 2026": 19,
        "ICLR 2026": 38,
        "NeurIPS 2026": 19,
        "ICML 2025": 19,
    }
    seed = write_list(tmp_path / "seeds" / "a.txt", [abstract(1)])
    assert cli.ok("venues", "--json")[1:] == ('{"ICML 2026": 1}\n', "")
    assert "move it out" in cli("remove", seed).err
    seed.unlink()
    assert len(cli.hits()) == 95


def test_from_reads_just_those_paths_with_the_same_marks(cli, tmp_path):
    cli.ok("add", write_list(tmp_path / "a.txt", [abstract(1), abstract(2)]))
    cli.ok("mark", "keep", cli.one("topic1x")["id"])
    other = write_list(tmp_path / "b.txt", [abstract(1), abstract(3), abstract(4)])
    assert [hit["mark"] for hit in cli.json("--from", other, "search")["hits"]] == [
        "keep",
        None,
        None,
    ]
    assert len(cli.hits()) == 2


@pytest.mark.parametrize("added", ["disk", "disk/a.txt"])
def test_a_missing_path_keeps_its_papers_until_it_is_removed(cli, tmp_path, added):
    write_list(tmp_path / "disk" / "a.txt", [abstract(1)])
    cli.ok("add", tmp_path / added)
    (tmp_path / "disk").rename(tmp_path / "away")
    cli.ok("add", write_list(tmp_path / "b.txt", [abstract(2)]))
    assert f"{tmp_path / added}: is missing" in cli.ok("search", "topic1x").err
    assert len(cli.hits()) == 2
    cli.ok("remove", tmp_path / added)
    assert len(cli.hits()) == 1 and cli.ok("search").err == ""


def test_a_rebuild_without_a_missing_path_says_that_its_papers_return(cli, tmp_path, home):
    cli.ok("add", file := write_list(tmp_path / "a.txt", [abstract(1)]))
    away = file.rename(tmp_path / "away.txt")
    assert "its papers stay" in cli.ok("search").err
    shutil.rmtree(home / "cache")
    assert "its papers return with it" in cli("search").err
    away.rename(file)
    assert len(cli.hits()) == 1


def test_bad_files_are_named_while_the_others_load(cli, tmp_path):
    folder = write_list(tmp_path / "lists" / "good.txt", [abstract(1)]).parent
    (folder / "empty.txt").touch()
    (folder / "binary.txt").write_bytes(bytes(range(256)) * 9)
    (folder / "link.txt").symlink_to("nowhere")
    (folder / ".hidden").touch()
    os.mkfifo(folder / "pipe")
    for outcome in (cli.ok("add", folder), cli.ok("search")):
        assert all(
            f"{folder / name}: " in outcome.err
            for name in ("empty.txt", "binary.txt", "link.txt", "pipe")
        )
    assert [(source["read"], len(source["skipped"])) for source in cli.json("sources")] == [
        (0, 1), (0, 1), (1, 0), (0, 1), (0, 1),
    ]  # fmt: skip
    write_list(folder / "empty.txt", [abstract(2)])
    assert len(cli.hits()) == 2


def test_add_counts_what_was_read_merged_and_skipped(cli, tmp_path):
    file = write_records(
        tmp_path / "a.jsonl", [record(1), record(1), record(2), record(3, decision="Reject")]
    )
    assert "4 papers read, 1 merged, 1 skipped" in cli.ok("add", file).err
    assert cli.json("sources")[0]["skipped"][0]["where"] == "line 4"
    assert "line 4: " in cli.ok("sources").out
    assert "4 papers read, 1 merged, 0 skipped" in cli.ok("add", file, "--all").err


def test_a_failed_add_changes_nothing(cli, tmp_path, home):
    cli.ok(
        "add",
        file := write_list(tmp_path / "a.txt", [abstract(1)]),
        "--venue",
        "Mine",
        "--year",
        2020,
    )
    registered = (home / "data" / "sources.json").read_bytes()
    (tmp_path / "nothing").mkdir()
    file.write_bytes(b"")
    (tmp_path / "empty.txt").touch()
    for name in ("a.txt", "empty.txt", "nothing", "absent"):
        status, out, err = cli("add", tmp_path / name, "--venue", "Other")
        assert (status, out, err.count("\n")) == (2, "", 1) and name in err
        assert (home / "data" / "sources.json").read_bytes() == registered
    write_list(file, [abstract(1)])
    assert cli.json("venues") == {"Mine 2020": 1}


def test_the_nearest_added_path_gives_the_options(cli, tmp_path):
    write_list(tmp_path / "all" / "a.txt", [abstract(1)])
    inner = write_list(tmp_path / "all" / "inner" / "b.txt", [abstract(2)])
    cli.ok("add", inner.parent, "--venue", "Inner")
    cli.ok("add", tmp_path / "all")
    assert cli.json("venues") == {"Inner 2026": 1, "ICML 2026": 1}
    assert "came with the folder" in cli("remove", inner).err


def test_a_folder_that_holds_the_home_does_not_read_it(cli, tmp_path):
    write_list(tmp_path / "a.txt", [abstract(1)])
    cli.ok("add", tmp_path)
    assert [source["path"] for source in cli.json("sources")] == [str(tmp_path / "a.txt")]


def test_the_platforms_folders_are_private(cli, tmp_path, monkeypatch):
    monkeypatch.delenv("PAPERPANE_HOME")
    cli.ok("add", write_list(tmp_path / "a.txt", [abstract(1)]))
    cli.ok("mark", "keep", cli.one("")["id"])
    made = [
        path
        for path in (tmp_path / "user").rglob("*")
        if path.is_dir() or path.parent.name != "index"
    ]
    assert {"sources.json", "marks.db", "index"} <= {path.name for path in made}
    assert [path for path in made if stat.S_IMODE(path.stat().st_mode) & 0o077] == []


@pytest.mark.parametrize(
    ("title", "codec", "told"),
    [
        ("小模型只需少量样本就能学会泡茶", "gbk", "; read as GB18030"),
        ("Малая модель учится заваривать чай на примерах", "cp1251", "; read as Windows-1251"),
        ("Schrödinger’s café", "cp1252", "; read as Windows-1252"),
        ("Schrödinger’s café", "utf-16", ""),
    ],
)
def test_add_names_an_encoding_that_is_not_unicode(cli, tmp_path, title, codec, told):
    (sheet := tmp_path / "sheet.csv").write_text(f"title,year\n{title},2026\n", encoding=codec)
    assert cli.ok("add", sheet).err.splitlines()[0].endswith(f"0 skipped{told}")
    assert cli.one("")["title"] == title
