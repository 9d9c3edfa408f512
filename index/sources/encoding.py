"""Asks chardet which encoding a file is in."""

import codecs
import io
import re
from typing import NamedTuple

from index.text.render.repair.mojibake import repair_mojibake


class Encoding(NamedTuple):
    codec: str
    errors: str = "replace"
    name: str | None = None
    """What users call it. Only an encoding that is not Unicode is a guess, and worth telling."""


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    stray_bytes = error.object[error.start : error.end]
    return stray_bytes.decode("cp1252", "replace"), error.end


codecs.register_error("stray-1252", _as_windows_1252)

# chardet names one encoding for a file, but lists joined with `cat`, or touched by a second
# editor, mix two. This decoder reads UTF-8, and any other byte as Windows-1252.
_UTF_8 = Encoding("utf-8-sig", errors="stray-1252")
_MIXED = _UTF_8._replace(name="UTF-8 and Windows-1252")
_WINDOWS_1252 = Encoding("cp1252", name="Windows-1252")

# By chardet's names.
_ENCODINGS = {
    "ascii": _UTF_8,
    "utf-8": _UTF_8,
    "utf-8-sig": _UTF_8,
    "utf-16": Encoding("utf-16"),
    "utf-16-le": Encoding("utf-16-le"),
    "utf-16-be": Encoding("utf-16-be"),
    "utf-32": Encoding("utf-32"),
    "cp1252": _WINDOWS_1252,
    "cp1251": Encoding("cp1251", name="Windows-1251"),
    "gb18030": Encoding("gb18030", name="GB18030"),
    "cp932": Encoding("cp932", name="Shift JIS"),
}

SAMPLE_BYTES = 16_000_000

# Western text must not be taken for another script. To chardet, UTF-8 with a stray byte looks
# faintly Russian, and so does Italian, less faintly but without a whole word outside ASCII.
_LEAST_CONFIDENCE = 0.07
_WORD_OUTSIDE_ASCII = re.compile(rb"[\x80-\xff]{4}")


def encoding_of(stream: io.BufferedIOBase) -> Encoding:
    import chardet  # Too slow to import at start-up.

    sample = stream.read(SAMPLE_BYTES)
    guess = chardet.detect(
        sample, max_bytes=SAMPLE_BYTES, include_encodings=_ENCODINGS, compat_names=False
    )
    # It names none for what it takes to be binary, such as a list that opens with "BM25".
    encoding = _ENCODINGS[guess["encoding"] or "utf-8"]
    if encoding.name is None:
        return encoding
    is_convincing = guess["confidence"] >= _LEAST_CONFIDENCE and _WORD_OUTSIDE_ASCII.search(sample)
    if is_convincing and encoding is not _WINDOWS_1252:
        return encoding
    # Not the mixed decoder for all: the bytes of `Å²` in Windows-1252 are valid UTF-8 too.
    western = sample.decode("latin-1")
    return _WINDOWS_1252 if repair_mojibake(western) == western else _MIXED
