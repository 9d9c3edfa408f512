"""What an abstract is about, and what its own acronyms stand for.

An abstract says both before its contribution, so a clause taken from there may lack them.
"""

import re
from collections.abc import Iterator

from index.text.headline.word_kinds import has_inner_capital, is_common
from index.text.headline.wording.shorten import FIRST_GLANCE
from index.text.headline.wording.stems import content_stems, share_a_stem

_LEAD_IN = re.compile(
    r"^(?:With|In|As|Despite|Given|Over|For|Due to|While|Although|Recently|Nowadays)\b[^,]{0,80}, "
)
_ASIDE = re.compile(r" \([^()]*\)")
_SUBJECT_BEFORE_VERB = re.compile(
    r"""
    (?:The[ ]|An?[ ])? (?:Performing[ ])?
    (?:Modern[ ]|Standard[ ]|accurate[ ]|Accurate(?:ly)?[ ])?
    (?P<subject> [^,.;:]{8,46}? )
    (?: ,
      | [ ]such[ ]as
      | [ ] (?:[a-z]+ly[ ]|often[ ])?
        (?: is | are | has | have | can | must | plays? | remains? | requires? | aims? | offers?
          | provides? | enables? | faces? | suffers? | excels? | exhibits? | seeks? | involves?
          | refers? | relies | rely | struggles? | captures?
        ) \b
    )
    """,
    re.VERBOSE,
)
_GOAL_OF_SUBJECT = re.compile(
    r"(?:The|A) (?:\w+ )?(?:goal|aim|task|problem) (?:of|in) "
    r"(?P<subject>[\w -]{8,40}?) (?:is|has)\b"
)
_METHODS_OF_SUBJECT = re.compile(
    r"(?:Standard|Existing|Current|Traditional|Conventional) "
    r"(?P<subject>[\w -]{8,40}?) (?:methods|approaches)\b"
)
# "Folding fitted sheets in ...".
_ACTIVITY_AS_SUBJECT = re.compile(
    r"(?P<subject>[A-Z][a-z]+ing [\w-]+ [\w-]+s) (?:on|in|from|with|for|that|at)\b"
)
_PROGRESS_IN_SUBJECT = re.compile(
    r"[^,]{0,80}\b(?:progress|promise|performance) (?:on|in) "
    r"(?P<subject>[\w-]+ [\w-]+)(?: tasks)?[,.]"
)
_OPENINGS = (
    _SUBJECT_BEFORE_VERB,
    _GOAL_OF_SUBJECT,
    _METHODS_OF_SUBJECT,
    _ACTIVITY_AS_SUBJECT,
    _PROGRESS_IN_SUBJECT,
)
_VAGUE_WORD = re.compile(
    r"\b(?:recent|advances?|progress|existing|current|many|most|we|this|there|it|goal|one|that)\b",
    re.IGNORECASE,
)
# More would be a whole clause.
_MOST_SUBJECT_WORDS = 6

_DEFINITION = re.compile(r" \((?P<acronym>[A-Z][A-Za-z]{0,5}[A-Z])(?P<plural>s?)\)")
_LONGEST_LONG_FORM = 45
_BETWEEN_WORDS = r"[ -](?:(?:of|and|for) )?"
_REST_OF_NAME = re.compile(r"(?:of )?[A-Z]")


def opening_subject(sentence: str) -> str | None:
    """The subject that an abstract's first sentence names, such as "global ocean modeling"."""
    for subject in _possible_subjects(sentence):
        has_fitting_length = 1 < len(subject.split()) <= _MOST_SUBJECT_WORDS
        if has_fitting_length and content_stems(subject) and not _VAGUE_WORD.search(subject):
            return subject
    return None


def _possible_subjects(sentence: str) -> Iterator[str]:
    main_clause = _ASIDE.sub("", _LEAD_IN.sub("", sentence))
    for opening in _OPENINGS:
        if found := opening.match(main_clause):
            yield found["subject"]
    for definition in _DEFINITION.finditer(sentence):
        acronym = definition["acronym"]
        if is_common(acronym):
            continue
        if long_form := _long_form(acronym, sentence[: definition.start()]):
            yield long_form


def spell_out_acronym(clause: str, text: str) -> str:
    """Spell out one acronym that `text` defines, as a headline's reader has not seen that."""
    for definition in _DEFINITION.finditer(text):
        acronym = definition["acronym"]
        use = _first_use(acronym, clause)
        if not use or use.start() > FIRST_GLANCE or is_common(acronym):
            continue
        before = text[: definition.start()]
        long_form = _long_form(acronym, before[-_LONGEST_LONG_FORM:])
        if not long_form or share_a_stem(long_form, clause[:FIRST_GLANCE]):
            continue
        if definition["plural"]:
            long_form = long_form.removesuffix("s") + use["plural"]
        long_form = as_within_sentence(long_form, text)
        return clause[: use.start()] + long_form + clause[use.end() :]
    return clause


def _first_use(acronym: str, clause: str) -> re.Match[str] | None:
    """Not in a compound or a bracket, nor after "a" or "an", which might not suit the long form."""
    return re.search(rf"(?<![\w(/-])(?<!\ba )(?<!\ban ){acronym}(?P<plural>s?)(?![\w/-])", clause)


def _long_form(acronym: str, before: str) -> str | None:
    """The last words of `before`, if their initials are the acronym's capitals."""
    word_patterns = [rf"{letter}\w*" for letter in acronym if letter.isupper()]
    words = _BETWEEN_WORDS.join(word_patterns)
    found = re.search(rf"(?<![\w-]){words}$", before, re.IGNORECASE)
    if found and " " in found.group():
        return found.group()
    return None


def as_within_sentence(phrase: str, text: str) -> str:
    """Take the capital off a phrase that opened a sentence, unless it belongs to a name."""
    first, _, rest = phrase.partition(" ")
    if has_inner_capital(first) or is_common(first) or _REST_OF_NAME.match(rest):
        return phrase
    keeps_capital_elsewhere = re.search(rf"[a-z,] {re.escape(first)}\b", text)
    if keeps_capital_elsewhere:
        return phrase
    return f"{first.lower()} {rest}"
