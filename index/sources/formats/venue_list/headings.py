"""Tells a venue list's heading from a title or a line of an abstract."""

import re

from index.sources.entry import VenueHint
from index.sources.normalize.tracks import track_in
from index.sources.normalize.venues import (
    ACRONYMS,
    FILLER,
    edition_mentioned,
    edition_of,
    known_venue,
)

_LONGEST = 120
_DECORATION = "#*_=-–—:[] \t"
_YEAR = r"(?:(?:19|20)\d\d|['’]\d\d)"
_SAYS_PAPERS = re.compile(r"\b(?:papers|abstracts)$", re.IGNORECASE)
_SENTENCE_INSIDE = re.compile(r"(?<!Proc)(?<=[a-z]{3})[.?!](?!cc|org)|//|^We ")
_ANY_VENUE = re.compile(
    rf"(?:[^\s.]+ ){{0,7}}?[^\s.]+? ?{_YEAR}\W+(?:accepted )?(?:papers|abstracts)", re.IGNORECASE
)
_MAY_END_HEADING = re.compile(
    r"(?:\d\d|papers|abstracts|orals|posters|spotlights)[\s*_#:)]*$", re.IGNORECASE
)


def heading_of(line: str, *, opening: bool = False) -> VenueHint | None:
    """The file's opening line is given more benefit of the doubt than those among the papers."""
    if len(line) > _LONGEST:
        return None
    text = " ".join(line.split()).strip(_DECORATION)
    if not text or text.endswith((".", "?", "!", ",")) or _SENTENCE_INSIDE.search(text):
        return None
    words = re.findall(r"[^\W\d_]+", text.lower())
    if (
        words
        and all(word in FILLER for word in words)
        and track_in(text)
        and not re.search(r"\d{4}", text)
    ):
        return VenueHint(track=track_in(text))
    if known_venue(text):
        edition = edition_of(text)
        if all(word in ACRONYMS or word in FILLER for word in words):
            return edition
        if _SAYS_PAPERS.search(text) and (opening or _is_all_name(text, opening=True)):
            return edition
        if (
            edition.year
            and (opening or re.search(rf"{_YEAR}\)?$", text))
            and _is_all_name(text, opening)
        ):
            return edition
    if _ANY_VENUE.fullmatch(text) and (
        opening or (not known_venue(text) and (len(words) <= 4 or text[0].isupper()))
    ):
        return edition_of(text)
    if not opening and not line.startswith("# "):
        return None
    if re.fullmatch(rf"(?:\S+ ){{0,3}}\S+? ?{_YEAR}", text):
        return edition_of(text)
    if opening and len(words) <= 5 and _SAYS_PAPERS.search(text):
        if all(word in FILLER for word in words):
            return VenueHint()
        return mentioned if (mentioned := edition_mentioned(text)).venue else edition_of(text)
    return None


def _is_all_name(text: str, opening: bool) -> bool:
    """`ICML 2026 (Seoul)` and a conference's full name are headings; `Lessons from ICML 2025` is a title."""
    first = re.split(r"[\W\d_]+", text.lower())[0]
    return (opening and first in ACRONYMS) or re.search(
        r"conference|meeting|systems", text, re.IGNORECASE
    ) is not None


def unglued(line: str) -> tuple[str, str] | None:
    """An abstract's last line and the heading that `cat` left stuck to it, for want of a line end."""
    if not _MAY_END_HEADING.search(line[-20:]) or heading_of(line):
        return None
    for start in range(max(1, len(line) - _LONGEST), len(line) - 4):
        before, tail = line[start - 1], line[start:]
        if before.isspace() or before in "([#*" or not (tail[0].isalpha() or tail[0] in "#*"):
            continue
        after_sentence = before in ".!?" and not re.search(
            r"(?:/|www)\S*$", line[max(0, start - 80) : start - 1]
        )
        word = re.match(r"[#* ]*([A-Za-z]*)", tail)
        known = word is not None and word[1].lower() in ACRONYMS
        # With no full stop to mark the seam, as after a link, only a whole known heading will do.
        if (after_sentence or (known and _is_seam(line, start))) and (
            heading_of(tail) or VenueHint()
        ).venue:
            return line[:start], tail
    return None


def _is_seam(line: str, start: int) -> bool:
    whole_word = (
        re.split(r"\W", line[max(0, start - 20) : start])[-1] + re.split(r"[\W\d]", line[start:])[0]
    )
    if line[start - 1].isalpha() and whole_word.lower() in ACRONYMS:
        return False  # NAACL is not NA and ACL.
    return (
        line[start - 1] in ".!?"
        or line[start] == "#"
        or _SAYS_PAPERS.search(line.rstrip(_DECORATION)) is not None
    )
