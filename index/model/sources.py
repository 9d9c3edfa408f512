"""Where papers come from, and what became of each file."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple


class Options(NamedTuple):
    """The flags of `add`. --venue and --year override what the file says."""

    venue: str | None = None
    year: int | None = None
    everything: bool = False
    project: str | None = None  # the key of the one that an export's decisions are put apart in
    predates_projects: bool = False  # It was added when the later of two notes simply won.
    encoding: str | None = None  # of the files that are not Unicode


class Mirrors(NamedTuple):
    """Base addresses of the public lists. The names are the keys of the config's [fetch] table."""

    papercopilot: str = "https://raw.githubusercontent.com/Papercopilot/paperlists/main"
    icml: str = "https://icml.cc"
    iclr: str = "https://iclr.cc"
    neurips: str = "https://neurips.cc"
    cvpr: str = "https://cvpr.thecvf.com"
    eccv: str = "https://eccv.ecva.net"
    papercopilot_lfs: str = "https://media.githubusercontent.com/media/papercopilot/paperlists/main"
    mlanthology: str = "https://raw.githubusercontent.com/rbnyng/mlanthology/main"
    acl: str = "https://raw.githubusercontent.com/acl-org/acl-anthology/master"
    arxiv: str = "https://rss.arxiv.org"
    arxiv_api: str = "https://export.arxiv.org"


class Skip(NamedTuple):
    """A record that was left out."""

    where: str
    reason: str


class SourceFile(NamedTuple):
    path: str
    format: str
    encoding: str | None  # only if it is not Unicode
    as_read: str  # a piece of a line by which to check that encoding
    read: int
    with_abstract: int
    merged: int  # of its papers, those that an earlier record holds too
    skipped: list[Skip]
    skip_count: int  # more than `skipped` lists, where there were very many
    first: str  # the first paper, as it was understood
    lacking: Mapping[str, int]  # "an abstract", and how many papers have none
    error: str | None  # why the whole file was refused


class Addition(NamedTuple):
    """What came of adding one path."""

    path: Path
    files: list[SourceFile]

    @property
    def gave_papers(self) -> bool:
        return any(file.error is None for file in self.files)


class FetchAccount(NamedTuple):
    """What came of one fetch."""

    summary: str
    files: list[SourceFile]  # those that have changed; all of them where one thing was asked for
    remarks: list[str]
    failures: list[str]  # one for each thing that was asked for and not got
