"""A small file of JSON in the data folder, which states the version of its format."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from index.disk.lock import locked
from index.disk.whole_file import writing_whole
from index.errors import Problem, cause
from index.home import make_private

Content = TypeVar("Content")


class JsonFile(NamedTuple, Generic[Content]):
    path: Path
    format: int
    parse: Callable[[Any], Content]
    cure: str  # what to do if it is damaged

    def read(self) -> Content | None:
        """None where there is no such file yet."""
        try:
            content = json.loads(self.path.read_bytes())
            if content["format"] > self.format:
                raise Problem(f"{self.path}: written by a newer paperpane; upgrade to use it")
            return self.parse(content)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise Problem(f"{self.path}: {cause(error)}") from error
        except (ValueError, KeyError, TypeError) as error:
            raise Problem(f"{self.path}: damaged; {self.cure}") from error

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Goes around a `write` and the `read` that it builds on."""
        try:
            make_private(self.path.parent)
            with locked(self.path.with_suffix(".lock")):
                yield
        except OSError as error:
            raise Problem(f"{self.path}: {cause(error)}") from error

    def write(self, members: Mapping[str, Any]) -> None:
        text = json.dumps({"format": self.format, **members}, indent=1)
        with writing_whole(self.path, draft=self.path.with_suffix(".new")) as draft:
            draft.write_text(text, encoding="ascii")
