"""The overview: bar charts of topics, years and venues, each row of which is a search."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from index.errors import Problem
from index.model import Overview, Share
from tui.context import Context
from tui.dialogs.choice import Choice
from tui.labels import counted
from tui.widgets.menu import Menu, MenuItem

if TYPE_CHECKING:
    from index.library import View

MOST_SHARES = 12
LONGEST_BAR = 40
ROOM_FOR_TEXT = 52


def show_overview(context: Context, view: "View", name: str, then: Callable[[str], None]) -> None:
    """`then` is given the query of the row that is chosen."""

    def work() -> Overview | Problem:
        try:
            return context.library.browser.overview(view)
        except Problem as problem:  # The chart hides the status line, so it must tell this itself.
            return problem

    chart = _Chart(f"{name} · {counted(len(view.listing))}")
    dialog = Choice(context, chart, then)
    dialog.add_class("opaque")
    dialog.handlers = {**dialog.handlers, "overview": dialog.close}
    context.background.overviews.submit(work, chart.show)
    context.window.open(dialog)


class _Bar(NamedTuple):
    label: str
    query: str
    share: float
    figures: str


class _Chart(Menu):
    empty = "Reading the abstracts…"

    def __init__(self, title: str) -> None:
        super().__init__(title, (), "enter searches · esc closes", classes="chart")
        self._sections: dict[str, list[_Bar]] = {}

    def show(self, answer: Overview | Problem) -> None:
        if isinstance(answer, Problem):
            self.empty = str(answer)
        else:
            self._sections = _sections(answer)
        self.on_resize()

    def on_resize(self) -> None:
        self.items = _items(self._sections, self.app.size.width)
        self.move_to(self.cursor)  # At first that is a heading, which the cursor passes over.


def _sections(overview: Overview) -> dict[str, list[_Bar]]:
    """By heading, and none empty."""
    topics = []
    for topic in overview.topics:
        figures = f"{topic.papers:,} · {_percent(topic.share)}"
        topics.append(_Bar(topic.phrase, topic.query, topic.share, figures))
    rising = []
    for topic in overview.rising:
        figures = f"{_percent(topic.share_before)} → {_percent(topic.share)}"
        rising.append(_Bar(topic.phrase, topic.query, topic.share, figures))
    sections = {
        "Topics": topics,
        f"Rising since {overview.rising_since}": rising,
        "Share of each year": _share_bars(overview.years),
        "Share of each venue": _share_bars(overview.venues),
    }
    return {heading: bars for heading, bars in sections.items() if bars}


def _share_bars(shares: Sequence[Share]) -> list[_Bar]:
    bars = []
    for share in shares[:MOST_SHARES]:
        fraction = share.papers / share.of
        figures = f"{share.papers:,} · {_percent(fraction)}"
        bars.append(_Bar(share.label, share.query, fraction, figures))
    return bars


def _percent(share: float) -> str:
    return f"{share:.1%}" if 0 < share < 0.1 else f"{share:.0%}"


def _items(sections: dict[str, list[_Bar]], width: int) -> list[MenuItem]:
    room = max(min(width - ROOM_FOR_TEXT, LONGEST_BAR), 0)
    figures_width = max((len(bar.figures) for bars in sections.values() for bar in bars), default=0)
    items: list[MenuItem] = []
    for heading, bars in sections.items():
        if items:
            items.append(MenuItem(""))
        items.append(MenuItem(heading))
        largest = max(bar.share for bar in bars)
        for bar in bars:
            drawn = _drawn(bar.share / largest, room)
            detail = " " + bar.figures.rjust(figures_width)
            items.append(MenuItem(bar.label, bar.query, bar=drawn, detail=detail))
    return items


def _drawn(fraction: float, room: int) -> str:
    """Where there is room at all, even the smallest share shows."""
    if not room:
        return ""
    length = max(round(room * fraction), 1)
    return ("■" * length).ljust(room)
