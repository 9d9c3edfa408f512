import pytest

from index.sources.normalize.authors import authors_of
from index.sources.normalize.tracks import tidy_track
from index.sources.normalize.values import abstract_of, address_of, year_of
from index.sources.normalize.venues import canonical_venue, edition_of


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("nips", "NeurIPS"),
        ("ＩＣＭＬ", "ICML"),
        ("Advances in Neural Information Processing Systems 31", "NeurIPS"),
        ("Proceedings of the 40th International Conference on Machine Learning", "ICML"),
        ("2019 IEEE/CVF Conference on Computer Vision and Pattern Recognition (CVPR)", "CVPR"),
        (
            "Conference of the North American Chapter "
            "of the Association for Computational Linguistics",
            "NAACL",
        ),
        ("arXiv preprint arXiv:2001.00001", "arXiv"),
        ("International Conference on Machine Learning and Applications", None),
        ("Journal of ACL Surgery", None),
        ("  Tea   Letters\x1b[0m ", "Tea Letters"),
    ],
)
def test_venue_names(name, expected):
    assert canonical_venue(name) == (expected or name)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ICLR.cc/2020/Conference/-/Blind_Submission", ("ICLR", 2020, None)),
        ("NeurIPS 2024 Workshop Tea Oral", ("NeurIPS", 2024, "Workshop")),
        ("Proceedings of the 2021 Symposium on Tea", ("Symposium on Tea", 2021, None)),
        ("Proceedings of the Twelfth Symposium on Tea", ("Symposium on Tea", None, None)),
        ("Health Affairs", ("Health Affairs", None, None)),
        ("Earth and Space Science", ("Earth and Space Science", None, None)),
        ("Growth and Change", ("Growth and Change", None, None)),
        ("North American Tea Review", ("North American Tea Review", None, None)),
        ("First Monday", ("First Monday", None, None)),
    ],
)
def test_editions(text, expected):
    assert edition_of(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Accept (oral)", "Oral"),
        ("spotlight poster", "Spotlight"),
        ("long", "Long"),
        ("Accept (regular)", None),
    ],
)
def test_tracks(text, expected):
    assert tidy_track(text) == expected


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("A. Author, B. Writer, and C. Scribe", ("A. Author", "B. Writer", "C. Scribe")),
        ("Author, Ann", ("Author, Ann",)),
        ("Author, A., van Writer, B. C.", ("Author, A.", "van Writer, B. C.")),
        ("Ames, Ada, van Bell, Bo Jan", ("Ames, Ada", "van Bell, Bo Jan")),
        ("Ames, Ada, Bo Bell, and Cy Dee", ("Ames, Ada", "Bo Bell", "Cy Dee")),
        ("Ames, Ada, et al.", ("Ames, Ada",)),
        ("Ames, Ada, Jr., Bell, Bo", ("Ames, Ada, Jr.", "Bell, Bo")),
        ("Ames Lund, Ada and Bell, Bo", ("Ames Lund, Ada", "Bell, Bo")),
        ("Ames, Ada and Bell, Bo and OpenTea", ("Ames, Ada", "Bell, Bo", "OpenTea")),
        ("Ames, Bell and Dee", ("Ames", "Bell", "Dee")),
        ("Ames, Bell, Dee", ("Ames", "Bell", "Dee")),
        ("Ames, A., MA, T., Bell, Jr., B.", ("Ames, A.", "MA, T.", "Bell, Jr., B.")),
        ("Van Ames, Ada", ("Van Ames, Ada",)),
        ("Le Ames, Bo Bell", ("Le Ames", "Bo Bell")),
        ("A.Ames, B.Bell", ("A.Ames", "B.Bell")),
        ("王小明, 李四", ("王小明", "李四")),
        ("Author, A. and Writer, B.", ("Author, A.", "Writer, B.")),
        ("A. Auth&ouml;r|B. Writer", ("A. Auth&ouml;r", "B. Writer")),
        ("['A. Author', 'B. Writer']", ("A. Author", "B. Writer")),
        (
            [{"given": "A.", "non-dropping-particle": "de", "family": "Author"}, None],
            ("A. de Author",),
        ),
        ([""], ()),
        (None, ()),
    ],
)
def test_authors(value, expected):
    assert authors_of(value) == expected


@pytest.mark.parametrize(
    "text", ["[No abstract available]", "Abstract Unavailable", "N/A", "TBD", "-", "<p></p>", "nan"]
)
def test_a_placeholder_is_no_abstract(text):
    assert abstract_of(text) == ""


def test_years_and_addresses():
    dates = [
        "2020-05-01",
        2020.0,
        "2,020",
        {"date-parts": [["2020", 5]]},
        1590000000000,
        "soon",
        float("nan"),
    ]
    assert [year_of(date) for date in dates] == [2020] * 5 + [None] * 2
    links = ["10.1000/x", "example.org/a", "/pdf/1.pdf", "javascript:x"]
    assert [address_of(link) for link in links] == [
        "https://doi.org/10.1000/x",
        "https://example.org/a",
        None,
        None,
    ]
