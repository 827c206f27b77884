import shutil
import subprocess

import pandas as pd
import pytest

from roughlab.coverage.pipeline import run_coverage
from roughlab.exports.latex import escape, to_latex
from roughlab.exports.results import answer_lines, prediction_sheet, rule_sheet, rule_sheets
from roughlab.methods import find_rules
from roughlab.options import Options
from roughlab.rules.prediction import classify
from roughlab.rules.wording import Wording
from roughlab_app.catalogues import translator
from roughlab_data.examples import EXAMPLES


def worked_example(method):
    table = EXAMPLES["coverage"].load()
    return run_coverage(table.conditions, table.decision, table.weights, Options(method))


def test_the_rules_come_first_then_every_matrix_in_the_readers_language():
    outcome, rules = worked_example("published")
    sheets = rule_sheets(rules, outcome, Wording(translator("zh_CN")))
    assert [len(sheet) for sheet in sheets.values()] == [6, 11, 11, 11, 8, 7, 6]
    assert {"支持度", "置信度"} < set(sheets["规则"].columns)
    assert sheets["待定矩阵"].iloc[0, :3].tolist() == ["?", "?", "0"]


def test_no_rule_is_left_out_and_a_negative_class_stays_a_number():
    names = [f"v{n}" for n in range(1500)]
    rules = find_rules(pd.DataFrame({"a": names}), [-1, 1] * 750, None, Options("published"))
    assert rule_sheet(rules)["decision"].value_counts().to_dict() == {-1: 750, 1: 750}
    assert to_latex(rules).count("a is v") == 1500


def test_each_answer_has_its_verdict_and_rules_beside_the_users_own_columns():
    rules = worked_example("checked")[1]
    cases = pd.DataFrame({"prediction": "mine", "a": [1, 2, 0, 7], "b": [0, 2, 1, 7], "c": [0, 0, 1, 7]})
    sheet = prediction_sheet(classify(rules, cases), cases, "yes")
    assert set(sheet["prediction"]) == {"mine"}
    assert sheet["prediction′"].tolist() == ["yes", "no", "no", "no"]
    assert sheet["verdict (yes)"].tolist() == ["accept", "defer", "reject", "defer"]
    assert sheet["reason"][0] == "a is 1 → yes" and "only a default" in sheet["reason"][3]
    for row, listed in enumerate(sheet["matching rules"]):
        assert set(listed.split()) == {f"#{n}" for n, rule in enumerate(rules, 1) if rule.covers(cases)[row]}
    said = [answer_lines(classify(rules, cases[row : row + 1]), "yes") for row in range(4)]
    assert [(headline[:6], ground[:7]) for headline, ground in said] == [
        ("Accept", "The str"),
        ("Defer:", "Rival r"),
        ("Reject", "The str"),
        ("Defer:", "No rule"),
    ]


def test_latex_prints_text_as_typed():
    assert escape("5%_a & {b}\n\n--c") == r"5\%\_a \& \{b\} -{}-c"
    assert escape(r"\input{x}") == r"\textbackslash{}input\{x\}"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_latex_compiles_within_the_margins(tmp_path):
    X = pd.DataFrame({r"a_b \c #$%&~^<>|`{[ ≥": ["x_1", "}", "}"]})
    rules = find_rules(X, pd.Series(["50%", "b", "$"], name="d_1"), None, Options())
    preamble = r"\documentclass{article}\usepackage{booktabs,longtable}\begin{document}"
    (tmp_path / "t.tex").write_text(f"{preamble}\n{to_latex(rules)}\\end{{document}}", encoding="utf-8")
    run = subprocess.run(["pdflatex", "-halt-on-error", "t"], cwd=tmp_path, capture_output=True, input=b"")
    assert run.returncode == 0 and b"Overfull" not in run.stdout, run.stdout
