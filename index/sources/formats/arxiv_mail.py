"""arXiv's daily e-mail. A paper is its labelled lines, then its abstract, each after a `\\\\`."""

import quopri
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from index.sources.entry import Entry, bad
from index.sources.formats import arxiv_text
from index.sources.textfile import TextFile
from index.text.identifiers import arxiv_id_in

_DIVIDER = "\\\\"
_IS_ENCODED = re.compile(r"^Content-Transfer-Encoding: quoted-printable", re.MULTILINE | re.I)
_LABELLED = re.compile(r"(?P<label>[A-Z][\w-]+):\s+(?P<value>.*)")


@dataclass
class _Announcement:
    where: str
    arxiv_id: str
    labelled: dict[str, str] = field(default_factory=dict)
    abstract: list[str] | None = None  # None above the divider; a replacement never has one
    label: str = ""  # of the latest labelled line

    def add(self, line: str) -> None:
        if line.strip() == _DIVIDER:
            self.abstract = []
        elif self.abstract is not None:
            self.abstract.append(line)
        elif found := _LABELLED.fullmatch(line):
            self.label = found["label"]
            self.labelled[self.label] = found["value"]
        elif self.label and line.strip():
            self.labelled[self.label] += f" {line.strip()}"

    def entry(self) -> Entry:
        fields = {
            "title": self.labelled.get("Title"),
            "abstract": arxiv_text.unwrapped("\n".join(self.abstract or ())),
            "authors": arxiv_text.authors_in(self.labelled.get("Authors", "")),
            "keywords": self.labelled.get("Categories", "").split(),
            "doi": self.labelled.get("DOI"),
        }
        return Entry(self.where, fields | arxiv_text.paper_fields(self.arxiv_id))


def entries(file: TextFile) -> Iterator[Entry]:
    paper: _Announcement | None = None
    previous = ""
    for number, line in enumerate(_lines_as_sent(file), 1):
        opens_one = previous == _DIVIDER and line.startswith("arXiv:")
        if opens_one and (arxiv_id := arxiv_id_in(line)):
            if paper:
                yield bad(paper.where, "its closing line is missing")
            paper = _Announcement(f"line {number}", arxiv_id)
        elif paper and line.startswith(_DIVIDER) and "(" in line:
            yield paper.entry()
            paper = None
        elif paper:
            paper.add(line)
        previous = line.strip() or previous
    if paper:
        yield bad(paper.where, "its closing line is missing")


def _lines_as_sent(file: TextFile) -> Iterator[str]:
    """A mail program may have encoded them, or quoted them in a reply."""
    text = file.whole()
    if _IS_ENCODED.search(file.head):
        text = quopri.decodestring(text.encode()).decode(errors="replace")
    quoting = ""
    for line in text.split("\n"):
        if line.lstrip("> ").startswith(_DIVIDER):
            quoting = line[: line.index(_DIVIDER)]
        yield line.removeprefix(quoting).rstrip() if line.rstrip() != quoting.rstrip() else ""
