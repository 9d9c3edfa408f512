"""Arrays of numbers in fewer bytes than their type has, of which any slice is cheap to read."""

import numpy as np

from index.store.arrayfile import Array, ArrayFile, ArrayWriter
from index.store.runs import run_starts

LARGE = 255  # In an array of bytes, this stands for any number from here on.
NUMBERS_A_BLOCK = 4096
NUMBERS_A_WRITE = 1 << 20
LOW_BITS = 16


def write_mostly_small(out: ArrayWriter, name: str, numbers: Array) -> None:
    """A byte each. The few that need two are kept apart, with how many each block has before it."""
    large = [block[block >= LARGE] for block in _pieces(numbers, NUMBERS_A_BLOCK)]
    out.add(name, "u1", (np.minimum(piece, LARGE) for piece in _pieces(numbers)))
    out.add(f"{name}.large", "<u2", large)
    out.add(f"{name}.before", "<u4", [run_starts(np.array([len(each) for each in large]))])


def read_mostly_small(file: ArrayFile, name: str, start: int, stop: int) -> Array:
    """16-bit numbers."""
    block, lead = divmod(start, NUMBERS_A_BLOCK)
    from_block = file.read(name, start - lead, stop)
    numbers = from_block[lead:].astype(np.uint16)
    slots = np.flatnonzero(from_block[lead:] == LARGE)
    if len(slots):
        before_block = file.read(f"{name}.before", block, block + 1).item()
        first = before_block + int(np.count_nonzero(from_block[:lead] == LARGE))
        numbers[slots] = file.read(f"{name}.large", first, first + len(slots))
    return numbers


def write_docs(out: ArrayWriter, name: str, docs: Array) -> None:
    """Two bytes each, and an array of bits for each higher bit that any of them has."""
    out.add(name, "<u2", _pieces(docs))  # The cast keeps the low bits.
    for bit in range(LOW_BITS, int(docs.max(initial=0)).bit_length()):
        has_bit = (piece & (1 << bit) != 0 for piece in _pieces(docs))
        out.add(f"{name}.bit{bit}", "u1", map(np.packbits, has_bit))


def read_docs(file: ArrayFile, name: str, start: int, stop: int) -> Array:
    """32-bit numbers."""
    docs = file.read(name, start, stop).astype(np.int32)
    first_byte, lead = divmod(start, 8)
    bit = LOW_BITS
    while f"{name}.bit{bit}" in file:
        packed = file.read(f"{name}.bit{bit}", first_byte, stop // 8 + 1)
        has_bit = np.unpackbits(packed)[lead : lead + len(docs)]
        docs |= np.left_shift(has_bit, bit, dtype=np.int32)
        bit += 1
    return docs


def _pieces(numbers: Array, size: int = NUMBERS_A_WRITE) -> list[Array]:
    """So that no copy of the whole array is made."""
    return [numbers[first : first + size] for first in range(0, len(numbers), size)]
