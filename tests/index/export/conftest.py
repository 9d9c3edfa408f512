import pytest

from index.export.marked_paper import MarkedPaper
from index.model import Marks, Paper, Span


@pytest.fixture(scope="session")
def titled():
    paper = Paper(
        "0123456789ab",
        "β-Sieve: Sifting with GPUs & 50% Less Sand",
        text="We sift sand in O(n²). See https://example.org/a_b.",
        raw="We **sift** sand in $O(n^2)$. See \\url{https://example.org/a_b.\x9b",
        title="β-Sieve: Sifting with GPUs & 50% Less Sand",
        raw_title=r"$\beta$-Sieve: Sifting with {GPUs} \& 50\% Less Sand",
        name="β-Sieve",
        authors=("É. van Author", "Writer, B."),
        venue="ICML",
        year=2026,
        url="https://example.org/paper",
        track="Oral",
        keywords=("sand",),
        links=("https://example.org/a_b",),
        spans=(Span(3, 7, "bold"), Span(27, 50, "link")),
        source="icml.bib",
    )
    times = {"to-read": "2026-01-03T00:00:00.000000Z", "old": "2026-01-04T00:00:00.000000Z"}
    stamps = {
        "decision": "2026-01-01T00:00:00.000000Z",
        "note": "2026-01-02T00:00:00.000000Z",
        "tags": times,
    }
    return MarkedPaper(paper, Marks("keep", "Try it.\nAsk for data.", ("to-read",)), stamps)


@pytest.fixture(scope="session")
def untitled():
    text = "We count pebbles."
    return MarkedPaper(
        Paper("ba9876543210", "counts pebbles", text, text, venue="ICLR", year=2026), Marks()
    )
