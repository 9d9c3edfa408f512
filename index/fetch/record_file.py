"""Records in a JSON Lines file of our own making, which is read as any other source is."""

import json
from collections.abc import Iterable
from pathlib import Path

from index.disk.whole_file import writing_whole
from index.model import FIELDS, Options, Record, is_known
from index.sources.read import UnreadableFile, read
from index.sources.report import Report


def records_in(path: Path) -> list[Record]:
    """Rejected ones too. None where the file is missing or cannot be read."""
    try:
        return list(read(path, Options(everything=True), Report()))
    except UnreadableFile:
        return []


def write_records(path: Path, records: Iterable[Record]) -> None:
    with writing_whole(path) as draft, draft.open("w", encoding="ascii") as file:
        for record in records:
            values = {name: getattr(record, name) for name in ("title", "abstract", *FIELDS)}
            known = {name: value for name, value in values.items() if is_known(value)}
            file.write(json.dumps(known) + "\n")
