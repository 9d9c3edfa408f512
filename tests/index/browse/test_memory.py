"""The reader's place is stored with the marks, so its form must stay readable."""

from contextlib import closing

import pytest

from index.home import find_home
from index.library import Library
from index.model import Edition, Place, Request, Scope
from index.state.store import StateStore

SCOPES = {
    "": Scope(),
    "venue:ICML ": Scope("ICML"),
    "venue:ICML year:2026 ": Scope("ICML", Edition("ICML", 2026)),
    'venue:"A year:1 B" year:none ': Scope("A year:1 B", Edition("A year:1 B", None)),
    'venue:ACL year:2025 track:"Long Paper" ': Scope("ACL", Edition("ACL", 2025), "Long Paper"),
    "is:kept": Scope(decision="keep"),
    "is:skipped": Scope(decision="skip"),
    "tag:to-read ": Scope(tag="to-read"),
    "(venue:ICML  is:kept)": Scope(saved_query="venue:ICML  is:kept"),
}


@pytest.mark.parametrize(("stored", "scope"), SCOPES.items())
def test_a_place_is_stored_and_read_in_its_released_form(stored, scope):
    state = {"query": "pde", "scope": stored, "sort": "year", "toggled": [stored], "paper": "0a"}
    place = Place(Request("pde", scope, "year", toggled=frozenset([scope])), "0a")
    with closing(Library(find_home())) as library:
        library.memory.remember_place(place)
    with closing(StateStore(find_home().data)) as store, closing(Library(find_home())) as library:
        assert store.local("place:index") == state
        assert library.memory.place() == place


@pytest.mark.parametrize("state", [None, 5, [], {"query": "pde"}])
def test_an_unusable_place_is_the_start(state):
    with closing(StateStore(find_home().data)) as store, closing(Library(find_home())) as library:
        store.set_local("place:index", state)
        assert library.memory.place() == Place(Request())
