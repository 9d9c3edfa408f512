"""A parsed query. Where a tree is None, the query asks for nothing."""

from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from typing import NamedTuple, TypeAlias, TypeGuard


class QueryField(StrEnum):
    """What may stand before a colon."""

    TITLE = auto()
    AUTHOR = auto()
    VENUE = auto()
    YEAR = auto()
    TRACK = auto()
    AREA = auto()
    SOURCE = auto()
    SCORE = auto()
    CITATIONS = auto()
    HAS = auto()
    IS = auto()
    TAG = auto()
    NOTE = auto()
    ID = auto()


_TEXT_FIELDS = (None, QueryField.TITLE, QueryField.AUTHOR)


class Leaf(NamedTuple):
    """A word, or the text between quotes."""

    text: str
    field: QueryField | None = None
    quoted: bool = False
    starred: bool = False  # pre*
    unfinished: bool = False  # The query ends in it, so more may be coming.

    @property
    def is_filter(self) -> bool:
        """Whether it narrows a search without ranking it."""
        return self.field not in _TEXT_FIELDS

    @property
    def is_in_capitals(self) -> bool:
        """As an acronym is written: PDE, MoE."""
        return sum(map(str.isupper, self.text)) >= 2


class AllOf(NamedTuple):
    children: tuple["Node", ...]


class AnyOf(NamedTuple):
    children: tuple["Node", ...]


class Without(NamedTuple):
    child: "Node"


class UnknownField(NamedTuple):
    """`stars:>6`. It matches nothing."""

    name: str


Node: TypeAlias = Leaf | AllOf | AnyOf | Without | UnknownField


def is_plain(node: Node) -> TypeGuard[Leaf]:
    """A word with no field and no quotes."""
    return isinstance(node, Leaf) and node.field is None and not node.quoted


def conjuncts(node: Node | None) -> list[Node]:
    """All that must hold at once. A bracket with no OR in it changes nothing."""
    if node is None:
        return []
    if isinstance(node, AllOf):
        return [inner for child in node.children for inner in conjuncts(child)]
    return [node]


def grouped(kind: type[AllOf | AnyOf], children: Iterable[Node | None]) -> Node | None:
    """Makes a group only where there are several children."""
    present = [child for child in children if child is not None]
    if len(present) > 1:
        return kind(tuple(present))
    return present[0] if present else None


def negated(node: Node | None) -> Node | None:
    return None if node is None else Without(node)


def wanted_leaves(node: Node | None) -> Iterator[Leaf]:
    """The leaves that ask for something, as against excluding it."""
    match node:
        case Leaf():
            yield node
        case AllOf() | AnyOf():
            for child in node.children:
                yield from wanted_leaves(child)


def without_words(node: Node | None) -> Node | None:
    """Its fields, quotations and exclusions. `a OR b` goes as a whole."""
    parts = conjuncts(node)
    rest = [part for part in parts if not _is_only_words(part)]
    return node if rest == parts else grouped(AllOf, rest)


def _is_only_words(node: Node) -> bool:
    if isinstance(node, AllOf | AnyOf):
        return all(map(_is_only_words, node.children))
    return is_plain(node)
