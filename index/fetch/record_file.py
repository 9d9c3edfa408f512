"""Records in a JSON Lines file of our own making, which is read as any other source is."""

import json
import shutil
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
        file.writelines(map(_line, records))


def append_records(path: Path, records: Iterable[Record]) -> None:
    """Whole or not at all."""
    with writing_whole(path) as draft:
        if path.exists():
            shutil.copyfile(path, draft)
        with draft.open("a", encoding="ascii") as file:
            file.writelines(map(_line, records))


def _line(record: Record) -> str:
    values = {name: getattr(record, name) for name in ("title", "abstract", *FIELDS)}
    return json.dumps({name: value for name, value in values.items() if is_known(value)}) + "\n"
