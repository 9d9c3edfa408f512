"""What the letters of a name tell."""

import re

from index.text.headline.naming.clues import Clue, true_clues
from index.text.headline.word_kinds import is_coined

_MIXED_CASE = re.compile(r"[a-z][A-Z]|[A-Z]{2}[a-z]{2}")
_PLURAL_ACRONYM = re.compile(r"[A-Z]s$")
_LOWER_CASE_TAIL = re.compile(r"-[a-z]+$")
_MODEL_SIZE = re.compile(r"\d[kKMB]$")
_CAPITAL = re.compile("[A-Z]")
# A capital inside a word starts another: SockNet is two.
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")


def spelling_clues(name: str) -> set[Clue]:
    words = name.split()
    is_one_word = len(words) == 1
    length = len(name.removesuffix("s"))
    return true_clues(
        {
            Clue.COINED: any(map(is_coined, words)),
            Clue.MIXED_CASE: is_one_word and bool(_MIXED_CASE.search(name)),
            Clue.HYPHENATED: is_one_word and "-" in name,
            Clue.LOWER_CASE_TAIL: bool(_LOWER_CASE_TAIL.search(name)),
            Clue.SIZED: bool(_MODEL_SIZE.search(name)),
            Clue.PLURAL: bool(_PLURAL_ACRONYM.search(name)),
            Clue.TWO_LETTERS: length <= 2,
            Clue.THREE_LETTERS: length == 3,
            Clue.SEVERAL_WORDS: len(words) >= 2,
            Clue.THREE_WORDS: len(words) >= 3,
        }
    )


def spells(short: str, long: str) -> bool:
    """Whether the capitals of `short` are, in order, initials of words in `long`."""
    capitals = _CAPITAL.findall(short)
    if len(capitals) < 2:
        return False
    # Each `in` goes on from where the last one stopped, which checks the order.
    initials = (word[0].upper() for word in _WORD.findall(long))
    return all(capital in initials for capital in capitals)


def address_pattern(name: str) -> str:
    """Matches the name as a lower-case web address may spell it: `sock-net`, `sock_net`."""
    return "[-_]?".join(_LETTER_OR_DIGIT.findall(name.lower()))
