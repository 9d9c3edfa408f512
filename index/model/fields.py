"""The table of a paper's fields, apart from its title and abstract. A new field is one new row.

A row is read from files, stored in the index, merged across sources, printed as JSON and written
to the exports. Its name is its JSON key and its CSV column, so it can never change once released.
"""

from dataclasses import dataclass
from enum import Enum
from typing import Annotated


class Kind(Enum):
    """What a field holds, which decides how it is parsed, cleaned and written."""

    TEXT = "one line of plain text"
    YEAR = "a year"
    ADDRESS = "a web address"
    PEOPLE = "a list of names"
    WORDS = "a list of short texts"

    @property
    def is_list(self) -> bool:
        return self in (Kind.PEOPLE, Kind.WORDS)


@dataclass(frozen=True, slots=True)
class Field:
    kind: Kind
    names: str
    """What files call it, best name first, in lower case and without punctuation.

    The row's own name must be among them. A dot leads into a nested object.
    """
    bibtex: str | None = None
    """Its BibTeX field. None where it has none, or where the format needs a rule of its own."""
    ris: str | None = None
    """Its RIS tag, likewise."""
    in_byline: bool = False
    """Whether it is shown after the venue and year, in the reader and in readable exports."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Details:
    """What a record and a paper have in common."""

    authors: Annotated[
        tuple[str, ...],
        Field(
            Kind.PEOPLE,
            "authorsparsed authors author authornames authorname authorlist authorships "
            "speakersauthors paperauthors creators authorstring authorfullnames speakers "
            "presenters au",
            ris="AU",
        ),
    ] = ()
    venue: Annotated[
        str,
        Field(
            Kind.TEXT,
            "venue conference conferencename conf venuename booktitle containertitle "
            "publicationtitle proceedingstitle sourcetitle journal journaltitle journalname "
            "publication publicationvenue eventtitle primarylocation.source "
            "primarylocation.rawsourcename hostvenue publishedin",
            ris="T2",
        ),
    ] = ""
    year: Annotated[
        int | None,
        Field(
            Kind.YEAR,
            "year publicationyear pubyear conferenceyear yearpublished py",
            bibtex="year",
            ris="PY",
        ),
    ] = None
    url: Annotated[
        str | None,
        Field(
            Kind.ADDRESS,
            "url paperurl virtualsiteurl site link paperlink forumurl forumlink openreview "
            "openreviewurl absurl arxivurl arxiv html primarylocation.landingpageurl entryid doi "
            "pdfurl pdflink pdf links",
            bibtex="url",
            ris="UR",
        ),
    ] = None
    track: Annotated[
        str | None,
        Field(Kind.TEXT, "presentation presentationtype papertype track section", in_byline=True),
    ] = None
    keywords: Annotated[
        tuple[str, ...],
        Field(
            Kind.WORDS,
            "keywords keyword authorkeywords manualtags tags automatictags indexkeywords "
            "categories",
        ),
    ] = ()
    doi: Annotated[str | None, Field(Kind.TEXT, "doi externalids.doi ids.doi")] = None
    arxiv: Annotated[
        str | None, Field(Kind.TEXT, "arxiv arxivid externalids.arxiv eprint arxivurl journal doi")
    ] = None
    pdf: Annotated[
        str | None,
        Field(Kind.ADDRESS, "pdf pdfurl pdflink openaccesspdf.url primarylocation.pdfurl"),
    ] = None


FIELDS: dict[str, Field] = {
    name: annotation.__metadata__[0] for name, annotation in Details.__annotations__.items()
}

FieldValue = str | int | tuple[str, ...] | None


def details_of(holder: Details) -> dict[str, FieldValue]:
    """The value of each row of the table, in the table's order."""
    return {name: getattr(holder, name) for name in FIELDS}
