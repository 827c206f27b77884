import csv
import io
import json
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from roughlab import RoughLabError
from roughlab.exports import workbook
from roughlab.exports.formats import FORMATS, to_csv, to_json, to_zip
from roughlab.exports.workbook import to_xlsx

FORMULAS = ["=1+1", "+SUM(A1)", "-5 to under 3", "@x", " =1", "\t1", "＝1", "-2+3"]
HARMLESS = ["胃寒", "-3", "-1.5e3", "++", "-", 'a,"b"\nc', "{=1}", "http://a.invalid", "<r>a&b</r>", "007"]


def csv_rows(content):
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def sheets_of(content):
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(content))}


@pytest.mark.parametrize("dtype", ["str", object, "category"])
def test_csv_keeps_text_from_running_and_leaves_the_rest(dtype):
    rows = csv_rows(to_csv(pd.DataFrame({"=名": pd.Series(FORMULAS + HARMLESS, dtype=dtype), "n": -2.5})))
    assert rows[0] == ["'=名", "n"]
    assert rows[1:] == [[text, "-2.5"] for text in [f"'{formula}" for formula in FORMULAS] + HARMLESS]


def test_a_workbook_holds_text_as_text_and_numbers_as_numbers():
    frame = pd.DataFrame({"=名": FORMULAS + HARMLESS, "n": -2.5})
    sheet = openpyxl.load_workbook(io.BytesIO(to_xlsx({"规则": frame})))["规则"]
    assert [cell.value for cell in sheet["A"]] == ["=名", *FORMULAS, *HARMLESS]
    assert {cell.data_type for cell in sheet["A"]} == {"s"}
    assert {(cell.data_type, cell.value) for cell in sheet["B"][1:]} == {("n", -2.5)}


AWKWARD = pd.DataFrame(
    {
        "mixed": [-1, "x", None],
        "real": [0.1 + 0.2, np.nan, np.inf],
        "id": [1, 2, 110101199003071234],
        "flag": [True, False, True],
    },
    index=pd.Index([7, 8, 9], name="id"),
)


def test_missing_mixed_and_huge_cells_and_a_named_index():
    assert csv_rows(to_csv(AWKWARD)) == [
        ["id′", "mixed", "real", "id", "flag"],
        ["7", "-1", "0.30000000000000004", "1", "true"],
        ["8", "x", "", "2", "false"],
        ["9", "", "inf", "110101199003071234", "true"],
    ]
    assert sheets_of(to_xlsx({"t": AWKWARD}))["t"][2:] == [
        (8, "x", None, 2, False),
        (9, None, "inf", "110101199003071234", True),
    ]
    assert json.loads(to_json({"t": AWKWARD[:2]})) == {
        "version": 1,
        "t": [
            {"id′": 7, "mixed": -1, "real": 0.1 + 0.2, "id": 1, "flag": True},
            {"id′": 8, "mixed": "x", "real": None, "id": 2, "flag": False},
        ],
    }


def test_a_long_frame_goes_on_in_the_next_sheet(monkeypatch):
    monkeypatch.setattr(workbook, "ROWS_PER_SHEET", 2)
    assert sheets_of(to_xlsx({"t": pd.DataFrame({"n": [1, 2, 3]})})) == {
        "t": [("n",), (1,), (2,)],
        "t (2)": [("n",), (3,)],
    }


def test_what_excel_would_cut_short_is_refused():
    with pytest.raises(RoughLabError, match="Row 2 has a cell"):
        to_xlsx({"t": pd.DataFrame({"text": ["x", "x" * 40_000]})})
    with pytest.raises(RoughLabError, match="16,384 columns"):
        to_xlsx({"t": pd.DataFrame(np.zeros((1, 16_385)))})


def test_any_title_names_a_sheet_and_a_file():
    sheets = dict.fromkeys(["../a:b", "T" * 40, "t" * 41, "'"], AWKWARD)
    names = [".._a_b", "T" * 31, "t" * 27 + " (2)", "_"]
    assert list(sheets_of(to_xlsx(sheets))) == names
    assert zipfile.ZipFile(io.BytesIO(to_zip(sheets))).namelist() == [f"{name}.csv" for name in names]


def test_a_frame_without_rows_keeps_its_headings():
    written = {suffix: format.write({"t": AWKWARD[:0]}) for suffix, format in FORMATS.items()}
    assert csv_rows(written["csv"]) == [["id′", *AWKWARD.columns]]
    assert sheets_of(written["xlsx"]) == {"t": [("id′", *AWKWARD.columns)]}
    assert json.loads(written["json"])["t"] == []
