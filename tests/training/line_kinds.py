"""Trains the tagger of lists' lines: `python -m tests.training.line_kinds`.

Needs the `train` extra and the shared data. Run it again when a clue or an example changes, and
raise the revision in `index/indexing/contents/manifest.py`. `list_lines.py` writes the examples.
"""

import random
from array import array
from bisect import bisect_right
from collections import Counter, defaultdict
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from index.sources.formats.lists.tagger import (
    WEIGHT_STEP,
    WEIGHTS_FILE,
    LineKind,
    parts_of,
    pieces_of,
)
from tests.training.list_lines import Writer

EXAMPLES = 350_000
FEWEST_USES = 6
MOST_CLUES = 45_000
MOST_PIECES = 40
EPOCHS = 4
BATCH = 128
RATE = 0.4
DROPPED = 0.3  # of the clues that are words, in each step, so that no one word is relied on
KINDS = len(LineKind)


class Rows:
    """A sparse matrix in the making: a row for each piece, and a column for each clue."""

    def __init__(self):
        self.column_of = {"": 0}
        self.columns = array("i")
        self.ends = array("i", [0])

    def add(self, clues):
        self.columns.extend(self.column_of.setdefault(clue, len(self.column_of)) for clue in clues)
        self.ends.append(len(self.columns))

    def common(self, fewest_uses):
        """The matrix and its columns' names, without rare clues."""
        uses = np.bincount(self.columns, minlength=len(self.column_of))
        kept = np.union1d([0], np.flatnonzero(uses >= fewest_uses))
        matrix = csr_matrix((np.ones(len(self.columns), np.float32), self.columns, self.ends))
        return matrix[:, kept], np.array(list(self.column_of), object)[kept]


class Examples(NamedTuple):
    clues: csr_matrix
    is_a_word: np.ndarray  # (clues)
    gaps: csr_matrix
    kinds: np.ndarray  # (pieces)
    starts_by_length: dict  # the first rows of the lines that have so many pieces


def labelled(stretches):
    """The line, and its pieces, each with the kind of the stretch in which its middle lies."""
    text = "".join(text for text, _ in stretches)
    ends = list(accumulate(len(text) for text, _ in stretches))
    pieces = pieces_of(text)
    places = [bisect_right(ends, (piece.start + piece.end) // 2) for piece in pieces]
    return text, pieces, [stretches[place][1] for place in places]


def examples(writer):
    clues, gaps, kinds, starts = Rows(), Rows(), [], defaultdict(list)
    for _ in range(EXAMPLES):
        _, pieces, own_kinds = labelled(writer.line())
        if 0 < len(pieces) <= MOST_PIECES:
            starts[len(pieces)].append(len(kinds))
            kinds += own_kinds
            for piece in pieces:
                clues.add(piece.clues)
                gaps.add(("", *piece.gap_clues))
    clues, clue_names = clues.common(FEWEST_USES)
    gaps, gap_names = gaps.common(25 * FEWEST_USES)
    is_a_word = np.array([name.startswith(("word ", "first ", "last ")) for name in clue_names])
    return Examples(clues, is_a_word, gaps, np.array(kinds), starts), clue_names, gap_names


def errors(own, steps, kinds):
    """The gradients of the loss: how much likelier each kind and step is held than it is.

    `own` is (lines, pieces, kinds), and `steps` (lines, pieces, kind before, kind after).
    """
    own = np.exp(own - own.max(axis=2, keepdims=True)) + 1e-30
    steps = np.exp(steps) * own[:, :, None, :]
    forward, backward = own.copy(), np.ones_like(own)
    length = own.shape[1]
    for place in range(1, length):
        forward[:, place] = shares(np.einsum("li,lij->lj", forward[:, place - 1], steps[:, place]))
    for place in range(length - 1, 0, -1):
        backward[:, place - 1] = shares(
            np.einsum("lij,lj->li", steps[:, place], backward[:, place])
        )
    right = np.eye(KINDS)[kinds]
    pairs = forward[:, :-1, :, None] * steps[:, 1:] * backward[:, 1:, None, :]
    step_errors = np.zeros_like(steps)
    step_errors[:, 1:] = shares(pairs, (2, 3)) - right[:, :-1, :, None] * right[:, 1:, None, :]
    return shares(forward * backward) - right, step_errors


def shares(values, axis=-1):
    return values / values.sum(axis=axis, keepdims=True)


def fit(examples):
    """By AdaGrad, on batches of lines of one length."""
    generator = np.random.default_rng(0)
    weights = [np.zeros((examples.clues.shape[1], KINDS))]
    weights.append(np.zeros((examples.gaps.shape[1], KINDS * KINDS)))
    squares = [np.ones_like(each) for each in weights]
    batches = [
        np.array(starts[first : first + BATCH])[:, None] + np.arange(length)
        for length, starts in examples.starts_by_length.items()
        for first in range(0, len(starts), BATCH)
    ]
    order = np.concatenate([generator.permutation(len(batches)) for _ in range(EPOCHS)])
    for number, rate in zip(order, np.linspace(RATE, 0, len(order)), strict=True):
        rows = batches[number]
        clues, gaps = examples.clues[rows.ravel()], examples.gaps[rows.ravel()]
        clues.data[examples.is_a_word[clues.indices] & (generator.random(clues.nnz) < DROPPED)] = 0
        own = (clues @ weights[0]).reshape(*rows.shape, KINDS)
        steps = (gaps @ weights[1]).reshape(*rows.shape, KINDS, KINDS)
        found = errors(own, steps, examples.kinds[rows])
        for matrix, error, weight, square in zip(
            (clues, gaps), found, weights, squares, strict=True
        ):
            used = np.unique(matrix.indices)
            gradient = matrix[:, used].T @ error.reshape(rows.size, -1)
            square[used] += gradient**2
            weight[used] -= rate * gradient / np.sqrt(square[used])
    return weights


def save(clues, gaps, clue_names, gap_names):
    """Only the clues that tell most. The first stands for those that are not known."""
    telling = np.argsort(-np.ptp(clues, axis=1))[:MOST_CLUES]
    kept = sorted({0, *telling}, key=clue_names.__getitem__)
    np.savez_compressed(
        WEIGHTS_FILE,
        clues=whole_steps(clues[kept]),
        gaps=whole_steps(gaps).reshape(-1, KINDS, KINDS),
        clue_names=np.frombuffer("\n".join(clue_names[kept]).encode(), np.uint8),
        gap_names=np.frombuffer("\n".join(gap_names).encode(), np.uint8),
    )


def whole_steps(weights):
    return np.round(weights / WEIGHT_STEP).clip(-127, 127).astype(np.int8)


def judge(writer):
    right, every = Counter(), Counter()
    for _ in range(20_000):
        text, pieces, kinds = labelled(writer.line())
        parts = parts_of(text)
        for piece, kind in zip(pieces, kinds, strict=True):
            every[kind] += 1
            right[kind] += any(p.kind == kind and p.start <= piece.start < p.end for p in parts)
    for kind in LineKind:
        print(f"{kind.name.lower()}: {right[kind] / every[kind]:.3f} of {every[kind]:,} pieces")


def main():
    found, *names = examples(Writer(random.Random(0), held_out=False))
    save(*fit(found), *names)
    judge(Writer(random.Random(1), held_out=True))


if __name__ == "__main__":
    main()
