"""`check --fetch`."""

import json

from tests.index.citing.papers import AS_PREPRINT, entry
from tests.index.fetch.samples import atom
from tests.lists import record, write_records
from tests.webserver import Reply

IDS = ["2403.00001", "2403.00002", "2403.00003", "2403.00004"]
QUERY = f"/arxiv_api/api/query?id_list={','.join(IDS)}&max_results=4"


def preprint(id, title):
    return entry(id, **AS_PREPRINT | {"journal": f"arXiv:{id}", "year": 2024}, title=title)


def test_arxiv_settles_the_ids_and_the_library_gains_nothing(cli, server, fetch, tmp_path):
    published = record(1, title=f"Paper {IDS[3]}", authors=["Ida Marsh"])
    cli.ok("add", write_records(tmp_path / "iclr.jsonl", [published]))
    titles = [f"Paper {IDS[0]}", "Teaching Gulls", "Sand", "Its First Title"]
    (path := tmp_path / "refs.bib").write_text("".join(map(preprint, IDS, titles)))
    feed = atom(IDS[0], IDS[1], IDS[3]).split(b"</entry>")
    for place, name in enumerate([b"Ida Marsh", b"Ruth Eze", b"Ida Marsh"]):
        feed[place] += b"<author><name>%s</name></author>" % name
    path.write_text(path.read_text().replace(" and Okoro", "}, coauthors = {Okoro"))
    server.serve(QUERY, b"</entry>".join(feed))

    assert "--fetch would ask arXiv about 4" in cli.ok("check", path).out and server.asked == []
    entries = cli.json("check", "--fetch", path)["entries"]
    assert [each["verdict"] for each in entries] == ["confirmed", "differs", "differs", "published"]
    assert f"another paper: Paper {IDS[1]}" in entries[1]["differences"][0]["reason"]
    assert len(cli.hits()) == 1


def test_without_an_answer_the_rest_is_still_reported(cli, server, fetch, tmp_path):
    (path := tmp_path / "refs.bib").write_text("".join(preprint(id, f"On {id}") for id in IDS))
    server.serve(QUERY, Reply(status=403))
    status, out, err = cli("check", "--fetch", "--json", path)
    assert status == 2 and "403" in err
    assert {each["verdict"] for each in json.loads(out)["entries"]} == {"unknown"}
