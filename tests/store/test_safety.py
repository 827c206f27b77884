"""Killed processes, reviewers at once, and files that must be left alone."""

import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from roughlab.messages import RoughLabError
from roughlab.review.verdicts import Verdict
from roughlab.store.database import SCHEMA_VERSION, Database, default_path
from roughlab.store.store import Store
from tests.store.samples import CLAY, CONTENT, VERDICTS, cold_under

REVIEWER = """
import itertools, sys, time
from roughlab.review.verdicts import Verdict
from roughlab.store.database import Database
from roughlab.store.store import Store
from tests.store.samples import cold_under

store = Store(Database())
(entry,) = store.entries()
for number in itertools.count():
    store.record(entry, Verdict(cold_under(number), sys.argv[1], "accept"))
    print(number, flush=True)
    time.sleep(0.005)
"""


def saved_and_closed():
    with closing(Database()) as database:
        return Store(database).create(CONTENT, VERDICTS[2:])


def test_two_processes_killed_while_writing_lose_no_confirmed_verdict():
    entry, root = saved_and_closed(), Path(__file__).parents[2]
    processes = {
        name: subprocess.Popen(
            [sys.executable, "-c", REVIEWER, name], cwd=root, stdout=subprocess.PIPE, text=True
        )
        for name in "AB"
    }
    try:
        confirmed = {
            name: [int(each.stdout.readline()) for _ in range(15)] for name, each in processes.items()
        }
    finally:
        for process in processes.values():
            process.kill()
    with closing(Database()) as database:
        for name, process in processes.items():
            confirmed[name] += map(int, process.communicate()[0].split())
        review = Store(database).review(entry)
    for name, numbers in confirmed.items():
        assert all(review.by(name, cold_under(number).meaning) for number in numbers)


@pytest.mark.parametrize("shared_connection", [True, False])
def test_of_rival_edits_at_once_exactly_one_stands(database, shared_connection):
    entry = Store(database).create(CONTENT)

    def judge(number):
        store = Store(database if shared_connection else Database())
        store.record(entry, Verdict(CLAY, f"reviewer {number}", "accept"))
        try:
            store.record(entry, Verdict(CLAY, "both", "doubt", str(number)))
        except RoughLabError as error:
            return error.code
        return str(number)

    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(judge, range(8)))
    review = Store(database).review(entry)
    assert len(review.verdicts) == 9
    assert sorted(answers) == [review.by("both", CLAY.meaning).comment] + ["conflict"] * 7


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


def make_foreign(path):
    path.unlink()
    run_sql(path, "CREATE TABLE somebody_elses (x)")


def overwrite(path, start, new):
    old = path.read_bytes()
    path.write_bytes(old[:start] + new + old[start + len(new) :])


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda path: run_sql(path, f"PRAGMA user_version = {SCHEMA_VERSION + 1}"), "newer_store"),
        (lambda path: path.write_text("recipe,label\n" * 50), "damaged_store"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged_store"),
        (lambda path: overwrite(path, 4096 * 3, b"\xff" * 4096), "damaged_store"),
        (make_foreign, "damaged_store"),
    ],
    ids=["newer", "text", "cut short", "a page lost", "foreign"],
)
def test_a_damaged_or_newer_store_is_left_untouched(spoil, code):
    saved_and_closed()
    path = default_path()
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(RoughLabError, match="left untouched") as refusal:
        Database()
    assert (refusal.value.code, path.read_bytes()) == (code, before)
    assert str(path) in str(refusal.value)


def test_a_store_upgraded_while_open_is_not_written_to(store, refused):
    entry = store.create(CONTENT)
    run_sql(default_path(), f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
    with refused("newer_store"):
        store.record(entry, VERDICTS[0])


def test_a_damaged_table_is_named_and_spares_the_others(store, refused):
    entry = store.create(CONTENT, VERDICTS)
    run_sql(default_path(), "UPDATE tables SET cells = substr(cells, 1, 500)")
    with refused("damaged_analysis"):
        store.load(entry.id)
    assert store.review(entry).verdicts == VERDICTS


def test_a_folder_that_cannot_be_made_is_named(tmp_path, refused):
    (tmp_path / "file").touch()
    with refused("store_unusable"):
        Database(tmp_path / "file" / "analyses.sqlite")
