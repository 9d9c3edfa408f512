"""Respells a British word the American way, so that the stemmer gives both one stem."""

import re

# A pattern and what replaces it. They stay uncompiled until a word needs them.
_RESPELLINGS = {
    # optimise, but not noise or raise
    r"""(?<=\w{3}) (?<![aouvw]) is
        (?= (?: e | es | ed | er | ers | ing | able | ability | ation | ations | ational ) $ )
    """: "iz",
    # analyse
    r"(?<=[a-z]{2}l) ys (?= (?: e | ed | er | ers | ing ) $ )": "yz",
    # behaviour, but not four, contour or detour
    r"""(?<=[a-z]{3}) (?<!cont) (?<!det) our
        (?= (?: s | ed | ing | al | ally | able | ably | ful | hoods? | ites? | i[sz]\w+ )? $ )
    """: "or",
    # centre, metre, fibre
    r"(?: (?<=cent) | (?<=met) | (?<=fib) ) re (?=s?$)": "er",
    # centred
    r"(?<=cent) r (?= ed$ | ing$ )": "er",
    # dialogue
    r"(?: (?<=dialog) | (?<=analog) | (?<=catalog) ) ue (?=s?$)": "",
    # defence
    r"(?: (?<=defen) | (?<=licen) | (?<=offen) ) c (?=es?$)": "s",
    r"^grey": "gray",
    r"^artefact": "artifact",
    r"^judgement": "judgment",
    r"(?<=^program) me (?=s?$)": "",
}
# One quick test that spares most words all the patterns above.
_MAYBE_BRITISH = re.compile(r"[iy]s[aei]|...our|[tb]r[ei]|ogue|ence|grey|artef|dgem|mme")
_ALWAYS_ISE = re.compile(r"precis|concis|exercis|promis|premis|pris|expertis|advertis")


def american(word: str) -> str:
    if not _MAYBE_BRITISH.search(word) or _ALWAYS_ISE.search(word):
        return word
    for british, replacement in _RESPELLINGS.items():
        word = re.sub(f"(?x){british}", replacement, word)
    return word
