"""What has been fetched, as far as the copies' names do not say it: `fetched.json`."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from index.disk.json_file import JsonFile


class Ledger(NamedTuple):
    addresses: dict[str, str]  # by the name of its copy, each address that was given by itself
    conditions: dict[str, dict[str, str]]  # by address, the headers that ask whether it has changed
    arxiv_days: dict[str, date]  # by category, the day up to which nothing is missing


def read_ledger(folder: Path) -> Ledger:
    return _file(folder).read() or Ledger({}, {}, {})


@contextmanager
def editing_ledger(folder: Path) -> Iterator[Ledger]:
    file = _file(folder)
    with file.locked():
        ledger = read_ledger(folder)
        yield ledger
        days = {category: day.isoformat() for category, day in ledger.arxiv_days.items()}
        file.write(ledger._asdict() | {"arxiv_days": days})


def _file(folder: Path) -> JsonFile[Ledger]:
    return JsonFile(folder.with_suffix(".json"), 1, _parsed, cure="delete it")


def _parsed(content: Any) -> Ledger:
    days = dict(content["arxiv_days"]).items()
    return Ledger(
        addresses={name: str(url) for name, url in dict(content["addresses"]).items()},
        conditions={url: dict(headers) for url, headers in dict(content["conditions"]).items()},
        arxiv_days={category: date.fromisoformat(day) for category, day in days},
    )
