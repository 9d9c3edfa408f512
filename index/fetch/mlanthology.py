"""What ML Anthology keeps outside its yearly lists: a venue's early years, and the classics."""

import json
import re
from http import HTTPStatus
from pathlib import Path

from index.fetch.download import Transfer, download, download_json
from index.fetch.failures import Unavailable
from index.sources.entry import Unusable
from index.sources.textfile import open_text

# Each is a file, and the host lists no folders.
_CLASSICS = """
    alammar2018misc-illustrated asimov1942misc-runaround barlow1961misc-possible
    bayes1763misc-essay bellman1957misc-dynamic bender2021misc-dangers
    bostrom2014misc-superintelligence brooks1991misc-intelligence cover1991misc-elements
    cybenko1989misc-approximation dempster1977misc-maximum dreyfus1965misc-alchemy
    fukushima1980misc-neocognitron hebb1949misc-organization hinton2006misc-fast
    holland1975misc-adaptation hopfield1982misc-neural hubel1962misc-receptive
    jaynes1957misc-information kaplan2020misc-scaling karpathy2015misc-unreasonable
    kolmogorov1965misc-three lecun1998misc-gradientbased lighthill1973misc-artificial
    mccarthy1955misc-proposal mcculloch1943misc-logical mikolov2013misc-efficient
    minsky1961misc-steps minsky1969misc-perceptrons neal1996misc-bayesian
    olah2015misc-understanding pearl1988misc-probabilistic rissanen1978misc-modeling
    robbins1951misc-stochastic rosenblatt1958misc-perceptron rumelhart1986misc-learning
    samuel1959misc-some schmidhuber1991misc-curious schmidhuber1997misc-low searle1980misc-minds
    selfridge1959misc-pandemonium shannon1948misc-mathematical solomonoff1964misc-formal
    sutton2019misc-bitter tishby1999misc-information turing1950misc-computing
    valiant1984misc-theory vapnik1971misc-uniform watkins1989misc-learning wolpert1997misc-no
""".split()


def download_classics(folder_url: str, path: Path, transfer: Transfer) -> None:
    """Gathers them in one file. One that the host no longer has is passed over."""
    papers = []
    for name in _CLASSICS:
        try:
            url = f"{folder_url}/{name}.json"
            papers.append(download_json(url, path, Transfer(transfer.progress)))
        except Unavailable as problem:
            if not problem.is_absent:
                raise
    if not papers:
        raise Unavailable(folder_url, "none of them is there", HTTPStatus.NOT_FOUND)
    path.write_text(json.dumps(papers, indent=1), encoding="ascii")


class LegacyFiles:
    """For one run, in which a range of years needs a venue's file once."""

    def __init__(self) -> None:
        self._downloaded: dict[str, bytes] = {}

    def save_year(self, url: str, year: int, path: Path, transfer: Transfer) -> None:
        transfer.conditions = {}
        if url in self._downloaded:
            path.write_bytes(self._downloaded[url])
        else:
            download(url, path, Transfer(transfer.progress))
            self._downloaded[url] = path.read_bytes()
        of_year = re.compile(rf'"year":\s*"?{year}\b')
        try:
            with open_text(path) as file:
                lines = [line for line in file.lines() if line and of_year.search(line)]
                if file.damage:
                    raise Unusable(file.damage)
        except Unusable as error:
            raise Unavailable(url, str(error)) from None
        if not lines:
            raise Unavailable(url, f"has no papers of {year}", HTTPStatus.NOT_FOUND)
        path.write_text("".join(lines), encoding="utf-8")
