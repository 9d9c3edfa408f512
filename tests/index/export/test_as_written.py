"""What came from BibTeX goes out as its author wrote it, and no key is lost without a word."""

import bibtexparser
import pytest

from index.export.latex_title import title_in_latex
from index.model import Paper
from index.text.render.readable import render_line
from tests.lists import record, write_records

TIDENET = "title = {TideNet: Forecasting Harbour Levels}, author = {Marsh, Ida and Okoro, Ben}"
PREPRINT = f"@article{{tidenet, {TIDENET}, journal = {{arXiv:2110.01234}}, year = 2021}}\n"
PUBLISHED = f"@inproceedings{{marsh22, {TIDENET}, booktitle = {{ICLR}}, year = 2022}}\n"


def parsed(text):
    entries = bibtexparser.parse_string(text).entries
    return {entry.key: {field.key: field.value for field in entry.fields} for entry in entries}


@pytest.fixture
def add(cli, tmp_path):
    def add(text, name="refs.bib"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        cli.ok("add", tmp_path / name)

    return add


@pytest.fixture
def listed(cli, tmp_path):
    title = "TideNet: Forecasting Harbour Levels"
    paper = record(1, title=title, authors=["Ida Marsh", "Ben Okoro"], year=2022)
    cli.ok("add", write_records(tmp_path / "iclr.jsonl", [paper]))


@pytest.mark.parametrize("export", [["-", "cite"], ["-", "bibtex"], ["source:refs.bib", "cite"]])
def test_fields_go_out_as_written(cli, add, export):
    fields = {
        "title": r"Bounds for $\ell_{1,\infty}$ on $\mathbb{R}^d$ with \textsc{Kelp}",
        "author": r"M{\" u}nster, Ada and Nguy{\~{\^e}}n, Đức and D{\k{a}}browski, P. and others",
        "journal": r"Annals of {E}xamples",
        "year": "in press",
        "note": r"Accessed 3 May, \url{https://example.org/a_b%20c}",
    }
    add("@article{a," + "".join(f"{name} = {{{value}}}," for name, value in fields.items()) + "}")
    query, format = export
    [entry] = parsed(cli.ok("export", query.strip("-"), "--format", format).out).values()
    assert fields.items() <= entry.items()
    assert cli.one("")["authors"] == ["Münster, Ada", "Nguyễn, Đức", "Dąbrowski, P."]


@pytest.mark.parametrize(
    ("value", "written"),
    [
        ("{Sand & 5% of x_y for $2}", r"{Sand \& 5\% of x\_y for \$2}"),
        (r"{2D \&amp; 3D}", r"{2D \& 3D}"),
        (r"{A \} alone}", r"{A {\textbraceright} alone}"),
        ('mine # " Tides"', "{My Tides}"),
        ('jul # "~4"', "jul # {~4}"),
    ],
)
def test_only_what_would_not_compile_is_mended(cli, add, value, written):
    add(f"@string{{mine = {{My}}}}\n@misc{{a, title = {{Tides}}, note = {value}}}")
    assert f"note = {written},\n" in cli.ok("export", "--format", "cite").out


def test_a_command_brings_its_preamble_once(cli, add):
    preamble = r"@preamble{{\newcommand{\kelp}{Kelp}}}"
    add(preamble + "\n@misc{a, title={On \\kelp}}\n@misc{b, title={Sand by \\kelp}}\n" + PREPRINT)
    assert cli.ok("export", "--format", "cite").out.count(preamble) == 1
    assert "preamble" not in cli.ok("export", "tidenet", "--format", "cite").out


@pytest.mark.parametrize(
    "authors", ["Marsh, Ida and Okoro, Ben and others", "Ida Marsh and Ben Okoro et al."]
)
@pytest.mark.parametrize("suffix", ["bib", "ris", "csv", "jsonl", "md", "txt"])
def test_et_al_survives_every_format(cli, add, tmp_path, authors, suffix):
    add(f"@article{{a, title={{A Tide Model}}, author={{{authors}}}, journal={{J}}, year=2023}}")
    assert " et al.\n" in cli.ok("show", cli.one("")["id"]).out
    cli.ok("export", "--output", again := tmp_path / f"again.{suffix}")
    if suffix in ("md", "txt"):
        assert " et al. · " in again.read_text()
        return
    cli.ok("add", again)
    cli.ok("remove", tmp_path / "refs.bib")
    assert (cli.one("")["et_al"], len(cli.one("")["authors"])) == (True, 2)


def test_a_whole_list_of_authors_takes_the_place_of_a_cut_one(cli, add, listed):
    add(PUBLISHED.replace("Okoro, Ben", "others"))
    [entry] = parsed(cli.ok("export", "--format", "cite").out).values()
    assert (entry["author"], cli.one("")["et_al"]) == ("Marsh, Ida and Okoro, Ben", False)


def test_the_export_of_a_file_has_all_its_keys_and_entries(cli, add, listed):
    cli.ok("export", "--format", "cite")  # The paper has a key before the file comes.
    add(PUBLISHED.replace("marsh22", "other"), "other.bib")
    text = (
        PREPRINT
        + PUBLISHED.replace("2022", "2021")
        + "@article{o'lund, ids = {moths}, title = {Moth Wings}, journal = {J}, year = {2020}}\n"
        + "@misc{site, howpublished = {A web site}}\n"
        + "@proceedings{volume, title = {Tides 2020}, year = {2020}}\n"
    )
    add(text)
    outcome = cli.ok("export", "source:refs.bib", "--format", "cite")
    assert (parsed(outcome.out), outcome.err) == (parsed(text), "")
    narrowed = cli.ok("export", "source:refs.bib", "moth", "--format", "cite")
    assert list(parsed(narrowed.out)) == ["o'lund"]


def test_that_export_names_what_it_cannot_keep(cli, add):
    add("@misc{a, title={Tides}}\n@misc{a, title={Moths}}\n@misc{b, title={Sand}\n")
    outcome = cli.ok("export", "source:refs.bib", "--format", "cite")
    _, renamed = parsed(outcome.out)
    assert f"the second is now {renamed}" in outcome.err and "refs.bib:3: b is left" in outcome.err


def test_any_other_export_names_each_key_that_it_changes(cli, add, listed):
    cli.ok("export", "--format", "cite")
    add(PREPRINT + PUBLISHED)
    for _ in range(2):
        said = cli.ok("export", "--format", "cite").err
        assert "cite marsh22 as marsh2022tidenet, tidenet as marsh2022tidenet" in said


def test_an_upgraded_preprint_is_mentioned(cli, add, listed):
    add(PREPRINT)
    outcome = cli.ok("export", "--format", "cite")
    assert "journal" not in parsed(outcome.out)["tidenet"] and "published version" in outcome.err


def test_a_name_that_loses_an_accent_is_mentioned(cli, tmp_path):
    cli.ok("add", write_records(tmp_path / "a.jsonl", [record(1, authors=["Ada Dąbrowska"])]))
    assert "nearest form" in cli.ok("export", "--format", "cite").err


@pytest.mark.parametrize(
    ("raw", "latex"),
    [
        (r"On $\ell_{1,\infty}$ norms", r"On {$\ell_{1,\infty}$} norms"),
        (r"In $\tilde{O}(n^{2/3})$ time", r"In {{$\tilde{O}(n^{2/3})$}} time"),
        (r"On $\mathbb{R}$ alone", "On R alone"),  # It would need a package.
        (r"On $x^2^3$ alone", r"On x{{\textsuperscript{23}}} alone"),
    ],
)
def test_a_lists_formula_stays_if_it_is_sure_to_compile(raw, latex):
    title = render_line(raw)
    assert title_in_latex(Paper("id", title, title=title, raw_title=raw)) == latex
