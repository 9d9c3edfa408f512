"""A LaTeX manuscript: its prose, the keys that it cites, and the files that it draws on."""

import re
from collections.abc import Iterator
from pathlib import Path

from index.drafts.prose import file_named, text_of
from index.model.citing import Mention
from index.text.safe import safe_line

EVERY_KEY = "*"  # as in `\nocite{*}`

_NOT_TYPESET = re.compile(
    r"""\\ iffalse \b .*? \\fi \b
      | \\ begin \{ (?P<name> comment | verbatim | lstlisting | minted ) \} .*? \\end\{ (?P=name) \}
      | \\ verb \*? (?P<edge> [^\w\s] ) [^\n]*? (?P=edge)
      | (?P<no_comment> \\ [\\%] | \\ (?: url | href ) \{ [^{}\s]* \} )   # An address may hold %20.
      | % [^\n]*
    """,
    re.VERBOSE | re.DOTALL,
)
_INPUT = re.compile(
    r"""\\ (?: input | include | subfile ) \s* \{ (?P<file> [^{}]+ ) \}
      | \\ input \s+ (?P<bare_file> [^\s{}\\]+ )
      | \\ (?:sub)? import \*? \{ (?P<folder> [^{}]* ) \} \{ (?P<in_folder> [^{}]+ ) \}
    """,
    re.VERBOSE,
)
_BIBLIOGRAPHY = re.compile(r"\\(?:bibliography|addbibresource)\s*(?:\[[^\]]*\])?\{([^{}]+)\}")
_NOTE = r"\[ (?: \{ [^{}]* \} | [^\]] )*+ \]"
_CITE = re.compile(
    rf"""\\ [a-zA-Z]* [cC]ites \*? (?: \([^)]*\) | {_NOTE} | \{{[^{{}}]*\}} )+
       | \\ [a-zA-Z]* (?: [cC]ite [a-zA-Z]* | cquote ) \*? \s* (?: {_NOTE} \s* )*
         (?: (?<=volcite) \{{[^{{}}]*\}} (?: {_NOTE} )? )? \{{[^{{}}]*\}}
    """,
    re.VERBOSE,
)
_SETS_UP_CITING = re.compile(r"\\(?:newcites|Declare)|\\[a-zA-Z]*(?:style|text|font|color)\b")
_NO_KEY = re.compile(rf"{_NOTE} | (?<=volcite) \{{[^{{}}]*\}}", re.VERBOSE)
_BIBITEM = re.compile(r"\\bibitem\s*(?:\[.*?\])?\s*\{([^{}]*)\}", re.DOTALL)
_LITERAL_ARGUMENT = re.compile(r"\{([^{}#\\]*)\}")  # with no macro, nor a macro's argument
_KEY = re.compile(r"[^\s,]+")
_END = r"\end{document}"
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


def is_latex(path: Path) -> bool:
    return path.suffix.lower() in (".tex", ".ltx", ".latex")


class Manuscript:
    """TeX looks for every file from the main one's folder. Each is read once."""

    def __init__(self, path: Path) -> None:
        self.citations: list[Mention] = []
        self.bibliographies: list[Path] = []
        self.missing: list[Mention] = []  # the files that it names, and that are not there
        self._folder = path.parent
        self._read: set[Path] = set()
        self.source = self._with_inputs(path)  # without its comments
        self.keys = {citation.key for citation in self.citations}
        self.own_keys = set(_BIBITEM.findall(self.source))  # that it defines itself

    def prose(self) -> str:
        preamble, _, body = self.source.rpartition(r"\begin{document}")
        text = " ".join([*_TITLE.findall(preamble), body.partition(_END)[0]])
        return re.sub("[{}]", "", _NOT_PROSE.sub(" ", _CITE.sub(" ", text)))

    def _with_inputs(self, path: Path) -> str:
        self._read.add(path.resolve())
        text = _NOT_TYPESET.sub(_line_ends_of, text_of(path))
        text = "".join(text.partition(_END)[:2])

        def mention(name: str, place: int) -> Mention:
            return Mention(safe_line(name), path, text.count("\n", 0, place) + 1)

        def found_file(name: str, suffix: str, place: int) -> Path | None:
            file = file_named(name, suffix, self._folder) or file_named(name, suffix, path.parent)
            if file is None and "#" not in name:
                self.missing.append(mention(name, place))
            return file

        def included(found: re.Match[str]) -> str:
            name = found["file"] or found["bare_file"] or f"{found['folder']}/{found['in_folder']}"
            file = found_file(name, ".tex", found.start())
            is_new = file is not None and file.resolve() not in self._read
            return f" {self._with_inputs(file)} " if file and is_new else " "

        self.citations += [mention(key, place) for key, place in _cited_in(text)]
        for listed in _BIBLIOGRAPHY.finditer(text):
            named = [found_file(name, ".bib", listed.start()) for name in listed[1].split(",")]
            self.bibliographies += filter(None, named)
        return _INPUT.sub(included, text)


def _line_ends_of(found: re.Match[str]) -> str:
    return found["no_comment"] or "\n" * found[0].count("\n")


def _cited_in(text: str) -> Iterator[tuple[str, int]]:
    """Each key, and where it stands."""
    for command in _CITE.finditer(text):
        if _SETS_UP_CITING.match(command[0]):
            continue
        without_notes = _NO_KEY.sub(lambda note: " " * len(note[0]), command[0])
        for argument in _LITERAL_ARGUMENT.finditer(without_notes):
            for key in _KEY.finditer(argument[1]):
                yield key[0], command.start() + argument.start(1) + key.start()
