"""The value of `score:` and `citations:`: `>=7`, `<100`, `6..8`, or one number."""

import re

import numpy as np

from index.store.arrayfile import Array
from index.text.patterns import lazy_pattern

_NUMBER = r"(?: [0-9]{1,9} (?: \. [0-9]{1,9} )? )"
_COMPARISON = lazy_pattern(
    rf"(?P<sign> [<>]=? | [=≥≤] )? (?P<number> {_NUMBER} )? \.? (?P<plus> \+ )?", re.VERBOSE
)
_SPAN = lazy_pattern(
    rf"(?P<first> {_NUMBER} )? (?: \.{{2,3}} | [-–] ) (?P<last> {_NUMBER} )?", re.VERBOSE
)
_THOUSANDS = lazy_pattern(r"(?<=[0-9]),(?=[0-9]{3})")
_COMPARE = {
    ">": np.greater,
    ">=": np.greater_equal,
    "≥": np.greater_equal,
    "<": np.less,
    "<=": np.less_equal,
    "≤": np.less_equal,
}


def in_range(typed: str, values: Array) -> Array | None:
    """(values,): whether each is meant. None where what was typed is no range."""
    typed = _THOUSANDS.sub("", typed.strip())
    mask: Array
    if span := _SPAN.fullmatch(typed):
        least, most = sorted([float(span["first"] or 0), float(span["last"] or "inf")])
        mask = (values >= least) & (values <= most)
        return mask
    found = _COMPARISON.fullmatch(typed)
    if not found:
        return None
    if not found["number"]:  # It is still being typed.
        return ~np.isnan(values)
    sign = ">=" if found["plus"] else found["sign"]
    if sign in _COMPARE:
        mask = _COMPARE[sign](values, float(found["number"]))
        return mask
    # One number stands for all that are written with its digits first: 7 for 7.25, too.
    _, _, decimals = found["number"].partition(".")
    least = float(found["number"])
    mask = (values >= least) & (values < round(least + 10.0 ** -len(decimals), 9))
    return mask
