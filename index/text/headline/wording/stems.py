"""The words of a text that carry its meaning, in a form that can be compared."""

import re

# These fill a line and name no subject.
_EMPTY_WORDS = frozenset(
    """a an the of for to and or in on with by from that which is are be as both we our its their at
    into via through framework frameworks method methods approach model models modeling architecture
    paradigm technique algorithm algorithms scheme system systems novel new unified general simple
    effective efficient principled flexible scalable different first two three key jointly directly
    systematically designed based using uses use leverages leveraging integrates integrating
    combines combining enables addresses tackles address bridge gap between theory practical
    applications perspective problem issue issues challenge challenges limitations question critical
    this these such it them work paper study results learning machine deep neural network networks
    large language data real world modern""".split()
)
_WORD = re.compile(r"[^\W_]{2,}")
# A word's first letters are stem enough to compare two sentences.
_STEM_LENGTH = 6


def content_stems(text: str) -> list[str]:
    words = _WORD.findall(text.lower())
    return [word.rstrip("s")[:_STEM_LENGTH] for word in words if word not in _EMPTY_WORDS]


def share_a_stem(one: str, other: str) -> bool:
    return not set(content_stems(one)).isdisjoint(content_stems(other))
