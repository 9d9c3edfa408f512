"""One address to one file, whole or not at all."""

import email.utils
import http.client
import re
import ssl
import time
import urllib.error
import urllib.request
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote, urljoin, urlsplit

from index.errors import Problem, cause
from index.text.safe import is_web_address, safe_line

MAX_BYTES = 1_000_000_000
MAX_REDIRECTS = 10
STALL_SECONDS = 20.0
RETRY_PAUSES = (1.0, 3.0)
LONGEST_RETRY_AFTER_SECONDS = 30
CANCEL_POLL_SECONDS = 0.1

_CHUNK_BYTES = 1 << 18
_LONGEST_ADDRESS_SHOWN = 200
_HEADERS = {"User-Agent": "paperpane", "Accept-Encoding": "gzip"}
_REDIRECTS = (301, 302, 303, 307, 308)
_PASSING = (408, 429, 500, 502, 503, 504)
_CUT_OFF = "the download was cut off"
_WEB_PAGE = re.compile(
    rb"(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype\s+html|html|head|body)[\s>]", re.I | re.S
)

OnBytes = Callable[[int, int | None], None]


class Unavailable(Problem):
    """The fault lies with one address, so another may do. `status` is the HTTP status, where that was the fault."""

    def __init__(self, url: str, reason: str, status: int | None = None) -> None:
        shown = re.sub(r"//[^/]*@", "//", url, count=1)[
            :_LONGEST_ADDRESS_SHOWN
        ]  # Without any password.
        super().__init__(safe_line(f"{shown}: {reason}"))
        self.status = status


class _Failed(Exception):
    def __init__(
        self, reason: str, passing: bool = False, status: int | None = None, wait: float = 0
    ) -> None:
        super().__init__(reason)
        self.passing, self.status, self.wait = passing, status, wait


def download(url: str, path: Path, progress: OnBytes, limit: int | None = None) -> None:
    """`progress` counts the bytes on the wire, `limit` those saved. After an error the file is of no use."""
    pauses = list(RETRY_PAUSES)
    while True:
        progress(0, None)
        try:
            with _open(url) as response, path.open("wb") as file:
                _save(response, file, progress, limit or MAX_BYTES)
            _refuse_stand_ins(path)
            return
        except _Failed as failure:
            if failure.wait > LONGEST_RETRY_AFTER_SECONDS:
                raise Unavailable(
                    url, f"{failure}; try again in {failure.wait:,.0f} seconds"
                ) from None
            if not (failure.passing and pauses):
                raise Unavailable(url, str(failure), failure.status) from None
            _pause(max(pauses.pop(0), failure.wait), progress)


def _pause(seconds: float, progress: OnBytes) -> None:
    """Keeps calling `progress`, because that is how the user cancels."""
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        time.sleep(min(left, CANCEL_POLL_SECONDS))
        progress(0, None)


@contextmanager
def _on_the_network() -> Iterator[None]:
    """Wraps network calls only: a full disk and whatever `progress` raises are not the server's doing."""
    try:
        yield
    except (OSError, http.client.HTTPException, ValueError, OverflowError) as wrapper:
        error = wrapper.reason if isinstance(wrapper, urllib.error.URLError) else wrapper
        if isinstance(error, TimeoutError):
            raise _Failed(f"no answer for {STALL_SECONDS:g} seconds") from None
        if isinstance(error, http.client.IncompleteRead | ConnectionResetError | ssl.SSLEOFError):
            raise _Failed(_CUT_OFF, passing=True) from None
        if isinstance(error, ssl.SSLError):
            detail = getattr(error, "verify_message", None) or str(error.reason).lower().replace(
                "_", " "
            )
            raise _Failed(f"no secure connection: {detail}") from None
        if isinstance(error, http.client.InvalidURL | ValueError | OverflowError):
            raise _Failed("not a valid address") from None
        if isinstance(error, http.client.HTTPException):
            raise _Failed("the answer was not HTTP") from None
        raise _Failed(
            f"cannot connect: {cause(error) if isinstance(error, OSError) else error}"
        ) from None


def _open(url: str) -> http.client.HTTPResponse:
    # The stock opener also speaks ftp: and file:, and reads a redirect's body whatever its size.
    opener = urllib.request.OpenerDirector()
    for handler in (
        urllib.request.ProxyHandler,
        urllib.request.HTTPHandler,
        urllib.request.HTTPSHandler,
    ):
        opener.add_handler(handler())
    for redirects in range(MAX_REDIRECTS + 1):
        with _on_the_network():
            if not is_web_address(url.replace(" ", "%20")):
                raise _Failed(
                    ("redirected to something that is " if redirects else "")
                    + "not an http or https address"
                )
            request = urllib.request.Request(_as_sent(url), headers=_HEADERS)
            response: http.client.HTTPResponse | None = opener.open(request, timeout=STALL_SECONDS)
            if response is None:
                raise _Failed("the proxy is not an http or https one")
            if response.status == HTTPStatus.OK:
                return response
            response.close()
            if response.status not in _REDIRECTS or not (
                location := response.headers.get("Location")
            ):
                raise _refusal(response)
            # Headers are decoded as Latin-1, so this gives back the server's own bytes.
            url = urljoin(url, _quoted(location.strip().encode("latin-1")))
    raise _Failed(f"more than {MAX_REDIRECTS} redirects")


def _as_sent(url: str) -> str:
    parts = urlsplit(url)
    if "@" in parts.netloc:
        raise _Failed("an address with a user name or password is not supported")
    if not parts.hostname or parts.port == 0:
        raise ValueError(url)
    return parts._replace(
        path=_quoted(parts.path.encode()), query=_quoted(parts.query.encode()), fragment=""
    ).geturl()


def _quoted(part: bytes) -> str:
    return quote(part, safe="%/:?#[]@!$&'()*+,;=")


def _refusal(response: http.client.HTTPResponse) -> _Failed:
    status = response.status
    reason = f"{http.client.responses.get(status, 'refused').lower()} (HTTP {status})"
    if status not in _PASSING:
        return _Failed(reason, status=status)
    return _Failed(
        reason,
        passing=True,
        status=status,
        wait=_seconds_until(response.headers.get("Retry-After", "")),
    )


def _seconds_until(retry_after: str) -> float:
    """The header holds either a number of seconds or a date."""
    if re.fullmatch(r"\s*[0-9]{1,12}\s*", retry_after):
        return int(retry_after)
    try:
        return email.utils.parsedate_to_datetime(retry_after).timestamp() - time.time()
    except (ValueError, OverflowError):
        return 0


def _save(
    response: http.client.HTTPResponse, file: BinaryIO, progress: OnBytes, limit: int
) -> None:
    too_large = _Failed(f"larger than the limit of {limit / 1e6:,g} MB")
    if (response.length or 0) > limit:
        raise too_large
    chunks = _received(response, progress)
    if response.headers.get("Content-Encoding", "").lower() in ("gzip", "x-gzip"):
        chunks = _unpacked(chunks)
    for chunk in chunks:
        if file.tell() + len(chunk) > limit:
            raise too_large
        file.write(chunk)


def _received(response: http.client.HTTPResponse, progress: OnBytes) -> Iterator[bytes]:
    done, total = 0, response.length
    while True:
        with _on_the_network():
            chunk = response.read1(_CHUNK_BYTES)
        if not chunk:
            break
        done += len(chunk)
        progress(done, total)
        yield chunk
    # http.client takes an early end for the real one.
    if total is not None and done < total:
        raise _Failed(f"{_CUT_OFF} after {done:,} of {total:,} bytes", passing=True)


def _unpacked(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """A piece at a time, since a small download can unpack to gigabytes."""
    unpacker = zlib.decompressobj(wbits=16 + zlib.MAX_WBITS)
    try:
        for chunk in chunks:
            while chunk:
                if unpacker.eof:  # gzip allows several members in a row.
                    unpacker = zlib.decompressobj(wbits=16 + zlib.MAX_WBITS)
                yield unpacker.decompress(chunk, _CHUNK_BYTES)
                chunk = unpacker.unused_data or unpacker.unconsumed_tail
        yield unpacker.flush()
    except zlib.error:
        raise _Failed("the compressed download is damaged") from None
    if not unpacker.eof:
        raise _Failed(_CUT_OFF, passing=True)


def _refuse_stand_ins(path: Path) -> None:
    """These come with status 200, and would read as a venue list of one odd abstract."""
    with path.open("rb") as file:
        opening = file.read(_CHUNK_BYTES).removeprefix(b"\xef\xbb\xbf").lstrip()
    if not opening:
        raise _Failed("the file is empty")
    if opening.startswith(b"version https://git-lfs.github.com/spec/"):
        raise _Failed("a Git LFS pointer, not the file itself")
    if _WEB_PAGE.match(opening):
        raise _Failed("a web page, not a list of papers")
