"""What an earlier copy of a list had and the new one lacks goes to a file beside it."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from index.fetch.record_file import records_in, write_records
from index.model import EntryType, Record
from index.model.ids import essence


def kept_file_of(copy: Path) -> Path:
    return copy.with_name(f"{copy.name}.kept")


def carry_over(copy: Path, new_copy: Path, *, with_dropped_papers: bool) -> int:
    """Returns how many papers lack something in the new copy."""
    kept_file = kept_file_of(copy)
    had = records_in(copy) + records_in(kept_file)
    if not had:
        return 0
    lost = list(_lost(had, records_in(new_copy), with_dropped_papers))
    if lost:
        write_records(kept_file, lost)
    return len(lost)


def _lost(had: list[Record], new: list[Record], with_dropped_papers: bool) -> Iterator[Record]:
    by_sign: dict[str, Record] = {}
    for record in sorted(new, key=lambda record: bool(record.abstract)):  # The fuller one wins.
        by_sign |= dict.fromkeys(_signs(record), record)
    for old in sorted(had, key=lambda record: not record.abstract):
        if old.entry_type == EntryType.UNPUBLISHED:
            continue
        now = next((by_sign[sign] for sign in _signs(old) if sign in by_sign), None)
        if now is None and with_dropped_papers:
            carried = old
        elif now and old.abstract and not now.abstract and now.entry_type != EntryType.UNPUBLISHED:
            carried = replace(now, abstract=old.abstract)
        else:
            continue
        by_sign |= dict.fromkeys(_signs(carried), carried)
        yield carried


def _signs(record: Record) -> list[str]:
    """By which a paper is known again after a change to another of them."""
    signs = (essence(record.abstract), essence(record.title or ""), record.url)
    return [sign for sign in signs if sign]
