"""The config file's encodings, and the lines that its mistakes are traced to."""

import subprocess
import sys

import pytest

from tests.needs import ROOT
from tui.config import load_config


@pytest.fixture
def load(tmp_path):
    def write_and_load(text, encoding="utf-8"):
        path = tmp_path / "config.toml"
        path.write_bytes(text.encode(encoding))
        return load_config(path)

    return write_and_load


def places(config):
    return [mistake.partition(":")[0].removeprefix("config.toml, ") for mistake in config.mistakes]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["bare", "byte order mark"])
def test_unicode_in_any_form(load, encoding, mark):
    config = load(mark + '[keys]\r\nkeep = "é"\r\n', encoding)
    assert config.keys == {"keep": ("é",)}
    assert config.mistakes == []


def test_a_comment_in_another_encoding_does_no_harm(load):
    config = load('# café\ntheme = "nord"', "cp1252")
    assert config.theme == "nord"
    assert config.mistakes == []


@pytest.mark.parametrize(
    "line",
    [
        "theme =",
        'theme = "nord',
        "theme = 'nord",
        'theme = """nord',
        "clipboard = 'tmux'",
        "theme = " + "[" * 5000,
        "theme = " + "9" * 5000,
    ],
    ids=lambda line: line[:20],
)
def test_a_broken_line_is_named_and_the_rest_counts(load, line):
    config = load(f'clipboard = "osc52"\n{line}\n\n[keys]\nkeep = "K"\n')
    assert places(config) == ["line 2"]
    assert config.clipboard == "osc52"
    assert config.keys == {"keep": ("K",)}


@pytest.mark.parametrize(
    "text, line",
    [
        ('[keys]\n# once, fly = "g"\nfly = "f"', 3),
        ('[keys]\nkeep = [\n  "a",\n]\nskip = [\n  3,\n]', 5),
        ('theme = "nord"\nkeys.keep = "K"\nkeys.theme = 3', 3),
        ("\nkeys = { keep = 3 }", 2),
        ('theme = "nord"\n["keys"]\n"theme" = 3', 3),
        ('[keys]\nfetch = "F"\n[fetch]\nfetch = "F"', 4),
        ('theme = "nord"\n\n  [colours]\ntext = "red"', 3),
        ('theme = "nord"\n\ntheme = "nord"', 3),
    ],
)
def test_a_mistake_is_traced_however_it_is_written(load, text, line):
    assert places(load(text)) == [f"line {line}"]


def test_a_file_of_something_else_is_given_up_on(load):
    config = load("not a setting\n" * 1000)
    assert places(config) == [f"line {number}" for number in range(1, 21)]


def test_a_sound_file_needs_no_slow_import(load):
    path = load('theme = "nord"\nclipboard = "tmux"').path
    script = """
import pathlib, sys
import tui.cli.main, tui.config
assert tui.config.load_config(pathlib.Path(sys.argv[1])).clipboard == "tmux"
assert not sys.modules.keys() & {"tomli", "shtab", "tui.system.clipboard"}
"""
    subprocess.run([sys.executable, "-c", script, path], cwd=ROOT, check=True)
