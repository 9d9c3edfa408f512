import pytest

from index.text.render.readable import render, render_line

NBSP = "\N{NO-BREAK SPACE}"


def misread(text: str, encoding: str) -> str:
    """The text's UTF-8 in another encoding. A byte that this lacks stays, as in a browser."""
    characters = [bytes([byte]).decode(encoding, "ignore") or chr(byte) for byte in text.encode()]
    return "".join(characters)


@pytest.mark.parametrize(
    "text",
    [
        "800 Å²",
        "a cell of 1200Å³, or 0.3 eÅ³",
        "B-factors (Å²) in Å²K",
        "1.5 Å±0.2, within 2 Å–3 Å, or “4 Å”",
        f"at 2.1{NBSP}Å{NBSP}resolution",
        f"in Å{NBSP}units",
        f"10{NBSP}Å{NBSP}×{NBSP}10{NBSP}Å",
        "UMEÅ’s campus",
        "«CAFÉ»",
        "NESCAFÉ® and CAFÉ’s and L’ÉTÉ…",
        f"UNIVERSITÉ{NBSP}: À{NBSP}LA CARTE, É{NBSP}assim",
        f"“IRMÃ” and AMANHÃ{NBSP}cedo",
        "1×½×¼, 2×½in, 4×–5.7×, 3×€5",
        "„Maß“ and ›Fuß‹",
        "Ø² and Ð° and Ñ»",
        f"“café…” or «{NBSP}été{NBSP}» or à{NBSP}«lui»",
        f"a café—“so” and à{NBSP}±5",
        f"NÍŽE, Úžice, „váš“, MÔŽE, bodková{NBSP}špecifikácia",
    ],
)
def test_valid_text_that_is_also_utf8_stays(text: str) -> None:
    shown = text.replace(NBSP, " ")
    assert render(text).text == shown
    assert render_line(text) == shown


@pytest.mark.parametrize("encoding", ["cp1252", "latin-1"])
@pytest.mark.parametrize(
    "text",
    [
        "é",
        "Hal Daumé III",
        "it’s “so” – 5 € → ≥ ™",
        "x→y",
        "50 μl at 40°C ± 2, 3 m², © 2011",
        "TNFα, IFNλ and π",
        "N×N",
        "à la carte",
        "Özgür BJÖRN",
        "a 3.0-Å structure of 800 Å²",
        "Paweł Dąbrowski",
        "Zażółć gęślą jaźń",
        "Świątek",
        "Žluťoučký kůň",
        "Šimon",
        "Josef Šivic",
        "Miloš Dvořák",
        "Szűcs",
        "mokslų",
        "Eŭropo",
        "București și Iași",
        "İstanbul",
        "Nguyễn Việt, Hà Nội",
        "да",
        "Модель в среде и у дома",
        "שלום",
        "مرحبا",
        "文",
        "深度学习",
        "ニューラル",
        "신경망",
        "fast 🚀",
    ],
)
def test_mojibake_is_repaired(text: str, encoding: str) -> None:
    assert render(misread(text, encoding)).text == text
    assert render_line(misread(text, encoding)) == text


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        ("a naÃ¯ve 800 Å² at «CAFÉ»", "a naïve 800 Å² at «CAFÉ»"),
        ("PaweÅ‚ found 5 Å±1 and the area (Å²)", "Paweł found 5 Å±1 and the area (Å²)"),
        ("café and cafÃ©", "café and café"),
        (f"DNAÂ{NBSP}repair", "DNA repair"),
        ("CAFÉ\x92s", "CAFÉ’s"),
    ],
)
def test_only_the_damaged_words_of_a_text_change(raw: str, shown: str) -> None:
    assert render(raw).text == shown
