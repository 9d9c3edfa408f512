"""Takes praise and asides out of a clause, so that what matters comes sooner."""

import re

from index.text.headline.wording.articles import with_article

_PRAISE = re.compile(
    r"""
    (?: ^ (?: (?P<opening> an? | two | three ) [ ] )?
      | \b (?P<article> an? ) [ ] (?=novel|new)
    )
    (?: (?: (?:conceptually[ ]|surprisingly[ ])? simple ,? [ ] (?:yet|but|and) [ ]
            (?:highly[ ])? (?:effective|powerful|efficient)
          | novel (?![ ]view) | new | innovative | effective | powerful | easy-to-implement
          | comprehensive | detailed | in-depth | principled | pioneering
        )
        (?:,|[ ]and)? [ ]
    )+
    (?P<next_word> \w[\w-]* )
    """,
    re.VERBOSE,
)
_ASIDE = re.compile(
    r"""
    (?<=[a-zA-Z]{2}) [ ] \(   # after a word, and so not in a formula
    (?: [A-Za-z-]* [A-Z] [A-Za-z-]* [A-Z] [a-z]*             # an acronym
      | [^()]* (?: et[ ]al | e\.g\. | \b(?:19|20)\d\d ) [^()]*   # a citation or an example
    )
    \)
    """,
    re.VERBOSE,
)


def without_praise(clause: str) -> str:
    return _PRAISE.sub(_next_word, clause)


def _next_word(praise: re.Match[str]) -> str:
    return with_article(praise["opening"] or praise["article"], praise["next_word"])


def without_asides(text: str) -> str:
    return _ASIDE.sub("", text)
