import pytest
from hypothesis import given
from hypothesis import strategies as st

from index.model import Record

URL = "https://arxiv.org/abs/2401.00001"
TITLES = ["Tea for Two Models", "On Watching a Kettle"]
SHAPES = [
    "## {title}\n\n**Authors:** A. Author, B. Writer\n\n**Link**: <{url}>\n\n"
    "**Abstract:** {abstract}\n\n",
    "### 1. [{title}]({url})\n*A. Author, B. Writer*\n\n> {abstract}\n\n",
    "## {title}\n- authors: A. Author and B. Writer\n- url: {url}\n\n"
    "#### Abstract\n\n{abstract}\n\n---\n\n",
    "- **{title}** [[paper]({url})]\n  - Authors: A. Author; B. Writer\n  - Abstract: {abstract}\n",
    "**{title}**\n\nA. Author, B. Writer\n\n[pdf]({url})\n"
    "<details><summary>Abstract</summary>\n{abstract}\n</details>\n\n",
    "Title: {title}\nAuthors: A. Author, B. Writer\nURL: {url}\nAbstract: {abstract}\n\n",
    "{title}\nAuthors: A. Author, B. Writer\nURL: {url}\nAbstract: {abstract}\n\n",
    "| [{title}]({url}) | A. Author, B. Writer | {abstract} |\n",
]


def listing(shape, abstract):
    top = "| Paper | Authors | Abstract |\n|---|:-:|---|\n" if shape.startswith("|") else ""
    papers = "".join(shape.format(title=title, url=URL, abstract=abstract) for title in TITLES)
    opening = "# Awesome ICML 2024 Reading\n\nA list of things."
    return f"{opening}\n\n{top}{papers}\n## License\n\nFree to all.\n"


@pytest.mark.parametrize("shape", SHAPES)
def test_shapes(load, shape):
    abstract = "We bound $|x|$ with **care** and <think> tags."
    records, report = load(listing(shape, abstract), "README.md")
    authors = ("A. Author", "B. Writer")
    details = {"authors": authors, "venue": "ICML", "year": 2024, "url": URL, "arxiv": "2401.00001"}
    assert records == [Record(abstract, title, **details) for title in TITLES]
    assert report.skipped == []


def test_a_list_of_links_gives_titles(load):
    text = (
        "# Reading\n\n- [Topics](#topics)\n\n## Topics\n\n"
        f"- [{TITLES[0]}]({URL})\n- {TITLES[1]} [[pdf]({URL})]\n"
    )
    assert [(record.title, record.url) for record in load(text)[0]] == [
        (title, URL) for title in TITLES
    ]


def test_a_projects_readme_is_refused(refusal):
    text = (
        f"# Kettle Tool\n\nCode for [our paper]({URL}).\n\n"
        "## Running the code\n\n```\nrun\n```\n\n- Fast to start\n"
    )
    assert refusal(text, "README.md").startswith("no list of papers in it")


@given(
    st.sampled_from(SHAPES),
    st.lists(st.sampled_from(["*a*", "b:", "$x_1$", "[c]", "#", "-", "é"]), max_size=9),
)
def test_markup_inside_an_abstract_is_kept(load, shape, words):
    abstract = " ".join(["We show", *words, "here."])
    assert [record.abstract for record in load(listing(shape, abstract))[0]] == [abstract] * 2


@pytest.mark.parametrize(("authors", "between"), [("A. Author, B. Writer\n\n", "\n\n"), ("", " ")])
def test_an_unlabelled_abstract_has_paragraphs_only_under_authors(load, authors, between):
    [record], _ = load(f"## [{TITLES[0]}]({URL})\n\n{authors}We brew tea.\n\nWe pour it.\n")
    assert record.abstract == f"We brew tea.{between}We pour it."
