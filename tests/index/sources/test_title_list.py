"""An accepted-papers list, however it was copied."""

import textwrap
from itertools import product

import pytest

from tests.lists import abstract

PAPERS = [
    ("Replay of Old Gradients for Continual Learning", ["Ada Ames", "Bo Bell", "Zoë van Chu"]),
    ("Deep Tides", ["Di Dow"]),
    ("Is Attention, Alone, Enough?", ["Flo Fay", "Gus Gee"]),
    ("Mamba and Llama", ["Ivy Im", "J. R. Jay", "yu li"]),
    ("learning to rank: a survey", ["Kit Long", "Lu Young"]),
]


def pasted(*, title_first, numbered, gap, with_abstracts):
    blocks = []
    for number, (title, authors) in enumerate(PAPERS, 1):
        lines = [title, ", ".join(authors)][:: 1 if title_first else -1]
        lines[0] = f"{number}. " * numbered + lines[0]
        blocks.append(gap[1].join(lines + [abstract(number)] * with_abstracts))
    return "ICML 2026 Accepted Papers\n\n" + gap[0].join(blocks) + "\n"


def found(records):
    return [(record.title, list(record.authors)) for record in records]


@pytest.mark.parametrize("gap", [("\n", "\n"), ("\n\n", "\n"), ("\n\n", "\n\n")], ids=repr)
def test_either_order_with_or_without_numbers_and_abstracts(load, gap):
    for title_first, numbered, with_abstracts in product([True, False], repeat=3):
        text = pasted(
            title_first=title_first, numbered=numbered, gap=gap, with_abstracts=with_abstracts
        )
        records, report = load(text)
        assert (found(records), report.skipped) == (PAPERS, []), text
        assert records[1].abstract == abstract(2) * with_abstracts
        assert records[0].edition == ("ICML", 2026)


def test_wrapped_lines_affiliations_and_buttons(load):
    records, report = load(
        "Replay of Old Gradients for\nContinual Learning\nAda Ames (A Lab, Town), Bo Bell*,\n"
        f"Cy Chu1,2\n[pdf] [code]\n{textwrap.fill(abstract(1))}\n\n"
        "Orals\n\nDeep Tides\nDi Dow and Ed Eng\n\nCoffee break\n"
    )
    assert found(records) == [
        ("Replay of Old Gradients for Continual Learning", ["Ada Ames", "Bo Bell", "Cy Chu"]),
        ("Deep Tides", ["Di Dow", "Ed Eng"]),
    ]
    assert (records[0].abstract, records[1].track) == (abstract(1), "Oral")
    assert ["Coffee break" in skip.reason for skip in report.skipped] == [True]


@pytest.mark.parametrize(
    "item",
    [
        '<li><a href="https://example.org/p"><b>{}</b></a><br><i>{}</i></li>',
        "<p><strong>{}</strong> <em>{}</em></p>",
        '<li><a href="https://example.org/p">{}</a> <i>{}</i></li>',
        "<li>{} <em>{}</em></li>",
        "<dt>{}</dt><dd>{}</dd><dd><div>@InProceedings{{a,<br>author = {{Ames, Ada and Bell, Bo}},"
        "<br>year = {{2026}}<br>}}</div></dd>",
        "<tr><td>7</td><td>{}</td><td>{}</td></tr>",
    ],
)
def test_a_saved_page(load, item):
    items = "".join(item.format(title, ", ".join(authors)) for title, authors in PAPERS)
    records, report = load(
        "<!DOCTYPE html><html><head><script>a<b</script></head><body><nav>Home</nav>"
        f"<h1>ICML 2026 Accepted Papers</h1><p>These are the papers that we accepted.</p>{items}"
        "<footer>Some Site, Other Town</footer></body></html>"
    )
    assert (found(records), report.skipped, report.format) == (PAPERS, [], "html")
    assert records[0].url == ("https://example.org/p" if "href" in item else None)


@pytest.mark.parametrize("gap", ["\n", "\n\n"], ids=repr)
@pytest.mark.parametrize(
    "item",
    [
        "{0}\n{1}\nAbstract: " + abstract(1),
        "{0}\n{1}\nTide University, Institute of Sand, Norway",
        "{0}\nPoster Session 2, Tue 14:00, Hall B\n{1}",
        "{0}\n{1}; Proceedings of the 9th Meeting on Tides, PMLR 9:1-20\n[abs][Download PDF]",
        "[1] arXiv:2403.01234 [pdf, html, other]\n{0}\n{1}\nComments: 9 pages\nSubjects: Sand",
        "{1}\n{0}",
    ],
)
def test_what_stands_beside_a_title_and_its_authors(load, item, gap):
    items = [item.format(title, ", ".join(authors)) for title, authors in PAPERS]
    records, _ = load(gap.join(["ICML 2026 Accepted Papers", "Theory", "", *items]))
    assert found(records) == PAPERS
    assert records[0].abstract == abstract(1) * ("Abstract" in item)
    assert records[0].arxiv == ("2403.01234" if "arXiv" in item else None)


def test_authors_that_are_links_stay_together(load):
    items = "".join(
        f"<dt>{title}</dt><dd>{', '.join(f'<a>{name}</a>' for name in authors)}</dd>"
        for title, authors in PAPERS
    )
    assert found(load(f"<html><dl>{items}</dl></html>")[0]) == PAPERS


def test_a_committee_is_no_list_of_papers(refusal):
    offices = ("General Chairs", "Program Chairs", "Steering Committee")
    assert "committee" in refusal("\n\n".join(f"{office}\nAda Ames, Bo Bell" for office in offices))


def test_a_wrapped_abstract_with_a_line_of_names_stays_an_abstract(load):
    text = "Our sampler extends the chains named\nMetropolis Hastings, Gibbs Langevin\nto any tide."
    [record], report = load(f"ICML 2026 Papers\n\n{text}")
    assert (report.format, record.authors) == ("venue-list", ())


def test_titles_alone_are_not_paired_off(load):
    titles = ["Neural Tides", "Gaussian Reefs", "Ebb: A Tide", "Flo: A Reef", "Sandy: A Dune"]
    records, _ = load("ICML 2026 Papers\n\n" + "\n".join(titles))
    assert found(records) == [(title, []) for title in titles]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ICML 2026 Papers\n\n" + "DN 17\nZZ We sift sand.\nQQ Ames, A.\n\n" * 3, "tagged"),
        (
            "ICML 2026 Papers\n\n" + "Ames, A., & Bell, B. (2020). Tides. Sand, 1, 2.\n" * 3,
            "references",
        ),
        ("1. Sand. 2020.\n\nTides.\n\nAmes A.\n\nWe sift sand.\n\nPMID: 1\n", "PubMed's text"),
    ],
)
def test_other_text_is_refused_with_what_to_export(refusal, text, cause):
    assert cause in refusal(text) and "CSV instead" in refusal(text)
