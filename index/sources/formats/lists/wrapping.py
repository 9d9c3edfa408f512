"""Tells where a line was meant to end, and undoes hard wrapping."""

import re
from itertools import pairwise

from index.sources.formats.lists.tagger import SURE_ODDS, LineKind, odds
from index.text.safe import single_spaced

LONGEST_TITLE = 250

_WIDEST_WRAPPING = 350
_FULL_LINE_SHARE = 0.9
_FEWEST_CUT_LINES = 3
_LONGEST_HYPHEN = 5
_ENDS_IN_HYPHEN = re.compile(r"[^\s-](?:-+|—)$")
_OPENS_WITH_CONJUNCTION = re.compile(r"\s*(?:and|or|to)\s")
_OPENS_WITH_DASH = re.compile(r"--\w")
_RULE = re.compile(r"\s*(?:[-=_*~#]\s*){3,}")
_SENTENCE_END = re.compile(
    r"""
    (?: [.!?…。！？] [\s"'”’)\]}*_$]*    # A stop, then whatever closes around it.
      | (?:https?://|www\.) \S+         # A last link often has no stop.
    )$
    """,
    re.VERBOSE,
)
_LONGEST_ENDING = 300


def is_gap(line: str) -> bool:
    return not line.strip() or _RULE.fullmatch(line[:_LONGEST_ENDING]) is not None


def ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text.rstrip()[-_LONGEST_ENDING:]) is not None


def starts_in_lower_case(text: str) -> bool:
    """`iGPT` does not, since its first word has capitals too."""
    return text.split()[0].islower()


def title_odds(text: str) -> float:
    """As against a sentence of an abstract, or a line of one."""
    return odds(text, LineKind.TITLE, LineKind.ABSTRACT)


def is_title(text: str, *, is_expected: bool = False) -> bool:
    """One is expected where a line stands by itself above an abstract."""
    if len(text) > LONGEST_TITLE or text.endswith("."):
        return False
    if is_expected:
        return title_odds(text) > -SURE_ODDS
    return title_odds(text) > 0 and not text.startswith("We ")


def is_wrapped(lines: list[str]) -> bool:
    """Wrapping breaks lines in mid-sentence; titles and whole abstracts do not."""
    breaks = list(pairwise(line.strip() for line in lines))
    in_mid_sentence = sum(_runs_on(line, following) for line, following in breaks)
    return in_mid_sentence >= len(breaks) / 3


def _runs_on(line: str, following: str) -> bool:
    if ends_sentence(line):
        return False
    if starts_in_lower_case(following):
        return True
    return len(line) < _WIDEST_WRAPPING and not is_title(line)


def wrapping_width(lines: list[str]) -> int:
    """The upper quartile of the lengths: last lines fall short, and a title may not be wrapped."""
    lengths = sorted(len(line.rstrip()) for line in lines)
    return lengths[len(lengths) * 3 // 4]


def stops_short(line: str, following: str, width: int) -> bool:
    """Whether the next word would easily have fitted, so that the break was meant."""
    next_word = following.split()[0]
    with_next_word = f"{line.rstrip()} {next_word}"
    return len(with_next_word) < width * _FULL_LINE_SHARE


def unwrap(lines: list[str]) -> str:
    if _is_cut_at_a_column(lines):
        return single_spaced("".join(lines))
    parts = []
    for line, following in pairwise([*lines, ""]):
        parts.append(line.strip())
        if not _breaks_at_hyphen(line, following):
            parts.append(" ")
    return single_spaced("".join(parts))


def _is_cut_at_a_column(lines: list[str]) -> bool:
    """`fold` cuts every line after the same number of bytes, inside a word or beside a space."""
    full_lines = lines[:-1]
    if len(full_lines) < _FEWEST_CUT_LINES:
        return False
    widths = {len(line.encode()) for line in full_lines}
    if len(widths) > 1:
        return False
    # The first line's space may be an indent.
    return any(line != line.strip(" ") for line in full_lines[1:])


def _breaks_at_hyphen(line: str, following: str) -> bool:
    if _OPENS_WITH_DASH.match(following):
        return True
    # "pre- and post-training" keeps its space.
    if _OPENS_WITH_CONJUNCTION.match(following):
        return False
    ending = line[-_LONGEST_HYPHEN:]
    return _ENDS_IN_HYPHEN.search(ending) is not None
