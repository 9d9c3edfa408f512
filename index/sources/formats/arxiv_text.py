"""How arXiv writes authors and abstracts, in its e-mail and in its feeds."""

import re

_IN_BRACKETS = re.compile(r"\([^()]*\)")
_BETWEEN_NAMES = re.compile(r",? and |,(?! ?(?:Jr|Sr|II|III)\b)")
_TAG = re.compile(r"<[^<>]*>")
# arXiv wraps its lines, and marks a new paragraph by indenting it.
_WRAPPED_LINE_END = re.compile(r"\n(?=\S)")
_NEW_ID = re.compile(r"(?P<year>\d\d)\d\d\.")
_OLD_ID = re.compile(r"/(?P<year>\d\d)")
_DEEPEST_BRACKETS = 3  # ((1) A Lab (ALab))


def authors_in(text: str) -> list[str]:
    """Affiliations, in brackets, may hold commas of their own."""
    text = " ".join(_TAG.sub("", text).split())
    for _ in range(_DEEPEST_BRACKETS):
        text = _IN_BRACKETS.sub("", text)
    return [name.strip() for name in _BETWEEN_NAMES.split(text) if name.strip()]


def unwrapped(abstract: str) -> str:
    return _WRAPPED_LINE_END.sub(" ", abstract)


def paper_fields(arxiv_id: str) -> dict[str, object]:
    """What follows from an id. Its year is that of the first version, by which it is cited."""
    found = _NEW_ID.match(arxiv_id) or _OLD_ID.search(arxiv_id)
    year = int(found["year"]) if found else 0
    return {
        "venue": "arXiv",
        "year": year + (1900 if year > 90 else 2000),
        "url": f"https://arxiv.org/abs/{arxiv_id}",
    }
