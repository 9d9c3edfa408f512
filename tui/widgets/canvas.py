"""A Line API widget that repaints only what changed, since every repainted cell is bytes over somebody's SSH link."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import ClassVar, NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

Line = list[Segment]


class Ink(NamedTuple):
    plain: Style
    dim: Style
    bold: Style
    accent: Style
    match: Style


def width_of(line: Iterable[Segment]) -> int:
    return sum(segment.cell_length for segment in line)


def fitted(line: Line, width: int, fill: Style) -> Line:
    """Padded to the width, or cut with an ellipsis."""
    if (length := width_of(line)) <= width:
        return [*line, Segment(" " * (width - length), fill)]
    if width < 1:
        return []
    cut = Segment.adjust_line_length(line, width - 1)
    return [*cut, Segment("…", cut[-1].style if cut else fill)]


def clipped(text: str, width: int) -> str:
    return (
        text
        if cell_len(text) <= width
        else set_cell_size(text, max(width - 1, 0)).rstrip() + "…" * (width > 0)
    )


def _shared_width(old: Iterable[Segment], new: Iterable[Segment]) -> int:
    """How many cells two lines have in common at their start."""
    width = 0
    for one, other in zip(old, new, strict=False):
        if one != other:
            if one.style == other.style:
                width += min(len(text) - len(text.lstrip(" ")) for text in (one.text, other.text))
            break
        width += one.cell_length
    return width


def _backwards(strip: Strip) -> Iterable[Segment]:
    return (Segment(segment.text[::-1], segment.style) for segment in reversed(list(strip)))


class Canvas(Widget):
    """Subclasses implement `draw`, and call `repaint` when their state has changed."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"canvas--accent"}
    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._strips: list[Strip] | None = None
        self._ink: Ink | None = None

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    @property
    def ink(self) -> Ink:
        if self._ink is None:
            # In the terminal's own colours, plain text needs no escape sequence at all.
            plain = Style.null() if self.app.current_theme.ansi else self.rich_style
            accent = plain + Style(color=self.get_component_rich_style("canvas--accent").color)
            bold = Style(bold=True)
            match = accent + bold + Style(underline=self.app.no_color or None)
            self._ink = Ink(plain, plain + Style(dim=True), plain + bold, accent, match)
        return self._ink

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._ink = self._strips = None

    def _drawn(self) -> list[Strip]:
        width, height = self.size
        lines = self.draw(width, height)[:height]
        lines += [[]] * (height - len(lines))
        return [Strip(fitted(line, width, self.ink.plain), width).simplify() for line in lines]

    def repaint(self) -> None:
        before, width = self._strips, self.size.width
        if not self.is_mounted or not width or not self._is_current(before):
            self._strips = None
            self.cells_changed([])
            return
        self._strips = self._drawn()
        changed = []
        for y, (old, new) in enumerate(zip_longest(before or (), self._strips)):
            if old != new:
                start, end = (
                    _shared_width(old, new),
                    width - _shared_width(_backwards(old), _backwards(new)),
                )
                changed.append(
                    Region(start, y, end - start, 1) if start < end else Region(0, y, width, 1)
                )
        if changed:
            self.cells_changed(changed)

    def cells_changed(self, regions: list[Region]) -> None:
        """No regions means everything."""
        self.refresh(*regions)

    def _is_current(self, strips: list[Strip] | None) -> bool:
        return bool(strips and (strips[0].cell_length, len(strips)) == self.size)

    def render_line(self, y: int) -> Strip:
        if self._strips is None or not self._is_current(self._strips):
            self._strips = self._drawn()
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width)
