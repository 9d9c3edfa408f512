"""BibTeX that compiles with no package loaded. It is made from the readable text: a source's LaTeX may be broken."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from index.export.citation import DERIVED, kind, split_name
from index.export.latex import to_latex
from index.export.marked_paper import MarkedPaper
from index.model import Paper
from index.text.safe import safe_line

_TYPES = {"conference": ("inproceedings", "booktitle"), "journal": ("article", "journal")}
_LONGEST_VENUE_IN_KEY = 12


def write(entries: Iterable[MarkedPaper]) -> Iterator[str]:
    seen: set[str] = set()
    for entry in entries:
        # A repeated key stops BibTeX.
        if entry.paper.id not in seen:
            yield ("\n" if seen else "") + _entry(entry)
            seen.add(entry.paper.id)


def citation_key(paper: Paper) -> str:
    """Holds no author or title, so that a citation still works after an untitled abstract has gained them."""
    venue = re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", paper.venue).lower())[
        :_LONGEST_VENUE_IN_KEY
    ]
    return f"{venue or 'paper'}{paper.year or ''}-{paper.id}"


def _entry(entry: MarkedPaper) -> str:
    paper, marks = entry.paper, entry.marks
    authors = " and ".join(filter(None, map(_name, paper.authors)))
    complete = paper.title and authors and paper.year
    entry_type, venue_field = _TYPES.get(kind(paper) if complete else "", ("misc", "howpublished"))
    fields = {
        "title": _title(paper.title or ""),
        "author": authors,
        # Styles label by this where there is no author. The venue will not do: alpha.bst fails past 26 equal labels.
        "key": "" if authors else paper.id,
        venue_field: to_latex(paper.venue),
        "year": str(paper.year or ""),
        "note": "" if paper.title else to_latex(f"{DERIVED}: {paper.headline}"),
        "url": quote(safe_line(paper.url or ""), safe="%/:?#&=+@,;!*'()[]"),
        "abstract": to_latex(paper.text, printed=False),
        "keywords": to_latex(
            ", ".join(dict.fromkeys((*marks.tags, *paper.keywords))), printed=False
        ),
        "annote": to_latex(marks.note, printed=False),
        "mark": marks.decision,
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{entry_type}{{{citation_key(paper)},\n{lines}}}\n"


def _title(title: str) -> str:
    """Styles put titles in lower case, so names such as BERT, ResNet and the Q of Q-learning go in braces."""
    words = []
    for word in safe_line(title).split():
        latex = to_latex(word)
        if any(_is_name(part) for part in word.split("-")):
            # BibTeX would take a group that opens with a backslash for one accented letter, and lower it after all.
            latex = f"{{{{}}{latex}}}" if latex.startswith("\\") else f"{{{latex}}}"
        words.append(latex)
    return " ".join(words)


def _is_name(word: str) -> bool:
    letters = "".join(filter(str.isalnum, word))
    lone_capital = len(letters) == 1 and letters.isupper() and letters != "A"
    return (
        lone_capital
        or any(map(str.isupper, letters[1:]))
        or (letters[:1].isupper() and not letters.isalpha())
    )


def _name(author: str) -> str:
    family, given, generation = (to_latex(part) for part in split_name(author))
    # BibTeX drops hyphens from the end of a name, and then complains of a last comma.
    if family and given.strip("- "):
        return ", ".join(part.replace(",", "{,}") for part in (family, generation, given) if part)
    return family if family.isalpha() and family.lower() != "and" else family and f"{{{family}}}"
