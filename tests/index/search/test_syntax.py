import pytest

from index.search.query.syntax import Leaf, parse


def shown(node):
    if isinstance(node, Leaf):
        return (
            f"{node.field}:" * bool(node.field)
            + (f'"{node.text}"' if node.quoted else node.text)
            + "*" * node.starred
        )
    return "" if node is None else f"{node.operator}({', '.join(map(shown, node.children))})"


@pytest.mark.parametrize(
    ("query", "tree"),
    [
        ("a b OR c", "and(a, or(b, c))"),
        ("(a b) OR -c", "or(and(a, b), not(c))"),
        ("NOT NOT a AND b", "and(a, b)"),
        ('-"a b" pre*', 'and(not("a b"), pre*)'),
        ("“a b”", '"a b"'),
        ("(SE(3) OR E(n))", "or(SE(3), E(n))"),
        ("Title:(a OR b) -venue:icml", "and(or(title:a, title:b), not(venue:icml))"),
        ("k-means or not", "and(k-means, or, not)"),
        ("https://a.org/b", "https://a.org/b"),
        ('((a "b', 'and(a, "b")'),
        (") OR a ) NOT", "a"),
        ('- "" * () venue:', ""),
        ("a venue: icml", "and(a, venue:icml)"),
        ("A* a*", "and(A*, a*)"),
    ],
)
def test_parse(query, tree):
    assert shown(parse(query)[0]) == tree


def test_only_the_word_at_the_very_end_is_unfinished():
    assert [leaf.unfinished for leaf in parse("a b")[0].children] == [False, True]
    assert not parse("a ")[0].unfinished
    assert not parse('"a"')[0].unfinished
