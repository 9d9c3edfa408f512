"""Queries with their right answers, for training the ranker and for judging it.

`topics.tsv` and `descriptions.tsv` are model-written and model-labelled. The first has a topic and
its landmarks' titles in each row. The second has a description from memory of a random paper of the
corpus, and the index's hash of its title.

A third of the papers are held out, and with each the queries that ask for it first.
"""

import random
import re
import zlib
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from index.indexing.contents.known_names import NAMES_FILE
from index.indexing.contents.schema import ACRONYM, ADDRESS, NAME, TEXT, TITLE
from index.search.query.sentence import content_words
from index.search.query.tree import Leaf
from index.store.evaluator import Evaluator
from index.text.render.readable import render_line
from index.text.terms.addresses import address_terms
from index.text.terms.analysis import STOP_WORDS, stems_of, title_term
from tests.bench.citations import STYLES, title_with_wrong_words, verbatim_words
from tests.bench.common import read_lines
from tests.needs import SHARED_DATA

HERE = Path(__file__).parent
LOOKUPS = SHARED_DATA / "lookups"
RELEVANCE = SHARED_DATA / "relevance"

_TERM = re.compile(r"\b[a-z-]+ [a-z-]+(?=[,.]| (?:for|of|to|that|in|with) )")


class Example(NamedTuple):
    kind: str
    query: str
    answers: dict[tuple[str, str], int]  # a grade, by the field and the term that find the paper
    is_held_out: bool

    def grades(self, papers):
        """By document."""
        postings = papers.snapshot.postings
        found = ((postings(*term).docs.tolist(), grade) for term, grade in self.answers.items())
        return {doc: grade for docs, grade in found for doc in docs}


def is_held_out(key):
    return zlib.crc32(key.encode()) % 3 == 0


def term_of(title):
    return title_term(render_line(title))


def example(kind, query, terms):
    return Example(kind, query, {(NAME, term): 1 for term in terms}, is_held_out(terms[0]))


def rows_of(path):
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]


def shared():
    """The nicknames and the vague memories are never trained on."""
    for row in read_lines(LOOKUPS / "names.jsonl"):
        yield example("names", row["query"], [term_of(row["title"])])
    for row in read_lines(LOOKUPS / "topics.jsonl"):
        yield example("reading lists", row["query"], list(map(term_of, row["titles"])))
    for row in read_lines(LOOKUPS / "questions.jsonl"):
        yield example(row["source"], row["query"], list(map(term_of, row["titles"])))
    for kind in ("nicknames", "vague"):
        for row in read_lines(LOOKUPS / f"{kind}.jsonl"):
            yield example(kind, row["query"].lower(), [term_of(row["title"])])._replace(
                is_held_out=True
            )


def topics():
    for query, *titles in rows_of(HERE / "topics.tsv"):
        yield example("topics", query, list(map(term_of, titles)))


def descriptions():
    for query, term in rows_of(HERE / "descriptions.tsv"):
        yield example("descriptions", query, [term])


def known_names():
    """For teaching it to find such papers without the table."""
    for name, *titles in rows_of(NAMES_FILE):
        yield example("known names", name.lower(), list(map(term_of, titles)))


def names_with_a_word(records):
    """`resnet depth`"""
    chance = random.Random(0)
    abstracts = {term_of(record["title"]): record["abstract"] for record in records}
    for name, title, *_ in rows_of(NAMES_FILE)[::5]:
        if abstract := abstracts.get(term_of(title)):
            word = chance.choice(plain_words(abstract))
            yield example("a name and a word", f"{name.lower()} {word}", [term_of(title)])


def plain_words(text):
    return content_words([Leaf(word) for word in text.lower().split() if word.isalpha()])


def made_from(papers, count):
    """Ways of asking for a random paper, so that those of every year and standing are answers."""
    chance = random.Random(0)
    usable = [
        paper
        for paper in papers
        if paper.title and paper.authors and len(plain_words(paper.title)) > 3
    ]
    for _ in range(count):
        for kind, ask in WAYS_TO_ASK.items():
            paper, other = chance.sample(usable, 2)
            if query := ask(paper, record_of(other), chance):
                yield example(kind, query, [title_term(paper.title)])


def record_of(paper):
    names = ("title", "authors", "venue", "year")
    return {"abstract": paper.text, **{name: getattr(paper, name) for name in names}}


def with_wrong_words(paper, other, chance):
    return title_with_wrong_words(record_of(paper), other, chance)


def miscited(paper, other, chance):
    title = with_wrong_words(paper, other, chance)
    return chance.choice(STYLES)(record_of(paper) | {"title": title})


def some_words(text, count, chance):
    words = plain_words(text)
    places = sorted(chance.sample(range(len(words)), min(count, len(words))))
    return " ".join(words[place] for place in places)


WAYS_TO_ASK = {
    "its name": lambda paper, _, __: paper.name and paper.name.lower(),
    "the start of its title": lambda paper, _, chance: paper.title[: chance.randrange(14, 40)],
    "words of its title": lambda paper, _, chance: some_words(paper.title, 3, chance),
    "words of its text": lambda paper, _, chance: " ".join(
        [some_words(paper.title, 3, chance), some_words(paper.text, 3, chance)]
    ),
    "a title with wrong words": with_wrong_words,
    "a citation with wrong words": miscited,
}


def quotations(papers, count):
    """It takes many, as most have one hit and so teach nothing."""
    chance = random.Random(0)
    for paper in chance.sample([paper for paper in papers if paper.title], count):
        query = verbatim_words(record_of(paper), chance, chance.randrange(5, 11))
        yield example("a quotation", query, [title_term(paper.title)])


def phrases(papers, count):
    """A term from a paper's text. In a small library it asks for that paper, of whatever year."""
    chance = random.Random(0)
    for paper in chance.choices([paper for paper in papers if paper.title], k=count):
        found = _TERM.findall(paper.text.lower())
        if terms := [term for term in found if STOP_WORDS.isdisjoint(term.split())]:
            query = chance.choice(terms).replace("-", " ")
            yield example("a phrase", query, [title_term(paper.title)])


def acronyms(papers):
    """Those that papers define, where the very first to spell one out has that in its title."""
    evaluator = Evaluator(papers.snapshot)
    for term, definitions in papers.snapshot.terms(ACRONYM).items():
        acronym, _, long_form = term.partition("=")
        stems = tuple(stems_of(long_form))
        if definitions < 2 or len(stems) < 3 or not acronym.isalnum():
            continue
        docs = evaluator.phrase(TEXT, stems).docs
        years = papers.facets.years(docs)
        first = docs[years == years.min(initial=9999)]
        if len(first) == 1 and evaluator.phrase(TITLE, stems).holds(first):
            yield example("an acronym", acronym, [title_term(papers.at(first.item()).title)])


def address_of(id):
    return f"https://x.example/{id}"


def collection(name):
    """Cranfield or SciFact, as records."""
    for doc in read_lines(RELEVANCE / name / "docs.jsonl.gz"):
        yield {"title": doc["title"], "abstract": doc["abstract"], "url": address_of(doc["id"])}


def judged(name):
    """Their queries share papers, so these are held out by the query."""
    answers = defaultdict(dict)
    for query, doc, grade in rows_of(RELEVANCE / name / "qrels.tsv"):
        answers[query][ADDRESS, *address_terms(address_of(doc))] = int(grade)
    for query in read_lines(RELEVANCE / name / "queries.jsonl"):
        yield Example(name, query["text"], answers[query["id"]], is_held_out(query["text"]))
