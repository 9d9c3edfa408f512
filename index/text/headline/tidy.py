"""Rewords an abstract's sentences a little, so that their parts can stand in a headline."""

import re
from collections.abc import Mapping

from index.text.terms.acronyms import definitions
from index.text.word_kinds import has_inner_capital, is_common, plural, singular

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

_USE = re.compile(
    r"""
    (?<![\w(/-]) (?: (?P<article>[Aa]n?) [ ] )?
    (?P<acronym> [A-Z][A-Za-z]{0,5}[A-Z] ) (?P<plural> s? )
    (?! [\w/-] | [ ]\( )   # not in a compound, nor before its long form
    """,
    re.VERBOSE,
)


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
    return _PRAISE.sub(lambda found: _with_article(found["article"], found["next_word"]), sentence)


def _with_article(article: str | None, phrase: str) -> str:
    """With "a" or "an", whichever fits, where one of them stood."""
    if not article:
        return phrase
    return article[0] + ("n " if _VOWEL_SOUND.match(phrase) else " ") + phrase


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


def defined_acronyms(text: str) -> dict[str, str]:
    """Each one's long form, as in "wool drying racks (WDRs)". Both are in the singular."""
    long_forms: dict[str, str] = {}
    for acronym, is_plural, _, written in definitions(text):
        if written[0].upper() == acronym[0]:
            long_form = spelled_out(written, long_forms, name=None)  # for "WD racks (WDRs)"
            long_form = singular(long_form) if is_plural else long_form
            long_forms.setdefault(acronym, as_within_sentence(long_form, text))
    return long_forms


def spelled_out(sentence: str, long_forms: Mapping[str, str], name: str | None) -> str:
    """A headline's reader has seen no definition, and knows only the whole field's acronyms."""

    def in_full(use: re.Match[str]) -> str:
        acronym = use["acronym"]
        if acronym not in long_forms or acronym in (name or "").split() or is_common(acronym):
            return use.group()
        long_form = long_forms[acronym]
        return _with_article(use["article"], plural(long_form) if use["plural"] else long_form)

    return _USE.sub(in_full, sentence) if long_forms else sentence
