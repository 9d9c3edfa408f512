"""The indexed parts that an update has not met again yet. Those left at its end have gone.

Every record's fingerprint is a term in the index, so reading a changed file shows which of its
records are new and which are unchanged, without comparing any text.
"""

from index.indexing.contents.schema import PART, part_prefix
from index.indexing.parts import Part
from index.model.ids import id_from_number
from index.store.snapshot import Snapshot


class Unconfirmed:
    def __init__(self) -> None:
        self._keys: dict[str, int] = {}  # a part's term -> its family's key

    def add_file(self, snapshot: Snapshot, source: int) -> None:
        for terms, docs, term_numbers in snapshot.postings_by_term(PART, part_prefix(source)):
            live = snapshot.live[docs]
            keys = snapshot.column("family")[docs[live]]
            for term_number, key in zip(term_numbers[live].tolist(), keys.tolist(), strict=True):
                self._keys[terms[term_number]] = key

    def remove(self, part: Part) -> bool:
        """Returns whether the part was among them."""
        return self._keys.pop(part.term, None) is not None

    def family_keys(self) -> set[str]:
        return {id_from_number(key) for key in self._keys.values()}
