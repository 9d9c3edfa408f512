"""The venue and year that a field, heading, address or file name gives, each venue by one name."""

import re
import unicodedata
from functools import cache, lru_cache

from index.sources.entry import VenueHint
from index.sources.normalize.known_venues import ACRONYMS, FILLER, VENUES
from index.sources.normalize.tracks import track_in
from index.text.safe import safe_line

_LONGEST_NAME = 300
_WORD = re.compile(r"[^\W\d_]+|\d+(?:st|nd|rd|th)?")
_WORDS_AFTER_FULL_NAME = (
    "volume|vol|workshops?|proceedings|system|student|industry|tutorial|track|and the|pmlr"
)

_YEAR = re.compile(
    r"""
      (?<![\d.]) (?:19[5-9]|20[0-4])\d (?!\d|\.\d{3})    # Not in a number such as 2001.00001.
    | (?<=[a-zA-Z]\.) (?:19[5-9]|20[0-4])\d (?!\d)       # icml.2024
    """,
    re.VERBOSE,
)
_SHORT_YEAR = re.compile(r"[A-Za-z] ?['’‘`](?P<digits>\d\d)(?!\d)")
_WORD_AND_TWO_DIGITS = re.compile(r"(?P<word>[a-z]+)[ _-]?(?P<digits>\d\d)(?!\d)")
_YEAR_IN_ADDRESS = re.compile(r"(?<![\da-f])(?:19|20)\d\d(?=[/.]|$)")

_ORDINAL = r"first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|\w+teen|\w+tie)th"
_NUMBERING = rf"""(?:
      \d+(?:st|nd|rd|th)
    | (?:19|20)\d\d
    | (?:\w+ty[- ])? (?:{_ORDINAL}) (?=.*(?:conf|work|symp|meet))    # Not: First Monday
)"""
_NUMBERED_OPENING = re.compile(
    rf"""
    ^ (?: proc(?:eedings|\.)? [ ]of[ ] (?:the[ ])? (?={_NUMBERING}[ ]) )?
    (?:{_NUMBERING}[ ])+
    (?:annual[ ])?
    """,
    re.IGNORECASE | re.VERBOSE,
)
_NUMBERED_ENDING = re.compile(
    r"""
      [ ,(-]* (?: (?<!\d)(?:19|20)\d\d | ['’]\d\d ) \)? $    # (2024) or '24
    | ,[ ] vol(?:ume|\.) [ ]\d .*
    """,
    re.IGNORECASE | re.VERBOSE,
)
_PROCEEDINGS_OR_VOLUME = re.compile(r"^Proceedings - (?:\d{4} )?| \(Volume \d.*")
_LIST_WORDS = re.compile(r"(?:[ :–—-]+(?:accepted|papers|abstracts|paper list))+$", re.IGNORECASE)
_EXTENSION = re.compile(r"(?:\.[A-Za-z][A-Za-z0-9]{0,7})?(?:\.gz)?$", re.IGNORECASE)

_OPENREVIEW_ID = re.compile(
    r"""
    (?:\S+/)? (?P<venue>[^\s/]+?) (?:\.[a-z]{2,3})?    # Name.org
    / (?P<year>\d{4}) (?:/\S*)?                        # /2024/Conference
    """,
    re.VERBOSE,
)
_VENUE_IN_ADDRESS = re.compile(
    r"""
      // (?:[a-z]+\.)? (?P<own_site>icml|iclr|neurips|nips|cvpr|iccv|eccv|aistats|mlsys)
      \. (?:cc|org|thecvf\.com|ecva\.net) /
    | [?&]id= (?P<openreview>[a-z]+) \.cc/
    | aclanthology\.org/ \d{4}\. (?:findings-)? (?P<anthology>[a-z]+)
    | thecvf\.com/content[_/] (?P<cvf>[a-z]+)
    """,
    re.IGNORECASE | re.VERBOSE,
)


def canonical_venue(name: str) -> str:
    """The library's name for a venue. One that we do not know keeps its words."""
    name = safe_line(name)
    return known_venue(name) or name


@lru_cache(maxsize=4096)
def known_venue(text: str) -> str:
    """The venue that a text clearly names, or nothing."""
    text = unicodedata.normalize("NFKC", text[:_LONGEST_NAME]).lower().replace("&", " and ")
    words = _WORD.findall(text)
    unpunctuated = " ".join(words)
    for venue, full_name in _full_names().items():
        if full_name.search(unpunctuated):
            return venue

    acronyms = [word for word in words if word in ACRONYMS]
    for acronym in acronyms:
        if _is_used_as_venue(acronym, text):
            return ACRONYMS[acronym]
    return ACRONYMS[acronyms[0]] if is_only_an_acronym(text) else ""


@cache
def _full_names() -> dict[str, re.Pattern[str]]:
    """Compiled on first use, to keep the import quick."""
    compiled = {}
    for name, venue in VENUES.items():
        next_words = "|".join([_WORDS_AFTER_FULL_NAME, name.lower(), *venue.acronyms])
        # The name must end there: "... on Machine Learning and Applications" is another conference.
        ending = rf"(?= \d|$| (?:{next_words})\b)"
        if venue.patterns:
            compiled[name] = re.compile(rf"\b(?:{'|'.join(venue.patterns)}){ending}")
    return compiled


def _is_used_as_venue(acronym: str, text: str) -> bool:
    """Amid other words an acronym needs a year or brackets: not `Journal of ACL Surgery`."""
    in_brackets = rf"\({acronym}w?\W*\d*\)"
    before_year = rf"\b{acronym}(?:\.cc|\.org|-[a-z]+)?[ /_'’-]{{0,2}}(?:19|20)?\d\d\b"
    after_year = rf"\d{{4}} {acronym}$"
    return re.search(f"{in_brackets}|{before_year}|{after_year}", text) is not None


def is_only_an_acronym(text: str) -> bool:
    """`ICML`, or `ICLR 2024 poster`, as against a name that is written out."""
    words = _WORD.findall(text[:_LONGEST_NAME].lower())
    telling = [word for word in words if word not in FILLER and not word[0].isdigit()]
    return bool(telling) and all(word in ACRONYMS for word in telling)


@lru_cache(maxsize=4096)
def edition_of(text: str) -> VenueHint:
    """Reads a venue field or a heading."""
    text = safe_line(text[:_LONGEST_NAME])
    venue = known_venue(text)
    if venue == "arXiv":
        return VenueHint(venue)  # Its numbers look like years.
    if venue:
        return VenueHint(venue, _year_of_known_venue(text), track_in(text))
    if found := _OPENREVIEW_ID.fullmatch(text):
        return VenueHint(found["venue"], int(found["year"]), track_in(text))
    name = _without_numbering(text)
    year = _year_in(text)
    if not name and not year:
        return VenueHint(text)
    return VenueHint(name, year)


def _without_numbering(text: str) -> str:
    """An unknown venue loses its year and ordinal, so that its years are listed together."""
    name = _LIST_WORDS.sub("", text)
    name = _NUMBERED_OPENING.sub("", name)
    name = _NUMBERED_ENDING.sub("", name)
    name = _PROCEEDINGS_OR_VOLUME.sub("", name)
    if name != text and " " in name:
        return name[0].upper() + name[1:]
    return name


def edition_mentioned(text: str) -> VenueHint:
    """For file names and document titles, where a known acronym counts whatever is around it."""
    text = text[:_LONGEST_NAME].replace("_", " ")
    mentioned = (ACRONYMS[word] for word in _WORD.findall(text.lower()) if word in ACRONYMS)
    return VenueHint(known_venue(text) or next(mentioned, ""), _year_of_known_venue(text))


def edition_in_address(url: str) -> VenueHint:
    found = _VENUE_IN_ADDRESS.search(url)
    acronym = "".join(found.groups("")).lower() if found else ""
    if acronym not in ACRONYMS:
        return VenueHint()
    year = _YEAR_IN_ADDRESS.search(url)
    return VenueHint(ACRONYMS[acronym], int(year[0]) if year else None)


def name_as_venue(file_name: str) -> str:
    """The last resort: `reading_group-2024.txt.gz` is the venue `reading group`."""
    stem = _EXTENSION.sub("", file_name, count=1)
    name = safe_line(stem.replace("_", " ")) or safe_line(file_name)
    shortened = _NUMBERED_ENDING.sub("", _LIST_WORDS.sub("", name))
    return shortened or name


def _year_in(text: str) -> int | None:
    if found := _YEAR.search(text):
        return int(found[0])
    if found := _SHORT_YEAR.search(text):
        return _with_century(found["digits"])
    return None


def _year_of_known_venue(text: str) -> int | None:
    """After an acronym two digits are enough: `iclr26`."""
    if year := _year_in(text):
        return year
    for found in _WORD_AND_TWO_DIGITS.finditer(text.lower()):
        if found["word"] in ACRONYMS:
            return _with_century(found["digits"])
    return None


def _with_century(digits: str) -> int:
    century = 2000 if digits < "50" else 1900
    return century + int(digits)
