"""Things that are joined two at a time, and the groups that result."""

from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

Member = TypeVar("Member", bound=Hashable)


class Groups(Generic[Member]):
    def __init__(self, members: Iterable[Member]) -> None:
        self._group_of = {member: [member] for member in members}

    def of(self, member: Member) -> list[Member]:
        """The same list for every member of a group."""
        return self._group_of[member]

    def join(self, members: Iterable[Member]) -> None:
        distinct = {id(group): group for group in map(self.of, members)}
        largest, *others = sorted(distinct.values(), key=len, reverse=True)
        for group in others:
            largest += group
            self._group_of.update(dict.fromkeys(group, largest))

    def all(self) -> list[list[Member]]:
        """In the order of their first members."""
        return list({id(group): group for group in self._group_of.values()}.values())
