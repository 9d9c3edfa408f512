"""The overview: bar charts of years, venues and topics, each row of which is a search."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tui.labels import counted
from tui.screens.dialogs import Choice, Then
from tui.widgets.menu import Item, Menu

if TYPE_CHECKING:
    from index.model import Overview

MOST_SHARES = 12
LONGEST_BAR = 40
ROOM_FOR_TEXT = 52


def _percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.1 or not share else f"{share:.1%}"


def _items(overview: "Overview", width: int) -> Iterator[Item]:
    """Rows are (label, query, bar length, figures)."""
    sections = {
        "Topics": [
            (t.phrase, t.query, t.share, f"{t.papers:,} · {_percent(t.share)}")
            for t in overview.topics
        ],
        f"Rising since {overview.rising_since}": [
            (t.phrase, t.query, t.share, f"{_percent(t.share_before)} → {_percent(t.share)}")
            for t in overview.rising
        ],
    }
    for heading, shares in (
        ("Share of each year", overview.years),
        ("Share of each venue", overview.venues),
    ):
        sections[heading] = [
            (s.label, s.query, s.papers / s.of, f"{s.papers:,} · {_percent(s.papers / s.of)}")
            for s in shares[:MOST_SHARES]
        ]
    room = max(min(width - ROOM_FOR_TEXT, LONGEST_BAR), 0)
    figures = max((len(row[3]) for rows in sections.values() for row in rows), default=0)
    for number, (heading, rows) in enumerate(
        (heading, rows) for heading, rows in sections.items() if rows
    ):
        yield from [Item("")] * bool(number)
        yield Item(heading)
        longest = max(row[2] for row in rows)
        for label, query, share, text in rows:
            yield Item(
                label,
                query,
                bar=f"{'■' * max(round(room * share / longest), bool(room)):<{room}}",
                detail=f" {text:>{figures}}",
            )


class OverviewScreen(Choice):
    def __init__(self, title: str, papers: int, then: Then) -> None:
        super().__init__(title, (), then)
        self._menu = Menu(
            f"{title} · {counted(papers)}", (), "enter searches · esc closes", classes="chart"
        )
        self._menu.empty = "Reading the abstracts…"
        self._overview: Overview | None = None

    def show(self, overview: "Overview") -> None:
        self._overview = overview
        self.on_resize()
        self._menu.move_to(0)

    def on_resize(self) -> None:
        if self._overview and self.is_attached:
            self._menu.items = list(_items(self._overview, min(self.app.size.width, 100)))
            self._menu.repaint()

    do_overview = Choice.do_back
