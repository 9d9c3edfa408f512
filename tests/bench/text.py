"""Corpus-wide figures for readable text, names and headlines: `python -m tests.bench.text`.

With `--fit` it prints the constants of index/text/headline/naming/clue_weights.py instead, which
needs the `bench` extra.
"""

import argparse
import gzip
import json
import re
import time
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import mean
from typing import NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray

from index.search.analysis import stems_of
from index.search.tfidf import is_content
from index.text.headline.compose import headline
from index.text.headline.main_sentence import main_sentence
from index.text.headline.names import method_name
from index.text.headline.naming.candidates import name_candidates
from index.text.headline.naming.clues import Clue
from index.text.headline.word_kinds import is_coined
from index.text.render.readable import render, render_line
from tests.needs import SHARED_DATA

CHRISTENING = re.compile(
    r"\b(?:call|called|named?|dubbed|termed|coined)\b"
    r"|(?:propose|introduce|present|develop)s? (?:the |an? )?(?:novel |new )?[A-Z]"
)
COMMAND = re.compile(r"\\[A-Za-z]")
HEADLINE_EVERY = 5  # held-out papers
GLANCES = (43, 60)  # characters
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


class NameExample(NamedTuple):
    candidates: dict[str, set[Clue]]
    true_name: str | None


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
    report_names("tuning", [paper for paper in papers if not paper.is_held_out])
    report_names("held-out", [paper for paper in papers if paper.is_held_out])
    report_headlines([paper for paper in papers if paper.is_held_out][::HEADLINE_EVERY])

    seeds = read_seeds()
    right = sum(method_name(render(raw).text) in names for raw, names in seeds)
    print(f"seed names: {right} of {len(seeds)}")


def report_names(half: str, papers: list[ReadablePaper]) -> None:
    answers = []
    for paper in papers:
        if true_name := paper.true_name:
            answers.append((true_name, method_name(paper.text)))
    one_word = [(true_name, found) for true_name, found in answers if " " not in true_name]
    report_accuracy(f"{half} half, one-word names", one_word)
    report_accuracy(f"{half} half, all names", answers)


def report_accuracy(label: str, answers: list[tuple[str, str | None]]) -> None:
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


def tuning_examples(corpus: list[CorpusLine]) -> Iterator[NameExample]:
    papers = [paper for paper in map(import_paper, corpus) if not paper.is_held_out]
    papers_with_word: Counter[str] = Counter()
    for paper in papers:
        papers_with_word.update(set(WORD.findall(paper.text)))
    for paper in papers:
        if true_name := paper.true_name:
            candidates = name_candidates(paper.text)
            if true_name in candidates:
                yield NameExample(candidates, true_name)
        elif ":" not in paper.title and not CHRISTENING.search(paper.text):
            # If it christens nothing and coins only words that others use, it has no name.
            candidates = name_candidates(paper.text)
            coined = filter(is_coined, " ".join(candidates).split())
            if all(papers_with_word[word] > 2 for word in coined):
                yield NameExample(candidates, None)


def fit(corpus: list[CorpusLine]) -> None:
    """A conditional logit with a ridge penalty, in which "no name" scores zero."""
    from scipy import optimize, sparse  # type: ignore[import-untyped]

    rows = []
    example_numbers = []
    is_true_name = []
    for number, example in enumerate(tuning_examples(corpus)):
        for name, clues in example.candidates.items():
            rows.append([*(clue in clues for clue in Clue), True])
            example_numbers.append(number)
            is_true_name.append(name == example.true_name)
    has_clue = sparse.csr_array(rows)  # candidates x clues, and a last column of ones
    example_of = np.array(example_numbers)  # for each candidate, the abstract that it is from
    chosen = np.array(is_true_name)  # for each candidate, whether it is the right one

    def loss_and_slope(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = has_clue @ weights  # one for each candidate
        odds = np.exp(scores)
        total_odds = 1 + np.bincount(example_of, odds)  # one for each abstract; 1 is "no name"
        chances = odds / total_odds[example_of]
        loss = np.log(total_odds).sum() - scores[chosen].sum()
        slope = has_clue.T @ (chances - chosen)  # one for each weight
        return loss + weights @ weights, slope + 2 * weights

    start = np.zeros(len(Clue) + 1)
    fitted = optimize.minimize(loss_and_slope, start, jac=True, method="L-BFGS-B")
    *weights, intercept = [round(weight * 10) for weight in fitted.x]
    print(f"EVEN_ODDS = {-intercept}")
    print("WEIGHTS = {")
    for weight, clue in sorted(zip(weights, Clue, strict=True), reverse=True):
        print(f"    Clue.{clue.name}: {weight},")
    print("}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true", help="fit the weights on the tuning half")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="read every Nth paper")
    options = parser.parse_args()
    corpus = read_corpus(options.every)
    if options.fit:
        fit(corpus)
    else:
        report(corpus)


if __name__ == "__main__":
    main()
