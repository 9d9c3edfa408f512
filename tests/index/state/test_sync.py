"""The sync folder, and whatever a tool or a person may do to it."""

import shutil
from pathlib import Path

import pytest

from index.state.exchange import sync_file
from tests.index.state import three_machines
from tests.lists import Machine, record


@pytest.fixture
def id(laptop, server):
    for machine in (laptop, server):
        machine.hold(record(1), record(2))
        machine.ok("sync", machine.folder)
    laptop.ok("note", id := laptop.id("topic1x"), "a note with é")
    return id


@pytest.fixture
def sent(laptop, id):
    [path] = laptop.folder.iterdir()
    return path


def note(machine, id):
    outcome = machine.ok("note", id)
    return outcome.out.strip(), outcome.err.splitlines()


@pytest.mark.parametrize(
    "seed", [153, 178, 315], ids=["gone namesakes", "a slow clock", "a link after its copies"]
)
def test_three_machines_converge_and_lose_nothing(tmp_path, seed):
    three_machines.run(tmp_path, seed)


def test_one_command_on_each_is_the_whole_set_up(laptop, server, tmp_path):
    laptop.hold(record(1))
    laptop.ok("mark", "keep", id := laptop.id(""))
    assert "nothing from another machine yet" in laptop.ok("sync", tmp_path / "shared").err
    assert "took up their changes" in server.ok("sync", tmp_path / "shared").err
    server.ok("tag", id, "seen-there")
    assert laptop.one("is:kept")["tags"] == ["seen-there"]
    assert "nothing new" in laptop.ok("sync").err
    assert "synced through" in laptop.ok("doctor").out

    laptop.ok("sync", "--off")
    server.ok("mark", "none", id)
    assert laptop.hits("is:kept") and laptop("sync").status == 2


def test_a_command_that_changes_nothing_writes_nothing(laptop, server, id, sent):
    shutil.copy(sent, server.folder)
    server.hits()
    files = [*server.folder.iterdir(), server.home / "data" / "marks.db"]
    before = [path.stat().st_mtime_ns for path in files]
    server.hits()
    assert [path.stat().st_mtime_ns for path in files] == before


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda text: "", "half copied"),
        (lambda text: text[:30], "half copied"),
        (lambda text: text[: text.index("\n") + 1], "half copied"),
        (lambda text: text[: text.rindex("\n", 0, -1) + 1], "half copied"),
        (lambda text: text.replace("note", "nose"), "half copied or damaged"),
        (lambda text: "\0" * len(text), "half copied"),
        (lambda text: f"<<<<<<< HEAD\n{text}=======\n{text}>>>>>>> other\n", "merge conflict"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "a newer paperpane wrote it"),
    ],
)
def test_a_file_that_cannot_be_used_gets_one_line_until_it_can(server, id, sent, harm, cause):
    server.ok("mark", "keep", id)
    (arrived := server.folder / sent.name).write_text(
        harmed := harm(sent.read_text("utf-8")), "utf-8"
    )
    for _ in range(2):
        text, [line] = note(server, id)
        assert text == "" and str(arrived) in line and cause in line
    assert arrived.read_text("utf-8") == harmed and "FIX" in server.ok("doctor").out
    shutil.copy(sent, arrived)
    assert note(server, id) == ("a note with é", []) and server.hits("is:kept")


def test_a_whole_file_with_an_impossible_fact_changes_nothing(server, id, sent):
    lines = [*sync_file.read(sent)[1], f'["marks","{id}","tag:\\u001b[2J",true,1]']
    sync_file.write(server.folder / sent.name, "0", lines)
    text, [line] = note(server, id)
    assert text == "" and "cannot have written" in line


@pytest.mark.parametrize(
    "saved",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.rstrip(),
        lambda data: data + b"\n\n",
    ],
)
def test_a_file_reads_the_same_after_git_or_an_editor(server, id, sent, saved):
    (server.folder / sent.name).write_bytes(saved(sent.read_bytes()))
    assert note(server, id) == ("a note with é", [])


@pytest.mark.parametrize(
    "name", ["{}.sync-conflict-20260101-ABC.paperpane", "{} (conflicted copy).paperpane"]
)
def test_a_conflicted_copy_is_taken_up_and_told_of_once(server, id, sent, name):
    shutil.copy(sent, server.folder / name.format(sent.stem))
    text, [line] = note(server, id)
    assert text == "a note with é" and "a conflicted copy" in line
    assert note(server, id)[1] == []


@pytest.mark.parametrize("name", ["notes.txt", "other.paperpane", "backup.jsonl"])
@pytest.mark.parametrize("content", [b'{"title": "A paper"}\n', b"\xff\xfe\x00binary", b"[1]"])
def test_a_foreign_file_is_left_alone_and_told_of_once(laptop, id, name, content):
    (laptop.folder / name).write_bytes(content)
    (laptop.folder / ".stfolder").mkdir()
    [line] = note(laptop, id)[1]
    assert name in line and "left alone" in line
    assert note(laptop, id)[1] == [] and (laptop.folder / name).read_bytes() == content


def test_changes_wait_for_a_missing_folder(laptop, server, id, sent):
    away = laptop.folder.rename(laptop.home / "away")
    [line] = laptop.ok("note", id, "made offline").err.splitlines()
    assert str(laptop.folder) in line and not laptop.folder.exists()
    assert laptop("sync").status == 2
    away.rename(laptop.folder)
    laptop.hits()
    shutil.copy(sent, server.folder)
    assert note(server, id) == ("made offline", [])


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_text("<<<<<<< HEAD")])
def test_our_own_file_is_written_again(laptop, id, sent, harm):
    whole = sent.read_bytes()
    harm(sent)
    assert note(laptop, id)[1] == [] and sent.read_bytes() == whole


def test_our_own_file_from_a_newer_release_is_not_overwritten(laptop, id, sent):
    sent.write_bytes(newer := sent.read_bytes().replace(b'"format": 1', b'"format": 2'))
    assert "a newer paperpane" in laptop.ok("mark", "keep", id).err
    assert sent.read_bytes() == newer


def test_a_copied_data_folder_writes_a_file_of_its_own(laptop, id, tmp_path):
    copy = Machine(shutil.copytree(laptop.home, tmp_path / "copy"))
    copy.ok("mark", "keep", id)
    assert len(list(laptop.folder.iterdir())) == 2 and laptop.hits("is:kept")


def test_a_lost_data_folder_comes_back_from_the_sync_folder(laptop, id):
    shutil.rmtree(laptop.home / "data")
    laptop.ok("sync", laptop.folder)
    assert note(laptop, id) == ("a note with é", [])


def test_a_sync_folder_may_also_be_a_source(laptop, id):
    shutil.copy(laptop.home / "seeds" / "papers.jsonl", laptop.folder / "papers.jsonl")
    laptop.ok("add", laptop.folder)
    assert note(laptop, id)[1] == []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "no folder is set"),
        (["seeds/papers.jsonl"], "not a folder"),
        (["absent/below"], "no such file or directory"),
        (["data"], "paperpane's own files"),
        (["Sync", "--off"], "takes no folder"),
        ([""], "empty"),
    ],
)
def test_a_mistake_gets_one_line_and_sets_nothing_up(laptop, monkeypatch, words, cause):
    laptop.hold(record(1))
    monkeypatch.chdir(laptop.home)
    outcome = laptop("sync", *words)
    assert (outcome.status, outcome.err.count("\n")) == (2, 1) and cause in outcome.err
    assert laptop("sync").status == 2


def test_format_1_is_read(server):
    server.ok("sync", server.folder)
    shutil.copy(Path(__file__).with_name("sync-1.paperpane"), server.folder)
    hit = server.json("--project", "sieves", "search", "is:kept")["hits"][0]
    assert (hit["title"], hit["note"], hit["tags"]) == ("Sieves", "Ask for the code.", ["to-read"])
    assert server.ok("key", hit["id"]).out == "sieves\n"


def test_sync_names_the_folder_that_it_left_and_no_machine_that_it_could_not_read(laptop, tmp_path):
    laptop.ok("sync", tmp_path / "first")
    laptop.folder.mkdir()
    (laptop.folder / "server-0123abcd.paperpane").write_text('{"paperpane": "sy')
    told = laptop.ok("sync", laptop.folder).err
    assert f"No longer syncing through {tmp_path / 'first'}." in told
    assert "half copied" in told and "with server" not in told
