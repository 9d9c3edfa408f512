"""An item's abstract, authors, link and other fields, from the lines under it."""

import re
from itertools import groupby

from index.model import FIELDS, Kind
from index.sources.formats.markdown import inline
from index.sources.formats.markdown.item import OutlineItem, OutlineLevel
from index.sources.formats.venue_list.titles import ends_sentence
from index.sources.formats.venue_list.wrapping import unwrap
from index.sources.normalize.fields import KNOWN_NAMES, TITLE_NAMES, fields_named

_QUOTATION_MARKS = re.compile(r"^\s*(?:> ?)+")
_BETWEEN_NAMES = re.compile(r"\s*[,;·]\s*(?:and )?| and ")
_PERSON = re.compile(
    r"""
    (?:
        (?: [^\Wa-z\d_] [\w.'’-]*                # A capitalised word.
          | van | von | der? | da | di | la
        )
        [*†\d]* [ ]?                             # Footnote marks.
    ){2,5}
    """,
    re.VERBOSE,
)
_LONGEST_AUTHOR_LINE = 3000
_LONGEST_REMARK = 200
_LINES_SEARCHED_FOR_LINKS = 12
_MOST_WORDS_BESIDE_LINK = 7


def fields_of(item: OutlineItem) -> dict[str, str | None]:
    fields: dict[str, str | None] = {}
    for label, text in item.fields.items():
        if label == "paper":
            fields["url"] = inline.address_in(text)
        elif label in KNOWN_NAMES and label not in TITLE_NAMES:
            fields[label] = _value_without_markup(label, text)
    if line := _author_line(item):
        fields.setdefault("authors", _authors_in(line))
    fields["links"] = _unlabelled_address(item)

    abstract: str | None = abstract_under(item)
    if not abstract and _may_have_summary_as_abstract(item):
        abstract = fields.get("summary") or fields.get("description")
    fields["title"] = item.title
    fields["abstract"] = abstract
    return fields


def _value_without_markup(label: str, text: str) -> str | None:
    kinds = {FIELDS[name].kind for name in fields_named(label)}
    # A url goes before the link in the title, so it has to be a full address.
    if kinds == {Kind.ADDRESS}:
        return inline.address_in(text)
    if Kind.ADDRESS in kinds:  # A DOI may be either.
        return inline.address_in(text) or inline.without_markup(text)
    if Kind.PEOPLE in kinds:
        return inline.names_in(text)
    return inline.without_markup(text)


def _may_have_summary_as_abstract(item: OutlineItem) -> bool:
    if item.level in (OutlineLevel.TABLE_ROW, OutlineLevel.TITLE_LINE):
        return True
    return not item.unlabelled_lines


def _unlabelled_address(item: OutlineItem) -> str | None:
    buttons = filter(inline.is_only_buttons, item.abstract_lines or ())
    nearby = " ".join([item.title_source, *short_lines(item), *buttons])
    return inline.paper_address_in(nearby) or inline.address_in(item.title_source)


def short_lines(item: OutlineItem) -> list[str]:
    """Where a link is the item's own, as against prose that happens to cite something."""
    lines = []
    for line in item.unlabelled_lines[:_LINES_SEARCHED_FOR_LINKS]:
        words = inline.without_markup(line).split()
        if len(words) <= _MOST_WORDS_BESIDE_LINK:
            lines.append(line)
    return lines


def abstract_under(item: OutlineItem) -> str:
    if item.abstract_lines is None:
        paragraphs = _unlabelled_abstract(item)
    else:
        paragraphs = _without_buttons(_paragraphs(item.abstract_lines))
    return "\n\n".join(paragraphs)


def _unlabelled_abstract(item: OutlineItem) -> list[str]:
    """Its paragraphs: the running text among the lines that have no label."""
    lines = _without_buttons(item.unlabelled_lines)
    author_line = _author_line(item)
    if author_line is None:
        # With no line of authors to set the abstract off, empty lines do not part the text.
        lines = [line for line in lines if line]
    elif author_line in lines:
        lines.remove(author_line)
    paragraphs = [text.removeprefix("- ") for text in _paragraphs(lines)]
    return list(filter(_is_running_text, paragraphs))


def _without_buttons(texts: list[str]) -> list[str]:
    return [text for text in texts if not inline.is_only_buttons(text)]


def _paragraphs(lines: list[str]) -> list[str]:
    texts = map(_without_block_markup, lines)
    paragraphs = []
    for has_text, run in groupby(texts, key=_has_text):
        if has_text:
            paragraphs.append(unwrap(list(run)))
    return paragraphs


def _without_block_markup(line: str) -> str:
    untagged = inline.without_block_tags(line)
    return _QUOTATION_MARKS.sub("", untagged)


def _has_text(line: str) -> bool:
    return line.strip() != ""


def _is_running_text(paragraph: str) -> bool:
    if len(paragraph) > _LONGEST_REMARK:
        return True
    return ends_sentence(paragraph) and " " in paragraph


def _author_line(item: OutlineItem) -> str | None:
    """An unlabelled line of names straight under the title."""
    line = next(filter(_has_text, item.unlabelled_lines), None)
    if line is None or len(line) >= _LONGEST_AUTHOR_LINE:
        return None
    names = _BETWEEN_NAMES.split(_authors_in(line))
    if all(map(_PERSON.fullmatch, names)):
        return line
    return None


def _authors_in(line: str) -> str:
    unquoted = line.strip().lstrip(">- ")
    return inline.names_in(unquoted).removeprefix("by ")
