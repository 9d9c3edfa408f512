"""Tells a title from a sentence, or from part of one."""

import re

LONGEST_TITLE = 250

_SENTENCE_END = re.compile(
    r"""
    (?: [.!?…。！？] [\s"'”’)\]}*_$]*    # A stop, then whatever closes around it.
      | (?:https?://|www\.) \S+         # A last link often has no stop.
    )$
    """,
    re.VERBOSE,
)
_LONGEST_SENTENCE_END = 300
_SENTENCE_INSIDE = re.compile(
    r"""
      [a-z)]{3} \. [ ]+ [A-Z]    # A stop after more than an abbreviation.
    | \b (?: [Ww]e | [Tt]his[ ](?:paper|work) ) [ ][a-z]
    """,
    re.VERBOSE,
)
_OPENS_WITH_WE = re.compile(r"We [a-z]")
_TITLE_MARK = re.compile(r"#+ |title: ", re.IGNORECASE)
_TITLE_MARK_OR_NUMBER = re.compile(r"^(?:#+ +|title: +|\d{1,4}[.)] +)", re.IGNORECASE)
_MINOR_WORDS = frozenset(
    """
    a an the of in on for to and or with by from as at that which is are via than such into like
    while when
    """.split()
)
_WORDS_PER_UNCAPITALISED = 6


def ends_sentence(text: str) -> bool:
    ending = text.rstrip()[-_LONGEST_SENTENCE_END:]
    return _SENTENCE_END.search(ending) is not None


def is_title(text: str) -> bool:
    if not text or len(text) > LONGEST_TITLE:
        return False
    if _TITLE_MARK.match(text):
        return True
    if text.endswith(("?", "!")):
        return ". " not in text and not _OPENS_WITH_WE.match(text)
    if ends_sentence(text) or _breaks_off(text):
        return False
    return not _SENTENCE_INSIDE.search(text)


def _breaks_off(text: str) -> bool:
    last_word = text.split()[-1]
    return last_word in _MINOR_WORDS or last_word[-1] in ",;:-"


def is_title_case(text: str) -> bool:
    words = [word for word in text.split() if _takes_capital(word)]
    if len(words) < 2:
        return False
    uncapitalised = sum(word.islower() for word in words)
    return uncapitalised * _WORDS_PER_UNCAPITALISED <= len(words)


def _takes_capital(word: str) -> bool:
    return word[0].isalpha() and word not in _MINOR_WORDS


def starts_in_lower_case(text: str) -> bool:
    """`iGPT` does not, since its first word has capitals too."""
    return text.split()[0].islower()


def unmarked_title(text: str) -> str:
    text = _TITLE_MARK_OR_NUMBER.sub("", text)
    is_bold = text.startswith("**") and text.endswith("**")
    if is_bold and text.count("**") == 2:
        return text[2:-2]
    return text
