"""The way in: a path to its records, with an account of everything that was left out."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from index.errors import Problem, cause
from index.model import Options, Record
from index.sources import limits
from index.sources.detect import format_of
from index.sources.entry import Entry, Unusable, bad
from index.sources.normalize.events import with_shared_abstracts
from index.sources.normalize.fields import NAMES_SHOWN, unrecognised
from index.sources.normalize.records import Setting, record_of, setting_for
from index.sources.report import Report
from index.sources.textfile import TextFile, TooLarge, open_text
from index.text.safe import safe_line


class SourceFormat(NamedTuple):
    module: str
    """Has `entries(file: TextFile) -> Iterator[Entry]`. Imported only when such a file is read."""
    closes_records: bool
    """Whether the format itself shows that its last record is whole."""


FORMATS = {
    "venue-list": SourceFormat("venue_list.papers", closes_records=False),
    "markdown": SourceFormat("markdown.papers", closes_records=False),
    "jsonl": SourceFormat("json.lines", closes_records=True),
    "json": SourceFormat("json.document", closes_records=True),
    "csv": SourceFormat("sheet.rows", closes_records=False),
    "bibtex": SourceFormat("bibtex.entries", closes_records=True),
    "ris": SourceFormat("ris", closes_records=False),
    "xml": SourceFormat("xml", closes_records=True),
}

_PROGRESS_EVERY = 64


def read(path: Path, options: Options, report: Report) -> Iterator[Record]:
    """Fills `report` as it goes. Raises `Problem`, and nothing else, for a file that cannot be used."""
    try:
        with open_text(path) as file:
            report.format = format_of(file)
            yield from _records(file, setting_for(path, options), options, report)
    except (Unusable, OSError) as error:
        reason = str(error) if isinstance(error, Unusable) else cause(error)
        raise Problem(safe_line(f"{path}: {reason}")) from error
    except (
        Exception
    ) as error:  # A parser's surprise at one file must not keep the others from loading.
        raise Problem(safe_line(f"{path}: could not be read: {cause(error)[:200]}")) from error
    report.fraction = 1.0


def _records(
    file: TextFile, setting: Setting, options: Options, report: Report
) -> Iterator[Record]:
    names: dict[str, None] = {}
    papers = bad_run = 0
    for count, entry in enumerate(with_shared_abstracts(_entries(file, FORMATS[report.format]))):
        if not count % _PROGRESS_EVERY:
            report.fraction = file.fraction
        record, refusal = (None, None) if entry.fault else record_of(entry, setting)
        if record is None or len(record.abstract) + len(record.title or "") > limits.RECORD_TEXT:
            too_long = (
                f"longer than the limit of {limits.RECORD_TEXT // 1000} kB for a title and abstract"
            )
            report.skip(
                entry.where, entry.fault or (too_long if record else "no title or abstract")
            )
            if not record and len(names) <= NAMES_SHOWN:
                names.update(dict.fromkeys(entry.fields))
            bad_run += 1
            if bad_run == limits.BAD_RUN:
                report.skip(
                    f"after {entry.where}",
                    f"not read: {limits.BAD_RUN:,} records in a row were unusable",
                )
                break
            continue
        bad_run = 0
        papers += 1
        report.read += 1
        report.with_abstract += bool(record.abstract)
        if refusal and not options.everything:
            report.skip(entry.where, refusal)
        else:
            yield record
    if not papers:
        raise Unusable(file.damage or _why_nothing(list(names), report))


def _entries(file: TextFile, form: SourceFormat) -> Iterator[Entry]:
    """The format's entries. When the file breaks off, the last becomes a skip unless it is known to be whole."""
    held: Entry | None = None
    try:
        for entry in import_module(f"index.sources.formats.{form.module}").entries(file):
            if held:
                yield held
            held = entry
    except Unusable as error:
        if held is None or isinstance(error, TooLarge):
            raise
        yield held
        yield bad("the rest of the file", file.damage or str(error))
        return
    if held and file.damage and (held.fault or not form.closes_records):
        yield bad(held.where, file.damage)
    elif held:
        yield held
        if file.damage:
            yield bad(f"after {held.where}", file.damage)


def _why_nothing(names: list[str], report: Report) -> str:
    if names:
        return unrecognised(names)
    if report.skipped:
        return "no papers in it ({}: {})".format(*report.skipped[0])
    return "no papers in it"
