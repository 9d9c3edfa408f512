import pytest

from index.citing import fixes
from tests.index.citing.papers import AS_PREPRINT, MOTHS, SOUND, TITLE, entry
from tests.lists import record, write_records

BEFORE = r"""% Für später
@string{arxiv = "CoRR"}

@ARTICLE{Moths:22,
	title   = "Counting moths with sparse cameras",  % mine
	author  = {Vel{\'a}, Rui},
	journal = arxiv,
	volume  = {abs/2210.01234},
	note    = {Preprint, under review},
	myown   = {keep  this},
	year    = 2022, month = oct
}
@book{sand,title={Sand},year=1999}
"""
AFTER = r"""% Für später
@string{arxiv = "CoRR"}

@inproceedings{Moths:22,
	title   = "Counting moths with sparse cameras",  % mine
	author  = {Vel{\'a}, Rui and Lund, Karin},
	booktitle = {IEEE/CVF Conference on Computer Vision and Pattern Recognition},
	myown   = {keep  this},
	year    = 2023, pages = {10--19}, doi = {10.1109/moths.1}
}
@book{sand,title={Sand},year=1999}
"""


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("cp1252", "\r\n"), ("utf-16", "\r")],
)
def test_only_what_is_wrong_changes_and_only_once(cli, library, encoding, line_end):
    before, after = (text.replace("\n", line_end).encode(encoding) for text in (BEFORE, AFTER))
    (path := library / "refs.bib").write_bytes(before)
    out = cli.ok("check", "--fix", "refs.bib").out
    assert (path.read_bytes(), (library / "refs.bib.bak").read_bytes()) == (after, before)
    assert "-@ARTICLE{Moths:22,\n+@inproceedings{Moths:22,\n" in out and "1 confirmed" in out
    assert cli.json("check", "--fix", "refs.bib")["fixed"] == []
    assert path.read_bytes() == after and len(list(library.iterdir())) == 2


def test_what_is_certain_is_corrected(cli, library):
    slips = [
        {"year": "2021"},
        {"title": TITLE.replace("Small", "Tiny")},
        {"author": SOUND["author"].replace("Okoro, Thomas and ", "")},
        {"booktitle": None},
        MOTHS | {"doi": "10.1109/moths.2"},
        MOTHS | {"year": None},
    ]
    (library / "refs.bib").write_text("".join(entry(f"k{n}", **s) for n, s in enumerate(slips)))
    assert "--fix would put 6 right" in cli("check", "refs.bib").out
    assert "6 entries: 6 confirmed" in cli.ok("check", "--fix", "refs.bib").out


def test_what_is_doubtful_is_only_reported(cli, library):
    doubts = [
        {"author": SOUND["author"].replace("Yiming", "Yue")},
        {"author": "Eze, Ruth", "year": "2021"},
        {"booktitle": "NeurIPS"},
        {"booktitle": "ICLR 2021", "year": "2021"},
        {"title": "TideNet: Forecasting Harbour Storms with Large Networks"},
        AS_PREPRINT | {"title": "TideNet: Forecasting Harbour Levels with Tiny Networks"},
        AS_PREPRINT | {"author": SOUND["author"] + " and Eze, Ruth"},
    ]
    text = "".join(entry(f"k{n}", **doubt) for n, doubt in enumerate(doubts))
    (path := library / "refs.bib").write_text(text)
    report = cli.json("check", "--fix", "refs.bib")
    assert [each["verdict"] for each in report["entries"]] == ["differs"] * 5 + ["published"] * 2
    assert path.read_text() == text and list(library.iterdir()) == [path]


def test_a_link_a_mode_and_an_earlier_copy_stay(cli, library):
    (real := library / "real.bib").write_text(entry(year="2021"))
    real.chmod(0o640)
    (link := library / "refs.bib").symlink_to(real)
    (earlier := library / "refs.bib.bak").write_text("mine")
    assert "refs.bib.bak2" in cli.ok("check", "--fix", "refs.bib").err
    assert link.is_symlink() and (real.read_text(), earlier.read_text()) == (entry(), "mine")
    assert {each.stat().st_mode & 0o777 for each in (real, library / "refs.bib.bak2")} == {0o640}


def test_a_file_that_is_saved_meanwhile_is_left_alone(cli, library, monkeypatch):
    (path := library / "refs.bib").write_text(entry(year="2021"))
    corrected = fixes.corrected

    def while_the_user_saves(*arguments):
        path.write_text("newer")
        return corrected(*arguments)

    monkeypatch.setattr(fixes, "corrected", while_the_user_saves)
    status, _, err = cli("check", "--fix", "refs.bib")
    assert (status, path.read_text()) == (2, "newer") and "saved meanwhile" in err


@pytest.mark.parametrize("no_one", ["", "{}", "Anonymous"])
def test_a_name_that_is_no_ones_does_not_take_an_authors_place(cli, library, no_one):
    authors = f"Marsh, Ida and {no_one} and Okoro, Thomas and Lund, Yiming"
    (path := library / "refs.bib").write_text(entry(author=authors))
    cli("check", "--fix", "refs.bib")
    fixed = r"{Marsh, Ida and Okoro, Thomas and van der Berg, Zo{\"{e}} and Lund, Yiming}"
    assert fixed in path.read_text()


def test_a_list_without_years_leaves_the_entry_its_own(cli, library, tmp_path):
    gulls = record(4, title="Teaching Gulls", authors=["Ruth Eze"], venue="AAAI", year=None)
    cli.ok("add", write_records(tmp_path / "undated.jsonl", [gulls]))
    (path := library / "refs.bib").write_text(
        entry(**AS_PREPRINT, title="Teaching Gulls", author="Eze, Ruth")
    )
    cli.ok("check", "--fix", "refs.bib")
    assert "AAAI" in path.read_text() and "year = {2021}" in path.read_text()


@pytest.mark.parametrize(
    "authors",
    [
        "Thomas Okoro et al.",
        "Ida Marsh, Thomas Okoro, and Lund, Yiming",
        "Marsh, Ida; Okoro, Thomas",
    ],
)
def test_a_name_that_is_several_peoples_is_not_kept_as_one_authors(cli, library, authors):
    (path := library / "refs.bib").write_text(entry(author=authors))
    cli.ok("check", "--fix", "refs.bib")
    fixed = r"{Marsh, Ida and Okoro, Thomas and van der Berg, Zo{\"{e}} and Lund, Yiming}"
    assert fixed in path.read_text()


@pytest.mark.parametrize("last", ["volume = {abs/1},", "volume = {abs/1},\n  month = oct,"])
def test_a_last_field_that_goes_leaves_one_comma_and_the_comment_before_it(cli, library, last):
    text = entry(**AS_PREPRINT).removesuffix("\n}\n")
    (path := library / "refs.bib").write_text(f"{text}, % checked\n  {last}\n}}\n")
    cli.ok("check", "--fix", "refs.bib")
    assert path.read_text().endswith("Representations} % checked\n,\n}\n")
