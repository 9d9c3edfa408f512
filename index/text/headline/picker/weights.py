"""The shipped weights. `tests/training/headline_picker.py` trains them."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.typing import NDArray

from index.text.headline.picker.network import Floats, Network
from index.text.headline.picker.rates import Rates
from index.text.headline.picker.tagger import Lexicon, Tagger

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
_STEPS = 63  # from 0 to 1. Finer ones gain nothing and compress worse.


class Weights(NamedTuple):
    tagger: Tagger
    rates: Rates
    words: Network
    """A stem's chance of being in the title."""


@cache
def shipped_weights() -> Weights:
    with np.load(WEIGHTS_FILE) as file:
        tagger = Tagger(Lexicon(*_table(file, "lexicon")), _network(file, "tagger"))
        rates = Rates(*_table(file, "rates"))
        return Weights(tagger, rates, _network(file, "words"))


def _table(file: NpzFile, name: str) -> tuple[dict[str, int], Floats]:
    keys = file[f"{name}_keys"].tobytes().decode().split("\n")
    rows = dict(zip(keys, range(len(keys)), strict=True))
    return rows, file[f"{name}_values"] / np.float32(_STEPS)


def _network(file: NpzFile, name: str) -> Network:
    return Network(*(file[f"{name}_{field}"] for field in Network._fields))


def save_weights(path: Path, weights: Weights) -> None:
    arrays: dict[str, Any] = {
        **_table_arrays("lexicon", *weights.tagger.lexicon),
        **_table_arrays("rates", *weights.rates),
        **_network_arrays("tagger", weights.tagger.network),
        **_network_arrays("words", weights.words),
    }
    np.savez_compressed(path, **arrays)


def _table_arrays(name: str, keys: Iterable[str], values: Floats) -> dict[str, NDArray[np.uint8]]:
    """`keys` are in the order of their rows."""
    return {
        f"{name}_keys": np.frombuffer("\n".join(keys).encode(), np.uint8),
        f"{name}_values": np.round(values * _STEPS).astype(np.uint8),
    }


def _network_arrays(name: str, network: Network) -> dict[str, Floats]:
    return {f"{name}_{field}": array for field, array in network._asdict().items()}


def weights_by_feature(path: Path) -> dict[str, float]:
    """From a file with a feature, a tab and a weight on each line."""
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return {feature: float(weight) for feature, weight in rows}
