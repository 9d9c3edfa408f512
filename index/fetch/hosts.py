"""Where each host has a conference's list, and what its copy is called."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from index.fetch.catalogue import CLASSICS, NEVER, Conference, Host
from index.fetch.download import Transfer, download
from index.fetch.failures import InLargeFileStorage, Unavailable
from index.fetch.mlanthology import LegacyFiles, download_classics
from index.fetch.site import download_site_list, events_address
from index.model import Mirrors

_FIRST_YEAR_OF_LONG_IDS = 2020  # in the ACL Anthology, where each venue had a letter before
_LETTERS = {
    "acl": "P", "emnlp": "D", "naacl": "N", "eacl": "E", "coling": "C", "tacl": "Q",
    "conll": "K", "lrec": "L", "semeval": "S", "ijcnlp": "I", "cl": "J",
}  # fmt: skip
_ENDINGS = {
    Host.MLANTHOLOGY: "-mlanthology.json.gz",
    Host.ANTHOLOGY: "-anthology.xml.gz",
    Host.SITE: "-site.json.gz",
    Host.PAPERCOPILOT: ".json.gz",  # Its records name no venue, so the file's name must.
}
_LEGACY_ENDING = "-legacy.jsonl.gz"
_OPENINGS = {Host.SITE: b"{", Host.PAPERCOPILOT: b"["}
_COPY_NAME = re.compile(
    rf"""(?P<slug>[a-z0-9_-]+?)
        (?: (?P<year>\d{{4}}) (?:-(?:{"|".join(Host)}))? \.(?:json|xml)(?:\.gz)?
          | {_LEGACY_ENDING} )
    """,
    re.VERBOSE,
)


class RemoteList(NamedTuple):
    url: str
    save: Callable[[Path, Transfer], None]


def single_file(url: str) -> RemoteList:
    return RemoteList(url, partial(download, url))


class Hosts:
    """For one run."""

    def __init__(self, mirrors: Mirrors) -> None:
        self._mirrors = mirrors
        self._legacy_files = LegacyFiles()

    def list_at(self, host: Host, conference: Conference) -> RemoteList:
        mirrors = self._mirrors
        slug, year = conference
        legacy_url = f"{mirrors.mlanthology}/data/legacy/{slug}{_LEGACY_ENDING}"
        if slug == CLASSICS:
            url = f"{mirrors.mlanthology}/data/misc"
            return RemoteList(url, partial(download_classics, url))
        if year is None:
            return single_file(legacy_url)
        match host:
            case Host.MLANTHOLOGY:
                url = f"{mirrors.mlanthology}/data/papers/{slug}-{year}.json.gz"
                venue = conference.venue
                if venue.has_legacy and year < (venue.mlanthology or NEVER):
                    return RemoteList(url, partial(self._yearly_or_legacy, url, legacy_url, year))
                return single_file(url)
            case Host.ANTHOLOGY:
                is_old = year < _FIRST_YEAR_OF_LONG_IDS and slug in _LETTERS
                collection = f"{_LETTERS[slug]}{year % 100:02}" if is_old else f"{year}.{slug}"
                return single_file(f"{mirrors.acl}/data/xml/{collection}.xml")
            case Host.SITE:
                base = getattr(mirrors, slug)
                url = events_address(base, slug, year)
                return RemoteList(url, partial(download_site_list, base, url))
            case Host.PAPERCOPILOT:
                name = "nips" if slug == "neurips" else slug
                file = f"/{name}/{name}{year}.json"
                url, lfs_url = mirrors.papercopilot + file, mirrors.papercopilot_lfs + file
                return RemoteList(url, partial(_download_or_lfs, url, lfs_url))

    def _yearly_or_legacy(
        self, url: str, legacy_url: str, year: int, path: Path, transfer: Transfer
    ) -> None:
        try:
            download(url, path, transfer)
        except Unavailable as problem:
            if not problem.is_absent:
                raise
            self._legacy_files.save_year(legacy_url, year, path, transfer)


def _download_or_lfs(url: str, lfs_url: str, path: Path, transfer: Transfer) -> None:
    try:
        download(url, path, transfer)
    except InLargeFileStorage:  # The pointer changes with the file, so its conditions serve.
        download(lfs_url, path, Transfer(transfer.progress))


def copy_of(host: Host, conference: Conference, folder: Path) -> Path:
    """One that was saved uncompressed keeps its place, which `sources.json` names."""
    if conference.year is None:
        return folder / f"{conference.slug}{_LEGACY_ENDING}"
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
