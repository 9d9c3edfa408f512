"""A paper's id. Users' marks and scripts hold these ids, so the recipe can never change."""

import re
import unicodedata
from hashlib import sha256

from index.model.paper import Record

ID_LENGTH = 12

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_ASCII_NOT_ALPHANUMERIC = bytes(code for code in range(128) if not chr(code).isalnum())


def essence(text: str) -> str:
    """A text's letters and digits in lower case: what stays when it is re-wrapped or re-encoded."""
    if text.isascii():  # The same result, several times faster.
        return text.encode().translate(None, _ASCII_NOT_ALPHANUMERIC).decode().lower()
    return _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKD", text).casefold())


def short_hash(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:ID_LENGTH]


def paper_id(record: Record) -> str:
    title = record.title or ""
    return short_hash(essence(record.abstract) or essence(title) or title or record.abstract)


def id_as_number(id: str) -> int:
    """As the index's columns hold it."""
    return int(id, 16)


def id_from_number(number: int) -> str:
    return f"{number:0{ID_LENGTH}x}"
