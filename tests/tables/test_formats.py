"""Each format's own declarations are honoured, and damage gives our own error."""

import csv
import gzip
import io
from dataclasses import asdict
from datetime import date

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roughlab.messages import RoughLabError
from roughlab.tables import limits
from roughlab.tables.build import column_types
from roughlab.tables.options import FORMATS
from roughlab.tables.read import read_frame, read_table, sheet_names
from roughlab.tables.summary import summarize

# One table in each format: the decision first, `code` nominal, `size` numeric, `spare` left out.
DECLARED = {
    "keel": """@relation t
@attribute kind{p, q}
@attribute code {1,2}
@attribute size integer[1, 3]
@attribute spare real [0.0, 9.0]
@inputs code, size
@output kind
@data
p, 1, 1, 7
q, 2, <null>, 8
p, 2.0, 3, 9
""",
    "orange": "kind\tcode\tsize\tspare\np q\td\tcontinuous\tc\nclass\t\t\ti\n"
    "p\t1\t1\t7\nq\t2\t~\t8\np\t2\t3\t9\n",
    "isf": """**ATTRIBUTES
+ kind: [p, q]
+ code: (nominal)
+ size: (integer)
- spare: (continuous)
decision: kind

**PREFERENCES
size: gain

**EXAMPLES
p, 1, 1, 7
q\t2 ? 8
p 2 3.0 9
**END
""",
    "rseslib": """# made by hand
\\beginheader
missing_value MISSING, -
kind  d, no {"p" "q"}
code  nominal
size  conditional, numeric
spare skip
\\endheader
p 1 1 7
# a comment
q,2,MISSING,8
p 2 3 9
""",
}
LERS = "! note\n< d a a\n x >\n[ kind code\n size spare ]\np 1 1 7 ! first\nq 2\n* 8 p 2\n3 9\n"
ARFF = """% comment
@RELATION 'a test'
@attribute 'the name' {'a, b', "it's",
   50%}   % a domain over two lines
@attribute\t体重 NUMERIC
@attribute seen date "yyyy-MM-dd"
@attribute class {no, yes}
@DATA
'a, b', 1.5, "2020-01-02", yes % why
'it\\'s',?,2020-01-03,no, {2.5}
50% 4 ? no
{1 7, 3 yes}, {3}
{0 'it\\'s'}
"""
ROWS = [
    ["编号", "色泽", "密度", "好瓜"],
    [1, "青绿", 0.1 + 0.2, True],
    [2, "乌黑", "0.5", False],
    [3, "青绿", 1, True],
]


def cells(table):
    return table.frame.astype(object).where(table.frame.notna(), None).to_numpy().tolist()


def refusal(content, **choices):
    with pytest.raises(RoughLabError) as caught:
        read_table(content, **choices)
    return caught.value


def parquet(frame):
    return frame.to_parquet(index=False, compression=None)


def test_every_public_sample_reads_right(shared_data):
    with (shared_data / "formats" / "expected.csv").open(encoding="utf-8") as file:
        for expected in csv.DictReader(file):
            table = read_table(shared_data / "formats" / expected["file"])
            wanted = expected["decision"]
            if wanted == "#1":  # Nothing in a file with no header says that its decision comes first.
                table = read_table(shared_data / "formats" / expected["file"], wanted)
            assert table.frame.shape == (int(expected["rows"]), int(expected["columns"])), expected
            assert table.decision_name == (wanted.replace("#", "V") or table.frame.columns[-1]), expected
            missing = expected["note"].partition("missing cells: ")[2].split(" ")[0]
            assert table.frame.isna().sum().sum() == int(missing or 0), expected
            if wanted:
                assert f"{table.decision.nunique()} decision values" in expected["note"], expected


def test_every_public_table_reads_as_it_is_written(shared_data):
    for path in sorted((shared_data / "tables").glob("*.csv")):
        table = read_table(path)
        expected = pd.read_csv(path, keep_default_na=False, na_values=[""])
        expected = expected.apply(lambda c: c.astype("str").str.lower() if c.dtype == bool else c)
        pd.testing.assert_frame_equal(table.frame, expected, check_dtype=False, obj=path.name)
        assert table.condition_names == tuple(expected.columns[:-1])


@pytest.mark.parametrize("kind", DECLARED)
def test_declarations_are_honoured(kind):
    content = DECLARED[kind].encode()
    table = read_table(content)
    assert table.options.format == kind
    assert cells(table) == [["p", 1, 1, 7], ["q", 2, None, 8], ["p", 2, 3, 9]]
    assert (table.decision_name, table.condition_names) == ("kind", ("code", "size"))
    assert [str(dtype) for dtype in table.conditions.dtypes] == ["category", "Float64"]
    assert read_table(content, **asdict(table.options)).digest == table.digest


def test_the_user_overrules_a_declaration():
    content = DECLARED["isf"].encode()
    table = read_table(content, "code", ignored=[], types={"size": "levels"})
    assert table.condition_names == ("kind", "size", "spare")
    assert column_types(table)["size"] == "levels"
    assert read_table(content, ignored=["code"]).condition_names == ("size",)


def test_lers_rows_may_run_over_lines():
    table = read_table(LERS.encode())
    assert cells(table) == [["p", 1, 1, 7], ["q", 2, None, 8], ["p", 2, 3, 9]]
    assert (table.decision_name, table.ignored) == ("kind", ("spare",))


def test_a_value_lost_from_a_lers_row_does_not_shift_the_rest():
    error = refusal(b"< a a d >\n[ x y d ]\n1 2 p\n1 q\n2 2 p\n2 1 1 q\n1 1 p\n")
    assert (error.code, error.particulars["row"]) == ("ragged_row", 4)


def test_arff_quotes_comments_sparse_rows_and_weights():
    table = read_table(ARFF.encode())
    assert cells(table) == [
        ["a, b", 1.5, "2020-01-02", "yes", 1],
        ["it's", None, "2020-01-03", "no", 2.5],
        ["50%", 4, None, "no", 1],
        ["a, b", 7, "1970-01-01", "yes", 3],
        ["it's", 0, "1970-01-01", "no", 1],
    ]
    assert (table.decision_name, table.weight_name) == ("class", "weight")


def test_a_word_in_a_declared_number_names_its_line():
    error = refusal(ARFF.replace("1.5", "heavy").encode())
    assert (error.code, error.particulars["row"], error.particulars["column"]) == ("stray_word", 9, "体重")


def test_orange_flags_before_names():
    table = read_table(b"mS#who,cD#kind,D#code,i#spare,size\nan,p,1,0,1.5\nbo,q,2,0,2\nan,p,1,0,3\n")
    assert (table.decision_name, table.identifiers, table.condition_names) == (
        "kind",
        ("who",),
        ("code", "size"),
    )


def test_letters_in_data_are_not_orange_flags():
    assert len(read_table(b"x,y,class\nc,d,s\nc,m,w\nd,d,s\n").frame) == 3


def test_a_workbook_opens_on_its_table_and_any_sheet_can_be_chosen(workbook):
    other = [["x", "class"], [date(2024, 1, 2), "a"], [date(2024, 1, 3), "b"], [date(2024, 1, 2), "a"]]
    content = workbook({"说明": [["a", "b"]] * 4, "空": [], "数据": [["西瓜"], [], *ROWS], "other": other})
    table = read_table(content)
    assert cells(table) == [[1, "青绿", 0.3, "TRUE"], [2, "乌黑", 0.5, "FALSE"], [3, "青绿", 1, "TRUE"]]
    assert (table.options.sheet, table.options.header, table.identifiers) == ("数据", 3, ("编号",))
    assert sheet_names(content) == ("说明", "空", "数据", "other")
    assert cells(read_table(content, sheet="other"))[0] == ["2024-01-02", "a"]
    assert refusal(content, sheet="absent").code == "no_such_sheet"
    assert refusal(content, sheet="空").code == "empty_file"


def test_merged_cells(workbook):
    def merge(book, sheet):
        sheet.merge_range(0, 0, 1, 0, "产地")
        sheet.merge_range(0, 1, 0, 2, "外观")
        sheet.merge_range(0, 3, 1, 3, "好瓜")
        sheet.merge_range(2, 0, 3, 0, "南")

    rows = [
        [],
        ["", "色泽", "密度"],
        ["", "青", 1.5, "是"],
        ["", "黑", 2, "否"],
        ["北", "青", 3, "是"],
        ["北", "黑", 3, "是"],
    ]
    table = read_table(workbook({"s": rows}, merge))
    assert list(table.frame.columns) == ["产地", "色泽", "密度", "好瓜"]
    assert table.frame["产地"].tolist() == ["南", "南", "北", "北"]


def test_true_numbers_beside_typed_decimal_commas(workbook):
    content = workbook(
        {"s": [["x", "y", "class"], [1.234, "12,5", "a"], [2.345, "0,25", "b"], [3, 1.5, "a"]]}
    )
    assert cells(read_table(content)) == [[1.234, 12.5, "a"], [2.345, 0.25, "b"], [3, 1.5, "a"]]


def test_a_far_cell_is_refused_but_far_formatting_is_not(workbook):
    far_cell = workbook({"s": ROWS}, lambda book, sheet: sheet.write(1_000_000, 5_000, "x"))
    assert refusal(far_cell).code == "too_many_cells"
    far_format = workbook(
        {"s": ROWS}, lambda b, s: s.write_blank(1_000_000, 5_000, None, b.add_format({"bold": 1}))
    )
    assert len(read_table(far_format).frame) == 3


def test_parquet():
    frame = pd.DataFrame(
        {
            "x": pd.array([0.1, None, 2], "Float32"),
            "n": pd.array([1, None, 3], "Int64"),
            "code": pd.Categorical(["007", "1", "1"]),
            "class": [True, False, True],
        }
    )
    assert cells(read_table(parquet(frame))) == [
        [0.1, 1, "007", "true"],
        [None, None, "1", "false"],
        [2, 3, "1", "true"],
    ]
    assert refusal(parquet(frame.assign(x=[[1], [2], [3]]))).code == "nested_column"


@pytest.mark.parametrize(
    ("limit", "value", "code"),
    [
        ("MAX_ROWS", 150, "too_many_rows"),
        ("MAX_COLUMNS", 2, "too_many_columns"),
        ("MAX_BYTES", 900, "too_large"),
    ],
)
def test_limits_hold_for_every_container(monkeypatch, workbook, limit, value, code):
    frame = pd.DataFrame({"x": ["one", "two"] * 100, "y": 1, "class": ["a", "b"] * 100})
    text = frame.to_csv(index=False).encode()
    arff = (
        b"@relation r\n@attribute x string\n@attribute y real\n@attribute c {a,b}\n@data\n"
        + text.split(b"\n", 1)[1]
    )
    contents = [text, gzip.compress(text), arff, parquet(frame), workbook({"s": frame.to_numpy().tolist()})]
    assert all(len(read_table(content).frame) == 200 for content in contents)
    monkeypatch.setattr(limits, limit, value)
    assert {refusal(io.BytesIO(content)).code for content in contents} == {code}


def test_five_thousand_columns():
    rows = [
        [f"g{i}" for i in range(5_000)],
        *([f"{(i + row) % 2}" for i in range(5_000)] for row in range(3)),
    ]
    assert read_frame("\n".join(map(",".join, rows)).encode()).frame.shape == (3, 5_000)


SAMPLES = {
    **DECLARED,
    "lers": LERS,
    "arff": ARFF,
    "csv": '表\n编号,x,"y, z",class\n1,1.5,u,a\n2,?,"v",b\n3,"1,200",u,a\n合计,3,,\n',
    "long": "x;y;class\n" + "1,5;u;a\n2;v;b\n" * 60,
    "spaces": "x y class\n1 u a\n2 v b\n1 v a\n",
}
PIECES = [piece.encode() for piece in [*"\n\r\t ,;\"'{}[]<>%!#@?*\\:-.0\0，²", "", "1e999", "\n\n"]] + [
    b"\xff"
]


def damaged(content, data):
    for _ in range(data.draw(st.integers(1, 4))):
        at = data.draw(st.integers(0, len(content)))
        length = data.draw(st.sampled_from([0, 1, 1, 5, 30, len(content)]))
        content = content[:at] + data.draw(st.sampled_from(PIECES)) + content[at + length :]
    return content


def reads_or_refuses(content, **choices):
    try:
        table = read_table(content, **choices)
    except RoughLabError as error:
        assert str(error)
    else:
        assert table.condition_names
        assert len(summarize(table).class_weights) > 1
        assert not table.decision.hasnans


@pytest.mark.parametrize("kind", SAMPLES)
@given(data=st.data())
def test_damaged_text_reads_or_gives_our_own_error(kind, data):
    told = data.draw(st.sampled_from([None, None, None, "orange", "arff", "lers", "isf", "rseslib", "text"]))
    reads_or_refuses(damaged(SAMPLES[kind].encode(), data), format=told)


@settings(max_examples=60)
@given(data=st.data())
def test_damaged_containers_read_or_give_our_own_error(workbook, data):
    makers = {
        "xlsx": lambda: workbook({"s": ROWS}),
        "parquet": lambda: parquet(pd.DataFrame({"x": [1.5, 2, 3], "class": list("aba")})),
        "gzip": lambda: gzip.compress(SAMPLES["csv"].encode(), mtime=0),
    }
    content = bytearray(makers[data.draw(st.sampled_from(list(makers)))]())
    content[data.draw(st.integers(0, 10**4)) % len(content)] = data.draw(st.integers(0, 255))
    reads_or_refuses(bytes(content[: data.draw(st.sampled_from([None, None, -7, 60]))]))


@pytest.mark.parametrize("kind", FORMATS)
def test_blank_lines_are_refused_in_any_format(kind):
    assert refusal(b"\n\n", format=kind).code in ("empty_file", "missing_section", "damaged")
