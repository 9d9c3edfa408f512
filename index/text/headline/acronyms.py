"""The acronyms that an abstract defines, as in "wool drying racks (WDRs)"."""

import re
from collections.abc import Mapping

from index.text.headline.tidy import as_within_sentence, with_article
from index.text.headline.word_kinds import is_common

_DEFINITION = re.compile(r" \((?P<acronym>[A-Z][A-Za-z]{0,5}[A-Z])(?P<plural>s?)\)")
_USE = re.compile(
    r"""
    (?<![\w(/-]) (?: (?P<article>[Aa]n?) [ ] )?
    (?P<acronym> [A-Z][A-Za-z]{0,5}[A-Z] ) (?P<plural> s? )
    (?! [\w/-] | [ ]\( )   # not in a compound, nor before its long form
    """,
    re.VERBOSE,
)
_LONGEST_LONG_FORM = 70
_WORD = re.compile(r"[^\W\d_]+")
_SILENT_WORDS = ("of", "and", "for", "from", "with", "in", "to")


def defined_acronyms(text: str) -> dict[str, str]:
    """Each acronym's long form. Both are in the singular."""
    long_forms: dict[str, str] = {}
    for definition in _DEFINITION.finditer(text):
        before = text[: definition.start()][-_LONGEST_LONG_FORM:]
        before = spelled_out(before, long_forms, name=None)  # for "WD racks (WDRs)"
        if long_form := _long_form(definition["acronym"], before):
            if definition["plural"]:
                long_form = long_form.removesuffix("s")
            long_forms.setdefault(definition["acronym"], as_within_sentence(long_form, text))
    return long_forms


def spelled_out(sentence: str, long_forms: Mapping[str, str], name: str | None) -> str:
    """A headline's reader has seen no definition, and knows only the whole field's acronyms."""

    def in_full(use: re.Match[str]) -> str:
        acronym = use["acronym"]
        if acronym not in long_forms or acronym in (name or "").split() or is_common(acronym):
            return use.group()
        long_form = long_forms[acronym]
        plural = "" if long_form.endswith("s") else use["plural"]
        return with_article(use["article"], long_form + plural)

    return _USE.sub(in_full, sentence) if long_forms else sentence


def _long_form(acronym: str, before: str) -> str | None:
    """The last words of `before`, if their initials are the acronym's capitals."""
    capitals = [letter for letter in acronym if letter.isupper()]
    for word in reversed(list(_WORD.finditer(before))):
        if word.group()[0].upper() == capitals[-1]:
            capitals.pop()
        elif word.group() not in _SILENT_WORDS:
            return None
        if not capitals:
            starts_inside_word = before[: word.start()].endswith("-")
            return None if starts_inside_word else before[word.start() :]
    return None
