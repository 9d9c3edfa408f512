"""Where each host has a conference's list, and what its copy is called."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from index.fetch.catalogue import Conference, Host
from index.fetch.download import Transfer, download
from index.fetch.failures import InLargeFileStorage
from index.fetch.site import download_site_list, events_address
from index.model import Mirrors

_FIRST_YEAR_OF_LONG_IDS = 2020  # in the ACL Anthology
_SUFFIXES = {Host.MLANTHOLOGY: ".json.gz", Host.ANTHOLOGY: ".xml"}
_OPENINGS = {Host.SITE: b"{", Host.PAPERCOPILOT: b"["}
_COPY_NAME = re.compile(
    rf"(?P<slug>[a-z0-9_-]+?)(?P<year>\d{{4}})(?:-(?:{'|'.join(Host)}))?\.(?:json|json\.gz|xml)"
)


class RemoteList(NamedTuple):
    url: str
    save: Callable[[Path, Transfer], None]


def single_file(url: str) -> RemoteList:
    return RemoteList(url, partial(download, url))


def list_at(host: Host, conference: Conference, mirrors: Mirrors) -> RemoteList:
    slug, year = conference
    match host:
        case Host.MLANTHOLOGY:
            return single_file(f"{mirrors.mlanthology}/data/papers/{slug}-{year}.json.gz")
        case Host.ANTHOLOGY:
            is_old = year < _FIRST_YEAR_OF_LONG_IDS and conference.venue.letter
            collection = f"{conference.venue.letter}{year % 100:02}" if is_old else f"{year}.{slug}"
            return single_file(f"{mirrors.acl}/data/xml/{collection}.xml")
        case Host.SITE:
            base = getattr(mirrors, slug)
            url = events_address(base, slug, year)
            return RemoteList(url, partial(download_site_list, base, url))
        case Host.PAPERCOPILOT:
            name = "nips" if slug == "neurips" else slug
            file = f"/{name}/{name}{year}.json"
            url = mirrors.papercopilot + file
            return RemoteList(url, partial(_download_or_lfs, url, mirrors.papercopilot_lfs + file))


def _download_or_lfs(url: str, lfs_url: str, path: Path, transfer: Transfer) -> None:
    try:
        download(url, path, transfer)
    except InLargeFileStorage:  # The pointer changes with the file, so its conditions serve.
        download(lfs_url, path, Transfer(transfer.progress))


def copy_of(host: Host, conference: Conference, folder: Path) -> Path:
    """`iclr2026.json` is the site's or Paper Copilot's, whichever came first."""
    stem = f"{conference.slug}{conference.year}"
    own = folder / f"{stem}-{host}{_SUFFIXES.get(host, '.json')}"
    plain = folder / f"{stem}.json"
    if host not in _OPENINGS or own.exists():
        return own
    if not plain.exists():
        return plain
    with plain.open("rb") as file:
        return plain if file.peek().lstrip().startswith(_OPENINGS[host]) else own


def conference_of(copy: Path) -> Conference | None:
    found = _COPY_NAME.fullmatch(copy.name)
    return Conference(found["slug"], int(found["year"])) if found else None
