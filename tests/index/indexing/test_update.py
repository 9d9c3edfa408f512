"""However the files came to be as they are, the index holds what a fresh build would."""

import errno
import math
import random
import shutil
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest

from index.home import find_home
from index.indexing import batches, update
from index.library import Library
from index.model import Options, Reporter
from index.store import writer
from index.updating import registry
from tests.lists import abstract, record, write_list, write_records


def contents(library):
    found = {paper.id for paper in library.search("revised").top()}
    return list(library.search("").top()), library.sources.files(), found


def fresh(folder):
    library = Library(find_home()._replace(cache=folder))
    library.bring_up_to_date()
    shutil.rmtree(folder)
    return contents(library)


class Interrupter(Reporter):
    """Presses ctrl+c after so many reports."""

    reports_left = math.inf

    def show(self, progress):
        self.reports_left -= 1
        if self.reports_left < 0:
            raise KeyboardInterrupt


class Desk:
    """A few files whose papers overlap, and a user who keeps changing them."""

    def __init__(self, folder, seed):
        self.folder, self.random, self.files = folder, random.Random(seed), {}
        self.interrupter = Interrupter()
        self.library = Library(find_home(), reporter=self.interrupter)
        folder.mkdir()
        with registry.editing(find_home().data) as added:
            added[folder] = Options()
        for _ in range(3):
            self.create()

    def paper(self):
        choose, number = self.random.choice, self.random.randrange(10)
        text = abstract(number) + choose(
            ["", "", "", " It was revised.", " It was revised again and again, at length."]
        )
        title = choose(
            [f"On topic{number}x"] * 3 + [f"ON TOPIC{number}X!", f"Another view of {number}", None]
        )
        extras = {
            "authors": choose([[], ["A. One"], ["B. Two"]]),
            "decision": choose(["Oral", "Poster", "Reject"]),
            "venue": choose(["ICLR"] * 3 + ["arXiv", "ICML"]),
            "arxiv": choose([None] * 4 + [f"2401.0000{number // 2}"]),
        }
        return record(
            number,
            title=title,
            abstract=choose([text] * 6 + [""]),
            year=choose([2024, 2025]),
            **extras,
        )

    def name(self, suffix):
        return self.folder / f"{self.random.randrange(10**6):06}{suffix}"

    def save(self, path):
        if path.suffix == ".jsonl":
            write_records(path, self.files[path])
        else:
            width = self.random.choice([70, 90, 9999])
            write_list(path, [textwrap.fill(each["abstract"], width) for each in self.files[path]])

    def create(self, _=None):
        path = self.name(self.random.choice([".txt", ".jsonl", ".jsonl"]))
        self.files[path] = [self.paper() for _ in range(8)]
        self.save(path)

    def edit(self, path):
        self.files[path][self.random.randrange(3) : 2] = [
            self.paper() for _ in range(self.random.randrange(3))
        ]
        self.save(path)

    def reorder(self, path):
        self.random.shuffle(self.files[path])
        self.save(path)

    def spoil(self, path):
        path.write_bytes(b"\0\1\2" * 99)

    def delete(self, path):
        path.unlink()
        del self.files[path]

    def rename(self, path):
        self.files[path.rename(self.name(path.suffix))] = self.files.pop(path)

    def add_again(self, path):
        """Puts the file ahead of its folder, and so changes the order of the sources."""
        with registry.editing(find_home().data) as added:
            added[path] = Options(everything=self.random.random() < 0.5)
            added[self.folder] = added.pop(self.folder)
        self.update()
        with registry.editing(find_home().data) as added:
            del added[path]

    def update(self, stop_after=math.inf):
        self.interrupter.reports_left = stop_after
        self.library.bring_up_to_date()

    def change(self):
        changes = [
            self.create,
            self.edit,
            self.edit,
            self.reorder,
            self.save,
            self.spoil,
            self.rename,
            self.add_again,
        ]
        self.random.choice(changes + [self.delete] * 2 * (len(self.files) > 2))(
            self.random.choice(list(self.files))
        )


@pytest.mark.parametrize(("seed", "batch"), [(1, 4000), (2, 4000), (3, 3), (4, 5)])
def test_random_edits_and_interruptions(tmp_path, monkeypatch, seed, batch):
    desk = Desk(tmp_path / "lists", seed)
    monkeypatch.setattr(update, "RECORDS_A_REPORT", 1)
    monkeypatch.setattr(batches, "free_memory", lambda: None)
    monkeypatch.setattr(batches, "start_pool", lambda: ThreadPoolExecutor(1))
    for _ in range(12):
        with monkeypatch.context() as patch:
            patch.setattr(batches, "BATCH_PAPERS", batch)
            desk.change()
            try:
                desk.update(stop_after=desk.random.randrange(25))
            except KeyboardInterrupt:
                desk.change()
                desk.update()
        desk.update(stop_after=0)  # Nothing is left to do, so nothing is reported.
        assert contents(desk.library) == fresh(tmp_path / "fresh")


def test_other_processes_build_the_same_index(tmp_path, monkeypatch):
    desk = Desk(tmp_path / "lists", 5)
    expected = fresh(tmp_path / "fresh")
    monkeypatch.setattr(batches, "BATCH_PAPERS", 3)
    desk.update()
    assert contents(desk.library) == expected


def test_only_what_changed_is_read_and_built(cli, tmp_path, monkeypatch):
    one = write_list(tmp_path / "seeds" / "one.txt", map(abstract, range(5)))
    write_list(tmp_path / "seeds" / "two.txt", map(abstract, range(5, 10)))
    cli.ok("venues")
    files, papers = [], []
    read, build = update.read, batches.build_segment
    monkeypatch.setattr(update, "read", lambda path, *rest: files.append(path) or read(path, *rest))
    monkeypatch.setattr(
        batches, "build_segment", lambda *given: papers.extend(given[1]) or build(*given)
    )
    cli.ok("venues")
    assert (files, papers) == ([], [])
    one.touch()
    cli.ok("venues")
    assert (files, papers) == ([one], [])
    write_list(one, map(abstract, [0, 1, 2, 3, 4, 20]))
    assert cli.json("venues") == {"ICML 2026": 11}
    assert (files, len(papers)) == ([one, one], 1)


@pytest.mark.parametrize(
    ("failure", "status"), [(OSError(errno.ENOSPC, "No space"), 0), (KeyboardInterrupt, 130)]
)
def test_a_merge_is_optional_on_a_full_disk_and_resumed_after_an_interruption(
    cli, tmp_path, home, monkeypatch, failure, status
):
    def fail(*_):
        raise failure

    cli.ok("add", write_list(tmp_path / "a.txt", [abstract(1)]))
    with monkeypatch.context() as patch:
        patch.setattr(writer, "merge_segments", fail)
        assert cli("add", write_list(tmp_path / "b.txt", [abstract(2)])).status == status
    assert len(cli.hits()) == 2
    assert len(list((home / "cache" / "index").glob("*.arr"))) == (1 if status else 2)
