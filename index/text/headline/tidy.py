"""Rewords an abstract's sentences a little, so that their parts can stand in a headline."""

import re

from index.text.headline.word_kinds import has_inner_capital, is_common

_VOWEL_SOUND = re.compile(
    r"""
      (?! uni(?![mn]|de) | us[ea] | uti | eu | one\b | Eu | U ) [aeiouAEIO]   # not "a unified"
    | [FHLMNRSX] (?: [A-Z]{1,2}s?\b | - )                                     # an LLM, an N-gram
    | ho(?:n|ur)
    | 8
    """,
    re.VERBOSE,
)
_PRAISE = re.compile(
    r"""
    \b (?P<article> [Aa]n? ) [ ]
    (?: (?: (?:conceptually[ ]|surprisingly[ ])? simple ,? [ ] (?:yet|but|and) [ ]
            (?:highly[ ])? (?:effective|powerful|efficient)
          | novel (?![ ]view) | new | innovative | effective | powerful
          | comprehensive | detailed | in-depth | principled | pioneering
        )
        (?:,|[ ]and)? [ ]
    )+
    (?P<next_word> \w[\w-]* )
    """,
    re.VERBOSE,
)
_ASIDE = re.compile(
    r"""
    (?<=[a-zA-Z]{2}) [ ] \(   # after a word, and so not in a formula
    (?: [A-Za-z-]* [A-Z] [A-Za-z-]* [A-Z] [a-z]*             # an acronym
      | [^()]* (?: et[ ]al | e\.g\. | \b(?:19|20)\d\d ) [^()]*   # a citation or an example
    )
    \)
    """,
    re.VERBOSE,
)
_CHRISTENING = re.compile(
    r"""
    (?: ,?[ ] (?:(?:which[ ]|that[ ])?we[ ])?
        (?:called|named|dubbed|termed|coined|call|term|namely|(?:known|referred[ ]to)[ ]as)
        [ ] (?:the[ ])? [“"]? \ue000+ [”"]? (?: , | (?=[ ][a-z]|\.) )   # a sorter, called X,
      | [ ] \( \ue000+ \)                                             # a sorter (X)
      | , [ ] \ue000+ ,? (?=[ ](?:that|which|for|to)[ ])               # a sorter, X, that
    )
    """,
    re.VERBOSE,
)
_LONG_NAME = re.compile(r"(?<=\ue000) \(([^()\d,]+ [^()\d,]+ [^()\d,]+)\)")
_IN_TITLE_CASE = re.compile(r"(?:of )?[A-Z][a-z]")
_BEFORE_INNER_WORD = re.compile(r"[a-z,] $")


def masked(sentence: str, name: str | None) -> str:
    """With U+E000 for each letter of the name, as compiling patterns for each name is slow."""
    return sentence.replace(name, "\ue000" * len(name)) if name else sentence


def tidied(sentence: str, name: str | None) -> str:
    """Without praise, asides and "called X". "X (Its Long Name)" loses its brackets."""
    sentence = _ASIDE.sub("", sentence)
    if name:
        sentence = _CHRISTENING.sub("", masked(sentence, name))
        sentence = _LONG_NAME.sub(r": \1", sentence)
        sentence = sentence.replace(masked(name, name), name)
    return _PRAISE.sub(lambda found: with_article(found["article"], found["next_word"]), sentence)


def with_article(article: str | None, phrase: str) -> str:
    """Any other word than "a" or "an" stays as it is."""
    if not article:
        return phrase
    if article.lower() in ("a", "an"):
        article = article[0] + ("n" if _VOWEL_SOUND.match(phrase) else "")
    return f"{article} {phrase}"


def as_within_sentence(phrase: str, text: str) -> str:
    """Take the capital off a phrase that opened a sentence, unless it belongs to a name."""
    first, space, rest = phrase.partition(" ")
    is_possessive = first.endswith(("'s", "’s"))
    if first.islower() or has_inner_capital(first) or is_common(first) or is_possessive:
        return phrase
    is_in_title_case = _IN_TITLE_CASE.match(rest)
    before_each_use = text.split(first + " ")[:-1]
    keeps_capital = any(_BEFORE_INNER_WORD.match(before[-2:]) for before in before_each_use)
    if is_in_title_case or keeps_capital:
        return phrase
    return first.lower() + space + rest
