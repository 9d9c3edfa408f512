"""The venue that an author means, however it is shortened."""

import re
from functools import cache, lru_cache

from index.sources.normalize.known_venues import ACRONYMS, FILLER, JOURNALS, VENUES, facts_of
from index.sources.normalize.venues import known_venue
from index.text.terms.acronyms import spells

MOST_OTHER_WORDS = 2  # beside a conference's acronym, such as its town and country
MOST_PIECES = 3

MEETING = re.compile(r"\b(?:conf|proc|symp|meeting|congress|summit|forum|adv)", re.IGNORECASE)

_OWN_VOLUME = re.compile(r"findings|datasets|position", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+|\d+\w*")
_SAY_NOTHING = (FILLER - {"conf", "conference"}) | {"on", "rsj"}
_SIDE_TRACK = re.compile(
    r"""workshop | (?:cvpr|iccv|eccv|icml|wacv)w\b | @ | tutorial | demonstration | \bdemo
      | industry | student | doctoral | tiny[ ]paper | blog | competition | challenge | companion
      | shared[ ]task | extended[ ]abstract | (?:spring|fall)[ ]symposium | symposium[ ]series
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SERIES = re.compile(
    r"proc\w*\.? (?:of )?mach\w*\.? learn\w*\.? res|pmlr|lecture notes in|lncs|jmlr.? workshop"
    r"|machine learning proceedings",
    re.IGNORECASE,
)


def is_a_series(text: str) -> bool:
    """One that prints many conferences, and so may stand for any."""
    return _SERIES.search(text) is not None


def is_a_side_track(text: str) -> bool:
    """Also `ICLR 2022 Machine Learning for Tides`. But PMLR was once `JMLR Workshop and …`."""
    if _SIDE_TRACK.search(text.lower().replace("workshop and conference", "")):
        return True
    if has_a_volume_of_its_own(text) or MEETING.search(text):
        return False
    venue = venue_meant(text)
    own = _telling_words(facts_of(venue).full_name)
    words = [word for word in _telling_words(text) if word not in ACRONYMS]
    others = [word for word in words if not any(_is_short_for(word, each) for each in own)]
    spells_its_name = len(words) - len(others) > 1
    is_a_conference = venue and venue not in (*JOURNALS, "arXiv")
    return bool(is_a_conference) and len(others if spells_its_name else words) > MOST_OTHER_WORDS


def has_a_volume_of_its_own(text: str) -> bool:
    """Some lists of its conference have its papers, and some do not."""
    return _OWN_VOLUME.search(text) is not None


@lru_cache(maxsize=1024)
def venue_meant(text: str) -> str:
    """Empty unless it is a known one."""
    if venue := known_venue(text):
        return venue
    for piece in text.split(",")[:MOST_PIECES]:  # A town may follow.
        words = _telling_words(piece)
        for name, venue in _spellings().items():
            ending = words[-len(name) :]
            if len(ending) == len(name) > 1 and all(map(_is_short_for, ending, name)):
                return venue
    in_capitals = [word.lower() for word in _WORD.findall(text) if word[-1].isupper()]
    return next((ACRONYMS[word] for word in in_capitals if word in ACRONYMS), "")


@cache
def _spellings() -> dict[tuple[str, ...], str]:
    names = [(facts.full_name, venue) for venue, facts in VENUES.items()]
    for venue, facts in VENUES.items():
        names += [(pattern, venue) for pattern in facts.patterns if pattern[0].isalpha()]
    return {tuple(_telling_words(name)): venue for name, venue in names}


def _telling_words(text: str) -> list[str]:
    words = _WORD.findall(re.sub(r"\(.*?\)", "", text).lower())
    return [word for word in words if word not in _SAY_NOTHING and not word[0].isdigit()]


def _is_short_for(short: str, word: str) -> bool:
    """`Intl` has the letters of `International`, in their order."""
    return len(short) > 1 and short[0] == word[0] and spells(word, short)
