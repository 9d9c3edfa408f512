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
from index.model.fields import FIELDS, Field, FieldValue, Kind, details_of
from index.model.marks import DECISION_NAMES, DECISION_SIGNS, DECISIONS, Decision, Marks, tags_among
from index.model.overview import Overview, Share, Topic
from index.model.paper import Edition, Paper, Record, Span, Style
from index.model.progress import WAITING, Progress, Reporter
from index.model.sources import Addition, Mirrors, Options, Skip, SourceFile
from index.model.triage import Tally

__all__ = [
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
    "Decision",
    "Edition",
    "ExportFormat",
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
    "Share",
    "Shelf",
    "Skip",
    "Sort",
    "SourceFile",
    "Span",
    "Style",
    "Tally",
    "Topic",
    "details_of",
    "format_for",
    "tags_among",
]
