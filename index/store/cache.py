"""A least-recently-used cache of arrays, bounded by their size, so that memory does not grow with a long session."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from index.store.arrayfile import Array

Arrays = TypeVar("Arrays", bound=tuple[Array, ...])

ENTRY_OVERHEAD = 600  # bytes


class ArrayCache:
    def __init__(self, budget: int) -> None:
        self._room = budget
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._lock = threading.Lock()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._entries

    def get(self, key: Hashable, make: Callable[[], Arrays]) -> Arrays:
        with self._lock:
            if key in self._entries:
                self._entries.move_to_end(key)
                return cast(Arrays, self._entries[key][0])
        arrays = make()
        size = ENTRY_OVERHEAD + sum(array.nbytes for array in arrays)
        with self._lock:
            if key not in self._entries:
                self._entries[key] = arrays, size
                self._room -= size
            while self._room < 0:
                self._room += self._entries.popitem(last=False)[1][1]
        return arrays
