"""Remakes the README's recording from the bundled sample: `python -m tests.recording`."""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.bench.common import PAPERPANE, environment
from tests.bench.reader import paint
from tests.needs import ROOT
from tests.terminal import Pty

COLUMNS, ROWS = 80, 24
CELL_WIDTH, CELL_HEIGHT, MARGIN = 12, 23, 14
FONTS = {False: "DejaVuSansMono.ttf", True: "DejaVuSansMono-Bold.ttf"}
KEY_MS = 110


def typed(text):
    return [(letter, KEY_MS) for letter in text]


# Keys, and for how many milliseconds their outcome is shown.
SCRIPT = [
    ("", 1800),
    ("/", 400),
    *typed("neural operator"),
    ("\r", 1500),
    ("j", 900),
    ("s", 900),
    ("n", 500),
    *typed("Try it on our solver"),
    ("\r", 1300),
    ("\r", 2200),
    (" ", 1800),
    ("\x1b", 700),
    ("m", 2200),
    ("\x1b", 400),
    ("\x1b", 700),
    ("i", 3000),
]


def record(home):
    (home / "config.toml").write_text('theme = "nord"\n')
    env = environment(home) | {"COLORTERM": "truecolor"}
    with Pty([PAPERPANE], env, (COLUMNS, ROWS)) as terminal:
        terminal.wait_for(" 1/")
        for keys, milliseconds in SCRIPT:
            paint(terminal, keys, quiet=0.3 if milliseconds == KEY_MS else 1.2)
            yield draw(terminal.cells().buffer), milliseconds


def draw(cells):
    def colours(cell):
        return (f"#{cell.bg}", f"#{cell.fg}") if cell.reverse else (f"#{cell.fg}", f"#{cell.bg}")

    size = (COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN)
    picture = Image.new("RGB", size, colours(cells[0][0])[1])
    pen = ImageDraw.Draw(picture)
    fonts = {bold: ImageFont.truetype(name, 20) for bold, name in FONTS.items()}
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
        if cell.underscore:
            base = top + CELL_HEIGHT - 2
            pen.line([left, base, left + CELL_WIDTH, base], colours(cell)[0])
    return picture


def save(pictures, durations, path):
    """With one palette, a frame holds only what has changed."""
    width, height = pictures[0].size
    strip = Image.new("RGB", (width, height * len(pictures)))
    for number, picture in enumerate(pictures):
        strip.paste(picture, (0, height * number))
    palette = strip.quantize(48, Image.Quantize.FASTOCTREE)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        pictures, durations = zip(*record(Path(folder)), strict=True)
    save(pictures, durations, ROOT / "docs" / "reader.gif")
