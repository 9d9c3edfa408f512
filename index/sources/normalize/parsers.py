"""How each kind of field is parsed."""

from collections.abc import Callable

from index.model import FieldValue, Kind
from index.sources.normalize import values
from index.sources.normalize.authors import authors_of

PARSERS: dict[Kind, Callable[[object], FieldValue]] = {
    Kind.TEXT: values.line_of,
    Kind.YEAR: values.year_of,
    Kind.ADDRESS: values.address_of,
    Kind.PEOPLE: authors_of,
    Kind.WORDS: values.keywords_of,
    Kind.SCORE: values.score_of,
    Kind.COUNT: values.count_of,
}
