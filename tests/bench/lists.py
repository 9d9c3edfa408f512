"""How well lists are read: `python -m tests.bench.lists`.

Each layout is filled with papers of the corpus that the tagger was not trained on.
"""

import argparse
import random
import tempfile
import textwrap
import time
import zlib
from collections import Counter
from contextlib import suppress
from pathlib import Path

from index.errors import Problem
from index.model import Options
from index.sources.read import read
from index.sources.report import Report
from tests.bench.common import CORPUS, read_lines

HEADING = "ICML 2026 Papers\n\n"
TABLE = "| Paper | Authors | Pub. | Link |\n|---|---|---|---|\n"
# The top of the file, and one paper.
LAYOUTS = [
    ("# Reading\n\n", "{n}. **{title}.** {venue} {year}. [paper]({url})\n\n    *{authors}.*\n\n"),
    ("# Reading\n\n", "- **{title}**  \n  *{authors}*. [[pdf]({url})], {year}.03.\n"),
    ("# Reading\n\n", "- [{title}]({url}) - {authors}, {venue} {year}\n"),
    ("# Reading\n\n", "* {authors}. {year}. [{title}]({url}). In *Proceedings of {venue}*.\n"),
    ("# Reading\n\n", "- {title} ({venue} {year}) [[paper]({url})]\n"),
    ("# Reading\n\n", "- [{venue} {year}] {title} [[paper]]({url})\n"),
    ("# Reading\n\n", "- {title}.\n  [[pdf]]({url})\n  - {authors}. *{venue} {year}*\n\n"),
    ("# Reading\n\n", "**{title}** \\\n*{authors}* \\\n{venue} {year}. [[Paper]({url})]\n\n"),
    ("# Reading\n\n", '- {authors}, "{title}", {venue}, {year}. {url}\n'),
    ("# Reading\n\n", "## {title}\n\n{authors}\n\n{abstract}\n\n"),
    ("# Reading\n\n", "### [{title}]({url})\n\n**Authors:** {authors}\n\nAbstract: {abstract}\n\n"),
    (TABLE, "| {title} | {authors} | {venue} {year} | [link]({url}) |\n"),
    (HEADING, "{title}\n{authors}\n"),
    (HEADING, "{authors}\n{title}\n\n"),
    (HEADING, "{n}\t{authors}. {title}\n"),
    (HEADING, "{n}. {title} ({authors})\n"),
    (HEADING, "{title}\n{authors}\n{wrapped}\n\n"),
    ("<html><ul>", "<li><a href='{url}'>{title}</a> <i>{authors}</i></li>\n"),
    (HEADING, "{wrapped}\n\n"),
    (HEADING, "{wrapped_title}\n{wrapped}\n\n"),
    (HEADING, "{title}\n\n{abstract}\n\n"),
    ("", "{abstract}\n\n"),
]
FIELDS = ("title", "authors", "venue", "year", "abstract")


def is_held_out(text):
    return zlib.crc32(text.encode()) % 10 == 0


def written(paper, number):
    abstract = " ".join(paper["abstract"].split())
    return paper | {
        "n": number,
        "url": f"https://example.org/{number}.pdf",
        "authors": ", ".join(paper["authors"]),
        "abstract": abstract,
        "wrapped": textwrap.fill(abstract, 80, break_long_words=False),
        "wrapped_title": textwrap.fill(paper["title"], 80),
    }


def letters(value):
    return "".join(filter(str.isalnum, str(value or "")))


def judged(papers, layout, records):
    """Yields each field that the layout shows, with the paper and whether it was read rightly."""
    key = "title" if "{title}" in layout else "abstract"
    by_opening = {letters(getattr(record, key))[:25]: record for record in records}
    by_opening |= {letters(getattr(record, key)): record for record in records}
    shown = layout.replace("{wrapped}", "{abstract}").replace("wrapped_", "")
    for paper in papers:
        record = by_opening.get(letters(paper[key])) or by_opening.get(letters(paper[key])[:25])
        for field in FIELDS:
            if f"{{{field}}}" not in shown:
                continue
            found, right = getattr(record, field, None), paper[field]
            if field == "authors":
                found = list(found or ())
            elif field == "abstract":
                found, right = letters(found), letters(right)
            elif field == "title":
                right = " ".join(right.split()).rstrip(".")
            yield field, paper, found == right


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    generator = random.Random(parser.parse_args().seed)
    corpus = [p for p in read_lines(CORPUS) if is_held_out(p["title"]) and p.get("authors")]
    right, every = Counter(), Counter()
    for top, layout in LAYOUTS:
        papers = generator.sample(corpus, 500)
        text = "".join(layout.format(**written(paper, n)) for n, paper in enumerate(papers, 1))
        records = []
        with tempfile.TemporaryDirectory() as folder, suppress(Problem):
            path = Path(folder, "list")
            path.write_text(top + text, encoding="utf-8")
            start = time.process_time()
            records = list(read(path, Options(), Report()))
        seconds = time.process_time() - start
        verdicts = list(judged(papers, layout, records))
        wrong = Counter(field for field, _, is_right in verdicts if not is_right)
        every.update(field for field, _, _ in verdicts)
        right.update(field for field, _, is_right in verdicts if is_right)
        print(f"{layout!r:.60} {len(records)} papers, {seconds:.2f} s, wrong: {dict(wrong)}")
    for field in FIELDS:
        print(f"{field}: {right[field] / every[field]:.3f} of {every[field]:,}")


if __name__ == "__main__":
    main()
