"""`paperpane mcp` as a real process, through the protocol's official client."""

import json
import os
import sys
from contextlib import asynccontextmanager

import pytest

from tests.lists import PAPERPANE, record, write_records
from tests.tui.shelf import RECORDS, stock

pytest_plugins = ["tests.fixtures"]

WRONG_YEAR = "@inproceedings{reef, title={Reefnet: a study}, booktitle={ICML}, year={2024}}"


@pytest.fixture(autouse=True)
def library():
    stock([each | {"authors": ["Ada Quill", "Bo Marsh"]} for each in RECORDS])


@asynccontextmanager
async def connected(argv):
    from mcp import Client, StdioServerParameters, stdio_client  # Slow to import.

    server = StdioServerParameters(command=str(argv[0]), args=argv[1:], env=dict(os.environ))
    async with Client(stdio_client(server, errlog=sys.__stderr__)) as client:
        yield client


async def ask(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    assert json.loads(result.content[0].text) == result.structured_content
    return result.structured_content


async def test_an_agent_finds_reads_cites_and_checks_and_changes_nothing(cli):
    before = cli.ok("export", "--format", "jsonl").out
    async with connected([*PAPERPANE, "mcp"]) as client:
        tools = (await client.list_tools()).tools
        assert [tool.name for tool in tools] == "search paper similar map cite check kept".split()
        assert all(tool.description and tool.annotations.read_only_hint for tool in tools)

        [hit] = (await ask(client, "search", query="coral"))["hits"]
        assert hit == {
            "id": cli.one("coral")["id"],
            "title": "Reefnet: a study",
            "authors": "Ada Quill, Bo Marsh",
            "venue": "ICML",
            "year": 2026,
            "summary": RECORDS[1]["abstract"],
        }
        assert (await ask(client, "paper", paper="tidenet"))["abstract"] == RECORDS[0]["abstract"]
        like = await ask(client, "similar", paper="foldwise", limit=1, fields=["abstract"])
        assert like["hits"] == [{"abstract": RECORDS[4]["abstract"]}]
        assert len((await ask(client, "map", query="ocean"))["start_here"]) == 3

        cited = await ask(client, "cite", paper=hit["id"])
        checked = await ask(client, "check", bibtex=cited["entry"] + WRONG_YEAR)
        assert checked["confirmed"] == [cited["key"]]
        assert [(each["key"], each["verdict"]) for each in checked["entries"]] == [
            ("reef", "differs")
        ]

        for tool, arguments, cause in [
            ("paper", {"paper": "nothinglikeit"}, "no such paper"),
            ("paper", {"paper": "A survey of ocean currents for protein backbones"}, "clearly"),
            ("cite", {"paper": "ocean"}, f"{hit['id']} Reefnet: a study (ICML 2026)"),
            ("search", {"query": "ocean", "year": 2025}, "takes no year"),
            ("check", {"bibtex": "hello"}, "check: bibtex"),
            ("search", {"query": "ocean", "fields": ["yaer"]}, "no key 'yaer'"),
            ("check", {"files": ["absent.bib"]}, "absent.bib: no such file"),
        ]:
            result = await client.call_tool(tool, arguments)
            assert result.is_error and cause in result.content[0].text
    assert cli.ok("export", "--format", "jsonl").out == before
    assert cli.ok("cite", hit["id"]).out == cited["entry"]


async def test_over_ssh_it_sees_what_is_marked_and_added_meanwhile(cli, sshd, tmp_path):
    async with connected(sshd.command([*PAPERPANE, "mcp"])) as client:
        assert (await ask(client, "kept"))["total"] == 0
        cli.ok("add", write_records(tmp_path / "more.jsonl", [record(7)]))
        cli.ok("mark", "keep", cli.one("topic7x")["id"])
        cli.ok("note", cli.one("topic7x")["id"], "a baseline")
        [kept] = (await ask(client, "kept"))["hits"]
        assert (kept["title"], kept["note"]) == ("On topic7x", "a baseline")


def test_without_the_extra_one_line_says_what_to_install(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp.server", None)
    monkeypatch.delitem(sys.modules, "tui.cli.agent_tools", raising=False)
    status, out, err = cli("mcp")
    assert (status, out, err.count("\n")) == (2, "", 1) and "pip install '.[mcp]'" in err
