"""The venues that are known by name, and all that is known of each. A new one is a new row."""

import re
from collections.abc import Sequence
from typing import NamedTuple

ALWAYS = 9999  # as a last year


class Venue(NamedTuple):
    name: str
    """As a bibliography has it. It is recognised by the words that follow those in brackets."""
    aliases: Sequence[str] = ()  # patterns, in lower case and without punctuation
    acronyms: Sequence[str] = ()  # beside the one that we show
    is_journal: bool = False
    month: int = 7  # in which it is usually held
    since: int = 0
    biennial_since: int | None = None
    late_until: int = -1  # Up to this year its publisher may give the year after the conference.
    dois: Sequence[str] | None = None  # how they start: empty if it has none, None if not known
    site: str = ""  # where it lists its own papers

    @property
    def full_name(self) -> str:
        return self.name.replace("[", "").replace("]", "")

    @property
    def patterns(self) -> list[str]:
        own = re.findall(r"\w+", self.name.rpartition("]")[2].lower())
        return [" ".join(own), *self.aliases] if own else list(self.aliases)


_ACL = "the Association for Computational Linguistics"
_IEEE, _SPRINGER, _ACM, _ELSEVIER, _MIT = "10.1109", "10.1007", "10.1145", "10.1016", "10.7551"
_MIT_JOURNALS = "10.1162"
_ACL_DOIS = ("10.18653", "10.3115", _MIT_JOURNALS)

# By the name that we show, which is also an acronym. Where two rows match, the earlier wins.
VENUES = {
    "NeurIPS": Venue("[Advances in] Neural Information Processing Systems",
        aliases=["adv neural inf process syst"], acronyms=["nips"],
        month=12, since=1987, late_until=2010, dois=["10.52202", _MIT], site="https://neurips.cc"),
    "ICML": Venue("International Conference on Machine Learning",
        since=1980, dois=[_ACM, _ELSEVIER], site="https://icml.cc"),
    "ICLR": Venue("International Conference on Learning Representations",
        month=4, since=2013, dois=[], site="https://iclr.cc"),
    "AISTATS": Venue("[International Conference on] Artificial Intelligence and Statistics",
        month=5, dois=[]),
    "UAI": Venue("[Conference on] Uncertainty in Artificial Intelligence"),
    "ALT": Venue("[International Conference on] Algorithmic Learning Theory", month=2),
    "COLT": Venue("Conference on Learning Theory",
        aliases=["conference on computational learning theory"]),
    "ACML": Venue("Asian Conference on Machine Learning", month=11, late_until=ALWAYS),
    "AutoML": Venue("[International] Conference on Automated Machine Learning"),
    "COLM": Venue("Conference on Language Modeling", month=10, since=2024, dois=[]),
    "CoRL": Venue("Conference on Robot Learning", month=11, since=2017, late_until=ALWAYS, dois=[]),
    "MLSys": Venue("Proceedings of Machine Learning and Systems",
        aliases=["conference on machine learning and systems"]),
    "AAAI": Venue("AAAI Conference on Artificial Intelligence", month=2, dois=["10.1609"]),
    "IJCAI": Venue("International Joint Conference on Artificial Intelligence",
        dois=["10.24963", "10.5591"]),
    "KDD": Venue("[ACM SIGKDD] Conference on Knowledge Discovery and Data Mining",
        acronyms=["sigkdd"]),
    "SIGIR": Venue("[International ACM SIGIR] Conference on Research and Development in "
        "Information Retrieval"),
    "WWW": Venue("The Web Conference",
        aliases=["acm web conference", "international conference on world wide web"]),
    "CVPR": Venue("[IEEE/CVF] Conference on Computer Vision and Pattern Recognition",
        aliases=["^computer vision and pattern recognition"],
        month=6, since=1983, dois=[_IEEE], site="https://cvpr.thecvf.com"),
    "ICCV": Venue("[IEEE/CVF] International Conference on Computer Vision",
        month=10, since=1987, biennial_since=1999, dois=[_IEEE]),
    "ECCV": Venue("European Conference on Computer Vision",
        month=10, since=1990, biennial_since=1990, late_until=ALWAYS, dois=[_SPRINGER],
        site="https://eccv.ecva.net"),
    "ACCV": Venue("Asian Conference on Computer Vision", late_until=ALWAYS),
    "WACV": Venue("[IEEE/CVF] Winter Conference on Applications of Computer Vision",
        month=1, dois=[_IEEE]),
    "BMVC": Venue("British Machine Vision Conference"),
    "MICCAI": Venue("Medical Image Computing and Computer Assisted Intervention"),
    "SIGGRAPH Asia": Venue("[ACM] SIGGRAPH Asia", acronyms=["siggraphasia"]),
    "SIGGRAPH": Venue("[ACM SIGGRAPH]"),
    "ACM MM": Venue("ACM International Conference on Multimedia",
        aliases=["acm mm"], acronyms=["acmmm"]),
    "ICRA": Venue("[IEEE] International Conference on Robotics and Automation"),
    "IROS": Venue("[IEEE/RSJ] International Conference on Intelligent Robots and Systems"),
    "RSS": Venue("Robotics: Science and Systems"),
    "ICASSP": Venue("[IEEE] International Conference on Acoustics, Speech and Signal Processing"),
    "Interspeech": Venue("[Interspeech]"),
    "EMNLP": Venue("[Conference on] Empirical Methods in Natural Language Processing",
        month=11, since=1996, dois=_ACL_DOIS),
    "NAACL": Venue(f"[Conference of the] North American Chapter of {_ACL}",
        aliases=["(?:north american|nations of the americas) chapter of the association for .*"],
        month=6, since=2000, dois=_ACL_DOIS),
    "EACL": Venue(f"[Conference of the] European Chapter of {_ACL}", month=3, dois=_ACL_DOIS),
    "AACL": Venue(f"[Conference of the] Asia-Pacific Chapter of {_ACL}"),
    "TACL": Venue(f"Transactions of {_ACL}", is_journal=True, dois=_ACL_DOIS),
    "ACL": Venue(f"[Annual] Meeting of {_ACL}",
        aliases=["meeting on association for computational linguistics"], dois=_ACL_DOIS),
    "COLING": Venue("International Conference on Computational Linguistics"),
    "CoNLL": Venue("Conference on Computational Natural Language Learning"),
    "LREC": Venue("Language Resources and Evaluation Conference",
        aliases=["conference on language resources and evaluation"]),
    "JMLR": Venue("Journal of Machine Learning Research",
        aliases=["j mach learn res"], is_journal=True, since=2000, dois=[_MIT_JOURNALS]),
    "TMLR": Venue("Transactions on Machine Learning Research",
        aliases=["trans mach learn res"], is_journal=True, since=2022, dois=[]),
    "DMLR": Venue("Journal of Data-centric Machine Learning Research", is_journal=True),
    "JAIR": Venue("Journal of Artificial Intelligence Research", is_journal=True),
    "MIDL": Venue("Medical Imaging with Deep Learning"),
    "TPAMI": Venue("[IEEE] Transactions on Pattern Analysis and Machine Intelligence",
        is_journal=True, dois=[_IEEE]),
    "arXiv": Venue("[arXiv preprint]",
        aliases=["^arxiv.*", "^corr abs.*", "computing research repository"], acronyms=["corr"]),
}  # fmt: skip
ACRONYMS = {word: name for name, own in VENUES.items() for word in (name.lower(), *own.acronyms)}
JOURNALS = frozenset(name for name, venue in VENUES.items() if venue.is_journal)

_UNKNOWN = Venue("")
_PREPRINT_SERVER = re.compile(r"\w+xiv|ssrn(?: electronic journal)?", re.IGNORECASE)

# Words that say nothing about which venue is meant.
FILLER = frozenset(
    """
    papers paper abstracts abstract accepted list of the at from for in and all main conference conf
    track proceedings proc annual ieee cvf acm cc hlt oral orals spotlight spotlights poster posters
    long short part submitted to submission submissions withdrawn rejected desk workshop workshops
    findings volume vol events
    """.split()
)


def facts_of(venue: str) -> Venue:
    return VENUES.get(venue, _UNKNOWN)


def is_preprint_server(venue: str) -> bool:
    return _PREPRINT_SERVER.fullmatch(venue) is not None
