"""What is imported when: start-up time depends on it, and so does a fresh install."""

import ast
import re
import subprocess
import sys
import tomllib

import pytest

from tests.lists import abstract, write_list
from tests.needs import ROOT

PLUMBING = {"chardet", "filelock", "requests", "shtab", "tomli", "urllib3"}
DISTRIBUTIONS = {
    "PIL": "pillow",
    "Stemmer": "pystemmer",
    "markdown_it": "markdown-it-py",
    "rich": "textual",
    "sklearn": "scikit-learn",
}

SEARCH = "from tui.cli.main import main; assert main(['search', 'topic1x']) == 0"
FIRST_FRAME = """
from index.home import find_home
from tui.app import PaperpaneApp
from tui.cli import main, reader
from tui.config import load_config
PaperpaneApp(find_home(), load_config(find_home().config))
"""


@pytest.mark.parametrize(
    ("script", "unwanted"),
    [(SEARCH, {"textual"}), (FIRST_FRAME, {"numpy", "whoosh"})],
    ids=["search", "first frame"],
)
def test_start_up_imports_only_what_it_needs(cli, home, tmp_path, script, unwanted):
    cli.ok("add", write_list(tmp_path / "a.txt", [abstract(1)]))
    cli.ok("mark", "keep", cli.one("")["id"])
    (home / "config.toml").write_text('theme = "nord"\n')
    argv = [sys.executable, "-c", f"{script}\nimport sys; print(*sys.modules)"]
    imported = subprocess.check_output(argv, cwd=ROOT, text=True).split()
    assert (PLUMBING | unwanted).isdisjoint(imported)
    assert not [module for module in imported if "overview" in module or "index.map" in module]


def test_a_first_frame_with_no_marks_yet_does_not_import_the_matcher():
    argv = [sys.executable, "-c", f"{FIRST_FRAME}\nimport sys; print(*sys.modules)"]
    assert "index.identity" not in subprocess.check_output(argv, cwd=ROOT, text=True).split()


def modules_imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def distributions_needed_by(paths):
    """Helpers under tests/ that they import are followed."""
    paths, needed = list(paths), set()
    for path in paths:
        for module in modules_imported_by(path):
            top = module.partition(".")[0]
            place = ROOT / module.replace(".", "/")
            helper = place / "__init__.py" if place.is_dir() else place.with_suffix(".py")
            if top == "tests" and helper.exists() and helper not in paths:
                paths.append(helper)
            elif top not in {*sys.stdlib_module_names, "_typeshed", "index", "tui", "tests"}:
                needed.add(DISTRIBUTIONS.get(top, top))
    return needed


def distributions_installed_with(*extras):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    requirements = project["dependencies"]
    for extra in extras:
        requirements += project["optional-dependencies"][extra]
    return {re.match(r"[\w-]+", requirement)[0].lower() for requirement in requirements}


def test_the_product_declares_what_it_imports():
    source = [*ROOT.glob("index/**/*.py"), *ROOT.glob("tui/**/*.py")]
    assert distributions_needed_by(source) <= distributions_installed_with("mcp")


def test_the_train_extra_is_enough_for_training():
    scripts = ROOT.glob("tests/training/*.py")
    assert distributions_needed_by(scripts) <= distributions_installed_with("train")


def test_the_bench_extra_is_enough_for_the_benchmarks():
    scripts = [*ROOT.glob("tests/bench/*.py"), ROOT / "tests" / "recording.py"]
    assert distributions_needed_by(scripts) <= distributions_installed_with("bench")
