"""Well-known names of methods, models, datasets and benchmarks, which a paper may never use.

`names.tsv` is model-written. A row is a name, its paper's title, and any other title of that
paper. The rows are sorted by their names closed up, so that one is found without reading all.
"""

from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from index.text.terms.analysis import closed_up, title_term

NAMES_FILE = Path(__file__).with_name("names.tsv")
WELL_KNOWN = "!"  # in NAME, for a paper that has a row
LONGEST_ACRONYM = 6  # letters; the s of LARS makes no plural
CACHED_NAMES = 4096


class KnownName(NamedTuple):
    name: str
    titles: list[str]


@cache
def _lines() -> list[str]:
    return NAMES_FILE.read_text(encoding="utf-8").splitlines()


@lru_cache(CACHED_NAMES)
def _key(line: str) -> str:
    return closed_up(line.partition("\t")[0])


def _row(line: str) -> KnownName:
    name, *titles = line.split("\t")
    return KnownName(name, titles)


def all_rows() -> list[KnownName]:
    return list(map(_row, _lines()))


def rows_for(text: str) -> list[KnownName]:
    """In any case, however it is hyphenated, in the singular or the plural."""
    lines = _lines()
    closed = _key(text)
    other_number = closed.removesuffix("s")
    if other_number == closed and len(closed) > LONGEST_ACRONYM:
        other_number += "s"
    for key in (closed, other_number):
        start = stop = bisect_left(lines, key, key=_key)
        while stop < len(lines) and _key(lines[stop]) == key:
            stop += 1
        if start < stop:
            rows = list(map(_row, lines[start:stop]))
            # DP-SGD is not D-PSGD.
            return [row for row in rows if row.name.lower() == text.lower()] or rows
    return []


@cache
def well_known_titles() -> frozenset[str]:
    """As terms of NAME."""
    return frozenset(title_term(title) for row in all_rows() for title in row.titles)
