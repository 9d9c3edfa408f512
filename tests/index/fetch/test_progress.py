import json

import pytest

from index.errors import Problem
from tests.index.fetch.samples import EVENTS, entry, event, fetch_url, page
from tests.webserver import Reply


def test_progress_counts_up_to_the_total(server, folder):
    body = json.dumps([entry(number) for number in range(2000)]).encode()
    calls = []
    fetch_url(server.serve("/list", body), folder, lambda done, total: calls.append((done, total)))
    assert (calls[0], calls[-1]) == ((0, None), (len(body), len(body)))
    assert [done for done, _ in calls] == sorted(done for done, _ in calls)


@pytest.mark.parametrize(
    "reply", [Reply(page(event(1))), Reply(status=503)], ids=["receiving", "waiting"]
)
@pytest.mark.parametrize("signal", [KeyboardInterrupt, Problem, InterruptedError])
def test_progress_can_cancel(server, folder, iclr, reply, signal):
    def cancel(done, total):
        if server.asked:
            raise signal("cancelled")

    server.serve(EVENTS, reply)
    with pytest.raises(signal, match=r"^cancelled$"):
        iclr(cancel)
    assert server.asked == [EVENTS]
    assert list(folder.iterdir()) == []
