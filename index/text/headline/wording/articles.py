"""Keeps "a" and "an" right when the word after them changes."""

import re

_VOWEL_SOUND = re.compile(
    r"""
      (?! uni(?![mn]|de) | us[ea] | uti | eu | one\b | Eu | U ) [aeiouAEIO]   # not "a unified"
    | [FHLMNRSX] (?: [A-Z]{1,2}s?\b | - )                                     # an LLM, an N-gram
    | ho(?:n|ur)
    | 8
    """,
    re.VERBOSE,
)


def with_article(article: str | None, phrase: str) -> str:
    """Any other word than "a" or "an" stays as it is."""
    if not article:
        return phrase
    if article.lower() in ("a", "an"):
        article = article[0] + ("n" if _VOWEL_SOUND.match(phrase) else "")
    return f"{article} {phrase}"
