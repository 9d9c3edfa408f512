"""The `map` command: the first page of a search's map, as text or as JSON."""

from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from index.library import Library
from index.model import Paper, Row
from index.text.safe import safe_line
from tui.cli.opening import with_current_library
from tui.cli.output import DONE, NOTHING_FOUND, print_json, print_paged, styled, tell, tell_notes
from tui.cli.printing import fitted, paper_lines
from tui.labels import bar_of, counted
from tui.map.rows import year_rows

if TYPE_CHECKING:
    from index.library import Page, Region

BAR_WIDTH = 8
NO_MAP = {"total": 0, "start_here": [], "years": [], "areas": [], "authors": []}


@with_current_library
def map(library: Library, arguments: Namespace) -> int:
    view = library.view(" ".join(arguments.query))
    if not len(view.listing):
        tell_notes(view.listing.notes)
        if arguments.json:
            print_json(NO_MAP)
        else:
            tell("Nothing found.")
        return NOTHING_FOUND
    overview = library.browser.overview(view)
    page = overview.page(overview.first_page.region)
    tell_notes(view.listing.notes)
    if arguments.json:
        print_json(page_json(page, library.as_json))
    else:
        _print_page(library, page, areas_first=overview.opens_on_areas)
    return DONE


def _areas(page: "Page") -> list["Region"]:
    """No paper is in two: the venue's own are left out where they are only an addition."""
    own = page.own_areas if page.own_areas_hold_most or not page.topics else ()
    return [area for area in (*own, *page.topics) if not area.is_remainder]


def page_json(page: "Page", as_json: Callable[[Paper], dict[str, object]]) -> dict[str, object]:
    def papers(picks: Iterable[Paper]) -> list[dict[str, object]]:
        return [as_json(paper) for paper in picks]

    def sizes(regions: Iterable["Region"]) -> list[dict[str, object]]:
        return [{"name": region.name, "papers": len(region)} for region in regions]

    return {
        "total": len(page.region),
        "start_here": papers(page.start_here),
        "years": [
            {"year": int(year.name), "papers": len(year), "key_papers": papers(year.picks)}
            for year in page.years
        ],
        "areas": sizes(_areas(page)),
        "authors": sizes(page.authors),
    }


def _print_page(library: Library, page: "Page", *, areas_first: bool) -> None:
    rows = [
        Row(paper.id, paper.exact_id, paper.edition, paper.headline) for paper in page.start_here
    ]
    start_here = "".join(paper_lines(rows, library.marks.decisions())).splitlines()
    picks = {"Start here": start_here, "Year by year": _year_lines(page)}
    areas = {"Areas": _size_lines(_areas(page))}
    sections = areas | picks if areas_first else picks | areas
    sections["Most frequent authors"] = _size_lines(page.authors)

    passages = [
        "\n".join([styled(heading, "bold"), *lines]) for heading, lines in sections.items() if lines
    ]
    print_paged("\n\n".join([counted(len(page.region)), *passages]))


def _year_lines(page: "Page") -> list[str]:
    lines = []
    for year, bar, key_papers in year_rows(page, page.years):
        line = f"{year.name} {bar_of(bar, BAR_WIDTH)} {len(year):>6,}"
        for paper in key_papers[:1]:
            line += f"  {paper.id}  "
            line += fitted(paper.headline, after=len(line))
        lines.append(line)
    return lines


def _size_lines(regions: Sequence["Region"]) -> list[str]:
    return [f"{len(region):>6,}  {safe_line(region.name)}" for region in regions]
