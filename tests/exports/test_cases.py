import pytest

from roughlab import RoughLabError, read_table
from roughlab.discretize.cutting import Cutting
from roughlab.methods import find_rules
from roughlab.options import Options
from roughlab.rules.prediction import classify
from roughlab.tables.cases import read_cases, read_test_table

TRAIN = read_table(
    "Code,体温,n,class\n7,36.5,3,a\n7,39.5,3,b\nX,36.5,3,b\nX,39.5,3,c\n1.10,36.5,3,c\n".encode(), weight="n"
)
RULES = find_rules(
    TRAIN.conditions, TRAIN.decision, TRAIN.weights, Options(columns={"体温": Cutting("typed", cuts=(38,))})
)


@pytest.mark.parametrize(
    "content",
    [
        "Code,体温\n7,39.5\n1.10,36.5\n".encode(),
        "姓名,体温, CODE \n甲,39.5,7\n乙,36.5,1.10\n".encode("gb18030"),
        "code;体温\r\n7;39,5\r\n1.10;36,5\r\n".encode("utf-16"),
        "New patients\n\nＣｏｄｅ,体温\n7,39.5 ℃\n1.10,36.5 ℃\n".encode(),
    ],
)
def test_columns_are_matched_by_name_and_typed_as_in_training(content):
    cases = read_cases(content, RULES)
    prediction = classify(RULES, cases.X)
    assert prediction.labels.tolist() == ["b", "c"] and not prediction.fallback.any()


def test_one_case_with_an_empty_cell_and_an_unseen_value():
    cases = read_cases("体温,Code\n,Z\n".encode(), RULES)
    assert classify(RULES, cases.X).fallback.tolist() == [True]
    assert "“Z” (rows 2)" in str(cases.notes[-1])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x,y\n1,2\n", "needed: “(Code|体温)”, “(Code|体温)”"),
        ("title\n\nCode,体温\n7,37\n7,38\nX,hot\n", "Row 6, column “体温”: “hot”"),
    ],
)
def test_a_lacking_column_or_a_stray_word_is_named(text, cause):
    with pytest.raises(RoughLabError, match=cause):
        read_cases(text.encode(), RULES)


def test_a_test_table_takes_the_roles_of_the_training_table():
    test = read_test_table("CLASS,n,体温,code,other\na,2,36,7,x\n,1,37,7,y\nb,5,39,7,z\n".encode(), TRAIN)
    assert test.condition_names == TRAIN.condition_names
    assert (test.decision.tolist(), test.weights.tolist()) == (["a", "b"], [2, 5])
    assert "left out (1): 3" in str(test.notes[-1])
    assert read_test_table("class,体温,Code\na,36,7\n".encode(), TRAIN).weights is None


def test_testing_on_the_training_rows_is_pointed_out():
    same = TRAIN.frame.to_csv(index=False)
    for text, codes in ((same, ["test_is_training"]), (same.replace("39.5", "39.6"), [])):
        assert [note.code for note in read_test_table(text.encode(), TRAIN).notes] == codes
