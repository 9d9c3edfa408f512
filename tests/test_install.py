import json
import os
import subprocess
import sys
import zipfile

from tests.needs import ROOT


def test_the_wheel_runs_with_its_sample_away_from_the_checkout(cli, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    (wheel,) = tmp_path.glob("paperpane-*.whl")
    version = wheel.name.split("-")[1]
    assert cli.ok("--version").out == f"paperpane {version}\n"
    assert (ROOT / "CHANGELOG.md").read_text().startswith(f"# Changelog\n\n## {version}\n")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site := tmp_path / "site")
    assert (site / "tui" / "paperpane.tcss").is_file()
    beside_the_table = {path.name for path in (site / "index/indexing/contents/meaning").iterdir()}
    assert {"table.npz", "NOTICE", "LICENSE-APACHE-2.0"} <= beside_the_table
    picker = site / "index" / "text" / "headline" / "picker"
    assert (picker / "NOTICE").is_file()
    assert (picker / "weights.npz").stat().st_size < 1_000_000
    assert sorted(path.name.split("-")[0] for path in site.iterdir()) == [
        "index",
        "paperpane",
        "tui",
    ]

    script = (
        "from importlib.metadata import entry_points;"
        "entry_points(group='console_scripts')['paperpane'].load()()"
    )
    env = {name: value for name, value in os.environ.items() if name != "PAPERPANE_SEEDS"} | {
        "PYTHONPATH": str(site)
    }
    out = subprocess.check_output(
        [sys.executable, "-c", script, "sources", "--json"], cwd=tmp_path / "user", env=env
    )
    assert sum(source["read"] for source in json.loads(out)) == 95
    assert all(source["path"].startswith(str(site)) for source in json.loads(out))
