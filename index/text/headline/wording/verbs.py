"""The verbs with which authors say what they do, and their forms."""

import re


def _verbs(weight: float, verbs: str) -> dict[str, float]:
    return dict.fromkeys(verbs.split(), weight)


# A verb's weight says how surely it announces a paper's main contribution.
# These say only "here is", so their object can stand alone.
OFFERING_VERBS = {
    **_verbs(3, "propose introduce present develop describe devise design contribute offer"),
    **_verbs(2, "provide give construct build create curate release report"),
}
FINDING_WEIGHT = 1.5
FINDING_VERBS = _verbs(
    FINDING_WEIGHT, "show demonstrate prove find argue reveal establish discover"
)
STUDYING_VERBS = _verbs(
    2.5,
    "study investigate consider examine explore analyze analyse address tackle revisit "
    "characterize identify",
)
_OTHER_VERBS = {
    **_verbs(
        2, "derive formulate extend generalize adapt ask focus answer resolve settle initiate"
    ),
    **_verbs(-1, "evaluate validate test conduct perform hope believe observe note begin start"),
    **_verbs(-1, "discuss attribute call bridge fill close draw"),
}
KNOWN_VERBS = OFFERING_VERBS | FINDING_VERBS | STUDYING_VERBS | _OTHER_VERBS
UNKNOWN_VERB_WEIGHT = 0.5

AUXILIARIES = frozenset(
    "can could may might must should would do does are is were was often need cannot not".split()
)
_PAST_FORM = re.compile(r"[^e]ed$|^(?:found|built|took|made|shown|ran)$")
_IRREGULAR = {"be": "is", "have": "has", "embed": "embeds"}
_CONSONANT_AND_Y = re.compile(r"[^aeiou]y$")


def base_form(verb: str, *, is_third_person: bool) -> str:
    """The known verb that this is a form of, or else the word itself."""
    forms = [verb, verb.removesuffix("d"), verb.removesuffix("ed"), verb.removesuffix("ied") + "y"]
    if is_third_person:
        forms.append(verb.removesuffix("s"))
        forms.append(verb.removesuffix("es"))
        forms.append(verb.removesuffix("ies") + "y")
    for form in forms:
        if form in KNOWN_VERBS:
            return form
    return verb


def third_person(verb: str) -> str:
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if _PAST_FORM.search(verb):
        return verb
    if _CONSONANT_AND_Y.search(verb):
        return verb.removesuffix("y") + "ies"
    if verb.endswith(("s", "sh", "ch", "x", "z", "o")):
        return verb + "es"
    return verb + "s"
