from dataclasses import replace

import pandas as pd
import pytest

from roughlab.discretize.scale import Scale
from roughlab.review.verdicts import Verdict
from roughlab.rules.rule import Condition, Rule
from roughlab.store.database import default_path
from roughlab.store.encoding import decode_table, encode_table, meaning_key
from roughlab.tables.table import DecisionTable
from roughlab_data.examples import EXAMPLES
from tests.store.samples import CLAY, CONTENT, FRAME, TABLE, VERDICTS, assert_same, cold_under

EDITED = replace(CONTENT, table=replace(TABLE, frame=FRAME.assign(count=1)))


def stored_tables(database):
    with database.reading() as connection:
        return connection.execute("SELECT count(*) FROM tables").fetchone()[0]


def test_the_folder_is_the_users_unless_the_environment_names_one(tmp_path, monkeypatch):
    assert default_path().parent == tmp_path
    monkeypatch.delenv("ROUGHLAB_HOME")
    assert default_path().parent.name == "RoughLab"


def test_an_analysis_comes_back_whole(store):
    entry = store.create(CONTENT, VERDICTS)
    assert_same(store.load(entry.id)[1])
    assert store.review(entry).verdicts == VERDICTS
    assert store.entries() == [store.find(TABLE)] == [entry]
    assert (entry.rows, entry.verdicts, store.find(EDITED.table)) == (4, 3, None)


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_example_keeps_its_digest(example):
    table = EXAMPLES[example].load()
    assert decode_table(*encode_table(table)).digest == table.digest


def test_other_types_of_column_keep_their_digest():
    frame = pd.DataFrame(
        {
            "flag": [True, False],
            "big": pd.array([2**62 + 1, None], "Int64"),
            "small": pd.array([1, 2], "int8"),
            "no text": pd.array([None, None], "str"),
            "no number": pd.array([None, None], "Float64"),
            "no level": pd.Categorical([None, None], pd.Index([], dtype="str")),
            "halves": pd.Categorical([0.5, 1.5]),
            "day": pd.to_datetime(["2027-01-02", None]),
        }
    )
    table = DecisionTable(frame, "flag")
    assert decode_table(*encode_table(table)).digest == table.digest


def test_a_column_of_mixed_objects_is_refused_by_name(store, refused):
    with refused("column_not_stored"):
        store.create(replace(CONTENT, table=replace(TABLE, frame=FRAME.assign(pot=[1, "a", 2.5, None]))))


def test_a_table_is_stored_once_and_goes_with_its_last_analysis(store, database):
    first, second = store.create(CONTENT), store.create(CONTENT)
    assert stored_tables(database) == 1
    store.delete(first)
    assert_same(store.load(second.id)[1])
    second = store.update(second, EDITED, table_changed=True)
    assert stored_tables(database) == 1
    assert_same(store.load(second.id)[1], EDITED)
    store.delete(second)
    assert (stored_tables(database), store.entries()) == (0, [])


def test_saving_settings_does_not_touch_the_table(store):
    entry = store.update(store.create(CONTENT), replace(CONTENT, table=None, settings={"alpha": 0.9}))
    assert_same(store.load(entry.id)[1], replace(CONTENT, settings={"alpha": 0.9}))


def test_conflicting_settings_are_refused(store, refused):
    seen = store.create(CONTENT)
    store.update(seen, replace(CONTENT, settings={"alpha": 0.9}))
    with refused("conflict"):
        store.update(seen, replace(EDITED, settings={"alpha": 0.5}), table_changed=True)
    assert_same(store.load(seen.id)[1], replace(CONTENT, settings={"alpha": 0.9}))


def test_renaming(store, refused):
    seen = store.create(CONTENT)
    store.rename(seen, "  second\nround ")
    with refused("conflict"):
        store.rename(seen, "third")
    with refused("no_analysis_name"):
        store.rename(store.entry(seen.id), " ")
    assert store.update(seen, CONTENT).name == "second round"


def test_a_verdict_replaces_only_the_one_that_its_reviewer_saw(store, refused):
    entry = store.create(CONTENT)
    first, second, third = (
        Verdict(CLAY, name, choice) for name, choice in (("Li", "doubt"), ("li", "accept"), ("LI", "reject"))
    )
    store.record(entry, first)
    with refused("conflict"):
        store.record(entry, second)
    store.record(entry, second, replaces=first)
    with refused("conflict"):
        store.record(entry, third, replaces=first)
    with refused("conflict"):
        store.withdraw(entry, first)
    assert store.review(entry).verdicts == (second,)
    store.withdraw(entry, second)
    assert store.review(entry).verdicts == ()


def test_verdicts_never_meet_another_table(store, refused):
    judged, edited = store.create(CONTENT, VERDICTS), store.create(CONTENT)
    with refused("table_judged"):
        store.update(judged, EDITED, table_changed=True)
    store.update(edited, EDITED, table_changed=True)
    with refused("conflict"):
        store.record(edited, VERDICTS[0])
    with refused("conflict"):
        store.review(edited)


def test_a_verdict_that_came_in_since_stops_a_deletion(store, refused):
    seen = store.create(CONTENT)
    store.record(seen, VERDICTS[0])
    with refused("conflict"):
        store.delete(seen)
    assert store.review(seen).verdicts == VERDICTS[:1]


def test_belongings(store, refused):
    store.keep("corrections", {"a": 1}, replaces=None)
    with refused("conflict"):
        store.keep("corrections", {"b": 2}, replaces=None)
    store.keep("corrections", {"c": 3}, replaces={"a": 1})
    store.keep("reviewer", "甲")
    assert store.belongings() == {"corrections": {"c": 3}, "reviewer": "甲"}


def test_stored_keys_are_equal_exactly_when_meanings_are():
    def rule(*conditions, decision=1):
        return Rule(conditions, decision, 0, 0, 0, 0)

    whole, floats, texts = (
        Condition(Scale("n", values), (0,)) for values in ((1, 2), (1.0, 3.5), ("1", "2"))
    )
    cold = cold_under(2).conditions[0]
    rules = [
        *(rule(whole), rule(floats), rule(texts), rule(whole, decision=1.0), rule(whole, decision="1")),
        *(rule(whole, cold), rule(cold, floats), cold_under(2), cold_under(2 + 1e-15)),
    ]
    pairs = {(each.meaning, meaning_key(each)) for each in rules}
    assert len(pairs) == len(dict(pairs)) == len({key for _, key in pairs}) == 6
