"""BibTeX and BibLaTeX, an entry at a time.

bibtexparser is not used here: it wants the whole file, fails an entry at a `%` comment, fuses two fields where a
comma is missing and leaves `#` unresolved.
"""

import re
from collections.abc import Iterator

from index.sources import limits
from index.sources.entry import Entry, VenueHint, bad
from index.sources.formats.bibtex.texvalues import names_of, plain, without_protection
from index.sources.normalize.values import year_of
from index.sources.normalize.venues import edition_of, known_venue
from index.sources.textfile import TextFile, Window

_START = re.compile(r"@[ \t]{0,9}([A-Za-z]{2,30})\s{0,9}[{(]")
_START_OR_COMMENT = re.compile(rf"(?m:^[ \t]{{0,80}}%)|{_START.pattern}")
_LINE_END = re.compile("\n")
_NEXT_ENTRY = re.compile(r"\n[ \t\ufeff]*@[ \t]*[A-Za-z]+[ \t]*[{(]\s*[^\s,{}]*\s*[,=]")
_KEY = re.compile(r"[^,={}\n]*(?:\n\s*[^\s,={}]*\s*)?(?:,|(?=[})]))")
_GAP = r"(?:[\s,]+|%.*)*+"
_FIELD = re.compile(rf"{_GAP}(?:([^\s=,{{}}()\"#%]++)\s*=\s*|([}})]))")
_BARE = re.compile(r"[^\s,#{}()\"]+")
_JOIN = re.compile(r"\s*#\s*")
_DELIMITER = re.compile(r'\\[\\{}"]|[{}"]')
_ANY_DELIMITER = re.compile(r'[{}"]')

_VENUE_FIELDS = ("booktitle", "journal", "journaltitle", "eventtitle")
_VERBATIM = frozenset({"url", "doi", "eprint", "link", "pdf"})
_USED = frozenset(
    "year date keywords venue section track status shortname name series crossref".split()
)


class _Malformed(Exception):
    pass


def entries(file: TextFile) -> Iterator[Entry]:
    window = Window(file)
    macros: dict[str, str] = {}
    volumes: dict[str, VenueHint] = {}
    header = VenueHint()
    header_entry = None
    while start := window.seek(_START_OR_COMMENT):
        if not start[1]:
            window.seek(_LINE_END)
            continue
        kind, where = start[1].lower(), f"line {window.line}"
        window.advance(len(start[0]))
        text = _until_next_entry(window)
        try:
            if kind in ("comment", "preamble"):
                window.advance(_closing("{" + text, 0) - 1 if start[0].endswith("{") else 0)
                continue
            key = None if kind == "string" else _KEY.match(text)
            fields, end = _fields(text, key.end() if key else 0, macros)
        except _Malformed as error:
            if kind not in ("comment", "preamble"):
                yield bad(
                    where,
                    limits.RAW_TOO_LONG
                    if len(text) >= limits.RAW_RECORD
                    else f"not valid BibTeX ({error})",
                )
                window.advance(len(text))
            continue
        window.advance(end)
        if kind == "string":
            macros.update(fields)
        elif kind == "proceedings":
            volume = volumes[key[0].strip(", \n").lower() if key else ""] = _volume(fields)
            # PMLR's volumes open with a header. Anywhere else a volume is only something cited.
            if header_entry is None or "shortname" in fields:
                header = volume
            header_entry = True
        else:
            header_entry = False
            inherited = volumes.get(
                fields.get("crossref", "").lower(), header if kind == "inproceedings" else None
            )
            yield Entry(where, _paper(fields), inherited or VenueHint())


def _until_next_entry(window: Window) -> str:
    """An entry cannot run past the start of the next, so an unclosed brace costs only its own."""
    size = 1 << 12
    while not (following := _NEXT_ENTRY.search(text := window.peek(size))):
        if len(text) < size or size >= limits.RAW_RECORD:
            return text
        size = min(size * 4, limits.RAW_RECORD)
    return text[: following.start() + 1]


def _fields(text: str, at: int, macros: dict[str, str]) -> tuple[dict[str, str], int]:
    fields: dict[str, str] = {}
    while found := _FIELD.match(text, at):
        if found[2]:
            return fields, found.end()
        value, at = _value(text, found.end(), macros)
        name = found[1].lower()
        fields[name] = fields.get(name) or value
    rest = text[at:].strip(", \n\t")
    raise _Malformed(f"expected a field at '{rest[:20]}'" if rest else "the entry is not closed")


def _value(text: str, at: int, macros: dict[str, str]) -> tuple[str, int]:
    parts = []
    size = 0
    while True:
        if text.startswith(("{", '"'), at):
            end = _closing(text, at)
            parts.append(text[at + 1 : end - 1])
        elif bare := _BARE.match(text, at):
            end = bare.end()
            parts.append(macros.get(bare[0].lower(), bare[0]))
        else:
            return "".join(parts), at
        size += len(parts[-1])
        if (
            len(parts) > 1 and size > limits.RECORD_TEXT
        ):  # Macros made of macros can double at every step.
            raise _Malformed("its macros expand past the limit")
        if not (join := _JOIN.match(text, end)):
            return "".join(parts), end
        at = join.end()


def _closing(text: str, start: int) -> int:
    """The end of the value that opens at `start`. BibTeX counts `\\{` as a brace; most exporters do not."""
    for delimiter in (_DELIMITER, _ANY_DELIMITER):
        depth = 0
        for found in delimiter.finditer(text, start + 1):
            if found[0] == "{":
                depth += 1
            elif found[0] == "}" and depth:
                depth -= 1
            elif found[0] == ("}" if text[start] == "{" else '"') and not depth:
                if delimiter is _ANY_DELIMITER or "\\}" not in text[start : found.end()]:
                    return found.end()
                if _FIELD.match(text, found.end()) or _JOIN.match(text, found.end()):
                    return found.end()
                break
    raise _Malformed("a brace or quote is not closed")


def _volume(fields: dict[str, str]) -> VenueHint:
    names = [
        plain(fields[key]) for key in ("shortname", "booktitle", "title", "name") if fields.get(key)
    ]
    edition = edition_of(next(filter(known_venue, names), names[0] if names else ""))
    return edition._replace(year=year_of(fields.get("year")) or edition.year)


def _paper(fields: dict[str, str]) -> dict[str, object]:
    paper: dict[str, object] = dict.fromkeys(fields)
    for name, value in fields.items():
        if name == "title":
            paper[name] = without_protection(value)
        elif name == "abstract":
            paper[name] = without_protection(value, prose=True)
        elif name == "author":
            paper[name] = names_of(value)
        elif name in _VERBATIM:
            paper[name] = re.sub(r"\\url|\\(?=[_%&#~])|[{}]", "", value)
        elif name in _USED or name in _VENUE_FIELDS:
            paper[name] = plain(value)
    if any(fields.get(name) for name in _VENUE_FIELDS):
        paper.pop("venue", None)  # In BibLaTeX it is the town.
    published = fields.get("howpublished", "")
    if link := re.search(r"https?://[^\s{}]+", published):
        paper["link"] = link[0]
    elif published:
        paper["published in"] = plain(published)
    return paper
