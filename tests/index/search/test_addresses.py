"""Papers asked for by what was pasted: an address, an id, a citation or a BibTeX entry."""

import pytest

HASH = "0123456789abcdef" * 2
CVF = "https://openaccess.thecvf.com/content/CVPR2024"
PAPERS = {
    "Preprint": {"url": "https://arxiv.org/abs/2401.00001v2"},
    "Neighbour": {"url": "https://arxiv.org/abs/2401.00002"},
    "Rounded": {"arxiv": "2401.1234"},
    "Short": {"arxiv": "1412.6980"},
    "Old": {"arxiv": "math.ST/0601001"},
    "Journal": {"url": "https://example.org/tea", "doi": "10.1000/Tea(2)"},
    "Forum": {"url": "https://openreview.net/forum?id=Ab3_xY9zQ"},
    "Anthology": {"url": "https://aclanthology.org/2021.acl-long.372/"},
    "Proceedings": {"url": "https://proceedings.mlr.press/v70/penman17a.html"},
    "Hashed": {"url": f"https://papers.nips.cc/paper/2017/hash/{HASH}-Abstract.html"},
    "Vision": {"url": f"{CVF}/html/Penman_Tea_CVPR_2024_paper.html"},
    "Linked": {"url": "https://example.org/record?doi=10.1000%2fcups&partner=40"},
    "Stated": {"url": "https://example.org/cups", "pdf": "https://files.example.org/77.pdf"},
}


@pytest.fixture(scope="module")
def library(library_of):
    return library_of(
        [
            {"title": title, "abstract": f"We brew tea in pot {title}.", **fields}
            for title, fields in PAPERS.items()
        ]
    )


def titles(library, query):
    return [paper.title for paper in library.search(query).top()]


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("2401.00001", "Preprint"),
        ("arXiv:2401.00001v1 [cs.LG]", "Preprint"),
        ("https://arxiv.org/pdf/2401.00001v3.pdf", "Preprint"),
        ("<arxiv.org/abs/2401.00001>", "Preprint"),
        ("https://doi.org/10.48550/arXiv.2401.00001", "Preprint"),
        ("2401.12340", "Rounded"),
        ("1412.6980", "Short"),
        ("math/0601001", "Old"),
        ("10.1000/tea(2)", "Journal"),
        ("doi: 10.1000/Tea(2).", "Journal"),
        ("https://dx.doi.org/10.1000/Tea%282%29", "Journal"),
        ("http://www.example.org/tea/?utm_source=mail", "Journal"),
        ("https://openreview.net/pdf?id=Ab3_xY9zQ", "Forum"),
        ("https://openreview.net/forum?id=Ab3_xY9zQ&noteId=zzz", "Forum"),
        ("Ab3_xY9zQ", "Forum"),
        ("https://aclanthology.org/2021.acl-long.372.pdf", "Anthology"),
        ("10.18653/v1/2021.acl-long.372", "Anthology"),
        ("http://proceedings.mlr.press/v70/penman17a/penman17a.pdf", "Proceedings"),
        (f"https://proceedings.neurips.cc/paper_files/paper/2017/file/{HASH}-Paper.pdf", "Hashed"),
        (f"{CVF}/papers/Penman_Tea_CVPR_2024_paper.pdf", "Vision"),
        ("https://files.example.org/77.pdf", "Stated"),
        ("10.1000/cups", "Linked"),
        ("2401.00001v1.pdf", "Preprint"),
        ("have a look at https://arxiv.org/abs/2401.00001, it is good", "Preprint"),
    ],
)
def test_any_address_of_a_paper_finds_that_paper_alone(library, query, title):
    assert titles(library, query) == [title]


def test_a_papers_id_finds_it(library):
    id = library.search("title:forum ")[0].id
    assert titles(library, id) == titles(library, id[:8]) == ["Forum"]


@pytest.mark.parametrize("query", ["2401.00003", "https://example.org/teapot", "10.1000/coffee"])
def test_an_unknown_address_is_not_taken_for_its_neighbour(library, query):
    listing = library.search(query)
    assert len(listing) == 0
    assert listing.notes[0].startswith("no source gave this address or id")


CITED = "Kettles Are All You Need: Boiling Without Watching"
RIVALS = [
    "Watching Kettles Boil",
    "You Need Better Kettles",
    "Proceedings of a Conference on Machine Learning for Kettles",
]


@pytest.fixture(scope="module")
def kettles(library_of):
    abstract = "All you need is a kettle. We boil water without watching, says Penman."
    rivals = [{"title": title, "abstract": f"{title}. {abstract}"} for title in RIVALS]
    cited = {"title": CITED, "abstract": "Water gets hot.", "authors": ["Pat Penman"], "year": 2017}
    return library_of([*rivals, cited])


@pytest.mark.parametrize(
    "query",
    [
        f"Penman, P. (2017). {CITED}. Proceedings of the Conference on Machine Learning, 30, 1-9.",
        f'Penman, Pat, et al. "{CITED}." Conference on Machine Learning 30 (2017).',
        f"[3] P. Penman, “{CITED},” in Proc. Conference on Machine Learning, 2017.",
        f'@inproceedings{{p17, title = {{{{{CITED}}}}}, author = "Penman, Pat", note = {{-x}}}}',
        "Penman - 2017 - Kettles are all you need.pdf",
        "kettles_are_all_you_need.pdf",
        "kettles are all you need",
        "ketles are all you need",
        "kettles are all we need: boiling without watching",
        "Kettles Are All You Need: Simmering Without Looking",
    ],
)
def test_a_citation_or_a_title_with_wrong_words_brings_its_paper_first(kettles, query):
    assert titles(kettles, query)[0] == CITED
