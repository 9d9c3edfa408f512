"""A widget of lines that repaints only what changed: every cell is bytes over an SSH link."""

from itertools import groupby
from operator import attrgetter
from typing import ClassVar, NamedTuple, Protocol, cast

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from tui.widgets.cells import Line, cell_len, start_that_fits, undisputed, width_of
from tui.widgets.painter import Painter, change, cursor_to

__all__ = ["CURSOR", "Canvas", "Ink", "Line", "clipped", "fitted", "width_of"]

CURSOR = "▸"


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


def fitted(line: Line, width: int, fill: Style) -> Line:
    """Padded to the width, or cut with an ellipsis."""
    spare = width - width_of(line)
    if spare == 0:
        return line
    if spare > 0:
        return [*line, Segment(" " * spare, fill)]
    if width < 1:
        return []
    cut: Line = []
    room = width - 1
    for text, style, _ in line:
        start = text if cell_len(text) <= room else start_that_fits(text, room)
        cut.append(Segment(start, style))
        room -= cell_len(start)
        if start != text:
            break
    return [*cut, Segment(" " * room + "…", cut[-1].style)]


def clipped(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    if width < 1:
        return ""
    return start_that_fits(text, width - 1).rstrip() + "…"


class Canvas(Widget):
    """Subclasses implement `draw`, and call `repaint` when their state has changed.

    Nothing on its own screen may lie over it, and it has no CSS border or padding.
    """

    COMPONENT_CLASSES: ClassVar[set[str]] = {"canvas--accent"}
    ALLOW_SELECT = False
    fades_behind_dialogs = True

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._lines_shown: list[Line] = []  # as the terminal has them, or Textual is to send them
        self._size_shown: Size | None = None
        self._escapes: dict[Style | None, list[str]] = {}  # what goes before a text, and after
        self._ink: Ink | None = None

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    @property
    def ink(self) -> Ink:
        if self._ink is None:
            self._ink = self._mix_ink()
        return self._ink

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
        self._ink = None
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

    def _mix_ink(self) -> Ink:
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
