"""Files as pandas, R, NumPy and databases write them."""

import io

import numpy as np
import pandas as pd
import pytest

from roughlab.methods import find_rules
from roughlab.options import Options
from roughlab.rules.prediction import classify
from roughlab.tables.cases import read_cases
from roughlab.tables.read import read_table

FRAME = pd.DataFrame({"a": list("xyxyxy"), "n": [1.5, 2.5, 3.5, 4.5, 5.5, 6.5], "d": list("ppqqpq")})


@pytest.mark.parametrize("index", [list("ABCDEF"), list("AABBCC")])
def test_a_parquet_index_is_not_the_decision(index):
    frame = FRAME.set_axis(pd.Index(index, name="who"))
    table = read_table(frame.to_parquet())
    assert table.decision_name == "d"
    assert table.condition_names == read_table(frame.to_csv().encode()).condition_names


def test_the_numbers_of_filtered_rows_are_set_aside():
    table = read_table(FRAME.iloc[[3, 0, 5, 1]].to_csv().encode())
    assert list(table.condition_names) == ["a", "n"] and table.identifiers == ("V1",)


@pytest.mark.parametrize("first", [[1, 2, 2, 9, 4, 5], [1.5, 2, 3, 9, 4, 5]])
def test_a_measurement_with_no_heading_stays(first):
    assert read_table(FRAME.set_axis(first).to_csv().encode()).conditions["V1"].tolist() == first


def test_numpys_header_names_the_columns():
    file = io.BytesIO()
    np.savetxt(file, [[1, 2.5, 0], [2, 3.5, 1], [1, 4.5, 1]], header="a b d")
    assert read_table(file).frame.to_dict("list") == {"a": [1, 2, 1], "b": [2.5, 3.5, 4.5], "d": [0, 1, 1]}


def test_a_databases_null_is_missing_among_numbers():
    table = read_table(b"a\tn\td\nx\t\\N\tp\ny\t2.5\tq\nx\t3.5\tq\n")
    np.testing.assert_array_equal(table.conditions["n"], [np.nan, 2.5, 3.5])


def test_declared_codes_that_are_equal_as_numbers_stay_apart():
    header = "@relation r\n@attribute icd {250.1,250.10,3}\n@attribute d {p,q}\n@data\n"
    table = read_table((header + "250.1,p\n250.10,q\n3,p\n" * 2).encode())
    assert table.conditions["icd"].tolist() == ["250.1", "250.10", "3"] * 2
    rules = find_rules(table.conditions, table.decision, None, Options())
    assert classify(rules, read_cases(b"icd\n250.10\n250.1\n", rules).X).labels.tolist() == ["q", "p"]


def test_a_full_stop_makes_no_new_value():
    table = read_table("a,d\n高,>50K\n高。,>50K.\n低,<=50K\n高,>50K\n".encode())
    assert table.frame.to_dict("list") == {"a": list("高高低高"), "d": [">50K", ">50K", "<=50K", ">50K"]}
    assert "respelt" in {note.code for note in table.notes}
    rules = find_rules(table.conditions, table.decision, None, Options())
    assert classify(rules, pd.DataFrame({"a": ["低。"]})).labels.tolist() == ["<=50K"]
