"""Takes the empty words out of a clause, and cuts it to a length."""

import re

from index.text.headline.wording.verbs import third_person

# What a list shows of a headline in a narrow pane, in characters.
FIRST_GLANCE = 60

_OPENING_PRAISE = re.compile(
    r"""
    (?: (?P<article> an? | two | three ) [ ] )?
    (?: (?: (?:conceptually[ ]|surprisingly[ ])? simple ,? [ ] (?:yet|but|and) [ ]
            (?:highly[ ])? (?:effective|powerful|efficient)
          | novel | new | innovative | effective | powerful | easy-to-implement
          | comprehensive | detailed | in-depth | principled | pioneering
        )
        (?:,|[ ]and)? [ ]
    )+
    (?=\w)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_A_METHOD = (
    "an? (?:(?:unified|general|flexible|simple) )?"
    "(?:framework|method|approach|technique|architecture|paradigm)"
)
# "A framework that learns X" says no more than "learns X".
_A_METHOD_THAT = re.compile(
    _A_METHOD + ",? (?:"
    "(?:that|which) (?=(?:[a-z]+ly )?[a-z]+s )(?!is )"  # that learns
    "|(?:of )?(?=[a-z]+ing )"  # of learning
    "|for )"
)
_A_METHOD_TO = re.compile(
    _A_METHOD + " (?:designed to|to [a-z]+ly|that can) (?![a-z]+(?:ing|ly|ed) |be )(?P<verb>[a-z]+)"
)
# "Explores a simple idea: X".
_PREAMBLE = re.compile(r"(?:[a-z]+s )?an? (?:[a-z]+ ){0,2}(?:idea|alternative|of this [a-z]+): ")
_THAT_SOLVES_THIS = re.compile(
    r" (?:that|which) (?:[a-z]+ly )?(?:addresses|tackles|solves) th(?:is|ese)(?: [a-z]+)? by(?= )"
)
_ASIDE = re.compile(
    r"""
    [ ] \(
    (?: [A-Za-z-]* [A-Z] [A-Za-z-]* [A-Z] s?                 # an acronym
      | [^()]* (?: et[ ]al | e\.g\. | \b(?:19|20)\d\d ) [^()]*   # a citation or an example
    )
    \) (?!-)
    """,
    re.VERBOSE,
)
_SPELLED_OUT_MODIFIER = re.compile(
    r"(?P<words>(?:[A-Za-z]+ ){2,5})\((?P<acronym>[A-Z]{2,5})\)(?=-)"
)
_VOWEL_SOUND = re.compile(
    r"""
      (?! uni(?![mn]|de) | us[ea] | uti | eu | one\b | Eu | U ) [aeiouAEIO]   # not "a unified"
    | [FHLMNRSX] (?: [A-Z]{1,2}s?\b | - )                                     # an LLM, an N-gram
    | ho(?:n|ur)
    | 8
    """,
    re.VERBOSE,
)
_PAUSE = re.compile(
    r"""
      [;:][ ]
    | ,[ ] (?= which | where | while | thereby | but[ ] | with[ ] | [a-z]+ing[ ] )
    | [ ]?—[ ]?
    | [ ] (?=while[ ])
    """,
    re.VERBOSE,
)
_DANGLING_WORDS = re.compile(
    r"(?: (?:a|an|the|of|for|to|and|or|in|on|with|by|from|that|which|as|is|are|at|both|its))+$"
)


def tighten(clause: str) -> str:
    """Drop praise, bracketed acronyms and citations, so that the subject comes sooner."""
    clause = _SPELLED_OUT_MODIFIER.sub(_abbreviate_modifier, clause.strip())
    clause = _ASIDE.sub("", clause).rstrip(".")
    clause = without_praise(clause)
    clause = _THAT_SOLVES_THIS.sub("", clause)
    if preamble := _PREAMBLE.match(clause):
        clause = without_praise(clause[preamble.end() :])
    # A clause that is seen whole can keep its "a method".
    if len(clause) < FIRST_GLANCE:
        return clause
    if opening := _A_METHOD_TO.match(clause):
        return third_person(opening["verb"]) + clause[opening.end() :]
    if opening := _A_METHOD_THAT.match(clause):
        return clause[opening.end() :]
    return clause


def without_praise(clause: str) -> str:
    praise = _OPENING_PRAISE.match(clause)
    if not praise:
        return clause
    rest = clause[praise.end() :]
    if not praise["article"]:
        return rest
    article = _article_before(rest, praise["article"].lower())
    return f"{article} {rest}"


def _abbreviate_modifier(found: re.Match[str]) -> str:
    """Shorten "a large language model (LLM)-driven" to "an LLM-driven"."""
    words = found["words"].split()
    acronym = found["acronym"]
    long_form = words[-len(acronym) :]
    initials = "".join(word[0] for word in long_form)
    if initials.upper() != acronym:
        return found.group()
    kept = words[: -len(acronym)]
    if kept:
        kept[-1] = _article_before(acronym, kept[-1])
    return " ".join([*kept, acronym])


def _article_before(text: str, word: str) -> str:
    """Make "a" or "an" suit the text that follows it. Any other word stays."""
    if word not in ("a", "an"):
        return word
    return "an" if _VOWEL_SOUND.match(text) else "a"


def cut_to_length(clause: str, length: int) -> str:
    """Cut at a pause in the sentence if one is late enough, else at a word, with an ellipsis."""
    clause = clause.rstrip(".:, ") or clause
    if len(clause) <= length:
        return clause
    head = clause[:length]
    pauses = [pause.start() for pause in _PAUSE.finditer(head)]
    for pause in reversed(pauses):
        if pause >= length // 2 and _reads_as_complete(head[:pause]):
            return head[:pause].rstrip(",")
    whole_words, _, _ = head.rpartition(" ")
    kept = _DANGLING_WORDS.sub("", _before_open_bracket(whole_words) or head[:-1])
    return kept.rstrip(",;: ") + "…"


def _before_open_bracket(text: str) -> str:
    """Half a formula says nothing, so the word in which an unclosed bracket opens goes too."""
    opened = []
    for place, character in enumerate(text):
        if character in "([{":
            opened.append(place)
        elif character in ")]}" and opened:
            opened.pop()
    before, _, _ = text[: opened[0]].rpartition(" ") if opened else (text, "", "")
    return before if len(before) >= len(text) // 2 else text


def _reads_as_complete(clause: str) -> bool:
    return clause.count("(") == clause.count(")") and not _DANGLING_WORDS.search(clause)
