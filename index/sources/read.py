"""The way in: a path to its records, with an account of everything that was left out."""

from collections.abc import Iterator
from pathlib import Path

from index.errors import Problem, cause
from index.model import Options, Record
from index.sources import limits
from index.sources.decisions import Refusals, as_submission, is_users_own
from index.sources.detect import SourceFormat, format_of, tagged_format_in
from index.sources.entry import Entry, TooLarge, Unusable, early_end
from index.sources.formats.bibtex.citation import with_embedded_entries
from index.sources.formats.sheet import workbook
from index.sources.formats.tagged.records import entries as tagged_entries
from index.sources.normalize.fields import NAMES_SHOWN, unrecognised
from index.sources.normalize.records import FileDefaults, defaults_for, record_of
from index.sources.normalize.shared_abstracts import with_shared_abstracts
from index.sources.report import Report
from index.sources.textfile import TextFile, open_text
from index.text.safe import safe_line

# In these a record shows that it is whole, by a closing bracket or tag.
_CLOSE_THEIR_RECORDS = (
    SourceFormat.JSON_LINES,
    SourceFormat.JSON,
    SourceFormat.BIBTEX,
    SourceFormat.XML,
)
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
    try:
        entries = with_shared_abstracts(_entries_at(path, options, report))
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
        yield from with_embedded_entries(workbook.entries(path))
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


def _entries(file: TextFile, source_format: SourceFormat) -> Iterator[Entry]:
    """Imports only the reader that this file needs."""
    match source_format:
        case SourceFormat.VENUE_LIST:
            from index.sources.formats.venue_list.papers import entries
        case SourceFormat.MARKDOWN | SourceFormat.TITLE_LIST:
            from index.sources.formats.paper_list.papers import entries
        case SourceFormat.JSON_LINES:
            from index.sources.formats.json.lines import entries
        case SourceFormat.JSON:
            from index.sources.formats.json.document import entries
        case SourceFormat.CSV:
            from index.sources.formats.sheet.rows import entries
        case SourceFormat.BIBTEX:
            from index.sources.formats.bibtex.entries import entries
        case SourceFormat.ARXIV_MAIL:
            from index.sources.formats.arxiv_mail import entries
        case SourceFormat.BBL:
            from index.sources.formats.bbl import entries
        case SourceFormat.HTML:
            from index.sources.formats.paper_list.papers import entries_of_page as entries
        case SourceFormat.XML:
            from index.sources.formats.xml.papers import entries
        case _:
            tagged = tagged_format_in(file.head)
            assert tagged is not None
            yield from tagged_entries(file, tagged[1])
            return
    is_bibtex = source_format is SourceFormat.BIBTEX
    yield from entries(file) if is_bibtex else with_embedded_entries(entries(file))


def _whole_entries(file: TextFile, source_format: SourceFormat) -> Iterator[Entry]:
    """Stays one entry behind: if the file breaks off, its last entry may be only part of one."""
    last: Entry | None = None
    try:
        for entry in _entries(file, source_format):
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
    elif source_format in _CLOSE_THEIR_RECORDS and not last.fault:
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
