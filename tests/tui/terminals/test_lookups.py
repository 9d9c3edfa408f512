"""Lookups on a real terminal."""

import re

from tests.terminal import Pty
from tests.tui.shelf import RECORDS, stock

pytest_plugins = ["tests.fixtures"]


def test_words_open_the_reader_on_their_search_over_ssh(paperpane, sshd):
    with Pty([paperpane, "coral", "reefs"], through=sshd) as terminal:
        assert "/ coral reefs" in terminal.wait_for("Reefnet")


def test_results_show_the_first_author_and_the_matches(paperpane):
    stock([each | {"authors": ["Ada Quillington-Marsh", "Bo Reed"]} for each in RECORDS])
    with Pty([paperpane, "reefnet", "-n", "1"]) as terminal:
        assert terminal.wait() == 0
        assert re.search(r"ICML 26 Quillingt…  Reefnet: a study", terminal.screen())
        assert b"\x1b[1;4mReefnet\x1b[0m" in terminal.raw


def test_show_pages_only_what_does_not_fit(paperpane):
    for words, is_paged in [("tidenet", True), ("reefnet", False)]:
        with Pty([paperpane, "show", words], {"PAGER": "sed s/^/paged:/"}) as terminal:
            assert terminal.wait() == 0
            assert b"ocean currents" in terminal.raw
            assert (b"paged:" in terminal.raw) == is_paged
