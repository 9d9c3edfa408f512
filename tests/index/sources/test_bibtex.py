from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from index.model import Record
from index.sources.formats.bibtex.texvalues import without_protection


def test_an_untidy_file(load):
    records, report = load(r"""
        % @article{old, title = {Commented out}}
        @String{nips = "Advances in Neural " # {Information Processing Systems}}
        @comment{a note}
        @InProceedings(one,
          TITLE = "The {BERT} {\"U}ber-model",  % a remark, with a comma
          Author = {Author, A. and {Cats and Dogs Inc.} AND others}
          booktitle = nips # " 30", year = 2017,
          abstract = {Gains 5% on $\{x\}$, mail@{host}.},
          url = {https://example.org/a\_b},
        )
        @misc{one, abstract = {No title.}, howpublished = {ICML}, year = {2026}}
    """)
    assert [field[:2] for field in records[0].written.fields] == [
        ("title", r"The {BERT} {\"U}ber-model"),
        ("author", "Author, A. and {Cats and Dogs Inc.} AND others"),
        ("booktitle", "Advances in Neural Information Processing Systems 30"),
        ("year", "2017"),
        ("url", r"https://example.org/a\_b"),
    ]
    assert [replace(record, written=None) for record in records] == [
        Record(
            r"Gains 5% on $\{x\}$, mail@host.",
            r"The BERT {\"U}ber-model",
            authors=("Author, A.", "Cats and Dogs Inc."),
            venue="NeurIPS",
            year=2017,
            url="https://example.org/a_b",
            entry_type="inproceedings",
            container="Advances in Neural Information Processing Systems 30",
            source_key="one",
            is_from_bibliography=True,
            has_more_authors=True,
            bibtex_fields=(("url", "https://example.org/a_b"),),
            kept_whole=("BERT", "Über", "Cats and Dogs Inc."),
        ),
        Record(
            "No title.",
            venue="ICML",
            year=2026,
            entry_type="misc",
            source_key="one",
            is_from_bibliography=True,
            bibtex_fields=(("howpublished", "ICML"),),
        ),
    ]
    assert report.skipped == []


def test_an_unclosed_brace_costs_only_its_entry(load):
    records, report = load(
        "@misc{a, title={A}}\n@misc{b, title={B {x,\n year={2020}}\n@misc{c, title={C}}\n"
    )
    assert [record.title for record in records] == ["A", "C"]
    assert report.skipped == [("line 2", "not valid BibTeX (a brace or quote is not closed)")]


@pytest.mark.parametrize(
    "body",
    [
        "key, title = {A} % a remark\n, year = 2020",
        "key, year = 2020, % n = 3\n title = {A}",
        "key, title = {A}, year = 2020, % a last remark\n",
        "key, title = {A}\n year = 2020",
        "key, title = {A},, year = 2020",
        "title = {A}, year = 2020",
        r"key, title = {A}, file = {C:\papers\}, year = 2020",
        r"key, title = {A}, note = {A line.\\}, year = 2020",
        "key, title = {A}, note = {Pass\n@k (recall) rises.}, year = 2020",
    ],
)
def test_slips_in_an_entry_lose_nothing(load, body):
    records, report = load("@misc{" + body + "}")
    assert [(record.title, record.year) for record in records] == [("A", 2020)]
    assert report.skipped == []


@pytest.mark.parametrize(
    ("written", "venue"),
    [
        (r"\apj", "apj"),
        (r"Proc.~\CVPR", "CVPR"),
        (r"Sand \mbox{and} \texttt{Salt} in \LaTeX\xspace", "Sand and Salt in LaTeX"),
        (r"Sand\slash Salt Days of S\~{a}o~Paulo", "Sand/Salt Days of São Paulo"),
    ],
)
def test_a_command_in_a_venue_loses_no_words(load, written, venue):
    [record], _ = load(f"@article{{a, title = {{A}}, journal = {{{written}}}, year = 2020}}")
    assert record.venue == venue


def test_macros_cannot_multiply_without_end(load):
    doubling = "".join(f"@string{{m{n + 1} = m{n} # m{n}}}\n" for n in range(60))
    _, report = load('@string{m0 = "xxxx"}\n' + doubling + "@misc{a, title={A}}")
    assert report.skipped[0].reason == "not valid BibTeX (its macros expand past the limit)"


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("{{Deep} {N}ets}", "Deep Nets"),
        (
            r"\textbf{Big} {\em and} $x^{2}$ \href{a}{b} {C}",
            r"\textbf{Big} {\em and} $x^{2}$ \href{a}{b} C",
        ),
        (r"M{\o}ller, H\o{}g, 9{\%}", r"M{\o}ller, H\o{}g, 9\%"),
        (r"{{}$\mu$P} {open", r"$\mu$P {open"),
    ],
)
def test_only_protective_braces_go(value, expected):
    assert without_protection(value) == expected


BALANCED = st.recursive(
    st.text('ab ,="%#@()', max_size=8),
    lambda inner: st.lists(inner, max_size=3).map(lambda parts: f"{{{''.join(parts)}}}"),
)


@given(st.lists(BALANCED, min_size=1, max_size=4))
def test_any_balanced_value_stays_in_its_field(load, values):
    text = "".join(
        f"@misc{{k, note = {{{value}}}, title = {{T{n}}}}}\n" for n, value in enumerate(values)
    )
    assert [record.title for record in load(text)[0]] == [f"T{n}" for n in range(len(values))]
