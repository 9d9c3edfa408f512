"""What a decision or status says: how a paper was presented, or that it was turned down."""

import re
from functools import lru_cache

from index.text.safe import safe_line

RANKED = ("Oral", "Spotlight", "Poster")

# In order: a workshop's oral is no oral of the conference, and a "spotlight poster" is a spotlight.
_TRACKS = (
    ("Workshop", r"workshops?"),
    ("Findings", r"findings"),
    ("Oral", r"orals?|(?<!invited )(?<!spotlight )talk|top[- ]5 ?%"),
    ("Spotlight", r"spotlights?|spotlightposter|top[- ]25 ?%"),
    ("Poster", r"posters?"),
)
_REFUSALS = (
    ("withdrawn", r"withdrawn?|withdrew"),
    ("desk-rejected", r"desk[ -]?reject(?:ed)?"),
    ("rejected", r"reject(?:ed)?|not accepted|declined"),
)
_NO_TRACK = re.compile(
    r"(?:conditional(?:ly)? )?accept(?:ed)?|active|published|regular|none|null|nan|n/a|\W*", re.I
)
_LONGEST = 80


def _first(table: tuple[tuple[str, str], ...], text: str) -> str | None:
    text = text.replace("_", " ").lower()
    return next(
        (name for name, words in table if re.search(rf"\b(?:{words})(?![a-z])", text)), None
    )


@lru_cache(maxsize=1024)
def track_in(text: str) -> str | None:
    """One of our own track names, if the text mentions it."""
    return _first(_TRACKS, text)


@lru_cache(maxsize=1024)
def tidy_track(text: str) -> str | None:
    """Our name for a track, or else the file's own, capitalised so that `long` and `Long` are one."""
    text = safe_line(text)
    if ours := track_in(text):
        return ours
    if inner := re.fullmatch(r"accept(?:ed)?\W+(.*?)\)?", text, re.IGNORECASE):
        text = inner[1]
    if len(text) > _LONGEST or _NO_TRACK.fullmatch(text):
        return None
    return text[0].upper() + text[1:]


@lru_cache(maxsize=1024)
def refusal_in(status: str) -> str | None:
    """Why a submission is not among the venue's papers, if it is not."""
    return _first(_REFUSALS, status)


@lru_cache(maxsize=1024)
def refusal_in_venue(venue: str) -> str | None:
    """The same from OpenReview's venue names and ids. Stricter, since a journal may be about rejection."""
    found = re.search(r"(?:desk[ _])?(?:rejected|withdrawn)[ _]submission", venue, re.IGNORECASE)
    if found:
        return refusal_in(found[0])
    return "not accepted" if venue.lower().startswith(("submitted to ", "rejected by ")) else None
