"""Cuts a line wherever one part might end and the next begin, and describes each piece."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from index.sources.normalize.known_venues import ACRONYMS
from index.text.ordinary_words import ordinary_words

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


class Piece(NamedTuple):
    start: int
    end: int
    clues: list[str]
    """To its kind."""
    gap_clues: tuple[str, ...]
    """To whether it goes on with the part before it."""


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
