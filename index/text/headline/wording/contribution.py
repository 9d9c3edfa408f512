"""Reads what the authors do out of one sentence: "We propose an X" gives "an X"."""

import re
from enum import Enum
from typing import NamedTuple

from index.text.headline.word_kinds import FUNCTION_WORDS
from index.text.headline.wording import verbs

_AUTHORS_DO = re.compile(
    r"""
    \b
    (?: (?P<first_person> [Ww]e | I(?=[ ](?:propose|present|show|argue|describe)) )
      | (?:[Tt]his|[Oo]ur|[Tt]he(?:[ ]present)?)
        [ ] (?:paper|work|study|article|note|research|thesis|review|survey)
    )
    (?: [ ]   # words before the verb
        (?: here | also | then | first | further | thus | therefore | now | instead
          | will | have | has
          | (?!apply|rely) [a-z]+ly
          | (?:aims?|aimed|seeks?|sought|attempts?|wants?) [ ]to
        )
    )*
    [ ] (?P<verb> [a-z-]+ )
    (?: [ ]and[ ] (?:[a-z]+ly[ ])? (?P<second_verb> [a-z]+ ) )?
    ,? [ ] (?P<rest> .+ )
    """,
    re.VERBOSE,
)
_OPENS_SIDE_CLAUSE = re.compile(
    r"\b(?:which|that|what|if|when|where|as|can|do|how) $", re.IGNORECASE
)
_TO_DO = re.compile(
    r"to (?P<adverb>(?:(?!apply|rely)[a-z]+ly )?)(?P<verb>[a-z-]+)(?P<rest> (?!and ).+)"
)
# In "we address this by doing X", the news is X.
_SOLVED_BY = re.compile(
    r"""
    (?: th(?:is|ese) | both | the[ ]gap | it ) \b [^,.]{0,45}? [ ]
    (?: by[ ] (?:proposing|introducing|presenting|developing) [ ]
      | (?:with|via|through) [ ] (?=an?[ ])
      | by[ ] (?=[a-z]+ing[ ])
    )
    (?P<means> .+ )
    """,
    re.VERBOSE,
)
_THE_PROBLEM_OF = re.compile(r"^the (?:\w+ )?(?:problem|task|question) of ")
_PASSIVE = re.compile(
    r"""
    (?: In[ ]this[ ]\w+,[ ] )?
    (?P<article> An? | The ) [ ] (?P<thing> .{10,200}? )
    [ ] (?:is|are|was|were)
    [ ] (?:proposed|presented|introduced|described|investigated|examined|studied|assessed)
    (?P<rest> .* )
    """,
    re.VERBOSE,
)
# How other fields say it: "The aim of this study was to", or "OBJECTIVE: To".
_AIM = re.compile(
    r"""
    (?: \b (?:aim|purpose|objective|goal)s? [ ]of[ ] (?:this|our|the[ ]present)
        [ ] (?:[a-z-]+[ ]){1,3} (?:is|was|were)
      | \b (?:[Tt]his|The[ ]present) [ ]study[ ]was[ ] (?:designed|undertaken|conducted|performed)
      | \b Our [ ] (?:aim|purpose|objective) [ ] (?:is|was)
      | ^ (?i: aim|purpose|objective ) (?i:s)? :
    )
    [ ] [Tt]o [ ] (?:[a-z]+ly[ ])? (?P<verb> [a-z]+ ) [ ] (?!and[ ]) (?P<rest> .+ )
    """,
    re.VERBOSE,
)
_MIGHT_STATE_AIM = re.compile(r"(?:s|:|ed|en) [Tt]o ")  # far quicker
_QUESTION = re.compile(r"\bquestion[,:] (?P<question>.+\?)")
# For a question, a passive or a means, which have no verb of their own to weigh.
_WEIGHT_WITHOUT_VERB = 2.5
_AIM_WEIGHT = 3


class Form(Enum):
    """A clause's grammar. Each value makes a sentence of such a clause."""

    THING = "We propose"  # a sorter of socks
    ACTION = "It"  # sorts socks
    STATEMENT = "We show that"  # socks can be sorted


class Wording(NamedTuple):
    clause: str
    form: Form
    weight: float
    """How surely it states the paper's main contribution."""
    sentence: int = 0
    """Which sentence of the abstract it is from."""


def stated_contribution(sentence: str) -> Wording | None:
    if found := _QUESTION.search(sentence):
        return Wording(found["question"], Form.STATEMENT, _WEIGHT_WITHOUT_VERB)
    if _MIGHT_STATE_AIM.search(sentence) and (found := _AIM.search(sentence)):
        clause = f"{verbs.third_person(found['verb'])} {found['rest']}"
        return Wording(clause, Form.ACTION, _AIM_WEIGHT)
    if found := _AUTHORS_DO.search(sentence):
        return _active_contribution(found) if _is_main_statement(found) else None
    if found := _PASSIVE.match(sentence):
        article = found["article"].lower()
        return Wording(
            f"{article} {found['thing']}{found['rest']}", Form.THING, _WEIGHT_WITHOUT_VERB
        )
    return None


def _is_main_statement(found: re.Match[str]) -> bool:
    """Not "we can see", "the study of" or "which we call"."""
    if found["verb"] in verbs.AUXILIARIES or found["verb"] in FUNCTION_WORDS:
        return False
    before = found.string[: found.start()]
    return not _OPENS_SIDE_CLAUSE.search(before)


def _active_contribution(found: re.Match[str]) -> Wording:
    verb = verbs.base_form(found["verb"], is_third_person=not found["first_person"])
    weight = verbs.KNOWN_VERBS.get(verb, verbs.UNKNOWN_VERB_WEIGHT)
    rest = found["rest"]
    offers = verb in verbs.OFFERING_VERBS

    if offers and (plan := _TO_DO.match(rest)):
        action = plan["adverb"] + verbs.third_person(plan["verb"]) + plan["rest"]
        return Wording(action, Form.ACTION, weight)
    if offers and not rest.startswith(("on ", "upon ", "that ", "to ")):
        return Wording(rest, Form.THING, weight)
    if solved := _SOLVED_BY.match(rest):
        return Wording(solved["means"], Form.THING, _WEIGHT_WITHOUT_VERB)
    if (offers or verb in verbs.FINDING_VERBS) and rest.startswith(("that ", "that, ")):
        _, _, claim = rest.partition(" ")
        return Wording(claim, Form.STATEMENT, verbs.FINDING_WEIGHT)
    if verb == "focus" and rest.startswith("on "):
        return Wording(_THE_PROBLEM_OF.sub("", rest.removeprefix("on ")), Form.THING, weight)
    if verb in verbs.STUDYING_VERBS and not rest.startswith(("whether ", "if ", "that ")):
        return Wording(_THE_PROBLEM_OF.sub("", rest), Form.THING, weight)
    # "We build on X" offers nothing, whatever its verb weighs otherwise.
    if offers:
        weight = verbs.UNKNOWN_VERB_WEIGHT
    return Wording(f"{_verbs_in_third_person(found)} {rest}", Form.ACTION, weight)


def _verbs_in_third_person(found: re.Match[str]) -> str:
    words = [word for word in found.group("verb", "second_verb") if word]
    if found["first_person"]:
        words = [verbs.third_person(word) for word in words]
    return " and ".join(words)
