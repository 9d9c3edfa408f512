"""A Line API widget that repaints only what changed: every cell is bytes over an SSH link."""

from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

Line = list[Segment]


class Ink(NamedTuple):
    """The styles to draw with, in the current theme."""

    plain: Style
    dim: Style
    bold: Style
    accent: Style
    match: Style


def width_of(line: Iterable[Segment]) -> int:
    return sum(segment.cell_length for segment in line)


def fitted(line: Line, width: int, fill: Style) -> Line:
    """Padded to the width, or cut with an ellipsis."""
    spare = width - width_of(line)
    if spare >= 0:
        return [*line, Segment(" " * spare, fill)]
    if width < 1:
        return []
    cut = Segment.adjust_line_length(line, width - 1)
    last_style = cut[-1].style if cut else fill
    return [*cut, Segment("…", last_style)]


def clipped(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    if width < 1:
        return ""
    return set_cell_size(text, width - 1).rstrip() + "…"


class Canvas(Widget):
    """Subclasses implement `draw`, and call `repaint` when their state has changed."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"canvas--accent"}
    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._strips: list[Strip] = []  # as last drawn
        self._ink: Ink | None = None

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    @property
    def ink(self) -> Ink:
        if self._ink is None:
            self._ink = self._mix_ink()
        return self._ink

    def repaint(self) -> None:
        if not self.is_mounted or not self._has_current_size():
            self._strips = []
            self.cells_changed([])
            return
        before = self._strips
        self._strips = self._drawn()
        regions = []
        for y, (old, new) in enumerate(zip(before, self._strips, strict=True)):
            if old != new:
                regions.append(_changed_region(old, new, y))
        if regions:
            self.cells_changed(regions)

    def cells_changed(self, regions: list[Region]) -> None:
        """No regions means everything."""
        self.refresh(*regions)

    def render_line(self, y: int) -> Strip:
        if not self._has_current_size():
            self._strips = self._drawn()
        if y < len(self._strips):
            return self._strips[y]
        return Strip.blank(self.size.width)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._ink = None
        self._strips = []

    def _has_current_size(self) -> bool:
        width, height = self.size
        if not self._strips or not width:
            return False
        return self._strips[0].cell_length == width and len(self._strips) == height

    def _drawn(self) -> list[Strip]:
        width, height = self.size
        lines = self.draw(width, height)
        strips = []
        for y in range(height):
            line = lines[y] if y < len(lines) else []
            strips.append(Strip(fitted(line, width, self.ink.plain), width).simplify())
        return strips

    def _mix_ink(self) -> Ink:
        # In the terminal's own colours, plain text needs no escape sequence at all.
        plain = Style.null() if self.app.current_theme.ansi else self.rich_style
        accent = plain + Style(color=self.get_component_rich_style("canvas--accent").color)
        match = accent + Style(bold=True)
        if self.app.no_color:
            match += Style(underline=True)
        return Ink(plain, plain + Style(dim=True), plain + Style(bold=True), accent, match)


def _changed_region(old: Strip, new: Strip, y: int) -> Region:
    """The stretch of a line between what is unchanged at its start and at its end."""
    width = new.cell_length
    start = _shared_width(old, new)
    end = width - _shared_width(_backwards(old), _backwards(new))
    if start >= end:
        return Region(0, y, width, 1)
    return Region(start, y, end - start, 1)


def _shared_width(old: Iterable[Segment], new: Iterable[Segment]) -> int:
    """How many cells two lines have in common at their start."""
    width = 0
    for one, other in zip(old, new, strict=False):
        if one == other:
            width += one.cell_length
            continue
        if one.style == other.style:
            width += min(_leading_spaces(one.text), _leading_spaces(other.text))
        break
    return width


def _leading_spaces(text: str) -> int:
    return len(text) - len(text.lstrip(" "))


def _backwards(strip: Strip) -> Iterable[Segment]:
    for segment in reversed(list(strip)):
        yield Segment(segment.text[::-1], segment.style)
