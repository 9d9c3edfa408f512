"""One paper's BibTeX entry, with what it lacks."""

from index.export.bibtex_entry import new_preambles
from index.export.cite import entry_of
from index.export.faults import faults_of
from index.model import Paper
from index.model.citing import Citation
from index.text.safe import safe_text


def citation(paper: Paper, key: str) -> Citation:
    entry = "".join([*new_preambles(paper.written, set()), entry_of(paper, key)])
    warnings = tuple(f"The entry has {fault}" for fault in faults_of(paper, "cite"))
    return Citation(key, safe_text(entry), warnings=warnings)
