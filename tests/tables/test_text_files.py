"""A file as people save it reads as the clean one does, or says why it cannot."""

import csv
import gzip
import io
from dataclasses import asdict

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from roughlab.messages import Note, RoughLabError
from roughlab.tables.options import NO_HEADER
from roughlab.tables.read import read_frame, read_table

HEADER = ["色泽", "density", "income", "legs", "ripe"]


def rows_of(count):
    return [
        [
            ("青绿", "乌黑", "浅白")[i % 3],
            f"{i % 17 / 8 + 0.125}",
            f"{997 * (i % 50 + 1)}",
            f"{i % 4}",
            ("yes", "no")[i % 2],
        ]
        for i in range(count)
    ]


def joined(rows, separator=",", header=HEADER):
    return "".join(separator.join(row) + "\n" for row in [header, *rows])


def changed(rows, column, change, only=slice(None)):
    rows = [list(row) for row in rows]
    for row in rows[only]:
        row[column] = change(row[column])
    return rows


def wide(text):
    return text.translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)})


LAST = slice(-1, None)
VARIANTS = {
    "bom": lambda rows: joined(rows).encode("utf-8-sig"),
    "utf-16": lambda rows: joined(rows, "\t").encode("utf-16"),
    "gb18030": lambda rows: joined(rows).encode("gb18030"),
    "gzip": lambda rows: gzip.compress(joined(rows).encode()),
    "crlf": lambda rows: joined(rows).replace("\n", "\r\n"),
    "cr": lambda rows: joined(rows).replace("\n", "\r"),
    "no last line end": lambda rows: joined(rows)[:-1],
    "tabs": lambda rows: joined(rows, "\t"),
    "aligned": lambda rows: joined(rows, "  \t "),
    "ideographic spaces": lambda rows: joined(rows, "\u3000"),
    "bars": lambda rows: joined(rows, "|"),
    "markdown": lambda rows: "".join(f"| {' | '.join(row)} |\n" for row in [HEADER, ["---"] * 5, *rows]),
    "decimal commas": lambda rows: joined(rows, ";").replace(".", ","),
    "excel's hint": lambda rows: "sep=;\n" + joined(rows, ";"),
    "full-width commas": lambda rows: joined(rows, "，"),
    "one full-width comma": lambda rows: "，".join(joined(rows).rsplit(",", 1)),
    "full-width digits": lambda rows: joined(changed(rows, 1, wide)),
    "all full-width": lambda rows: wide(joined(rows)),
    "titles": lambda rows: "Survey of melons\n单位：个,,,,\n\n" + joined(rows),
    "export details": lambda rows: "Made by,Li,on,Monday\n" + joined(rows),
    "groups": lambda rows: "Looks,Measures,,,Result\n" + joined(rows),
    "units": lambda rows: joined([["", "g/ml", "元", "-", ""], *rows]),
    "blank rows": lambda rows: joined([*rows[:-2], [""], [" "] * 5, *rows[-2:], [""] * 5]),
    "blank columns": lambda rows: "".join(f",{line},,\n" for line in joined(rows).splitlines()),
    "data end with commas": lambda rows: joined([[*row, ""] for row in rows]),
    "padded": lambda rows: joined(rows, " , "),
    "quoted": lambda rows: "".join('"' + '","'.join(row) + '"\n' for row in [HEADER, *rows]),
    "quoted after spaces": lambda rows: "".join('"' + '", "'.join(row) + '"\n' for row in [HEADER, *rows]),
    "Yes": lambda rows: joined(changed(changed(rows, 4, str.title, LAST), 4, str.upper, slice(1))),
    "1.0": lambda rows: joined(changed(rows, 3, lambda text: text + ".0", LAST)),
    "thousands": lambda rows: joined(changed(rows, 2, lambda text: f'"{int(text):,}"')),
    "thousands points": lambda rows: joined(
        changed(
            changed(rows, 1, lambda t: t.replace(".", ",")), 2, lambda t: f"{int(t):_}".replace("_", ".")
        ),
        ";",
    ),
    "percent": lambda rows: joined(changed(rows, 1, lambda text: text + "%")),
    "unit in cells": lambda rows: joined(changed(rows, 2, lambda text: text + " 元")),
    "total and footnote": lambda rows: joined([*rows, ["合计", "9", "9", "9", ""], ["注：估计值"]]),
    "remark after a gap": lambda rows: joined([*rows, [""], ["measured twice"]]),
    "header again": lambda rows: joined([*rows[:-3], HEADER, *rows[-3:]]),
}


def read(text, *roles, **choices):
    return read_table(text if isinstance(text, bytes) else text.encode(), *roles, **choices)


def refusal(text, *roles, **choices):
    with pytest.raises(RoughLabError) as caught:
        read(text, *roles, **choices)
    return caught.value


def note(table, code):
    [found] = [note for note in table.notes if note.code == code]
    return found.particulars


def column(values, **choices):
    """How a condition with these cells is read."""
    rows = [[f'"{value}"', "ab"[i % 2], ("yes", "no")[i % 2]] for i, value in enumerate(values)]
    table = read(joined(rows, header=["x", "other", "class"]), **choices)
    return [None if pd.isna(value) else value for value in table.frame["x"]]


@pytest.mark.parametrize("count", [14, 260], ids=["short", "long enough for Arrow"])
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_reads_as_the_clean_file(variant, count):
    rows = rows_of(count)
    content = VARIANTS[variant](rows)
    table = read(content)
    pd.testing.assert_frame_equal(table.frame, pd.read_csv(io.StringIO(joined(rows))))
    assert table.condition_names == tuple(HEADER[:4])
    assert table.digest == read(joined(rows)).digest == read(content, **asdict(table.options)).digest


@pytest.mark.parametrize("count", [14, 260])
def test_a_file_with_no_header_keeps_its_first_row(count):
    table = read(joined(rows_of(count)).split("\n", 1)[1])
    assert (len(table.frame), table.decision_name, table.options.header) == (count, "V5", NO_HEADER)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("a,b,c\na,b,y\nb,a,y\na,a,b\nb,b,b\n", ["a", "b", "c"]),
        ("0,1,2,3\n0,1,5,1\n1,1,2,0\n0,0,2,1\n", ["0", "1", "2", "3"]),
        ("region,2019,2020,class\nn,4,5,x\ns,6,7,y\nn,8,9,x\ns,1,1,y\n", ["region", "2019", "2020", "class"]),
        (",a,d\n0,u,x\n1,v,y\n2,u,x\n3,u,y\n", ["V1", "a", "d"]),
        ('"a" "d"\n"1" u x\n"2" v y\n"3" u x\n"4" u y\n', ["V1", "a", "d"]),
        ("rare,hot,no\nsun,hot,no\nrain,cool,yes\nsun,cool,yes\nrain,hot,no\n", ["V1", "V2", "V3"]),
        ("a,,,,d\n1,2,4,5,u\n2,3,4,1,v\n3,3,1,1,u\n", ["a", "V2", "V3", "V4", "d"]),
        ("Exported,2024-01-01\nBy,Li\n\nage,sex,ill\n30,m,y\n40,f,n\n35,m,y\n", ["age", "sex", "ill"]),
        ("1,2,3,4\n2,1,1,3\n2,1,2,4\n1,1,1,3\n", ["V1", "V2", "V3", "V4"]),
        ("?,1,no\n2,1,no\n3,2,yes\n", ["V1", "V2", "V3"]),
    ],
)
def test_the_header_is_told_from_the_data(text, names):
    assert list(read(text).frame.columns) == names


def test_the_header_row_can_be_chosen():
    text = "p,q,r\nx,y,z\n1,u,a\n2,v,b\n2,u,a\n"
    assert list(read(text, header=2).frame.columns) == ["x", "y", "z"]
    assert len(read_frame(text.encode(), header=NO_HEADER).frame) == 5
    assert refusal(text, header=9).code == "no_such_row"


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["None", "NA", "mild", "None"], ["None", "NA", "mild", "None"]),
        (["None", "1", "2", "None"], ["None", "1", "2", "None"]),
        (["1.5", "?", "NA", "2"], [1.5, None, None, 2]),
        (["AA", "Aa", "aa", "AA"], ["AA", "Aa", "aa", "AA"]),
        (["AABB", "Aabb", "aabb", "AaBb"], ["AABB", "Aabb", "aabb", "AaBb"]),
        (["A", "a", "B", "A"], ["A", "a", "B", "A"]),
        (["Y", "y", "N", "Y"], ["Y", "Y", "N", "Y"]),
        (["No", "no", "No", "Yes"], ["No", "No", "No", "Yes"]),
        (["007", "012", "007", "120"], ["007", "012", "007", "120"]),
        (["0x10", "0x11", "0x10", "0x10"], ["0x10", "0x11", "0x10", "0x10"]),
        (["2", "2.0", "5more", "5more"], ["2", "2", "5more", "5more"]),
        (["1级", "2级", "1级", "3级"], ["1级", "2级", "1级", "3级"]),
        (["1,2", "1,3", "2", "1,2"], ["1,2", "1,3", "2", "1,2"]),
        (["−1.5", "+2", "1e2", ".5"], [-1.5, 2, 100, 0.5]),
        (["$1,200", "-$30", "$4.50", "$1,200"], [1200, -30, 4.5, 1200]),
        (
            ["110101199001011234", "110101199001011235", "", "1"],
            ["110101199001011234", "110101199001011235", None, "1"],
        ),
        (["气虚（轻）", "气虚(轻)", "气虚（轻）", "阴虚"], ["气虚（轻）"] * 3 + ["阴虚"]),
    ],
)
def test_cells(cells, values):
    assert column(cells) == values


def test_missing_marks_and_types_can_be_chosen():
    assert column(["NA", "a", "?", "a"], missing=["NA"]) == [None, "a", "?", "a"]
    assert column(["-999", "1", "2", "1"], missing=["-999"]) == [None, 1, 2, 1]
    assert column(["NA", "1", "2", "1"], types={"x": "levels"}) == ["NA", "1", "2", "1"]
    assert column(["007", "1", "2", "1"], types={"X": "number"}) == [7, 1, 2, 1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_western_text(encoding):
    text = "größe;ort;klasse\n1,5;Köln;ja\n2,5;Zürich;nein\n3,5;Köln;ja\n"
    assert read(text.encode(encoding)).frame["ort"].tolist() == ["Köln", "Zürich", "Köln"]


def test_plain_text_full_of_signs_is_text():
    assert read("a,d\n+,-\n++,+\n+,-\n?,+\n").decision.tolist() == ["-", "+", "-", "+"]


def test_another_encoding_can_be_named():
    content = "體質,結果\n陽虛,是\n陰虛,否\n陽虛,是\n".encode("big5")
    assert read(content, encoding="big5").decision_name == "結果"
    assert refusal(content, encoding="utf-8").code == "wrong_encoding"
    assert refusal(content, encoding="klingon").code == "unknown_encoding"


@pytest.mark.parametrize("count", [14, 260])
@pytest.mark.parametrize(
    ("last_row", "code", "column"),
    [
        ("青绿,1,2", "ragged_row", "legs"),
        ("青绿,1,2,3,4,yes", "ragged_row", "ripe"),
        ("青绿,about 3,2,3,yes", "stray_word", "density"),
        ("青绿,inf,2,3,yes", "stray_word", "density"),
        ('青绿,"1,5",2,3,yes', "stray_word", "density"),
        ('青绿,1,2,3,"yes\n青绿,1,2,3,no', "unclosed_quote", None),
    ],
)
def test_a_fault_is_named_with_its_row_and_column(last_row, code, column, count):
    error = refusal("A title\n\n" + joined(rows_of(count)) + last_row + "\n")
    assert (error.code, error.particulars["row"], error.particulars.get("column")) == (
        code,
        count + 4,
        column,
    )


def test_a_stray_word_is_no_fault_once_the_user_has_decided():
    text = joined(changed(rows_of(14), 1, lambda _: "未测", LAST))
    assert read(text, missing=["未测"]).frame["density"].isna().sum() == 1
    assert read(text, types={"density": "levels"}).frame["density"].iloc[-1] == "未测"
    assert "density" not in read(text, ignored=["density"]).condition_names


def test_a_word_among_codes_is_pointed_out():
    table = read(joined(changed(rows_of(14), 3, lambda _: "two", LAST)))
    assert note(table, "word_among_codes") == {"row": 15, "column": "legs", "text": "two"}


def test_a_doubtful_decimal_mark_is_not_guessed():
    text = "x;d\n1,234;a\n2,500;b\n7,000;a\n"
    assert refusal(text).particulars == {"row": 2, "column": "x", "text": "1,234"}
    assert read(text, decimal=",").frame["x"].tolist() == [1.234, 2.5, 7]
    assert read(text, decimal=".").frame["x"].tolist() == [1234, 2500, 7000]


def test_a_duplicate_name_is_changed_and_said():
    table = read("x,x,x_2,class\n1,2,3,a\n2,3,4,b\n1,1,1,a\n")
    assert list(table.frame.columns) == ["x", "x_3", "x_2", "class"]
    assert note(table, "duplicate_name") == {"row": 1, "position": 2, "column": "x", "new": "x_3"}


def test_a_row_with_no_decision_is_left_out_with_a_warning():
    with pytest.warns(Note, match="column “class”, are left out .1.: 3"):
        table = read("x,class\n1,0\n2,?\n3,1\n4,1\n")
    assert table.frame.to_dict("list") == {"x": [1, 3, 4], "class": [0, 1, 1]}
    assert table.decision.dtype == "int64"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "empty_file"),
        (" \n,,\n", "empty_file"),
        ("x,class\n", "no_rows"),
        ("class\nyes\nno\nyes\n", "one_column"),
        ("x,class\n1,yes\n", "one_row"),
        ("x,class\n1,yes\n2,yes\n", "one_class"),
        ("x,class\n1,a\n2,b\n1,c\n", "decision_all_different"),
        ("x,class\n1,\n2,\n", "no_decisions"),
        ("<html><table><tr><td>1,2</td></tr></table></html>", "markup"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not_text"),
        (gzip.compress(b"x,class\n" * 99)[:-9], "damaged"),
    ],
)
def test_what_makes_no_table_is_refused(text, code):
    assert refusal(text).code == code


def test_every_kind_of_source(tmp_path):
    path = tmp_path / "西瓜.csv"
    path.write_bytes(joined(rows_of(9)).encode())
    upload = io.BytesIO(path.read_bytes())
    digests = {read_table(source).digest for source in (path, str(path), path.read_bytes(), upload, upload)}
    assert len(digests) == 1


def test_a_frame_needs_no_decision_and_keeps_named_columns_as_text():
    cells = read_frame(b"code,grade,dose,class\n007,1,2.5 kg,\n", text=["code", "grade", "absent"])
    assert cells.frame.iloc[0].tolist()[:3] == ["007", "1", "2.5 kg"]
    assert list(cells.row_numbers) == [2]
    assert read_frame(b"dose\n2.5 kg\n", drop_units=True).frame["dose"].tolist() == [2.5]


@given(
    st.lists(
        st.lists(st.text('ab,;"\n 中', max_size=5).map("v{}v".format), min_size=3, max_size=3),
        min_size=1,
        max_size=4,
    ),
    st.sampled_from(",;\t"),
    st.sampled_from([1, 110]),
)
def test_whatever_a_csv_writer_wrote_comes_back(rows, separator, copies):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([["name", "b", "class"], *rows * copies])
    assert read_frame(file.getvalue().encode(), encoding="utf_8").frame.to_numpy().tolist() == rows * copies
