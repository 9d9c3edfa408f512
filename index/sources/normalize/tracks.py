"""What a decision or status says: how a paper was presented, or that it was turned down."""

import re
from collections.abc import Mapping
from functools import lru_cache

from index.text.safe import safe_line

# Our name for a track, and the words for it. The earlier row wins: a workshop's oral is no oral of
# the conference, and a "spotlight poster" is a spotlight.
TRACKS = {
    "Workshop": r"workshops?",
    "Findings": r"findings",
    "Oral": r"orals?|(?<!invited )(?<!spotlight )talk|top[- ]5 ?%",
    "Spotlight": r"spotlights?|spotlightposter|top[- ]25 ?%",
    "Poster": r"posters?",
}
_REFUSALS = {
    "withdrawn": r"withdrawn?|withdrew",
    "desk-rejected": r"desk[ -]?reject(?:ed)?",
    "rejected": r"reject(?:ed)?|not accepted|declined",
    "under review": r"^active$|^under review$",
}
FINAL_REFUSALS = _REFUSALS.keys() - {"under review"}
_REFUSED_SUBMISSION = re.compile(
    r"(?:desk[ _])?(?:rejected|withdrawn)[ _]submission", re.IGNORECASE
)
_OPEN_SUBMISSION = re.compile(r"\d{4}[ /]Conference[ /]Submission$")
_ACCEPTED_AS = re.compile(r"accept(?:ed)?\W+(?P<track>.*?)\)?", re.IGNORECASE)
_NO_TRACK = re.compile(
    r"(?:conditional(?:ly)? )?accept(?:ed)?|active|published|regular|none|null|nan|n/a|[\W\d]*",
    re.IGNORECASE,
)
_LONGEST_TRACK = 80


@lru_cache(maxsize=1024)
def track_in(text: str) -> str | None:
    """One of our own track names, if the text mentions it."""
    return _first_mentioned(TRACKS, text)


@lru_cache(maxsize=1024)
def tidy_track(text: str) -> str | None:
    """Our name for a track, or else the file's, capitalised so that `long` and `Long` are one."""
    text = safe_line(text)
    if ours := track_in(text):
        return ours
    if accepted := _ACCEPTED_AS.fullmatch(text):
        text = accepted["track"]
    if len(text) > _LONGEST_TRACK or _NO_TRACK.fullmatch(text):
        return None
    return text[0].upper() + text[1:]


@lru_cache(maxsize=1024)
def refusal_in(status: str) -> str | None:
    """Why a submission is not among the venue's papers, if it is not."""
    return _first_mentioned(_REFUSALS, status)


@lru_cache(maxsize=1024)
def refusal_in_venue(venue: str) -> str | None:
    """The same from OpenReview's venue names and ids.

    It is stricter, since a journal may be about rejection.
    """
    if found := _REFUSED_SUBMISSION.search(venue):
        return refusal_in(found[0])
    if _OPEN_SUBMISSION.search(venue):
        return "under review"
    if venue.lower().startswith(("submitted to ", "rejected by ")):
        return "not accepted"
    return None


def _first_mentioned(table: Mapping[str, str], text: str) -> str | None:
    text = text.replace("_", " ").lower()
    for name, words in table.items():
        if re.search(rf"\b(?:{words})(?![a-z])", text):
            return name
    return None
