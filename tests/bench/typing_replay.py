"""Every keystroke of 30 titles, each answered with the top 50, the total and the venues' counts."""

import random
import re
import sqlite3
import time

import tantivy

from tests.bench.common import CORPUS, open_library, percentile, read_lines, report

TITLES = 30
TOP = 50


def keystrokes(titles):
    return [
        title[:end]
        for title in titles
        for end in range(1, len(title) + 1)
        if re.search(r"\w", title[:end])
    ]


def sampled_titles(count=TITLES):
    return random.Random(0).sample([paper["title"] for paper in read_lines(CORPUS)], count)


def split(query):
    """The finished words, and the one being typed."""
    words = re.findall(r"[^\W_]+", query.lower())
    return (words[:-1], words[-1]) if query[-1].isalnum() else (words, None)


def paperpane_engine(home):
    library = open_library(home)

    def answer(query):
        listing = library.search(query)
        return listing.results.ordered(TOP), len(listing), listing.editions()

    return answer


def fts5_engine(path):
    is_new = not path.exists()
    db = sqlite3.connect(path)
    if is_new:
        db.execute(
            "CREATE VIRTUAL TABLE papers USING "
            "fts5(title, abstract, content='', tokenize='porter unicode61')"
        )
        db.execute("CREATE TABLE venues (id INTEGER PRIMARY KEY, venue TEXT)")
        for number, p in enumerate(read_lines(CORPUS)):
            db.execute(
                "INSERT INTO papers (rowid, title, abstract) VALUES (?, ?, ?)",
                (number, p["title"], p["abstract"]),
            )
            db.execute("INSERT INTO venues VALUES (?, ?)", (number, f"{p['venue']} {p['year']}"))
        db.execute("INSERT INTO papers (papers) VALUES ('optimize')")
        db.commit()

    def answer(query):
        words, last = split(query)
        match = " ".join([*(f'"{word}"' for word in words), *[f'"{last}"*'] * bool(last)])
        top = db.execute(
            "SELECT rowid FROM papers(?) ORDER BY rank LIMIT ?", (match, TOP)
        ).fetchall()
        counts = db.execute(
            "SELECT venue, count(*) FROM papers(?) JOIN venues ON id = papers.rowid GROUP BY 1",
            (match,),
        )
        venues = dict(counts.fetchall())
        return top, sum(venues.values()), venues

    return answer


def tantivy_engine(path):
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("stems", tokenizer_name="en_stem")
    builder.add_text_field("words", index_option="basic")
    builder.add_text_field("venue", tokenizer_name="raw", fast=True)
    schema, is_new = builder.build(), not path.exists()
    path.mkdir(exist_ok=True)
    index = tantivy.Index(schema, str(path))
    if is_new:
        writer = index.writer(1_000_000_000, 1)
        for p in read_lines(CORPUS):
            text = f"{p['title']} {p['abstract']}"
            writer.add_document(
                tantivy.Document(stems=text, words=text, venue=f"{p['venue']} {p['year']}")
            )
        writer.commit()
        writer.wait_merging_threads()
        index.reload()
    searcher = index.searcher()

    def answer(query):
        words, last = split(query)
        parts = [index.parse_query(f'"{word}"', ["stems"]) for word in words]
        parts += [tantivy.Query.regex_query(schema, "words", f"{last}.*")] if last else []
        match = tantivy.Query.boolean_query([(tantivy.Occur.Must, part) for part in parts])
        found = searcher.search(match, TOP, count=True)
        return (
            found.hits,
            found.count,
            searcher.aggregate(match, {"v": {"terms": {"field": "venue", "size": 500}}}),
        )

    return answer


def timed(engines, queries):
    """Milliseconds for each engine and query. They take turns, so that load slows them alike."""
    times = [[] for _ in engines]
    for first in range(0, len(queries), 100):
        for answer, own in zip(engines, times, strict=True):
            for query in queries[first : first + 100]:
                start = time.perf_counter()
                answer(query)
                own.append((time.perf_counter() - start) * 1000)
    return times


def run(work):
    engines = [
        paperpane_engine(work / "full"),
        fts5_engine(work / "fts5.db"),
        tantivy_engine(work / "tantivy"),
    ]
    times = timed(engines, keystrokes(sampled_titles()))
    ours, fts5, peer = (percentile(own, 0.95) for own in times)
    report(
        "typing replay p95 / FTS5",
        ours / fts5,
        0.1,
        f"{ours:.1f} ms against {fts5:.1f}; {len(times[0])} keys",
    )
    report("typing replay p95 / tantivy", ours / peer, 1, f"{ours:.1f} ms against {peer:.1f}")
    ours, fts5, peer = (percentile(own, 0.5) for own in times)
    report(
        "typing replay median / FTS5",
        ours / fts5,
        1,
        f"{ours:.2f} ms against {fts5:.2f}; tantivy {peer:.2f}",
    )
