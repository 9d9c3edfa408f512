"""A draft's text, in passages about as long as an abstract."""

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
_WORD = re.compile(r"\S*[^\W\d_]\S*")


def text_of(path: Path) -> str:
    try:
        with open_text(path) as file:
            return file.whole()
    except (Unusable, OSError) as error:
        reason = cause(error) if isinstance(error, OSError) else error
        raise Problem(safe_line(f"{path}: {reason}")) from error


def passages(text: str) -> list[str]:
    """A list of references is left out, unless there is nothing else."""
    prose = _NOT_PROSE.sub(" ", text)
    words = _WORD.findall(_REFERENCES.split(prose)[0]) or _WORD.findall(prose)
    count = round(len(words) / PASSAGE_WORDS) or min(len(words), 1)
    cuts = [(n * len(words) // count, (n + 1) * len(words) // count) for n in range(count)]
    return [" ".join(words[start:end]) for start, end in cuts]
