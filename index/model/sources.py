"""Where papers come from, how their import is going, and what became of each file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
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


# It is only inherited from, and every start would pay for methods that are never called.
@dataclass(init=False, repr=False, eq=False)
class FileAccount:
    """What the user is told of reading one file. The index stores it as it is."""

    format: str = ""
    encoding: str | None = None  # only if it is not Unicode
    as_read: str = ""  # a piece of a line by which to check that encoding
    read: int = 0  # its papers, rejected and withdrawn ones too
    with_abstract: int = 0
    skipped: list[Skip] = field(default_factory=list)  # Of very many, the last stands for the rest.
    skip_count: int = 0  # listed or not
    first: str = ""  # the first paper that was taken, as it was understood
    lacking: Mapping[str, int] = field(default_factory=dict)  # "a year", and how many have none


@dataclass(kw_only=True)
class SourceFile(FileAccount):
    path: str
    merged: int  # of its papers, those that an earlier record holds too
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


class Progress(NamedTuple):
    label: str
    fraction: float
    papers: int = 0


WAITING = Progress("Waiting for another import to finish", 0)


class Reporter:
    """Hears how an import or a download is going. This one keeps it to itself."""

    def say(self, message: str) -> None:
        pass

    def show(self, progress: Progress) -> None:
        pass

    def finish(self) -> None:
        """The job has ended, well or not."""
