import re

import pytest

from tests.needs import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_every_file_that_the_architecture_page_names_exists():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    named = re.findall(r"(?:^|`)(\w[\w/]*(?:/|\.py|\.tsv))[` ]", page, re.MULTILINE)
    paths = [path for top in ("index", "tui", "tests") for path in (ROOT / top).rglob("*")]
    endings = [f"{path.as_posix()}{'/' * path.is_dir()}" for path in paths]
    assert "tui/reader/navigator.py" in named
    for name in named:
        assert any(ending.endswith(f"/{name}") for ending in endings), name
