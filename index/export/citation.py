"""How a paper is cited: what the formats share about names, venues and missing titles."""

import re
from typing import Literal

from index.model import Paper
from index.text.safe import safe_line

DERIVED = "Untitled; headline derived from the abstract"

_JOURNAL = re.compile(r"\b(?:journal|transactions|letters|JMLR|TMLR|TACL|TPAMI)\b", re.IGNORECASE)
_PREPRINTS = re.compile(r"\w+xiv", re.IGNORECASE)
_GENERATION = re.compile(r"(?:Jr|Sr)\.?|II|III|IV")


def kind(paper: Paper) -> Literal["conference", "journal", "other"]:
    """Papers do not record it, so it goes by the name of the venue."""
    if not paper.venue or _PREPRINTS.fullmatch(paper.venue):
        return "other"
    return "journal" if _JOURNAL.search(paper.venue) else "conference"


def byline(paper: Paper) -> list[str]:
    """Those of the authors, the edition and the track that are known."""
    separator = "; " if any("," in author for author in paper.authors) else ", "
    parts = (separator.join(paper.authors), *paper.byline)
    return [line for part in parts if (line := safe_line(part))]


def split_name(author: str) -> tuple[str, str, str]:
    """Family name, given names and generation. A name that is not clearly a person's is all family name."""
    whole = safe_line(author)
    parts = [part.strip() for part in whole.split(",") if part.strip()]
    generation = next((part for part in parts[1:] if _GENERATION.fullmatch(part)), "")
    if generation:
        parts.remove(generation)
    if not 1 <= len(parts) <= 2 or "and" in re.split(r"[ ,]", whole.lower()):
        return whole, "", ""
    if not all(any(map(str.isalpha, part)) for part in parts):
        return whole, "", ""
    if len(parts) == 2:
        return parts[0], parts[1], generation
    words = parts[0].split()
    if not generation and len(words) > 2 and _GENERATION.fullmatch(words[-1]):
        generation = words.pop()
    # As in BibTeX, a particle in lower case (van, de la) starts the family name.
    start = next((at for at, word in enumerate(words) if at and word.islower()), len(words) - 1)
    family, given = " ".join(words[start:]), " ".join(words[:start])
    return (family, given, generation) if any(map(str.isalpha, given)) else (whole, "", "")
