"""The query language's parser. Half-typed input is its normal diet, so it repairs everything and refuses nothing."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

TEXT_FIELDS = ("title", "author")
FILTER_FIELDS = ("venue", "year", "track", "has", "is", "tag", "note", "id")
FIELDS = (*TEXT_FIELDS, *FILTER_FIELDS)

MOST_TOKENS = 80
LONGEST_TOKEN = 300
DEEPEST = 12


class Leaf(NamedTuple):
    text: str
    field: str = ""
    quoted: bool = False
    starred: bool = False  # pre*
    unfinished: bool = False  # The query ends in it, so more may be coming.


class Group(NamedTuple):
    operator: str  # "and", "or" or "not" (which has one child)
    children: tuple["Node", ...]


Node: TypeAlias = Leaf | Group

_QUOTES = str.maketrans(dict.fromkeys("“”„«»", '"'))
_TOKEN = re.compile(
    rf"""(?P<operator>(?:OR|AND|NOT)(?=[\s("]|$) | [()] | -(?=[^\s-]))
      | (?P<field>(?i:{"|".join(FIELDS)})):
      | "(?P<quoted>[^"]*)(?P<closed>")?
      | (?P<word>[^\s()"](?:[^\s()"]|\([^\s()"]*\)?)*)  # A bracket inside a word is part of it: SE(3).
    """,
    re.VERBOSE,
)


def parse(query: str) -> tuple[Node | None, bool]:
    """The query's tree, or None where it asks for nothing; and whether it was too long to read to the end."""
    tokens: list[Leaf | str] = []
    query = query.translate(_QUOTES)
    for match in _TOKEN.finditer(query):
        if len(tokens) == MOST_TOKENS:
            return _Parser(tokens).everything(), True
        at_end = match.end() == len(query) and query[-1].isalnum()
        if match["operator"]:
            tokens.append(match["operator"])
        elif match["field"]:
            tokens.append(f"{match['field'].lower()}:")
        elif word := match["word"]:
            starred = word.endswith("*") and not (
                len(word) == 2 and word[0].isupper()
            )  # A* is a name.
            text = word.rstrip("*") if starred else word
            tokens.append(Leaf(text[:LONGEST_TOKEN], starred=starred, unfinished=at_end))
        else:
            tokens.append(
                Leaf(match["quoted"][: LONGEST_TOKEN * 4], quoted=True, unfinished=at_end)
            )
    return _Parser(tokens).everything(), False


def group(operator: str, children: list[Node | None]) -> Node | None:
    present = tuple(child for child in children if child is not None)
    if not present:
        return None
    return present[0] if len(present) == 1 and operator != "not" else Group(operator, present)


def leaves(node: Node | None) -> Iterator[Leaf]:
    """The leaves that ask for something, as against excluding it."""
    if isinstance(node, Leaf):
        yield node
    elif node is not None and node.operator != "not":
        for child in node.children:
            yield from leaves(child)


def without_field(node: Node | None, field: str) -> Node | None:
    if isinstance(node, Group):
        return group(node.operator, [without_field(child, field) for child in node.children])
    return None if node is None or node.field == field else node


def quote(value: str) -> str:
    """A value as it must be typed after a field's name."""
    return (
        value
        if re.fullmatch(r"\w[\w.+-]*", value)
        else '"' + value.translate(_QUOTES).replace('"', " ") + '"'
    )


class _Parser:
    """OR binds tighter than the unwritten AND, as on the web: `survey llm OR vlm` asks for surveys of either."""

    def __init__(self, tokens: list[Leaf | str]) -> None:
        self._tokens = tokens[::-1]

    def _take(self, *operators: str) -> bool:
        if taken := bool(self._tokens) and self._tokens[-1] in operators:
            self._tokens.pop()
        return taken

    def everything(self, field: str = "", depth: int = 0) -> Node | None:
        children = []
        while self._tokens:
            if not self._take(")"):
                children.append(self._alternatives(field, depth))
            elif depth:
                break
        return group("and", children)

    def _alternatives(self, field: str, depth: int) -> Node | None:
        children = [self._one(field, depth)]
        while self._take("OR"):
            children.append(self._one(field, depth))
        return group("or", children)

    def _one(self, field: str, depth: int) -> Node | None:
        negated = False
        node: Node | None = None
        while self._tokens and self._tokens[-1] not in (")", "OR"):
            token = self._tokens.pop()
            if isinstance(token, Leaf):
                asks = (
                    token.text.strip()
                    if field in FILTER_FIELDS
                    else any(map(str.isalnum, token.text))
                )
                node = token._replace(field=field) if asks else None
                break
            if token == "(" and depth < DEEPEST:
                node = self.everything(field, depth + 1)
                break
            if token in ("NOT", "-"):
                negated = not negated
            elif token.endswith(":"):
                field = token[:-1]
        return group("not", [node]) if negated else node
