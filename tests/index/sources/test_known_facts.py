"""What sources know beside the text: links, scores, citations, areas, and how to search by them."""

import json

import pytest

from index.model import Record
from index.sources.normalize.values import count_of, score_of
from index.text.terms.addresses import derived_pdf
from tests.lists import record, write_records


@pytest.mark.parametrize(
    ("given", "known"),
    [
        ({"rating": "2;4;6", "rating_avg": [4, 1.6]}, {"score": 4}),
        ({"rating": "", "rating_avg": [5.5, 1.5]}, {"score": 5.5}),
        ({"rating_avg": [0, 0], "gs_citation": -1}, {"score": None, "citations": None}),
        ({"recommendation": "3;4", "presentation": "1;1"}, {"score": 3.5}),
        ({"score": 31.4, "is-referenced-by-count": 2}, {"score": None, "citations": 2}),
        ({"citationCount": 0, "citations": [{"paperId": "x"}]}, {"citations": 0}),
        ({"primary_area": "theory"}, {"area": "theory"}),
        ({"aff": ";A Place+A Lab, Town;A Place"}, {"affiliations": ("A Place", "A Lab, Town")}),
        ({"github": "github.com/a/b"}, {"code": "https://github.com/a/b"}),
        ({"github": "[![x](/x.svg) 4 more](https://paperswithcode.com/p)"}, {"code": None}),
        (
            {"github": "[![x](/x.svg) a/b](https://github.com/a/b)"},
            {"code": "https://github.com/a/b"},
        ),
        ({"pdf": "/pdf/1f.pdf"}, {"pdf": "https://openreview.net/pdf/1f.pdf"}),
        ({"Start Page": 3.0, "End Page": "9.0", "issue": 2.0}, {"pages": "3-9", "issue": "2"}),
        ({"pages": "3 – 9", "volume": 2}, {"pages": "3-9", "volume": "2"}),
        ({"gender": "M;F", "homepage": "https://example.org"}, {"url": None, "affiliations": ()}),
        (
            {"bibtex": "@inproceedings{\nown2020,\nbooktitle={Tides at Sea},pages={1--2}}"},
            {"source_key": "own2020", "container": "Tides at Sea", "pages": "1-2"},
        ),
        ({"bibtex": "@inproceedings{own, title={"}, {"source_key": None}),
    ],
)
def test_a_field_as_lists_write_it(load, given, known):
    [found], _ = load(json.dumps([{"title": "Tides", **given}]))
    assert {name: getattr(found, name) for name in known} == known


def test_the_reviews_of_a_note_give_its_score(load):
    replies = [{"content": {"rating": mark}} for mark in ("6: Weak accept", {"value": 3})]
    details = {"directReplies": replies, "replies": replies}
    [found], _ = load(json.dumps([{"content": {"title": "Tides"}, "details": details}]))
    assert found.score == 4.5


@pytest.mark.parametrize(
    ("value", "score"),
    [
        ("6,5", 6.5),
        ("6, 8", 7),
        ("3,5,7", 5),
        ("[3, 5]", 4),
        ("7/10", 7),
        ("6.25E+00", 6.25),
        ("６", 6),
        ("good", None),
        (1e99, None),
    ],
)
def test_scores(value, score):
    assert score_of(value) == score


@pytest.mark.parametrize(
    ("value", "count"),
    [("1,464", 1464), ("1.464", 1464), (12.0, 12), ("12,00", 12), ("1.5", None), (True, None)],
)
def test_counts(value, count):
    assert count_of(value) == count


PMLR = "https://proceedings.mlr.press"
NEURIPS = "https://papers.nips.cc/paper"
CVF = "https://openaccess.thecvf.com"


@pytest.mark.parametrize(
    ("page", "pdf"),
    [
        ("https://openreview.net/forum?id=a-B", "https://openreview.net/pdf?id=a-B"),
        (
            "https://aclanthology.org/2021.acl-long.3/",
            "https://aclanthology.org/2021.acl-long.3.pdf",
        ),
        (f"{CVF}/content/CVPR2021/html/A_paper.html", f"{CVF}/content/CVPR2021/papers/A_paper.pdf"),
        (f"{CVF}/content_iccv_2017/html/A.html", f"{CVF}/content_ICCV_2017/papers/A.pdf"),
        (f"{NEURIPS}/2017/hash/3f-Abstract.html", f"{NEURIPS}/2017/file/3f-Paper.pdf"),
        (f"{NEURIPS}/2023/hash/3f-Abstract.html", None),
        (f"{CVF}/content_cvpr_2018_workshops/w5/html/A.html", None),
        (f"{PMLR}/v63/a16.html", None),
        (f"{NEURIPS}/2023/hash/3f-Abstract-Own.html", f"{NEURIPS}/2023/file/3f-Paper-Own.pdf"),
        (f"{PMLR}/v37/a15.html", f"{PMLR}/v37/a15.pdf"),
        (f"{PMLR}/v70/a17a.html", f"{PMLR}/v70/a17a/a17a.pdf"),
        (
            f"{PMLR}/v235/a.html",
            "https://raw.githubusercontent.com/mlresearch/v235/main/assets/a/a.pdf",
        ),
        ("https://icml.cc/virtual/2026/poster/1", None),
    ],
)
def test_a_pdf_from_its_page(page, pdf):
    assert derived_pdf(Record(url=page)) == pdf


@pytest.fixture
def scored(cli, tmp_path):
    records = [record(n, rating=n + 2.25, citations=10**n // 10) for n in range(6)]
    records[1] |= {"area": "Theory->Optimization", "code": "https://example.org/c"}
    records[2] |= {"url": "https://arxiv.org/abs/2401.00001"}
    cli.ok("add", write_records(tmp_path / "scored.jsonl", records))
    cli.ok("add", write_records(tmp_path / "My Zotero.jsonl", [record(9), record(0)]))

    def numbers(*arguments):
        return [int(hit["title"][-2]) for hit in cli.json("search", *arguments)["hits"]]

    return numbers


def test_filters_and_sorts(scored):
    for query, found in {
        "score:>=6.25": [4, 5],
        "score:>6.25": [5],
        "score:<3": [0],
        "score:4": [2],
        "score:3..5": [1, 2],
        "score:>=": [0, 1, 2, 3, 4, 5],
        "-score:>3": [0, 9],
        "citations:0": [0],
        "citations:>1,000": [5],
        "citations:..10": [0, 1, 2],
        "area:optimi": [1],
        "source:zotero": [0, 9],
        "has:code": [1],
        "has:pdf": [2],
    }.items():
        assert scored(query) == found, query
    assert scored("--sort", "score") == scored("--sort", "citations") == [5, 4, 3, 2, 1, 0, 9]


def test_a_bad_range_gets_an_example(cli, scored):
    assert cli.json("search", "score:high")["notes"] == ["score:high: try >=7 or 6..8"]


def test_a_score_is_shown_with_its_standing_and_only_where_it_exists(cli, scored):
    def shown(number):
        return cli.ok("show", cli.one(f"topic{number}x")["id"]).out

    assert "score 7.25 (top 17%) · 10,000 citations" in shown(5)
    assert "score 2.25 (bottom 17%) · 0 citations" in shown(0)
    assert "score" not in shown(9) and "citations" not in shown(9)


def test_an_export_can_be_sorted_and_cut(cli, scored):
    out = cli.ok("export", "--format", "list", "--sort", "score", "--limit", 2).out
    assert out == "- On topic5x · ICLR 2025\n- On topic4x · ICLR 2025\n"


def test_a_score_belongs_to_its_edition_and_the_highest_count_stands(cli, tmp_path):
    rejected = record(1, decision="Reject", rating=3, citations=9)
    accepted = record(1, venue="ICML", citations=4)
    cli.ok("add", "--all", write_records(tmp_path / "a.jsonl", [rejected, accepted]))
    paper = cli.one("")
    assert (paper["venue"], paper["score"], paper["citations"]) == ("ICML", None, 9)
