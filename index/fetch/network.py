"""Opens an address through `requests`, and puts the network's errors into words."""

import http.client
import ssl
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import requests
import truststore
import urllib3
from requests.adapters import HTTPAdapter

from index.errors import cause
from index.fetch.failures import CUT_OFF, DownloadError, TemporaryError, Unchanged
from index.text.safe import is_web_address

truststore.inject_into_ssl()  # python.org's build for macOS has no roots of its own.

MAX_REDIRECTS = 10
STALL_SECONDS = 20.0
LONGEST_RETRY_AFTER_SECONDS = 30

_LONGEST_REFUSAL = 4000  # bytes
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

ComplaintIn = Callable[[bytes], str]
"""Finds the host's own words in the body of a refusal."""


@contextmanager
def open_address(
    url: str, conditions: Mapping[str, str], complaint_in: ComplaintIn | None
) -> Iterator[urllib3.HTTPResponse]:
    """Follows redirects, and yields an answer of status 200 whose body is still unread.

    `conditions` are headers that let the host answer that nothing has changed.
    """
    headers = {**_HEADERS, **conditions}
    with _session() as session:
        with explaining_errors():
            _check_address(url)
            response = session.get(url, headers=headers, timeout=STALL_SECONDS, stream=True)
        with response:
            if conditions and response.status_code == HTTPStatus.NOT_MODIFIED:
                raise Unchanged
            if response.status_code != HTTPStatus.OK:
                complaint = complaint_in(_opening_of(response)) if complaint_in else ""
                raise _status_error(response, complaint)
            yield response.raw


@contextmanager
def explaining_errors() -> Iterator[None]:
    """For network calls only: a full disk is an `OSError` too, and not the server's doing."""
    try:
        yield
    except _NETWORK_ERRORS as error:
        raise _explain(error) from None


def _session() -> requests.Session:
    session = requests.Session()
    session.trust_env = False  # Or it would send the passwords in ~/.netrc.
    session.max_redirects = MAX_REDIRECTS
    session.mount("http://", _Adapter())
    session.mount("https://", _Adapter())
    return session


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
        raise DownloadError("not an http or https address")
    parts = urlsplit(url)
    if "@" in parts.netloc:
        raise DownloadError("an address with a user name or password is not supported")
    if parts.port == 0:  # It would be taken for the default port.
        raise DownloadError("not a valid address")


def _proxies_for(url: str) -> dict[str, str]:
    """What http_proxy, https_proxy and no_proxy say about this address."""
    parts = urlsplit(url)
    proxy = getproxies().get(parts.scheme)
    if not proxy or proxy_bypass(parts.netloc):
        return {}
    if "://" not in proxy:
        proxy = f"http://{proxy}"
    if urlsplit(proxy).scheme not in ("http", "https"):
        raise DownloadError("the proxy is not an http or https one")
    return {parts.scheme: proxy}


def _opening_of(response: requests.Response) -> bytes:
    with suppress(*_NETWORK_ERRORS):
        return bytes(response.raw.read(_LONGEST_REFUSAL, decode_content=True))
    return b""


def _status_error(response: requests.Response, complaint: str) -> DownloadError:
    status = response.status_code
    phrase = http.client.responses.get(status, "refused")
    reason = f"{phrase.lower()} (HTTP {status})"
    if complaint:
        reason += f"; {complaint}"
    if status not in _TEMPORARY_STATUSES:
        return DownloadError(reason, status)
    seconds = _seconds_to_wait(response)
    if seconds > LONGEST_RETRY_AFTER_SECONDS:
        return DownloadError(f"{reason}; try again in {seconds:,.0f} seconds", status)
    return TemporaryError(reason, status, seconds)


def _seconds_to_wait(response: requests.Response) -> float:
    """What Retry-After asks for. A header that makes no sense asks for nothing."""
    uncapped = urllib3.Retry(retry_after_max=sys.maxsize)
    with suppress(urllib3.exceptions.InvalidHeader, ValueError):
        return uncapped.get_retry_after(response.raw) or 0
    return 0


def _explain(error: Exception) -> DownloadError:
    while isinstance(error, _WRAPPING_ERRORS) and isinstance(error.__context__, Exception):
        error = error.__context__
    match error:
        case requests.TooManyRedirects():
            return DownloadError(f"more than {MAX_REDIRECTS} redirects")
        case requests.exceptions.InvalidSchema():
            return DownloadError("redirected to something that is not an http or https address")
        case TimeoutError():
            return DownloadError(f"no answer for {STALL_SECONDS:g} seconds")
        case urllib3.exceptions.IncompleteRead(partial=received, expected=missing):
            return TemporaryError(f"{CUT_OFF} after {received:,} of {received + missing:,} bytes")
        case http.client.IncompleteRead() | ConnectionResetError() | ssl.SSLEOFError():
            return TemporaryError(CUT_OFF)
        case ssl.SSLCertVerificationError():
            return DownloadError(f"no secure connection: {error.verify_message}")
        case ssl.SSLError():
            detail = str(error.reason).lower().replace("_", " ")
            return DownloadError(f"no secure connection: {detail}")
        case requests.exceptions.InvalidHeader():
            return DownloadError("the answer's headers contradict each other")
        case http.client.InvalidURL() | ValueError() | OverflowError():
            return DownloadError("not a valid address")
        case http.client.HTTPException():
            return DownloadError("the answer was not HTTP")
        case _:
            return DownloadError(f"cannot connect: {cause(error)}")
