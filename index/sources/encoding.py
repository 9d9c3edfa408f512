"""Asks chardet which encoding a file is in."""

import io
import re
from typing import NamedTuple

SAMPLE_BYTES = 16_000_000

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What users call each of the others. Latin-1 is the one that takes any byte.
_NAMES = {
    "cp1252": "Windows-1252",
    "iso8859-1": "Latin-1",
    "cp1251": "Windows-1251",
    "gb18030": "GB18030",
    "cp932": "Shift JIS",
}
_AROUND_A_TELLING_CHARACTER = re.compile(r".{0,20}[^\0-\x7f].{0,40}")


class Encoding(NamedTuple):
    codec: str
    name: str | None = None
    """Only for one that is not Unicode, which a file cannot show for certain."""
    example: str = ""
    """A piece of a line that would read differently in another."""


def encoding_of(stream: io.BufferedIOBase, given: str | None) -> Encoding:
    """`given` takes the place of a guess, so a file may later be saved as Unicode."""
    import chardet  # Too slow to import at start-up.

    # chardet weighs only the opening of what it is given, and plain English tells it nothing.
    lines = io.BytesIO(stream.read(SAMPLE_BYTES))
    sample = b"".join(line for line in lines if not line.isascii() or 0 in line)
    guess = chardet.detect(
        sample,
        max_bytes=SAMPLE_BYTES,
        include_encodings=[*_UNICODE, *_NAMES],
        prefer_superset=True,
        compat_names=False,
    )
    codec = guess["encoding"] or "utf-8"  # It names none for what it takes to be binary.
    if codec in _UNICODE:
        return Encoding(codec)
    codec = given or codec
    example = _AROUND_A_TELLING_CHARACTER.search(sample.decode(codec, "replace"))
    return Encoding(codec, _NAMES.get(codec, codec), example[0] if example else "")
