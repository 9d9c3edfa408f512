import gzip
import json
import re
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pytest

from index.text.headline.compose import headline
from index.text.headline.names import method_name
from index.text.render.readable import render
from tests.bench.text import COMMAND, read_seeds


class Seed(NamedTuple):
    raw: str
    text: str
    names: list[str | None]


@pytest.fixture(scope="module")
def seeds(shared: Path) -> list[Seed]:
    return [Seed(raw, render(raw).text, names) for raw, names in read_seeds(shared)]


def test_venue_lists_keep_every_word_and_no_markup(seeds: list[Seed]) -> None:
    for raw, text, _ in seeds:
        words = re.findall(r"(?<![\\\w])[A-Za-z]{3,}", raw)
        assert [word for word in words if word not in text] == []
        assert not re.search(r"[\\${}`]|\*\w|\*\*|\b_", text)


def test_venue_list_names(seeds: list[Seed]) -> None:
    assert len(seeds) == 95
    assert sum(method_name(text) in names for _, text, names in seeds) >= 94


def test_venue_list_headlines_skip_the_background(seeds: list[Seed]) -> None:
    for _, text, _ in seeds:
        line = headline(text, method_name(text))
        assert 30 <= len(line) <= 160
        assert not re.search(r"^Recent|\b[Ww]e propose|^(?:\S+: )?[Aa] novel", line)


def test_a_corpus_sample_shows_hardly_any_commands(shared: Path) -> None:
    with gzip.open(shared / "corpus.jsonl.gz", "rt", encoding="utf-8") as lines:
        texts = [render(json.loads(line)["abstract"]).text for line in islice(lines, 0, 40_000, 10)]
    assert sum(bool(COMMAND.search(text)) for text in texts) < 0.005 * len(texts)
