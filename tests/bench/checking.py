"""`check` on labelled references and real bibliographies, with the corpus and the field.

Needs pdflatex, bibtex, biblatex and biber.
"""

import re
import subprocess
import time
from collections import Counter
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from zlib import crc32

from index.export.latex import to_latex
from index.model.citing import Verdict
from index.model.ids import essence
from tests.bench.common import (
    CORPUS,
    PAPERPANE,
    environment,
    open_library,
    read_lines,
    report,
    report_ratio,
)
from tests.needs import SHARED_DATA

CITING = SHARED_DATA / "citing"
FIELD = SHARED_DATA / "field.jsonl.gz"
KINDS = {"H1": "titles", "H2": "authors", "H3": "venues", "H4": "years"}
RUNS = 7


def is_held_out(reference):
    """The rules were set on the other half."""
    return crc32(reference["key"].encode()) % 2 == 1


def in_latex(text):
    """Some of the labelled fields are in LaTeX already."""
    return text if "\\" in text and "{" not in text else to_latex(text, printed=False)


def as_bibtex(reference):
    fields = reference["fields"]
    authors = ["others" if name.startswith("et al") else name for name in fields.get("authors", [])]
    values = {
        "title": in_latex(fields.get("title", "")),
        "author": " and ".join(map(in_latex, authors)),
        "booktitle": in_latex(fields.get("venue", "")),
        "eprint": fields.get("arxiv_id"),
        **{name: fields.get(name) for name in ("year", "volume", "pages", "doi", "url")},
    }
    lines = [f"  {name} = {{{value}}},\n" for name, value in values.items() if value]
    return f"@inproceedings{{{reference['key']},\n{''.join(lines)}}}\n"


def held_papers():
    """Their titles and their lists of authors, to tell apart from the matcher what is held."""
    papers = [paper for path in (CORPUS, FIELD) for paper in read_lines(path)]
    titles = {essence(paper["title"]) for paper in papers}
    return titles, {(essence("".join(paper["authors"])), paper["year"]) for paper in papers}


def is_held(reference, titles, teams):
    fields = reference["fields"]
    if reference["error"].startswith("H1"):  # Its title is the error.
        return (essence("".join(fields["authors"])), fields.get("year")) in teams
    return essence(fields["title"]) in titles


def checked(home, references):
    path = home / "labelled.bib"
    path.write_text("\n".join(map(as_bibtex, references)), encoding="utf-8")
    library = open_library(home)
    entries = {entry.at.key: entry for entry in library.check([path]).entries}
    library.close()
    return entries


def keys_compiled(bibliography, tool):
    """Those that reach the .bbl, and LaTeX's errors over it."""
    packages = r"\usepackage[T1]{fontenc}\usepackage{amssymb,url}"
    if tool == "biber":
        packages += r"\usepackage{biblatex}\addbibresource{refs.bib}"
        body = r"\printbibliography"
    else:
        body = r"\bibliographystyle{plain}\bibliography{refs}"
    document = r"\documentclass{article}%s\begin{document}\nocite{*}%s\end{document}"
    latex = ["pdflatex", "-interaction=nonstopmode", "main"]
    with TemporaryDirectory() as folder:
        Path(folder, "refs.bib").write_bytes(bibliography)
        Path(folder, "main.tex").write_text(document % (packages, body))
        for command in (latex, [tool, "main"], latex):
            said = subprocess.run(command, cwd=folder, capture_output=True).stdout
        bbl = Path(folder, "main.bbl").read_text(errors="replace")
    return set(re.findall(r"\\(?:bibitem|entry)\{([^{}]*)\}", bbl)), said.count(b"\n! ")


def report_compiling(path, home):
    """Against the file as it was, of which some have errors of their own."""
    copy = home / "copy.bib"
    copy.write_bytes(path.read_bytes())
    export = [PAPERPANE, "--from", copy, "export", "source:copy.bib", "--format", "cite"]
    exported = subprocess.run(export, env=environment(home), capture_output=True).stdout
    subprocess.run([PAPERPANE, "check", "--fix", copy], env=environment(home), capture_output=True)
    for tool in ("bibtex", "biber"):
        keys, errors = keys_compiled(path.read_bytes(), tool)
        for name, content in {"export": exported, "--fix": copy.read_bytes()}.items():
            keys_after, errors_after = keys_compiled(content, tool)
            detail = f"of {len(keys)} keys; LaTeX's errors: {errors}, then {errors_after}"
            report(f"{path.name}, {name}, {tool}: lost", len(keys - keys_after), 0, detail)


def run(work):
    home = work / "checking"
    if not home.exists():
        subprocess.run([PAPERPANE, "add", CORPUS, FIELD], env=environment(home), check=True)
    references = list(filter(is_held_out, read_lines(CITING / "labelled.jsonl.gz")))
    entries = checked(home, references)
    titles, teams = held_papers()

    def share_flagged(name, some, target, *, at_least=True):
        verdicts = Counter(entries[each["key"]].verdict for each in some)
        flagged = verdicts[Verdict.ABSENT] + verdicts[Verdict.DIFFERS]
        detail = f"{flagged} of {len(some)}"
        report(f"check: {name}, flagged", flagged / len(some), target, detail, at_least=at_least)

    share_flagged("sound", [each for each in references if each["valid"]], 0.02, at_least=False)
    bad = [each for each in references if not each["valid"]]
    share_flagged("all bad", bad, None)
    share_flagged("of desk rejections", [each for each in bad if not each["error"]], None)
    held = [each for each in bad if (each["error"] or "")[:2] in KINDS]
    held = [each for each in held if is_held(each, titles, teams)]
    share_flagged("bad, of held papers", held, 0.93)
    for code, name in KINDS.items():
        share_flagged(f"  their {name}", [each for each in held if code in each["error"]], None)

    for path in [*CITING.glob("*.bib"), CITING / "manuscript" / "biblio.bib"]:
        report_compiling(path, home)

    def seconds(*arguments):
        start = time.perf_counter()
        subprocess.run([PAPERPANE, *arguments], env=environment(home), capture_output=True)
        return time.perf_counter() - start

    pairs = [
        (seconds("check", CITING / "gnn.bib"), seconds("search", "graph neural networks"))
        for _ in range(RUNS)
    ]
    report_ratio("check of 433 entries / a search", *map(median, zip(*pairs, strict=True)), 5)
