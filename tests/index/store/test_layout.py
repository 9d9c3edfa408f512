import pickle

import numpy as np
import pytest

from index.errors import IndexDamaged
from index.indexing.contents.schema import SCHEMA, TEXT
from index.store.arrayfile import BLOCK_BYTES, ArrayFile, ArrayWriter, Seal
from index.store.bulk import MOST_TOKENS_A_FIELD, write_segment
from index.store.codec import ArraySegment
from index.store.merge import LARGEST_SEGMENT, plan_merges
from index.store.per_document import Document
from index.store.snapshot import ENTRY_OVERHEAD, ArrayCache
from index.store.writer import writing


@pytest.fixture
def written(tmp_path):
    with ArrayWriter(tmp_path / "arrays") as out:
        out.add("numbers", "<i4", [np.arange(1, 10), np.arange(10, BLOCK_BYTES + 1)])
        out.add("nothing", "u1", [b""])
        return tmp_path / "arrays", out.finish()


def test_arrays_read_back_by_slice(written):
    file = ArrayFile(*written)
    assert file.read("numbers", 7, 11).tolist() == [8, 9, 10, 11]
    assert len(file.read("numbers")) == BLOCK_BYTES
    assert file.read_bytes("nothing") == b""


def test_a_zeroed_page_is_noticed_when_it_is_first_read(written):
    with written[0].open("r+b") as file:
        file.seek(2 * BLOCK_BYTES)
        file.write(bytes(4096))
    file = ArrayFile(*written)
    assert file.read("numbers", 0, 2).tolist() == [1, 2]
    with pytest.raises(IndexDamaged, match="altered"):
        file.read("numbers")


def test_a_file_cut_while_open_is_damage_and_not_a_crash(written):
    file = ArrayFile(*written)
    file.verify_all()
    with written[0].open("r+b") as opened:
        opened.truncate(100)
    with pytest.raises(IndexDamaged, match="cut short"):
        file.read("numbers")


def test_terms_prefixes_and_an_overlong_text(tmp_path):
    texts = [
        " ".join(f"w{n:03}" for n in range(300)),
        "w150 w151",
        "x " * (MOST_TOKENS_A_FIELD + 9) + "late",
    ]
    documents = [Document({TEXT: text}, {"id": 0}, {}) for text in texts]
    with writing(tmp_path / "index", SCHEMA) as writer:
        writer.commit([write_segment(writer.folder, SCHEMA, documents)])
        snapshot = writer.snapshot
    terms = ("a", "w000", "w064", "w150", "w299", "z")
    assert [snapshot.frequency(TEXT, term) for term in terms] == [0, 1, 1, 2, 1, 0]
    assert len(snapshot.terms(TEXT, "w1")) == 100
    assert snapshot.terms(TEXT, "w", most=2) == {"w150": 2, "w151": 2}
    assert snapshot.with_prefix(TEXT, "w2").tolist() == [True, False, False]
    assert snapshot.postings(TEXT, "x").scores.tolist() == [MOST_TOKENS_A_FIELD]


@pytest.mark.parametrize(
    ("sizes", "groups"),
    [
        ([100_000, 19], []),
        ([100_000, 19, 30], [[19, 30]]),
        ([4000] * 3 + [10], [[4000] * 3]),
        ([LARGEST_SEGMENT - 5] * 2, []),
    ],
)
def test_a_small_addition_never_rewrites_a_large_segment(sizes, groups):
    planned = plan_merges([ArraySegment(size) for size in sizes])
    assert [[segment.size for segment in group] for group in planned] == groups


def test_what_earlier_indexes_hold_pickled_keeps_its_names():
    """Otherwise an index of an earlier release would be taken for a damaged one."""
    segment = ArraySegment(1)
    pickled = pickle.dumps(segment, protocol=2)
    assert b"index.store.codec\nArraySegment\n" in pickled
    assert b"index.store.arrayfile\nSeal\n" in pickled
    assert set(vars(segment)) >= {"segid", "size", "seal", "columns", "deleted"}
    assert repr(Seal(1, 2, 3)) == "Seal(offset=1, length=2, checksum=3)"


def test_the_cache_drops_what_was_used_longest_ago():
    cache = ArrayCache(2 * (100 + ENTRY_OVERHEAD))
    for key in "abac":
        cache.get(key, lambda: (np.zeros(100, "u1"),))
    assert [key for key in "abc" if key in cache] == ["a", "c"]
