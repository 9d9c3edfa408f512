"""From a line of paperpane's own JSON Lines export to a `Record`."""

import re
from collections.abc import Mapping
from typing import Any

from index.model import (
    FIELDS,
    BibtexField,
    Edition,
    FieldValue,
    Kind,
    Record,
    Session,
    WrittenEntry,
    is_known,
)
from index.sources.normalize import values
from index.sources.normalize.events import sessions_in
from index.sources.normalize.fields import PARSERS, Fields
from index.text.safe import is_web_address

LONG_AGO = 1  # for a line that does not say when its paper was copied

_LATEST = 2 * 10**17  # in microseconds since 1970
_LABEL = re.compile(r"(?P<venue>.+?)(?: (?P<year>[0-9]{4}))?")


def restored(line: Mapping[str, object]) -> Record | None:
    """The line's `title`, `text` and `headline` are derived from the rest, and so are not read."""
    abstract = _raw_text(line.get("raw"))
    title = _raw_text(line.get("raw_title"))
    if not abstract.strip() and not title.strip():
        return None
    details: dict[str, Any] = _for_citing(line["paperpane"])
    for name, field in FIELDS.items():
        if is_known(value := _value(line.get(name), field.kind)):
            details[name] = value
    details["sessions"] = _sessions(line.get("sessions"))
    details["has_more_authors"] = line.get("et_al") is True
    others = _editions(line.get("editions"))[1:]
    return Record(abstract, title or None, backup=line, other_editions=others, **details)


def _raw_text(value: object) -> str:
    return values.encodable(value) if isinstance(value, str) else ""


def _value(value: object, kind: Kind) -> FieldValue:
    """Texts and addresses were tidied when they were first read, and come back as they are."""
    if kind is Kind.TEXT:
        return values.text_of(value)
    if kind is Kind.ADDRESS:
        address = values.text_of(value)
        return address if is_web_address(address) else None
    return PARSERS[kind](value)


def _sessions(listed: object) -> tuple[Session, ...]:
    sessions: list[Session] = []
    for each in listed if isinstance(listed, list) else ():
        if isinstance(each, dict):
            sessions += sessions_in(Fields(each | {"session": each.get("name")}))
    return tuple(sessions)


def _editions(labels: object) -> tuple[Edition, ...]:
    editions = []
    for label in values.keywords_of(labels):
        if found := _LABEL.fullmatch(label):
            editions.append(Edition(found["venue"], values.year_of(found["year"])))
    return tuple(editions)


def _for_citing(own: object) -> dict[str, Any]:
    if not isinstance(own, dict):
        return {"copied_at": LONG_AGO}
    copied_at = own.get("copied_at")
    fields = own.get("bibtex_fields")
    pairs = fields.items() if isinstance(fields, dict) else ()
    return {
        "copied_at": copied_at if type(copied_at) is int and 0 < copied_at < _LATEST else LONG_AGO,
        "is_venue_guessed": own.get("is_venue_guessed") is True,
        "is_from_bibliography": own.get("is_from_bibliography") is True,
        "kept_whole": values.keywords_of(own.get("kept_whole")),
        "bibtex_fields": tuple(BibtexField(name, values.text_of(text)) for name, text in pairs),
        "written": _written(own.get("written")),
    }


def _written(value: Any) -> WrittenEntry | None:
    try:
        entry = WrittenEntry.from_json(value)
    except (TypeError, ValueError):
        return None
    texts = [entry.type, entry.key, *entry.preambles]
    texts += [text for name, latex, _ in entry.fields for text in (name, latex)]
    return entry if all(isinstance(text, str) for text in texts) else None
