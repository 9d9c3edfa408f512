import json
import re
from datetime import datetime, timedelta

import pytest

from index.fetch import arxiv
from tests.index.fetch.samples import atom, rss
from tests.webserver import Reply

FEED = "/arxiv/rss/cs.LG+cs.CL"
MISSED = (
    "/arxiv_api/api/query?search_query=%28cat:cs.LG+OR+cat:cs.CL%29+AND+submittedDate:"
    "%5B202611230000+TO+202612172359%5D&start={}&max_results=2000"
).format
MONDAY, TUESDAY, THURSDAY = "Mon, 14 Dec 2026", "Tue, 15 Dec 2026", "Thu, 17 Dec 2026"


def ids(cli):
    return [hit["arxiv"][-1] for hit in cli.hits()]


def test_days_accumulate_and_a_revision_keeps_its_marks(cli, server, fetch):
    server.serve(
        FEED, rss(MONDAY, "2612.00001"), rss(TUESDAY, "2612.00001", "2612.00002", version=2)
    )
    assert fetch("arxiv", "cs.lg", "cs.CL").status == 0
    first = cli.one("")
    assert (first["authors"], first["editions"]) == (["Ada Ames", "Bo Bell"], ["arXiv 2026"])
    cli.ok("mark", "keep", first["id"])
    assert (fetch().status, server.asked) == (0, [FEED])
    assert (ids(cli), cli.one("is:kept")["text"]) == (["1", "2"], "We study 2612.00001, version 2.")
    assert "nothing new" in fetch().err


def test_an_empty_weekend_is_no_error_and_misses_nothing(cli, server, fetch):
    server.serve(FEED, rss("Sat, 12 Dec 2026"), rss(MONDAY, "2612.00001"))
    status, _, err = fetch("arxiv", "cs.LG", "cs.CL")
    assert status == 0 and "weekends" in err
    assert (fetch().status, server.asked, ids(cli)) == (0, [FEED], ["1"])


def test_missed_days_are_filled_page_by_page_within_the_rate_limit(cli, server, fetch, pauses):
    server.serve(FEED, rss(MONDAY, "2612.00001"), rss(THURSDAY, "2612.00004"))
    server.serve(MISSED(0), Reply(status=429), atom("2612.00001", "2612.00002", total=3))
    server.serve(MISSED(2), atom("2612.00003", total=3))
    fetch("arxiv", "cs.LG", "cs.CL")
    assert (fetch().status, sorted(ids(cli))) == (0, ["1", "2", "3", "4"])
    assert sum(seconds > 1.5 for seconds in pauses) == len(server.asked) == 4


class Api(dict):
    """Answers by the time of submission, and refuses to go past its limit."""

    def __init__(self, feed, submitted):
        super().__init__({FEED: feed})
        self.submitted = submitted

    def get(self, path, default):
        if path in self:
            return self[path]
        first, last, start = re.search(r"(\d{12})\+TO\+(\d{12})%5D&start=(\d+)", path).groups()
        found = [id for id, time in self.submitted.items() if first <= f"{time:%Y%m%d%H%M}" <= last]
        if int(start) >= arxiv.MOST_A_QUERY:
            return [Reply(status=500)]
        return [Reply(atom(*found[int(start) :][: arxiv.PAGE_SIZE], total=len(found)))]


def test_a_gap_reaches_back_past_moderation_and_is_split_where_it_holds_too_many(
    cli, server, fetch, monkeypatch
):
    monkeypatch.setattr(arxiv, "PAGE_SIZE", 2)
    monkeypatch.setattr(arxiv, "MOST_A_QUERY", 4)
    friday = datetime(2026, 12, 11, 19)
    times = [friday - timedelta(days=12), *(friday + timedelta(hours=9 * n) for n in range(7))]
    feeds = [Reply(rss(TUESDAY, "2612.00008")), Reply(rss(THURSDAY, "2612.00009"))]
    server.replies = Api(feeds, {f"2612.0000{n}": time for n, time in enumerate(times)})
    fetch("arxiv", "cs.LG", "cs.CL")
    status, _, err = fetch("arxiv")
    assert (status, sorted(ids(cli))) == (0, list("0123456789")) and "9 new" in err


ERROR = (
    "<feed><entry><id>http://arxiv.org/api/errors#bad_id</id><title>Error</title>{}</entry></feed>"
)


@pytest.mark.parametrize(
    ("body", "status", "said"),
    [
        (ERROR.format("<summary>no such &quot;id&quot;</summary>"), 400, 'no such "id"'),
        (ERROR.format(""), 200, "bad_id"),
        ("Rate exceeded.\x1b[2J", 429, "Rate exceeded."),
    ],
)
def test_arxivs_own_words_are_shown(server, fetch, body, status, said):
    path = "/arxiv_api/api/query?id_list=2403.01234&max_results=1"
    server.serve(path, Reply(body.encode(), status))
    status, _, err = fetch("2403.01234")
    assert status == 2 and f"arXiv says: {said}" in err and err[:-1].isprintable()


def test_days_that_could_not_be_filled_are_asked_for_again(cli, server, fetch):
    server.serve(FEED, rss(MONDAY, "2612.00001"), rss(THURSDAY, "2612.00004"))
    server.serve(MISSED(0), Reply(status=403), atom("2612.00002"))
    fetch("arxiv", "cs.LG", "cs.CL")
    status, _, err = fetch()
    assert (status, ids(cli)) == (2, ["1", "4"]) and "since 2026-12-14 are missing" in err
    assert (fetch().status, ids(cli)) == (0, ["1", "4", "2"])


def test_a_ledger_of_format_1_is_read(cli, server, fetch, home):
    ledger = {
        "format": 1,
        "addresses": {},
        "conditions": {"http://127.0.0.1/a": {"If-None-Match": '"a"'}},
        "arxiv_days": {"cs.LG": "2026-12-14", "cs.CL": "2026-12-14"},
    }
    (home / "data").mkdir(parents=True)
    (home / "data" / "fetched.json").write_text(json.dumps(ledger))
    server.serve(FEED, rss(THURSDAY))
    server.serve(MISSED(0), atom("2612.00002"))
    assert (fetch().status, ids(cli)) == (0, ["2"])


def test_a_broken_feed_or_an_unknown_category_is_an_error(server, fetch):
    unknown = b"<rss><channel><title>Feed error for query: cs.XX</title></channel></rss>"
    server.serve(FEED, rss(MONDAY, "2612.00001")[:-9], Reply(unknown, 400))
    assert "not a whole feed" in fetch("arxiv", "cs.LG", "cs.CL").err
    assert "arXiv says: Feed error" in fetch("arxiv", "cs.LG", "cs.CL").err


def test_one_paper_by_its_id_which_a_lookup_offers(cli, server, fetch):
    query = "/arxiv_api/api/query?id_list={}&max_results=1".format
    server.serve(query("2403.01234"), atom("2403.01234"))
    server.serve(query("2403.09999"), atom())
    assert "fetch 2403.01234 adds it" in cli("search", "arXiv:2403.01234v2").err
    assert server.asked == []
    assert fetch("https://arxiv.org/abs/2403.01234v2").status == 0
    assert cli.one("2403.01234")["editions"] == ["arXiv 2024"]
    status, _, err = fetch("2403.09999")
    assert status == 2 and "arXiv has no paper 2403.09999" in err
