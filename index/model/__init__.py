"""What crosses the door: plain values that import nothing else of paperpane's."""

from index.model.browsing import (
    EVERYTHING,
    FOR_YOU,
    NEW,
    SORTS,
    AuthorsWork,
    Fold,
    Part,
    Place,
    Request,
    Row,
    Scope,
    ScoreRank,
    Shelf,
    Sort,
)
from index.model.exports import EXPORT_FORMATS, TO_SEE, ExportFormat, format_for
from index.model.fields import FIELDS, Field, FieldValue, Kind, is_known
from index.model.marks import (
    DECISION_NAMES,
    DECISION_SIGNS,
    DECISIONS,
    DEFAULT_PROJECT,
    NO_MARKS,
    Brief,
    Decision,
    Marks,
    Project,
    Tally,
    tags_among,
)
from index.model.paper import (
    CITED_FIELDS,
    ET_AL,
    NOT_ACCEPTED,
    BibtexField,
    Edition,
    EntryType,
    Paper,
    Record,
    Session,
    Span,
    Style,
    WrittenEntry,
    WrittenField,
    hours,
)
from index.model.sources import (
    WAITING,
    Addition,
    FetchAccount,
    FileAccount,
    Mirrors,
    Options,
    Progress,
    Reporter,
    Skip,
    SourceFile,
)
