"""Tells a venue list's heading from a title or a line of an abstract."""

import re

from index.sources.entry import VenueHint
from index.sources.normalize.known_venues import ACRONYMS, ACRONYMS_AND_FILLER, FILLER
from index.sources.normalize.tracks import track_in
from index.sources.normalize.values import single_spaced
from index.sources.normalize.venues import edition_mentioned, edition_of, known_venue

LONGEST_HEADING = 120

_DECORATION = "#*_=-–—:[] \t"
_WORD = re.compile(r"[^\W\d_]+")
_FOUR_DIGITS = re.compile(r"\d{4}")
_SENTENCE_INSIDE = re.compile(
    r"""
      (?<!Proc) (?<=[a-z]{3}) [.?!] (?!cc|org)    # A stop, but not that of Proc. or neurips.cc
    | //                                          # A link.
    | ^We[ ]
    """,
    re.VERBOSE,
)
_ENDS_IN_PAPERS = re.compile(r"\b(?:papers|abstracts)$", re.IGNORECASE)
_FULL_NAME_WORD = re.compile(r"conference|meeting|systems", re.IGNORECASE)

_YEAR = r"(?:(?:19|20)\d\d|['’]\d\d)"
_ENDS_IN_YEAR = re.compile(rf"{_YEAR}\)?$")
_NAME_AND_YEAR = re.compile(rf"(?:\S+ ){{0,3}}\S+? ?{_YEAR}")
_NAME_YEAR_AND_PAPERS = re.compile(
    rf"""
    (?:[^\s.]+[ ]){{0,7}}? [^\s.]+?    # Up to eight words.
    [ ]? {_YEAR}
    \W+ (?:accepted[ ])? (?:papers|abstracts)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_MOST_WORDS_IN_LOWER_CASE = 4
_MOST_WORDS_IN_LIST_NAME = 5


def heading_of(line: str, *, opening: bool = False) -> VenueHint | None:
    """The file's opening line is given more benefit of the doubt than those among the papers."""
    if len(line) > LONGEST_HEADING:
        return None
    text = single_spaced(line).strip(_DECORATION)
    if not text or _is_sentence(text):
        return None
    words = _WORD.findall(text.lower())
    if _heads_track(text, words):
        return VenueHint(track=track_in(text))
    if _heads_known_venue(text, words, opening) or _heads_any_venue(text, words, opening):
        return edition_of(text)
    is_prominent = opening or line.startswith("# ")
    if is_prominent and _NAME_AND_YEAR.fullmatch(text):
        return edition_of(text)
    if opening and len(words) <= _MOST_WORDS_IN_LIST_NAME and ends_in_papers(text):
        return _edition_of_list_name(text, words)
    return None


def ends_in_papers(text: str) -> bool:
    return _ENDS_IN_PAPERS.search(text.rstrip(_DECORATION)) is not None


def _is_sentence(text: str) -> bool:
    if text.endswith((".", "?", "!", ",")):
        return True
    return _SENTENCE_INSIDE.search(text) is not None


def _heads_track(text: str, words: list[str]) -> bool:
    """`Spotlight Papers`."""
    if not words or not FILLER.issuperset(words):
        return False
    return track_in(text) is not None and not _FOUR_DIGITS.search(text)


def _heads_known_venue(text: str, words: list[str], opening: bool) -> bool:
    """`ICML 2026 (Seoul)` and a conference's full name do; `Lessons from ICML 2025` is a title."""
    if not known_venue(text):
        return False
    if ACRONYMS_AND_FILLER.issuperset(words):
        return True
    is_full_name = _FULL_NAME_WORD.search(text) is not None
    is_name = is_full_name or _opens_with_acronym(text)
    if ends_in_papers(text) and (opening or is_name):
        return True
    if not edition_of(text).year:
        return False
    if opening:
        return is_name
    return is_full_name and _ENDS_IN_YEAR.search(text) is not None


def _opens_with_acronym(text: str) -> bool:
    first_word = _WORD.match(text.lower())
    return first_word is not None and first_word[0] in ACRONYMS


def _heads_any_venue(text: str, words: list[str], opening: bool) -> bool:
    """`TeaConf 2031 Papers`."""
    if not _NAME_YEAR_AND_PAPERS.fullmatch(text):
        return False
    if opening:
        return True
    if known_venue(text):
        return False
    return text[0].isupper() or len(words) <= _MOST_WORDS_IN_LOWER_CASE


def _edition_of_list_name(text: str, words: list[str]) -> VenueHint:
    """`Accepted Papers` names no venue, and `Reading Group Papers` an unknown one."""
    if FILLER.issuperset(words):
        return VenueHint()
    mentioned = edition_mentioned(text)
    if mentioned.venue:
        return mentioned
    return edition_of(text)
