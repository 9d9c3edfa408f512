"""XML formats that keep each field at a path of its own. A new one is a row."""

import re
from collections.abc import Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

from index.sources.normalize.values import first_found
from index.text.identifiers import doi_in
from index.text.safe import single_spaced


class Layout(NamedTuple):
    sign: str  # a pattern that the opening of such a file holds
    record_tags: str  # a pattern
    paths: Mapping[str, str]  # for each field, best first. Tags are in lower case


LAYOUTS = (
    Layout(
        "<Pubmed(?:Book)?Article",
        "pubmedarticle|pubmedbookarticle",
        {
            "title": ".//articletitle .//booktitle",
            "abstract": ".//abstract/abstracttext",
            "authors": ".//authorlist/author",
            "journal": ".//journal/title",
            "year": ".//pubdate/year .//pubdate/medlinedate",
            "doi": ".//elocationid pubmeddata/articleidlist/articleid",
            "pmid": "*/pmid",
            "volume": ".//journalissue/volume",
            "issue": ".//journalissue/issue",
            "pages": ".//medlinepgn",
            "affiliations": ".//affiliation",
            "keywords": ".//keyword .//descriptorname",
        },
    ),
    Layout(
        "<ref-type|<rec-number",  # EndNote
        "record",
        {
            "title": "titles/title",
            "abstract": "abstract",
            "authors": "contributors/authors/author",
            "venue": "titles/secondary-title periodical/full-title",
            "year": "dates/year",
            "url": "urls/related-urls/url urls/web-urls/url",
            "doi": "electronic-resource-num",
            "entry_type": "ref-type",
            "volume": "volume",
            "issue": "number",
            "pages": "pages",
            "publisher": "publisher",
            "keywords": "keywords/keyword",
        },
    ),
    Layout(
        "<dblp",
        "article|inproceedings|incollection|book|phdthesis|mastersthesis",
        {
            "title": "title",
            "authors": "author",
            "booktitle": "booktitle",
            "journal": "journal",
            "year": "year",
            "url": "ee",
            "doi": "ee",
            "volume": "volume",
            "issue": "number",
            "pages": "pages",
            "publisher": "publisher school",
        },
    ),
)

_LISTS = ("authors", "affiliations", "keywords")
_NAMESAKE_NUMBER = re.compile(r" \d{4}$")  # DBLP's


def layout_in(head: str) -> Layout | None:
    return next((layout for layout in LAYOUTS if re.search(layout.sign, head)), None)


def fields_of(record: Element, layout: Layout) -> dict[str, object]:
    fields: dict[str, object] = {"entry_type": record.tag}
    for name, paths in layout.paths.items():
        for path in paths.split():
            if value := _value(name, record.findall(path)):
                fields[name] = value
                break
    return fields


def _value(name: str, elements: list[Element]) -> object:
    match name:
        case "authors":
            return list(map(_person, elements))
        case "abstract":
            return "\n\n".join(map(_section, elements))
        case "entry_type":
            return [element.get("name") for element in elements]
        case "doi":
            return first_found(doi_in, map(text_in, elements))
    texts = [single_spaced(text_in(element)) for element in elements]
    return texts if name in _LISTS else next(filter(None, texts), None)


def _person(author: Element) -> dict[str, str]:
    parts = {child.tag: single_spaced(text_in(child)) for child in author}
    if "lastname" in parts:
        return {"given": parts.get("forename", ""), "family": parts["lastname"]}
    if "collectivename" in parts:
        return {"literal": parts["collectivename"]}
    return {"name": _NAMESAKE_NUMBER.sub("", single_spaced(text_in(author)))}


def _section(element: Element) -> str:
    """PubMed keeps the headings of a structured abstract apart from its text."""
    pieces = [element.text or ""]
    for child in element:
        is_raised_or_lowered = child.tag in ("sub", "sup")
        text = text_in(child)
        pieces.append(f"<{child.tag}>{text}</{child.tag}>" if is_raised_or_lowered else text)
        pieces.append(child.tail or "")
    label = element.get("Label", "")
    return single_spaced(f"{label}: " * bool(label) + "".join(pieces))


def text_in(element: Element) -> str:
    """Without its tags. Maths and paragraphs are marked as abstracts mark them elsewhere."""
    parts = [element.text or ""]
    for child in element:
        parts.append(text_in(child))
        parts.append(child.tail or "")
    text = "".join(parts)
    if element.tag == "tex-math":
        return f"${text.strip()}$"
    if element.tag in ("p", "par"):
        return f"{text}\n\n"
    return text
