"""A formula's commands and characters, read one at a time."""

import re

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|:=|[<>]=|\s+|.", re.DOTALL)


class FormulaTokens:
    """Any run of white space is one space. Looking past the end gives the empty string."""

    def __init__(self, source: str) -> None:
        tokens = [" " if token.isspace() else token for token in _TOKEN.findall(source)]
        # Reversed, because a list is cheap to change only at its end.
        self._stack = tokens[::-1]

    def peek(self) -> str:
        return self._stack[-1] if self._stack else ""

    def peek_second(self) -> str:
        return self._stack[-2] if len(self._stack) > 1 else ""

    def take(self) -> str:
        return self._stack.pop() if self._stack else ""

    def skip(self, token: str) -> bool:
        """Take this token if it is the next one, and say whether it was."""
        if self.peek() != token:
            return False
        self._stack.pop()
        return True

    def put_back(self, letters: str) -> None:
        self._stack.extend(reversed(letters))
