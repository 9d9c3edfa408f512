"""Gives each piece of a line its kind: a conditional random field over the clues of `pieces`."""

from enum import IntEnum
from functools import cache, lru_cache
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from index.sources.formats.line_kinds.pieces import Piece, pieces_of

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
WEIGHT_STEP = 1 / 32
"""The file holds whole numbers of these."""

CLEAR_ODDS = 5
"""Below these, what the lines around suggest counts for more than a line's own words."""
SURE_ODDS = 10
"""Likewise, for what the lines around all but prove."""

_OPENING = 300  # characters, which are enough to tell prose
_LONGEST_TAGGED = 6000
_RULED_OUT = -1e4

Scores = NDArray[np.float32]


class LineKind(IntEnum):
    TITLE = 0
    AUTHORS = 1
    VENUE = 2
    DATE = 3
    ABSTRACT = 4
    """Prose that reports research."""
    PROSE = 5
    """Any other: a manual, a licence, a remark."""
    ASIDE = 6
    """What stands beside a paper: a link's label, a number, an affiliation, a session."""
    NOISE = 7
    """Code, logs, and the headings of other documents."""


Kinds = tuple[LineKind, ...]

ALL_KINDS = tuple(LineKind)
SENTENCES = frozenset({LineKind.ABSTRACT, LineKind.PROSE})


class Part(NamedTuple):
    kind: LineKind
    start: int
    end: int


class _Weights(NamedTuple):
    row_of_clue: dict[str, int]
    clues: Scores  # (clues, kinds); row 0 is for those that are not known
    gaps: dict[str, Scores]  # (kind before, kind after)


class _Scored(NamedTuple):
    pieces: list[Piece]
    kinds: Scores  # (pieces, kinds)
    steps: list[Scores]  # (kind before, kind after), for each piece but the first


def parts_of(text: str, kinds: Kinds = ALL_KINDS, expected: Kinds = ()) -> list[Part]:
    """The likeliest cut into parts of those kinds. Any doubt goes to the `expected` ones."""
    if len(text) > _OPENING:
        opening = parts_of(text[:_OPENING], kinds, expected)
        if len(opening) == 1 and opening[0].kind in SENTENCES:
            return [opening[0]._replace(end=len(text))]
    scored = _scored(text[:_LONGEST_TAGGED])
    if not scored.pieces:
        return []
    scores = scored.kinds + _only(kinds)
    for kind in expected:
        likeliest_piece = (scored.kinds[:, kind] - scored.kinds.max(axis=1)).argmax()
        scores[likeliest_piece, kind] += SURE_ODDS
    parts = []
    tagged = zip(_best_path(scores, scored.steps), scored.pieces, strict=True)
    for kind, run in groupby(tagged, key=lambda pair: pair[0]):
        pieces = [piece for _, piece in run]
        parts.append(Part(kind, pieces[0].start, pieces[-1].end))
    return parts


def kind_of(text: str, length: int = _OPENING) -> LineKind:
    """Of the text as a whole, by that much of it."""
    return LineKind(int(_whole_scores(text[:length]).argmax()))


def odds(text: str, kind: LineKind, other: LineKind) -> float:
    """The logarithm of how much likelier it is that the whole text is of one kind than another."""
    scores = _whole_scores(text[:_OPENING])
    return float(scores[kind] - scores[other])


def _whole_scores(text: str) -> Scores:
    scored = _scored(text)
    scores: Scores = scored.kinds.sum(axis=0) + sum(step.diagonal() for step in scored.steps)
    return scores


def _best_path(kinds: Scores, steps: list[Scores]) -> list[LineKind]:
    """By Viterbi's method."""
    first, *others = kinds
    best = first  # (kinds): the score of the best path that ends in each
    paths_so_far = []
    for own, step in zip(others, steps, strict=True):
        paths = best[:, None] + step
        paths_so_far.append(paths)
        best = paths.max(axis=0) + own
    backwards = [best.argmax()]
    for paths in reversed(paths_so_far):
        backwards.append(paths[:, backwards[-1]].argmax())
    return [LineKind(int(kind)) for kind in reversed(backwards)]


@cache
def _only(kinds: Kinds) -> Scores:
    return np.array([0 if kind in kinds else _RULED_OUT for kind in LineKind], np.float32)


@lru_cache(maxsize=512)
def _scored(text: str) -> _Scored:
    pieces = pieces_of(text)
    if not pieces:
        return _Scored([], _only((LineKind.ASIDE,))[None], [])
    weights = _weights()
    row_of = weights.row_of_clue.get
    rows = [row_of(clue, 0) for piece in pieces for clue in piece.clues]
    starts = list(accumulate((len(piece.clues) for piece in pieces[:-1]), initial=0))
    kinds = np.add.reduceat(weights.clues[rows], starts)
    return _Scored(pieces, kinds, [_step(piece.gap_clues) for piece in pieces[1:]])


@lru_cache(maxsize=4096)
def _step(gap_clues: tuple[str, ...]) -> Scores:
    gaps = _weights().gaps
    return sum((gaps[clue] for clue in gap_clues if clue in gaps), gaps[""])


@cache
def _weights() -> _Weights:
    with np.load(WEIGHTS_FILE) as file:
        clue_names = file["clue_names"].tobytes().decode().split("\n")
        gap_names = file["gap_names"].tobytes().decode().split("\n")
        clues, gaps = (file[name] * np.float32(WEIGHT_STEP) for name in ("clues", "gaps"))
    row_of_clue = {name: row for row, name in enumerate(clue_names)}
    return _Weights(row_of_clue, clues, dict(zip(gap_names, gaps, strict=True)))
