"""The name that a paper gives its own method."""

import re

from index.text.headline.clues import clues_by_name
from index.text.headline.name_weights import EVEN_ODDS, WEIGHTS
from index.text.headline.vocabulary import FUNCTION_WORDS, is_coined, is_common

# A little under even odds, because some of the abstracts that taught "no name" do have one.
THRESHOLD = EVEN_ODDS - 8
# Names are introduced early, and weighing them takes time that grows faster than the text.
_READ_AT_MOST = 4000
_LONGEST_NAME = 50
_GENRES = frozenset(
    """position survey review tutorial demo poster abstract editorial preface erratum correction comment note paper
    chapter part keynote perspective opinion reply proceedings introduction re""".split()
)
_ANNOUNCED = re.compile(
    r" (?:propose|introduce|present|called|named|dubbed|termed)s? "
    r"(?:(\w[\w+-]*+)(?=, | \(|\. )|(?:the |an? )?(?:novel |new )?(?:[A-Z][\w-]*+ ){2,7}+\((\w[\w+-]*+)\))"
)


def method_name(text: str, title: str | None = None) -> str | None:
    """The name, as `text` or `title` spells it. Both are readable text."""
    if title:
        return _from_title(title, text) or _announced(text)
    scores = {name: _score(clues) for name, clues in candidates(text).items()}
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best is not None and scores[best] >= THRESHOLD else None


def candidates(text: str) -> dict[str, set[str]]:
    """What could be the name, with the clues that `WEIGHTS` weighs."""
    found = clues_by_name(text[:_READ_AT_MOST])
    return {
        name: clues
        for name, clues in found.items()
        if len(name) <= _LONGEST_NAME and not is_common(name)
    }


def _score(clues: set[str]) -> int:
    return sum(WEIGHTS.get(clue, 0) for clue in clues)


def _from_title(title: str, text: str) -> str | None:
    name, colon, _ = title.partition(": ")
    name = name.strip(" \"“”'‘’")
    words = name.split()
    if not colon or not 0 < len(words) <= 5 or len(name) > _LONGEST_NAME or name.endswith("?"):
        return None
    if words[0].lower() in _GENRES or name.isdecimal():
        return None
    if len(words) == 1:
        return name
    # Only a name keeps its capitals in running text.
    if name in text and not words[-1].islower():
        return name
    is_phrase = (
        len(words) > 3
        or words[0].endswith("ing")
        or any(word.lower() in FUNCTION_WORDS for word in words)
    )
    return (
        name
        if not is_phrase and any(is_coined(word) and not is_common(word) for word in words)
        else None
    )


def _announced(text: str) -> str | None:
    """A titled paper needs no name to be listed, so one cheap search for the plainest wording is enough."""
    found = _ANNOUNCED.search(text)
    name = found and (found[1] or found[2])
    return name if name and is_coined(name) and not is_common(name) else None
