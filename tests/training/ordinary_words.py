"""Lists the words of titles that need no capital: `python -m tests.training.ordinary_words`."""

import re
from collections import Counter

from index.text.word_kinds import WORDS_FILE
from tests.bench.common import CORPUS, read_lines

LEAST_USES = 4  # in lower case
LEAST_SHARE = 0.25  # of its uses inside a sentence; abstracts capitalise what they abbreviate

INSIDE_A_SENTENCE = re.compile(r"(?<=[a-z,][ -])[A-Za-z][a-z]*\b")


def main():
    uses = Counter()
    in_titles = set()
    for paper in read_lines(CORPUS):
        uses.update(INSIDE_A_SENTENCE.findall(paper["abstract"]))
        in_titles.update(re.findall("[a-z]+", paper["title"].lower()))
    ordinary = [
        word
        for word in sorted(in_titles)
        if uses[word] >= max(LEAST_USES, LEAST_SHARE * (uses[word] + uses[word.capitalize()]))
    ]
    WORDS_FILE.write_text("\n".join(ordinary) + "\n", encoding="ascii")


if __name__ == "__main__":
    main()
