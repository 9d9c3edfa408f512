"""arXiv's daily e-mail, and the ways of writing authors and abstracts that its feeds share."""

import quopri
import re
from collections.abc import Iterator

from index.sources.entry import Entry, bad
from index.sources.textfile import TextFile
from index.text.identifiers import arxiv_id_in, arxiv_page, arxiv_year
from index.text.safe import single_spaced

_DIVIDER = "\\\\"
_IS_ENCODED = re.compile(r"^Content-Transfer-Encoding: quoted-printable", re.MULTILINE | re.I)
_DIVIDING_LINE = re.compile(r"^[ \t]*\\\\$\n?", re.MULTILINE)
_LABEL = re.compile(r"^([A-Z][\w-]+):[ \t]", re.MULTILINE)

_IN_BRACKETS = re.compile(r"\([^()]*\)")
_BETWEEN_NAMES = re.compile(r",? and |,(?! ?(?:Jr|Sr|II|III)\b)")
_TAG = re.compile(r"<[^<>]*>")
# arXiv wraps its lines, and marks a new paragraph by indenting it.
_WRAPPED_LINE_END = re.compile(r"\n(?=\S)")
_DEEPEST_BRACKETS = 3  # ((1) A Lab (ALab))


def entries(file: TextFile) -> Iterator[Entry]:
    """In the e-mail a paper is its labelled lines, then its abstract, each after a divider."""
    arxiv_id = where = previous = ""
    lines: list[str] = []
    for number, line in enumerate(_lines_as_sent(file), 1):
        opens_one = previous == _DIVIDER and line.startswith("arXiv:")
        if opens_one and (next_id := arxiv_id_in(line)):
            if arxiv_id:
                yield bad(where, "its closing line is missing")
            arxiv_id, where, lines = next_id, f"line {number}", []
        elif arxiv_id and line.startswith(_DIVIDER) and "(" in line:
            yield Entry(where, _fields("\n".join(lines)) | paper_fields(arxiv_id))
            arxiv_id = ""
        else:
            lines.append(line)
        previous = line.strip() or previous
    if arxiv_id:
        yield bad(where, "its closing line is missing")


def _fields(announcement: str) -> dict[str, object]:
    heading, *abstracts = _DIVIDING_LINE.split(announcement)  # A replacement has no abstract.
    _, *pieces = _LABEL.split(heading)
    labelled = dict(zip(pieces[::2], map(single_spaced, pieces[1::2]), strict=True))
    return {
        "title": labelled.get("Title"),
        "abstract": unwrapped(abstracts[-1]) if abstracts else "",
        "authors": authors_in(labelled.get("Authors", "")),
        "keywords": labelled.get("Categories", "").split(),
        "doi": labelled.get("DOI"),
    }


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


def authors_in(text: str) -> list[str]:
    """Affiliations, in brackets, may hold commas of their own."""
    text = single_spaced(_TAG.sub("", text))
    for _ in range(_DEEPEST_BRACKETS):
        text = _IN_BRACKETS.sub("", text)
    return [name.strip() for name in _BETWEEN_NAMES.split(text) if name.strip()]


def unwrapped(abstract: str) -> str:
    return _WRAPPED_LINE_END.sub(" ", abstract)


def paper_fields(arxiv_id: str) -> dict[str, object]:
    """What follows from an id. Its year is that of the first version, by which it is cited."""
    return {"venue": "arXiv", "year": arxiv_year(arxiv_id), "url": arxiv_page(arxiv_id)}
