"""The words of titles that are no names. `tests/training/ordinary_words.py` lists them."""

from functools import cache
from pathlib import Path

WORDS_FILE = Path(__file__).with_suffix(".txt")


@cache
def ordinary_words() -> frozenset[str]:
    return frozenset(WORDS_FILE.read_text(encoding="ascii").split())
