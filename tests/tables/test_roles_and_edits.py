"""Roles, changes to a table, its digest and its summary."""

import argparse

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from roughlab.messages import RoughLabError
from roughlab.tables.build import column_types, make_table, with_cells, with_roles, with_types
from roughlab.tables.summary import summarize
from roughlab_app.cli.table_options import add_table_arguments, table_from_arguments


def table_with(name, values, **roles):
    count = len(values)
    rest = {"other": np.arange(count) % 2, "class": (["a", "b", "b"] * count)[:count]}
    return make_table(pd.DataFrame({name: values, **rest}), **roles)


def code_of(call, *arguments, **keywords):
    with pytest.raises(RoughLabError) as caught:
        call(*arguments, **keywords)
    return caught.value.code


@pytest.fixture
def table():
    columns = {"size": [1.5, 2.5, 3, 4], "legs": [2, 4, 2, 4], "coat": ["fur", None, "fur", "skin"]}
    return make_table(pd.DataFrame({**columns, "class": ["yes", "no", "yes", "no"]}))


@pytest.mark.parametrize(
    ("name", "values", "is_identifier"),
    [
        ("编号", [3, 1, 2], True),
        ("Patient ID", [1000 + i % 25 for i in range(30)], True),
        ("No", [4, 9, 11, 12], True),
        ("Day", ["D1", "D2", "D3"], True),
        ("animal", [f"beast {chr(97 + i)}" for i in range(12)], True),
        ("姓名", [f"王{chr(0x4E00 + i % 17)}" for i in range(20)], True),
        ("card", [f"{i:03}" for i in range(12)], True),
        ("nummer", list(range(1, 21)), True),
        ("colour", ["red", "green", "blue"], False),
        ("group_id", [1, 2, 3] * 5, False),
        ("id", [1.5, 2.25, 3.5], False),
        ("income", [1000 + 37 * i for i in range(30)], False),
        ("age", list(range(1, 21)), False),
        ("acid", [7, 1, 30, 4], False),
    ],
)
def test_identifiers(name, values, is_identifier):
    table = table_with(name, values)
    assert table.identifiers == ((name,) if is_identifier else ())
    assert table.row_labels.tolist() == (values if is_identifier else list(range(1, len(values) + 1)))
    assert name in table_with(name, values, identifiers=[]).condition_names


def test_dates_and_remarks_are_not_conditions():
    assert table_with("seen", [f"2024/1/{1 + i % 15}" for i in range(30)]).ignored == ("seen",)
    assert table_with("日期", [45000 + i % 15 for i in range(30)]).ignored == ("日期",)
    table = make_table(pd.DataFrame({"x": [1, 2, 1], "好瓜": list("是否是"), "备注": [None, "裂", None]}))
    assert (table.decision_name, table.ignored) == ("好瓜", ("备注",))


@pytest.mark.parametrize("name", ["count", "Weight", "频数"])
def test_a_count_is_pointed_out_but_is_neither_weight_nor_decision(name):
    table = make_table(pd.DataFrame({"x": [1, 2, 1], "d": list("aba"), name: [5, 2, 5]}))
    assert (table.decision_name, table.weights) == ("d", None)
    assert [note.particulars for note in table.notes if note.code == "possible_weight"] == [{"column": name}]


def test_recipe_sums_are_measurements():
    sums = {name: [0, 1, 0] for name in ("cold", "cool", "neutral", "warm", "hot", "sweet", "serves")}
    table = make_table(pd.DataFrame({"recipe": ["粥", "汤", "粥"], **sums, "label": list("aba")}))
    assert table.identifiers == ("recipe",)
    assert [str(dtype) for dtype in table.conditions.dtypes] == ["Float64"] * 6 + ["int64"]
    assert table_with("hot", [0, 1, 0]).frame["hot"].dtype == "int64"


@pytest.mark.parametrize("weights", [[1, -1, 1], [1, None, 1], ["1", "many", "2"]])
def test_a_bad_weight_names_its_row(weights):
    with pytest.raises(RoughLabError, match="Row 2, column “w”"):
        table_with("w", weights, weight="w")


def test_checks_respect_weights():
    assert code_of(table_with, "w", [0, 1, 1], weight="w") == "one_class"
    assert len(table_with("w", [5, 5], weight="w").frame) == 2


def test_any_frame_gets_the_usual_dtypes():
    frame = pd.DataFrame(
        {0: [True, False, True], 1: pd.array([1, None, 2], "Int8"), 2: [1, "2", 2.0], 3: [0.0, 1, 1]}
    )
    table = make_table(frame.set_axis([7, 8, 9]))
    assert table.frame.dtypes.astype(str).to_dict() == {
        "0": "str",
        "1": "float64",
        "2": "int64",
        "3": "int64",
    }
    assert table.frame.index.tolist() == [0, 1, 2]


def test_rows_left_out_for_one_decision_return_with_another(table):
    by_coat = with_roles(table, "coat")
    assert len(by_coat.frame) == 3
    assert with_roles(by_coat, "class").digest == table.digest
    assert with_roles(with_cells(by_coat, {1: {"size": 9}}), "class").frame["size"].tolist() == [
        1.5,
        2.5,
        9,
        4,
    ]


def test_changed_roles_are_checked(table):
    assert code_of(with_roles, table, "size") == "decision_all_different"
    assert code_of(with_roles, table, "class", ignored=["size", "legs", "coat"]) == "no_conditions"
    assert code_of(with_roles, table, "legs", "legs") == "two_roles"
    assert code_of(with_roles, table, "absent") == "no_such_column"


def test_types(table):
    assert list(column_types(table).values()) == ["number", "levels", "levels", "levels"]
    swapped = with_types(table, {"size": "levels", "legs": "number"})
    assert list(column_types(swapped).values())[:2] == ["levels", "number"]
    assert with_types(swapped, {"size": "number"}).frame["size"].equals(table.frame["size"])
    assert code_of(with_types, table, {"coat": "number"}) == "stray_word"


def test_cell_edits(table):
    before = table.frame.copy()
    edited = with_cells(table, {0: {"legs": None, "size": "７.5"}, 1: {"coat": " Fur ", "class": "YES"}})
    assert edited.frame.iloc[0, :2].tolist() == pytest.approx([7.5, np.nan], nan_ok=True)
    assert edited.frame.iloc[1].tolist() == [2.5, 4, "fur", "yes"]
    pd.testing.assert_frame_equal(table.frame, before)
    declared = with_cells(with_types(table, {"legs": "levels"}), {0: {"legs": 6}})
    assert declared.frame["legs"].cat.categories.tolist() == [2, 4, 6]


def test_cell_edits_are_checked(table):
    assert code_of(with_cells, table, {2: {"size": "big"}}) == "stray_word"
    assert code_of(with_cells, table, {2: {"class": None}}) == "emptied_decision"
    assert code_of(with_cells, table, {1: {"class": "yes"}, 3: {"class": "yes"}}) == "one_class"
    assert code_of(with_cells, table, {4: {"size": 1}}) == "row_outside"


def test_the_digest_sees_every_cell_type_and_role():
    rows = np.arange(60_000)
    table = make_table(pd.DataFrame({"x": rows % 3, "y": rows / 7, "z": "u", "class": rows % 2}))
    changed = [with_cells(table, {31_416: {name: 5}}) for name in table.frame.columns]
    changed += [with_types(table, {"x": "number"}), with_roles(table, "x")]
    assert len({table.digest, *(other.digest for other in changed)}) == 7
    assert with_cells(changed[1], {31_416: {"y": 31_416 / 7}}).digest == table.digest


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["u", "v", None]), st.integers(0, 1), st.sampled_from("abc"), st.integers(0, 3)
        )
    )
)
def test_the_summary_agrees_with_comparing_all_pairs(rows):
    rows = [*rows, ("w", 0, "a", 2), ("x", 0, "b", 2)]
    frame = pd.DataFrame(rows, columns=["p", "q", "class", "w"])
    summary = summarize(make_table(frame, "class", "w", identifiers=[]))
    clashing = [
        i for i, r in enumerate(rows) if r[3] and any(s[3] and s[:2] == r[:2] and s[2] != r[2] for s in rows)
    ]
    assert sorted(summary.contradictions.index) == clashing
    assert summary.contradictory_weight == sum(rows[i][3] for i in clashing)
    assert summary.missing_weights["p"] == sum(row[3] for row in rows if row[0] is None)
    assert summary.class_weights["a"] == sum(row[3] for row in rows if row[2] == "a")


def test_the_command_line_passes_every_choice_and_prints_notes(tmp_path, capsys):
    path = tmp_path / "t.txt"
    path.write_text("a\t1\t5\t2\tx\nb\t2\t-9\t3\ty\na\t2\t6\t1\tx\n")
    parser = argparse.ArgumentParser()
    add_table_arguments(parser)
    words = "--header none --separator tab --decision #1 --weight V4 --ignore V5 --number V2 --missing=-9"
    table = table_from_arguments(parser.parse_args([str(path), *words.split()]))
    assert (table.decision_name, table.weight_name, table.condition_names) == ("V1", "V4", ("V2", "V3"))
    assert (table.frame["V2"].dtype, table.frame["V3"].isna().sum()) == ("Float64", 1)
    assert "note: Ignored: “V5”." in capsys.readouterr().err
