"""Finds everything in an abstract that could be a name, and the clues to whether it is the paper's own."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from index.text.sentences import sentences
from index.text.vocabulary import FUNCTION_WORDS, is_coined, is_common

_TOKEN = re.compile(r"\w+(?:(?:[-‑–/&@^]|\.(?=\d|[A-Z]{2}\w)|\++-|\*-)\w+)*(?:\++(?!\w)|[*#!](?=[ ,)]))?")
_MODIFIER = re.compile(r"-(?:[a-z]+ed|like|style|free|driven|specific|aware|type|level|only)$")
_QUANTITY = re.compile(r"[\d.,/–-]+(?:[kKMBTx]|st|nd|rd|th|ms|dB|GB|-[a-z-]+)?\+?")
_LONGEST_NAME = 6
_ABBREVIATION = re.compile(r"[”’\"]?(?: [a-z]+)? \(([^\s(),;]+)[),;]")
_REPOSITORY = re.compile(r"github\.(?:com/[\w.-]+|io(?:/projects?)?)/(\w++)(?!-)")
_JOINED_BY_SMALL_WORDS = re.compile(r"[A-Z][\w’'-]*(?: (?:(?:and|of|the|then|is|&) )?[A-Z][\w’'-]*){1,5}")

_OFFER = (
    r"(?:propos|introduc|present|develop|design|releas|creat|construct|describ|curat|contribut|devis)"
    r"(?:e|es|s|ed|ing)?"
)
_KIND = (
    r"(?:method|model|framework|approach|algorithm|system|architecture|network|solution|technique|pipeline|benchmark"
    r"|dataset|corpus|tool|library|agent|scheme|strategy|paradigm|metric)"
)
_PART = r"(?:module|loss|mechanism|block|layer|strategy|task|problem|setting)"
# What stands before a mention, or before the long name that it abbreviates.
_BEFORE = {
    "offered": rf"\b(?:{_OFFER}|build|built)(?: here)?,? (?:the |an? )?(?:novel |new )?[“‘\"']?$",
    "christened": r"\b(?:called|named|dubbed|termed|coined|namely|name|entitled|known as|(?:referred|refer) to(?: \w+){0,2} as"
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
    "wins": r"(?: [a-z]+ly| can| also)? (?:outperform|achiev|surpass|improv|reduc|attain|consist|compris|enabl|use)",
    "cited": r" [(\[](?:[A-Z][\w-]+ (?:et al|(?:and|&) \w+,? \d)|\d+[,\]])",
    "modifies": r"-[a-z]",
    "of a kind": rf"\)? {_KIND}\b",
    "a resource": r"\)?(?:,? an? [^.]{0,50})? (?:dataset|benchmark|corpus)",
    "a part": rf"\)?(?:,? an? [\w -]{{0,25}})? {_PART}",
}
_BEFORE_CLUES = {clue: re.compile(pattern) for clue, pattern in _BEFORE.items()}
_AFTER_CLUES = {clue: re.compile(pattern) for clue, pattern in _AFTER.items()}
_OWN_VOICE = re.compile(r"\b(?:[Ww]e|[Oo]ur|[Tt]his (?:paper|work|study|article)|is (?:proposed|presented))\b")
_AN_EXAMPLE = re.compile(
    r"\b(?:such as|including|like|e\.g\.,?|than|[Uu]nlike|outperforms?|compared (?:to|with)) "
    r"(?:[A-Z][\w-]*,? (?:and )?)*$"
)
_OFFERS = re.compile(rf"\b{_OFFER}\b")
_LONG_NAME = re.compile(rf"(?:\b{_OFFER}|called|named|dubbed|termed|coined|call|namely)(?: [^ ,.()]+){{1,9}} \($")
_BREAKS_LONG_NAME = re.compile(r" (?:that|which|for|to|using|based|on|by|in|of) ")


class Mention(NamedTuple):
    name: str
    sentence: str
    start: int
    number: int
    """The sentence's place in the abstract."""

    @property
    def end(self) -> int:
        return self.start + len(self.name)


def clues_by_name(text: str) -> dict[str, set[str]]:
    """Every candidate, in order of appearance, with its clues."""
    parts = sentences(text)
    groups: dict[str, list[Mention]] = defaultdict(list)
    for number, sentence in enumerate(parts):
        for name, start in _candidates(sentence):
            singular = name[:-1] if name.endswith("s") and name[-2:-1].isupper() else name
            groups[singular].append(Mention(name, sentence, start, number))
    own_voice = next((number for number, part in enumerate(parts) if _OWN_VOICE.search(part)), 0)
    addresses = " ".join(re.findall(r"(?:://|github\.)\S+", text)).lower()
    _fold_long_names(groups)
    most = max((len(mentions) for name, mentions in groups.items() if not is_common(name)), default=0)
    found, any_introduced = {}, False
    for mentions in groups.values():
        name = mentions[0].name
        clues = _context_clues(mentions) | _shape_clues(name) | _spread_clues(mentions, own_voice, len(parts))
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
        if " " not in name and not is_coined(name) and re.search(rf"\b{re.escape(name.lower())}\b(?![/.]\w)", text):
            clues.add("also in lower case")
        if any(other != name and other.startswith((name + "-", name + " ")) for other in groups):
            clues.add("stem of another")
        if any(name.startswith(other) and 2 < len(other) < len(name.rstrip("s")) for other in groups):
            clues.add("extends another")
        found[name] = clues
    for repository in _REPOSITORY.findall(text):
        is_new = not any(re.search(_loosely(name), repository.lower()) for name in found if is_coined(name))
        if is_new and is_coined(repository) and not re.search(r"\d{2}", repository):
            found[repository] = {"only in a link"} | _shape_clues(repository)
    return found


def _fold_long_names(groups: dict[str, list[Mention]]) -> None:
    """In `Long Name (LN)` the name is LN, unless the abstract goes on to use the long one."""
    for name, mentions in list(groups.items()):
        first = mentions[0]
        short = _ABBREVIATION.match(first.sentence, first.end)
        if short and len(short[1]) < len(name) and is_coined(short[1]):
            uses = len(groups.get(short[1]) or groups.get(short[1].removesuffix("s")) or ())
            if len(mentions) <= uses and (" " in name or name.count("-") > 1 or not is_coined(name)):
                del groups[name]


def _spells(short: str, long: str) -> bool:
    """Whether the capitals of `short` are, in order, initials of the words of `long`."""
    initials = (word[0].upper() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]", long))
    capitals = re.findall("[A-Z]", short)
    return len(capitals) > 1 and all(capital in initials for capital in capitals)


def _loosely(name: str) -> str:
    return "[-_]?".join(re.findall(r"[^\W_]", name.lower()))


def _candidates(sentence: str) -> Iterator[tuple[str, int]]:
    """Odd or capitalised words, runs of them, and plain words that are introduced as a name is."""
    runs: list[list[tuple[int, int]]] = []
    for token in _TOKEN.finditer(sentence):
        word, start = token[0], token.start()
        if word.isascii() and word.islower() and word.replace("-", "").isalpha():
            if sentence.startswith((", a ", ", an "), token.end()) and _is_introduced(sentence, start):
                yield word, start
            continue
        word = _MODIFIER.sub("", word) if is_coined(word.partition("-")[0]) else word
        is_adverb = word.endswith("ly") and word.istitle() and sentence.startswith(",", token.end())
        if (is_adverb or word.lower() in FUNCTION_WORDS) and (start == 0 or len(word) == 1):
            continue
        if runs and runs[-1][-1][1] + 1 == start and sentence[start - 1] == " ":
            runs[-1].append((start, start + len(word)))
        elif not _QUANTITY.fullmatch(word) and sentence[max(0, start - 1) : start] not in ("/", "."):
            runs.append([(start, start + len(word))])
    for phrase in _JOINED_BY_SMALL_WORDS.finditer(sentence):
        is_one_name = re.search(" [a-z&]|[’']s ", phrase[0]) and not any(map(is_coined, phrase[0].split()))
        if is_one_name and _is_introduced(sentence, phrase.start()):
            yield phrase[0], phrase.start()
            runs = [run for run in runs if not phrase.start() <= run[0][0] < phrase.end()]
    for run in runs:
        if 1 < len(run) <= _LONGEST_NAME:
            yield sentence[run[0][0] : run[-1][1]], run[0][0]
        for start, end in run:
            word = sentence[start:end]
            if len(word) > 1 and (len(run) == 1 or is_coined(word)) and not _QUANTITY.fullmatch(word):
                yield word, start


def _is_introduced(sentence: str, start: int) -> bool:
    before = sentence[max(0, start - 30) : start]
    return bool(re.search(rf"\b(?:{_OFFER}|called|named|dubbed|termed) (?:the )?[“\"]?$", before))


def _context_clues(mentions: list[Mention]) -> set[str]:
    clues = set()
    for place, mention in enumerate(mentions[:8]):
        sentence = mention.sentence
        before, after = sentence[max(0, mention.start - 45) : mention.start], sentence[mention.end : mention.end + 120]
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
    before, after = mention.sentence[max(0, mention.start - 200) : mention.start], mention.sentence[mention.end :]
    clues = {f"first {clue}" for clue in here & {"rival", "place", "listed", "modifies", "described", "acts"}}
    if "cited" in here or _AN_EXAMPLE.search(before[-60:]):
        clues.add("someone else's")
    if before.endswith("(") and after.startswith((")", ",", ";")):
        clues.add("an abbreviation")
        if long_name := _LONG_NAME.search(before):
            clues.add("long name nearby" if _BREAKS_LONG_NAME.search(long_name[0]) else "long name offered")
        if re.search(r"[A-Z][\w-]+[”\"]?(?: [a-z]+)? \($", before):
            clues.add("capitalised long name")
        if re.search(r"(?:called|named|dubbed|termed|coined|namely|call|name|our)(?: [^ ,.()]+){1,8} \($", before):
            clues.add("long name christened")
        if re.search(rf"(?i:{_KIND}) \($", before):
            clues.add("long name of a kind")
        if re.search(rf"(?i:{_PART})s? \($", before):
            clues.add("long name of a part")
    elif _spells(mention.name, before[-80:]) or _spells(mention.name, after[:80]):
        clues.add("initials nearby")
    if short := re.match(r" \(([^()]+)\)", after):
        if " " not in short[1] and len(short[1]) < len(mention.name):
            clues.add("abbreviated")
        elif len(short[1]) > len(mention.name):
            clues.add("spelled out")
    if re.search(r"\b(?:also|further|[Aa]dditionally|[Ff]urthermore|Moreover|addition|Finally)\b", before):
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
        "mixed case": len(words) == 1 and re.search(r"[a-z][A-Z]|[A-Z]{2}[a-z]{2}", name) is not None,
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
