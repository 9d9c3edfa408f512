"""Writes lines as lists of papers have them, and as other documents do, with each part's kind.

Papers come from the shared data. Other prose and code come from Python's own library and from the
descriptions of the installed packages. A line is a list of stretches, each a text and its kind.
"""

import ast
import calendar
import re
import string
import sysconfig
import textwrap
from functools import cache
from importlib import metadata
from pathlib import Path

from index.model import Options
from index.sources.formats.lists.line import marked
from index.sources.formats.lists.tagger import LINK_END, LINK_START, LineKind
from index.sources.normalize.known_venues import VENUES
from index.sources.read import read
from index.sources.report import Report
from tests.bench.common import CORPUS, read_lines
from tests.bench.lists import is_held_out
from tests.needs import SHARED_DATA

TITLE, AUTHORS, VENUE, DATE, ABSTRACT, PROSE, ASIDE, NOISE = LineKind
LINK = f"{LINK_START}{{}}{LINK_END}"


def choices(text):
    """Parted by bars."""
    return [" ".join(choice.split()) for choice in text.split("|")]


# T is the title, A the authors, V the venue, D a date, L links, N a short name, X an aside and R
# a remark.
ORDERS = """TVL TVL TAV T T T T T T T T T A A A A A A A A TL TL TL TV TV TVL TVL TVL TA TA TA TAL
TAV TAVL TAVL TDAL TDA TVA TVAL TLA TLAV TLV TD TDL TADL AT AT AT ATV ATVL ATVL ADT ADTV ADTV ADTV
ADTVL ATVLX ATD VT VTL VTL VTAL DTL DTVL DNTL NTL NTVL VNTL TVLX TLX TLR TVLR TAR TR ATVLR AL ALD
ALD AV AV AVL AD AX VL VL V V D L L L X X X X NTL NTA""".split()
WRAPPINGS = {
    "T": ["{}"] * 7 + ["**{}**"] * 4 + ["**{}.**"] * 2 + [LINK] * 4
    + [f"**{LINK}**", LINK.format("**{}**"), '"{}"', '"{}."', "“{},”", '"**{}**."', "*{}*", "_{}_"],
    "A": ["{}"] * 12 + ["*{}*", "*{}*", "*{}.*", "_{}_", "({})", "**{}**", "by {}"],
    "V": ["{}"] * 6 + ["({})", "({})", "[{}]", "*{}*", "**{}**", "(**{}**)", "**[{}]**", "`{}`"]
    + [LINK, "**({})**"],
    "D": ["{}", "{}", "({})", "[{}]", "**{}**"],
    "N": ["[{}]", "**{}**", "({})", "**[{}]**", "`{}`"],
    "R": ["{}", "{}", "{}", "({})", "**({})**"],
    "X": ["{}", "{}", "({})", "**({})**", "[{}]"],
}  # fmt: skip
GAPS = [". "] * 6 + [", "] * 4 + [" - ", " - ", " – ", " — ", " | ", " | ", "; ", "\t", " · ", ": "]
BUTTONS = choices("""pdf | pdf | paper | paper | paper | code | code | abs | abstract | arxiv
    | arXiv | github | project | project page | website | homepage | slides | video | poster
    | bib | bibtex | supp | supplementary | openreview | download PDF | doi | software | html
    | ps | other | link | demo | blog | data | dataset | model | talk | PyTorch | TensorFlow
    | official code | citation | Python reference | paper link | notes | review | summary
    | page | web | Hugging Face""")
ASIDES = choices("""Preprint | Preprint | Oral | Spotlight | Poster | Best Paper Award | Highlight
    | Tech Report | Technical report | Under review | To appear | Long paper | Short paper
    | Outstanding paper | Coming soon | Honorable mention | ⭐ | 🔥 | ⭐⭐⭐ | :star: | :fire: | ✅
    | :star::star: | New | Equal contribution | Show details | Survey | 📄""")
SESSIONS = choices("""Poster Session {n} | Oral Session {n} | Session {n}A | Hall {letter}
    | Room {n} | {day} {n}:00 | {day} {n} {month} | {n}:30 - {n}:45 | {n} p.m. PDT
    | Exhibition Hall | Board {n} | Main Track | Industry Track | Short papers | Long Papers
    | Demo papers | Accepted papers | Regular papers | Full Papers | Posters | East Ballroom
    | Paper {n} | #{n} | {n}""")
INSTITUTIONS = choices("""University of {} | {} University | {} Institute of Technology | {} Labs
    | {} Research | Institute of {} | {} College | {} Inc. | {} Lab | Academy of {} | TU {}""")
MEETINGS = choices("""Proceedings of the {2}th Conference on {0}, PMLR {2}:1-{2}
    | Journal of {0}, {1} | {0}, {2}({2}), {2}–{2} | In Workshop on {0}, {1}
    | International Symposium on {0} ({1}) | IEEE Transactions on {0} {1}
    | Proceedings of the {2}th Annual Meeting on {0} | {0}, {2}, {2}-{2}, {1}""")
COUNTRIES = "USA China UK Germany France Japan Canada India Italy Spain Sweden Brazil Korea".split()
REMARKS = choices("""Contributed by {A}. | Maintained by {A} | Thanks to {A} for the help.
    | We release a new paper: "{T}". | Our paper {T} was accepted to {V}! | Code for "{T}" ({V}).
    | This is the official implementation of {T}. | Please cite {T} if you use this.
    | A curated list of papers on {t}. | This section contains the papers on {t}.
    | Must-read papers about {t} | Here are some resources for {t}. | Added {V} papers.
    | I should read more about {t}. | Ask {A} about {t}. | Remember to send {A} the draft.
    | Copyright (c) {D} {A} | Patch by {A}. | Written by {A} | Meeting with {A} on {D}
    | A good introduction to {t}. | I think that this is the best paper on {t}.
    | These are my notes from {V}. | Feel free to add your own work on {t}.""")
NOISES = choices("""{D} 12:0{n}:11 INFO {w}: {w} {w} done | [{n}.{n}] {w}: {w} {w} failed
    | {w} ({n}.{n}-{n}) unstable; urgency=low | {A} <{w}@example.org> | Version {n}.{n} ({D})
    | v{n}.{n}.{n} | {w} = {{{w} {w}}}, | @InProceedings{{{w}{n}, | {w}=={n}.{n}
    | author = {{{A}}}, | title = {{{T}}}, | booktitle = {{{V}}}, | year = {{{D}}}
    | \\{w}{{{w} {w}}} | /{w}/{w}/{w}.txt | {w}: {n}""")
SCRIPTS = [
    "абцдефгхийклмнопярстувшжыз",
    "αβψδεφγηιξκλμνοπϙρστθωςχυζ",
    "ecdfighjoklmnpärstvwüxzbyq",
    "的一是在不了有和人这中大为上个国我以要他时来用们生到",
]
_HEADING = re.compile(r"(?m)^#+ .{,40}$|^.{,40}(?=\n[-=~]{3,}$)")
_CODE = re.compile(r"(?m)^.*(?:[=_/{]|\w\(|:$|^[\w-]+: |import ).*")
_SENTENCE_END = re.compile(r"(?<=[a-z)][.?!]) (?=[A-Z])")


@cache
def papers():
    """Of machine learning, and of other fields."""
    ours = [*read_lines(CORPUS), *read_lines(SHARED_DATA / "field.jsonl.gz")]
    files = [*SHARED_DATA.glob("screening/*.gz"), *SHARED_DATA.glob("relevance/scifact/*.gz")]
    return ours, [paper for path in sorted(files) for paper in read_lines(path) if paper["title"]]


@cache
def exported():
    """The records of reference managers, for their venues and affiliations."""
    patterns = ("citing/*.bib", "formats/*.bib", "formats/*.csv", "formats/*.ris", "formats/pap*")
    paths = sorted(path for pattern in patterns for path in SHARED_DATA.glob(pattern))
    return [record for path in paths for record in read(path, Options(everything=True), Report())]


@cache
def documents():
    """Paragraphs of prose, and lines of anything else."""
    texts, others = [], []
    for path in sorted(Path(sysconfig.get_path("stdlib")).glob("*.py")):
        source = path.read_text(encoding="utf-8")
        tree = ast.parse(source)
        documented = (ast.Module, ast.ClassDef, ast.FunctionDef)
        nodes = [node for node in ast.walk(tree) if isinstance(node, documented)]
        texts += filter(None, map(ast.get_docstring, nodes))
        others += _CODE.findall(source)[::6]
    for package in sorted(metadata.distributions(), key=lambda package: package.name):
        names = [file for file in package.files or () if "dist-info" in str(file)]
        described = [name for name in names if re.match("METADATA|LICEN[CS]E", name.name)]
        texts += [name.read_text(encoding="utf-8")[:30_000] for name in described]
    prose = set()
    for paragraph in (part for text in texts for part in re.split(r"\n\s*\n|\n *[-*] ", text)):
        line = marked(" ".join(paragraph.split()).strip("#=-~*> ")).text
        is_plain = sum(map(str.isalpha, line)) > 0.7 * len(line)
        if is_plain and len(line.split()) > 4 and not paragraph.startswith(("#", "Metadata")):
            prose.add(line)
        else:
            lines = _HEADING.findall(paragraph) * 8 + _CODE.findall(paragraph)
            others += [marked(line.strip("#=-~*> ")).text for line in lines]
    return sorted(prose), [line.strip() for line in others if re.search("[a-z]{2}", line)]


class Writer:
    def __init__(self, random, *, held_out):
        self.random = random
        self.pick = random.choice
        self.ours, self.others = (
            [paper for paper in group if is_held_out(paper["title"]) == held_out]
            for group in papers()
        )
        self.prose, self.noise = (
            [text for text in group if is_held_out(text) == held_out] for group in documents()
        )
        self.people = [paper["authors"] for paper in self.ours if paper.get("authors")]
        self.journals = sorted({record.container for record in exported() if record.container})
        self.institutions = sorted({name for record in exported() for name in record.affiliations})

    def sometimes(self, share):
        return self.random.random() < share

    def number(self, most=30):
        return self.random.randint(1, most)

    def line(self):
        kinds = [self.listed, self.abstract, self.other_prose, self.other_line]
        [write] = self.random.choices(kinds, [62, 18, 13, 7])
        stretches = write()
        if write in (self.listed, self.abstract) and self.sometimes(0.04):
            return self.in_another_script(stretches)
        return stretches

    def in_another_script(self, stretches):
        letters = self.pick(SCRIPTS)
        table = str.maketrans(string.ascii_letters, letters + letters.upper())
        worded = (TITLE, AUTHORS, ABSTRACT)
        return [
            (text.translate(table) if kind in worded else text, kind) for text, kind in stretches
        ]

    def listed(self):
        writers = {"T": self.title, "A": self.authors, "V": self.venue, "D": self.date}
        writers |= {"L": self.links, "N": self.short_name, "X": self.aside, "R": self.remark}
        order = self.pick(ORDERS)
        stretches = [(f"{self.number(300)}\t", ASIDE)] * self.sometimes(0.02)
        stretches += [(f"**[{self.number(99)}]** ", ASIDE)] * self.sometimes(0.01)
        was_enclosed = False
        usual_gap = self.pick([". ", ". ", ", ", "", "", "", ""])
        is_unmarked = self.sometimes(0.5 if order == "T" else 0.15)
        for place, letter in enumerate(order):
            wrapping = self.pick(WRAPPINGS.get(letter, ["{}"]))
            if is_unmarked and letter != "N":
                wrapping = self.pick(["{}", "({})"]) if letter == "D" else "{}"
            opening, closing = wrapping.split("{}")
            is_set_off = was_enclosed or opening or letter == "L"
            gap = " " if is_set_off and self.sometimes(0.65) else usual_gap or self.pick(GAPS)
            if gap == ": " and order[place - 1] == "T":
                gap = ". "
            lead = "In " * (letter == "V" and opening == "*" and self.sometimes(0.5))
            stretches += [(gap * bool(place), ASIDE), (lead + opening, VENUE)]
            stretches += [*writers[letter](), (closing, ASIDE)]
            was_enclosed = closing or letter == "L"
        return [*stretches, ("." * self.sometimes(0.2), ASIDE)]

    def paper(self):
        return self.pick(self.others if self.sometimes(0.2) else self.ours)

    def title(self):
        title = " ".join(self.paper()["title"].split()).rstrip(".")
        if self.sometimes(0.12):
            title = " ".join(title.split()[-self.pick([1, 2, 2, 2, 3, 3, 4]) :])
            title = title[:1].upper() + title[1:]
        if self.sometimes(0.25):
            title = re.sub(r"(?<=[^:] )[A-Z][a-z-]+\b", lambda word: word[0].lower(), title)
        elif self.sometimes(0.04):
            title = self.pick([str.lower, str.upper, string.capwords])(title)
        return [(title, TITLE)]

    def authors(self):
        names = self.pick(self.people)[: self.pick([1, 2, 3, 5, 12, 12])]
        forms = ["{given} {family}"] * 12 + ["{dotted} {family}"] * 4
        forms += ["{family}, {dotted}", "{family}, {given}", "{family} {initials}"]
        form = self.pick(forms)
        written = [self.name(name, form) for name in names]
        if self.sometimes(0.06):
            written[0] = self.name(names[0], "{family}, {given}")
        if self.sometimes(0.1):
            few = self.pick([written[0], written[0], names[0].split()[-1], ", ".join(written[:3])])
            return [(few + self.pick([" et al.", ", et al.", " et al", " and others"]), AUTHORS)]
        between = self.pick([", "] * 10 + ["; ", " and ", " · "])
        last = self.pick([between] * 3 + [" and ", " and ", ", and ", " & ", ", & "])
        marks = self.pick([[""]] * 8 + [["", "*", "\\*", "†"], ["1", "2", "1,2"]])
        affiliation = self.pick([""] * 16 + [" ({})", " ({})", ", {};"])
        stretches = []
        for place, name in enumerate(written):
            gap = "" if not place else last if place == len(written) - 1 else between
            stretches.append((gap + name + self.pick(marks), AUTHORS))
            if affiliation:
                stretches.append((affiliation.format(self.institution()), ASIDE))
        return stretches

    def name(self, name, form):
        *given, family = name.split() or ["Anonymous"]
        if self.sometimes(0.08):  # Many surnames are ordinary words.
            family = self.word().capitalize()
        if self.sometimes(0.06):  # And many given names are short.
            given = [part[: self.random.randint(2, 3)] for part in given]
        initials = [part[0] for part in given]
        dotted = " ".join(f"{initial}." for initial in initials)
        name = form.format(
            given=" ".join(given), family=family, dotted=dotted, initials="".join(initials)
        )
        if self.sometimes(0.02):
            name = self.pick([str.lower, str.upper])(name)
        return (LINK if self.sometimes(0.02) else "{}").format(name.strip(", "))

    def word(self):
        return self.pick(re.findall("[a-z]{3,}", self.pick(self.prose)) or ["word"])

    def institution(self):
        if self.sometimes(0.6):
            return self.pick(self.institutions)
        name = self.pick([self.word().capitalize(), self.pick(self.people)[0].split()[-1]])
        country = f", {self.pick(COUNTRIES)}" * self.sometimes(0.3)
        return self.pick(INSTITUTIONS).format(name) + country

    def topic(self):
        words = self.pick(self.ours)["title"].split()[-self.number(4) :]
        return " ".join(words).lstrip(string.ascii_lowercase + " ") or "Science"

    def year(self):
        return self.random.randint(1985, 2030)

    def venue(self):
        year = self.year()
        if self.sometimes(0.06):
            return [(self.pick(MEETINGS).format(self.topic(), year, self.number()), VENUE)]
        if self.sometimes(0.12):
            number = f"{year % 100:02}{self.number(12):02}.{self.number(20000):05}"
            forms = (
                "arXiv | arxiv {0} | arXiv {0} | Arxiv, {0} | arXiv preprint arXiv:{1} | arXiv:{1}"
            )
            return [(self.pick(choices(forms)).format(year, number), VENUE)]
        if self.sometimes(0.3):
            name = self.pick(["", "", "In "]) + self.pick(self.journals)
            if self.sometimes(0.12):
                name = " ".join(self.topic().split()[-2:])
            volume, page = self.number(99), self.number(999)
            forms = "{0} {1} | {0} {1} | {0}, {1} | {0}, {2}, {3} | {0}, {2}({2}):{3}-{3}, {1}"
            forms += " | {0} {2}.{2} ({1}): {3}-{3} | {0}, pp. {3}–{3}, {1} | {0}, vol. {2}, {1}"
            return [(self.pick(choices(forms)).format(name, year, volume, page), VENUE)]
        name = self.pick([*VENUES, "NIPS"])
        if self.sometimes(0.3):
            letters = "".join(self.random.choices("ACCDEIIMPSSTWKLRN", k=self.random.randint(3, 5)))
            name = self.pick(["", "", "", "", "IEEE ", "ACM ", f"{name}/", f"{name}-"]) + letters
        forms = """{0} {1} | {0} {1} | {0} {1} | {0} {1} | {0} {1} | {0}{1} | {0}, {1} | {0}'{2:02}
            | {0} | {0}-{2:02} | {0} {1} Workshop | {0} {1} (Oral) | {0} {1} Spotlight | {1} {0}
            | In Proceedings of {0} {1} | Findings of {0} {1} | In {0}, {1} | Proc. {0} {1}
            | Accepted by {0} {1} | {0} ({1}) | {0}{2:02}
            | Proceedings of the 9th {0}, PMLR 9:1-20"""
        return [(self.pick(choices(forms)).format(name, year, year % 100), VENUE)]

    def date(self):
        month = self.number(12)
        name = self.pick([calendar.month_abbr, calendar.month_name])[month]
        forms = "{0} | {0} | {0} | {0}.{1} | {0}.{1:02} | {0}-{1:02}-{2:02} | {0}/{1:02} | {3} {0}"
        forms += " | {2} {3} {0} | {3} {2}, {0} | {1:02}/{0}"
        return [(self.pick(choices(forms)).format(self.year(), month, self.number(28), name), DATE)]

    def links(self):
        form = self.pick(
            [LINK, f"[{LINK}]", LINK.format("[{}]"), "[{}]", f"({LINK})", f"**{LINK}**"]
        )
        case = self.pick([str, str, str.title, str.upper])
        labels = [case(self.pick(BUTTONS)) for _ in range(self.pick([1, 1, 2, 2, 3]))]
        if self.sometimes(0.15):
            return [(LINK.format(""), ASIDE)]
        if self.sometimes(0.15):
            foreign = "".join(self.random.choices(self.pick(SCRIPTS), k=self.random.randint(2, 7)))
            label = self.pick([labels[0], foreign])
            return [(label + self.pick([": ", "："]) + LINK.format(""), ASIDE)]
        return [(self.pick([" ", " ", "", ", ", " | "]).join(map(form.format, labels)), ASIDE)]

    def short_name(self):
        if self.sometimes(0.2):
            return [(self.pick(ASIDES), ASIDE)]
        while True:
            name, colon, _ = self.pick(self.ours)["title"].partition(":")
            if colon and " " not in name:
                return [(name, ASIDE)]

    def aside(self):
        if self.sometimes(0.3):
            return [(self.pick(ASIDES), ASIDE)]
        if self.sometimes(0.1):
            return [(str(self.number(self.pick([30, 1500]))), ASIDE)]
        if self.sometimes(0.5):
            return [(", ".join(self.institution() for _ in range(self.number(2))), ASIDE)]
        form = ", ".join(self.random.sample(SESSIONS, self.number(3)))
        day, month = self.pick([*calendar.day_abbr, *calendar.day_name]), calendar.month_abbr[7]
        return [
            (form.format(n=self.number(), letter=self.pick("ABCDE"), day=day, month=month), ASIDE)
        ]

    def remark(self):
        if self.sometimes(0.5):
            return [(self.pick(_SENTENCE_END.split(self.pick(self.prose))), PROSE)]
        return [(self.pick(_SENTENCE_END.split(self.an_abstract())), ABSTRACT)]

    def an_abstract(self):
        return " ".join((self.paper().get("abstract") or "We show it.").split())

    def abstract(self):
        return [(self.excerpt(self.an_abstract()), ABSTRACT)]

    def other_prose(self):
        if self.sometimes(0.15):
            return [(self.filled(self.pick(REMARKS)), PROSE)]
        return [(self.excerpt(self.pick(self.prose)), PROSE)]

    def excerpt(self, text):
        """An opening, a sentence, or a line of it wrapped: often the first, as a title would be."""
        if self.sometimes(0.25):
            return text[:300]
        if self.sometimes(0.3):
            sentence = self.pick(_SENTENCE_END.split(text))[:300]
            cut = " ".join(sentence.split()[: self.random.randint(2, 8)]).rstrip(".,") + "."
            return cut if self.sometimes(0.2) else sentence
        lines = textwrap.wrap(text[:700], self.random.randint(40, 130)) or [text]
        return lines[0] if self.sometimes(0.5) else self.pick(lines)

    def other_line(self):
        if self.sometimes(0.2):
            return [(self.filled(self.pick(NOISES)), NOISE)]
        return [(self.pick(self.noise)[:300], NOISE)]

    def filled(self, form):
        def text_of(write):
            return "".join(text for text, _ in write())

        title = text_of(self.title)
        return form.format(
            A=text_of(self.authors),
            T=self.pick(["{}", LINK]).format(title),
            t=" ".join(title.lower().split()[-3:]),
            V=text_of(self.venue),
            D=text_of(self.date),
            n=self.number(9),
            w=self.word(),
        )
