import pytest

from index.fetch.names import name_for


@pytest.mark.parametrize(
    "url, stem",
    [
        ("https://example.org/lists/ICML%202024%20Events.json", "ICML_2024_Events"),
        ("https://example.org/iclr/2026/papers.json.gz", "iclr2026-papers"),
        ("https://example.org/export?venue=nips&year=2025", "neurips2025-export"),
        ("https://www.example.org/2024/reading-group.bib", "reading-group"),
        ("https://example.org/..%2F..%2F%1B.bashrc", "download"),
        ("https://example.org/" + "x" * 400, "x" * 50),
        ("https://example.org", "download"),
    ],
)
def test_a_name_is_safe_and_keeps_the_hints(url, stem):
    assert name_for(url).split(".")[:-1] == [stem]


def test_an_address_has_one_name_and_shares_it_with_no_other():
    urls = [
        f"https://{host}.example/a.json?page={number}" for host in "ab" for number in range(200)
    ]
    assert len({name_for(url).lower() for url in urls}) == len(urls)
    assert name_for(urls[0]) == name_for(urls[0] + "#part")
