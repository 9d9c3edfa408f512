import gzip
import json

import pytest

from index.sources import encoding
from index.text.render.readable import render

HEADER = "title,abstract\n"
ENGLISH = "On Tea,We show that a small model can learn to brew tea from a few examples.\n"
CHINESE = "用小模型学习泡茶,我们发现小型模型只需少量样本就能学会泡茶。\n"
RUSSIAN = "Обучение завариванию чая,Мы показываем как её малая модель учится на примерах.\n"
JAPANESE = "お茶の淹れ方の学習,小さなモデルが少数の例から学習できることを示す。\n"
WESTERN = "On “Café” Tea,Schrödinger’s kettle boils at 100 °C.\n"

LEGACY = [
    (CHINESE, "gbk", "GB18030"),
    (RUSSIAN, "cp1251", "Windows-1251"),
    (JAPANESE, "cp932", "Shift JIS"),
    (WESTERN, "cp1252", "Windows-1252"),
]


def rows_of(records):
    return [f"{record.title},{record.abstract}\n" for record in records]


@pytest.mark.parametrize(("row", "codec", "name"), LEGACY)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_legacy_encoding_is_read_and_named(load, row, codec, name, pack):
    records, report = load(pack((HEADER + row).encode(codec)))
    assert (rows_of(records), report.encoding) == ([row], name)


@pytest.mark.parametrize(("codec", "name"), [("cp1252", "Windows-1252"), ("utf-8", None)])
def test_the_first_accent_may_come_late(load, codec, name):
    long_english = "On Tea," + "We brew tea. " * 10_000 + "\n"
    records, report = load((HEADER + long_english * 9 + WESTERN + ENGLISH * 20).encode(codec))
    assert (rows_of(records)[9], report.encoding) == (WESTERN, name)


@pytest.mark.parametrize("size", [200, 201, 202])
def test_the_sample_may_end_inside_a_character(load, monkeypatch, size):
    monkeypatch.setattr(encoding, "SAMPLE_BYTES", size)
    records, report = load((HEADER + CHINESE * 9).encode())
    assert (rows_of(records), report.encoding) == ([CHINESE] * 9, None)


@pytest.mark.parametrize(
    "codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("row", [ENGLISH, WESTERN, CHINESE, RUSSIAN])
def test_unicode_is_read_and_not_named(load, row, codec):
    records, report = load((HEADER + row).encode(codec))
    assert (rows_of(records), report.encoding) == ([row], None)


@pytest.mark.parametrize("word", ["café", "it’s", "Größe", "€5", "a—b"])
def test_one_accent_in_a_tiny_file_is_western(load, word):
    row = f"Tea,We say {word} here.\n"
    records, report = load((HEADER + row).encode("cp1252"))
    assert (rows_of(records), report.encoding) == ([row], "Windows-1252")


@pytest.mark.parametrize(("row", "codec", "name"), LEGACY)
def test_one_such_row_in_an_english_sheet_is_enough(load, row, codec, name):
    records, report = load((HEADER + ENGLISH * 500 + row + ENGLISH * 9).encode(codec))
    assert (rows_of(records)[500], report.encoding) == (row, name)
    assert report.as_read and report.as_read in row


@pytest.mark.parametrize("codecs", [("utf-8", "cp1252"), ("cp1252", "utf-8")])
def test_joined_files_in_utf8_and_windows_1252_are_mended_as_they_are_shown(load, codecs):
    records, _ = load(b"".join((HEADER + WESTERN).encode(codec) for codec in codecs))
    assert [render(row).text for row in rows_of(records)] == [WESTERN.strip()] * 2


def test_a_wrong_guess_shows_and_the_encoding_that_is_given_is_remembered(cli, tmp_path, home):
    sheet = tmp_path / "tea.csv"
    sheet.write_bytes((HEADER + "Čaj,Řízení žáru a čas.\n").encode("cp1250"))
    told = cli.ok("add", sheet).err
    assert "As read: '" in told and "Řízení" not in told and "--encoding" in told
    assert "Řízení" in cli.ok("add", sheet, "--encoding", "Windows-1250").err
    [source] = json.loads((home / "data" / "sources.json").read_bytes())["sources"]
    assert source["encoding"] == "cp1250"

    sheet.write_bytes((HEADER + "Čaj,Řízení žáru.\n").encode("cp1250"))
    cli.ok("add", sheet, "--year", 2024)
    assert cli.one("")["text"] == "Řízení žáru."
    sheet.write_bytes((HEADER + "Čaj,Řízení času.\n").encode())
    assert cli.one("")["text"] == "Řízení času."


@pytest.mark.parametrize("name", ["klingon", "zlib", "idna", "a\0"])
def test_an_unknown_encoding_is_refused(cli, tmp_path, name):
    status, _, err = cli("add", tmp_path, "--encoding", name)
    assert status == 2 and "is no encoding" in err


@pytest.mark.parametrize("codec", ["utf-8", "utf-16", "gbk"])
def test_a_file_may_be_cut_inside_a_character(load, codec):
    records, _ = load((HEADER + CHINESE * 2).rstrip().encode(codec)[:-1])
    assert rows_of(records)[0] == CHINESE


def test_text_that_opens_like_an_image_is_text(load):
    records, report = load("BM25 baselines\n" + HEADER + WESTERN, "papers.csv")
    assert (rows_of(records), report.encoding) == ([WESTERN], None)


@pytest.mark.parametrize("words", ["800 Å²", "„Maß“", "«AQUÍ»"])
def test_windows_1252_that_could_pass_for_utf8_stays(load, words):
    row = f"Café,We measure {words} here.\n"
    records, report = load((HEADER + row).encode("cp1252"))
    assert (rows_of(records), report.encoding) == ([row], "Windows-1252")
