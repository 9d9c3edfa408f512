"""A draft's text, in passages about as long as an abstract."""

import os
import re
from pathlib import Path

from index.errors import Problem, cause
from index.sources.entry import Unusable
from index.sources.textfile import open_text
from index.text.safe import safe_line

PASSAGE_WORDS = 200

_NOT_PROSE = re.compile(
    r"""^``` .*? ^``` | <!-- .*? --> | https?://\S+ | \[ -?@ [^\]]* \]""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_REFERENCES = re.compile(r"^[#\d. ]*(?:references|bibliography)\s*$", re.IGNORECASE | re.MULTILINE)
_PANDOC_KEY = re.compile(r"(?<!\w)@([\w:.-]*\w)")
_BIBLIOGRAPHY_FIELD = re.compile(r"^bibliography:.*(?:\n *- .*)*", re.MULTILINE)
_BIB_FILE = re.compile(r"[\w./-]+\.bib\b")
_WORD = re.compile(r"\S*[^\W\d_]\S*")


def text_of(path: Path) -> str:
    try:
        with open_text(path) as file:
            return file.whole()
    except (Unusable, OSError) as error:
        reason = cause(error) if isinstance(error, OSError) else error
        raise Problem(safe_line(f"{path}: {reason}")) from error


def file_named(name: str, suffix: str, folder: Path) -> Path | None:
    """None unless it is there and holds something."""
    path = folder / (name.strip().removesuffix(suffix) + suffix)
    # Path.is_file raises on a name that is too long.
    return path if os.path.isfile(path) and path.stat().st_size else None  # noqa: PTH113


def pandoc_keys(text: str) -> set[str]:
    return set(_PANDOC_KEY.findall(text))


def pandoc_bibliographies(text: str, folder: Path) -> list[Path]:
    names = _BIB_FILE.findall(" ".join(_BIBLIOGRAPHY_FIELD.findall(text)))
    return list(filter(None, (file_named(name, ".bib", folder) for name in names)))


def passages(text: str) -> list[str]:
    """A list of references is left out, unless there is nothing else."""
    prose = _NOT_PROSE.sub(" ", text)
    words = _WORD.findall(_REFERENCES.split(prose)[0]) or _WORD.findall(prose)
    count = round(len(words) / PASSAGE_WORDS) or min(len(words), 1)
    cuts = [(n * len(words) // count, (n + 1) * len(words) // count) for n in range(count)]
    return [" ".join(words[start:end]) for start, end in cuts]
