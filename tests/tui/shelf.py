"""A small library whose every paper the reader's tests know by name."""

import json
from contextlib import closing

from index.home import find_home
from index.indexing.merge import lone_paper
from index.library import Library
from index.model import Record
from index.state.store import StateStore

LONG = " ".join(f"Step {number} refines the tide estimate once more." for number in range(40))

_PAPERS = [
    (
        "Tidenet",
        "ICML",
        2026,
        f"We forecast ocean currents with a neural operator. {LONG} The very end.",
    ),
    (
        "Reefnet",
        "ICML",
        2026,
        "We map ocean currents around coral reefs with a neural operator on graphs.",
    ),
    (
        "Quillon",
        "ICML",
        2025,
        r"We prove an $\ell_2$ bound for **sparse** regression. See https://example.org/quillon.",
    ),
    (
        "Foldwise",
        "ICLR",
        2026,
        "We design protein backbones with a diffusion model over torsion angles.",
    ),
    (
        "Helixer",
        "ICLR",
        2026,
        "We rank protein backbones by stability with a diffusion model and few labels.",
    ),
    (
        "Banditry",
        "ICLR",
        2026,
        "We bound the regret of contextual bandits under delayed and missing feedback.",
    ),
    (
        "Wavelet",
        "NeurIPS",
        2025,
        "We downscale ocean currents and waves from sparse buoy readings in real time.",
    ),
    (
        "Zebrafy",
        "NeurIPS",
        2025,
        "We count striped animals in aerial photographs with μ-law weights and no boxes.",
    ),
]


def record(name, venue, year, abstract):
    return {"title": f"{name}: a study", "venue": venue, "year": year, "abstract": abstract}


RECORDS = [record(*paper) for paper in _PAPERS]
NAMES = [paper[0] for paper in _PAPERS]


def write_list(records=RECORDS, name="papers.jsonl"):
    path = find_home().seeds / name
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def stock(records=RECORDS, name="papers.jsonl"):
    """Index in this process, so that the reader needs no importer."""
    write_list(records, name)
    with closing(Library(find_home())) as library:
        library.bring_up_to_date()


def configure(text):
    find_home().config.parent.mkdir(exist_ok=True)
    find_home().config.write_text(text)


def paper_named(name):
    """Not from the index, whose lock a test may be holding."""
    return lone_paper(Record(**RECORDS[NAMES.index(name)]), "")


def marks_of(name):
    """As another process would find them."""
    with closing(StateStore(find_home().data)) as marks:
        return marks.snapshot().of(paper_named(name))
