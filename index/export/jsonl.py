"""JSON Lines: the backup. Adding the file to a library brings the papers and their marks."""

import json
from collections.abc import Iterable, Iterator

from index.export.marked_paper import MarkedPaper, paper_json

FORMAT = 1


def write(papers: Iterable[MarkedPaper]) -> Iterator[str]:
    for marked in papers:
        line = paper_json(marked.paper, marked.marks)
        line["paperpane"] = {"format": FORMAT, **marked.stamps}
        # All ASCII, so that no control reaches a terminal and no locale can spoil a backup.
        yield json.dumps(line, ensure_ascii=True) + "\n"
