"""Widgets of lines that send the terminal only what changed: every cell is bytes over an SSH link.

Textual's compositor would wait for its next frame, and then cut up and join every line of every
widget that changed, which takes longer than the search did.
"""

import asyncio
from collections.abc import Callable
from functools import cached_property
from itertools import groupby, takewhile
from operator import attrgetter, eq
from typing import ClassVar, NamedTuple, Protocol, cast

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from tui.widgets.cells import Line, fitted, undisputed, width_of

CURSOR = "▸"


class Painter:
    """Sends all that changed in one turn of the event loop at once."""

    def __init__(self, send: Callable[[str], None], on_error: Callable[[Exception], None]) -> None:
        self._send = send
        self._on_error = on_error
        self._due: dict[Callable[[], str], None] = {}  # in order, each once

    def ask(self, paint: Callable[[], str]) -> None:
        """`paint` will be called soon, and gives what to send."""
        if not self._due:
            asyncio.get_running_loop().call_soon(self._paint)
        self._due[paint] = None

    def _paint(self) -> None:
        due, self._due = self._due, {}
        try:
            if frame := "".join([paint() for paint in due]):
                self._send(frame)
        except Exception as error:
            self._on_error(error)


class _HasPainter(Protocol):
    painter: Painter


class Ink(NamedTuple):
    """The styles to draw with, in the current theme."""

    plain: Style
    dim: Style
    bold: Style
    accent: Style  # for text
    colour: Style  # for frames and signs, which need less contrast
    match: Style
    cursor: Style


class Canvas(Widget):
    """Subclasses implement `draw`, and call `repaint` when their state has changed.

    Nothing on its own screen may lie over it, and it has no CSS border or padding.
    """

    COMPONENT_CLASSES: ClassVar[set[str]] = {"canvas--accent"}
    ALLOW_SELECT = False
    fades_behind_dialogs = True

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._lines_shown: list[Line] = []  # as the terminal has them, or Textual is to send them
        self._size_shown: Size | None = None
        self._escapes: dict[Style | None, list[str]] = {}  # what goes before a text, and after

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def repaint(self) -> None:
        if self._size_shown is not None:
            cast(_HasPainter, self.app).painter.ask(self._paint)

    def render_lines(self, crop: Region) -> list[Strip]:
        """For Textual, when the layout or the screen in front has changed."""
        if self._size_shown != self.size:
            self._draw_anew()
        width = self.size.width
        lines = self._lines_shown[crop.y : crop.bottom]
        if self.fades_behind_dialogs and not self.screen.is_active:
            texts = ("".join(segment.text for segment in line) for line in lines)
            lines = [[Segment(text.replace(CURSOR, " "), self.ink.dim)] for text in texts]
        return [self._filtered(Strip(line, width).crop(crop.x, crop.right)) for line in lines]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        vars(self).pop("ink", None)
        self._escapes.clear()
        self._leave_to_textual()

    def _leave_to_textual(self) -> None:
        self._size_shown = None
        self.refresh()

    def _paint(self) -> str:
        """The escape sequences that bring the terminal up to date."""
        if not self.is_attached:
            return ""
        region = self.region
        if self._size_shown != region.size:
            self._leave_to_textual()
            return ""
        before = self._lines_shown
        self._draw_anew()
        if not self.screen.is_active or not self.screen.region.contains_region(region):
            if before != self._lines_shown:  # Only Textual knows which of its cells show.
                self.refresh()
            return ""
        sequences = []
        for y, (old, new) in enumerate(zip(before, self._lines_shown, strict=True), region.y):
            if old != new:
                x, segments = change(old, new)
                sequences += [cursor_to(region.x + x, y), self._encoded(segments)]
        return "".join(sequences)

    def _draw_anew(self) -> None:
        width, height = self._size_shown = self.size
        lines = self.draw(width, height)[:height]
        lines += [[]] * (height - len(lines))
        plain = self.ink.plain
        self._lines_shown = [undisputed(fitted(line, width, plain)) for line in lines]

    def _encoded(self, line: Line) -> str:
        pieces = []
        for style, segments in groupby(line, attrgetter("style")):
            if style not in self._escapes:
                sample = self._filtered(Strip([Segment("\0", style)]))
                self._escapes[style] = sample.render(self.app.console).split("\0")
            before, after = self._escapes[style]
            pieces += [before, *(segment.text for segment in segments), after]
        return "".join(pieces)

    def _filtered(self, strip: Strip) -> Strip:
        """In the colours that the terminal and NO_COLOR allow."""
        for line_filter in self.get_line_filters():
            strip = strip.apply_filter(line_filter, self.background_colors[1])
        return strip

    @cached_property
    def ink(self) -> Ink:
        # In the terminal's own colours, plain text needs no escape sequence at all.
        plain = Style.null() if self.app.current_theme.ansi else self.rich_style
        colour = plain + Style(color=self.get_component_rich_style("canvas--accent").color)
        bold = plain + Style(bold=True)
        # None of a terminal's own colours can be read on both its black and its white.
        is_colour_readable = not (self.app.current_theme.ansi or self.app.no_color)
        strong = colour if is_colour_readable else plain
        return Ink(
            plain=plain,
            dim=plain + Style(dim=True),
            bold=bold,
            accent=colour if is_colour_readable else bold,
            colour=colour,
            match=strong + Style(bold=True, dim=False, underline=not is_colour_readable),
            cursor=strong + Style(reverse=True),
        )


def cursor_to(x: int, y: int) -> str:
    return f"\x1b[{y + 1};{x + 1}H"


def change(old: Line, new: Line) -> tuple[int, Line]:
    """Of two lines of one width: the cell where they start to differ, and what to write there."""
    start = _in_common(old, new)
    end = _in_common(old[start:][::-1], new[start:][::-1])
    was = old[start : len(old) - end]
    now = new[start : len(new) - end]
    if was and now and was[-1].style == now[-1].style:
        text, style, _ = now[-1]
        blank = min(_trailing_spaces(was[-1].text), _trailing_spaces(text))
        now[-1] = Segment(text[: len(text) - blank], style)
    return width_of(new[:start]), now


def _in_common(old: Line, new: Line) -> int:
    """How many segments they start with alike."""
    return sum(takewhile(bool, map(eq, old, new)))


def _trailing_spaces(text: str) -> int:
    return len(text) - len(text.rstrip(" "))
