"""The ways in which a download fails."""

import re
from http import HTTPStatus

from index.errors import Problem
from index.text.safe import safe_line

CUT_OFF = "the download was cut off"

_LONGEST_ADDRESS_SHOWN = 200
_USER_AND_PASSWORD = re.compile(r"(?<=//)[^/]*@")


class Unavailable(Problem):
    """The fault lies with one address, so another may do."""

    def __init__(
        self, url: str, reason: str, status: int | None = None, *, is_of_host: bool = False
    ) -> None:
        """`is_of_host` says that its other addresses are likely to fail too."""
        shown = _USER_AND_PASSWORD.sub("", url, count=1)
        super().__init__(safe_line(f"{shown[:_LONGEST_ADDRESS_SHOWN]}: {reason}"))
        self.status = status
        self.is_of_host = is_of_host

    @property
    def is_absent(self) -> bool:
        return self.status == HTTPStatus.NOT_FOUND


class InLargeFileStorage(Unavailable):
    """What came is Git LFS's pointer to the file."""


class Unchanged(Exception):
    """The host says that our copy is current."""


class DownloadError(Exception):
    """One try failed. The message is the cause, without the address."""

    def __init__(self, reason: str, status: int | None = None) -> None:
        super().__init__(reason)
        self.status = status


class TemporaryError(DownloadError):
    """Another try may succeed."""

    def __init__(self, reason: str, status: int | None = None, wait_seconds: float = 0) -> None:
        super().__init__(reason, status)
        self.wait_seconds = wait_seconds
