"""Saves what is at one address to one file, within a limit on its size."""

import codecs
import gzip
import io
import json
import time
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from urllib3 import HTTPResponse

from index.fetch.failures import (
    CUT_OFF,
    DownloadError,
    InLargeFileStorage,
    TemporaryError,
    Unavailable,
)
from index.fetch.network import ComplaintIn, explaining_errors, open_address

MAX_BYTES = 1_000_000_000
MAX_JSON_BYTES = 200_000_000  # for a file that is parsed in memory
RETRY_PAUSES = (1.0, 3.0)
CANCEL_POLL_SECONDS = 0.1

_CHUNK_BYTES = 1 << 18
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"
_CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}

OnBytes = Callable[[int, int | None], None]
"""Hears how many bytes have come over the wire, and of how many if known. May raise to cancel."""


@dataclass
class Transfer:
    """What the downloads of one list have in common."""

    progress: OnBytes
    conditions: dict[str, str] = field(default_factory=dict)
    """Headers that make the next download depend on a change. Each leaves its own here."""
    each_try: Callable[[], AbstractContextManager[None]] = nullcontext
    """Goes around every request, for a host that limits their rate."""
    complaint_in: ComplaintIn | None = None


def download(url: str, path: Path, transfer: Transfer, limit: int | None = None) -> None:
    """`limit` counts the bytes saved, after unpacking. After an error the file is of no use."""
    try:
        _save_with_retries(url, path, transfer, limit or MAX_BYTES)
    except DownloadError as error:
        is_of_host = error.status is None or isinstance(error, TemporaryError)
        raise Unavailable(url, str(error), error.status, is_of_host=is_of_host) from None
    _refuse_non_lists(url, path)


def download_json(url: str, scratch: Path, transfer: Transfer) -> object:
    download(url, scratch, transfer, MAX_JSON_BYTES)
    try:
        return json.loads(scratch.read_bytes())
    except (ValueError, RecursionError):
        raise Unavailable(url, "not JSON, or cut off") from None


def _save_with_retries(url: str, path: Path, transfer: Transfer, limit: int) -> None:
    """urllib3's own retries end where the body begins, and their pauses cannot be cancelled."""
    for seconds in RETRY_PAUSES:
        try:
            _save(url, path, transfer, limit)
            return
        except TemporaryError as error:
            pause(max(seconds, error.wait_seconds), transfer.progress)
    _save(url, path, transfer, limit)


def pause(seconds: float, progress: OnBytes) -> None:
    """Keeps calling `progress`, because that is how the user cancels."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        time.sleep(min(seconds, CANCEL_POLL_SECONDS))
        progress(0, None)


def _save(url: str, path: Path, transfer: Transfer, limit: int) -> None:
    transfer.progress(0, None)
    with (
        transfer.each_try(),
        open_address(url, transfer.conditions, transfer.complaint_in) as response,
        path.open("wb") as file,
    ):
        _check_size(response.length_remaining or 0, limit)
        body = _unpacked_body(response, transfer.progress)
        while chunk := _next_chunk(body):
            _check_size(file.tell() + len(chunk), limit)
            file.write(chunk)
    transfer.conditions = {
        condition: response.headers[stated]
        for stated, condition in _CONDITIONS.items()
        if stated in response.headers
    }


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise DownloadError(f"larger than the limit of {limit / 1e6:,g} MB")


def _unpacked_body(response: HTTPResponse, progress: OnBytes) -> io.BufferedIOBase:
    body = io.BufferedReader(_ReportedBody(response, progress), _CHUNK_BYTES)
    encoding = response.headers.get("Content-Encoding", "")
    if encoding.lower() in ("gzip", "x-gzip"):
        # urllib3 could unpack it, but takes a stream that is cut off for a whole one.
        return gzip.GzipFile(fileobj=body)
    return body


def _next_chunk(body: io.BufferedIOBase) -> bytes:
    try:
        return body.read1(_CHUNK_BYTES)
    except EOFError:
        raise TemporaryError(CUT_OFF) from None
    except (gzip.BadGzipFile, zlib.error):
        raise DownloadError("the compressed download is damaged") from None


class _ReportedBody(io.RawIOBase):
    """A body as it comes over the wire, with a call to `progress` for each piece."""

    def __init__(self, response: HTTPResponse, progress: OnBytes) -> None:
        self._response = response
        self._progress = progress
        self._total = response.length_remaining

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with explaining_errors():
            piece = self._response.read1(len(buffer), decode_content=False)
        self._progress(self._response.tell(), self._total)
        buffer[: len(piece)] = piece
        return len(piece)


def _refuse_non_lists(url: str, path: Path) -> None:
    with path.open("rb") as file:
        opening = file.read(_CHUNK_BYTES)
    opening = opening.removeprefix(codecs.BOM_UTF8).lstrip()
    if not opening:
        raise Unavailable(url, "the file is empty")
    if opening.startswith(_LFS_POINTER):
        raise InLargeFileStorage(url, "a Git LFS pointer, not the file itself")
