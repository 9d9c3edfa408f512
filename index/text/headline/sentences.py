"""Splits readable text into sentences."""

import re

_END = re.compile(
    r"""
      [.?!] [”’")]? [ ]
      (?= [^a-z\s] | [a-z]+[A-Z] )   # a sentence may start with a name such as cryoSplat
    | \n+
    """,
    re.VERBOSE,
)
_ABBREVIATION = re.compile(
    r"""
    (?: \b (?:e\.g|i\.e|al|vs|cf|Fig|Eq|Sec|No|Dr|St|resp|approx|w\.r\.t|i\.i\.d|a\.k\.a)
      | \.[A-Z]   # U.S.
    ) $
    """,
    re.VERBOSE,
)
_LONGEST_ABBREVIATION = 7


def split_sentences(text: str) -> list[str]:
    sentences = []
    start = 0
    for end in _END.finditer(text):
        if not _ends_abbreviation(text, end.start()):
            sentences.append(text[start : end.end()].strip())
            start = end.end()
    sentences.append(text[start:].strip())
    return [sentence for sentence in sentences if sentence]


def _ends_abbreviation(text: str, place: int) -> bool:
    if text[place] != ".":
        return False
    earliest = max(0, place - _LONGEST_ABBREVIATION)
    return _ABBREVIATION.search(text, earliest, place) is not None
