"""One line that stands for an abstract without a title: what the paper does, in the abstract's own words."""

import re
from collections import Counter

from index.text.headline.clauses import fit, own_clause, tighten, without_praise
from index.text.headline.sentences import sentences
from index.text.headline.topics import as_within_a_sentence, spell_out, stems, topic

MAX_LENGTH = 160
_READ_AT_MOST = 4000
# What a list shows of a headline in a narrow pane.
_FIRST_GLANCE = 60

_DESCRIPTION = re.compile(
    r"""[”’"]?\)?(?:[ ]\([^()]*\))?(?:[ ](?:framework|method|model|algorithm|approach|dataset|benchmark))?
    (?: (?:,|:|[ ]?[—–]|[ ]-|,?[ ](?:which[ ])?is|:[ ][^,]{1,70},)[ ]?(?=(?:an?|the[ ]first|the[ ]largest)[ ])
      | ,?[ ](?:which|that)[ ] )(.+)""",
    re.VERBOSE,
)
_CHRISTENING = (
    r"[,—–]? ?\(?(?:(?:which |that )?we )?"
    r"(?:called|named|dubbed|termed|coined|call|term|namely|(?:known|referred to) as)"
)
_LONG_NAME = re.compile(
    r"(?:^|(?<= ))((?:[A-Z][\w’-]* (?:(?:of|for|and|with|via|in|by|from|through|to) )?){2,9})\($"
)
_POINTS_BACK = re.compile(
    r"\b(?:this|these|those|such|them|their|it|answer|both (?:issues|problems)|the (?:latter|above))\b"
)
_AFTERTHOUGHT = re.compile(
    r"\b(?:also|further|[Ff]inally|Furthermore|Moreover|Additionally|[Ee]xperiments?|code)\b"
)
_QUESTION = re.compile(r"\bquestion[,:] (.+\?)")
_BACKGROUND = re.compile(
    r"Recent(?:ly)?\b|In recent|Despite|However|While|Although|With the|Existing"
)


def headline(text: str, name: str | None) -> str:
    """`name: clause`, or the clause alone. Empty only for a text that is."""
    text = text.strip()[:_READ_AT_MOST]
    parts = [" ".join(part.split()) for part in sentences(text)]
    if not parts:
        return name or ""
    options = [
        (bonus, tighten(clause))
        for bonus, clause in (*_about_name(parts, name), *_about_paper(parts, name))
    ]
    subject = _subject_words(text)
    scored = [
        (bonus + _worth(clause, subject), clause)
        for bonus, clause in options
        if _says_something(clause)
    ]
    if scored:
        clause = spell_out(max(scored, key=lambda option: option[0])[1], text, _FIRST_GLANCE)
        clause = _with_topic(clause, parts[0], text, name)
    else:
        clause = _opening(parts)
    if not name:
        return fit(_capitalised(clause), MAX_LENGTH)
    return f"{name}: {fit(clause, max(MAX_LENGTH - len(name) - 2, _FIRST_GLANCE))}"


def _says_something(clause: str) -> bool:
    return (
        len(clause.split()) > 2
        and "://" not in clause[:_FIRST_GLANCE]
        and not clause.startswith(("we ", "and "))
    )


def _with_topic(clause: str, opening: str, text: str, name: str | None) -> str:
    """Lead with the field where the clause tells only how the method works."""
    field = topic(opening)
    glance = clause[: _FIRST_GLANCE - len(name or "") + 5]
    if not field or (name and name in field) or set(stems(field)) & set(stems(glance)):
        return clause
    return f"{as_within_a_sentence(field, text)} — {clause}"


def _about_name(parts: list[str], name: str | None) -> list[tuple[float, str]]:
    """What the abstract says that the named thing is, what its letters stand for, or what it does."""
    if not name:
        return []
    options: list[tuple[float, str]] = []
    mention = re.compile(rf"(?<![\w/-]){re.escape(name)}s?(?![\w-])")
    mentions = [
        (part[: found.start()], part[found.end() :])
        for part in parts
        if (found := mention.search(part))
    ]
    for place, (before, after) in enumerate(mentions[:3]):
        described = _DESCRIPTION.match(after)
        if described:
            options.append((5.5 - place * 1.5, described[1]))
        if long_name := _long_name(before, after):
            rest = after.partition(")")[2]
            if described and re.match("an? |the ", described[1]):
                rest = ", " + without_praise(described[1])
            options.append((5, long_name + rest))
        if re.fullmatch(r"(?:[^,]{1,40}, )?(?:[Oo]ur |The )?", before) and re.match(
            r" (?:[a-z]+ly )?[a-z]+s ", after
        ):
            options.append((0.5 - place, after.strip()))
    return options


def _long_name(before: str, after: str) -> str | None:
    if found := re.match(r" \(([^()]+ [^()]+ [^()]+)\)", after):
        return None if re.search(r"\d{4}|et al", found[1]) else found[1]
    found = _LONG_NAME.search(before[-150:]) if after.startswith(")") else None
    return found[1].strip() if found else None


def _about_paper(parts: list[str], name: str | None) -> list[tuple[float, str]]:
    """The sentences in which the authors say what they do. The earlier, the likelier to be the main one."""
    options: list[tuple[float, str]] = []
    for part in parts:
        question = _QUESTION.search(part)
        found = (2.5, question[1]) if question else own_clause(part)
        if not found:
            continue
        strength, clause = found
        bonus = strength - 1.3 * len(options) - 2 * bool(_AFTERTHOUGHT.search(part[:40]))
        if name and name in clause:
            clause = re.sub(
                r" (?:named|called|termed|dubbed) (?=[A-Z])", ", ", _without_name(clause, name)
            )
            is_garbled = name in clause[:_FIRST_GLANCE] or re.match(r"[,:(]|\S*\)", clause)
            bonus += -4 if is_garbled else int(name not in clause)
        options.append((bonus, clause))
    return options


def _without_name(clause: str, name: str) -> str:
    """The clause as it reads after `name: `."""
    quoted = rf"[“\"]?{re.escape(name)}[”\"]?(?![\w-])"
    clause = re.sub(
        rf"{_CHRISTENING} (?:the )?{quoted}(?: \([^()]*\))?[,)]?| \({quoted}\)|, {quoted}(?:,|(?=\.))",
        "",
        clause,
    )
    clause = re.sub(rf"(?<=[a-z]) {quoted}(?= (?:for|to|that) )", "", clause)
    return re.sub(rf"^{quoted}(?: \([^()]*\))?[,:]? (?:which |that )?", "", clause)


def _subject_words(text: str) -> set[str]:
    """Stems that the abstract opens with or keeps coming back to."""
    words = stems(text)
    return {*words[:12], *(word for word, count in Counter(words).items() if count > 2)}


def _worth(clause: str, subject: set[str]) -> float:
    """How much the start of a clause tells a reader who sees nothing else."""
    glance = clause[:_FIRST_GLANCE]
    words = set(stems(glance))
    dangling = 3 * bool(_POINTS_BACK.search(glance)) + 2 * (len(words) < 3) + (len(clause) < 30)
    return 0.7 * min(len(words & subject), 5) + 0.15 * len(words) - dangling


def _opening(parts: list[str]) -> str:
    return next((part for part in parts[:4] if not _BACKGROUND.match(part)), parts[0])


def _capitalised(clause: str) -> str:
    first = clause.split(" ", 1)[0]
    is_ordinary_word = first.isascii() and first.islower() and (first == "a" or first[:2].isalpha())
    return clause[0].upper() + clause[1:] if is_ordinary_word else clause
