"""BibTeX's syntax: a file to its `@type{key, name = value}` blocks, with macros expanded.

bibtexparser is not used. It fails or misreads an entry at a `%` comment, a missing or doubled
comma, or a value that ends in a backslash, and it leaves `#` unresolved. Mending those takes
everything that is in this file. On clean entries it also takes 1.8 times as long.
"""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from index.sources import limits
from index.sources.entry import BadRecord
from index.sources.window import TextWindow

_BLOCK_OR_COMMENT = re.compile(
    r"""
    ^ [ \t]{0,80} %
    | @ [ \t]{0,9} (?P<type> [A-Za-z]{2,30} ) \s{0,9} (?P<bracket> [{(] )
    """,
    re.VERBOSE | re.MULTILINE,
)
_NEXT_BLOCK = re.compile(
    r"""
    \n [ \t\ufeff]* @ [ \t]* [A-Za-z]+ [ \t]* [{(]
    \s* [^\s,{}]* \s* [,=]      # its key, or the name of a macro
    """,
    re.VERBOSE,
)
_KEY = re.compile(
    r"""
    (?: [^,={}\n] | \{ [^,={}\n]* \} )*+    # M{\"u}ller2020
    (?: \n \s* [^\s,={}]* \s* )?    # it may be on the next line
    (?: , | (?= [})] ) )
    """,
    re.VERBOSE,
)
_FIELD_OR_END = re.compile(
    r"""
    (?: [\s,]+ | %.* )*+            # any number of commas, and comments
    (?: (?P<name> [^\s=,{}()"\#%]++ (?: [^\S\n] \w++ ){0,3} ) \s* = \s*
      | (?P<end> [})] ) )
    """,
    re.VERBOSE,
)
_BARE_WORD = re.compile(r'[^\s,#{}()"]+')
_JOIN = re.compile(r"\s*#\s*")
_DELIMITER = re.compile(r'[{}"]')
_DELIMITER_OR_ESCAPE = re.compile(r'\\[\\{}"]|[{}"]')
_CLOSERS = {"{": "}", '"': '"'}

PREAMBLE = "preamble"


class Place(NamedTuple):
    """Where a field stands, in characters from its block's `@`."""

    name_start: int
    value_start: int
    end: int


class _Value(NamedTuple):
    text: str
    expression: str  # as BibTeX would be given it, with the file's own macros expanded
    has_unknown_macro: bool


@dataclass(slots=True)
class BibtexBlock:
    """The type and the names of the fields are in lower case."""

    type: str
    line: int = 0
    start: int = 0  # of its `@` in the file
    key: str = ""
    fields: dict[str, str] = field(default_factory=dict)
    """A preamble's text is under the name `PREAMBLE`."""
    expressions: dict[str, str] = field(default_factory=dict)
    """The values that use a macro which the file does not define, such as `jul # {~4}`."""
    places: dict[str, Place] = field(default_factory=dict)
    lacks_a_comma_before: str = ""
    """The name of a field."""
    fault: str = ""
    """Why it could not be parsed."""

    @property
    def where(self) -> str:
        return f"line {self.line}"


def blocks_in(next_chunk: Callable[[], str], macros: dict[str, str]) -> Iterator[BibtexBlock]:
    """Leaves out comments. `@string` blocks go into `macros` instead, unless they are broken."""
    window = TextWindow(next_chunk)
    while opening := window.seek(_BLOCK_OR_COMMENT):
        if not opening["type"]:
            window.skip_line()
            continue
        block = BibtexBlock(opening["type"].lower(), window.line, window.offset)
        window.advance(len(opening[0]))
        text = _text_before_next_block(window)
        if block.type in ("comment", PREAMBLE):
            if opening["bracket"] == "{":
                window.advance(_comment_length(text))
            if block.type == PREAMBLE:
                with suppress(BadRecord):
                    block.fields[PREAMBLE] = _read_value(text.lstrip(), 0, macros)[0].text
                    yield block
            continue

        try:
            window.advance(_read_block(block, len(opening[0]), text, macros))
        except BadRecord as error:
            is_too_long = len(text) >= limits.RAW_RECORD
            block.fault = limits.RAW_TOO_LONG if is_too_long else f"not valid BibTeX ({error})"
            window.advance(len(text))
        if block.type == "string" and not block.fault:
            macros.update(block.fields)
        else:
            yield block


def first_block(text: str) -> BibtexBlock | None:
    """For an entry inside a field of another format. None unless a sound one opens the text."""
    block = next(blocks_in(io.StringIO(text).read, {}), None) if text.startswith("@") else None
    return block if block and not block.fault else None


def _text_before_next_block(window: TextWindow) -> str:
    """A block cannot run past the start of the next, so an unclosed brace costs only its own."""
    for text in window.previews():
        if following := _NEXT_BLOCK.search(text):
            return text[: following.start() + 1]
    return text


def _comment_length(text: str) -> int:
    """Up to and including its closing brace. A comment that has none hides nothing."""
    try:
        return _end_of_enclosed("{" + text, 0) - 1
    except BadRecord:
        return 0


def _read_block(block: BibtexBlock, shift: int, text: str, macros: dict[str, str]) -> int:
    """The text starts `shift` after the `@`. Returns where in the text the block ends."""
    at = 0
    if block.type != "string" and (key := _KEY.match(text)):  # The fields may start at once.
        block.key = key[0].strip(", \t\n")
        at = key.end()
    while found := _FIELD_OR_END.match(text, at):
        if found["end"]:
            return found.end()
        name = found["name"].lower()
        if block.fields and "," not in text[at : found.start("name")]:
            block.lacks_a_comma_before = name
        value, at = _read_value(text, found.end(), macros)
        if not block.fields.get(name):  # Of a repeated field the first with a value counts.
            block.fields[name] = value.text
            block.places[name] = Place(shift + found.start("name"), shift + found.end(), shift + at)
            if value.has_unknown_macro:
                block.expressions[name] = value.expression
    rest = text[at:].strip(", \n\t")
    if rest:
        raise BadRecord(f"expected a field at '{rest[:20]}'")
    raise BadRecord("the entry is not closed")


def _read_value(text: str, at: int, macros: dict[str, str]) -> tuple[_Value, int]:
    """The parts that `#` joins, as one value, and where they end."""
    value, at = _read_part(text, at, macros)
    while join := _JOIN.match(text, at):
        part, at = _read_part(text, join.end(), macros)
        value = _Value(
            value.text + part.text,
            f"{value.expression} # {part.expression}",
            value.has_unknown_macro or part.has_unknown_macro,
        )
        # Macros made of macros can double at every step.
        if len(value.text) > limits.RECORD_TEXT:
            raise BadRecord("its macros expand past the limit")
    return value, at


def _read_part(text: str, at: int, macros: dict[str, str]) -> tuple[_Value, int]:
    part, end = "", at
    if text.startswith(("{", '"'), at):
        end = _end_of_enclosed(text, at)
        part = text[at + 1 : end - 1]
    elif bare := _BARE_WORD.match(text, at):
        word, end = bare[0], bare.end()
        if word[0].isalpha() and word.lower() not in macros:
            return _Value(word, word, has_unknown_macro=True), end
        part = macros.get(word.lower(), word)
    return _Value(part, "{" + part + "}", has_unknown_macro=False), end


def _end_of_enclosed(text: str, start: int) -> int:
    """Where the value ends whose brace or quote is at `start`.

    Most exporters mean `\\}` as a character. BibTeX itself counts it as a brace, which is tried
    second: a Windows path may end in a backslash.
    """
    end = _after_closer(text, start, _DELIMITER_OR_ESCAPE)
    if end is not None:
        has_escaped_brace = "\\}" in text[start:end]
        if not has_escaped_brace or _FIELD_OR_END.match(text, end) or _JOIN.match(text, end):
            return end
    end = _after_closer(text, start, _DELIMITER)
    if end is None:
        raise BadRecord("a brace or quote is not closed")
    return end


def _after_closer(text: str, start: int, delimiters: re.Pattern[str]) -> int | None:
    closer = _CLOSERS[text[start]]
    depth = 0
    for found in delimiters.finditer(text, start + 1):
        delimiter = found[0]
        if delimiter == closer and depth == 0:
            return found.end()
        if delimiter == "{":
            depth += 1
        elif delimiter == "}" and depth > 0:
            depth -= 1
    return None
