import numpy as np
import pytest

from index.indexing.contents.schema import SCHEMA, TEXT
from index.store.arrayfile import ArrayFile, ArrayWriter
from index.store.bulk import write_segment
from index.store.field import (
    NUMBERS_A_BLOCK,
    read_docs,
    read_mostly_small,
    write_docs,
    write_mostly_small,
)
from index.store.merge import merge_segments
from index.store.per_document import LABELS_A_PAGE, Document, read_column, read_labels

COUNT = 3 * NUMBERS_A_BLOCK + 5


@pytest.mark.parametrize(
    ("write", "read", "values"),
    [
        (write_mostly_small, read_mostly_small, [0, 1, 254]),
        (write_mostly_small, read_mostly_small, [1, 254, 255, 256, 65_535]),
        (write_docs, read_docs, [0, 65_535]),
        (write_docs, read_docs, [7, 65_536, 129_999, 5_000_000]),
    ],
)
def test_any_slice_reads_back(tmp_path, write, read, values):
    chance = np.random.default_rng(0)
    numbers = chance.choice(values, COUNT)
    with ArrayWriter(tmp_path / "arrays") as out:
        write(out, "numbers", numbers)
        file = ArrayFile(tmp_path / "arrays", out.finish())
    edges = [0, 1, 7, 8, 9, NUMBERS_A_BLOCK - 1, NUMBERS_A_BLOCK, 2 * NUMBERS_A_BLOCK + 3, COUNT]
    for start in edges:
        for stop in edges:
            assert read(file, "numbers", start, stop).tolist() == numbers[start:stop].tolist()


def test_labels_and_columns_of_unlike_widths_survive_a_merge(tmp_path):
    def segment(numbers):
        documents = [Document({TEXT: "x"}, {"n": n}, {}, label=f"é\n{n}") for n in numbers]
        return write_segment(tmp_path, SCHEMA, documents)

    small = list(range(LABELS_A_PAGE + 3))
    first, second = segment(small), segment([2**64 - 1, 300])
    first.deleted.add(1)
    file = merge_segments(tmp_path, [first, second]).open(tmp_path)
    kept = [0, *small[2:], 2**64 - 1, 300]
    assert read_column(file, "n").tolist() == kept
    backwards = np.arange(len(kept))[::-1]
    assert read_labels(file, backwards) == [f"é\n{n}" for n in reversed(kept)]
