"""The way in: a path to its records, with an account of everything that was left out."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from index.errors import Problem, cause
from index.model import Options, Record
from index.sources import limits
from index.sources.decisions import Refusals, as_submission, is_users_own
from index.sources.detect import CLOSE_THEIR_RECORDS, SourceFormat, format_of
from index.sources.entry import Entry, TooLarge, Unusable, early_end
from index.sources.formats import workbook
from index.sources.normalize.events import with_shared_abstracts
from index.sources.normalize.fields import NAMES_SHOWN, unrecognised
from index.sources.normalize.records import FileDefaults, defaults_for, record_of
from index.sources.report import Report
from index.sources.textfile import TextFile, open_text
from index.text.safe import safe_line

_ENTRIES_A_PROGRESS_STEP = 64
_LONGEST_CAUSE = 200
_NO_REFUSALS = Refusals()


class UnreadableFile(Problem):
    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(safe_line(f"{path}: {reason}"))
        self.reason = reason


def read(
    path: Path, options: Options, report: Report, refusals: Refusals = _NO_REFUSALS
) -> Iterator[Record]:
    """Fills `report` as it goes. A file that cannot be used raises only `UnreadableFile`."""
    from index.sources.formats.bibtex.entries import with_embedded_entries  # Slow to import.

    try:
        entries = with_shared_abstracts(with_embedded_entries(_entries_at(path, options, report)))
        yield from _records(entries, defaults_for(path, options), options, report, refusals)
    except Unusable as error:
        raise UnreadableFile(path, str(error)) from error
    except OSError as error:
        raise UnreadableFile(path, cause(error)) from error
    except Exception as error:
        # A parser's surprise at one file must not keep the others from loading.
        surprise = cause(error)[:_LONGEST_CAUSE]
        raise UnreadableFile(path, f"could not be read: {surprise}") from error
    report.fraction = 1.0


def _entries_at(path: Path, options: Options, report: Report) -> Iterator[Entry]:
    if workbook.is_workbook(path):
        report.format = SourceFormat.XLSX.value
        yield from workbook.entries(path)
        return
    with open_text(path, options.encoding) as file:
        source_format = format_of(file)
        report.format = source_format.value
        report.encoding = file.encoding.name
        report.as_read = safe_line(file.encoding.example)
        for count, entry in enumerate(_whole_entries(file, source_format)):
            if count % _ENTRIES_A_PROGRESS_STEP == 0:
                report.fraction = file.fraction
            yield entry
        report.damage = file.damage


def _whole_entries(file: TextFile, source_format: SourceFormat) -> Iterator[Entry]:
    """Stays one entry behind: if the file breaks off, its last entry may be only part of one."""
    last: Entry | None = None
    try:
        for entry in import_module(source_format.module).entries(file):
            if last:
                yield last
            last = entry
    except TooLarge:
        raise
    except Unusable as error:
        if last is None:
            raise
        yield last
        yield early_end("the rest of the file", file.damage or str(error))
        return

    if last is None:
        return
    if not file.damage:
        yield last
    elif source_format in CLOSE_THEIR_RECORDS and not last.fault:
        yield last
        yield early_end(f"after {last.where}", file.damage)
    else:
        yield early_end(last.where, file.damage)


def _records(
    entries: Iterator[Entry],
    defaults: FileDefaults,
    options: Options,
    report: Report,
    refusals: Refusals,
) -> Iterator[Record]:
    unrecognised_names: dict[str, None] = {}
    unusable_in_a_row = 0
    for entry in entries:
        if entry.is_early_end:
            report.early_end = entry.fault
        record, refusal = record_of(entry, defaults)
        if record and not _is_too_long(record):
            unusable_in_a_row = 0
            report.read += 1
            if record.abstract:
                report.with_abstract += 1
            report.decisions.note(record, refusal)
            if refusals.overrule(record):
                record = as_submission(record)
                refusal = None if is_users_own(record) else "not accepted, as another list says"
            if refusal and not options.everything:
                report.skip(entry.where, refusal)
            else:
                report.take(record)
                yield record
            continue

        if record:
            report.skip(entry.where, limits.TEXT_TOO_LONG)
        else:
            report.skip(entry.where, entry.fault or "no title or abstract")
            if len(unrecognised_names) <= NAMES_SHOWN:
                unrecognised_names.update(dict.fromkeys(entry.fields))
        unusable_in_a_row += 1
        if unusable_in_a_row == limits.BAD_RUN:
            reason = f"not read: {limits.BAD_RUN:,} records in a row were unusable"
            report.skip(f"after {entry.where}", reason)
            break

    if not report.read:
        raise Unusable(report.damage or _why_no_papers(list(unrecognised_names), report))


def _is_too_long(record: Record) -> bool:
    return len(record.abstract) + len(record.title or "") > limits.RECORD_TEXT


def _why_no_papers(unrecognised_names: list[str], report: Report) -> str:
    if unrecognised_names:
        return unrecognised(unrecognised_names)
    if report.skipped:
        first = report.skipped[0]
        return f"no papers in it ({first.where}: {first.reason})"
    return "no papers in it"
