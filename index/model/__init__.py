"""What crosses the door: plain values that import nothing else of paperpane's."""

from index.model.browsing import (
    EVERYTHING,
    SORTS,
    AuthorsWork,
    Fold,
    Place,
    Request,
    Scope,
    Shelf,
    Sort,
)
from index.model.exports import EXPORT_FORMATS, ExportFormat, format_for
from index.model.fields import FIELDS, Field, FieldValue, Kind, is_known
from index.model.marks import DECISION_NAMES, DECISION_SIGNS, DECISIONS, Decision, Marks, tags_among
from index.model.overview import Overview, ScoreRank, Share, Topic
from index.model.paper import (
    CITED_FIELDS,
    BibtexField,
    Edition,
    EntryType,
    Paper,
    Record,
    Span,
    Style,
)
from index.model.progress import WAITING, Progress, Reporter
from index.model.sources import Addition, FetchAccount, Mirrors, Options, Skip, SourceFile
from index.model.triage import Tally

__all__ = [
    "CITED_FIELDS",
    "DECISIONS",
    "DECISION_NAMES",
    "DECISION_SIGNS",
    "EVERYTHING",
    "EXPORT_FORMATS",
    "FIELDS",
    "SORTS",
    "WAITING",
    "Addition",
    "AuthorsWork",
    "BibtexField",
    "Decision",
    "Edition",
    "EntryType",
    "ExportFormat",
    "FetchAccount",
    "Field",
    "FieldValue",
    "Fold",
    "Kind",
    "Marks",
    "Mirrors",
    "Options",
    "Overview",
    "Paper",
    "Place",
    "Progress",
    "Record",
    "Reporter",
    "Request",
    "Scope",
    "ScoreRank",
    "Share",
    "Shelf",
    "Skip",
    "Sort",
    "SourceFile",
    "Span",
    "Style",
    "Tally",
    "Topic",
    "format_for",
    "is_known",
    "tags_among",
]
