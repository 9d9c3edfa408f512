"""What a paper keeps of the entries that the user's bibliographies have for it."""

from collections.abc import Sequence

from index.model import Record, WrittenEntry, WrittenField
from index.model.ids import DEFAULT_KEY
from index.text.person_name import PersonName, split_names
from index.text.render.readable import render_line
from index.text.safe import safe_line


def as_written(records: Sequence[Record], for_citing: Sequence[Record]) -> WrittenEntry | None:
    """The fields of the entry that is cited. The title and authors go by the best record."""
    entries = [(own, own.written) for own in filter(_is_an_authors_entry, records) if own.written]
    if not entries:
        return None
    cited = next(filter(_is_an_authors_entry, for_citing), None)
    best = {
        "title": next((record for record in records if record.title), records[0]),
        "author": next((record for record in records if record.authors), records[0]),
    }
    fields = {}
    for record, written in reversed(entries):
        for name, latex, is_bare in written.fields:
            if _reads_alike(record, best[name], name) if name in best else record is cited:
                fields[name] = WrittenField(safe_line(name), safe_line(latex), bool(is_bare))
    preambles = {safe_line(text): None for _, written in entries for text in written.preambles}
    type, key, *_ = entries[0][1]
    return WrittenEntry(safe_line(type), safe_line(key), tuple(fields.values()), tuple(preambles))


def _reads_alike(one: Record, other: Record, name: str) -> bool:
    if one is other:
        return True
    if name == "title":
        return render_line(one.title or "") == render_line(other.title or "")
    return _author_list(one) == _author_list(other)


def _is_an_authors_entry(record: Record) -> bool:
    """As against a copy that paperpane's `bibtex` export has made."""
    return record.is_from_bibliography and not DEFAULT_KEY.fullmatch(record.source_key or "")


def _author_list(record: Record) -> tuple[list[PersonName], bool]:
    return split_names(list(map(render_line, record.authors))), record.has_more_authors


def bibliography_keys(records: Sequence[Record]) -> tuple[str, ...]:
    own = [record for record in records if _is_an_authors_entry(record) and not record.copied_at]
    return tuple(sorted({safe_line(record.source_key) for record in own if record.source_key}))
