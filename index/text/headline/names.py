"""The name that a paper gives its own method."""

import re
from functools import cache
from math import fsum
from pathlib import Path

from index.text.headline.name_candidates import LONGEST_NAME, name_candidates
from index.text.headline.picker.weights import weights_by_feature
from index.text.headline.word_kinds import FUNCTION_WORDS, is_coined, is_common

WEIGHTS_FILE = Path(__file__).with_name("name_weights.tsv")  # `tests/training/method_names.py`

# A little under even odds, because some of the abstracts that taught "no name" do have one.
_LEAST_LOG_ODDS = -0.8
_MOST_WORDS_BEFORE_COLON = 5
_GENRES = frozenset(
    """position survey review tutorial demo poster abstract editorial preface erratum correction
    comment note paper chapter part keynote perspective opinion reply proceedings introduction
    re""".split()
)
_ANNOUNCEMENT = re.compile(
    r"""
    [ ] (?:propose|introduce|present|called|named|dubbed|termed) s? [ ]
    (?: (?P<name> \w[\w+-]*+ ) (?= ,[ ] | [ ]\( | \.[ ] )   # SockNet, a sorter
      | (?:the[ ]|an?[ ])? (?:novel[ ]|new[ ])?
        (?:[A-Z][\w-]*+[ ]){2,7}+                           # Paired Sock Matching
        \( (?P<acronym> \w[\w+-]*+ ) \)                     # (PaSM)
    )
    """,
    re.VERBOSE,
)


def method_name(text: str, title: str | None = None) -> str | None:
    """The name, as `text` or `title` spells it. Both are readable text."""
    if title:
        return _name_in_title(title, text) or _announced_name(text)
    return _likeliest_name(text)


def _name_in_title(title: str, text: str) -> str | None:
    before_colon, colon, _ = title.partition(": ")
    name = before_colon.strip(" \"“”'‘’")
    if colon and _could_be_name(name) and _is_name_and_not_phrase(name, text):
        return name
    return None


def _could_be_name(name: str) -> bool:
    words = name.split()
    if not words or len(words) > _MOST_WORDS_BEFORE_COLON or len(name) > LONGEST_NAME:
        return False
    if name.endswith("?") or name.isdecimal():
        return False
    return words[0].lower() not in _GENRES


def _is_name_and_not_phrase(name: str, text: str) -> bool:
    """Tell "Mask S-CNN" from "Less Is More" and "Rethinking LLMs"."""
    words = name.split()
    if len(words) == 1:
        return True
    # Only a name keeps its capitals in running text.
    if name in text and not words[-1].islower():
        return True
    if len(words) > 3 or words[0].endswith("ing"):
        return False
    if any(word.lower() in FUNCTION_WORDS for word in words):
        return False
    return any(map(_is_own_coinage, words))


def _announced_name(text: str) -> str | None:
    """A titled paper needs no name to be listed, so one search for the plainest wording will do."""
    found = _ANNOUNCEMENT.search(text)
    if not found:
        return None
    name = found["name"] or found["acronym"]
    return name if _is_own_coinage(name) else None


def _is_own_coinage(word: str) -> bool:
    return is_coined(word) and not is_common(word)


def _likeliest_name(text: str) -> str | None:
    weights = _weights()
    log_odds = {
        name: fsum(weights.get(feature, 0) for feature in features)
        for name, features in name_candidates(text).items()
    }
    best = max(log_odds, key=log_odds.__getitem__, default=None)
    return best if best and log_odds[best] >= _LEAST_LOG_ODDS else None


@cache
def _weights() -> dict[str, float]:
    return weights_by_feature(WEIGHTS_FILE)
