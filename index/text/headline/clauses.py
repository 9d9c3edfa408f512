"""Turns "In this work, we propose a novel X" into "an X", and "we show that" into what is shown."""

import re


def _verbs(strength: float, verbs: str) -> dict[str, float]:
    return dict.fromkeys(verbs.split(), strength)


# These verbs say only "here is", so their object stands alone.
_OFFERING = _verbs(
    3, "propose introduce present develop describe devise design contribute offer"
) | _verbs(2, "provide give construct build create curate release")
_FINDING = _verbs(1.5, "show demonstrate prove find argue reveal establish discover")
_DOING = (
    _verbs(
        2.5,
        "study investigate consider examine explore analyze analyse address tackle revisit characterize identify",
    )
    | _verbs(2, "derive formulate extend generalize adapt ask focus answer resolve settle initiate")
    | _verbs(
        -1,
        "evaluate validate test conduct perform hope believe observe note begin start discuss attribute call",
    )
)
_ANY_OTHER_VERB = 0.5

_SUBJECT = re.compile(
    r"""\b(?:(?P<we>[Ww]e|I(?=\ (?:propose|present|show|argue|describe)))
      | (?:[Tt]his|[Oo]ur|[Tt]he(?:\ present)?)\ (?:paper|work|study|article|note|research|thesis))
    (?:\ (?:here|also|then|first|further|thus|therefore|now|instead|will|have|has|(?!apply|rely)[a-z]+ly
          |(?:aims?|seeks?|attempts?|wants?)\ to))*
    \ (?P<verb>[a-z-]+)(?:\ and\ (?:[a-z]+ly\ )?(?P<second>[a-z]+))?,?\ (?P<rest>.+)""",
    re.VERBOSE,
)
_SECOND_VERB = re.compile(r" and ([a-z]+)(?= (?:an?|the|that|its?) )")
_PASSIVE = re.compile(
    r"(?:In this \w+, )?(An? .{10,200}?) (?:is|are) (?:proposed|presented|introduced|described)(.*)"
)
_AUXILIARIES = frozenset(
    "can could may might must should would do does are is were was often need cannot not".split()
)
# "We address this by doing X": X is the news.
_MEANS = re.compile(
    r"(?:th(?:is|ese)|both|the gap|it)\b[^,.]{0,45}? "
    r"(?:by (?:proposing|introducing|presenting|developing) |(?:with|via|through) (?=an? )|by (?=[a-z]+ing ))(.+)"
)
_PRAISE = (
    r"(?:(?:conceptually |surprisingly )?simple,? (?:yet|but|and) (?:highly )?(?:effective|powerful|efficient)"
    r"|novel|new|innovative|effective|powerful|easy-to-implement|comprehensive|detailed|in-depth|principled|pioneering)"
)
_OPENING_PRAISE = re.compile(
    rf"^(?:(an?|two|three) )?(?:{_PRAISE}(?:,| and)? )+(?=\w)", re.IGNORECASE
)
# "A framework that learns X" says no more than "learns X".
_A_METHOD = r"an? (?:(?:unified|general|flexible|simple) )?(?:framework|method|approach|technique|architecture|paradigm)"
_EMPTY_OPENING = re.compile(
    _A_METHOD
    + r",? (?:(?:that|which) (?=(?:[a-z]+ly )?[a-z]+s )(?!is )|(?:of )?(?=[a-z]+ing )|for )"
)
_PURPOSE = re.compile(
    _A_METHOD + r" (?:designed to|to [a-z]+ly|that can) (?![a-z]+(?:ing|ly|ed) |be )([a-z]+)"
)
_PREAMBLE = re.compile(r"(?:[a-z]+s )?an? (?:[a-z]+ ){0,2}(?:idea|alternative|of this [a-z]+): ")
_SOLVES_THIS = re.compile(
    r" (?:that|which) (?:[a-z]+ly )?(?:addresses|tackles|solves) th(?:is|ese)(?: [a-z]+)? by(?= )"
)
# A clause this short is seen whole, so it can keep its noun.
_SHORT = 60
_ASIDE = re.compile(
    r" \((?:[A-Za-z-]*[A-Z][A-Za-z-]*[A-Z]s?|[^()]*(?:et al|e\.g\.|\b(?:19|20)\d\d)[^()]*)\)(?!-)"
)
_LONG_MODIFIER = re.compile(r"((?:[A-Za-z]+ ){2,5})\(([A-Z]{2,5})\)(?=-)")
_PAUSE = re.compile(
    r"[;:] |, (?=which|where|while|thereby|but |with |[a-z]+ing )| ?— ?| (?=while )"
)
_LOOSE_END = re.compile(
    r"(?: (?:a|an|the|of|for|to|and|or|in|on|with|by|from|that|which|as|is|are|at|both|its))+$"
)
_VOWEL_SOUND = re.compile(
    r"(?!uni(?![mn]|de)|us[ea]|uti|eu|one\b|Eu|U)[aeiouAEIO]|[FHLMNRSX](?:[A-Z]{1,2}s?\b|-)|ho(?:n|ur)|8"
)


def own_clause(sentence: str) -> tuple[float, str] | None:
    """What the authors say that they do, and how surely that verb announces a main contribution."""
    found = _SUBJECT.search(sentence)
    if not found:
        passive = _PASSIVE.match(sentence)
        return (2.5, "a" + passive[1][1:] + passive[2]) if passive else None
    verb, rest = (
        _base_form(found["verb"], plural=bool(found["we"])),
        _SECOND_VERB.sub(_agree, found["rest"]),
    )
    in_aside = re.search(
        r"\b(?:which|that|what|if|when|where|as|can|do|how) $", sentence[: found.start()], re.I
    )
    if in_aside or found["verb"] in _AUXILIARIES:
        return None
    if verb in _OFFERING and not rest.startswith(("on ", "upon ", "that ")):
        return _OFFERING[verb], re.sub(r"^to (?=[a-z])", "", rest)
    if means := _MEANS.match(rest):
        return 2.5, means[1]
    if (verb in _FINDING or verb in _OFFERING) and rest.startswith(("that ", "that, ")):
        return _FINDING.get(verb, 1.5), rest.partition(" ")[2]
    strength = _DOING.get(verb, _FINDING.get(verb, _ANY_OTHER_VERB))
    if strength > 2 and (
        topic := re.match(r"the (?:\w+ )?(?:problem|task|question) of (.+)", rest)
    ):
        return strength, topic[1]
    verbs = [word for word in (found["verb"], found["second"]) if word]
    return strength, " and ".join(map(_third_person, verbs) if found["we"] else verbs) + " " + rest


def _agree(found: re.Match[str]) -> str:
    is_verb = found[1] in _OFFERING or found[1] in _FINDING or found[1] in _DOING
    return " and " + _third_person(found[1]) if is_verb else found[0]


def _base_form(verb: str, *, plural: bool) -> str:
    forms = [verb, verb.removesuffix("d"), verb.removesuffix("ed")]
    if not plural:
        forms += [verb.removesuffix("s"), verb.removesuffix("es"), verb.removesuffix("ies") + "y"]
    return next(
        (form for form in forms if form in _OFFERING or form in _FINDING or form in _DOING), verb
    )


def _third_person(verb: str) -> str:
    if re.search(r"[^e]ed$|^(?:found|built|took|made|shown|ran)$", verb):
        return verb
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "z", "o")) else "s")


def tighten(clause: str) -> str:
    """Drop praise, bracketed acronyms and citations, so that the subject comes sooner."""
    clause = _SOLVES_THIS.sub(
        "",
        without_praise(_ASIDE.sub("", _LONG_MODIFIER.sub(_abbreviate, clause.strip())).rstrip(".")),
    )
    preamble = _PREAMBLE.match(clause)
    if preamble:
        clause = without_praise(clause[preamble.end() :])
    if len(clause) < _SHORT:
        return clause
    if purpose := _PURPOSE.match(clause):
        return _third_person(purpose[1]) + clause[purpose.end() :]
    empty = _EMPTY_OPENING.match(clause)
    return clause[empty.end() :] if empty else clause


def _abbreviate(found: re.Match[str]) -> str:
    """Shorten "large language model (LLM)-driven" to "LLM-driven"."""
    words, short = found[1].split(), found[2]
    if "".join(word[0] for word in words[-len(short) :]).upper() != short:
        return found[0]
    kept = words[: -len(short)]
    if kept and kept[-1] in ("a", "an"):
        kept[-1] = "an" if _VOWEL_SOUND.match(short) else "a"
    return " ".join([*kept, short])


def without_praise(clause: str) -> str:
    if praise := _OPENING_PRAISE.match(clause):
        clause = clause[praise.end() :]
        article = (praise[1] or "").lower()
        if article in ("a", "an"):
            article = "an" if _VOWEL_SOUND.match(clause) else "a"
        clause = f"{article} {clause}".lstrip()
    return clause


def fit(clause: str, length: int) -> str:
    """Shorten at a pause in the sentence if there is a late enough one, else at a word, with an ellipsis."""
    clause = clause.rstrip(".:, ") or clause
    if len(clause) <= length:
        return clause
    head = clause[:length]
    whole = [
        head[: pause.start()] for pause in _PAUSE.finditer(head) if pause.start() >= length // 2
    ]
    whole = [
        part for part in whole if part.count("(") == part.count(")") and not _LOOSE_END.search(part)
    ]
    if whole:
        return whole[-1].rstrip(",")
    return _LOOSE_END.sub("", head.rpartition(" ")[0] or head[:-1]).rstrip(",;: ") + "…"
