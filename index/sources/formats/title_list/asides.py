"""Lines of a list that are neither a title, nor its authors, nor an abstract."""

import re

# Rules, numbers that stand alone, and the buttons under a paper.
_DECORATION = r"""
    (?: \W | \d | \b (?: pdf|code|paper|abs|abstract|bib|bibtex|supp|supplementary|arxiv|video
                       | slides|poster|openreview|download|project|page|doi|software|html|ps|other
                     ) \b )*+
"""
_SESSION = r"""
    (?: \W | \d | \b (?: (?:oral|spotlight|poster|session|paper|track|presentation)s?
                       | main|long|short|industry|demo|accepted|conference|hall|room|east|west
                       | exhibition|board|in|[ap]\.?m|[a-e]|[pec][sd]t|utc
                       | (?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?
                       | jan|feb|mar|apr|may|june?|july?|aug|sep|oct|nov|dec ) \b )*+
"""
_REMARK = r"(?: comments|subjects|journal-ref|session|affiliations? ) : [ ] .*"
_BIBTEX = r"@\w+\{.* | \w+ [ ]? = [ ]? [{\"].*"
_ASIDE = re.compile(f"{_DECORATION}|{_SESSION}|{_REMARK}|{_BIBTEX}", re.IGNORECASE | re.VERBOSE)

_INSTITUTION = re.compile(
    r"""
      (?: [A-Z][\w.&'’-]* [ ] ){0,4}
      (?: Universit\w+ | Institute? | College | Academy | Laboratory | Labs? | Inc\.? )
      (?: (?: [ ] (?: of|de|at|and|for|the ) )+ (?: [ ] [A-Z][\w.&'’-]* ){1,2} )*
    | (?: Google|DeepMind|Microsoft|Meta|NVIDIA|OpenAI|IBM|Amazon|Apple|MIT|CMU|EPFL|KAIST )
      (?: [ ] (?: Research|DeepMind|AI|Asia|CSAIL ) )*
    | (?: UC|ETH|TU ) (?: [ ] [A-Z]\w+ ){1,2}
    """,
    re.VERBOSE,
)
_BETWEEN_INSTITUTIONS = re.compile(r"\s*[,;·/]\s*\d*")
_WHERE_PUBLISHED = re.compile(r"; (?:Proceedings of |PMLR |JMLR ).*")


def is_aside(text: str) -> bool:
    return _ASIDE.fullmatch(text) is not None or _is_affiliation(text)


def without_where_published(text: str) -> str:
    return _WHERE_PUBLISHED.sub("", text)


def _is_affiliation(text: str) -> bool:
    """It may go on with a town and a country; but a line of authors opens with a person."""
    first = _BETWEEN_INSTITUTIONS.split(text.lstrip("0123456789 "), maxsplit=1)[0]
    return _INSTITUTION.fullmatch(first) is not None
