"""What a download is called on disk. A list that names no venue or year takes them from there."""

import hashlib
import re
from string import ascii_lowercase
from urllib.parse import SplitResult, unquote, urlsplit

from index.errors import Problem
from index.sources.normalize.venues import canonical_venue, edition_in_address, edition_mentioned
from index.text.safe import safe_line

_LONGEST_STEM = 50
# Longer parts of an address are commit hashes and tokens, whose digits can look like years.
_LONGEST_HINT = 30
_DIGEST_LETTERS = 8

_SLUG = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_EXTENSION = re.compile(r"(?:\.[A-Za-z]\w*)?(?:\.gz)?$")
_UNSAFE_IN_NAME = re.compile(r"[^\w-]+")


def slug_of(venue: str) -> str:
    """The venue as the lists' addresses spell it: `NIPS` is neurips, `ACM MM` is acmmm."""
    slug = canonical_venue(venue).lower().replace(" ", "")
    if not _SLUG.fullmatch(slug):
        message = f"{venue!r} is not a venue's short name, such as iclr, icml or neurips"
        raise Problem(safe_line(message))
    return slug


def name_for(url: str) -> str:
    """`https://host/iclr/2026/papers.json` becomes `iclr2026-papers.` and eight letters.

    The letters stand for the whole address. They take the place of the extension, because formats
    are told by content and the stem may be shown as the venue.
    """
    url, _, _fragment = url.partition("#")
    parts = _split(url)
    path = unquote(parts.path).rstrip("/")
    *folders, file_name = path.split("/")
    stem = _safe_stem(file_name)
    prefix = _edition_prefix(url, stem, hints=folders + parts.query.split("&"))
    return f"{prefix}{stem}.{_letters_for(url)}"


def _split(url: str) -> SplitResult:
    try:
        return urlsplit(url)
    except ValueError:
        return urlsplit("")  # The download will say what is wrong with it.


def _safe_stem(file_name: str) -> str:
    stem = _EXTENSION.sub("", file_name, count=1)
    stem = _UNSAFE_IN_NAME.sub("_", stem)
    return stem[:_LONGEST_STEM].strip("_-") or "download"


def _edition_prefix(url: str, stem: str, hints: list[str]) -> str:
    """`iclr2026-`, where the address names a venue and a year and the stem lacks one of them."""
    in_stem = edition_mentioned(stem)
    if in_stem.venue and in_stem.year:
        return ""
    short_hints = [hint for hint in hints if len(hint) <= _LONGEST_HINT]
    in_hints = edition_mentioned(" ".join(short_hints))
    venue = in_stem.venue or edition_in_address(url).venue or in_hints.venue
    year = in_stem.year or in_hints.year
    if venue and year:
        return f"{slug_of(venue)}{year}-"
    return ""


def _letters_for(url: str) -> str:
    digest = hashlib.sha256(url.encode(errors="surrogatepass")).digest()
    letters = [ascii_lowercase[byte % len(ascii_lowercase)] for byte in digest]
    return "".join(letters[:_DIGEST_LETTERS])
