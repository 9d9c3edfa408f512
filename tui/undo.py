"""One thing that the user did, and how to take it back."""

from collections.abc import Callable
from typing import NamedTuple

from index.model import Paper


class Step(NamedTuple):
    paper: Paper
    what: str
    revert: Callable[[], None]  # touches only the field that was changed
