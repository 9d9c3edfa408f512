"""The opening sentences as clauses, for an abstract that never says what its authors do."""

import re
from collections.abc import Iterator

from index.text.headline.capitals import as_within_sentence
from index.text.headline.clause import Clause, sound_endings
from index.text.headline.picker.abstract import Abstract
from index.text.headline.picker.pick import OPENING_SENTENCES
from index.text.headline.picker.tagger import Tagger
from index.text.headline.tokens import tokenize
from index.text.headline.wording.contribution import Form
from index.text.headline.wording.shorten import without_asides

_COST = 0.3  # in title words
_LEAD_IN = re.compile(r"^(?:[A-Z][A-Za-z ]{2,24}:|(?i:background)(?= [A-Z])|However,|Recently,) ")


def opening_clauses(abstract: Abstract, tagger: Tagger) -> Iterator[Clause]:
    if abstract.main_sentence is not None:
        return
    for sentence in abstract.sentences[:OPENING_SENTENCES]:
        text = _LEAD_IN.sub("", without_asides(sentence)).strip(" .")
        if text[:1].isalnum():
            text = as_within_sentence(text, abstract.text)
            tokens = tokenize(text)
            tags = tagger.tags(tokens)
            endings = sound_endings(text, tokens, tags, Form.STATEMENT, abstract.name)
            yield Clause(text, tokens, endings, _COST)
