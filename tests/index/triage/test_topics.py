"""Suggestions on a topic: from a search, from a draft, and from what a project starts with."""

import pytest

from tests.lists import abstract, record, write_records

TIDES = {
    "Forecasting Tides with Neural Operators": "We forecast ocean tides from buoy readings.",
    "Coastal Currents from Sparse Buoys": "We infer ocean currents from sparse buoy readings.",
    "Learning Waves, Swell and Surf": "Waves and swell follow from buoy readings at sea.",
}
FOLDS = {
    "Folding Proteins by Diffusion Alone": "We fold protein backbones with torsion angles.",
    "Torsion Angles of Stable Backbones": "We rank backbones by their torsion angles.",
}
FIRST, SECOND, THIRD = TIDES
DRAFT = "Our forecast of ocean tides and currents uses buoy readings at sea."


@pytest.fixture(autouse=True)
def id_of(cli, tmp_path):
    papers = [record(0, title=title, abstract=text) for title, text in (TIDES | FOLDS).items()]
    papers[0] |= {"url": "https://arxiv.org/abs/2401.01234", "authors": ["Ada Ebb"]}
    papers[2] |= {"year": 2020}
    write_records(tmp_path / "seeds" / "a.jsonl", [*map(record, range(50)), *papers])
    return {hit["title"]: hit["id"] for hit in cli.hits()}


def titles(answer):
    return [hit["title"] for hit in answer["hits"]]


def test_it_goes_beyond_the_words_once_a_hit_is_kept_but_not_beyond_the_filters(cli, id_of):
    assert titles(cli.json("suggest", "tides")) == [FIRST]
    cli.ok("mark", "keep", id_of[FIRST])
    assert set(titles(cli.json("suggest", "tides"))[:2]) == {SECOND, THIRD}
    within = titles(cli.json("suggest", "tides", "year:2025", "--limit", 0))
    assert within[0] == SECOND and THIRD not in within
    assert titles(cli.json("suggest", '"tides"')) == []


def test_an_earlier_topic_does_not_lead_a_new_search_astray(cli, id_of):
    folding, torsion = FOLDS
    cli.ok("mark", "keep", id_of[FIRST], id_of[SECOND])
    cli.ok("mark", "keep", id_of[folding])
    assert titles(cli.json("suggest", "protein"))[0] == torsion


@pytest.mark.parametrize(("kept", "advice"), [(1, "try other words"), (10, "time to stop?")])
def test_a_dry_spell_means_stop_only_after_enough_keeps(cli, id_of, kept, advice):
    ids = list(id_of.values())
    cli.ok("mark", "keep", *ids[:kept])
    assert cli.json("suggest")["exhausted"] is False
    cli.ok("mark", "skip", *ids[kept : kept + 40])
    answer = cli.json("suggest")
    assert answer["exhausted"] is (kept == 10) and advice in answer["notes"][-1]


def test_interest_sorts_any_list(cli, id_of):
    assert "nothing is kept" in cli.json("search", "--sort", "interest")["notes"][0]
    cli.ok("mark", "keep", id_of[SECOND])
    answer = cli.json("search", "year:2025", "--sort", "interest")
    assert titles(answer)[:2] == [SECOND, FIRST] and "buoy readings" in answer["hits"][1]["because"]


CITING = {
    "draft.md": f"# Tides\n\n{DRAFT} See [this](https://arxiv.org/pdf/2401.01234v2).",
    "draft.txt": f"{DRAFT}\n\nReferences\n[1] A. Ebb, {FIRST}, ICLR, 2025.",
    "comma.txt": f"Tides, currents, waves\n{DRAFT}, as in, arXiv:2401.01234",
    "keys.tex": r"\begin{document}\input{part}\bibliography{refs}\end{document}",
    "items.tex": rf"{DRAFT} \begin{{thebibliography}}{{9}} \bibitem{{a}} A. Ebb. \newblock"
    + "\n Forecasting {T}ides with\n Neural Operators.\\end{thebibliography}",
    "import.tex": r"\subimport{./}{part} \addbibresource{refs.bib}",
    "cites.tex": rf"{DRAFT} \cites{{x}}[1]{{ebb}} \bibliography{{refs}}",
    "capital.tex": r"We \cite{Ebb} " + DRAFT + r" \bibliography{refs}",
    "pandoc.md": f"---\nbibliography: refs.bib\n---\n{DRAFT} [@x; @ebb]",
    "list.md": f"{DRAFT}\n\n- Ebb 2025: {FIRST}",
    "refs.bib": f"@misc{{ebb, title={{{FIRST}}}}}",
}


@pytest.mark.parametrize("name", CITING)
def test_like_lists_the_closest_papers_that_the_file_does_not_cite(cli, tmp_path, name):
    commented_out = "% We fold protein backbones with torsion angles \\cite{swell}.\n" * 9
    (tmp_path / "part.tex").write_text(
        rf"{commented_out}{DRAFT} \citep[p.~3]{{x, ebb}}\input{{part}}"
    )
    (tmp_path / "refs.bib").write_text(f"{CITING['refs.bib']}\n@misc{{swell, title={{{THIRD}}}}}")
    (tmp_path / name).write_text(CITING[name])
    answer = cli.json("suggest", "--like", tmp_path / name, "--limit", 0)
    assert set(titles(answer)[:2]) == {SECOND, THIRD} and FIRST not in titles(answer)
    assert answer["hits"][0]["because"] and answer["exhausted"] is False
    assert len(cli.hits()) == 55 and cli.hits("is:marked") == []


def test_like_leaves_out_what_is_cited_by_a_key_that_paperpane_gave(cli, tmp_path, id_of):
    entry = cli.ok("export", f"id:{id_of[FIRST]}", "--format", "cite").out
    key = entry.partition("{")[2].partition(",")[0]
    (tmp_path / "a.tex").write_text(rf"{DRAFT} \cite{{{key},iclr2025-{id_of[SECOND]}}}")
    assert titles(cli.json("suggest", "--like", tmp_path / "a.tex"))[0] == THIRD


def test_like_takes_no_marks_from_an_export(cli, tmp_path):
    line = {"raw": DRAFT, "mark": "keep", "paperpane": {"format": 1}}
    answer = cli.json("suggest", "--like", write_records(tmp_path / "theirs.jsonl", [line]))
    assert set(titles(answer)[:3]) == set(TIDES) and cli.hits("is:marked") == []


@pytest.mark.parametrize(
    ("name", "content"), [("a.tex", b"% later"), ("a.md", b""), ("a.pdf", b"%PDF-1.5\0\1\2")]
)
def test_an_unusable_file_gets_one_line_that_names_it(cli, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    outcome = cli("suggest", "--like", tmp_path / name)
    assert (outcome.status, outcome.err.count("\n")) == (2, 1) and name in outcome.err


def test_a_project_starts_from_a_sentence_or_a_file(cli, tmp_path):
    (tmp_path / "refs.bib").write_text(CITING["refs.bib"])
    cli.ok("projects", "start", "folds", "how proteins fold: backbones and torsion")
    cli.ok("projects", "start", "tides", "--like", tmp_path / "refs.bib")
    assert set(titles(cli.json("--project", "folds", "suggest"))[:2]) == set(FOLDS)
    assert set(titles(cli.json("--project", "tides", "suggest"))[:2]) == {SECOND, THIRD}
    assert cli.hits("is:marked") == []


def test_a_file_that_is_only_looked_at_is_ranked_by_papers_kept_elsewhere(cli, tmp_path, id_of):
    cli.ok("mark", "keep", id_of[FIRST])
    papers = [{"abstract": text} for text in (abstract(70), abstract(71), DRAFT)]
    today = write_records(tmp_path / "today.jsonl", papers)
    assert cli.json("--from", today, "suggest")["hits"][0]["text"] == DRAFT
    assert cli.json("--from", today, "show", id_of[FIRST])["mark"] == "keep"
