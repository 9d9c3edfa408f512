"""What tells whether a subject, or a clause, reads well in a headline."""

from collections.abc import Mapping
from typing import NamedTuple

from index.text.headline.clauses import DULL, OWN_WORK, Clause
from index.text.headline.picker.abstract import Abstract, Span
from index.text.headline.picker.rates import Rates, ending_key, opening_key
from index.text.headline.picker.tagger import BEFORE_NOUN, Tag
from index.text.headline.tidy import as_within_sentence, masked
from index.text.headline.word_kinds import GENERIC_NOUNS

_OPENING_SENTENCES = 2  # An abstract names its subject within so many.
# What follows one of these is others' work, or what the authors do without.
_CONTRASTS = frozenset(
    """unlike than instead contrast without while whereas although however compared not outperform
    outperforms existing prior previous conventional traditional current most""".split()
)


class Part(NamedTuple):
    text: str
    span: Span
    features: dict[str, float]


def subject_part(
    abstract: Abstract, span: Span, chances: Mapping[str, float], rates: Rates
) -> Part:
    text = abstract.text_of(span)
    stems = abstract.stems_of(span)
    opening = " ".join(abstract.sentences[:_OPENING_SENTENCES])
    sentence = abstract.sentence_of[span.start]
    opens, ends = rates.of([opening_key(stems[0]), ending_key(stems[-1])])[:, 0].tolist()
    features = {
        "subject": 1,
        "subject opens as titles do": opens,
        "subject ends as titles do": ends,
        "subject is before of": abstract.tokens[span.stop].text == "of",
        "subject's padding": sum(max(0, 1 - chances[stem] / DULL) for stem in stems),
        "subject is in the opening": text.lower() in opening.lower(),
        "subject is only in the background": sentence < (abstract.main_sentence or 0),
        "subject has a link": Tag.PREPOSITION in abstract.tags[span],
        "subject ends generically": text.split()[-1] in GENERIC_NOUNS,
        "subject spells the name": _spells_name(text, abstract.name),
    }
    return Part(as_within_sentence(text, abstract.text), span, features)


def clause_part(abstract: Abstract, clause: Clause) -> Part:
    text, span, kind = clause
    tags = abstract.tags[span]
    stems = abstract.stems_of(span)
    before = abstract.text_before(span.start)
    has_verb = Tag.VERB in tags or Tag.AUXILIARY in tags
    features = {
        f"kind: {kind}": 1,
        "is in the main sentence": abstract.sentence_of[span.start] == abstract.main_sentence,
        "follows the authors": bool(OWN_WORK.search(masked(before, abstract.name))),
        "follows a contrast": _has_contrast(before),
        "follows a modifier": abstract.tags[span.start - 1] in BEFORE_NOUN,
        "starts with a gerund": tags[0] is Tag.GERUND,
        "starts with an auxiliary": tags[0] is Tag.AUXILIARY,
        "starts generically": not GENERIC_NOUNS.isdisjoint(text.split()[:3]),
        "spells the name": _spells_name(text, abstract.name),
        "is short": 1 / max(len(stems), 1),
        "repeats itself": len(stems) - len(set(stems)),
        "has a verb of its own": kind == "phrase" and has_verb and Tag.OPENS_CLAUSE not in tags,
        "has a contrast": _has_contrast(text),
        "has a comma": Tag.COMMA in tags,
        "has a relative clause": Tag.OPENS_CLAUSE in tags,
        "ends soon after a verb": Tag.VERB in tags[-2:],
    }
    return Part(text, span, features)


def _has_contrast(text: str) -> bool:
    return not _CONTRASTS.isdisjoint(text.lower().replace(",", "").split())


def _spells_name(text: str, name: str | None) -> bool:
    """Whether it starts with the name's capital, and has the name's other letters in order."""
    if not name or not text[0].isupper() or text[0] != name[0].upper():
        return False
    letters = iter(text.lower())
    return all(letter in letters for letter in name.lower() if letter.isalpha())
