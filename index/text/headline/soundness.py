"""How far a clause makes sense once it is taken out of its abstract."""

import re

from index.text.headline.picker.tagger import Tag
from index.text.headline.tokens import Token
from index.text.headline.wording.contribution import Form
from index.text.headline.wording.verbs import KNOWN_VERBS

# A headline has nothing to point back to, and no room for a list, an address or a citation.
_OUT_OF_PLACE = re.compile(
    r"""
      \b (?: this | these | such (?![ ]as|[ ]that) | aforementioned | thereof | [Ww]e | our | us
           | the[ ](?:latter|former|above|following|proposed)
           | (?:negative|positive|affirmative)[ ]answer
           | (?:bridges|fills|closes)[ ]the[ ]gap
           | for[ ]the[ ]first[ ]time
           | et[ ]al | https?
         ) \b
    | ^ (?:\S+[ ]){0,2} (?: it | its | they | their | them | those ) \b
    | (?<!\S) \(? (?:i|1|a) \)
    """,
    re.VERBOSE,
)


def sound_length(
    text: str, tokens: list[Token], tags: list[Tag], form: Form, name: str | None
) -> int:
    flaws = [len(text), _first_repeat(tokens)]
    if out_of_place := _OUT_OF_PLACE.search(text):
        flaws.append(out_of_place.start())
    if name and name in text:
        flaws.append(text.index(name))
    if form is not Form.STATEMENT:
        flaws.append(_first_stray_verb(tokens, tags))
    return min(flaws)


def _first_repeat(tokens: list[Token]) -> int:
    """One word may come twice. Two say a thing twice."""
    said: set[str] = set()
    repeats = 0
    for token in tokens:
        repeats += len(said.intersection(token.stems))
        if repeats > 1:
            return token.start
        said.update(token.stems)
    return tokens[-1].end


def _first_stray_verb(tokens: list[Token], tags: list[Tag]) -> int:
    """In "we propose a sorter and test it", the second verb has lost its "we"."""
    has_infinitive = False
    previous = tokens[0]
    for token, tag in zip(tokens, tags, strict=True):
        if tag in (Tag.TO, Tag.AUXILIARY):
            has_infinitive = True
        is_bare_verb = tag is Tag.VERB and not token.text.endswith(("s", "ed"))
        could_be_infinitive = has_infinitive and token.text not in KNOWN_VERBS
        if previous.text == "and" and is_bare_verb and not could_be_infinitive:
            return previous.start
        if tag is not Tag.ADVERB:
            previous = token
    return tokens[-1].end
