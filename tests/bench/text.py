"""Corpus-wide figures for readable text and names: `python -m tests.bench.text`.

With `--fit` it prints the table for index/text/name_weights.py instead (needs the `bench` extra).
"""

import argparse
import gzip
import json
import re
import time
import zlib
from collections import Counter

from index.text.headline.names import candidates, method_name
from index.text.headline.vocabulary import is_coined
from index.text.render.readable import render, render_line
from tests.needs import SHARED_DATA

CHRISTENING = re.compile(
    r"\b(?:call|called|named?|dubbed|termed|coined)\b"
    r"|(?:propose|introduce|present|develop)s? (?:the |an? )?(?:novel |new )?[A-Z]"
)
COMMAND = re.compile(r"\\[A-Za-z]")


def read_corpus(every=1):
    with gzip.open(SHARED_DATA / "corpus.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for number, line in enumerate(lines) if number % every == 0]


def read_seeds(data=SHARED_DATA):
    """Each raw abstract of the venue lists, with its acceptable names."""
    labels = json.loads((data / "seed-names.json").read_text(encoding="utf-8"))
    lists = [path.read_text(encoding="utf-8") for path in sorted((data / "seeds").iterdir())]
    lines = [line.strip() for text in lists for line in text.splitlines()]
    return [
        (next(line for line in lines if line.startswith(label["opening"])), label["names"])
        for label in labels
    ]


def is_held_out(title):
    return zlib.crc32(title.encode()) % 2 == 1


def titled_name(title, text):
    """The `Name` of a `Name: ...` title, where the abstract holds it too."""
    name, colon, _ = title.partition(": ")
    return name if colon and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) else None


def import_all(records):
    """What an import does with each paper's text: (title, text) pairs, the exceptions, and the CPU time."""
    papers, exceptions = [], 0
    started = time.process_time()
    for record in records:
        try:
            title, text = render_line(record["title"]), render(record["abstract"]).text
            for author in record["authors"]:
                render_line(author)
            method_name(text, title)
            papers.append((title, text))
        except Exception:
            exceptions += 1
    return papers, exceptions, time.process_time() - started


def report(records):
    papers, exceptions, seconds = import_all(records)
    left = sum(bool(COMMAND.search(text)) for _, text in papers)
    print(
        f"papers: {len(records):,}; exceptions: {exceptions}; {seconds / len(records) * 1000:.3f} ms a paper"
    )
    print(f"left with a backslash command: {left} ({left / len(records):.3%})")
    named = [(title, text, name) for title, text in papers if (name := titled_name(title, text))]
    for half, held_out in (("tuning", False), ("held-out", True)):
        results = [
            (name, method_name(text))
            for title, text, name in named
            if is_held_out(title) == held_out
        ]
        for kind, rows in (
            ("one-word", [row for row in results if " " not in row[0]]),
            ("all", results),
        ):
            right, none = (
                sum(name == found for name, found in rows),
                sum(found is None for _, found in rows),
            )
            print(
                f"{half} half, {kind} names: {right / len(rows):.1%} of {len(rows):,}; no name {none / len(rows):.1%}"
            )
    seeds = read_seeds()
    print(
        f"seed names: {sum(method_name(render(raw).text) in names for raw, names in seeds)} of {len(seeds)}"
    )


def choices(records):
    """From the tuning half: the clues of each candidate, and which is right (None for "no name")."""
    titles = [(render_line(record["title"]), record["abstract"]) for record in records]
    papers = [(title, render(raw).text) for title, raw in titles if not is_held_out(title)]
    users = Counter(word for _, text in papers for word in set(re.findall(r"[\w-]+", text)))
    for title, text in papers:
        if name := titled_name(title, text):
            found = candidates(text)
            if name in found:
                yield list(found.values()), list(found).index(name)
        elif ":" not in title and not CHRISTENING.search(text):
            # An abstract that christens nothing and uses only words that others use is taken to have no name.
            found = candidates(text)
            if all(users[word] > 2 for name in found for word in name.split() if is_coined(word)):
                yield list(found.values()), None


def fit(records):
    """A conditional logit in which "no name" scores zero."""
    import numpy as np
    from scipy import optimize, sparse

    examples = [(rows, right) for rows, right in choices(records) if rows]
    clues = sorted({clue for rows, _ in examples for row in rows for clue in row})
    # candidates x clues, with a last column of ones; `paper` and `chosen` have one entry a candidate.
    holds = sparse.csr_array(
        [[*(clue in row for clue in clues), True] for rows, _ in examples for row in rows]
    )
    paper = np.array([number for number, (rows, _) in enumerate(examples) for _ in rows])
    chosen = np.array([place == right for rows, right in examples for place in range(len(rows))])

    def loss(weights):
        scores = holds @ weights
        totals = 1 + np.bincount(paper, np.exp(scores))
        slope = holds.T @ (np.exp(scores) / totals[paper] - chosen)
        return np.log(totals).sum() - scores[chosen].sum() + weights @ weights, slope + 2 * weights

    weights = np.round(
        optimize.minimize(loss, np.zeros(len(clues) + 1), jac=True, method="L-BFGS-B").x * 10
    )
    print(f"EVEN_ODDS = {-int(weights[-1])}\nWEIGHTS = {{")
    for weight, clue in sorted(zip(weights, clues, strict=False), reverse=True):
        print(f'    "{clue}": {int(weight)},')
    print("}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--fit", action="store_true", help="fit the name weights on the tuning half"
    )
    parser.add_argument(
        "--every", type=int, default=1, metavar="N", help="read every Nth paper only"
    )
    options = parser.parse_args()
    (fit if options.fit else report)(read_corpus(options.every))
