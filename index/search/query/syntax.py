"""The query language's parser. Most input is half-typed, so it repairs all and refuses nothing."""

import re
from collections import deque
from collections.abc import Iterable
from enum import Enum
from itertools import islice
from typing import NamedTuple

from index.search.query.pasted import without_false_syntax
from index.search.query.tree import (
    AllOf,
    AnyOf,
    Leaf,
    Node,
    QueryField,
    UnknownField,
    grouped,
    negated,
)

MOST_TOKENS = 80
LONGEST_TYPED_WORD = 300  # characters
LONGEST_QUOTE = 1200
DEEPEST = 12  # brackets


class ParsedQuery(NamedTuple):
    tree: Node | None
    unread: str  # what follows the first MOST_TOKENS


class _Operator(Enum):
    AND = "AND"
    OR = "OR"
    NOT = "NOT"
    OPEN = "("
    CLOSE = ")"


_Token = _Operator | QueryField | Leaf | UnknownField

_STRAIGHT_QUOTES = str.maketrans(dict.fromkeys("“”„«»", '"'))
_FIELD_NAMES = "|".join(QueryField)
_TOKEN = re.compile(
    rf"""
      (?P<operator>
          (?: OR | AND | NOT ) (?= [\s("] | $ )
        | [()]
        | - (?=[^\s-])
      )
    | (?P<field> (?ai:{_FIELD_NAMES}) ) :   # In any case, but in ASCII letters only.
    | (?! (?i: arxiv | doi | url ) : )
      (?P<unknown_field>
          [a-z_]{{2,}}+ (?= :[\w"(] )        # rating:6, but not the title Mamba:Linear
        | [a-zA-Z_]++ (?= :[<>=] )
      ) : (?: "[^"]*"? | \([^()]*\)? | [^\s()]* )
    | " (?P<quoted> [^"]* ) "?              # The closing quote may be still to come.
    | (?P<word>
          [^\s()"]
          (?: [^\s()"]
            | \( [^\s()"]* \)?              # A bracket inside a word is part of it: SE(3).
          )*
      )
    """,
    re.VERBOSE,
)
_NEEDS_NO_QUOTES = re.compile(r"\w[\w.+-]*")


def parse(query: str) -> ParsedQuery:
    query = without_false_syntax(query.translate(_STRAIGHT_QUOTES))
    matches = _TOKEN.finditer(query)
    tokens = [_token(match) for match in islice(matches, MOST_TOKENS)]
    beyond = next(matches, None)
    return ParsedQuery(
        tree=_QueryParser(tokens).all_of(field=None, depth=0),
        unread=query[beyond.start() :] if beyond else "",
    )


def quote(value: str) -> str:
    """A value as it must be typed after a field's name."""
    if _NEEDS_NO_QUOTES.fullmatch(value):
        return value
    inner = value.translate(_STRAIGHT_QUOTES).replace('"', " ")
    return f'"{inner}"'


def _token(match: re.Match[str]) -> _Token:
    if operator := match["operator"]:
        return _Operator.NOT if operator == "-" else _Operator(operator)
    if field := match["field"]:
        return QueryField(field.lower())
    if name := match["unknown_field"]:
        return UnknownField(name)
    unfinished = match.end() == len(match.string) and match.string[-1].isalnum()
    word = match["word"]
    if not word:
        return Leaf(match["quoted"][:LONGEST_QUOTE], quoted=True, unfinished=unfinished)
    may_be_a_name = len(word) == 2 and word[0].isupper()  # A*
    starred = word.endswith("*") and not may_be_a_name
    if starred:
        word = word.rstrip("*")
    return Leaf(word[:LONGEST_TYPED_WORD], starred=starred, unfinished=unfinished)


def _asks_for_something(leaf: Leaf) -> bool:
    if leaf.is_filter:
        return bool(leaf.text.strip())
    return any(map(str.isalnum, leaf.text))


class _QueryParser:
    """OR binds tighter than AND, as on the web: `survey llm OR vlm` asks for surveys of either.

    `field` is the one that stood before the enclosing bracket, and `depth` counts the brackets.
    """

    def __init__(self, tokens: Iterable[_Token]) -> None:
        self._tokens = deque(tokens)

    def _next_is(self, *operators: _Operator) -> bool:
        return bool(self._tokens) and self._tokens[0] in operators

    def _take(self, operator: _Operator) -> bool:
        if not self._next_is(operator):
            return False
        self._tokens.popleft()
        return True

    def all_of(self, field: QueryField | None, depth: int) -> Node | None:
        children = []
        while self._tokens:
            if not self._take(_Operator.CLOSE):
                children.append(self._any_of(field, depth))
            elif depth > 0:  # A bracket that closes nothing is passed over.
                break
        return grouped(AllOf, children)

    def _any_of(self, field: QueryField | None, depth: int) -> Node | None:
        children = [self._operand(field, depth)]
        while self._take(_Operator.OR):
            children.append(self._operand(field, depth))
        return grouped(AnyOf, children)

    def _operand(self, field: QueryField | None, depth: int) -> Node | None:
        """A leaf or a bracket, with any NOTs and field before it. AND is passed over."""
        is_negated = False
        node: Node | None = None
        while self._tokens and not self._next_is(_Operator.CLOSE, _Operator.OR):
            token = self._tokens.popleft()
            match token:
                case _Operator.NOT:
                    is_negated = not is_negated
                case QueryField():
                    field = token
                case _Operator.OPEN if depth < DEEPEST:
                    node = self.all_of(field, depth + 1)
                    break
                case UnknownField():
                    node = token
                    break
                case Leaf():
                    leaf = token._replace(field=field)
                    if _asks_for_something(leaf):
                        node = leaf
                    break
        return negated(node) if is_negated else node
