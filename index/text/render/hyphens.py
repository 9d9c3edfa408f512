"""Mends words broken at the end of a line: `algo- rithm` is one word, `mesh- based` keeps its hyphen."""

import re

_BREAK = re.compile(r"-(?<=\w-)(?: *\n *| +)(\w+)")
_LEFT_PART = re.compile(r"\w+$")
_LONGEST_WORD = 30
# After these the hyphen is a suspended one (`pre- and post-`) or a dash.
_NOT_A_CONTINUATION = frozenset(
    "and or nor to as but vs versus than rather through a an the we i e which that with without is are".split()
)
_NEVER_A_WORD_END = re.compile(
    r"(?:[b-df-hj-np-tv-z]{1,2}[aeiu])?[ts]ion(?:s|al|ally|ed)?|\w?(?:ments?|ness|ings?|ity|ities|ally|ical|ously|tures?|tives?|tively|ances?)"
    r"|[bcdfglmnprstvz]?(?:ed|ly|ers?|ies|ous|ent|ents|ence|ences|ates?|ated|ized?|able|ible|ics?|al|els?|ods?)"
    r"|rithms?|lems?|ples?|bles?|tems?|niques?|proach(?:es)?|duces?|cal|tors?|ters?|tial|cient(?:ly)?|ful"
)
_WORDS_LIKE_ENDINGS = frozenset(
    """led fed red bed per rate rates rated gate gated gates date late able table sized size ring city vision fusion
    nation natives native future mature dance sing king wing""".split()
)
_NEVER_A_WORD_START = re.compile(
    r"con|com|pro|ex|ap|al|ac|ad|ef|es|im|dis|dif|ob|ar|be|en|pa|ma|mo|se|algo|intro|demon|rep|reg"
)
_COMPOUND_START = frozenset(
    """self non multi semi cross high low well large small real long short fine state one two three
    zero few data model time end first second higher lower near full""".split()
)
_COMPOUND_END = frozenset(
    """based free level scale aware specific wise like time art of dimensional driven order world shot trained
    supervised defined known making learning""".split()
)


def mend_broken_words(text: str) -> str:
    """With no dictionary at hand, the evidence is the text's other words and the shape of the two parts."""
    breaks = [(found, _left_part(found), found[1]) for found in _BREAK.finditer(text)]
    breaks = [
        (found, left, right) for found, left, right in breaks if not _is_suspended(found, left)
    ]
    if not breaks:
        return text
    words = set(re.findall(r"\w+", re.sub(r"\b\w+-\s+\w+", " ", text).lower()))
    verdicts = [_is_one_word(left.lower(), right, words) for _, left, right in breaks]
    # A typesetter who split one word split others, whereas plain wrapping breaks only at real hyphens.
    typeset = any(verdicts)
    parts, done = [], 0
    for (found, _, _), verdict in zip(breaks, verdicts, strict=True):
        parts += [
            text[done : found.start()],
            "" if verdict or (verdict is None and typeset) else "-",
        ]
        done = found.start(1)
    return "".join(parts) + text[done:]


def _left_part(found: re.Match[str]) -> str:
    left = _LEFT_PART.search(found.string[max(0, found.start() - _LONGEST_WORD) : found.start()])
    return left[0] if left else ""


def _is_suspended(found: re.Match[str], left: str) -> bool:
    if found.string.startswith("-", found.end()) and (
        found[1] in ("the", "to", "a", "and") or "\n" in found[0]
    ):
        return False
    if "\n" in found[0]:
        return found[1] in ("and", "or", "nor")
    return found[1] in _NOT_A_CONTINUATION or len(left) < 2 or not found[1].islower()


def _is_one_word(left: str, right: str, words: set[str]) -> bool | None:
    if not (left.isalpha() and right.isalpha() and right.islower() and len(left) > 1):
        return False
    if left + right in words:
        return True
    if left in _COMPOUND_START or right in _COMPOUND_END or right in _NOT_A_CONTINUATION:
        return False
    if _NEVER_A_WORD_START.fullmatch(left):
        return True
    if (
        _NEVER_A_WORD_END.fullmatch(right)
        and right not in _WORDS_LIKE_ENDINGS
        and right not in words
    ):
        return True
    if (len(left) > 3 and left in words) or (len(right) > 3 and right in words):
        return False
    return None
