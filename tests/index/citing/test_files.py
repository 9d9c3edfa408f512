"""`check` on manuscripts, and on bibliographies that are not in order."""

import pytest

from index.citing import check
from tests.index.citing.papers import AS_PREPRINT, MOTHS, entry

MAIN = r"""\documentclass{article}\setcitestyle{authoryear}
\newcommand{\see}[1]{\cite{#1}}
\begin{document}
5\% \citep[see][p.~{3}]{tides, % \cite{old}
   lost} \verb|\cite{shown}| \iffalse\cite{hidden}\fi
\input{parts/one}\input{gone}
\bibliography{strings,refs}
\end{document} \cite{after}
"""


def test_a_manuscript_brings_its_inputs_and_bibliographies(cli, library):
    (library / "parts").mkdir()
    (library / "main.tex").write_text(MAIN)
    (library / "parts" / "one.tex").write_text(
        "\n\\textcite{alias}\\\\% \\cite{no}\n\\cite{Astray}"
    )
    (library / "strings.bib").write_text("@string{ours = {ICLR}}")
    tides = entry("tides").replace("{International Conference on Learning Representations}", "ours")
    spare = "@book{spare, title = {Sand}}"
    (library / "refs.bib").write_text(tides + entry("moths", ids="alias", **MOTHS) + spare)
    report = cli.json("check", "main.tex")
    assert (report["undefined"], report["unused"]) == (["lost", "Astray"], ["spare"])
    assert [each["verdict"] for each in report["entries"]] == ["confirmed", "confirmed", "unknown"]
    status, out, err = cli("check", "refs.bib", "main.tex")
    assert out.splitlines()[:2] == [
        "main.tex:5: lost is undefined",
        "parts/one.tex:3: Astray is undefined",
    ]
    assert status == 1 and "3 entries" in out and "main.tex:6: gone is missing" in err


def test_a_percent_sign_in_an_address_starts_no_comment(cli, library):
    (library / "refs.bib").write_text(entry("a"))
    (library / "main.tex").write_text(
        r"\url{https://x.org/a%20b} \cite{a} \href{https://x.org/%7Eb}{B} \cite{lost}"
        r"\bibliography{refs} % \url{https://x.org} \cite{old}"
    )
    report = cli.json("check", "main.tex")
    assert (report["undefined"], report["unused"]) == (["lost"], [])


def test_of_a_publishers_bibliography_only_what_is_cited_is_checked(cli, library, monkeypatch):
    monkeypatch.setattr(check, "LARGEST_OWN", 1)
    (library / "all.bib").write_text(entry("a") + entry("b", year="1999"))
    (library / "main.tex").write_text(r"\cite{a}\addbibresource{all.bib}")
    outcome = cli.ok("check", "main.tex")
    assert outcome.out == "1 entry: 1 confirmed.\n" and "only the cited ones" in outcome.err


def test_a_broken_entry_is_named_and_the_rest_are_checked(cli, library):
    broken = "@article{b, title = {Never closed,\n  year = 2020\n"
    (library / "refs.bib").write_text(entry("a") + broken + entry("c", **MOTHS))
    status, out, _ = cli("check", "refs.bib")
    assert status == 1 and out.startswith("refs.bib:7: b is broken: ") and "2 confirmed" in out


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (entry().replace("},\n  year", "}\n  year"), "a comma is missing before year"),
        (entry(author="I. Marsh, T. Okoro, Z. Berg, Y. Lund"), "its authors need `and`"),
    ],
)
def test_what_would_stop_bibtex_is_broken_though_it_can_be_read(cli, library, text, cause):
    (library / "refs.bib").write_text(text)
    status, out, _ = cli("check", "refs.bib")
    assert status == 1 and f"refs.bib:1: a is broken: {cause}" in out


def test_the_commands_that_cite(cli, library):
    commands = r"\newcite{a} \volcite{3}[12]{b} \textcquote{c}{x} \cite[{[3]}]{d} \cites{e}[1]{f}"
    (library / "main.tex").write_text(commands + r"\nocite{*,own} \bibitem[O]{own}")
    assert cli.json("check", "main.tex")["undefined"] == list("abcdef")


def test_one_work_under_two_keys_and_two_under_one(cli, library):
    gulls = {"title": "Teaching Gulls", "booktitle": "AAAI"}
    entries = [entry("a"), entry("b", **gulls), entry("c", **AS_PREPRINT), entry("d", **gulls)]
    (library / "refs.bib").write_text("".join(entries))
    assert cli.json("check", "refs.bib")["duplicates"] == [["a", "c"], ["b", "d"]]
    assert cli("check", "refs.bib").status == 0
    (library / "refs.bib").write_text(entry("a") + entry("A", **MOTHS))
    status, out, _ = cli("check", "refs.bib")
    assert status == 1 and "refs.bib:7: A is broken: another work has this key" in out
    (library / "refs.bib").write_text(entry("a"))
    (library / "other.bib").write_text(entry("a", **MOTHS))
    assert cli("check", "refs.bib", "other.bib").status == 0


def test_the_report_has_the_worst_first_and_no_escape_sequence(cli, library):
    entries = [
        entry("preprint", **AS_PREPRINT),
        entry("year", **MOTHS | {"year": "2022"}),
        entry("author\x1b[2J", author="Eze\x1b[2J, Ruth"),
        entry("invented", title="Teaching Gulls", author="Eze, Ruth"),
    ]
    (library / "refs.bib").write_text("".join(entries))
    out = cli("check", "refs.bib").out
    heads = [line.split()[1] for line in out.splitlines() if line.startswith("refs.bib")]
    assert heads == ["invented", "author", "year", "preprint", "preprint"] and "\x1b" not in out
    assert "your year 2022, library CVPR 2023" in out


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("none.bib", None, "no such file"),
        ("paper.pdf", b"%PDF-1.5\n\xff\x00 x", "not BibTeX"),
        ("part.tex", rb"\cite{a}", "has no bibliography"),
    ],
)
def test_a_file_that_cannot_be_checked_gets_one_line(cli, library, name, content, cause):
    if content:
        (library / name).write_bytes(content)
    status, out, err = cli("check", name)
    assert (status, out, err.count("\n")) == (2, "", 1) and f"{name}: {cause}" in err


def test_the_shared_faults_lose_no_key(cli, shared):
    for path in sorted((shared / "citing" / "faults").glob("*.bib")):
        keys = [entry["key"] for entry in cli.json("check", path)["entries"]]
        exported = cli.ok("--from", path, "export", f"source:{path.name}", "--format", "cite").out
        assert keys and all(f"{{{key},\n" in exported for key in keys), path.name
