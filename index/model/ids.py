"""A paper's id and default BibTeX key. Users hold these, so the recipes can never change."""

import re
import unicodedata
from dataclasses import replace
from hashlib import sha256

from index.model.paper import Edition, Paper, Record

ID_LENGTH = 12
LONGEST_VENUE_IN_KEY = 12
DEFAULT_KEY = re.compile(rf"[a-z0-9]+-[0-9a-f]{{{ID_LENGTH}}}")
SAFE_KEY = re.compile(r"\w[\w:./+!?*-]*")  # for BibTeX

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


def default_key(id: str, edition: Edition) -> str:
    """Holds no author or title, so that a citation still works after a paper has gained them."""
    venue = unicodedata.normalize("NFKD", edition.venue).lower()
    venue = re.sub(r"[^a-z0-9]", "", venue)
    prefix = venue[:LONGEST_VENUE_IN_KEY] or "paper"
    return f"{prefix}{edition.year or ''}-{id}"


def default_keys(paper: Paper) -> tuple[str, ...]:
    """One for each of its versions. The first is the one that it is cited by."""
    return paper.version_keys or (default_key(paper.id, paper.edition),)


def with_key_of(copy: Paper, paper: Paper) -> Paper:
    """The paper, with the key that an earlier copy of it had, if that is still among its own."""
    key = default_keys(copy)[0]
    return with_key(key, paper) if key in paper.version_keys[1:] else paper


def has_lost_key_of(copy: Paper, paper: Paper) -> bool:
    """Whether the version that gave an earlier copy its key is no longer among the paper's."""
    key = default_keys(copy)[0]
    return key not in default_keys(paper) and key[-ID_LENGTH:] not in paper.ids


def with_key(key: str, paper: Paper) -> Paper:
    return replace(paper, version_keys=tuple(dict.fromkeys([key, *default_keys(paper)])))


def id_as_number(id: str) -> int:
    """As the index's columns hold it."""
    return int(id, 16)


def id_from_number(number: int) -> str:
    return f"{number:0{ID_LENGTH}x}"
