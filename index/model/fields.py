"""The table of a paper's fields, apart from its title and abstract. A new field is one new row.

A row is read from files, stored in the index, merged across sources, printed as JSON and written
to the exports. Its name is its JSON key and its CSV column, so it can never change once released.
What some lists tell of an author's person, such as gender, has no row and is never read.
"""

from dataclasses import dataclass
from enum import Enum
from typing import Annotated, NamedTuple


class Kind(Enum):
    """What a field holds, which decides how it is parsed, cleaned and written."""

    TEXT = "one line of plain text"
    YEAR = "a year"
    ADDRESS = "a web address"
    PEOPLE = "a list of names"
    WORDS = "a list of short texts"
    SCORE = "the mean of some marks"
    COUNT = "a whole number, which may be 0"

    @property
    def is_list(self) -> bool:
        return self in (Kind.PEOPLE, Kind.WORDS)


class Field(NamedTuple):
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
    of_edition: bool = False
    """Whether it holds for one venue and year only, so that a preprint's is not the paper's."""


# It is only inherited from, and every start would pay for methods that are never called.
@dataclass(frozen=True, slots=True, kw_only=True, init=False, repr=False, eq=False)
class Details:
    """What a record and a paper have in common."""

    authors: Annotated[
        tuple[str, ...],
        Field(
            Kind.PEOPLE,
            "authorsparsed authors author authornames authorname authorlist authorships "
            "speakersauthors paperauthors creators authorstring authorfullnames speakers "
            "presenters authorshipsauthor au",
            ris="AU",
        ),
    ] = ()
    venue: Annotated[
        str,
        Field(
            Kind.TEXT,
            "venue conference conferencename conf venuename booktitle containertitle "
            "publicationtitle proceedingstitle sourcetitle journal journaltitle journalname "
            "journalbook "
            "publication publicationvenue eventtitle primarylocation.source "
            "primarylocation.rawsourcename hostvenue publishedin server",
            ris="T2",
        ),
    ] = ""
    year: Annotated[
        int | None,
        Field(
            Kind.YEAR,
            "year publicationyear pubyear conferenceyear yearpublished publishedyear py",
            bibtex="year",
            ris="PY",
        ),
    ] = None
    url: Annotated[
        str | None,
        Field(
            Kind.ADDRESS,
            "url paperurl virtualsiteurl site link paperlink forumurl forumlink openreview "
            "openreviewurl venueurl absurl arxivurl arxiv html oa primarylocation.landingpageurl "
            "entryid doi pdfurl pdflink pdf links",
            bibtex="url",
            ris="UR",
        ),
    ] = None
    track: Annotated[
        str | None,
        Field(
            Kind.TEXT,
            "presentation presentationtype papertype track section",
            in_byline=True,
            of_edition=True,
        ),
    ] = None
    keywords: Annotated[
        tuple[str, ...],
        Field(
            Kind.WORDS,
            "keywords keyword authorkeywords manualtags tags automatictags indexkeywords "
            "categories",
        ),
    ] = ()
    doi: Annotated[
        str | None, Field(Kind.TEXT, "doi externalids.doi ids.doi externalids", ris="DO")
    ] = None
    arxiv: Annotated[
        str | None, Field(Kind.TEXT, "arxiv arxivid externalids.arxiv eprint arxivurl journal doi")
    ] = None
    pdf: Annotated[
        str | None,
        Field(Kind.ADDRESS, "pdf pdfurl pdflink openaccesspdf.url primarylocation.pdfurl"),
    ] = None
    code: Annotated[
        str | None, Field(Kind.ADDRESS, "code codeurl codelink github githuburl githubrepo pwccode")
    ] = None
    score: Annotated[
        float | None,
        Field(
            Kind.SCORE,
            "rating ratings recommendation score scores reviewscores avgrating averagerating "
            "meanrating avgscore averagescore meanscore",
            of_edition=True,
        ),
    ] = None
    citations: Annotated[
        int | None,
        Field(
            Kind.COUNT,
            "citations gscitation citationcount citedbycount citedby articlecitationcount "
            "timescited numcitations isreferencedbycount",
        ),
    ] = None
    area: Annotated[
        str | None, Field(Kind.TEXT, "area primaryarea subjectarea topic", of_edition=True)
    ] = None
    affiliations: Annotated[
        tuple[str, ...],
        Field(
            Kind.WORDS, "affiliations affuniquenorm aff authoraffiliations institutions affiliation"
        ),
    ] = ()
    entry_type: Annotated[
        str | None,
        Field(
            Kind.TEXT,
            "entrytype itemtype documenttype venuetype publicationtype publicationtypes "
            "documentidentifier typecrossref type",
            of_edition=True,
        ),
    ] = None
    container: Annotated[
        str | None,
        Field(
            Kind.TEXT,
            "container venuename booktitle containertitle proceedingstitle publicationtitle "
            "sourcetitle journal journaltitle journalname journalbook publicationvenue "
            "primarylocation.source hostvenue",
            of_edition=True,
        ),
    ] = None
    volume: Annotated[
        str | None,
        Field(
            Kind.TEXT,
            "volume biblio.volume journal.volume",
            bibtex="volume",
            ris="VL",
            of_edition=True,
        ),
    ] = None
    issue: Annotated[
        str | None,
        Field(Kind.TEXT, "issue biblio.issue", bibtex="number", ris="IS", of_edition=True),
    ] = None
    pages: Annotated[str | None, Field(Kind.TEXT, "pages page journal.pages", of_edition=True)] = (
        None
    )
    publisher: Annotated[
        str | None, Field(Kind.TEXT, "publisher", bibtex="publisher", ris="PB", of_edition=True)
    ] = None
    source_key: Annotated[
        str | None, Field(Kind.TEXT, "sourcekey citationkey citekey bibtexkey bibkey")
    ] = None


FIELDS: dict[str, Field] = {
    name: annotation.__metadata__[0] for name, annotation in Details.__annotations__.items()
}

FieldValue = str | int | float | tuple[str, ...] | None


def is_known(value: object) -> bool:
    """A count of 0 is known; an empty text or list is not."""
    return bool(value) or value == 0
