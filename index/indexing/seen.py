"""The papers that are no news: those of the first import, and those that the user has cleared.

Their ids are kept with the user's data, so a rebuilt index has the same news as before.
"""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import numpy as np

from index.disk.whole_file import writing_whole
from index.errors import Problem, cause
from index.home import SAMPLE, make_private
from index.indexing.contents.papers import Papers
from index.model.ids import id_as_number
from index.state.storage.files import fingerprint
from index.store.arrayfile import Array
from index.store.runs import is_among

FILE_NAME = "seen-ids-1.npy"  # sorted numbers; the digit is the version of the format


class Seen:
    """Without a usable file nothing is new, and the next import starts one."""

    def __init__(self, data: Path) -> None:
        self._path = data / FILE_NAME
        self._new_among = lru_cache(1)(self._find_new)

    @property
    def has_begun(self) -> bool:
        return self.ids() is not None

    def new_among(self, papers: Papers) -> Array:
        """(documents,): the same array for as long as it holds."""
        return self._new_among(papers, fingerprint(self._path))

    def ids(self) -> Array | None:
        with suppress(OSError, ValueError, EOFError):
            ids: Array = np.load(self._path)
            if ids.dtype == np.uint64 and ids.ndim == 1 and len(ids):
                return ids
        return None

    def clear(self, papers: Papers, among: Array | None = None) -> None:
        """Nothing that is there now, or in that mask, will be new again."""
        if _is_users_own(papers):
            ids, _ = papers.all_ids(papers.present if among is None else papers.present & among)
            self._add(ids)

    def begin_with(self, papers: Papers) -> None:
        """Unless it has begun already."""
        if papers.manifest.complete and not self.has_begun:
            with suppress(Problem):
                self.clear(papers)

    def pass_on(self, later_ids: Mapping[str, str]) -> None:
        """A revised paper is as new as it was before."""
        if not later_ids or (seen := self.ids()) is None:
            return
        dropped = np.array([id_as_number(id) for id in later_ids], np.uint64)
        later = np.array([id_as_number(id) for id in later_ids.values()], np.uint64)
        with suppress(Problem):
            self._add(later[_is_among(dropped, seen)])

    def write(self, ids: Array) -> None:
        try:
            make_private(self._path.parent)
            with writing_whole(self._path) as draft, draft.open("wb") as file:
                np.save(file, ids)
        except OSError as error:
            raise Problem(f"{self._path}: {cause(error)}") from error

    def _add(self, ids: Array) -> None:
        seen = self.ids()
        self.write(np.sort(ids if seen is None else np.append(seen, ids[~_is_among(ids, seen)])))

    def _find_new(self, papers: Papers, _file_version: object) -> Array:
        seen = self.ids()
        if seen is None or not _is_users_own(papers):
            return np.zeros(papers.snapshot.size, bool)
        ids, docs = papers.all_ids(papers.present)
        is_new = papers.present.copy()
        is_new[docs[_is_among(ids, seen)]] = False
        return is_new


def _is_users_own(papers: Papers) -> bool:
    is_sample = any(Path(file.path).is_relative_to(SAMPLE) for file in papers.manifest.files[:1])
    return bool(papers.present.any()) and not is_sample


def _is_among(ids: Array, in_order: Array) -> Array:
    """(ids,). Looking them up in their own order is several times quicker."""
    order = ids.argsort()
    found = np.empty(len(ids), bool)
    found[order] = is_among(ids[order], in_order)
    return found
