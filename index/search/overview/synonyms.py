"""Tells that `offline RL` and `offline reinforcement learning` are one phrase."""

from index.search.overview.word_stream import singular


def full_forms(phrases: list[str]) -> list[tuple[str, ...]]:
    """Each one's words, in the singular. An acronym is the first phrase that spells it."""
    split = [phrase.replace("-", " ").split() for phrase in phrases]
    by_initials: dict[str, list[str]] = {}
    for words in split:
        if len(words) > 1:
            by_initials.setdefault(_initials(words), words)
    for words in split:
        if len(words) > 3:  # `VLA`, from `vision-language-action models`
            by_initials.setdefault(_initials(words[:-1]), words)

    forms = []
    for words in split:
        in_full = []
        for word in words:
            letters = word.removesuffix("s")
            is_acronym = letters[-1:].isupper()
            in_full += by_initials.get(letters.lower(), [word]) if is_acronym else [word]
        forms.append(tuple(singular(word.lower()) for word in in_full))
    return forms


def _initials(words: list[str]) -> str:
    return "".join(word[0] for word in words).lower()
