"""How many entries of real bibliographies join the corpus's record of their paper."""

from dataclasses import replace

from index.identity.evidence import Evidence
from index.identity.links import holders_of_shared, links_of, title_essence
from index.identity.matcher import distance
from index.indexing.parts import Part
from index.indexing.works import families_of, works_of
from index.model import Options, Record
from index.model.ids import paper_id
from index.sources.read import read
from index.sources.report import Report
from tests.bench.common import CORPUS, read_lines, report
from tests.needs import SHARED_DATA

CITING = SHARED_DATA / "citing"


def records_in(path):
    return list(read(path, Options(), Report()))


def title(record):
    return title_essence(record.title or "")


def measure(name, corpus, bibliographies, target):
    """An entry counts if it joins, or if the corpus has its title, under whatever authors."""
    parts = [
        Part(source, position, "", paper_id(record), record)
        for source, records in enumerate([corpus, *bibliographies])
        for position, record in enumerate(records)
    ]
    titles = set(map(title, corpus))
    joined, apart = 0, 0
    for work in (work for family in families_of(parts) for work in works_of(family)):
        own = [part for version in work for part in version.parts]
        listed = [part.record for part in own if part.source == 0]
        for entry in (part.record for part in own if part.source):
            joined += bool(listed)
            apart += not listed and title(entry) in titles
            if listed and title(entry) != title(listed[0]):
                print(f"  '{entry.title}' joined '{listed[0].title}'")
    detail = f"{joined} of {joined + apart}"
    report(f"{name}, joined", joined / (joined + apart), target, detail, at_least=True)


def labelled_as_bibtex(path):
    """The references that are labelled as sound."""
    entries = []
    for line in read_lines(CITING / "labelled.jsonl.gz"):
        if line["valid"]:
            fields = line["fields"]
            authors = [name.replace("et al.", "others") for name in fields.get("authors", ())]
            values = {name: fields.get(name) for name in ("title", "year", "doi", "pages")}
            values |= {"author": " and ".join(authors), "booktitle": fields.get("venue")}
            text = ", ".join(f"{name}={{{value}}}" for name, value in values.items() if value)
            entries.append(f"@inproceedings{{{line['key']}, {text}}}\n")
    path.write_text("".join(entries), encoding="utf-8")
    return path


def siblings_joined(corpus):
    """Cites each paper as a preprint, and counts the papers of other titles that would take it."""
    count = 0
    links = {place: set(links_of(record)) for place, record in enumerate(corpus)}
    pairs = {(a, b) for holders in holders_of_shared(links) for a in holders for b in holders}
    for one, other in ((corpus[a], corpus[b]) for a, b in pairs):
        if title(one) != title(other):
            entry = Record("", one.title, authors=one.authors, venue="arXiv", year=one.year)
            cited = Evidence([replace(entry, is_from_bibliography=True)])
            count += distance(cited, Evidence([other])).is_one_work
    return count


def run(work):
    corpus = records_in(CORPUS)
    real = [*sorted(CITING.glob("*.bib")), CITING / "manuscript" / "biblio.bib"]
    measure("six real bibliographies", corpus, map(records_in, real), 0.97)
    held_out = records_in(labelled_as_bibtex(work / "labelled.bib"))
    measure("sound labelled references", corpus, [held_out], None)
    report("citations that a sibling would take", siblings_joined(corpus), 0)
