"""What can be taken back, for as long as the run lasts."""

from collections.abc import Callable
from typing import NamedTuple

from index.errors import Problem
from index.model import Paper


class UndoStep(NamedTuple):
    what: str  # for the user: "kept", "note"
    revert: Callable[[], object]  # touches only what was changed
    papers: tuple[Paper, ...] = ()


class UndoStack:
    def __init__(self) -> None:
        self._steps: list[UndoStep] = []

    def push(self, step: UndoStep) -> None:
        self._steps.append(step)

    def undo(self) -> UndoStep:
        if not self._steps:
            raise Problem("Nothing to undo")
        self._steps[-1].revert()  # If that fails, it can be tried again.
        return self._steps.pop()
