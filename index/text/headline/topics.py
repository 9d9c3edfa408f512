"""What an abstract is about, and what its own acronyms stand for: both are said before its contribution is."""

import re

from index.text.headline.vocabulary import is_common

# Words that fill a line and name no subject.
_EMPTY_WORDS = frozenset(
    """a an the of for to and or in on with by from that which is are be as both we our its their at into via through
    framework frameworks method methods approach model models modeling architecture paradigm technique algorithm
    algorithms scheme
    system systems novel new unified general simple effective efficient principled flexible scalable different first
    two three key jointly directly systematically designed based using uses use leverages leveraging integrates
    integrating combines combining enables addresses tackles address bridge gap between theory practical applications
    perspective problem issue issues challenge challenges limitations question critical this these such it them work
    paper study results learning machine deep neural network networks large language data real world modern""".split()
)
_LEAD_IN = re.compile(
    r"(?:With|In|As|Despite|Given|Over|For|Due to|While|Although|Recently|Nowadays)\b[^,]{0,80}, "
)
_SUBJECT = re.compile(
    r"(?:The |An? )?(?:Performing )?(?:Modern |Standard |accurate |Accurate(?:ly)? )?([^,.;:]{8,46}?)"
    r"(?:,| such as| (?:[a-z]+ly |often )?(?:is|are|has|have|can|must|plays?|remains?|requires?|aims?|offers?|provides?"
    r"|enables?|faces?|suffers?|excels?|exhibits?|seeks?|involves?|refers?|relies|rely|struggles?|captures?)\b)"
)
_OTHER_OPENINGS = (
    re.compile(
        r"(?:The|A) (?:\w+ )?(?:goal|aim|task|problem) (?:of|in) ([\w -]{8,40}?) (?:is|has)\b"
    ),
    re.compile(
        r"(?:Standard|Existing|Current|Traditional|Conventional) ([\w -]{8,40}?) (?:methods|approaches)\b"
    ),
    re.compile(r"([A-Z][a-z]+ing [\w-]+ [\w-]+s) (?:on|in|from|with|for|that|at)\b"),
    re.compile(
        r"[^,]{0,80}\b(?:progress|promise|performance) (?:on|in) ([\w-]+ [\w-]+)(?: tasks)?[,.]"
    ),
)
_NO_TOPIC = re.compile(
    r"(?i)\b(?:recent|advances?|progress|existing|current|many|most|we|this|there|it|goal|one|that)\b"
)
_DEFINITION = re.compile(r" \(([A-Z][A-Za-z]{0,5}[A-Z])(s?)\)")
_LONGEST_EXPANSION = 45
_LONGEST_TOPIC = 6  # words; more is a whole clause


def stems(text: str) -> list[str]:
    """The starts of the words that carry meaning, which is stemming enough to compare two sentences."""
    words = re.findall(r"[^\W_]{2,}", text.lower())
    return [word.rstrip("s")[:6] for word in words if word not in _EMPTY_WORDS]


def topic(opening: str) -> str | None:
    """The field that an abstract's first sentence names, such as "global ocean modeling": as a rule, its subject."""
    lead_in = _LEAD_IN.match(opening)
    main = re.sub(r" \([^()]*\)", "", opening[lead_in.end() if lead_in else 0 :])
    fields = [
        found[1] for pattern in (_SUBJECT, *_OTHER_OPENINGS) if (found := pattern.match(main))
    ]
    fields += [
        _long_form(found[1], opening[: found.start()]) or ""
        for found in _DEFINITION.finditer(opening)
        if not is_common(found[1])
    ]
    fields = [field for field in fields if 1 < len(field.split()) <= _LONGEST_TOPIC]
    return next((field for field in fields if stems(field) and not _NO_TOPIC.search(field)), None)


def as_within_a_sentence(phrase: str, text: str) -> str:
    """Take the capital off a phrase that opened a sentence, unless it belongs to a name."""
    first, _, rest = phrase.partition(" ")
    is_name = (
        first[1:] != first[1:].lower()
        or re.match(r"(?:of )?[A-Z]", rest) is not None
        or is_common(first)
    )
    is_name = is_name or re.search(rf"[a-z,] {re.escape(first)}\b", text) is not None
    return phrase if is_name else first.lower() + " " + rest


def spell_out(clause: str, text: str, reach: int) -> str:
    """Replace the first of the abstract's own acronyms within `reach`: a headline's reader never saw it defined."""
    for definition in _DEFINITION.finditer(text):
        short = definition[1]
        used = re.search(rf"(?<![\w(/-])(?<!\ba )(?<!\ban ){short}(s?)(?![\w/-])", clause)
        if not used or used.start() > reach or is_common(short):
            continue
        long = _long_form(
            short, text[max(0, definition.start() - _LONGEST_EXPANSION) : definition.start()]
        )
        if long and not set(stems(long)) & set(stems(clause[:reach])):
            long = long.removesuffix("s") + used[1] if definition[2] else long
            return clause[: used.start()] + as_within_a_sentence(long, text) + clause[used.end() :]
    return clause


def _long_form(short: str, before: str) -> str | None:
    """The last words before a bracket, if their initials are the acronym's capitals."""
    initials = [letter for letter in short if letter.isupper()]
    pattern = r"[ -](?:(?:of|and|for) )?".join(rf"{letter}\w*" for letter in initials)
    found = re.search(rf"(?<![\w-]){pattern}$", before, re.IGNORECASE)
    return found[0] if found and " " in found[0] else None
