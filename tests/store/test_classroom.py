"""Many visitors in one store."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from roughlab.messages import RoughLabError
from roughlab.review.verdicts import Verdict
from roughlab.store.limits import CLASSROOM
from roughlab.store.saved import Content
from roughlab.store.store import Store
from roughlab.tables.table import DecisionTable
from tests.store.samples import CLAY, CONTENT, TABLE, VERDICTS, assert_same, cold_under


@pytest.fixture
def visitor(database):
    return lambda name, **limits: Store(database, name, replace(CLASSROOM, **limits))


def bulky(seed):
    """About 100 kB, which do not compress."""
    frame = pd.DataFrame({"x": np.random.default_rng(seed).random(10_000), "y": 0})
    return Content(f"bulky {seed}", DecisionTable(frame, "y"))


def test_a_visitor_sees_nothing_of_another(visitor, store, refused):
    ann, ben = visitor("ann"), visitor("ben")
    ann.keep("corrections", ["secret"])
    for entry in (ann.create(CONTENT, VERDICTS), store.create(CONTENT)):
        for action in (
            *(
                lambda e, call=call: call(e.id)
                for call in (ben.entry, ben.load, ben.share, ben.stop_sharing, ben.join)
            ),
            *(ben.review, ben.delete),
            lambda e: ben.rename(e, "mine"),
            lambda e: ben.update(e, CONTENT),
            lambda e: ben.record(e, Verdict(CLAY, "Ben", "accept")),
            lambda e: ben.withdraw(e, VERDICTS[0]),
        ):
            with refused("no_such_analysis"):
                action(entry)
    assert (ben.entries(), ben.find(TABLE), ben.belongings()) == ([], None, {})
    assert (len(ann.entries()), len(store.entries())) == (1, 2)


def test_a_link_lets_a_guest_read_and_judge_but_no_more(visitor, refused):
    ann, ben = visitor("ann"), visitor("ben")
    entry = ann.create(CONTENT)
    ann.record(entry, VERDICTS[0])
    link = ann.share(entry.id)
    assert len(link) >= 22 and link == ann.share(entry.id)
    seen, content = ben.load(ben.join(link))
    assert_same(content)
    assert (seen.is_own, seen.link, ben.find(TABLE)) == (False, None, None)
    ben.record(seen, VERDICTS[1])
    for action in (
        lambda: ben.rename(seen, "mine"),
        lambda: ben.update(seen, CONTENT),
        lambda: ben.share(seen.id),
    ):
        with refused("not_owner"):
            action()
    with refused("reviewer_taken"):
        ben.record(seen, replace(VERDICTS[0], choice="reject"), replaces=VERDICTS[0])
    with refused("reviewer_taken"):
        ben.withdraw(seen, VERDICTS[0])
    ben.delete(seen)
    assert (ben.entries(), ann.review(entry).verdicts) == ([], VERDICTS[:2])


def test_a_withdrawn_link_opens_nothing_and_the_verdicts_stay(visitor, refused):
    ann, ben = visitor("ann"), visitor("ben")
    entry = ann.create(CONTENT)
    link = ann.share(entry.id)
    ben.record(ben.entry(ben.join(link)), VERDICTS[1])
    ann.stop_sharing(entry.id)
    for action in (lambda: ben.join(link), lambda: ben.load(entry.id)):
        with refused("no_such_analysis"):
            action()
    assert ann.review(entry).verdicts == VERDICTS[1:2]
    assert ann.share(entry.id) != link


@pytest.mark.parametrize(
    ("limits", "code"),
    [
        ({"analyses": 1}, "share_used"),
        ({"visitor": 50_000}, "share_used"),
        ({"table": 50_000}, "too_large_to_save"),
    ],
)
def test_past_a_limit_the_new_is_refused_and_the_old_kept(visitor, refused, limits, code):
    ann = visitor("ann", **limits)
    entry = ann.create(CONTENT, VERDICTS)
    with refused(code):
        ann.create(bulky(0))
    assert ann.entries() == [entry]
    assert visitor("ben", **limits).create(CONTENT).is_own


def test_one_visitors_verdicts_are_bounded(visitor):
    ann, confirmed = visitor("ann", visitor=20_000), 0
    entry = ann.create(CONTENT)
    with pytest.raises(RoughLabError, match="for each visitor"):
        for confirmed in range(30):
            ann.record(entry, Verdict(cold_under(confirmed), "Ann", "doubt", "x" * 2000))
    assert len(ann.review(entry).verdicts) == confirmed > 0


def test_a_full_store_drops_only_what_is_idle_unjudged_and_unshared(visitor, store, database, refused):
    ann = visitor("ann")
    judged, shared, idle, local = (
        ann.create(bulky(0), VERDICTS),
        ann.create(bulky(1)),
        ann.create(bulky(2)),
        store.create(bulky(3)),
    )
    ann.share(shared.id)
    with database.writing() as connection:
        connection.execute("UPDATE analyses SET changed_at = changed_at - 31 * 86400")
    recent = ann.create(bulky(4))
    assert idle.id in [entry.id for entry in ann.entries()]
    with database.reading() as connection:
        size = 4096 * connection.execute("PRAGMA page_count").fetchone()[0]
    ben = visitor("ben", store=(size + 30_000) / 0.9)
    newest = ben.create(bulky(5))
    with refused("store_full"):
        ben.create(bulky(6))
    assert {entry.id for entry in store.entries()} == {
        each.id for each in (judged, shared, local, recent, newest)
    }
    ben.record(newest, VERDICTS[0])  # Reviews go on.
