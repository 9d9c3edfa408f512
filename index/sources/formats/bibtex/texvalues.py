"""Undoes what BibTeX adds to a value: braces that protect capitals, and `and` between names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from index.text.render.readable import render_line
from index.text.safe import single_spaced

_TOKEN = re.compile(
    r"""
    \$\$ [^$]+ \$\$                             # maths, whose braces are left alone
    | \$ (?: [^$\\] | \\. )++ \$
    | \\\( (?: [^\\] | \\[^()] )*+ \\\)
    | \\ [A-Za-z]+ \*?                          # a command,
      (?: \[ [^\]{}\\]{0,40} \] )? [ ]?         # with its option
    | \\.                                       # an accent or an escaped sign
    | [{}]
    """,
    re.VERBOSE | re.DOTALL,
)
_TAKES_NO_ARGUMENT = re.compile(r"\\[%&$#_{}\\( ]")
_TAKES_TWO_ARGUMENTS = re.compile(r"\\(?:href|[dt]?frac|textcolor|binom|colorbox|texorpdfstring)\b")
_DECLARATION = re.compile(
    r"\\(?:em|it|bf|sc|tt|rm|sf|sl|[a-z]+(?:shape|series|family)|small|color)\b"
)
_ACCENT = re.compile(r"\\[^A-Za-z%&$#_{}]|\\[A-Za-z](?![A-Za-z])")
_FINAL_COMMAND = re.compile(r"\\[A-Za-z]+$")
_NAME_TOKEN = re.compile(r"\\.|[{}]|(?<!\S)and(?!\S)", re.IGNORECASE)
_NAME_PART = re.compile(r"([a-z-]+)=([^,]*)")
_TITLE_WORD = re.compile(r"(?:[\w{}]|\\[^\s$])+")
_TEX_IN_ADDRESS = re.compile(r"\\url|\\(?=[_%&#~])|[{}]")
_TIE = re.compile(r"(?<!\\)~")

_EDGE_SIZE = 30
"""How much of each end of a group is looked at. Groups nest, so all of each would be quadratic."""


class _OpenBrace(NamedTuple):
    position: int
    arguments_left: int
    """The arguments that a command still wants, counting this one. 0 if it is no argument."""


def without_protection(value: str, *, prose: bool = False) -> str:
    """Drops the braces that mean nothing to LaTeX. Arguments, maths and `{\\em x}` keep theirs."""
    if "{" not in value:
        return value
    characters = list(value)
    for opening, closing in _groups_that_are_no_arguments(value):
        if _only_protects(value, opening, closing, prose):
            characters[opening] = ""
            characters[closing] = ""
    return "".join(characters)


def _groups_that_are_no_arguments(value: str) -> Iterator[tuple[int, int]]:
    """The positions of each one's two braces."""
    open_braces: list[_OpenBrace] = []
    arguments_wanted = 0
    next_argument_at = 0
    for token in _TOKEN.finditer(value):
        text = token[0]
        if text == "{":
            arguments_left = arguments_wanted if token.start() == next_argument_at else 0
            open_braces.append(_OpenBrace(token.start(), arguments_left))
        elif text == "}" and open_braces:
            brace = open_braces.pop()
            if brace.arguments_left:
                arguments_wanted = brace.arguments_left - 1
                next_argument_at = token.end()
            else:
                yield brace.position, token.start()
        elif text.startswith("\\"):
            usual_count = 0 if _TAKES_NO_ARGUMENT.match(text) else 1
            arguments_wanted = 2 if _TAKES_TWO_ARGUMENTS.match(text) else usual_count
            next_argument_at = token.end()


def _only_protects(value: str, opening: int, closing: int, prose: bool) -> bool:
    if opening == 0 and closing == len(value) - 1:
        return True
    if value.endswith(("^", "_"), 0, opening):
        return False
    inside = opening + 1
    beginning = value[inside : min(closing, opening + _EDGE_SIZE)]
    if _DECLARATION.match(beginning) or _ACCENT.match(beginning):
        return False
    # `{\ss}` would run into the next letter.
    ending = value[max(inside, closing - _EDGE_SIZE) : closing]
    if _FINAL_COMMAND.search(ending):
        return False
    # In an abstract, `{0, 1}` is a set.
    is_set = prose and "," in beginning
    return not is_set


def protected_words(title: str) -> list[str]:
    """Those with a capital inside braces: the whole word, also for `{G}aussian`."""
    is_protected = bytearray(len(title))
    for opening, closing in _groups_that_are_no_arguments(title):
        is_protected[opening:closing] = b"\1" * (closing - opening)
    found = []
    for word in _TITLE_WORD.finditer(title):
        places = range(*word.span())
        if any(title[place].isupper() and is_protected[place] for place in places):
            found.append(plain(word[0]))
    return list(dict.fromkeys(found))


def names_of(value: str) -> list[str]:
    return [without_protection(_in_usual_form(name)) for name in written_names(value)]


def _in_usual_form(name: str) -> str:
    """biblatex also takes `family=Berg, given=Jan, prefix=van der`."""
    parts = dict(_NAME_PART.findall(name)) if "family=" in name else {}
    if not parts:
        return name
    family = f"{parts.get('prefix', '')} {parts.get('family', '')}".strip()
    return ", ".join(filter(None, [family, parts.get("suffix"), parts.get("given")]))


def braced_names(value: str) -> list[str]:
    """`{Test Team}`, and the surname of `Ro {Roebuck Stone}`."""
    found = []
    for name in written_names(value):
        for opening, closing in _groups_that_are_no_arguments(name):
            if closing == len(name) - 1 and len(name[opening:closing].split()) > 1:
                found.append(plain(name[opening:]))
    return found


def written_names(value: str) -> list[str]:
    """Splits at each `and` outside braces, since `{Barnes and Noble}` is one name."""
    names = []
    depth = 0
    start = 0
    for token in _NAME_TOKEN.finditer(value):
        text = token[0].lower()
        if text == "{":
            depth += 1
        elif text == "}":
            depth -= 1
        elif text == "and" and depth == 0:
            names.append(value[start : token.start()])
            start = token.end()
    names.append(value[start:])
    return [name.strip() for name in names]


def plain_address(value: str) -> str:
    return _TEX_IN_ADDRESS.sub("", value)


def plain(value: str) -> str:
    """For venues, tracks and keywords, which nothing renders later."""
    value = _TIE.sub(" ", value)
    if "\\" in value:
        value = render_line(value)
    value = value.replace("{", "").replace("}", "").replace("---", "—")
    return single_spaced(value)
