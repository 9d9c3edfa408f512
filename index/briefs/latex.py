"""A LaTeX manuscript: its prose, the keys that it cites, and the files that it draws on."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from index.briefs.prose import text_of

_COMMENT = re.compile(r"(?<!\\)%.*")
_SWITCHED_OFF = re.compile(r"\\iffalse\b.*?\\fi\b|\\begin\{comment\}.*?\\end\{comment\}", re.DOTALL)
_INPUT = re.compile(r"\\(?:input|include|subfile)\s*\{([^{}]+)\}")
_BIBLIOGRAPHY = re.compile(r"\\(?:bibliography|addbibresource)\s*(?:\[[^\]]*\])?\{([^{}]+)\}")
_CITE = re.compile(r"\\[a-zA-Z]*[cC]ite[a-zA-Z]*\*?\s*(?:\[[^\]]*\]\s*)*\{([^{}]*)\}")
_TITLE = re.compile(r"\\(?:icml)?title\s*(?:\[[^\]]*\])?\{((?:[^{}]|\{[^{}]*\})*)\}")
_NOT_PROSE = re.compile(
    r"""\\begin\{ (?P<name> equation | align | gather | multline | eqnarray | tabular | tikzpicture
          | algorithmic | verbatim | lstlisting | minted | thebibliography ) \*? \}
          .*? \\end\{ (?P=name) \*? \}
      | \\ (?: begin | end | label | [a-zA-Z]*ref | url | includegraphics | bibliography\w* | author
          | usepackage | [vh]space | (?:re)?newcommand ) (?![a-zA-Z]) \*? (?: \[ [^\]]* \] )?
          \{ [^{}]* \} (?: \[ [^\]]* \] )?
      | \$\$ .*? \$\$ | \$ [^$]* \$ | \\\[ .*? \\\] | \\\( .*? \\\)
      | \\ [a-zA-Z]+ | \\ . | ~
    """,
    re.VERBOSE | re.DOTALL,
)


class Manuscript(NamedTuple):
    source: str  # with what it includes, and without its comments
    prose: str
    keys: set[str]
    bibliographies: list[Path]  # those that exist


def read_latex(path: Path) -> Manuscript:
    source = _with_inputs(path, path.parent, read=set())
    keys = {key.strip() for listed in _CITE.findall(source) for key in listed.split(",")}
    names = [name for listed in _BIBLIOGRAPHY.findall(source) for name in listed.split(",")]
    files = [_file_named(name, ".bib", path.parent) for name in names]
    preamble, _, body = source.rpartition(r"\begin{document}")
    text = " ".join([*_TITLE.findall(preamble), body.partition(r"\end{document}")[0]])
    prose = re.sub("[{}]", "", _NOT_PROSE.sub(" ", _CITE.sub(" ", text)))
    return Manuscript(source, prose, keys, list(filter(None, files)))


def _with_inputs(path: Path, folder: Path, read: set[Path]) -> str:
    """TeX looks for every file from the main one's `folder`. Each is read once."""
    read.add(path.resolve())

    def included(found: re.Match[str]) -> str:
        file = _file_named(found[1], ".tex", folder)
        if file is None or file.resolve() in read:
            return " "
        return f" {_with_inputs(file, folder, read)} "

    return _INPUT.sub(included, _SWITCHED_OFF.sub(" ", _COMMENT.sub("", text_of(path))))


def _file_named(name: str, suffix: str, folder: Path) -> Path | None:
    path = folder / (name.strip().removesuffix(suffix) + suffix)
    # Path.is_file raises on a name that is too long.
    return path if os.path.isfile(path) and path.stat().st_size else None  # noqa: PTH113
