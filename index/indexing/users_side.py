"""What an update of the index means for the things that the user keeps apart from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from index.indexing.identity.former_ids import FormerIds
from index.indexing.identity.orphans import held, orphans
from index.indexing.seen import Seen
from index.indexing.survey import WantedFile
from index.model import Paper
from index.search.papers import Papers
from index.state.exchange.on_show import marks_on_show
from index.state.store import MarkStore
from index.text.safe import safe_line

MOST_SOUGHT_FROM_ELSEWHERE = 100  # marked papers; each costs a search


@dataclass
class UsersSide:
    marks: MarkStore
    former_ids: FormerIds
    seen: Seen | None
    """None under `--from`. Such an index has no news, and only shows the marks of an export."""
    holds_all_marked: bool = True
    """Whether marked papers that no file holds are wanted in the index. They take time."""

    def take_marks(
        self, file: WantedFile, lines: Sequence[tuple[Paper, Mapping[str, Any]]]
    ) -> dict[str, Any]:
        """Those of an export. Returns, by id, any that the index is to hold instead."""
        if self.seen is None:
            return {paper.id: marks for paper, line in lines if (marks := marks_on_show(line))}
        if summary := self.marks.restore(lines, file.options).summary():
            self.marks.warnings.append(safe_line(f"Marks from {file.path.name}: {summary}"))
        return {}

    def sought(self, papers: Papers, before: Papers) -> set[str]:
        """The marked ids without a paper, that a revised one might answer to."""
        lost = orphans(papers, self.marks, papers.present)
        if self.seen or len(lost) <= MOST_SOUGHT_FROM_ELSEWHERE:
            return lost
        from_these_files = self.marks.copied_from([file.path for file in papers.manifest.files])
        return held(lost, before, self.marks, before.present) | (lost & from_these_files)

    def gone(self, papers: Papers, before: Papers) -> set[str]:
        """The marked ids to index from their copies."""
        lost = orphans(papers, self.marks, papers.present)
        if self.holds_all_marked:
            return lost
        return held(lost, before, self.marks, before.snapshot.live)
