"""The clues to whether a name in an abstract is the paper's own."""

import re
from collections import Counter

from index.text.headline.mentions import OFFER, Mention, find_mentions
from index.text.headline.sentences import sentences
from index.text.headline.vocabulary import is_coined, is_common

_REPOSITORY = re.compile(r"github\.(?:com/[\w.-]+|io(?:/projects?)?)/(\w++(?:-[A-Z]\w*+)?)(?!-)")
_KIND = (
    r"(?:method|model|framework|approach|algorithm|system|architecture|network|solution|technique|pipeline|benchmark"
    r"|dataset|corpus|tool|library|agent|scheme|strategy|paradigm|metric)"
)
_PART = r"(?:module|loss|mechanism|block|layer|strategy|task|problem|setting)"
# What stands before a mention, or before the long name that it abbreviates.
_BEFORE = {
    "offered": rf"\b(?:{OFFER}|build|built)(?: here)?,? (?:the |an? )?(?:novel |new )?[“‘\"']?$",
    "christened": r"\b(?:called|named|dubbed|termed|coined|namely|name|entitled"
    r"|(?:known|denoted) as|(?:referred|refer) to(?: \w+){0,2} as"
    r"|(?:call|name|term|dub|coin)(?: it| this| our| the)?(?: \w+){0,2})(?: as)?[,:]? (?:the )?[“‘\"']?$",
    "in apposition": rf"\b{_KIND}(?:,? |: | ?[—–] ?)[“‘\"']?$",
    "ours": r"\b(?:[Oo]ur|proposed) $",
    "rival": r"\b(?:than|like|as|over|against|[Uu]nlike|outperforms?|outperforming|to|e\.g\.,?|including|existing"
    r"|popular|standard|vanilla|adapt|extend|recent|upon) (?:the )?$",
    "place": r"\b(?:on|in|for|from) (?:the )?$",
    "listed": r"(?:\band|[A-Z\d],) $",
    "shown to": r"\b(?:(?:show|demonstrate|indicate|reveal|confirm|suggest)s? that|(?:effectiveness|superiority) of) $",
    "after a comma": r"[a-z], $",
    "shown": r"\b(?:that|of|evaluate|apply|validate|train) $",
}
_AFTER = {
    "described": r"[”’\"']?\)?(?: \([^()]*\))?(?:,|:| ?[—–-]) ?(?:an?|the first|the|which|short for) ",
    "acts": r"\)? (?:is|can|has|[a-z]+ly|also|not only|first|[a-z]+[^s\W]s) ",
    "described without a comma": r"\)? an? ",
    "wins": r"(?: [a-z]+ly| can| also)? (?:outperform|achiev|surpass|improv|reduc|attain|consist|compris|enabl|use)",
    "cited": r" [(\[](?:[A-Z][\w-]+ (?:et al|(?:and|&) \w+,? \d)|\d+[,\]])",
    "modifies": r"-[a-z]",
    "of a kind": rf"\)? {_KIND}\b",
    "a resource": r"\)?(?:,? an? [^.]{0,50})? (?:dataset|benchmark|corpus)",
    "a part": rf"\)?(?:,? an? [\w -]{{0,25}})? {_PART}",
}
_BEFORE_CLUES = {clue: re.compile(pattern) for clue, pattern in _BEFORE.items()}
_AFTER_CLUES = {clue: re.compile(pattern) for clue, pattern in _AFTER.items()}
_OWN_VOICE = re.compile(
    r"\b(?:[Ww]e|[Oo]ur|[Tt]his (?:paper|work|study|article)|is (?:proposed|presented))\b"
)
_AN_EXAMPLE = re.compile(
    r"\b(?:such as|including|like|e\.g\.,?|than|[Uu]nlike|outperforms?|compared (?:to|with)) "
    r"(?:[A-Z][\w-]*,? (?:and )?)*$"
)
_WITHIN_LONG_NAME = re.compile(r"(?:,? [\w-]+){1,6} \([A-Z][\w-]*[A-Z]\w*\)")
_OFFERS = re.compile(rf"\b{OFFER}\b")
_LONG_NAME = re.compile(
    rf"(?:\b{OFFER}|called|named|dubbed|termed|coined|call|namely)(?: [^ ,.()]+){{1,9}} \($"
)
_BREAKS_LONG_NAME = re.compile(r" (?:that|which|for|to|using|based|on|by|in|of) ")


def clues_by_name(text: str) -> dict[str, set[str]]:
    """Every candidate, in order of appearance, with its clues."""
    parts = sentences(text)
    groups = find_mentions(parts)
    own_voice = next((number for number, part in enumerate(parts) if _OWN_VOICE.search(part)), 0)
    addresses = " ".join(re.findall(r"(?:://|github\.)\S+", text)).lower()
    most = max(
        (len(mentions) for name, mentions in groups.items() if not is_common(name)), default=0
    )
    found, any_introduced = {}, False
    for mentions in groups.values():
        name = min(
            Counter(mention.name for mention in mentions).items(),
            key=lambda use: (-use[1], len(use[0])),
        )[0]
        clues = (
            _context_clues(mentions)
            | _shape_clues(name)
            | _spread_clues(mentions, own_voice, len(parts))
        )
        if not clues & {"offered", "christened", "coined", "mid-sentence", "described"}:
            continue
        if "someone else's" in clues and not clues & {"we offer", "christened", "ours"}:
            continue
        if mentions[-1].number < own_voice and not clues & {"christened", "described"}:
            continue
        if any(mention.name != name for mention in mentions):
            clues.discard("plural")
        if len(mentions) == most > 1:
            clues.add("most often")
        if clues & {"offered", "christened", "long name offered"} and not is_common(name):
            clues.add("introduced later" if any_introduced else "introduced first")
            any_introduced = True
        if len(name) > 2 and re.search(rf"[/.]{_loosely(name)}(?:[/ .]|$)", addresses):
            clues.add("in a link")
        if (
            " " not in name
            and not is_coined(name)
            and re.search(rf"\b{re.escape(name.lower())}\b(?![/.]\w)", text)
        ):
            clues.add("also in lower case")
        found[name] = clues
    _add_comparisons(found)
    for repository in _REPOSITORY.findall(text):
        is_new = not any(
            re.search(_loosely(name), repository.lower()) for name in found if is_coined(name)
        )
        if is_new and is_coined(repository) and not re.search(r"\d{2}", repository):
            found[repository] = {"only in a link"} | _shape_clues(repository)
    return found


def _add_comparisons(found: dict[str, set[str]]) -> None:
    """Clues that depend on what else the abstract names."""
    coined = [
        name
        for name, clues in found.items()
        if "coined" in clues
        and not clues & {"several words", "in the background"}
        and not is_common(name)
    ]
    for name, clues in found.items():
        others = [other for other in coined if other != name]
        facts = {
            "stem of another": any(other.startswith(name) for other in others),
            "extends another": any(other in name for other in others),
            "has a short form": any(
                len(other) < len(name) and _spells(other, name) for other in others
            ),
            "the first coined word": coined[:1] == [name],
            "the only coined word": coined == [name],
            "short but repeated": "three times" in clues and len(name) <= 3,
            "repeated after the background": "three times" in clues
            and "in the background" not in clues,
        }
        clues.update(clue for clue, holds in facts.items() if holds)


def _spells(short: str, long: str) -> bool:
    """Whether the capitals of `short` are, in order, initials of the words of `long`."""
    initials = (word[0].upper() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]", long))
    capitals = re.findall("[A-Z]", short)
    return len(capitals) > 1 and all(capital in initials for capital in capitals)


def _loosely(name: str) -> str:
    return "[-_]?".join(re.findall(r"[^\W_]", name.lower()))


def _context_clues(mentions: list[Mention]) -> set[str]:
    clues = set()
    for place, mention in enumerate(mentions[:8]):
        sentence = mention.sentence
        before, after = (
            sentence[max(0, mention.start - 45) : mention.start],
            sentence[mention.end : mention.end + 120],
        )
        here = {clue for clue, pattern in _BEFORE_CLUES.items() if pattern.search(before)}
        here |= {clue for clue, pattern in _AFTER_CLUES.items() if pattern.match(after)}
        if "christened" in here:
            here.discard("rival")
        if re.search(r"\b(?:[Ww]e|[Oo]ur)\b", before) and "offered" in here:
            here.add("we offer")
        if "modifies" in here:
            here -= {"offered", "christened"}
        here.add("mid-sentence" if mention.start else "opens a sentence")
        if place == 0:
            clues |= _first_clues(mention, here)
        clues |= here
    return clues


def _first_clues(mention: Mention, here: set[str]) -> set[str]:
    """The first mention is where a name is introduced or a known term is spelled out."""
    before, after = (
        mention.sentence[max(0, mention.start - 200) : mention.start],
        mention.sentence[mention.end :],
    )
    clues = {
        f"first {clue}"
        for clue in here & {"rival", "place", "listed", "modifies", "described", "acts"}
    }
    if "cited" in here or _AN_EXAMPLE.search(before[-60:]):
        clues.add("someone else's")
    if before.endswith("(") and after.startswith((")", ",", ";")):
        clues.add("an abbreviation")
        if long_name := _LONG_NAME.search(before):
            clues.add(
                "long name nearby"
                if _BREAKS_LONG_NAME.search(long_name[0])
                else "long name offered"
            )
        if re.search(r"[A-Z][\w-]+[”\"]?(?: [a-z]+)? \($", before):
            clues.add("capitalised long name")
        if re.search(
            r"(?:called|named|dubbed|termed|coined|namely|call|name|our)(?: [^ ,.()]+){1,8} \($",
            before,
        ):
            clues.add("long name christened")
        if re.search(rf"(?i:{_KIND}) \($", before):
            clues.add("long name of a kind")
        if re.search(rf"(?i:{_PART})s? \($", before):
            clues.add("long name of a part")
    elif _spells(mention.name, before[-80:]) or _spells(mention.name, after[:80]):
        clues.add("initials nearby")
    if _WITHIN_LONG_NAME.match(after) or re.search(
        r"[A-Z]{2}\w*(?: \(|: )(?:[\w-]+ ){0,6}$", before
    ):
        clues.add("within a long name")
    if mention.start == mention.number == 0:
        clues.add("opens the abstract")
    if short := re.match(r" \(([^()]+)\)", after):
        if " " not in short[1] and len(short[1]) < len(mention.name):
            clues.add("abbreviated")
        elif len(short[1]) > len(mention.name):
            clues.add("spelled out")
    if re.search(
        r"\b(?:also|further|[Aa]dditionally|[Ff]urthermore|Moreover|addition|Finally)\b", before
    ):
        clues.add("an afterthought")
    if _OFFERS.search(before) and _OWN_VOICE.search(before):
        clues.add("in an offer")
    return clues


def _shape_clues(name: str) -> set[str]:
    words = name.split()
    facts = {
        "coined": any(map(is_coined, words)),
        "several words": len(words) > 1,
        "three words": len(words) > 2,
        "mixed case": len(words) == 1
        and re.search(r"[a-z][A-Z]|[A-Z]{2}[a-z]{2}", name) is not None,
        "two letters": len(name.removesuffix("s")) <= 2,
        "three letters": len(name.removesuffix("s")) == 3,
        "plural": re.search(r"[A-Z]s$", name) is not None,
        "hyphenated": "-" in name and len(words) == 1,
        "lower-case tail": re.search(r"-[a-z]+$", name) is not None,
        "sized": re.search(r"\d[kKMB]$", name) is not None,
    }
    return {clue for clue, holds in facts.items() if holds}


def _spread_clues(mentions: list[Mention], own_voice: int, sentence_count: int) -> set[str]:
    first, last = mentions[0].number, mentions[-1].number
    facts = {
        "twice": len(mentions) >= 2,
        "three times": len(mentions) >= 3,
        "five times": len(mentions) >= 5,
        "in the background": first < own_voice,
        "in the first sentence": first == 0,
        "with the first we": first == own_voice,
        "only late": first >= sentence_count - 2 and first > own_voice + 1,
        "to the end": last >= sentence_count - 2 and last > first,
    }
    return {clue for clue, holds in facts.items() if holds}
