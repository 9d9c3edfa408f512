import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from tui.widgets.canvas import change
from tui.widgets.cells import Emphasis, StyledText, fitted, line_ranges, undisputed

PLAIN, BOLD, DIM = Style.null(), Style(bold=True), Style(dim=True)
PIECES = st.sampled_from(["", "a", "b ", "  ", " c", "海", "é"])
LINES = st.lists(st.builds(Segment, PIECES, st.sampled_from([PLAIN, BOLD]), st.none()), max_size=8)
TEXTS = st.lists(PIECES | st.sampled_from(["\n", "unbroken" * 3]), max_size=20).map("".join)


def cells(line):
    """A wide character fills two."""
    return [
        (letter, style)
        for text, style, _ in line
        for letter in text
        for _ in range(cell_len(letter))
    ]


@given(LINES, LINES)
def test_a_change_turns_the_old_line_into_the_new(old, new):
    old, new = fitted(old, 12, PLAIN), fitted(new, 12, PLAIN)
    x, segments = change(old, new)
    screen = cells(old)
    screen[x : x + len(cells(segments))] = cells(segments)
    assert screen == cells(new)


def test_a_change_leaves_out_the_frame_and_the_shared_blank():
    def row(text):
        return [Segment("│", DIM), *fitted([Segment(text, PLAIN)], 30, PLAIN), Segment("│", DIM)]

    x, segments = change(row("tides"), row("sea"))
    assert (x, "".join(segment.text for segment in segments)) == (1, "sea  ")


@given(TEXTS, st.integers(2, 15))
def test_wrapping_loses_no_character_and_fits(text, width):
    lines = [text[each.start : each.stop] for each in line_ranges(text, width)]
    assert max(map(cell_len, lines)) <= width
    assert "".join("".join(lines).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("one two three", ["one two", "three"]),
        ("a\n\n  b", ["a", "", "  b"]),
        ("abcdefghij k", ["abcdefg", "hij k"]),
        ("a/bc/defg", ["a/bc/", "defg"]),
        ("海海海海海", ["海海海", "海海"]),
    ],
)
def test_where_lines_end(text, lines):
    assert [text[each.start : each.stop] for each in line_ranges(text, 7)] == lines


def test_emphases_overlap_and_go_on_in_the_next_line():
    text = StyledText("one two three", PLAIN, [Emphasis(4, 10, BOLD), Emphasis(8, 99, DIM)])
    assert text.wrapped(7) == [
        [Segment("one ", PLAIN), Segment("two", BOLD)],
        [Segment("th", BOLD + DIM), Segment("ree", DIM)],
    ]


def test_a_sign_that_asks_to_be_an_emoji_is_as_wide_in_every_terminal():
    line = [Segment("a \u26a0\ufe0f \U0001f44d\ufe0f b", PLAIN)]
    [shown] = undisputed(line)
    assert "\ufe0f" not in shown.text and "\u26a0" in shown.text
    assert cell_len(shown.text) == cell_len(line[0].text)
