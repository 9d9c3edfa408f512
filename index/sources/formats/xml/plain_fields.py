"""The fields of an element whose children are named as fields are: feeds, and the Anthology."""

import re
from typing import Any
from xml.etree.ElementTree import Element

from index.sources.formats import arxiv_text
from index.sources.formats.xml.elements import text_in
from index.text.identifiers import arxiv_id_in

_ANNOUNCEMENT = re.compile(r"arXiv:\S+?(?:v(?P<version>\d+))?\s+Announce Type: \S+\s+Abstract:\s*")
_ID_AFTER_TITLE = re.compile(r"\.?\s*\(arXiv:[^()]*\)$")


def fields_of(element: Element) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for child in element:
        if child.tag in ("author", "creator"):
            fields.setdefault("authors", []).append(_name(child))
        elif child.tag == "authors" and len(child) > 0:
            fields["authors"] = [_name(person) for person in child]
        elif child.tag == "editor":
            fields.setdefault("editors", []).append(_name(child))
        elif child.tag == "pwccode":
            fields["code"] = child.get("url")
        elif child.tag == "category":
            keyword = child.get("term") or text_in(child)
            fields.setdefault("keywords", []).append(keyword)
        elif child.tag == "link" and child.get("href"):
            if child.get("rel", "alternate") == "alternate":
                fields["url"] = child.get("href")
            elif child.get("title") == "pdf":
                fields["pdf"] = child.get("href")
        else:
            fields.setdefault(child.tag, text_in(child).strip())
    if affiliations := [text_in(each) for each in element.iter("affiliation")]:
        fields["affiliations"] = affiliations
    if "summary" in fields:
        fields["summary"] = arxiv_text.unwrapped(fields["summary"])
    link = fields.get("link", "")
    if "arxiv.org/" in link and (arxiv_id := arxiv_id_in(link)):
        fields |= _of_arxiv_item(fields, arxiv_id)
    return fields


def _of_arxiv_item(fields: dict[str, Any], arxiv_id: str) -> dict[str, Any]:
    """Its RSS puts all the authors in one element, and the id in the title or the abstract."""
    corrected = arxiv_text.paper_fields(arxiv_id)
    corrected["authors"] = arxiv_text.authors_in(", ".join(fields.get("authors", ())))
    corrected["title"] = _ID_AFTER_TITLE.sub("", fields.get("title", ""))
    if announced := _ANNOUNCEMENT.match(fields.get("description", "")):
        corrected["description"] = fields["description"][announced.end() :]
        if int(announced["version"] or 1) > 1:
            corrected["pdf"] = f"https://arxiv.org/pdf/{arxiv_id}v{announced['version']}"
    return corrected


def _name(person: Element) -> str:
    parts = {child.tag: text_in(child) for child in person}
    first = parts.get("first", "")
    last = parts.get("last", "")
    return parts.get("name") or f"{first} {last}".strip() or text_in(person)
