"""Checks parsed JSON against type hints, so a new field of `Paper` needs no check of its own."""

from collections.abc import Callable
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

TypeCheck = Callable[[object], bool]


def member_checks(holder: type) -> dict[str, TypeCheck]:
    """One check for each member of a dataclass or named tuple."""
    hints = get_type_hints(holder)
    return {name: _check_for(hint) for name, hint in hints.items()}


def _check_for(hint: Any) -> TypeCheck:
    origin = get_origin(hint)
    arguments = get_args(hint)
    if origin is Literal:
        return lambda value: value in arguments
    if origin in (Union, UnionType):
        return _any_of([_check_for(option) for option in arguments])
    if origin is tuple:
        return _list_of(_check_for(arguments[0]))
    if hasattr(hint, "_fields"):  # A named tuple, which JSON holds as a list.
        return _sequence_of(list(member_checks(hint).values()))
    if hint is float:
        return lambda value: type(value) in (float, int)
    return lambda value: type(value) is hint  # `isinstance` would take `true` for a number.


def _any_of(options: list[TypeCheck]) -> TypeCheck:
    def check(value: object) -> bool:
        return any(fits(value) for fits in options)

    return check


def _list_of(fits: TypeCheck) -> TypeCheck:
    def check(value: object) -> bool:
        return isinstance(value, list) and all(map(fits, value))

    return check


def _sequence_of(members: list[TypeCheck]) -> TypeCheck:
    def check(value: object) -> bool:
        if not isinstance(value, list) or len(value) != len(members):
            return False
        return all(fits(member) for fits, member in zip(members, value, strict=True))

    return check
