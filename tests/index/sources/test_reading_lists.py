"""Lists that set a paper's title, authors, venue and links side by side, with no labels."""

import pytest

from index.model import Options
from index.sources.read import read
from index.sources.report import Report

PAPERS = [
    ("Forecasting Harbour Levels with Small Models", ("Ida Marsh", "Ben Okoro"), "ICLR", 2017),
    ("Can sparse cameras count moths?", ("Rui Vela", "Al Dorn", "Karin Lund"), "AAAI", 2019),
    ("TideNet: Learning to Sift, Sort and Weigh Sand", ("Zoë van Chu",), "ECAI", 2021),
]
PDF = "https://example.org/tides.pdf"
CODE = "https://github.com/example/tides"
LAYOUTS = [
    "1. **{title}.** {venue} {year}. [paper]({pdf}) [code]({code})\n\n    *{authors}.*\n\n",
    "- **{title}**  \n  *{authors}*. [[pdf]({pdf})], [[code]({code})], {venue} {year}.\n",
    "- [{title}]({pdf}) - {authors}, {venue} {year} ([code]({code}))\n",
    "* {authors}. {year}. [{title}]({pdf}). In *Proceedings of {venue}*. [[code]]({code})\n",
    "- **{title} ({venue} {year})**\n  - {authors}\n  - [[Paper]]({pdf})\n  - [[Code]]({code})\n\n",
    "**{title}** \\\n*{authors}* \\\n{venue} {year}. [[Paper]({pdf})] [[GitHub]({code})]\n\n",
    "### [{venue} {year}] {title}\n\n{authors}\n\n- Paper: {pdf}\n- Code: {code}\n\n",
    "**{title}**\n\n- {authors}\n- {venue} {year}\n- 论文：{pdf}\n- 代码：{code}\n\n",
    "* SandNet [[Paper]]({pdf}) [[Code]]({code})\n  * {authors}, “{title}”, {venue}, {year}.\n",
    "| [{title}]({pdf}) | {authors} | {venue} | {year} | [link]({code}) | [//]: #new\n",
]
TABLE = "| **Paper Title** | Authors | Conference/Journal | Year | Code |\n|-|-|-|-|-| \t\n"


def listed(layout):
    papers = [
        layout.format(
            title=title, authors=", ".join(names), venue=venue, year=year, pdf=PDF, code=CODE
        )
        for title, names, venue, year in PAPERS
    ]
    return TABLE * layout.startswith("|") + "".join(papers).replace("?.", "?")


def found(records):
    return [(record.title, record.authors, record.venue, record.year) for record in records]


@pytest.mark.parametrize("layout", LAYOUTS, ids=range(len(LAYOUTS)))
def test_layouts(load, layout):
    text = f"# Sand\n\nPull requests are welcome.\n\n## Sifting\n\n{listed(layout)}"
    records, report = load(text, "README.md")
    assert (found(records), report.skipped, report.format) == (PAPERS, [], "markdown")
    details = {(record.url, record.pdf, record.code, record.abstract) for record in records}
    assert details == {(PDF, PDF, CODE, "")}


@pytest.mark.parametrize("layout", ["{0}\t{2}. {1}", "{0}. {1} ({2})", "{1} - {2}"])
def test_a_title_and_its_authors_on_one_plain_line(load, layout):
    lines = [layout.format(n, paper[0], " and ".join(paper[1])) for n, paper in enumerate(PAPERS)]
    records, _ = load("\n".join(["TIDE 2024 Accepted Papers", *lines]))
    assert found(records) == [(title, names, "TIDE", 2024) for title, names, _, _ in PAPERS]


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("I. Marsh et al.", ["I. Marsh"]),
        ("Marsh, I., Okoro, B. K., & Lund, K.", ["Marsh, I.", "Okoro, B. K.", "Lund, K."]),
        ("Marsh, Ida, Ben Okoro, and Karin Lund", ["Marsh, Ida", "Ben Okoro", "Karin Lund"]),
        ("Marsh, Ida and Okoro, Ben", ["Marsh, Ida", "Okoro, Ben"]),
        ("Ida Marsh\\*, Ben Okoro<sup>1</sup> (Tide University)", ["Ida Marsh", "Ben Okoro"]),
    ],
)
def test_ways_to_write_authors(load, written, names):
    [record], _ = load(f"- **{PAPERS[0][0]}** [[pdf]({PDF})]\n  {written}\n")
    assert list(record.authors) == names


def test_a_heading_holds_for_its_section_alone(load):
    sections = ["## ICML 2020", "## 2021", "## Others"]
    items = [f"- [{title}](https://arxiv.org/abs/1901.00001)" for title, *_ in PAPERS]
    text = "\n\n".join(
        f"{heading}\n\n{item}" for heading, item in zip(sections, items, strict=True)
    )
    records, _ = load(f"# Sand\n\n{text}", "sand.md")
    editions = [("ICML", 2020), ("arXiv", 2021), ("arXiv", 2019)]
    assert [record.edition for record in records] == editions


def test_a_badge_or_an_arxiv_link_stands_in_for_a_venue_and_year(load):
    badge = "![](https://example.org/badge/ACL2024-orange)"
    link = "[abs](https://arxiv.org/abs/2301.00001)"
    records, _ = load(f"- **{PAPERS[0][0]}** {link} {badge}\n- **{PAPERS[2][0]}** {link}\n")
    assert [record.edition for record in records] == [("ACL", 2024), ("arXiv", 2023)]


def test_a_numbered_paper_is_not_lost_in_the_sentence_above_it(load):
    lines = [f"{n}\t{', '.join(paper[1])}. {paper[0]}" for n, paper in enumerate(PAPERS)]
    records, _ = load("\n".join(["This is the list of the papers that we accepted", *lines]))
    assert [record.title for record in records] == [title for title, *_ in PAPERS]


def test_a_topic_above_authors_is_not_taken_for_their_title(load):
    lines = [line for title, names, *_ in PAPERS for line in (", ".join(names), title)]
    records, _ = load("\n".join(["Deep Reinforcement Learning", *lines]))
    assert [(record.title, record.authors) for record in records] == [each[:2] for each in PAPERS]


def test_a_number_that_opens_a_wrapped_line_stays_in_the_abstract(load):
    text = "We propose a model that (1) forecasts the level of the harbour and\n(2) counts moths."
    [record], _ = load(f"{PAPERS[0][0]}\nIda Marsh, Ben Okoro\n{text}\n")
    assert record.abstract == text.replace("\n", " ")


def test_a_rule_ends_an_abstract(load):
    [record], _ = load(f"## {PAPERS[0][0]}\n\nAbstract: We sift.\n\n---\n\nThanks for reading.\n")
    assert record.abstract == "We sift."


def test_news_and_remarks_are_neither_papers_nor_abstracts(load):
    news = f"## News\n\n- We have released [Sifting Sand at Scale]({PDF}), so please try it!\n\n"
    remark = "    You should read this one first, before you install anything.\n\n"
    records, _ = load(f"# Sand\n\n{news}## Sifting\n\n{listed(LAYOUTS[0] + remark)}")
    assert (found(records), {record.abstract for record in records}) == (PAPERS, {""})


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("iclr2025.tex", "\\documentclass{article}\n\nWe sift sand with small models.\n", "LaTeX"),
        ("run.log", "2024-01-02 12:00:01 INFO server: started on port 80\n" * 5, "list of"),
        ("terms", "Permission is granted to copy this software, free of charge.\n", "list of"),
        (
            "news.md",
            "## Version 2\n\n- Fix a crash on start\n- Add an option for size\n",
            "list of",
        ),
        ("guide.txt", "Run the installer, and then open the settings of your editor.\n", "list of"),
    ],
)
def test_a_file_that_fits_no_shape_is_refused(refusal, name, text, cause):
    assert cause in refusal(text, name)


def bbl(*items):
    return "\n\n".join(["\\begin{thebibliography}{9}", *items, "\\end{thebibliography}\n"])


@pytest.mark.parametrize(
    "item",
    [
        "[Marsh \\& L{\\'e}ger(2022)Marsh\n and L{\\'e}ger]{tide}\nIda Marsh and Bo~L{\\'e}ger.\n"
        "\\newblock Sifting {S}and, twice.\n"
        "\\newblock In \\emph{Conference on Coasts}, pp.\\  1--12, 2022{\\natexlab{a}}.",
        "[{Marsh(2022)}]{tide}\nIda Marsh and Bo~L{\\'e}ger. 2022.\n"
        "\\newblock \\href {https://example.org/a} {Sifting Sand, twice}.\n"
        "\\newblock In \\emph{Conference on Coasts}, pages 1999--2010, Bergen.",
        "{tide}\nIda Marsh and Bo~L{\\'e}ger, ``Sifting Sand, twice,'' in \\emph{Conference on\n"
        "  Coasts}, vol.~3, 2022, pp. 1--12.",
        "{tide}\nIda Marsh and Bo~L{\\'e}ger, ``Sifting Sand, twice,'' in \\emph{Conference on\n"
        "  Coasts}.\\hskip 1em plus 0.5em minus 0.4em\\relax Ebb Press, 2022, pp. 1--12.",
        "{tide}\nIda Marsh and Bo~L{\\'e}ger. 2022.\n\\newblock \\enquote{Sifting Sand, twice.}\n"
        "\\newblock In \\textit{Conference on Coasts}, 1--12.",
        "{tide}\nIda Marsh and Bo~L{\\'e}ger,\n\\newblock ``Sifting Sand, twice'',\n"
        "\\newblock in {\\em Conference on Coasts}, 2022.",
    ],
    ids=["natbib", "acl", "ieee", "ieee with a publisher", "enquote", "quotes"],
)
def test_a_bbl(load, item):
    [record], report = load(bbl(f"\\bibitem{item}"), "iclr2025_conference.bbl")
    paper = ("Sifting Sand, twice", ("Ida Marsh", "Bo Léger"), "Conference on Coasts", 2022)
    assert (found([record]), record.source_key, report.format) == ([paper], "tide", "bbl")


@pytest.mark.parametrize(
    "text",
    [
        "% $ biblatex bbl format version 3.2 $\n\\entry{tide}{article}{}\n\\endentry\n",
        bbl("\\bibitem{tide} I. Marsh, Phys. Sand 12, 3 (2022)."),
        bbl(r"\bibitem{tide} Marsh, I. \newblock \APACrefYear{2022}. \newblock Sifting Sand."),
        bbl(r"\bibitem{tide} I. Marsh. \newblock \bibinfo{title}{Sifting Sand}. \newblock Ebb."),
        bbl(r"\bibitem{tide} Marsh, I.: Sifting Sand. \newblock In: Conference on Coasts."),
        bbl(r"\bibitem{tide} Marsh, I.: Sifting Sand. \newblock arXiv preprint arXiv:2304.00001."),
        bbl(r"\bibitem{tide} Marsh I \newblock (2022) Sifting Sand. \newblock Ebb."),
        bbl(r"\bibitem{tide} MARSH I. \newblock Sifting Sand[J]. \newblock Ebb, 2022."),
        bbl(r"\relax\bibitem{tide} Marsh, I. \emph{Ebb} \textbf{2022}, 1--12."),
    ],
)
def test_a_bbl_that_does_not_mark_its_titles_is_refused(refusal, text):
    assert "add the .bib" in refusal(text)


@pytest.mark.parametrize("edition", ["", ", 2nd~ed"])
def test_a_book_in_an_ieee_bbl(load, edition):
    publisher = r"\hskip 1em plus 0.5em minus 0.4em\relax Ebb Press, 2022, vol.~9."
    item = r"\bibitem{k} I.~Marsh, \emph{Sand on {Mars}}" + f"{edition}.{publisher}"
    [book], _ = load(bbl(item), "shelf.bbl")
    assert (book.title, book.authors, book.year) == ("Sand on Mars", ("I. Marsh",), 2022)
    assert book.venue == "shelf"


def test_a_few_odd_titles_do_not_put_a_bbl_in_doubt(load):
    titles = ["In Search of Sand", "``Why sand?'': A Reply", "Tides", "Reefs", "Dunes"]
    items = [rf"\bibitem{{k}} I. Marsh. \newblock {title}. \newblock 2022." for title in titles]
    records, _ = load(bbl("\n".join(items)))
    assert [record.title for record in records] == titles


def test_a_dash_in_a_bbl_stands_for_the_authors_before(load):
    items = {"Tides": "I.~Marsh and B.~Okoro", "Reefs": "------", "Dunes": "------"}
    text = "\n".join(rf"\bibitem{{k}} {who}, ``{title},'' 2022." for title, who in items.items())
    records, _ = load(bbl(text))
    assert [record.authors for record in records] == [("I. Marsh", "B. Okoro")] * 3


@pytest.mark.parametrize(
    ("printed", "english"),
    [
        ("Ida Marsh og Ben Okoro.", "Ida Marsh and Ben Okoro."),
        ("Ida Marsh und Ben Okoro.", "Ida Marsh and Ben Okoro."),
        (r"Marsh, Ida ; Okoro, Ben u.\,a.:", "Marsh, Ida ; Okoro, Ben et~al."),
    ],
)
def test_a_german_or_danish_bbl_has_the_same_authors(load, printed, english):
    def authors(who):
        [record], _ = load(bbl(rf"\bibitem{{k}} {who} \newblock Tides. \newblock Ebb, 2022."))
        return record.authors

    assert authors(printed) == authors(english)


def test_the_real_faults(shared):
    def papers(name):
        return list(read(shared / "citing" / name, Options(), Report()))

    def editions(name):
        return [record.edition for record in papers(f"faults/{name}")]

    assert editions("list_venue_after_title.md") == [("ICLR", 2017), ("AAAI", 2019)]
    assert editions("list_table_venue.md") == [("ICLR", 2025), ("NeurIPS", 2023)]
    assert [year for _, year in editions("iclr2025_conference.bbl")] == [2022, 2021]
    assert [
        (len(record.authors), record.year, bool(record.pdf), record.abstract)
        for record in papers("faults/list_authors_next_line.md")
    ] == [(3, 2024, True, ""), (2, 2024, True, "")]
    numbered = papers("faults/list_numbered_authors_first.txt")
    assert [(len(paper.title.split()), len(paper.authors) > 1) for paper in numbered] == [
        (5, True)
    ] * 40
    cited = {record.source_key: record for record in papers("mtid.bib")}
    pairs = [(record, cited[record.source_key]) for record in papers("mtid.bbl")]
    assert len(pairs) == 39
    for typeset, entry in pairs:
        assert typeset.title.lower() == entry.title.lower()
        assert len(typeset.authors) == len(entry.authors)
        # The .bib was brought up to date after it was typeset.
        assert typeset.edition == entry.edition or typeset.arxiv


def test_a_methods_name_may_be_a_fields_and_a_title_may_hold_a_star(load):
    titles = ["DATE: Dual Attention for Tide Estimation", "R*-tree: An Index for Harbour Charts"]
    items = [f"- **{title} (KDD 2020)**\n  - Ida Marsh, Ben Okoro\n" for title in titles]
    records, _ = load("# Tide papers\n\n" + "\n".join(items))
    assert [(record.title, len(record.authors)) for record in records] == [(t, 2) for t in titles]


def test_a_third_line_says_where_the_paper_appeared(load):
    paper = "**{}**\nIda Marsh, Ben Okoro\n[bioRxiv (2023)](https://doi.org/10.1101/{}) • [code](https://example.org)\n"
    titles = ["Forecasting Harbour Levels with Small Models", "Counting Moths with Sparse Cameras"]
    records, _ = load("# Tide papers\n\n" + "\n".join(map(paper.format, titles, (1, 2))))
    assert [(record.title, record.year) for record in records] == [(t, 2023) for t in titles]


def test_conferences_are_no_papers_and_a_year_may_precede_a_remark(load):
    remark = "This paper (and the one before it) gives a formula to decide when to sail."
    item = "* [{}](https://example.org/{}.pdf) (1997): " + remark + "\n"
    titles = ["Forecasting Harbour Levels with Small Models", "Counting Moths with Sparse Cameras"]
    fields = "- Natural Language Processing\n  * [ACL](https://example.org)\n\n## Classics\n"
    records, _ = load("# Tide papers\n\n" + fields + "".join(map(item.format, titles, (1, 2))))
    assert [(record.title, record.year) for record in records] == [(t, 1997) for t in titles]
