"""Recognises and undoes hard wrapping."""

import re
from itertools import pairwise

from index.sources.formats.venue_list.titles import ends_sentence, is_title, starts_in_lower_case
from index.sources.normalize.values import single_spaced

_NARROWEST_WRAPPING = 30
_WIDEST_WRAPPING = 350
_FULL_LINE_SHARE = 0.9
_FEWEST_CUT_LINES = 3
_LONGEST_HYPHEN = 5
_ENDS_IN_HYPHEN = re.compile(r"[^\s-](?:-+|—)$")
_OPENS_WITH_CONJUNCTION = re.compile(r"\s*(?:and|or|to)\s")
_OPENS_WITH_DASH = re.compile(r"--\w")


def is_wrapped(lines: list[str]) -> bool:
    """Wrapping breaks lines in mid-sentence; titles and whole abstracts do not."""
    breaks = list(pairwise(line.strip() for line in lines))
    in_mid_sentence = sum(_runs_on(line, following) for line, following in breaks)
    return in_mid_sentence >= len(breaks) / 3


def _runs_on(line: str, following: str) -> bool:
    if ends_sentence(line):
        return False
    if not is_title(line):
        return following[0].islower() or len(line) < _WIDEST_WRAPPING
    if not following[0].islower() or not starts_in_lower_case(following):
        return False
    # Two short lines without a stop are more likely notes than a wrapped sentence.
    return len(line) >= _NARROWEST_WRAPPING or ends_sentence(following)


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
    return any(map(_has_outer_space, full_lines[1:]))


def _has_outer_space(line: str) -> bool:
    return line.startswith(" ") or line.endswith(" ")


def _breaks_at_hyphen(line: str, following: str) -> bool:
    if _OPENS_WITH_DASH.match(following):
        return True
    # "pre- and post-training" keeps its space.
    if _OPENS_WITH_CONJUNCTION.match(following):
        return False
    ending = line[-_LONGEST_HYPHEN:]
    return _ENDS_IN_HYPHEN.search(ending) is not None
