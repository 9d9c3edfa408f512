"""CSV and TSV, as programs export them and as people type them."""

import re
from collections.abc import Iterable, Iterator

from index.sources.entry import Entry, Unusable, VenueHint, bad
from index.sources.formats.sheet.cells import SheetRow, rows_of
from index.sources.formats.sheet.header import SheetHeader, sheet_in
from index.sources.formats.tagged.dialects import WEB_OF_SCIENCE_TAGS
from index.sources.formats.venue_list.headings import heading_of
from index.sources.normalize.fields import layout_of, plain_name, unrecognised
from index.sources.normalize.venues import edition_mentioned
from index.sources.textfile import TextFile

# Spreadsheets hide the apostrophe that keeps a cell from being taken for a formula.
_GUARDED_FORMULA = re.compile(r"'[=+\-@＝＋－＠]")
_CELLS_TELLING_A_HEADER = 3


def entries(file: TextFile) -> Iterator[Entry]:
    header = sheet_in(file.head, file.name)
    assert header is not None
    return entries_under(header, rows_of(file, header))


def entries_under(
    header: SheetHeader, rows: Iterable[SheetRow], place: str = "line"
) -> Iterator[Entry]:
    columns = _named(header.columns)
    _check_columns(columns)
    edition = _edition_above(header.rows_above)
    header_names = _first_names(header.columns)
    after_broken_row = False
    for row in rows:
        where = f"{place} {row.first_line}"
        if row.fault:
            after_broken_row = True
            yield bad(where, row.fault)
            continue
        cells = [_unguarded(cell) for cell in row.cells]
        repeats_header = _first_names(cells) == header_names
        if repeats_header or _is_blank(cells):
            continue
        cells = _without_further_funding(cells, columns)
        surplus = "".join(cells[len(columns) :])
        if surplus.strip():
            yield bad(where, _too_many_cells(cells, columns))
        elif after_broken_row and len(cells) < len(columns):
            yield bad(where, "part of the broken row above")
        else:
            after_broken_row = False
            yield Entry(where, _fields(columns, cells), edition)


def _named(columns: list[str]) -> list[str]:
    """Gives the headings that mean a field only beside certain others that field's name."""
    names = {}
    if {"PT", "TI", "SO"} <= set(columns):  # Web of Science uses the tags of its plain format.
        names = {tags.split()[0]: name for name, tags in WEB_OF_SCIENCE_TAGS.items()}
    elif {"Volume", "Issue"} <= set(columns) and not layout_of(tuple(columns)).venue:
        names = {"Source": "journal"}  # Elsewhere it is a database, or a file.
    return [names.get(column, column) for column in columns]


def _without_further_funding(cells: list[str], columns: list[str]) -> list[str]:
    """Scopus gives each further funding text a cell, but no heading."""
    surplus = len(cells) - len(columns)
    if surplus <= 0:
        return cells
    funding = [place for place, name in enumerate(columns) if name.startswith("Funding Text")]
    return cells[: funding[-1] + 1] + cells[funding[-1] + 1 + surplus :] if funding else cells


def _check_columns(columns: list[str]) -> None:
    layout = layout_of(tuple(columns))
    if not layout.is_paper:
        raise Unusable(unrecognised(columns))
    for paths in (layout.title, layout.abstract):
        if len(paths) < 2:
            continue
        best, second_best = paths[:2]
        if plain_name(best.key) == plain_name(second_best.key):
            raise Unusable(f"ambiguous: two columns are headed '{best.key}'; rename one")


def _edition_above(rows_above: list[str]) -> VenueHint:
    for text in rows_above:
        edition = heading_of(text, opening=True) or edition_mentioned(text)
        if edition.venue:
            return edition
    return VenueHint()


def _first_names(cells: list[str]) -> list[str]:
    return [plain_name(cell) for cell in cells[:_CELLS_TELLING_A_HEADER]]


def _unguarded(cell: str) -> str:
    if _GUARDED_FORMULA.match(cell):
        return cell.removeprefix("'")
    return cell


def _is_blank(cells: list[str]) -> bool:
    """A sheet pasted from a chat may end in a code fence."""
    return not "".join(cells).strip("` \t\n")


def _too_many_cells(cells: list[str], columns: list[str]) -> str:
    return (
        f"{len(cells)} cells under {len(columns)} headings: "
        "put quotes around text that holds a separator"
    )


def _fields(columns: list[str], cells: list[str]) -> dict[str, str]:
    pairs = list(zip(columns, cells, strict=False))
    # Reversed, so that of two columns with one name the first counts.
    return dict(reversed(pairs))
