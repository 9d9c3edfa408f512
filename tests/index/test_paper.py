import json
import unicodedata

import pytest

from index.model import Paper, Record, Span
from index.model.ids import paper_id


@pytest.mark.parametrize(
    ("record", "id"),
    [
        (Record("We study $\\ell_2$ regression."), "69c1569f9ea3"),
        (Record("Schrödinger bridges, μP and 中文."), "3565f8fbcd1b"),
        (Record(title="Attention Is All You Need"), "5563e10cdb03"),
        (Record(title="???"), "a03b221c6c6e"),
    ],
)
def test_ids_never_change(record, id):
    assert paper_id(record) == id


@pytest.mark.parametrize(
    "variant",
    [
        "Naïve fine-\r\n  tuning works",
        "NAÏVE FINETUNING WORKS!",
        unicodedata.normalize("NFD", "Naïve ﬁne-tuning works."),
    ],
)
def test_an_id_survives_wrapping_case_and_encoding(variant):
    assert paper_id(Record(variant, title="Any title", venue="Any")) == paper_id(
        Record("Naïve fine-tuning works.")
    )


def test_a_paper_survives_json_and_unknown_keys():
    paper = Paper(
        "0" * 12,
        "A",
        "A b",
        authors=("X",),
        links=("https://example.org",),
        spans=(Span(0, 1, "bold"),),
    )
    assert Paper.from_packed(json.loads(json.dumps(paper.packed())) | {"later": 1}) == paper
