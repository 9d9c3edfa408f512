"""Finds a list's headings among its titles and abstracts, even one that is stuck to a line."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from index.sources.entry import VenueHint
from index.sources.normalize.known_venues import ACRONYMS, FILLER
from index.sources.normalize.tracks import track_in
from index.sources.normalize.venues import edition_mentioned, edition_of, known_venue
from index.sources.textfile import BYTE_ORDER_MARK
from index.text.safe import single_spaced

_LONGEST_HEADING = 120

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

_DOS_END_OF_FILE = "\x1a"
_START_OF_FILE = re.compile(rf"[{BYTE_ORDER_MARK}\f](?=.{{0,{_LONGEST_HEADING}}}$)")
_MAY_END_HEADING = re.compile(
    r"(?:\d\d|papers|abstracts|orals|posters|spotlights)[\s*_#:)]*$", re.IGNORECASE
)
_ENDS_IN_LINK = re.compile(r"(?:/|www)\S*$")
_SHORTEST_HEADING = 5
# How far back a search goes, which keeps long lines cheap.
_LONGEST_WORD = 20
_LONGEST_LINK = 80


class NumberedLine(NamedTuple):
    number: int
    text: str


def heading_of(line: str, *, opening: bool = False) -> VenueHint | None:
    """The file's opening line is given more benefit of the doubt than those among the papers."""
    if len(line) > _LONGEST_HEADING:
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
    if opening and len(words) <= _MOST_WORDS_IN_LIST_NAME and _ends_in_papers(text):
        return _edition_of_list_name(text, words)
    return None


def _ends_in_papers(text: str) -> bool:
    return _ENDS_IN_PAPERS.search(text.rstrip(_DECORATION)) is not None


def _is_sentence(text: str) -> bool:
    return text.endswith((".", "?", "!", ",")) or _SENTENCE_INSIDE.search(text) is not None


def _heads_track(text: str, words: list[str]) -> bool:
    """`Spotlight Papers`."""
    if not words or not FILLER.issuperset(words):
        return False
    return track_in(text) is not None and not _FOUR_DIGITS.search(text)


def _heads_known_venue(text: str, words: list[str], opening: bool) -> bool:
    """`ICML 2026 (Seoul)` and a conference's full name do; `Lessons from ICML 2025` is a title."""
    if not known_venue(text):
        return False
    if all(word in ACRONYMS or word in FILLER for word in words):
        return True
    is_full_name = _FULL_NAME_WORD.search(text) is not None
    is_name = is_full_name or _opens_with_acronym(text)
    if _ends_in_papers(text) and (opening or is_name):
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
    return mentioned if mentioned.venue else edition_of(text)


def separated_lines(text: str) -> Iterator[NumberedLine]:
    """Where lists were joined with `cat`, puts a blank line back before the next one's heading."""
    lines = text.rstrip(_DOS_END_OF_FILE).split("\n")
    for number, (line, following) in enumerate(pairwise([*lines, ""]), 1):
        # Asking first is much quicker than the search.
        parts = [line] if line.isprintable() else _START_OF_FILE.split(line)
        sentence_goes_on = following[:1].islower()
        for index, part in enumerate(parts):
            if index > 0:
                yield NumberedLine(number, "")
            if not sentence_goes_on and (start := _start_of_glued_heading(part)):
                yield NumberedLine(number, part[:start])
                yield NumberedLine(number, "")
                part = part[start:]
            yield NumberedLine(number, part.replace(BYTE_ORDER_MARK, ""))


def _start_of_glued_heading(line: str) -> int | None:
    """A file without a last line end leaves the next one's heading stuck to its last abstract."""
    if not _MAY_END_HEADING.search(line[-_LONGEST_WORD:]) or heading_of(line):
        return None
    earliest = max(1, len(line) - _LONGEST_HEADING)
    latest = len(line) - _SHORTEST_HEADING
    for start in range(earliest, latest + 1):
        before = line[max(0, start - _LONGEST_LINK) : start]
        after = line[start:]
        if _could_be_join(before, after) and (heading := heading_of(after)) and heading.venue:
            return start
    return None


def _could_be_join(before: str, after: str) -> bool:
    last = before[-1]
    first = after[0]
    if last.isspace() or last in "([#*" or not (first.isalpha() or first in "#*"):
        return False
    follows_stop = last in ".!?"
    if follows_stop and not _ENDS_IN_LINK.search(before[:-1]):
        return True
    # With no sure full stop to mark the join, as after a link, only a known venue's heading counts.
    if not _opens_with_acronym(after.lstrip("#* ")) or _splits_acronym(before, after):
        return False
    return follows_stop or first == "#" or _ends_in_papers(before + after)


def _splits_acronym(before: str, after: str) -> bool:
    """NAACL is not NA and ACL."""
    if not before[-1].isalpha():
        return False
    words_before = re.split(r"\W", before[-_LONGEST_WORD:])
    words_after = re.split(r"[\W\d]", after)
    whole_word = words_before[-1] + words_after[0]
    return whole_word.lower() in ACRONYMS
