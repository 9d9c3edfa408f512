from dataclasses import replace
from xml.sax.saxutils import escape

from hypothesis import given
from hypothesis import strategies as st

from index.model import Record

META = "<meta><booktitle>Findings of the ACL: EMNLP 2020</booktitle><year>2020</year></meta>"


def volume(*papers):
    return (
        f"<collection><volume>{META}\n"
        + "".join(f"<paper>{paper}</paper>\n" for paper in papers)
        + "</volume></collection>"
    )


def test_an_anthology_paper(load):
    paper = (
        "<title><fixed-case>Q</fixed-case> & A</title>"
        "<author><first>A.</first><last>Author</last></author>"
        "<abstract>In <tex-math>x &lt; 2</tex-math> <i>caf&eacute;s</i>.</abstract>"
        "<url>2020.findings-emnlp.1</url>"
    )
    url = "https://aclanthology.org/2020.findings-emnlp.1"
    assert [replace(record, container=None) for record in load(volume(paper))[0]] == [
        Record(
            "In $x < 2$ cafés.",
            "Q & A",
            authors=("A. Author",),
            venue="EMNLP",
            year=2020,
            url=url,
            track="Findings",
            kept_whole=("Q",),
        )
    ]


def test_a_malformed_paper_costs_only_itself(load):
    records, report = load(volume("<title>A</title>", "<title>B<i></title>", "<title>C</title>"))
    assert ([record.title for record in records], report.skipped) == (
        ["A", "C"],
        [("line 3", "not valid XML (mismatched tag)")],
    )


def test_namespaces_do_not_count(load):
    records, report = load(
        '<feed xmlns="urn:atom" xmlns:dc="urn:dc"><entry rdf:about="a" xml:lang="en">'
        '<dc:title>Note: A</dc:title><summary xmlns="urn:own">We show.</summary></entry></feed>'
    )
    assert [(record.abstract, record.title) for record in records] == [("We show.", "Note: A")]
    assert report.skipped == []


def test_a_paper_nested_too_deep_costs_only_itself(load):
    deep = "<i>" * 64 + "B" + "</i>" * 64
    records, report = load(volume(deep, "<title>A</title>"))
    assert [record.title for record in records] == ["A"]
    assert report.skipped == [("line 2", "nested deeper than the limit of 64 levels")]


def test_a_cut_file_gives_what_is_whole(load):
    for cut in (10, 35):
        records, report = load(volume("<title>A</title>", "<title>B</title>")[:-cut])
        assert (records[0].title, [skip.reason for skip in report.skipped]) == (
            "A",
            ["the XML is cut off"],
        )


def test_refusals(refusal):
    entities = '<?xml version="1.0"?><!DOCTYPE c [<!ENTITY a "b">]>' + volume("<title>&a;</title>")
    assert refusal(entities) == "the XML declares entities, which are never expanded"
    assert (
        refusal("<shop><price>1</price></shop>")
        == "no title or abstract recognised; its fields are shop, price"
    )
    assert (
        refusal("<!DOCTYPE html><html><title>Not found</title></html>")
        == "a web page, not a list of papers; look on it for BibTeX or CSV to download"
    )


@given(
    st.lists(
        st.lists(st.sampled_from(["<paper>", "&amp;", "<!--", "é", " ", "]]>"])).map("".join),
        min_size=1,
    )
)
def test_any_escaped_text_is_read_back(load, texts):
    records, _ = load(volume(*(f"<abstract>A{escape(text)}z</abstract>" for text in texts)))
    assert [record.abstract for record in records] == [f"A{text}z" for text in texts]
