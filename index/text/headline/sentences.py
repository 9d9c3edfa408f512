"""Splits readable text into sentences."""

import re

_END = re.compile(r"""[.?!][”’")]? (?=[^a-z\s]|[a-z]+[A-Z])|\n+""")
_ABBREVIATION = re.compile(
    r"(?:\b(?:e\.g|i\.e|al|vs|cf|Fig|Eq|Sec|No|Dr|St|resp|approx|w\.r\.t|i\.i\.d|a\.k\.a)|\.[A-Z])$"
)


def sentences(text: str) -> list[str]:
    found, start = [], 0
    for end in _END.finditer(text):
        if end[0][0] == "." and _ABBREVIATION.search(text, max(0, end.start() - 7), end.start()):
            continue
        found.append(text[start : end.end()].strip())
        start = end.end()
    return [sentence for sentence in (*found, text[start:].strip()) if sentence]
