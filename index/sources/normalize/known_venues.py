"""The venues that are known by name. A new one is a new row."""

import re

# The name that we show, which is also an acronym, and patterns for its full names in lower case and
# without punctuation. Where two rows match, the earlier wins.
VENUES: dict[str, list[str]] = {
    "NeurIPS": ["neural information processing systems", "adv neural inf process syst"],
    "ICML": ["international conference on machine learning"],
    "ICLR": ["international conference on learning representations"],
    "AISTATS": ["artificial intelligence and statistics"],
    "UAI": ["uncertainty in artificial intelligence"],
    "ALT": ["algorithmic learning theory"],
    "COLT": ["conference on learning theory", "conference on computational learning theory"],
    "ACML": ["asian conference on machine learning"],
    "AutoML": ["conference on automated machine learning"],
    "COLM": ["conference on language modeling"],
    "CoRL": ["conference on robot learning"],
    "MLSys": [
        "proceedings of machine learning and systems",
        "conference on machine learning and systems",
    ],
    "AAAI": ["aaai conference on artificial intelligence"],
    "IJCAI": ["international joint conference on artificial intelligence"],
    "KDD": ["conference on knowledge discovery and data mining"],
    "SIGIR": ["conference on research and development in information retrieval"],
    "WWW": [
        "the web conference",
        "acm web conference",
        "international conference on world wide web",
    ],
    "CVPR": [
        "conference on computer vision and pattern recognition",
        "^computer vision and pattern recognition",
    ],
    "ICCV": ["international conference on computer vision"],
    "ECCV": ["european conference on computer vision"],
    "ACCV": ["asian conference on computer vision"],
    "WACV": ["winter conference on applications of computer vision"],
    "BMVC": ["british machine vision conference"],
    "MICCAI": ["medical image computing and computer assisted intervention"],
    "SIGGRAPH Asia": ["siggraph asia"],
    "SIGGRAPH": [],
    "ACM MM": ["acm mm", "acm international conference on multimedia"],
    "ICRA": ["international conference on robotics and automation"],
    "IROS": ["international conference on intelligent robots and systems"],
    "RSS": ["robotics science and systems"],
    "ICASSP": ["international conference on acoustics speech and signal processing"],
    "Interspeech": [],
    "EMNLP": ["empirical methods in natural language processing"],
    "NAACL": ["(?:north american|nations of the americas) chapter of the association for .*"],
    "EACL": ["european chapter of the association for computational linguistics"],
    "AACL": ["asia pacific chapter of the association for computational linguistics"],
    "TACL": ["transactions of the association for computational linguistics"],
    "ACL": ["meeting (?:of the|on) association for computational linguistics"],
    "COLING": ["international conference on computational linguistics"],
    "CoNLL": ["conference on computational natural language learning"],
    "LREC": [
        "language resources and evaluation conference",
        "conference on language resources and evaluation",
    ],
    "JMLR": ["journal of machine learning research", "j mach learn res"],
    "TMLR": ["transactions on machine learning research", "trans mach learn res"],
    "DMLR": ["journal of data centric machine learning research"],
    "JAIR": ["journal of artificial intelligence research"],
    "MIDL": ["medical imaging with deep learning"],
    "TPAMI": ["transactions on pattern analysis and machine intelligence"],
    "arXiv": ["^arxiv.*", "^corr abs.*", "computing research repository"],
}
_OTHER_ACRONYMS = {
    "nips": "NeurIPS",
    "sigkdd": "KDD",
    "siggraphasia": "SIGGRAPH Asia",
    "acmmm": "ACM MM",
    "corr": "arXiv",
}
ACRONYMS = {name.lower(): name for name in VENUES} | _OTHER_ACRONYMS

JOURNALS = frozenset({"JMLR", "TMLR", "DMLR", "JAIR", "TACL", "TPAMI"})
_PREPRINT_SERVER = re.compile(r"\w+xiv|ssrn(?: electronic journal)?", re.IGNORECASE)

# The month in which a conference is usually held, where that is not the middle of the year.
MID_YEAR = 7
USUAL_MONTHS = {
    "WACV": 1,
    "AAAI": 2,
    "ALT": 2,
    "EACL": 3,
    "ICLR": 4,
    "AISTATS": 5,
    "CVPR": 6,
    "NAACL": 6,
    "COLM": 10,
    "ECCV": 10,
    "ICCV": 10,
    "ACML": 11,
    "CoRL": 11,
    "EMNLP": 11,
    "NeurIPS": 12,
}

# Words that say nothing about which venue is meant.
FILLER = frozenset(
    """
    papers paper abstracts abstract accepted list of the at from for in and all main conference conf
    track proceedings proc annual ieee cvf acm cc hlt oral orals spotlight spotlights poster posters
    long short part submitted to submission submissions withdrawn rejected desk workshop workshops
    findings volume vol events
    """.split()
)
ACRONYMS_AND_FILLER = FILLER.union(ACRONYMS)


def is_preprint_server(venue: str) -> bool:
    return _PREPRINT_SERVER.fullmatch(venue) is not None
