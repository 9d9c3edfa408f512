"""Redraws the README's picture from the bundled sample: `python -m tests.screenshot`."""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.bench.common import PAPERPANE, environment
from tests.bench.reader import paint
from tests.needs import ROOT
from tests.terminal import Pty

COLUMNS, ROWS = 104, 24
CELL_WIDTH, CELL_HEIGHT, MARGIN = 12, 23, 14
FONTS = {False: "DejaVuSansMono.ttf", True: "DejaVuSansMono-Bold.ttf"}


def capture(home):
    (home / "config.toml").write_text('theme = "nord"\n')
    with Pty(
        [PAPERPANE, "--query", "PDE"],
        environment(home) | {"COLORTERM": "truecolor"},
        (COLUMNS, ROWS),
    ) as terminal:
        terminal.wait_for(" 1/")
        for keys in ("s", "jj", "d", "j", "s", "n", "Try it on our solver", "\r"):
            paint(terminal, keys, quiet=0.5)
        return terminal.cells().buffer


def draw(cells):
    def colours(cell):
        return (f"#{cell.bg}", f"#{cell.fg}") if cell.reverse else (f"#{cell.fg}", f"#{cell.bg}")

    size = (COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN)
    picture = Image.new("RGB", size, colours(cells[0][0])[1])
    pen, fonts = (
        ImageDraw.Draw(picture),
        {bold: ImageFont.truetype(name, 20) for bold, name in FONTS.items()},
    )
    placed = [
        (MARGIN + x * CELL_WIDTH, MARGIN + y * CELL_HEIGHT, cells[y][x])
        for y in range(ROWS)
        for x in range(COLUMNS)
    ]
    for left, top, cell in placed:
        pen.rectangle([left, top, left + CELL_WIDTH, top + CELL_HEIGHT], colours(cell)[1])
    for left, top, cell in placed:
        if cell.data.strip():
            pen.text((left, top), cell.data, colours(cell)[0], fonts[cell.bold])
    return picture


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        draw(capture(Path(folder))).save(ROOT / "docs" / "screenshot.png", optimize=True)
