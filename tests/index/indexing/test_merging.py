import gzip
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from index.home import find_home
from index.indexing import batches
from index.library import Library
from index.model import Record
from index.model.ids import essence, paper_id
from tests.lists import abstract, record, write_list, write_records

REVISED = abstract(1) + " The code is now public."


@pytest.mark.parametrize("order", [1, -1])
def test_the_same_abstract_is_one_paper_with_the_fields_of_both(cli, tmp_path, order):
    listed = write_list(tmp_path / "a.txt", [abstract(1).replace(" in this", ", in\nthis")])
    titled = write_records(
        tmp_path / "b.jsonl", [record(1, authors=["A. One"], url="https://example.org/1")]
    )
    first, second = [listed, titled][::order]
    cli.ok("add", first)
    id = cli.one("")["id"]
    assert "1 paper read, 1 merged, 0 skipped" in cli.ok("add", second).err
    paper = cli.one("")
    assert (paper["id"], paper["title"], paper["authors"]) == (id, "On topic1x", ["A. One"])
    assert (paper["url"], paper["source"]) == ("https://example.org/1", str(first))
    cli.ok("remove", titled)
    assert (cli.one("")["id"], cli.one("")["title"]) == (id, None)


def test_different_titles_are_never_merged_and_reordering_keeps_their_ids(cli, tmp_path):
    records = [record(1, title="Part I"), record(1, title="Part II")]
    cli.ok("add", write_records(tmp_path / "a.jsonl", records))
    ids = {hit["title"]: hit["id"] for hit in cli.hits()}
    assert len(set(ids.values())) == 2
    write_records(tmp_path / "a.jsonl", records[::-1])
    assert {hit["title"]: hit["id"] for hit in cli.hits()} == ids


def test_an_oral_listed_twice_is_one_oral(cli, tmp_path):
    cli.ok(
        "add",
        write_records(
            tmp_path / "a.jsonl", [record(1, eventtype="Poster"), record(1, eventtype="Oral")]
        ),
    )
    assert cli.one("")["track"] == "Oral"


def test_a_paper_with_only_a_title_is_listed_and_found(cli, tmp_path):
    records = [record(number, abstract="No abstract available") for number in (1, 2)]
    cli.ok("add", write_records(tmp_path / "a.jsonl", records))
    paper = cli.one("topic2x")
    assert (paper["headline"], paper["text"]) == ("On topic2x", "")
    assert "On topic2x" in cli.ok("show", paper["id"]).out


@pytest.mark.parametrize("order", [1, -1])
def test_an_untitled_abstract_joins_its_titled_revision_while_that_is_there(cli, tmp_path, order):
    same_opening = abstract(1)[:90] + " " + abstract(2)
    listed = write_list(tmp_path / "a.txt", [REVISED, same_opening])
    titled = write_records(tmp_path / "b.jsonl", [record(1)])
    for path in [listed, titled][::order]:
        cli.ok("add", path)
    assert [hit["title"] for hit in cli.hits("venue:icml")] == ["On topic1x", None]
    assert len(cli.hits()) == 2
    cli.ok("remove", titled)
    assert [hit["title"] for hit in cli.hits()] == [None, None]


@pytest.mark.parametrize(("rival", "title"), [("On topic1x", "On topic1x"), ("A rival", None)])
def test_an_untitled_abstract_stays_alone_when_two_works_fit_as_well(cli, tmp_path, rival, title):
    cli.ok(
        "add",
        write_list(tmp_path / "a.txt", [REVISED]),
        write_records(tmp_path / "b.jsonl", [record(1)]),
    )
    cli.ok(
        "add",
        write_records(
            tmp_path / "c.jsonl",
            [record(1, title=rival, abstract=abstract(1).replace("way", "end"))],
        ),
    )
    assert cli.one("venue:icml")["title"] == title


def test_every_real_format_gives_the_manifests_counts(cli, shared):
    manifest = json.loads((shared / "formats" / "manifest.json").read_text(encoding="utf-8"))
    cli.ok("add", "--all", *(shared / "formats" / entry["file"] for entry in manifest))
    found = [
        (source["path"], source["read"], source["with_abstract"]) for source in cli.json("sources")
    ]
    assert found == [
        (str(shared / "formats" / e["file"]), e["records"], e["with_abstract"]) for e in manifest
    ]
    titles = {essence(hit[key] or "") for hit in cli.hits() for key in ("title", "raw_title")}
    assert [e["first_title"] for e in manifest if essence(e["first_title"]) not in titles] == []


def test_the_real_lists_gain_titles_from_the_corpus_in_either_order(
    cli, shared, tmp_path, monkeypatch
):
    # Several batches, so that versions are also built apart and joined afterwards.
    monkeypatch.setattr(batches, "BATCH_PAPERS", 150)
    monkeypatch.setattr(batches, "start_pool", lambda: ThreadPoolExecutor(1))

    def titles(*paths):
        only = [word for path in paths for word in ("--from", path)]
        return {hit["id"]: hit for hit in cli.json(*only, "search", "--limit", 0)["hits"]}

    seeds = titles(shared / "seeds")
    openings = {essence(hit["raw"])[:30].encode() for hit in seeds.values()}
    junk = bytes(code for code in range(256) if not bytes([code]).isalnum())
    with gzip.open(shared / "corpus.jsonl.gz") as corpus:
        starts = ((line, line.partition(b'"abstract"')[2][:90]) for line in corpus)
        near = [
            line for line, start in starts if start.translate(None, junk).lower()[:30] in openings
        ]
    (part := tmp_path / "corpus.jsonl").write_bytes(b"".join(near))
    same = seeds.keys() & {paper_id(Record(json.loads(line)["abstract"])) for line in near}

    def gained(*paths):
        library = Library(find_home(), paths)
        library.bring_up_to_date()
        found = {id: library.find(id).title for id in seeds}
        return {id: title for id, title in found.items() if title}

    with_titles = gained(shared / "seeds", part)
    assert with_titles == gained(part, shared / "seeds")
    assert len(same) >= 50 and same <= with_titles.keys() and len(with_titles) >= len(same) + 15
