"""A page of the map as rows under headings: what each says, and what it leads to."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from index.model import Paper
from tui.labels import facts, short_edition

if TYPE_CHECKING:
    from index.library import Overview, Page, Region, Share


class Heading(NamedTuple):
    text: str = ""
    has_columns: bool = False  # whether the rows below it say what is read and kept


class Remark(NamedTuple):
    text: str


class CountRow(NamedTuple):
    """A region, with how much of it is read and kept."""

    region: "Region"
    bar: float  # from 0 to 1


class NoteRow(NamedTuple):
    """A region, with a few words after its size."""

    region: "Region"
    note: str


class PaperRow(NamedTuple):
    region: "Region"  # that it is listed with
    paper: Paper
    note: str


class YearRow(NamedTuple):
    region: "Region"
    bar: float
    key_papers: Sequence[Paper]


Choice = CountRow | NoteRow | PaperRow | YearRow
Row = Heading | Remark | Choice
Section = tuple[Heading, Sequence[Row]]


def rows_of(page: "Page", overview: "Overview") -> list[Row]:
    rows: list[Row] = [*_trend(page, overview)]
    for heading, own in _sections(page, overview):
        if own:
            gap = [Heading()] if rows else []
            rows += [*gap, heading, *own]
    return rows


def _sections(page: "Page", overview: "Overview") -> Iterator[Section]:
    is_first = page.region is overview.first_page.region
    picks: list[Section] = [
        (Heading("Start here"), _paper_rows(overview.start_here(page))),
        (Heading("Year by year"), year_rows(page, overview.folded_years(page))),
    ]
    areas = [*_divisions(page, is_first=is_first), *_rising(page, overview)]
    yield from areas + picks if is_first and overview.opens_on_areas else picks + areas
    yield _counted("Most frequent authors", page.authors)
    yield _shares("Venues", page.venues)


def year_rows(page: "Page", years: Sequence["Region"]) -> list[YearRow]:
    """None for one year. In a short list the key papers would be those to start with, again."""
    if len(years) < 2:
        return []
    is_short = len(page.region) <= 2 * len(page.start_here)
    full_bar = max(1, *map(len, page.years))
    sizes = [float(len(year)) for year in years]
    sizes[0] /= len(page.years) - len(years) + 1  # The bar of folded years is that of their mean.
    return [
        YearRow(year, size / full_bar, () if is_short else year.picks)
        for year, size in zip(years, sizes, strict=True)
    ]


def _rising(page: "Page", overview: "Overview") -> Iterator[Section]:
    if years := overview.years:
        where = "titles" if overview.has_titles else "abstracts"
        rises = []
        for region, before in page.rising:
            earlier = f"{before:,}" if before else "none"
            rises.append(NoteRow(region, f"{where}, up from {earlier} in {years.before}"))
        yield Heading(f"Rising in {years.now}"), rises


def _trend(page: "Page", overview: "Overview") -> Iterator[Remark]:
    trend = page.region.trend
    years = overview.years
    if trend and years:
        way = "up" if trend.is_rising else "down"
        now = f"{_percent(trend.now)} of the papers in {years.now}"
        yield Remark(f"{now}, {way} from about {_percent(trend.before)} in {years.before}")


def _divisions(page: "Page", *, is_first: bool) -> Iterator[Section]:
    """The venue's own areas come first where they hold most of the papers."""
    size = len(page.region)
    with_own = sum(map(len, page.own_areas))
    own = "The venue's own areas" if is_first else "The venue's own subtopics"
    found = "Areas" if is_first else "Subtopics"
    if with_own < size:
        own = f"The venue's own areas, for {with_own:,} of them"
    if page.own_areas_hold_most:
        found = f"Areas of the other {size - with_own:,}"
    divisions = [_counted(own, page.own_areas), _counted(found, page.topics)]
    yield from divisions if page.own_areas_hold_most else reversed(divisions)


def _counted(title: str, regions: Sequence["Region"]) -> Section:
    """A remainder has no bar, which would often dwarf the others."""
    sizes = {region: 0 if region.is_remainder else len(region) for region in regions}
    full_bar = max([1, *sizes.values()])
    rows = [CountRow(region, size / full_bar) for region, size in sizes.items()]
    return Heading(title, has_columns=True), rows


def _paper_rows(region: "Region") -> list[PaperRow]:
    """Beside each is its edition, or what singles it out where all have the same."""
    are_mixed = len({paper.edition for paper in region.picks}) > 1
    rows = []
    for paper in region.picks:
        track = None if paper.track == "Poster" else paper.track
        notes = [short_edition(paper.edition)] if are_mixed else [track, *facts(paper, None)]
        rows.append(PaperRow(region, paper, " · ".join(filter(None, notes))))
    return rows


def _shares(title: str, shares: Sequence["Share"]) -> Section:
    """Where only some of their papers are listed, how many is the news."""
    if all(len(region) == of for region, of in shares):
        return _counted(title, [share.region for share in shares])
    rows = [NoteRow(region, f"of {of:,} ({_percent(len(region) / of)})") for region, of in shares]
    return Heading(title), rows


def _percent(share: float) -> str:
    if share < 0.001:
        return "under 0.1%"
    return f"{share:.1%}" if share < 0.1 else f"{share:.0%}"
