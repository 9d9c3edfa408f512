"""Saves what is at one address to one file, or says in words why it cannot."""

import codecs
import gzip
import http.client
import io
import json
import re
import ssl
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import requests
import truststore
import urllib3
from requests.adapters import HTTPAdapter

from index.errors import Problem, cause
from index.text.safe import is_web_address, safe_line

truststore.inject_into_ssl()  # python.org's build for macOS has no roots of its own.

MAX_BYTES = 1_000_000_000
MAX_JSON_BYTES = 200_000_000  # for a file that is parsed in memory
MAX_REDIRECTS = 10
STALL_SECONDS = 20.0
RETRY_PAUSES = (1.0, 3.0)
LONGEST_RETRY_AFTER_SECONDS = 30
CANCEL_POLL_SECONDS = 0.1

_CHUNK_BYTES = 1 << 18
_LONGEST_REFUSAL = 4000  # bytes
_LONGEST_ADDRESS_SHOWN = 200
_CUT_OFF = "the download was cut off"
_USER_AND_PASSWORD = re.compile(r"(?<=//)[^/]*@")
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"
_CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}
_HEADERS = {"User-Agent": "paperpane", "Accept-Encoding": "gzip"}
_TEMPORARY_STATUSES = (408, 429, 500, 502, 503, 504)
_NETWORK_ERRORS = (
    OSError,
    ValueError,
    OverflowError,
    http.client.HTTPException,
    urllib3.exceptions.HTTPError,
)
# Each of these is raised in the handling of an error that says more.
_WRAPPING_ERRORS = (
    requests.ConnectionError,
    requests.Timeout,
    urllib3.exceptions.MaxRetryError,
    urllib3.exceptions.ProtocolError,
    urllib3.exceptions.SSLError,
    urllib3.exceptions.TimeoutError,
)

OnBytes = Callable[[int, int | None], None]
"""Hears how many bytes have come over the wire, and of how many if known. May raise to cancel."""


class Unavailable(Problem):
    """The fault lies with one address, so another may do."""

    def __init__(self, url: str, reason: str) -> None:
        shown = _USER_AND_PASSWORD.sub("", url, count=1)
        super().__init__(safe_line(f"{shown[:_LONGEST_ADDRESS_SHOWN]}: {reason}"))
        self.reason = reason


class Refused(Unavailable):
    """The host has answered that it will not give the file."""


class Absent(Refused):
    """The host has no such file."""


class HostFailure(Unavailable):
    """Its other addresses are likely to fail too."""


class _PassingFailure(HostFailure):
    """Another try may succeed."""

    def __init__(self, url: str, reason: str, wait_seconds: float = 0) -> None:
        super().__init__(url, reason)
        self.wait_seconds = wait_seconds


class InLargeFileStorage(Unavailable):
    """What came is Git LFS's pointer to the file."""


class Unchanged(Exception):
    """The host says that our copy is current."""


class _BadAddress(ValueError):
    """One that was given, or that a redirect or the environment names."""


@dataclass
class Transfer:
    """What the downloads of one list have in common."""

    progress: OnBytes
    conditions: dict[str, str] = field(default_factory=dict)
    """Headers that make the next download depend on a change. Each leaves its own here."""
    each_try: Callable[[], AbstractContextManager[None]] = nullcontext
    """Goes around every request, for a host that limits their rate."""
    complaint_in: Callable[[str], str] | None = None
    """Finds the host's own words in the body of a refusal."""


def download(url: str, path: Path, transfer: Transfer, limit: int | None = None) -> None:
    """`limit` counts the bytes saved, after unpacking. After an error the file is of no use."""
    # urllib3's own retries end where the body begins, and their pauses cannot be cancelled.
    for seconds in (*RETRY_PAUSES, None):
        try:
            _save(url, path, transfer, limit or MAX_BYTES)
            break
        except _PassingFailure as failure:
            if seconds is None:
                raise
            pause(max(seconds, failure.wait_seconds), transfer.progress)
    with path.open("rb") as file:
        opening = file.read(_CHUNK_BYTES).removeprefix(codecs.BOM_UTF8).lstrip()
    if not opening:
        raise Unavailable(url, "the file is empty")
    if opening.startswith(_LFS_POINTER):
        raise InLargeFileStorage(url, "a Git LFS pointer, not the file itself")


def download_json(url: str, scratch: Path, transfer: Transfer) -> object:
    download(url, scratch, transfer, MAX_JSON_BYTES)
    try:
        return json.loads(scratch.read_bytes())
    except (ValueError, RecursionError):
        raise Unavailable(url, "not JSON, or cut off") from None


def pause(seconds: float, progress: OnBytes) -> None:
    """Keeps calling `progress`, because that is how the user cancels."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        time.sleep(min(seconds, CANCEL_POLL_SECONDS))
        progress(0, None)


def _save(url: str, path: Path, transfer: Transfer, limit: int) -> None:
    too_large = HostFailure(url, f"larger than the limit of {limit / 1e6:,g} MB")
    transfer.progress(0, None)
    with transfer.each_try(), _opened(url, transfer) as response, path.open("wb") as file:
        if (response.length_remaining or 0) > limit:
            raise too_large
        for chunk in _unpacked(url, response, transfer.progress):
            if file.tell() + len(chunk) > limit:
                raise too_large
            file.write(chunk)
    transfer.conditions = {
        condition: response.headers[stated]
        for stated, condition in _CONDITIONS.items()
        if stated in response.headers
    }


def _unpacked(url: str, response: urllib3.HTTPResponse, progress: OnBytes) -> Iterator[bytes]:
    body: io.BufferedIOBase = io.BufferedReader(_Body(url, response, progress), _CHUNK_BYTES)
    if response.headers.get("Content-Encoding", "").lower() in ("gzip", "x-gzip"):
        # urllib3 could unpack it, but takes a stream that is cut off for a whole one.
        body = gzip.GzipFile(fileobj=body)
    try:
        while chunk := body.read1(_CHUNK_BYTES):
            yield chunk
    except EOFError:
        raise _PassingFailure(url, _CUT_OFF) from None
    except (gzip.BadGzipFile, zlib.error):
        raise HostFailure(url, "the compressed download is damaged") from None


class _Body(io.RawIOBase):
    """As it comes over the wire, with a call to `progress` for each piece."""

    def __init__(self, url: str, response: urllib3.HTTPResponse, progress: OnBytes) -> None:
        self._url = url
        self._response = response
        self._progress = progress
        self._total = response.length_remaining

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            piece = self._response.read1(len(buffer), decode_content=False)
        except _NETWORK_ERRORS as error:
            raise _failure(self._url, error) from None
        self._progress(self._response.tell(), self._total)
        buffer[: len(piece)] = piece
        return len(piece)


@contextmanager
def _opened(url: str, transfer: Transfer) -> Iterator[urllib3.HTTPResponse]:
    """Follows redirects, and yields an answer of status 200 whose body is still unread."""
    headers = _HEADERS | transfer.conditions
    with requests.Session() as session:
        session.trust_env = False  # Or it would send the passwords in ~/.netrc.
        session.max_redirects = MAX_REDIRECTS
        session.mount("http://", _Adapter())
        session.mount("https://", _Adapter())
        try:
            _check_address(url)
            response = session.get(url, headers=headers, timeout=STALL_SECONDS, stream=True)
        except _NETWORK_ERRORS as error:
            raise _failure(url, error) from None
        with response:
            if transfer.conditions and response.status_code == HTTPStatus.NOT_MODIFIED:
                raise Unchanged
            if response.status_code != HTTPStatus.OK:
                raise _refusal(url, response.raw, transfer)
            yield response.raw


class _Adapter(HTTPAdapter):
    """Sends the first request, and each one that a redirect leads to."""

    def send(
        self, request: requests.PreparedRequest, *arguments: Any, **options: Any
    ) -> requests.Response:
        url = str(request.url)
        _check_address(url)
        options["proxies"] = _proxies_for(url)
        response = super().send(request, *arguments, **options)
        if response.is_redirect:
            response.close()  # Or its body would be read into memory, whatever its size.
        return response

    def cert_verify(self, *arguments: Any, **options: Any) -> None:
        """Names no bundle, so urllib3 verifies against the system's store and SSL_CERT_FILE."""


def _check_address(url: str) -> None:
    if not is_web_address(url.replace(" ", "%20")):
        raise _BadAddress("not an http or https address")
    parts = urlsplit(url)
    if "@" in parts.netloc:
        raise _BadAddress("an address with a user name or password is not supported")
    if parts.port == 0:  # It would be taken for the default port.
        raise _BadAddress("not a valid address")


def _proxies_for(url: str) -> dict[str, str]:
    """What http_proxy, https_proxy and no_proxy say about this address."""
    parts = urlsplit(url)
    proxy = getproxies().get(parts.scheme)
    if not proxy or proxy_bypass(parts.netloc):
        return {}
    if "://" not in proxy:
        proxy = f"http://{proxy}"
    if urlsplit(proxy).scheme not in ("http", "https"):
        raise _BadAddress("the proxy is not an http or https one")
    return {parts.scheme: proxy}


def _refusal(url: str, response: urllib3.HTTPResponse, transfer: Transfer) -> Unavailable:
    status = response.status
    reason = f"{http.client.responses.get(status, 'refused').lower()} (HTTP {status})"
    if transfer.complaint_in:
        with suppress(*_NETWORK_ERRORS):
            body = response.read(_LONGEST_REFUSAL, decode_content=True)
            if complaint := transfer.complaint_in(body.decode(errors="replace")):
                reason += f"; {complaint}"
    if status == HTTPStatus.NOT_FOUND:
        return Absent(url, reason)
    if status not in _TEMPORARY_STATUSES:
        return Refused(url, reason)
    try:
        seconds = urllib3.Retry(retry_after_max=sys.maxsize).get_retry_after(response) or 0
    except (urllib3.exceptions.InvalidHeader, ValueError):
        seconds = 0
    if seconds > LONGEST_RETRY_AFTER_SECONDS:
        return Refused(url, f"{reason}; try again in {seconds:,.0f} seconds")
    return _PassingFailure(url, reason, seconds)


def _failure(url: str, error: Exception) -> HostFailure:
    while isinstance(error, _WRAPPING_ERRORS) and isinstance(error.__context__, Exception):
        error = error.__context__
    match error:
        case urllib3.exceptions.IncompleteRead(partial=received, expected=missing):
            extent = f"{received:,} of {received + missing:,} bytes"
            return _PassingFailure(url, f"{_CUT_OFF} after {extent}")
        case http.client.IncompleteRead() | ConnectionResetError() | ssl.SSLEOFError():
            return _PassingFailure(url, _CUT_OFF)
        case _BadAddress():
            reason = str(error)
        case requests.TooManyRedirects():
            reason = f"more than {MAX_REDIRECTS} redirects"
        case requests.exceptions.InvalidSchema():
            reason = "redirected to something that is not an http or https address"
        case TimeoutError():
            reason = f"no answer for {STALL_SECONDS:g} seconds"
        case ssl.SSLCertVerificationError():
            reason = f"no secure connection: {error.verify_message}"
        case ssl.SSLError():
            reason = f"no secure connection: {str(error.reason).lower().replace('_', ' ')}"
        case requests.exceptions.InvalidHeader():
            reason = "the answer's headers contradict each other"
        case http.client.InvalidURL() | ValueError() | OverflowError():
            reason = "not a valid address"
        case http.client.HTTPException():
            reason = "the answer was not HTTP"
        case _:
            reason = f"cannot connect: {cause(error)}"
    return HostFailure(url, reason)
