"""Which files the library holds: adding, fetching and removing them, and an account of each."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path

import numpy as np

from index.errors import Problem
from index.home import SAMPLE, absolute
from index.model import Addition, FetchAccount, Mirrors, Options, Record, SourceFile
from index.updating import registry
from index.updating.live_index import LiveIndex


class Sources:
    def __init__(self, index: LiveIndex) -> None:
        self._index = index
        self._home = index.home

    @property
    def is_sample(self) -> bool:
        return list(self._index.roots()) == [SAMPLE]

    @property
    def has_usable_file(self) -> bool:
        return any(file.error is None for file in self._index.papers.manifest.files)

    def files(self) -> list[SourceFile]:
        papers = self._index.papers
        with self._index.reading():
            first_holders = papers.sources[papers.present]
        # (source numbers,): how many papers each file was the first to hold
        held_first = np.bincount(first_holders, minlength=papers.manifest.last_number + 1)
        return [file.source_file(held_first.item(file.number)) for file in papers.manifest.files]

    def missing(self) -> list[Path]:
        return self._index.survey(self._index.papers.manifest).missing

    def warnings(self) -> list[str]:
        """A line for each path that is missing or empty, and each file that was refused."""
        survey = self._index.survey(self._index.papers.manifest)
        missing = [self._about_missing(path) for path in survey.missing]
        empty = [f"{path}: holds no files of papers" for path in survey.empty]
        refused = [file.error for file in self._index.papers.manifest.files if file.error]
        return missing + empty + refused

    def add(self, paths: Sequence[Path], options: Options | None = None) -> list[Addition]:
        """Add and import the paths. One that gives no papers is left as it was before.

        Without `options`, a path that was added before keeps the ones it had. It always keeps
        its project and its encoding, unless it is given others.
        """
        # Registered first, so that an import that is interrupted goes on at the next start.
        before = self._register(paths, options)
        try:
            self._index.bring_up_to_date()
        except Problem:
            with suppress(Problem):  # The import's failure is the one to tell.
                self._roll_back(paths, before)
            raise

        files = self._index.with_repair(self.files)
        additions = []
        for path in paths:
            own = [file for file in files if Path(file.path).is_relative_to(path)]
            additions.append(Addition(path, own))
        if useless := [addition.path for addition in additions if not addition.gave_papers]:
            self._roll_back(useless, before)
        return additions

    def fetch(self, request: str, mirrors: Mirrors) -> FetchAccount:
        """Download what the words ask for, and add it. With none, refresh what was fetched."""
        from index.updating.fetching import fetch  # Slow to import.

        return fetch(request.strip(), mirrors, self._index, self.add)

    def look_up_at_arxiv(self, ids: Sequence[str], mirrors: Mirrors) -> dict[str, Record | None]:
        """None for an id that it has not given. The library gains nothing."""
        from index.fetch.arxiv import Arxiv  # Slow to import.
        from index.fetch.catalogue import in_effect

        folder = absolute(self._home.data) / "fetched"
        return Arxiv(folder, in_effect(mirrors), date.today(), lambda *_: None).look_up(ids)

    def remove(self, paths: Sequence[Path]) -> None:
        with registry.editing(self._home.data) as added:
            for path in paths:
                if path not in added:
                    advice = self._how_to_remove(path, added)
                    raise Problem(f"{path}: not a path that was added; {advice}")
                del added[path]
        self._index.bring_up_to_date()

    def _about_missing(self, path: Path) -> str:
        files = self._index.papers.manifest.files
        if any(Path(file.path).is_relative_to(path) for file in files):
            return f"{path}: is missing; its papers stay until `paperpane remove`"
        # The index was rebuilt without it.
        return f"{path}: is missing; its papers return with it, or use `paperpane remove`"

    def _register(self, paths: Sequence[Path], options: Options | None) -> dict[Path, Options]:
        """Returns the added paths as they were."""
        current = self._index.user.store.snapshot().project
        project = None if current.is_default else current.key
        with registry.editing(self._home.data) as added:
            before = dict(added)
            for path in paths:
                earlier = before.get(path, Options())
                given = options or earlier
                encoding = given.encoding or earlier.encoding
                added[path] = given._replace(project=project or earlier.project, encoding=encoding)
        return before

    def _roll_back(self, paths: Sequence[Path], before: Mapping[Path, Options]) -> None:
        with registry.editing(self._home.data) as added:
            for path in paths:
                if path in before:
                    added[path] = before[path]
                else:
                    added.pop(path, None)

    def _how_to_remove(self, path: Path, added: Mapping[Path, Options]) -> str:
        if path.parent == self._home.seeds:
            return "move it out of that folder instead"
        for folder in added:
            if path.is_relative_to(folder):
                return f"it came with the folder {folder}"
        return "see `paperpane sources`"
