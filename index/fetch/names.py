"""What a download is called on disk. A list that names no venue or year takes them from its file's name."""

import hashlib
import re
import string
from urllib.parse import unquote, urlsplit

from index.errors import Problem
from index.sources.normalize.venues import canonical_venue, edition_in_address, edition_mentioned
from index.text.safe import safe_line

_LONGEST_STEM = 50
# Longer parts of an address are commit hashes and tokens, whose digits can look like years.
_LONGEST_HINT = 30
_DIGEST_LETTERS = 8


def slug_of(venue: str) -> str:
    """The venue as the lists' addresses spell it: `NIPS` is neurips, `ACM MM` is acmmm."""
    slug = canonical_venue(venue).lower().replace(" ", "")
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,39}", slug):
        raise Problem(
            safe_line(f"{venue!r} is not a venue's short name, such as iclr, icml or neurips")
        )
    return slug


def name_for(url: str) -> str:
    """`https://host/iclr/2026/papers.json` becomes `iclr2026-papers.` and eight letters that stand for the address.

    They take the place of the extension: formats are told by content, and the stem may be shown as the venue.
    """
    url = url.partition("#")[0]
    try:
        parts = urlsplit(url)
    except ValueError:
        parts = urlsplit("")
    *folders, last = unquote(parts.path).rstrip("/").split("/")
    last = re.sub(r"(?:\.[A-Za-z]\w*)?(?:\.gz)?$", "", last, count=1)
    stem = re.sub(r"[^\w-]+", "_", last)[:_LONGEST_STEM].strip("_-") or "download"
    hints = " ".join(
        hint for hint in folders + parts.query.split("&") if len(hint) <= _LONGEST_HINT
    )
    own, around = edition_mentioned(stem), edition_mentioned(hints)
    venue, year = (
        own.venue or edition_in_address(url).venue or around.venue,
        own.year or around.year,
    )
    if venue and year and (venue, year) != (own.venue, own.year):
        stem = f"{slug_of(venue)}{year}-{stem}"
    digest = hashlib.sha256(url.encode(errors="surrogatepass")).digest()[:_DIGEST_LETTERS]
    return f"{stem}.{''.join(string.ascii_lowercase[byte % 26] for byte in digest)}"
