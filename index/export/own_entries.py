"""An export of `source:refs.bib` gives that file's own entries, each under its own key."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from index.indexing.contents.manifest import IndexedFile
from index.indexing.contents.papers import Papers
from index.indexing.parts import stored_parts
from index.model import Paper, WrittenEntry
from index.search.query.filters import files_meant
from index.search.query.syntax import parse
from index.search.query.tree import AnyOf, Leaf, Node, QueryField, wanted_leaves
from index.sources.detect import SourceFormat
from index.sources.entry import Unusable
from index.sources.formats.bibtex.entries import read_bibtex
from index.sources.textfile import open_text
from index.text.safe import safe_line


class OwnEntries:
    """For one export. It gives each key once."""

    def __init__(self, papers: Papers, query: str, *, is_cut: bool) -> None:
        tree = parse(query).tree
        leaves = [leaf for leaf in wanted_leaves(tree) if leaf.field is QueryField.SOURCE]
        meant = [file for leaf in leaves for file in files_meant(leaf, papers)]
        self._files = {file.number: file for file in meant if file.format == SourceFormat.BIBTEX}
        self._wants_whole_files = not is_cut and _names_only_files(tree)
        self._papers = papers
        self._given: set[str] = set()  # keys in lower case, as BibTeX compares them

    def of(self, papers: list[Paper], warnings: list[str]) -> dict[str, list[WrittenEntry]]:
        """By exact id, for those that are in one of the files."""
        ids = [paper.exact_id for paper in papers] if self._files else []
        docs = self._papers.docs_by_exact_id(ids)
        found = {}
        for id in filter(docs.__contains__, ids):
            parts = stored_parts(self._papers.snapshot.stored(docs[id]))
            written = [part.record.written for part in parts if part.source in self._files]
            if entries := [entry for entry in written if entry and entry.key]:
                found[id] = list(self._under_free_keys(entries, id, warnings))
        if found and self._wants_whole_files:
            *_, last = found.values()  # BibTeX wants a volume after the papers in it.
            for file in self._files.values():
                with suppress(OSError, Unusable):  # The library tells of a file that is missing.
                    last += self._rest_of(file, warnings)
        return found

    def _under_free_keys(
        self, entries: list[WrittenEntry], id: str, warnings: list[str]
    ) -> Iterator[WrittenEntry]:
        first_of_key: dict[str, WrittenEntry] = {}
        for entry in entries:
            first_of_key.setdefault(entry.key.lower(), entry)
        for entry in first_of_key.values():
            key = entry.key
            if key.lower() in self._given:
                key = f"{key}-{id[:4]}"
                warnings.append(f"Two works have the key {entry.key}: the second is now {key}")
            self._given.add(key.lower())
            yield entry._replace(key=key)

    def _rest_of(self, file: IndexedFile, warnings: list[str]) -> Iterator[WrittenEntry]:
        """What is no paper, and may yet be cited: a volume, or an entry without a title."""
        path = Path(file.path)
        with open_text(path, file.signature and file.signature.encoding) as text:
            for block, entry in read_bibtex(text.chunk, {}):
                if block.fault:
                    left_out = f"{path.name}:{block.line}: {block.key} is left out: {block.fault}"
                    warnings.append(safe_line(left_out))
                elif block.key and block.key.lower() not in self._given:
                    self._given.add(block.key.lower())
                    yield entry.citation["written"]


def _names_only_files(tree: Node | None) -> bool:
    nodes = tree.children if isinstance(tree, AnyOf) else [tree]
    return all(isinstance(node, Leaf) and node.field is QueryField.SOURCE for node in nodes)
