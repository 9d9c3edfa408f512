"""What a download is called on disk. A list that names no venue or year takes them from there."""

import re
from hashlib import sha256
from pathlib import Path
from string import ascii_lowercase
from urllib.parse import unquote, urlsplit

from index.errors import Problem
from index.fetch.catalogue import Conference, Host
from index.sources.normalize.venues import canonical_venue, edition_in_address, edition_mentioned
from index.text.safe import safe_line

LEGACY_ENDING = "-legacy.jsonl.gz"

_ENDINGS = {
    Host.MLANTHOLOGY: "-mlanthology.json.gz",
    Host.ANTHOLOGY: "-anthology.xml.gz",
    Host.SITE: "-site.json.gz",
    Host.PAPERCOPILOT: ".json.gz",  # Its records name no venue, so the file's name must.
}
_OPENINGS = {Host.SITE: b"{", Host.PAPERCOPILOT: b"["}
_COPY_NAME = re.compile(
    rf"""(?P<slug>[a-z0-9_-]+?)
        (?: (?P<year>\d{{4}}) (?:-(?:{"|".join(Host)}))? \.(?:json|xml)(?:\.gz)?
          | {LEGACY_ENDING} )
    """,
    re.VERBOSE,
)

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


def copy_of(host: Host, conference: Conference, folder: Path) -> Path:
    """One that was saved uncompressed keeps its place, which `sources.json` names."""
    if conference.year is None:
        return folder / f"{conference.slug}{LEGACY_ENDING}"
    stem = f"{conference.slug}{conference.year}"
    named = folder / f"{stem}-{host}.{'xml' if host is Host.ANTHOLOGY else 'json'}"
    if named.exists():
        return named
    plain = folder / f"{stem}.json"
    if host in _OPENINGS and plain.exists():
        with plain.open("rb") as file:
            if file.peek().lstrip().startswith(_OPENINGS[host]):
                return plain
    return folder / f"{stem}{_ENDINGS[host]}"


def conference_of(copy: Path) -> Conference | None:
    found = _COPY_NAME.fullmatch(copy.name)
    return Conference(found["slug"], int(found["year"] or 0) or None) if found else None


def name_for(url: str) -> str:
    """`https://host/iclr/2026/papers.json` becomes `iclr2026-papers.` and eight letters.

    The letters stand for the whole address. They take the place of the extension, because formats
    are told by content and the stem may be shown as the venue.
    """
    url, _, _fragment = url.partition("#")
    try:
        parts = urlsplit(url)
    except ValueError:
        parts = urlsplit("")  # The download will say what is wrong with it.
    *folders, file_name = unquote(parts.path).rstrip("/").split("/")
    stem = _UNSAFE_IN_NAME.sub("_", _EXTENSION.sub("", file_name, count=1))
    stem = stem[:_LONGEST_STEM].strip("_-") or "download"
    prefix = _edition_prefix(url, stem, hints=folders + parts.query.split("&"))
    digest = sha256(url.encode(errors="surrogatepass")).digest()[:_DIGEST_LETTERS]
    letters = "".join(ascii_lowercase[byte % len(ascii_lowercase)] for byte in digest)
    return f"{prefix}{stem}.{letters}"


def _edition_prefix(url: str, stem: str, hints: list[str]) -> str:
    """`iclr2026-`, where the address names a venue and a year and the stem lacks one of them."""
    in_stem = edition_mentioned(stem)
    if in_stem.venue and in_stem.year:
        return ""
    short_hints = [hint for hint in hints if len(hint) <= _LONGEST_HINT]
    in_hints = edition_mentioned(" ".join(short_hints))
    venue = in_stem.venue or edition_in_address(url).venue or in_hints.venue
    year = in_stem.year or in_hints.year
    return f"{slug_of(venue)}{year}-" if venue and year else ""
