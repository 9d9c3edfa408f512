"""Asks chardet which encoding a file is in."""

import codecs
import io
import re
from typing import NamedTuple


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
# editor, mix these two. So they share a decoder: UTF-8, and Windows-1252 for any other byte.
_UTF_8 = Encoding("utf-8-sig", errors="stray-1252")
_WINDOWS_1252 = _UTF_8._replace(name="Windows-1252")

# Both tables are keyed by chardet's names.
_OTHER_SCRIPTS = {
    "cp1251": Encoding("cp1251", name="Windows-1251"),
    "gb18030": Encoding("gb18030", name="GB18030"),
    "cp932": Encoding("cp932", name="Shift JIS"),
}
_ENCODINGS = {
    "ascii": _UTF_8,
    "utf-8": _UTF_8,
    "utf-8-sig": _UTF_8,
    "utf-16": Encoding("utf-16"),
    "utf-16-le": Encoding("utf-16-le"),
    "utf-16-be": Encoding("utf-16-be"),
    "utf-32": Encoding("utf-32"),
    "cp1252": _WINDOWS_1252,
    **_OTHER_SCRIPTS,
}

# chardet takes UTF-8 with a stray byte for Russian, if faintly. It is surer that Italian's "è" is
# Russian's "и", but only another script has whole words outside ASCII.
_LEAST_CONFIDENCE = 0.07
_WORD_OUTSIDE_ASCII = re.compile(rb"[\x80-\xff]{4}")

_BLOCK_SIZE = 1_000_000
_BLOCKS_SEARCHED = 100
_SAMPLE_SIZE = 16_384
"""chardet's statistics look no further."""

# Left in, English abstracts would drown out a few Chinese titles.
_MIDDLE_OF_ASCII_RUN = re.compile(
    rb"""
    (?<= [\x01-\x7f]{24} )
    (?: [\x01-\x7f]{2} )+   # in pairs, which keeps UTF-16 in step
    (?= [\x01-\x7f]{24} )
    """,
    re.VERBOSE,
)


def encoding_of(stream: io.BufferedIOBase) -> Encoding:
    import chardet  # Too slow to import at start-up.

    sample = _sample(stream)
    guess = chardet.detect(
        sample,
        max_bytes=_SAMPLE_SIZE,
        include_encodings=_ENCODINGS,
        compat_names=False,
    )
    # It names none for what it takes to be binary, such as a list that opens with "BM25".
    guessed = guess["encoding"] or "utf-8"
    if guessed in _OTHER_SCRIPTS:
        is_faint = guess["confidence"] < _LEAST_CONFIDENCE
        if is_faint or not _WORD_OUTSIDE_ASCII.search(sample):
            return _WINDOWS_1252
    return _ENCODINGS[guessed]


def _sample(stream: io.BufferedIOBase) -> bytes:
    """The first block that is not plain ASCII, less most of its ASCII."""
    for _ in range(_BLOCKS_SEARCHED):
        block = stream.read(_BLOCK_SIZE)
        # Half of the bytes of English in UTF-16 are zero, and the other half ASCII.
        if not block.isascii() or b"\0" in block:
            return _MIDDLE_OF_ASCII_RUN.sub(b"", block)
    return b""
