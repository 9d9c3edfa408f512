"""Every command and flag, declared once: for the parser, the help and the shells' completion."""

from enum import Enum, auto
from typing import NamedTuple

from index.model import DECISIONS, EXPORT_FORMATS, SORTS
from tui.cli.arguments import (
    Argument,
    Completion,
    argument,
    encoding,
    flag,
    limit,
    names,
    path_argument,
    year,
)

VERSION = "0.2.0"  # The package takes its own from here.
SHELLS = ("bash", "zsh", "fish")

DEFAULT_LIMIT = 20


class UnknownProject(Enum):
    """What a command does where `--project` names none that exists."""

    STARTS_IT = auto()
    REFUSES = auto()  # Its answer would be that of an empty project.
    MENTIONS_IT = auto()


class Command(NamedTuple):
    module: str  # in tui.cli; it has a function of the command's name
    help: str
    examples: list[str]  # They end its `--help`, and a test parses them.
    arguments: tuple[Argument, ...] = ()
    unknown_project: UnknownProject = UnknownProject.MENTIONS_IT

    @property
    def takes_words(self) -> bool:
        """Then `-survey` is a word, not a flag."""
        return any(words in self.arguments for words in (_QUERY, _PAPER, _NOTE))


_JSON = flag("--json", "print one line of JSON")
_FIELDS = argument(
    "--fields",
    "print JSON, with only these keys of each paper, such as id,title,year",
    metavar="KEYS",
    type=names,
)
_QUERY = argument(
    "query",
    "words and filters; none means every paper",
    nargs="*",
    metavar="QUERY",
    offers=Completion.FILTERS,
)
_PAPER = argument("paper", "an id, a title, a link or any search", nargs="+", metavar="PAPER")
_NOTE = argument("text", "the new note; an empty one clears it", nargs="*", metavar="TEXT")
_ID = argument("id", "a paper's id, or any unique start of it", metavar="ID")
_LIMIT = argument(
    "--limit",
    f"how many papers to print; 0 for all (default: {DEFAULT_LIMIT})",
    metavar="N",
    short="-n",
    default=DEFAULT_LIMIT,
    type=limit,
)

_SORT = argument("--sort", "the order of the results", choices=SORTS)
_LIKE = path_argument(
    "--like",
    "a draft (LaTeX, Markdown or text) or any file of papers; - reads a text (repeatable)",
    "FILE",
    action="append",
)

GLOBAL_ARGUMENTS = (
    path_argument(
        "--from", "read just this file or folder (repeatable)", action="append", dest="only"
    ),
    argument(
        "--project",
        "keep decisions and saved searches apart under this name (or set PAPERPANE_PROJECT)",
        metavar="NAME",
        offers=Completion.PROJECTS,
    ),
    argument("--query", "open the reader on this search", metavar="QUERY", dest="first_query"),
    flag("--version", "print the version"),
)

COMMANDS = {
    "add": Command(
        "sources",
        "add files or folders to the library",
        ["add ~/Zotero/library.bib", "add accepted.csv --venue ICML --year 2026"],
        (
            path_argument("paths", "a file of papers, or a folder of them", nargs="+"),
            argument(
                "--venue",
                "their venue, whatever the files say",
                metavar="NAME",
                offers=Completion.VENUES,
            ),
            argument("--year", "their year, whatever the files say", metavar="N", type=year),
            flag("--all", "include rejected and withdrawn submissions"),
            argument(
                "--encoding",
                "of those that are not Unicode, such as cp1250 or big5",
                metavar="NAME",
                type=encoding,
            ),
        ),
        unknown_project=UnknownProject.STARTS_IT,
    ),
    "remove": Command(
        "sources",
        "take added paths out of the library; the files and your marks stay",
        ["remove ~/Zotero/library.bib"],
        (path_argument("paths", "a path that was added", nargs="+"),),
    ),
    "sources": Command(
        "sources", "list the library's files, and what was skipped in them", ["sources"], (_JSON,)
    ),
    "fetch": Command(
        "sources",
        "download conferences, arXiv's new papers or a file; alone, refresh them",
        ["fetch all", "fetch iclr 2020..2026", "fetch arxiv cs.LG cs.CL"],
        (
            argument(
                "what",
                "iclr 2026, iclr 2020..2026, all, arxiv cs.LG cs.CL, an arXiv id, or a web address",
                nargs="*",
                metavar="WHAT",
                offers=Completion.VENUES,
            ),
            flag("--quiet", "say nothing unless something fails, as cron wants"),
        ),
        unknown_project=UnknownProject.STARTS_IT,
    ),
    "venues": Command("searching", "count the papers of each venue", ["venues --json"], (_JSON,)),
    "search": Command(
        "searching",
        "search the library",
        [
            "search vaswani 2017",
            "search 'neural operator -survey year:2024..' -n 5",
            "search lora --fields id,title,year",
        ],
        (
            _QUERY,
            _LIMIT,
            flag("--any", "read the query as prose, and rank papers that hold any of its words"),
            _SORT,
            flag("--stdin", "answer one query a line of standard input"),
            _JSON,
            _FIELDS,
        ),
        unknown_project=UnknownProject.REFUSES,
    ),
    "show": Command(
        "searching",
        "print a paper; or several by their ids, which - reads one a line",
        ["show attention is all you need", "show dpo --raw"],
        (
            _PAPER,
            flag("--raw", "the abstract as its source has it"),
            flag("--copy", "also copy the abstract"),
            _JSON,
            _FIELDS,
        ),
        unknown_project=UnknownProject.REFUSES,
    ),
    "similar": Command(
        "searching",
        "list the papers most like one",
        ["similar dpo -n 5"],
        (_PAPER, _LIMIT, _JSON, _FIELDS),
        unknown_project=UnknownProject.REFUSES,
    ),
    "suggest": Command(
        "suggesting",
        "list the unjudged papers most like the kept ones, or like a draft",
        ["suggest venue:iclr26", "suggest --like draft.tex", "suggest --like -"],
        (
            _QUERY,
            _LIKE,
            flag("--all-projects", "for each project that has a taste"),
            _LIMIT,
            _JSON,
            _FIELDS,
        ),
        unknown_project=UnknownProject.REFUSES,
    ),
    "map": Command(
        "mapping",
        "map a topic: the papers to read first, its years, areas and authors",
        ["map speculative decoding", "map venue:icml26"],
        (_QUERY, _JSON),
        unknown_project=UnknownProject.REFUSES,
    ),
    "seen": Command(
        "marking", "clear is:new: the papers that are here now are news no more", ["seen"]
    ),
    "mark": Command(
        "marking",
        "keep, defer or skip papers",
        ["mark keep 3c096df2", "mark skip -"],
        (
            argument("decision", "none clears the decision", choices=(*DECISIONS, "none")),
            argument("ids", "the papers' ids; - reads one a line", nargs="+", metavar="ID"),
        ),
        unknown_project=UnknownProject.STARTS_IT,
    ),
    "note": Command(
        "marking",
        "print or set a paper's note",
        ["note 3c096df2 compare with ours", "note 3c096df2"],
        (_ID, _NOTE),
    ),
    "tag": Command(
        "marking",
        "print, add or remove papers' tags",
        ["tag 3c096df2 to-read", "tag - --remove to-read"],
        (
            argument("id", "a paper's id; more may follow; - reads one a line", metavar="ID"),
            flag("--remove", "remove the tags"),
            argument("tags", "one word each", nargs="*", metavar="TAG"),
        ),
    ),
    "key": Command(
        "marking",
        "print or change a paper's citation key",
        ["key 3c096df2", "key 3c096df2 imagenet"],
        (_ID, argument("key", "the new key", nargs="?", metavar="KEY")),
    ),
    "export": Command(
        "citing",
        "write papers out, with their notes and tags; - reads their ids, one a line",
        ["export is:kept -f cite -o refs.bib", "export dpo -n 10 -f list", "export -"],
        (
            _QUERY,
            argument(
                "--format",
                "default: by the file's suffix, or markdown",
                choices=EXPORT_FORMATS,
                short="-f",
            ),
            _SORT,
            argument(
                "--limit",
                "how many papers to write (default: all)",
                short="-n",
                metavar="N",
                type=limit,
            ),
            path_argument("--output", "write to this file", "FILE", short="-o"),
            flag("--force", "overwrite the file if it exists"),
        ),
        unknown_project=UnknownProject.REFUSES,
    ),
    "cite": Command(
        "citing",
        "print a paper's BibTeX entry, or its key in a bibliography",
        ["cite dpo", "cite vaswani 2017 --bib refs.bib"],
        (
            _PAPER,
            path_argument(
                "--bib", "print this file's key for it, adding an entry if it has none", "FILE"
            ),
            _JSON,
        ),
        unknown_project=UnknownProject.REFUSES,
    ),
    "check": Command(
        "citing",
        "check a bibliography against the library",
        ["check main.tex", "check refs.bib --fix"],
        (
            path_argument("files", "a .bib file, or a .tex file", "FILE", nargs="+"),
            flag("--fix", "upgrade preprints and correct what is certain, keeping a copy"),
            flag("--fetch", "ask arXiv for the ids that entries name"),
            _JSON,
        ),
    ),
    "projects": Command(
        "projects",
        "list, start, rename, remove or restore projects",
        ["projects", "projects start thesis --like draft.tex"],
        (
            argument(
                "words",
                "start NAME [SENTENCE...], rename OLD NEW, remove NAME or restore NAME",
                nargs="*",
                metavar="WORD",
                offers=Completion.PROJECTS,
            ),
            _LIKE,
            _JSON,
        ),
    ),
    "sync": Command(
        "marking",
        "keep marks, projects and keys the same on your machines, through a folder",
        ["sync ~/Sync/paperpane", "sync --off"],
        (
            path_argument(
                "folder",
                "one that Syncthing, Dropbox, git or rsync carries; needed once",
                "FOLDER",
                nargs="?",
            ),
            flag("--off", "forget the folder"),
        ),
    ),
    "mcp": Command(
        "agent_tools",
        "serve the library to a coding agent, on standard input and output",
        ["mcp", "mcp --project thesis"],
        unknown_project=UnknownProject.REFUSES,
    ),
    "doctor": Command("doctor", "check the library, the terminal and the clipboard", ["doctor"]),
    "completion": Command(
        "completion",
        "print a shell's completion script",
        ["completion bash"],
        (
            argument("shell", "the shell", choices=SHELLS, nargs="?"),
            argument(
                "--list",
                "print the words that the script offers",
                choices=[each.value for each in Completion if each is not Completion.PATHS],
            ),
        ),
    ),
}
