"""A LaTeX manuscript: its prose, the keys that it cites, and the files that it draws on."""

import re
from pathlib import Path
from typing import NamedTuple

from index.briefs.prose import file_named, text_of

_COMMENT = re.compile(r"(?<!\\)%.*")
_SWITCHED_OFF = re.compile(r"\\iffalse\b.*?\\fi\b|\\begin\{comment\}.*?\\end\{comment\}", re.DOTALL)
_INPUT = re.compile(
    r"""\\ (?: input | include | subfile ) \s* \{ (?P<file> [^{}]+ ) \}
      | \\ input \s+ (?P<bare_file> [^\s{}\\]+ )
      | \\ (?:sub)? import \*? \{ (?P<folder> [^{}]* ) \} \{ (?P<in_folder> [^{}]+ ) \}
    """,
    re.VERBOSE,
)
_BIBLIOGRAPHY = re.compile(r"\\(?:bibliography|addbibresource)\s*(?:\[[^\]]*\])?\{([^{}]+)\}")
_CITE = re.compile(
    r"""\\ [a-zA-Z]* [cC]ites \*? (?: \([^)]*\) | \[[^\]]*\] | \{[^{}]*\} )+
      | \\ [a-zA-Z]* [cC]ite [a-zA-Z]* \*? \s* (?: \[[^\]]*\] \s* )* \{[^{}]*\}
    """,
    re.VERBOSE,
)
_ARGUMENT = re.compile(r"\{([^{}]*)\}")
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
    lists_of_keys = _ARGUMENT.findall(" ".join(_CITE.findall(source)))
    keys = {key.strip() for listed in lists_of_keys for key in listed.split(",")}
    names = [name for listed in _BIBLIOGRAPHY.findall(source) for name in listed.split(",")]
    files = [file_named(name, ".bib", path.parent) for name in names]
    preamble, _, body = source.rpartition(r"\begin{document}")
    text = " ".join([*_TITLE.findall(preamble), body.partition(r"\end{document}")[0]])
    prose = re.sub("[{}]", "", _NOT_PROSE.sub(" ", _CITE.sub(" ", text)))
    return Manuscript(source, prose, keys, list(filter(None, files)))


def _with_inputs(path: Path, folder: Path, read: set[Path]) -> str:
    """TeX looks for every file from the main one's `folder`. Each is read once."""
    read.add(path.resolve())

    def included(found: re.Match[str]) -> str:
        name = found["file"] or found["bare_file"] or f"{found['folder']}/{found['in_folder']}"
        file = file_named(name, ".tex", folder) or file_named(name, ".tex", path.parent)
        if file is None or file.resolve() in read:
            return " "
        return f" {_with_inputs(file, folder, read)} "

    return _INPUT.sub(included, _SWITCHED_OFF.sub(" ", _COMMENT.sub("", text_of(path))))
