"""Corpus-wide figures for readable text, names and headlines: `python -m tests.bench.text`."""

import argparse
import gzip
import json
import re
import time
import zlib
from collections import Counter
from itertools import islice
from pathlib import Path
from statistics import mean
from typing import NamedTuple, TypedDict

from index.text.headline.compose import headline
from index.text.headline.main_sentence import main_sentence
from index.text.headline.names import method_name
from index.text.render.readable import render, render_line
from index.text.terms.analysis import is_content, stems_of
from index.text.word_kinds import is_coined
from tests.needs import SHARED_DATA

CHRISTENING = re.compile(
    r"\b(?:call|called|named?|dubbed|termed|coined)\b"
    r"|(?:propose|introduce|present|develop)s? (?:the |an? )?(?:novel |new )?[A-Z]"
)
COMMAND = re.compile(r"\\[A-Za-z]")
HEADLINE_EVERY = 5  # held-out papers
GLANCES = (43, 60)  # characters
LINK = re.compile(r"(?:://|github\.)\S+")
WORD = re.compile(r"[\w-]+")


class CorpusLine(TypedDict):
    title: str
    abstract: str
    authors: list[str]


class ReadablePaper(NamedTuple):
    title: str
    text: str

    @property
    def is_held_out(self) -> bool:
        return zlib.crc32(self.title.encode()) % 2 == 1

    @property
    def true_name(self) -> str | None:
        """The `Name` of a `Name: ...` title, where the abstract holds it too."""
        name, colon, _ = self.title.partition(": ")
        if colon and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", self.text):
            return name
        return None


def read_corpus(every: int) -> list[CorpusLine]:
    with gzip.open(SHARED_DATA / "corpus.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in islice(lines, 0, None, every)]


def read_seeds(data: Path = SHARED_DATA) -> list[tuple[str, list[str | None]]]:
    """Each raw abstract of the venue lists, with its acceptable names."""
    lines = []
    for path in sorted((data / "seeds").iterdir()):
        lines += [line.strip() for line in path.read_text(encoding="utf-8").splitlines()]
    seeds = []
    for label in json.loads((data / "seed-names.json").read_text(encoding="utf-8")):
        raw = next(line for line in lines if line.startswith(label["opening"]))
        seeds.append((raw, label["names"]))
    return seeds


def import_paper(line: CorpusLine) -> ReadablePaper:
    """Does what an import does with one paper's text."""
    title = render_line(line["title"])
    text = render(line["abstract"]).text
    for author in line["authors"]:
        render_line(author)
    method_name(text, title)
    return ReadablePaper(title, text)


def report(corpus: list[CorpusLine]) -> None:
    papers = []
    exceptions = 0
    started = time.process_time()
    for line in corpus:
        try:
            papers.append(import_paper(line))
        except Exception:
            exceptions += 1
    milliseconds = (time.process_time() - started) * 1000 / len(corpus)
    print(f"papers: {len(corpus):,}; exceptions: {exceptions}; {milliseconds:.3f} ms a paper")

    left = sum(1 for paper in papers if COMMAND.search(paper.text))
    print(f"left with a backslash command: {left} ({left / len(corpus):.3%})")
    report_names([each for each in named_or_nameless(papers) if each[0].is_held_out])
    report_headlines([paper for paper in papers if paper.is_held_out][::HEADLINE_EVERY])

    seeds = read_seeds()
    right = sum(method_name(render(raw).text) in names for raw, names in seeds)
    print(f"seed names: {right} of {len(seeds)}")


def report_names(labelled: list[tuple[ReadablePaper, str | None]]) -> None:
    answers = [(name, method_name(paper.text)) for paper, name in labelled]
    named = [(name, found) for name, found in answers if name]
    report_accuracy("held-out, one-word names", [each for each in named if " " not in each[0]])
    report_accuracy("held-out, all names", named)
    report_accuracy("held-out, papers with no name", [each for each in answers if not each[0]])


def report_accuracy(label: str, answers: list[tuple[str | None, str | None]]) -> None:
    total = len(answers)
    right = sum(found == true_name for true_name, found in answers)
    nameless = sum(found is None for _, found in answers)
    print(f"{label}: {right / total:.1%} of {total:,}; no name {nameless / total:.1%}")


def report_headlines(papers: list[ReadablePaper]) -> None:
    """The title is hidden, from the search for the name too."""
    named = [(paper.text, method_name(paper.text)) for paper in papers]
    started = time.process_time()
    headlines = [headline(text, name) for text, name in named]
    composed = time.process_time()
    for text, name in named:
        main_sentence(text, name)
    finished = time.process_time()
    print(
        f"headlines of {len(papers):,} held-out papers: "
        f"{(composed - started) * 1000 / len(papers):.2f} ms each; "
        f"main sentence {(finished - composed) * 1000 / len(papers):.2f} ms"
    )
    titles = [paper.title for paper in papers]
    openings = [paper.text for paper in papers]
    for label, lines in (("opening", openings), ("headline", headlines), ("title", titles)):
        for glance in GLANCES:
            shares = map(title_share, titles, (line[:glance] for line in lines))
            print(f"title words in {glance} characters of the {label}: {mean(shares):.3f}")


def title_share(title: str, shown: str) -> float:
    """How many of the title's content words are shown, compared as a search compares them."""
    wanted = set(filter(is_content, stems_of(title)))
    return len(wanted.intersection(stems_of(shown))) / max(len(wanted), 1)


def named_or_nameless(papers: list[ReadablePaper]) -> list[tuple[ReadablePaper, str | None]]:
    """Those whose name is known, and those that christen nothing and coin no word of their own."""
    papers_with = Counter(word for paper in papers for word in set(WORD.findall(paper.text)))
    own_words = {word for word, count in papers_with.items() if count <= 3 and is_coined(word)}

    def is_nameless(paper: ReadablePaper) -> bool:
        may_have_one = ":" in paper.title or CHRISTENING.search(paper.text)
        return not may_have_one and own_words.isdisjoint(WORD.findall(LINK.sub("", paper.text)))

    return [(paper, paper.true_name) for paper in papers if paper.true_name or is_nameless(paper)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="read every Nth paper")
    report(read_corpus(parser.parse_args().every))


if __name__ == "__main__":
    main()
