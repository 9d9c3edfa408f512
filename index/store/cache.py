"""A least-recently-used cache, bounded by bytes so that memory does not grow in a long session."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import TypeVar, cast

from index.store.arrayfile import Array

Cached = Array | tuple[Array, ...]
Value = TypeVar("Value", bound=Cached)

ENTRY_OVERHEAD = 600  # bytes


class ArrayCache:
    def __init__(self, most_bytes: int) -> None:
        self._free_bytes = most_bytes
        self._entries: OrderedDict[Hashable, Cached] = OrderedDict()
        self._lock = threading.Lock()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._entries

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        with self._lock:
            if key in self._entries:
                self._entries.move_to_end(key)
                return cast(Value, self._entries[key])
        value = make()  # Outside the lock: it is slow, and may use the cache itself.
        with self._lock:
            self._add(key, value)
        return value

    def _add(self, key: Hashable, value: Cached) -> None:
        if key in self._entries:  # Another thread was quicker.
            return
        self._entries[key] = value
        self._free_bytes -= _size(value)
        while self._free_bytes < 0:
            _, oldest = self._entries.popitem(last=False)
            self._free_bytes += _size(oldest)


def _size(value: Cached) -> int:
    arrays = value if isinstance(value, tuple) else (value,)
    return ENTRY_OVERHEAD + sum(array.nbytes for array in arrays)
