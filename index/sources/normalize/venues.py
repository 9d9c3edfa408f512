"""One name for each venue, and the venue and year that a field, heading, address or file name gives."""

import re
from functools import lru_cache

from index.sources.entry import VenueHint
from index.sources.normalize.tracks import track_in
from index.text.safe import safe_line

# The tidy name, then its other acronyms and its full names in lower case. Where two match, the earlier row wins.
VENUES: dict[str, tuple[str, tuple[str, ...]]] = {
    "NeurIPS": ("nips", ("neural information processing systems", "adv neural inf process syst")),
    "ICML": ("", ("international conference on machine learning",)),
    "ICLR": ("", ("international conference on learning representations",)),
    "AISTATS": ("", ("artificial intelligence and statistics",)),
    "UAI": ("", ("uncertainty in artificial intelligence",)),
    "ALT": ("", ("algorithmic learning theory",)),
    "COLT": ("", ("conference on learning theory", "conference on computational learning theory")),
    "ACML": ("", ("asian conference on machine learning",)),
    "AutoML": ("", ("conference on automated machine learning",)),
    "COLM": ("", ("conference on language modeling",)),
    "CoRL": ("", ("conference on robot learning",)),
    "MLSys": (
        "",
        (
            "proceedings of machine learning and systems",
            "conference on machine learning and systems",
        ),
    ),
    "AAAI": ("", ("aaai conference on artificial intelligence",)),
    "IJCAI": ("", ("international joint conference on artificial intelligence",)),
    "KDD": ("sigkdd", ("conference on knowledge discovery and data mining",)),
    "SIGIR": ("", ("conference on research and development in information retrieval",)),
    "WWW": (
        "",
        ("the web conference", "acm web conference", "international conference on world wide web"),
    ),
    "CVPR": (
        "",
        (
            "conference on computer vision and pattern recognition",
            "^computer vision and pattern recognition",
        ),
    ),
    "ICCV": ("", ("international conference on computer vision",)),
    "ECCV": ("", ("european conference on computer vision",)),
    "ACCV": ("", ("asian conference on computer vision",)),
    "WACV": ("", ("winter conference on applications of computer vision",)),
    "BMVC": ("", ("british machine vision conference",)),
    "MICCAI": ("", ("medical image computing and computer assisted intervention",)),
    "SIGGRAPH Asia": ("siggraphasia", ("siggraph asia",)),
    "SIGGRAPH": ("", ()),
    "ACM MM": ("acmmm", ("acm mm", "acm international conference on multimedia")),
    "ICRA": ("", ("international conference on robotics and automation",)),
    "IROS": ("", ("international conference on intelligent robots and systems",)),
    "RSS": ("", ("robotics science and systems",)),
    "ICASSP": ("", ("international conference on acoustics speech and signal processing",)),
    "Interspeech": ("", ()),
    "EMNLP": ("", ("empirical methods in natural language processing",)),
    "NAACL": (
        "",
        ("(?:north american|nations of the americas) chapter of the association for .*",),
    ),
    "EACL": ("", ("european chapter of the association for computational linguistics",)),
    "AACL": ("", ("asia pacific chapter of the association for computational linguistics",)),
    "TACL": ("", ("transactions of the association for computational linguistics",)),
    "ACL": ("", ("meeting (?:of the|on) association for computational linguistics",)),
    "COLING": ("", ("international conference on computational linguistics",)),
    "CoNLL": ("", ("conference on computational natural language learning",)),
    "LREC": (
        "",
        (
            "language resources and evaluation conference",
            "conference on language resources and evaluation",
        ),
    ),
    "JMLR": ("", ("journal of machine learning research", "j mach learn res")),
    "TMLR": ("", ("transactions on machine learning research", "trans mach learn res")),
    "TPAMI": ("", ("transactions on pattern analysis and machine intelligence",)),
    "arXiv": ("corr", ("^arxiv.*", "^corr abs.*", "computing research repository")),
}
ACRONYMS = {
    word: name for name, (more, _) in VENUES.items() for word in (name.lower(), *more.split())
}

# Words that say nothing about which venue is meant.
FILLER = frozenset(
    "papers paper abstracts abstract accepted list of the at from for in and all main conference conf track "
    "proceedings proc annual ieee cvf acm cc hlt oral orals spotlight spotlights poster posters long short part "
    "submitted to submission submissions withdrawn rejected desk workshop workshops findings volume vol events".split()
)

_LONGEST_NAME = 300
_WORD = re.compile(r"[^\W\d_]+|\d+(?:st|nd|rd|th)?")
_YEAR = re.compile(
    r"(?<![\d.])(?:19[5-9]|20[0-4])\d(?!\d|\.\d{3})|(?<=[a-zA-Z]\.)(?:19[5-9]|20[0-4])\d(?!\d)"
)
_SHORT_YEAR = re.compile(r"[A-Za-z] ?['’‘`](\d\d)(?!\d)")
_ORDINAL = r"first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|\w+teen|\w+tie)th"
_COUNTED = rf"(?:\d+(?:st|nd|rd|th)|(?:19|20)\d\d|(?:\w+ty[- ])?(?:{_ORDINAL})(?=.*(?:conf|work|symp|meet)))"
_OPENING = re.compile(
    rf"^(?:proc(?:eedings|\.)? of (?:the )?(?={_COUNTED} ))?(?:{_COUNTED} )+(?:annual )?", re.I
)
_CLOSING = re.compile(
    r"[ ,(-]*(?:(?<!\d)(?:19|20)\d\d|['’]\d\d)\)?$|, vol(?:ume|\.) \d.*", re.IGNORECASE
)
_LIST_WORDS = re.compile(r"(?:[ :–—-]+(?:accepted|papers|abstracts|paper list))+$", re.IGNORECASE)
_EXTENSION = re.compile(r"(?:\.[A-Za-z][A-Za-z0-9]{0,7})?(?:\.gz)?$", re.IGNORECASE)
_ADDRESS = re.compile(
    r"//(?:[a-z]+\.)?(icml|iclr|neurips|nips|cvpr|iccv|eccv|aistats|mlsys)\.(?:cc|org|thecvf\.com|ecva\.net)/"
    r"|[?&]id=([a-z]+)\.cc/|aclanthology\.org/\d{4}\.(?:findings-)?([a-z]+)|thecvf\.com/content[_/]([a-z]+)",
    re.IGNORECASE,
)


def canonical_venue(name: str) -> str:
    """The library's name for a venue. One that we do not know keeps its words."""
    name = safe_line(name)
    return known_venue(name) or name


@lru_cache(maxsize=4096)
def known_venue(text: str) -> str:
    """The venue that a text clearly names, or nothing. An acronym amid other words needs a year or brackets."""
    text = text[:_LONGEST_NAME].lower().replace("&", " and ")
    words = _WORD.findall(text)
    spaced = " ".join(words)
    for name, pattern in _full_names():
        if pattern.search(spaced):
            return name
    acronyms = [word for word in words if word in ACRONYMS]
    for word in acronyms:
        marked = rf"\({word}w?\W*\d*\)|\b{word}(?:\.cc|\.org|-[a-z]+)?[ /_'’-]{{0,2}}(?:19|20)?\d\d\b|\d{{4}} {word}$"
        if re.search(marked, text):
            return ACRONYMS[word]
    alone = all(word in ACRONYMS or word in FILLER or word[0].isdigit() for word in words)
    return ACRONYMS[acronyms[0]] if acronyms and alone else ""


@lru_cache(maxsize=1)
def _full_names() -> list[tuple[str, re.Pattern[str]]]:
    # A full name must end there: "... on Machine Learning and Applications" is another conference.
    ending = r"(?= \d|$| (?:volume|vol|workshops?|proceedings|system|student|industry|tutorial|track|and the|pmlr|{})\b)"
    return [
        (
            name,
            re.compile(
                rf"\b(?:{'|'.join(full)})" + ending.format("|".join([name.lower(), *more.split()]))
            ),
        )
        for name, (more, full) in VENUES.items()
        if full
    ]


def year_in(text: str) -> int | None:
    if found := _YEAR.search(text):
        return int(found[0])
    short = _SHORT_YEAR.search(text)
    return _century(short[1]) if short else None


def _century(digits: str) -> int:
    return int(digits) + (2000 if digits < "50" else 1900)


@lru_cache(maxsize=4096)
def edition_of(text: str) -> VenueHint:
    """Reads a venue field or a heading. An unknown venue loses its year and ordinal, so that its years group."""
    text = safe_line(text[:_LONGEST_NAME])
    venue = known_venue(text)
    if venue == "arXiv":
        return VenueHint(venue)  # Its numbers look like years.
    if venue:
        return VenueHint(venue, year_in(text) or _year_after_acronym(text), track_in(text))
    if path := re.fullmatch(r"(?:\S+/)?([^\s/]+?)(?:\.[a-z]{2,3})?/(\d{4})(?:/\S*)?", text):
        return VenueHint(
            path[1], int(path[2]), track_in(text)
        )  # An OpenReview id: Name.org/2024/Conference
    name = _CLOSING.sub("", _OPENING.sub("", _LIST_WORDS.sub("", text)))
    name = re.sub(r"^Proceedings - (?:\d{4} )?| \(Volume \d.*", "", name)
    name = name[:1].upper() + name[1:] if name != text and " " in name else name
    return VenueHint(name if name or year_in(text) else text, year_in(text))


def _year_after_acronym(text: str) -> int | None:
    pairs = re.findall(r"([a-z]+)[ _-]?(\d\d)(?!\d)", text.lower())
    return next((_century(digits) for word, digits in pairs if word in ACRONYMS), None)


def edition_mentioned(text: str) -> VenueHint:
    """For file names and document titles, where a known acronym counts whatever stands around it."""
    text = text[:_LONGEST_NAME].replace("_", " ")
    words = [word.lower() for word in _WORD.findall(text)]
    venue = known_venue(text) or next((ACRONYMS[word] for word in words if word in ACRONYMS), "")
    return VenueHint(venue, year_in(text) or _year_after_acronym(text))


def name_as_venue(file_name: str) -> str:
    """The last resort: `reading_group-2024.txt.gz` is the venue `reading group`."""
    stem = safe_line(_EXTENSION.sub("", file_name, count=1).replace("_", " ")) or safe_line(
        file_name
    )
    return _CLOSING.sub("", _LIST_WORDS.sub("", stem)) or stem


def edition_in_address(url: str) -> VenueHint:
    if found := _ADDRESS.search(url):
        year = re.search(r"(?<![\da-f])(?:19|20)\d\d(?=[/.]|$)", url)
        if venue := ACRONYMS.get(found[found.lastindex or 0].lower()):
            return VenueHint(venue, int(year[0]) if year else None)
    return VenueHint()
