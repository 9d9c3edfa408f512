"""Three machines under a careless carrier, beside a model of what must come of it.

`python -m tests.index.state.three_machines FIRST LAST` runs those seeds.
"""

import json
import random
import re
import sys
import tempfile
from collections import Counter, defaultdict
from itertools import count
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from tests.lists import Machine, abstract

STEPS = 60
HOUR = 3600 * 10**9


def paper(number, title, author, text, year=2025):
    """Its keyword tells the model which it is."""
    fields = {"title": title, "authors": [author, f"Bo {author[-2:]}ell"], "abstract": text}
    return fields | {"venue": "ICLR", "year": year, "keywords": [f"paper{number}x"]}


PAPERS = [
    # These would all have one citation key.
    paper(0, "Deep tides in coastal models of the north", "Wei Li", abstract(0)),
    paper(1, "Deep socks for sorting a family's laundry", "Jun Li", abstract(1)),
    paper(2, "Deep reefs seen from orbit in bad weather", "Mei Li", ""),
    # These pass one public id between them, as do the next two.
    paper(3, "Counting bees from audio", "Ada Ames", abstract(3)),
    paper(4, "A talk about our group", "Cy Chu", abstract(3)),
    paper(5, "Sparse learning", "Di Dow", ""),
    paper(6, "Sparse learning", "Ed Eng", ""),
]


class Event(NamedTuple):
    value: object
    knew: frozenset  # the numbers of the events that its machine had heard of


class Model:
    """A value may stand in the end unless someone who had heard of it said something else."""

    def __init__(self):
        self.events = defaultdict(dict)  # by what they are about, and by number
        self.numbers = count()
        self.typed, self.deleted = defaultdict(set), defaultdict(set)  # by paper

    def note(self, about, value, heard):
        number = next(self.numbers)
        self.events[about][number] = Event(value, frozenset(heard))
        heard.add(number)

    def may_stand(self, about):
        events = self.events[about]
        outdated = {number for event in events.values() for number in event.knew}
        return {event.value for number, event in events.items() if number not in outdated} or {None}


class Parcel(NamedTuple):
    name: str
    content: bytes
    heard: frozenset


class World:
    def __init__(self, folder, seed):
        self.random = random.Random(seed)
        self.model = Model()
        self.machines = [Machine(folder / name) for name in ("laptop", "server", "desk")]
        self.here = self.machines[0]
        self.skews = {
            each: self.random.choice([0, 0, HOUR, -HOUR, 900 * HOUR]) for each in self.machines
        }
        self.ticks = count(1_800_000_000 * 10**9, 10**6)
        self.heard = {each: set() for each in self.machines}
        self.sources = {
            each: dict(self.random.sample(list(enumerate(PAPERS)), 5)) for each in self.machines
        }
        self.own_files = {}
        self.parcels = []
        self.has_heard_all = False
        self.said = defaultdict(str)
        self.cited = defaultdict(set)  # by machine: papers, and the keys that they were given

    def time_ns(self):
        return next(self.ticks) + self.skews[self.here]

    def run(self, *command):
        outcome = self.here.ok(*command)
        self.said[self.here] += outcome.err
        return outcome.out

    def at_each(self):
        for machine in self.random.sample(self.machines, 3):
            self.here = machine
            yield

    def set_up(self):
        for _ in self.at_each():
            self.here.hold(*self.sources[self.here].values())
            self.run("sync", self.here.folder)
            [self.own_files[self.here]] = self.here.folder.iterdir()

    def papers(self, project="default"):
        """By number: those that this machine's source holds, or that are marked."""
        found = {}
        for query in ("", "is:marked"):
            outcome = self.here("--project", project, "search", query, "--limit", 0, "--json")
            self.said[self.here] += outcome.err
            hits = json.loads(outcome.out)["hits"]
            by_number = {int(hit["keywords"][0][5]): hit for hit in hits}
            assert len(hits) == len({hit["id"] for hit in hits}), hits
            for number, times in Counter(int(hit["keywords"][0][5]) for hit in hits).items():
                if times > 1:  # Two versions wait for a machine whose source has one to join them.
                    assert not self.has_heard_all and number not in self.sources[self.here], hits
                    del by_number[number]
            found |= by_number
        return found

    def any_paper(self, project="default"):
        return self.random.choice(sorted(self.papers(project).items()))

    def projects(self):
        """Their names by what they began as, which is the start of every later name."""
        return {name.split("-")[0]: name for name in json.loads(self.run("projects", "--json"))}

    def record(self, about, value):
        self.model.note(about, value, self.heard[self.here])

    def decide(self):
        first_name, name = self.random.choice(sorted(self.projects().items()))
        number, hit = self.any_paper(name)
        decision = self.random.choice(["keep", "maybe", "skip", *["none"] * bool(hit["mark"])])
        self.run("--project", name, "mark", decision, hit["id"])
        self.record((number, first_name), None if decision == "none" else decision)

    def tag(self):
        number, hit = self.any_paper()
        tag = self.random.choice(["todo", "good"])
        is_removed = tag in hit["tags"] and self.random.random() < 0.7
        self.run("tag", hit["id"], *["--remove"] * is_removed, tag)
        self.record((number, f"#{tag}"), None if is_removed else tag)

    def write_note(self):
        number, hit = self.any_paper()
        old = hit["note"].split()
        words = list(old)
        place = self.random.randint(0, len(words))
        typed = [f"word{next(self.model.numbers)}" for _ in range(self.random.randint(1, 3))]
        match self.random.choice(["type", "type", "type", "delete", "delete", "rewrite"]):
            case "type":
                words[place:place] = typed
            case "delete":
                del words[max(place - 2, 0) : place]
            case "rewrite":
                words = typed
        self.run("note", hit["id"], " ".join(words))
        self.model.typed[number].update(words)
        self.model.deleted[number].update(set(old) - set(words))

    def key(self, hit):
        return re.match(r"@\w+{(.*),", self.run("export", f"id:{hit['id']}", "--format", "cite"))[1]

    def cite(self):
        number, hit = self.any_paper()
        self.cited[self.here].add((number, self.key(hit)))

    def start_project(self):
        name = f"project{next(self.model.numbers)}"
        self.run("projects", "start", name, "tides")
        self.record(name, name)

    def change_project(self):
        if own := sorted(item for item in self.projects().items() if item[0] != "default"):
            first_name, name = self.random.choice(own)
            if self.random.random() < 0.3:
                self.run("projects", "remove", name)
                self.record(f"{first_name} removed", True)
            else:
                new = f"{first_name}-{next(self.model.numbers)}"
                self.run("projects", "rename", name, new)
                self.record(first_name, new)

    def edit_source(self):
        source = self.sources[self.here]
        number = self.random.randrange(len(PAPERS))
        record = source.get(number)
        if record is None:
            source[number] = PAPERS[number]
        elif self.random.random() < 0.3 and len(source) > 2:
            del source[number]
        elif record["abstract"] and self.random.random() < 0.7:
            source[number] = record | {"abstract": f"{record['abstract']} See {next(self.ticks)}."}
        elif number < 3 and self.random.random() < 0.5:
            source[number] = record | {"title": PAPERS[number]["title"] + self.random.choice("sz")}
        else:
            source[number] = record | {"year": self.random.choice([2023, 2024, 2025])}
        self.here.hold(*self.random.sample(list(source.values()), len(source)))
        if self.random.random() < 0.5:
            self.here.lose_cache()

    def lose_cache(self):
        before = self.papers(), self.default_keys()
        self.here.lose_cache()
        assert (self.papers(), self.default_keys()) == before

    def default_keys(self):
        """Of the marked papers."""
        text = self.here("export", "is:marked", "--format", "bibtex").out
        keys = re.findall(r"^@\w+{(.*),$", text, re.MULTILINE)
        assert len(set(keys)) == len(keys)
        return set(zip(keys, re.findall(r"author = {(\w+, \w+)", text), strict=True))

    def send(self):
        self.run("venues")
        path = self.own_files[self.here]
        self.parcels.append(Parcel(path.name, path.read_bytes(), frozenset(self.heard[self.here])))
        return self.parcels[-1]

    def receive(self, parcel=None):
        """Any that was ever sent, so some are late, repeated, or even its own."""
        is_cut = parcel is None and self.random.random() < 0.15
        parcel = parcel or self.random.choice(self.parcels or [self.send()])
        end = self.random.randrange(len(parcel.content) - 1) if is_cut else None
        (self.here.folder / parcel.name).write_bytes(parcel.content[:end])
        self.run("venues")
        if not is_cut:
            self.heard[self.here] |= parcel.heard

    def hand_over(self):
        parcel = self.send()
        self.here = self.random.choice(self.machines)
        self.receive(parcel)

    def step(self):
        self.here = self.random.choice(self.machines)
        often = [self.decide, self.write_note, self.hand_over]
        now_and_then = [self.tag, self.cite, self.edit_source, self.receive, self.change_project]
        seldom = [self.start_project, self.lose_cache, self.send]
        self.random.choice(often * 4 + now_and_then * 2 + seldom)()

    def exchange_all(self):
        """Until no file changes."""
        sent = None
        for _ in range(8):
            parcels = []
            for _ in self.at_each():
                parcels.append(self.send())
            if sent == (sent := {parcel.content for parcel in parcels}):
                return
            for _ in self.at_each():
                for parcel in parcels:
                    if parcel.name != self.own_files[self.here].name:
                        self.receive(parcel)
        raise AssertionError("the machines keep answering one another")

    def state(self):
        """Of this machine, by what the model calls each thing."""
        state = {}
        for first_name, name in self.projects().items():
            state[first_name] = name
            for number, hit in self.papers(name).items():
                state[number, first_name] = hit["mark"]
                state[number, "note"] = hit["note"]
                state |= {(number, f"#{tag}"): tag for tag in hit["tags"]}
        return {about: value for about, value in state.items() if value}

    def check(self):
        self.exchange_all()
        self.has_heard_all = True
        model, state, default_keys = self.model, self.state(), self.default_keys()
        for _ in self.at_each():
            assert (self.state(), self.default_keys()) == (state, default_keys)

        for first_name in [about for about in model.events if str(about).isalnum()]:
            assert (first_name not in state) == bool(model.events[f"{first_name} removed"])
            if first_name not in state:  # Its decisions must still be there.
                names = model.may_stand(first_name)
                assert any(self.here("projects", "restore", name).status == 0 for name in names)
        state = self.state()
        for about in {*state, *model.events} - {"default"}:
            if about[1] != "note" and "removed" not in about:
                assert state.get(about) in model.may_stand(about), (about, model.events[about])
        for number in range(len(PAPERS)):
            words = state.get((number, "note"), "").split()
            assert sorted(words) == sorted(model.typed[number] - model.deleted[number])
        self.check_keys()

    def check_keys(self):
        cited = {number for pairs in self.cited.values() for number, _ in pairs}
        keys = {}
        for _ in self.at_each():
            for number, hit in self.papers().items():
                if number in cited:
                    assert keys.setdefault(number, key := self.key(hit)) == key
        assert len(set(keys.values())) == len(keys)
        for machine, pairs in self.cited.items():
            for number, key in pairs:
                assert keys.get(number, key) == key or key in self.said[machine]


def run(folder, seed):
    world = World(folder, seed)
    with patch("time.time_ns", world.time_ns):
        world.set_up()
        for _ in range(STEPS):
            world.step()
        world.check()


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        with tempfile.TemporaryDirectory() as name:
            print(seed, flush=True)
            run(Path(name), seed)
