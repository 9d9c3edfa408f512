"""What headlines have learned from titled papers. `tests/training/headline_picker.py` trains it."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.typing import NDArray

WEIGHTS_FILE = Path(__file__).with_name("picker") / "weights.npz"
STEPS = 63  # of a table's values, from 0 to 1. Finer ones gain nothing and compress worse.

Floats = NDArray[np.float32]


class Table(NamedTuple):
    rows: Mapping[str, int]
    values: Floats  # (rows, columns). Row 0 is for the keys that have none.

    def of(self, keys: Iterable[str]) -> Floats:
        """(keys, columns)"""
        return self.values[[self.rows.get(key, 0) for key in keys]]


class Network(NamedTuple):
    """A neural network with one hidden layer."""

    hidden_weights: Floats  # (inputs, hidden)
    hidden_bias: Floats  # (hidden,)
    output_weights: Floats  # (hidden, outputs)
    output_bias: Floats  # (outputs,)

    def scores(self, rows: Floats) -> Floats:
        """From (rows, inputs) to (rows, outputs)."""
        hidden = np.maximum(rows @ self.hidden_weights + self.hidden_bias, 0)
        return hidden @ self.output_weights + self.output_bias


class Weights(NamedTuple):
    lexicon: Table  # how often a word, or the ending or shape that stands in for one, has each tag
    rates: Table  # how often a word or a pair gets into the title, and how common it is
    tagger: Network  # a score for each tag
    words: Network  # the log odds that a stem is in the title


@cache
def shipped_weights() -> Weights:
    with np.load(WEIGHTS_FILE) as file:
        tables = _table(file, "lexicon"), _table(file, "rates")
        return Weights(*tables, _network(file, "tagger"), _network(file, "words"))


def _table(file: NpzFile, name: str) -> Table:
    keys = file[f"{name}_keys"].tobytes().decode().split("\n")
    rows = dict(zip(keys, range(len(keys)), strict=True))
    return Table(rows, file[f"{name}_values"] / np.float32(STEPS))


def _network(file: NpzFile, name: str) -> Network:
    return Network(*(file[f"{name}_{field}"] for field in Network._fields))


@cache
def weights_by_feature(path: Path) -> dict[str, float]:
    """From a file with a feature, a tab and a weight on each line."""
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return {feature: float(weight) for feature, weight in rows}
