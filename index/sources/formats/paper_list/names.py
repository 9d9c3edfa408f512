"""The names in a line of authors, one a person, without affiliations and footnote marks."""

import re

from index.model import ET_AL
from index.sources.formats.line_kinds.tagger import LineKind
from index.sources.formats.paper_list.line import Line

_REMARK = re.compile(
    r"\([^()]*\)|\\?[*†‡§]|(?<!\w)_|_(?!\w)|(?<=[^\W\d_])\d+(?:,\d+)*(?!\w)|[()\[\]]|^by "
)
_OTHERS = re.compile(r",? (?:et\.? al|and others)\b.*")
_BETWEEN_NAMES = re.compile(r"(,? (?:and|&) |[,;·•⋅，、|])")
_INITIALS = re.compile(r"(?:[^\W\d_a-z]\b[. -]*)+|[JS]r\.?")
_LAST_INITIAL = re.compile(r"[,.][ -]?[A-Z]$")
_SURNAME = re.compile(r"(?:[a-z]+ )*[^\sa-z]\S*")
_GIVEN_NAMES = re.compile(r"\S+(?: (?:\w\b\.?|[a-z]+))*")


def names_in(line: Line) -> list[str]:
    return split_names("; ".join(line.texts(LineKind.AUTHORS)))


def split_names(text: str) -> list[str]:
    written = _OTHERS.sub("", _REMARK.sub("", text))
    pieces = [piece.strip() for piece in _BETWEEN_NAMES.split(written)]
    names: list[str] = []
    for between, piece in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        if (
            between == ","
            and names
            and _are_one_name(names, piece, has_ands=pieces[1::2].count("and") > 1)
        ):
            names[-1] += f", {piece}"
        elif any(map(str.isalpha, piece)):
            names.append(piece.removeprefix("and ").removeprefix("& "))
    names = [f"{name}." if _LAST_INITIAL.search(name) else name for name in names]
    return [*names, ET_AL] if names and _OTHERS.search(text) else names


def _are_one_name(names: list[str], piece: str, *, has_ands: bool) -> bool:
    """`Ames, A.` and `Ames, Ada` are one person, and `Ada Ames, Bo Bell` two."""
    if _INITIALS.fullmatch(piece):
        return True
    if "," in names[-1] or not piece:
        return False
    is_surname = _SURNAME.fullmatch(names[-1]) and (len(names) == 1 or "," in names[0])
    return bool(is_surname and (has_ands or _GIVEN_NAMES.fullmatch(piece)))
