import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from index.model import Record
from index.sources import limits

PAPERS = [
    {"title": f"Paper {n}", "abstract": f"We show {n}.", "authors": [{"name": "A. Author"}]}
    for n in (1, 2, 3)
]
LINES = [json.dumps(paper) for paper in PAPERS]
ALL = ["Paper 1", "Paper 2", "Paper 3"]


def titles(loaded):
    return [record.title for record in loaded[0]]


def note(**content):
    return {
        "id": "n1",
        "forum": "n1",
        "content": {key: {"value": value} for key, value in content.items()},
    }


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(LINES),
        "".join(LINES),
        json.dumps(PAPERS, indent=2),
        json.dumps({"count": 3, "results": PAPERS}),
        json.dumps({"title": "My list", "papers": PAPERS}),
        json.dumps(dict(zip("abc", PAPERS, strict=True))),
        json.dumps([{"citingPaper": paper} for paper in PAPERS]),
        json.dumps(PAPERS[:1]) + json.dumps(PAPERS[1:]),
        "\n".join(json.dumps(paper, indent=1) for paper in PAPERS),
        json.dumps(
            {
                "title": {"0": ALL[0], "1": ALL[1], "2": ALL[2]},
                "abstract": {"0": "A.", "1": "B.", "2": "C."},
            }
        ),
        json.dumps({"title": ALL, "abstract": ["A.", "B.", "C."]}),
        "```json\n" + json.dumps(PAPERS, indent=1) + "\n```",
        "[" + ",\n".join(line[:-1] + ",}" for line in LINES) + ",\n]",
        "\n".join(line[:-1] + ", }" for line in LINES),
    ],
)
def test_papers_are_found_however_they_are_wrapped(load, text):
    records, report = load(text)
    assert ([record.title for record in records], report.skipped) == (ALL, [])


def test_a_conference_sites_events(load):
    event = {
        "id": 7,
        "name": "Paper 1",
        "authors": [{"id": 1, "fullname": "A. Author", "institution": "A Place"}],
        "abstract": None,
        "decision": "Accept (Oral)",
        "eventtype": "Poster",
        "virtualsite_url": "/virtual/2024/poster/7",
        "sourceurl": "https://openreview.net/group?id=ICML.cc/2024/Conference",
    }
    assert load(json.dumps({"count": 1, "results": [event]}))[0] == [
        Record(
            "",
            "Paper 1",
            authors=("A. Author",),
            venue="ICML",
            year=2024,
            url="https://icml.cc/virtual/2024/poster/7",
            track="Oral",
            affiliations=("A Place",),
        )
    ]


def test_openreview_decisions(load):
    notes = [
        note(title="In", venue="ICLR 2024 spotlight", venueid="ICLR.cc/2024/Conference"),
        note(
            title="Out",
            venue="Submitted to ICLR 2024",
            venueid="ICLR.cc/2024/Conference/Rejected_Submission",
        ),
        note(title="Gone", venueid="ICLR.cc/2024/Conference/Withdrawn_Submission"),
        {
            "content": {"title": "Old"},
            "details": {"directReplies": [{"content": {"decision": "Reject"}}]},
        },
        {"forum": "n1", "replyto": "n1", "content": {"title": "Official review"}},
    ]
    records, report = load(json.dumps({"notes": notes}))
    assert records == [
        Record(
            "",
            "In",
            authors=(),
            venue="ICLR",
            year=2024,
            url="https://openreview.net/forum?id=n1",
            track="Spotlight",
        )
    ]
    assert report.read == 4
    assert report.skipped == [
        ("notes, record 2", "rejected"),
        ("notes, record 3", "withdrawn"),
        ("notes, record 4", "rejected"),
        ("notes, record 5", "a review or comment, not a paper"),
    ]
    assert titles(load("\n".join(map(json.dumps, notes)), everything=True)) == [
        "In",
        "Out",
        "Gone",
        "Old",
    ]


def test_an_inverted_index(load):
    work = {
        "title": "T",
        "abstract_inverted_index": {"be": [1, 5], "To": [0], "or": [2], "not": [3], "to": [4]},
    }
    assert load(json.dumps(work))[0][0].abstract == "To be or not to be"


def test_our_own_export_gives_the_raw_text_and_its_marks(load):
    line = {
        "paperpane": {},
        "raw": "$x$ ",
        "text": "x",
        "headline": "x",
        "raw_title": None,
        "venue": "A 1",
        "mark": "keep",
    }
    assert load(json.dumps(line) + "\n")[0] == [
        Record("$x$ ", venue="A 1", backup=line, copied_at=1)
    ]


@pytest.mark.parametrize("value", ["NaN", '"a raw\ttab"', str(2**64)])
def test_what_scripts_write_beyond_strict_json_is_read(load, value):
    untidy = LINES[0][:-1] + f', "extra": {value}}}'
    records, report = load(f"[{untidy}, {LINES[1]}, {LINES[2]}]")
    assert ([record.title for record in records], report.skipped) == (ALL, [])


def test_lists_keyed_by_venue_take_it_from_the_key(load):
    records, _ = load(json.dumps({"ICML 2024": PAPERS[:1], "ICLR 2025": PAPERS[1:2]}))
    assert [(record.venue, record.year) for record in records] == [("ICML", 2024), ("ICLR", 2025)]


def test_a_bad_line_costs_only_itself(load):
    records, report = load(
        "\n".join([LINES[0][:20], LINES[0], "[1]", LINES[1], '{"id": 4}', LINES[2]])
    )
    assert [record.title for record in records] == ALL
    assert [skip.where for skip in report.skipped] == ["line 1", "line 3", "line 5"]


@pytest.mark.parametrize("place", [0, 1, 3])
@pytest.mark.parametrize(
    "broken",
    [
        '{"title": "A "b" c", "abstract": "D."}',
        '{"title": "\\alpha", "authors": [{"name": "B"}]}',
        "7",
        '{"title": "X"',
    ],
)
@pytest.mark.parametrize("around", ["[\n%s\n]", '{"notes": [%s]}'])
def test_a_bad_element_costs_only_itself(load, place, broken, around):
    records, report = load(around % ",\n".join([*LINES[:place], broken, *LINES[place:]]))
    assert ([record.title for record in records], len(report.skipped)) == (ALL, 1)


def test_a_document_that_is_cut_off_gives_what_is_whole(load):
    records, report = load(json.dumps({"results": PAPERS})[:-30])
    assert [record.title for record in records] == ALL[:2]
    assert [skip.reason for skip in report.skipped] == ["the JSON is cut off"]


def test_a_wrapper_past_the_record_limit_is_walked(load, monkeypatch):
    monkeypatch.setattr(limits, "RAW_RECORD", 20_000)
    records, _ = load(json.dumps({"venue": "NIPS", "year": 2018, "papers": PAPERS * 400}))
    assert (len(records), records[-1].venue, records[-1].year) == (1200, "NeurIPS", 2018)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[{"foo": 1, "bar": 2}]', "no title or abstract recognised; its fields are foo, bar"),
        ('{"data": [{"foo": 1}]}', "no title or abstract recognised; its fields are foo"),
        (
            '{"name": "x", "description": "A tool."}',
            "no title or abstract recognised; its fields are name, description",
        ),
        ("[]", "no papers in it"),
        ("[" * 5000, "nested deeper than the limit of 64 levels"),
    ],
)
def test_refusals(refusal, text, cause):
    assert refusal(text) == cause


TEXTS = st.text('ab {}[]",:\\\n', max_size=20).map(lambda text: f"A{text}z")


@given(st.lists(TEXTS, min_size=2, max_size=5), st.sampled_from([None, 1]), st.data())
def test_any_cut_keeps_the_records_before_it(load, abstracts, indent, data):
    parts = [
        json.dumps({"title": "T", "abstract": abstract}, indent=indent) for abstract in abstracts
    ]
    text = f"[{','.join(parts)}]"
    cut = data.draw(st.integers(len(parts[0]) + 1, len(text) - 1))
    whole = sum(len(",".join(parts[:count])) < cut for count in range(1, len(parts) + 1))
    records, report = load(text[:cut])
    assert ([record.abstract for record in records], len(report.skipped)) == (abstracts[:whole], 1)
