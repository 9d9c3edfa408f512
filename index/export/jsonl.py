"""JSON Lines: the backup. Adding the file to a library brings the papers and their marks."""

import json
from collections.abc import Iterable, Iterator

from index.export.marked_paper import MarkedPaper, paper_json
from index.model import Paper
from index.state.exchange.lines import FORMAT


def write(papers: Iterable[MarkedPaper]) -> Iterator[str]:
    for marked in papers:
        line = paper_json(marked.paper, marked.marks)
        line["paperpane"] = {"format": FORMAT, **marked.stamps, **_for_citing(marked.paper)}
        # All ASCII, so that no control reaches a terminal and no locale can spoil a backup.
        yield json.dumps(line, ensure_ascii=True) + "\n"


def _for_citing(paper: Paper) -> dict[str, object]:
    known = {
        "is_venue_guessed": paper.is_venue_guessed,
        "is_from_bibliography": paper.is_from_bibliography,
        "kept_whole": paper.kept_whole,
        "bibtex_fields": dict(paper.bibtex_fields),
        "written": paper.written,
    }
    return {name: value for name, value in known.items() if value}
