import json
from pathlib import Path

import pytest

from tests.lists import abstract, record, write_list, write_records


def test_format_1_is_read_and_written(cli, tmp_path, home):
    write_list(tmp_path / "plain.txt", [abstract(1)])
    write_records(tmp_path / "café" / "a.jsonl", [record(2, decision="Reject")])
    text = Path(__file__).with_name("sources-1.json").read_text().replace("FOLDER", str(tmp_path))
    file = home / "data" / "sources.json"
    file.parent.mkdir(parents=True)
    file.write_text(text)
    assert cli.json("venues") == {"ICML 2026": 1, "Reading Group 2024": 1}
    cli.ok("add", tmp_path / "plain.txt")
    expected = json.loads(text)
    expected["sources"][0]["project"] = None
    assert json.loads(file.read_text()) == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "damaged"),
        ("[]", "damaged"),
        ('{"format": 1, "sources": [{}]}', "damaged"),
        ('{"format": 2}', "newer"),
    ],
)
def test_an_unusable_registry_is_named_and_left_alone(cli, tmp_path, home, content, cause):
    file = home / "data" / "sources.json"
    file.parent.mkdir(parents=True)
    file.write_text(content)
    for arguments in (["search"], ["add", write_list(tmp_path / "a.txt", [abstract(1)])]):
        status, _, err = cli(*arguments)
        assert status == 2 and str(file) in err and cause in err
    assert file.read_text() == content
