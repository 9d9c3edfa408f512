"""What crosses the door: plain values that import nothing else of paperpane's."""

from index.model.browsing import SORTS, Request, Sort
from index.model.exports import EXPORT_FORMATS, ExportFormat, format_for
from index.model.fields import FIELDS, Field, FieldValue, Kind, details_of
from index.model.marks import DECISIONS, Decision, Marks
from index.model.overview import Overview, Share, Topic
from index.model.paper import Edition, Paper, Record, Span, Style
from index.model.progress import WAITING, Progress
from index.model.sources import Mirrors, Options, Skip

__all__ = [
    "DECISIONS",
    "EXPORT_FORMATS",
    "FIELDS",
    "SORTS",
    "WAITING",
    "Decision",
    "Edition",
    "ExportFormat",
    "Field",
    "FieldValue",
    "Kind",
    "Marks",
    "Mirrors",
    "Options",
    "Overview",
    "Paper",
    "Progress",
    "Record",
    "Request",
    "Share",
    "Skip",
    "Sort",
    "Span",
    "Style",
    "Topic",
    "details_of",
    "format_for",
]
