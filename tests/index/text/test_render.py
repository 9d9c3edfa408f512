import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from index.text.render.readable import render, render_line
from index.text.safe import is_web_address, safe_text


def styles(raw: str) -> list[tuple[str, str]]:
    rendered = render(raw)
    return [(rendered.text[span.start : span.end], span.style) for span in rendered.spans]


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        (r"$\widetilde{O}(\epsilon^{-5p+6})$", "Õ(ε⁻⁵ᵖ⁺⁶)"),
        (r"$\ell_2$, $C_d$, $133\times$, $\times$2", "ℓ₂, C_d, 133×, ×2"),
        (r"$\frac{a}{b}^2$", "(a/b)²"),
        (r"$O(d \log d)$, $\frac{a+b}{c}$", "O(d log d), (a+b)/c"),
        (r"$\\mathsf{P} \\neq \\mathsf{NP}$", "P ≠ NP"),
        ("$x^*$ and $y^*$", "x* and y*"),
        (
            r"$\frac{1}{2n}$, $\frac12 x$, ${d \over 2}$, $\log\frac{1}{\delta}$",
            "1/(2n), 1/2 x, d/2, log(1/δ)",
        ),
        (r"$\sqrt{T}$, $\sqrt{dT}$, $\sqrt[3]{n}$, $T^{2/3}$", "√T, √(dT), ³√n, T^(2/3)"),
        (r"$x\in\mathbb{R}^d$, $\lambda_{\min}$, $A^\top$, $30^\circ$", "x ∈ ℝᵈ, λ_min, Aᵀ, 30°"),
        (r"$\sum_{i=1}^n f_i$, $a \cdot |I|$, $p(x\mid y)$", "∑ᵢ₌₁ⁿ fᵢ, a · |I|, p(x | y)"),
        (
            r"$\left\{0,1\right\}$, $\sim 10^{-6}$, $\text{poly}(n)$, $&lt;$3",
            "{0,1}, ∼10⁻⁶, poly(n), <3",
        ),
        (r"\(n^2\) and \[a \leq b\] and $$\pi$$", "n² and a ≤ b and π"),
        (r"O(\sqrt{n}), \tildeO(n^{-1}), 10^7, top_k", "O(√n), Õ(n⁻¹), 10⁷, top_k"),
    ],
)
def test_maths(raw: str, shown: str) -> None:
    assert render(raw).text == shown


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        (r"17.9\%, 84.8%, Chen \& Chow", "17.9%, 84.8%, Chen & Chow"),
        (r"\revise{To address", "To address"),
        (r"\ourmethod beats \rival{} and \unknown{this}", "ourmethod beats rival and this"),
        (r"an \emphodd case, \eg, \textcolor{red}{this}", "an odd case, e.g., this"),
        (r"known~\citep[Ch.~2]{key} facts\footnote{Mostly.}", "known [key, Ch. 2] facts (Mostly.)"),
        ("``so'' and `so' --- pages 3--5", "“so” and ‘so’ — pages 3–5"),
        (r"Fr\'echet, Model~3, vs.\ {BERT}", "Fréchet, Model 3, vs. BERT"),
        (r"Two: \begin{itemize} \item one \item two\end{itemize}", "Two:\n• one\n• two"),
        ("<p>H<sub>2</sub>O &lt;b&gt;</p><p>R&amp;D</p>", "H₂O <b>\n\nR&D"),
        ("e\u0301 ﬁne coe(cid:14)cient regu(cid:173) lar (cid:7)", "é fine coefficient regular"),
        ("naÃ¯ve â\x80\x93 Schr¨odinger", "naïve – Schrödinger"),
        ("2\times faster", "2× faster"),
        ("It is hard.We solve it.", "It is hard. We solve it."),
        ("<p>one</p><b><p>two</p></b>", "one\n\ntwo"),
        ("one\r\n  two\n\n\nthree", "one two\n\nthree"),
        ("Gains:\n- fast and\n  small\n- cheap", "Gains:\n• fast and small\n• cheap"),
        ("a result\n- a new one", "a result - a new one"),
        (
            "an algo- rithm for mesh-\nbased state-of-\nthe-art",
            "an algorithm for mesh-based state-of-the-art",
        ),
        (
            "hill-\nclimbing with pre-\nand post-training",
            "hill-climbing with pre- and post-training",
        ),
        ("a\x1b]0;title\x07b \x1b]8;;https://a.org\x1b\\c\x1b]8;;\x1b\\", "ab c"),
        ("a\x1b[31mb\x00c &#27;&#x9b;&#7;&#x202e;d", "abc ›d"),
    ],
)
def test_prose(raw: str, shown: str) -> None:
    assert render(raw).text == shown


@pytest.mark.parametrize(
    "text",
    [
        "$5 and $10",
        "costs $3-$4 a run, or $0.20 each",
        "[CLS], [/x], <think>, a<b>c",
        "{0,1} and a photo of a {class}",
        "2*3*4, A* and RRT*, x**2 + y**2",
        "snake_case_name",
        "about ~5% or 3~5",
        "torch.Tensor and Q&A; f''(x) with --verbose",
        "[text](not a link), [x](javascript:run)",
    ],
)
def test_what_only_looks_like_markup_stays(text: str) -> None:
    assert render(text).text == text
    assert styles(text) == []


@pytest.mark.parametrize(
    ("raw", "shown", "styled"),
    [
        (r"$\mu$**Transfer-FNO**", "μTransfer-FNO", [("Transfer-FNO", "bold")]),
        (r"\textbf{S}upport", "Support", [("S", "bold")]),
        ("<em>x</em> &amp; y", "x & y", [("x", "italic")]),
        (
            r"a {\em b } _c_ `d_*e*`",
            "a b c d_*e*",
            [("b", "italic"), ("c", "italic"), ("d_*e*", "code")],
        ),
        (r"\textbf{a \emph{b}} c", "a b c", [("a b", "bold"), ("b", "italic")]),
        ("**50%**faster", "50%faster", [("50%", "bold")]),
        (r"$\textbf{Two Words}$", "Two Words", [("Two Words", "bold")]),
        ("**e**\u0301 *x*", "é x", [("é", "bold"), ("x", "italic")]),
    ],
)
def test_styles(raw: str, shown: str, styled: list[tuple[str, str]]) -> None:
    assert (render(raw).text, styles(raw)) == (shown, styled)


@pytest.mark.parametrize(
    ("raw", "shown", "link"),
    [
        (r"\url{https://a.org/b_c}.", "https://a.org/b_c.", "https://a.org/b_c"),
        (r"(https://a.org/b\_c--d~e).", "(https://a.org/b_c--d~e).", "https://a.org/b_c--d~e"),
        ("https://a.org/Go_(game),", "https://a.org/Go_(game),", "https://a.org/Go_(game)"),
        ("[here](https://a.org/x)", "here (https://a.org/x)", "https://a.org/x"),
        (r"\href{https://a.org}{https://a.org}", "https://a.org", "https://a.org"),
        (
            '<a href="https://a.org/?a=1&amp;b=2">it</a>',
            "it (https://a.org/?a=1&b=2)",
            "https://a.org/?a=1&b=2",
        ),
        ("https://a.org/b<em>c</em>d", "https://a.org/b_c_d", "https://a.org/b_c_d"),
        (
            "https: //github. com/a/b.We stop",
            "https://github.com/a/b. We stop",
            "https://github.com/a/b",
        ),
        ("at github.com/a/b.", "at github.com/a/b.", "https://github.com/a/b"),
        ("**https://a.org** <https://a.org>", "https://a.org https://a.org", "https://a.org"),
    ],
)
def test_links(raw: str, shown: str, link: str) -> None:
    assert (render(raw).text, render(raw).links) == (shown, (link,))


def test_only_web_addresses_are_links() -> None:
    assert render(r"\url{file:///tmp/x} \href{javascript:x}{y} ftp://a.org https://.").links == ()


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        ("{BERT}: {P}re-training of\n  {deep, wide} nets", "BERT: Pre-training of deep, wide nets"),
        (r"Sch{\"o}lkopf, {\'e}, \v{S}, {\L}, \c c, {\'\i}, {\ss}", "Schölkopf, é, Š, Ł, ç, í, ß"),
        ("A.~Name, 1--2", "A. Name, 1–2"),
        (r"$\ell_1$ on {0,1} with **bold**", "ℓ₁ on {0,1} with bold"),
        (" Plain  title ", "Plain title"),
    ],
)
def test_titles_and_authors(raw: str, shown: str) -> None:
    assert render_line(raw) == shown


PIECES = [
    *r"""\ \\ { } $ $$ * ** _ ` `` '' ^ ~ -- [ ] ( ) < > & \textbf \frac \sqrt \url \href \em \tilde
    \item \cite \' \( \) (cid:1) a 1 .We
    \unicode{x1b} \begin{align} <b> </b> <p> &#27; &#1; &#10; &#769;
    https://a.org ](https://a.org)""".split(),
    *" \n\r\x01\x05\x1b\x9b\u0301\u202e\ud800",
]


@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=30).map("".join))
def test_any_input_gives_safe_text(raw: str) -> None:
    rendered, line = render(raw), render_line(raw)
    for text in (rendered.text, line):
        assert safe_text(text) == text == text.strip()
        assert unicodedata.is_normalized("NFC", text)
    assert "\n" not in line
    assert all(0 <= span.start < span.end <= len(rendered.text) for span in rendered.spans)
    assert all(map(is_web_address, rendered.links))


@pytest.mark.parametrize(
    "unit", ["{", r"\textbf{", r"\frac{", r"\sqrt", "x^{", "$", "*a ", "[", r"\(", "\u0301\u0323"]
)
def test_deep_nesting_keeps_the_words_around_it(unit: str) -> None:
    for raw in (f"first {unit * 5000} last", f"first ${unit * 5000}$ last"):
        assert render(raw).text.startswith("first")
        assert render(raw).text.endswith("last")
