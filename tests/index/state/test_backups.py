import json
import os
import time

import pytest

from index.state.storage import backups
from tests.index.state.examples import Store, execute

DAY = 86_400


@pytest.fixture
def change(store, folder, monkeypatch):
    """Saves a value some seconds after midnight, some days ago."""
    now = time.localtime()
    midnight = int(time.mktime((now.tm_year, now.tm_mon, now.tm_mday, 0, 0, 0, 0, 0, -1)))

    def change(value, days_ago=0, seconds=DAY // 2):
        when = midnight - days_ago * DAY + seconds
        monkeypatch.setattr("time.time_ns", lambda: when * 10**9)
        store.set_local("value", value)
        os.utime(backups.mirror(folder), (when, when))

    return change


def crash_before_the_mirror(folder, number):
    execute(folder / "marks.db", "UPDATE revision SET token = ?", f"{number:016x}")


def dated_values(folder):
    paths = sorted((folder / "backups").glob("marks-[0-9]*.db"))
    return [json.loads(execute(path, "SELECT value FROM state")[0][0]) for path in paths]


def test_earlier_days_survive_a_run_of_crashes(folder, change):
    for days_ago in (9, 7, 3, 2, 1):
        change(f"day -{days_ago}", days_ago)
    for number in range(12):
        crash_before_the_mirror(folder, number)
        change(f"crash {number}", seconds=number)
    assert dated_values(folder) == [
        *("day -7", "day -3", "day -2", "day -1"),
        *("crash 7", "crash 8", "crash 9", "crash 10"),
    ]


def test_a_day_of_crashes_is_later_kept_as_its_last_state(folder, change):
    change("calm", days_ago=5)
    for number in range(6):
        crash_before_the_mirror(folder, number)
        change(f"crash {number}", days_ago=4, seconds=DAY // 2 + number)
    for days_ago in (3, 2, 0):
        change(f"day -{days_ago}", days_ago)
    assert dated_values(folder) == ["calm", "crash 4", "crash 5", "day -3", "day -2"]


def test_a_mirror_that_was_only_touched_today_counts_as_its_own_day(folder, change):
    change("yesterday", days_ago=1)
    backups.mirror(folder).touch()
    for number in range(8):
        crash_before_the_mirror(folder, number)
        change(f"crash {number}", seconds=DAY - 4000 + number)
    assert dated_values(folder)[0] == "yesterday"


def test_a_users_own_copy_is_neither_removed_nor_restored(folder, change):
    change("old", days_ago=9)
    own = folder / "backups" / "marks-mine.db"
    own.write_bytes(backups.mirror(folder).read_bytes())
    for days_ago in range(8, 0, -1):
        change(f"day -{days_ago}", days_ago)
    (folder / "marks.db").unlink()
    assert Store(folder).local("value") == "day -1"
    assert own.exists()
