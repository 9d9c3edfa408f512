"""A corpus paper as people refer to it: in the usual styles of citation, or half remembered."""

import re

FULL_NAMES = {
    "NeurIPS": "Advances in Neural Information Processing Systems",
    "ICML": "International Conference on Machine Learning",
    "ICLR": "International Conference on Learning Representations",
    "CVPR": "Proceedings of the IEEE/CVF Conference on Computer Vision and Pattern Recognition",
    "ACL": "Proceedings of the Annual Meeting of the Association for Computational Linguistics",
    "EMNLP": "Proceedings of the Conference on Empirical Methods in Natural Language Processing",
}


def surname(author):
    return author.split()[-1]


def initials(author):
    return " ".join(f"{name[0]}." for name in author.split()[:-1])


def venue(paper):
    return FULL_NAMES.get(paper["venue"], paper["venue"])


def apa(paper):
    names = [f"{surname(author)}, {initials(author)}" for author in paper["authors"][:20]]
    return f"{', '.join(names)} ({paper['year']}). {paper['title']}. {venue(paper)}, 33, 187-190."


def mla(paper):
    *given, last = paper["authors"][0].split()
    first_author = f"{last}, {' '.join(given)}"
    return f'{first_author}, et al. "{paper["title"]}." {venue(paper)} 30 ({paper["year"]}).'


def ieee(paper):
    names = [f"{initials(author)} {surname(author)}" for author in paper["authors"][:6]]
    return f"[12] {', '.join(names)}, “{paper['title']},” in {venue(paper)}, {paper['year']}."


def acl(paper):
    names = ", ".join(paper["authors"][:20])
    return f"{names}. {paper['year']}. {paper['title']}. In {venue(paper)}, pages 4171–4186."


def bibtex(paper):
    return (
        f"@inproceedings{{key{paper['year']},\n"
        f"  title = {{{{{paper['title']}}}}},\n"
        f"  author = {{{' and '.join(paper['authors'])}}},\n"
        f'  booktitle = "{venue(paper)}",\n'
        f"  year = {paper['year']}\n}}"
    )


STYLES = (apa, mla, ieee, acl, bibtex)


def author_year_word(paper):
    longest = max(re.findall(r"[^\W_]+", paper["title"]), key=len)
    return f"{surname(paper['authors'][0])} {paper['year']} {longest}".lower()


def title_with_wrong_words(paper, other, random):
    """One word in five, and two at most, comes from another paper's title."""
    words = paper["title"].split()
    for place in random.sample(range(len(words)), min(len(words) // 5, 2)):
        words[place] = random.choice(other["title"].split())
    return " ".join(words)


def verbatim_words(paper, random, count=10):
    words = paper["abstract"].split()
    start = random.randrange(max(len(words) - count, 1))
    return " ".join(words[start : start + count])
