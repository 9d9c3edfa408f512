"""Tells what a line of a list is, and what its parts are. `tests.training.line_kinds` trains it.

A line is cut into pieces wherever one part might end and the next begin. A conditional random field
over each piece's clues then gives it its kind.
"""

import re
from enum import IntEnum
from functools import cache, lru_cache
from itertools import accumulate, groupby, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from index.sources.normalize.known_venues import ACRONYMS
from index.text.word_kinds import ordinary_words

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

LINK_START = "\x02"
LINK_END = "\x03"
"""A link's text stands between these, without its address."""

_MATHS_OR_GAP = re.compile(
    r"""
      \$ [^$]{1,80} \$ | \b [A-Z] \* (?=-\w)                 # Maths, or the R* of R*-tree.
    | (?P<gap> [ ]? (?:
          [*\[\]()"“”|·•`\t\x02\x03（），；。]
        | [\u2700-\u27bf\u2b50\ufe0f\u200d\U0001f000-\U0001faff]      # An emoji,
        | (?<!\w) : [a-z_]{3,20} :                       # or its name.
        | \\ (?=[*\[\]]|$)
        | [.,;:?!]+ (?! [^\s*_"”)\[\]\x02\x03] )        # Not those of 2.0 or arXiv:1234.
        | (?<![^\W_]) _+ | _+ (?![^\W_])
        | (?<![^ ]) (?: [-–—/]+ | by ) (?![^ ])
      ) [ ]? )
    """,
    re.VERBOSE,
)
_MARK = re.compile(r"\*\*|__|by|[^ ]")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_SIGN_OF_CODE = re.compile(r"[=<>{}@#`]|\w[_(]\w|\(\)|/\w+/")
_REPEATS = re.compile(r"(.)\1\1+")
_LONGEST_GAP = 4
_MOST_WORDS_IN_PATTERN = 4
_ENCLOSURES = ((LINK_START, LINK_END), ("(", ")"), ("[", "]"), ("“", "”"))
_TOGGLES = ("**", "*", '"')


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


class Piece(NamedTuple):
    start: int
    end: int
    clues: list[str]
    """To its kind."""
    gap_clues: tuple[str, ...]
    """To whether it goes on with the part before it."""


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


def pieces_of(text: str) -> list[Piece]:
    spans = _spans(text)
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    gaps = [_marks(text[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    of_line = [f"line {text.count(' ').bit_length()} {text.endswith('.')}"]
    of_line.append(f"signs {bool(_SIGN_OF_CODE.search(text))} {bool(_YEAR.search(text))}")
    pieces: list[Piece] = []
    around: frozenset[str] = frozenset()
    last_shape = "nothing"
    for (start, end), (before, after) in zip(spans, pairwise(gaps), strict=True):
        words = text[start:end].split()
        around = _enclosures_after(around, before)
        place = f"place {not pieces} {end == spans[-1][1]}"
        clues = [*_clues_in(words), *around, *of_line, place, f"{place} {_shape(words[0])}"]
        clues += [f"before {''.join(before[-2:])}", f"after {''.join(after[:2])}"]
        gap_clues = (f"from {last_shape}", f"gap {''.join(before[:_LONGEST_GAP])}", *before)
        pieces.append(Piece(start, end, clues, gap_clues if pieces else ()))
        last_shape = _shape(words[-1])
    return pieces


def _spans(text: str) -> list[tuple[int, int]]:
    gaps = [found.span() for found in _MATHS_OR_GAP.finditer(text) if found["gap"]]
    between = pairwise([(0, 0), *gaps, (len(text), 0)])
    return [(start, end) for (_, start), (end, _) in between if text[start:end].strip()]


@lru_cache(maxsize=1024)
def _marks(gap: str) -> tuple[str, ...]:
    """A star that opens emphasis has a space before it, and a footnote's has none."""
    gap = gap.replace("_", "*").replace("\\*", "")
    return (*_MARK.findall(gap), *["opens"] * (" *" in gap))


@lru_cache(maxsize=1024)
def _enclosures_after(around: frozenset[str], marks: tuple[str, ...]) -> frozenset[str]:
    for mark in marks:
        if mark in _TOGGLES:
            around ^= {f"in {mark}"}
        for opening, closing in _ENCLOSURES:
            if mark == opening:
                around |= {f"in {opening}"}
            elif mark == closing:
                around -= {f"in {opening}"}
    return around


def _clues_in(words: list[str]) -> list[str]:
    shapes = list(map(_shape, words))
    clues = [clue for word in words for clue in _clues_of_word(word)]
    clues += [f"pair {first} {second}" for first, second in pairwise(["", *shapes, ""])]
    clues += [f"first {words[0]}", f"last {words[-1]}"]
    long_words = [word for word in words if len(word) > 3] or words
    capitals = 3 * sum(word[0].isupper() for word in long_words) // len(long_words)
    clues.append(f"words {len(words).bit_length()} capitals {capitals}")
    if len(words) <= _MOST_WORDS_IN_PATTERN:
        clues.append(f"pattern {' '.join(shapes)}")
    return clues


@lru_cache(maxsize=65536)
def _clues_of_word(word: str) -> tuple[str, ...]:
    lower = _YEAR.sub("2000", word.lower())
    return (f"word {lower}", f"opens {lower[:3]}", f"ends {lower[-3:]}", f"shape {_shape(word)}")


@lru_cache(maxsize=65536)
def _shape(word: str) -> str:
    """`Learning` is `Aaa+`, an ordinary word; `Okoro` is `Aaa`; `ICML2024` is `AAY@`, a venue."""
    letters = "".join(map(_class_of, _YEAR.sub("\0", word[:20])))
    shape = _REPEATS.sub(r"\1\1", letters)[:6]
    stem = word.lower().rstrip("0123456789'’").rpartition("-")[2]
    if stem in ACRONYMS:
        return f"{shape}@"
    is_ordinary = stem in ordinary_words() or stem.removesuffix("s") in ordinary_words()
    return f"{shape}+" if is_ordinary and len(stem) > 3 else shape


def _class_of(character: str) -> str:
    if character.isalpha():
        return "A" if character.isupper() else "a" if character.islower() else "x"
    if character.isdigit():
        return "0"
    return "Y" if character == "\0" else character if character.isascii() else "~"
