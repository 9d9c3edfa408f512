import pytest

from index.search.query.syntax import MOST_TOKENS, parse
from index.search.query.tree import AllOf, AnyOf, Leaf, Without


def shown(node):
    match node:
        case Leaf():
            field = f"{node.field}:" if node.field else ""
            text = f'"{node.text}"' if node.quoted else node.text
            star = "*" if node.starred else ""
            return field + text + star
        case AllOf():
            return f"and({listed(node.children)})"
        case AnyOf():
            return f"or({listed(node.children)})"
        case Without():
            return f"not({shown(node.child)})"
    return ""


def listed(nodes):
    return ", ".join(map(shown, nodes))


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
    assert shown(parse(query).tree) == tree


def test_only_the_word_at_the_very_end_is_unfinished():
    assert [leaf.unfinished for leaf in parse("a b").tree.children] == [False, True]
    assert not parse("a ").tree.unfinished
    assert not parse('"a"').tree.unfinished


@pytest.mark.parametrize("word", ["İs:kept", "ıd:12", "haſ:code"])
def test_a_field_is_named_in_ascii_letters(word):
    assert parse(f"{word} ").tree == Leaf(word)


def test_a_query_is_cut_short_only_if_something_is_left_unread():
    assert parse("a " * MOST_TOKENS).unread == ""
    parsed = parse("a " * MOST_TOKENS + "b")
    assert parsed.unread == "b"
    assert parsed.tree == parse("a " * MOST_TOKENS).tree
