"""Invented papers, and entries that cite them."""

from tests.lists import record

TITLE = "TideNet: Forecasting Harbour Levels with Small Models"
AUTHORS = ["Ida Marsh", "Thomas Okoro", "Zoë van der Berg", "Yiming Lund"]
LISTED = [
    record(1, title=TITLE, authors=AUTHORS, year=2022),
    record(
        2,
        title="Counting Moths with Sparse Cameras",
        authors=["Rui Vela", "Karin Lund"],
        venue="CVPR",
        year=2023,
        doi="10.1109/moths.1",
        pages="10-19",
    ),
    record(
        3,
        title="Dunes That Walk at Night and Rest by Day",
        authors=["Al Dorn"],
        venue="arXiv",
        year=2023,
        arxiv="2301.00003",
    ),
]
SOUND = {
    "title": TITLE,
    "author": r"Marsh, Ida and Okoro, Thomas and van der Berg, Zo{\"e} and Lund, Yiming",
    "booktitle": "International Conference on Learning Representations",
    "year": "2022",
}
AS_PREPRINT = {"booktitle": None, "journal": "arXiv preprint arXiv:2110.01234", "year": "2021"}
MOTHS = {
    "title": "Counting Moths with Sparse Cameras",
    "author": "Vela, Rui and Lund, Karin",
    "booktitle": "CVPR",
    "year": "2023",
}


def conference(venue, year, size=60):
    numbers = range(year * 100, year * 100 + size)
    return [record(n, authors=[f"Ann Writer{n}"], venue=venue, year=year) for n in numbers]


def entry(key="a", type=None, **changes):
    """Of TideNet, but for the changes."""
    fields = {name: value for name, value in (SOUND | changes).items() if value is not None}
    type = type or ("article" if "journal" in fields else "inproceedings")
    lines = ",\n".join(f"  {name} = {{{value}}}" for name, value in fields.items())
    return f"@{type}{{{key},\n{lines}\n}}\n"
