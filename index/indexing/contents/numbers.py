"""Review scores and citations as columns of the index, for filtering, sorting and comparing."""

from typing import Literal

import numpy as np

from index.model import Paper
from index.store.arrayfile import Array
from index.store.snapshot import Snapshot, cached

Number = Literal["score", "citations"]

_STEPS: dict[Number, int] = {"score": 100, "citations": 1}  # to a unit, as columns are whole
_UNKNOWN = 0  # So a known value is stored as one step more.


def stored_numbers(paper: Paper) -> dict[str, int]:
    columns: dict[str, int] = {}
    for name, steps in _STEPS.items():
        value = getattr(paper, name)
        columns[name] = _UNKNOWN if value is None else round(value * steps) + 1
    return columns


@cached
def numbers(snapshot: Snapshot, name: Number) -> Array:
    """(documents,): NaN where it is unknown, which fails every comparison."""
    column = snapshot.column(name)
    return np.where(column == _UNKNOWN, np.nan, (column - 1.0) / _STEPS[name])


def known_numbers(snapshot: Snapshot) -> list[Number]:
    """Those that any paper has."""
    return [name for name in _STEPS if snapshot.column(name)[snapshot.live].any()]
