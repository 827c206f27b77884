import io
import json
import os
import subprocess
import sys
import zipfile
from importlib.resources import files
from pathlib import Path

import pandas as pd
import pytest

import roughlab
from roughlab.methods import METHODS
from roughlab_app.cli import main

TABLE = (files("roughlab_data") / "tables" / "coverage.csv").read_bytes()


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command line in a folder that holds the worked example as t.csv. Returns what it printed."""
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_bytes(TABLE)

    def run(line, status=0):
        try:
            assert main(line.split()) == status, capsys.readouterr().err
        except SystemExit as exit:
            assert exit.code == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def test_rules_prints_the_known_answer(run):
    lines = run("rules t.csv --weight count --method published --alpha 0.8 --theta 0.5").splitlines()
    assert lines[:2] == ["Reduct: a, b, c", "Rules for decision: 6"] and len(lines) == 8
    assert any("a is 1 → yes  [confidence 100.0% (5 of 5), support 15.6%" in line for line in lines)
    assert "置信度" in run("rules t.csv --weight count --language zh")
    assert run("rules t.csv --weight count --stage pending").splitlines()[1].split()[1:5] == [
        "?",
        "?",
        "0",
        "no",
    ]


def test_the_ending_picks_the_format(run):
    outputs = " ".join(f"--output r.{suffix}" for suffix in ("csv", "XLSX", "json", "zip", "tex"))
    assert run(f"rules t.csv --weight count --method published {outputs}") == ""
    sheets = pd.read_excel("r.XLSX", None, engine="openpyxl")
    assert [len(sheet) for sheet in sheets.values()] == [6, 11, 11, 11, 8, 7, 6]
    pd.testing.assert_frame_equal(pd.read_csv("r.csv"), sheets["rules"])
    assert [rule["conditions"] for rule in json.loads(Path("r.json").read_bytes())["rules"]] == list(
        sheets["rules"]["conditions"]
    )
    assert len(zipfile.ZipFile("r.zip").namelist()) == 7
    assert "a is 1 & yes & 0.156 & 1.000 & 0.417" in Path("r.tex").read_text(encoding="utf-8")


@pytest.mark.parametrize("method", METHODS)
def test_a_saved_model_predicts_as_in_the_library(method, run):
    run(f"rules t.csv --weight count --method {method} --save-model m.json")
    answers = pd.read_csv(io.StringIO(run("predict m.json t.csv")))
    conditions = roughlab.read_table("t.csv", weight="count").conditions
    assert (
        answers["prediction"].tolist()
        == roughlab.load_model("m.json").predict(conditions.to_numpy()).tolist()
    )
    assert answers["prediction"][4] == "yes"


def test_cuts_and_the_missing_policy_reach_the_rules(run):
    rows = "".join(f"{age + 0.5},{'old' if age >= 40 else 'young'}\n" for age in range(20, 50))
    Path("ages.csv").write_text(f"age,class\n{rows}?,old\n")
    assert "age is high (40 or more)" in run("rules ages.csv --cuts AGE=40")
    assert "(missing)" in run("rules ages.csv --discretizer mdlp")
    assert "(missing)" not in run("rules ages.csv --discretizer mdlp --missing-cells drop")
    assert "(under 35)" in run("rules ages.csv --discretizer width --intervals 2")


def test_one_typed_case_shows_its_rules(run):
    run("rules t.csv --weight count --save-model m.json")
    headline, _ground, rule = run("predict m.json --case A=1 b=0 c= --class NO").splitlines()
    assert headline == "Reject: not no" and "a is 1 → yes" in rule
    assert "No rule matches" in run("predict m.json --case a= b= c=")
    run("predict m.json t.csv --output p.xlsx")
    assert list(pd.read_excel("p.xlsx", None, engine="openpyxl")) == ["predictions", "rules"]


@pytest.mark.parametrize(
    "line",
    [
        "rules t.csv --output t.csv",
        "rules t.csv --output ./sub/../t.csv",
        "rules t.csv --output link.csv",
        "rules t.csv --save-model t.csv",
        "rules t.csv --save-model new.json --output new.json",
        "predict m.json t.csv --output t.csv",
        "predict m.json t.csv --output m.json",
        "evaluate other.csv --test t.csv --output t.csv",
    ],
)
def test_no_input_is_overwritten(line, run):
    Path("sub").mkdir()
    os.link("t.csv", "link.csv")
    run("rules t.csv --save-model m.json")
    model = Path("m.json").read_bytes()
    assert "already uses" in run(line, status=1)
    assert (Path("t.csv").read_bytes(), Path("m.json").read_bytes()) == (TABLE, model)


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("rules absent.csv", 1, "absent.csv"),
        ("rules t.csv --alpha 80", 1, "α must be"),
        ("rules t.csv --theta nan", 1, "θ must be"),
        ("rules t.csv --output r.doc", 2, ".xlsx"),
        ("rules t.csv --output nowhere/r.csv", 1, "folder"),
        ("rules t.csv --cuts a", 2, "age=40,60"),
        ("rules t.csv --cuts z=1", 1, "“z”"),
        ("rules t.csv --intervals 0", 1, "levels"),
        ("predict t.csv t.csv", 1, "not a RoughLab model"),
        ("predict r.json t.csv", 1, "exported results"),
        ("predict m.json", 1, "either"),
        ("predict m.json --case a=1", 1, "needed"),
        ("predict m.json t.csv --class maybe", 1, "“maybe”"),
        ("evaluate t.csv --method guess", 2, "guess"),
        ("evaluate t.csv --folds 1", 1, "folds"),
        ("evaluate t.csv --jobs 0", 1, "jobs"),
    ],
)
def test_bad_input_gets_its_cause(line, status, cause, run):
    run("rules t.csv --weight count --save-model m.json --output r.json")
    assert cause in run(line, status)


def test_evaluate_in_its_four_forms(run):
    run("evaluate t.csv --weight count --method checked,published --folds 2 --output e.json")
    summary = pd.DataFrame(json.loads(Path("e.json").read_bytes())["summary"]).set_index("Method")
    assert len(summary) == 5 and summary["Accuracy"]["Majority class"] == 20 / 32
    tested = run("evaluate t.csv --weight count --test t.csv --no-baselines")
    assert f"{29 / 32:.3f}" in tested and "32 test cases" in tested
    assert "8 cases held back" in run("evaluate t.csv --weight count --map --folds 2 --output map.csv")
    assert len(pd.read_csv("map.csv")) == 121
    assert "Classical value reduction" in run("evaluate t.csv --weight count --classical")


def test_the_test_table_may_be_another_sheet_of_the_workbook(run):
    with pd.ExcelWriter("b.xlsx") as book:
        for sheet, rows in {"test": 5, "train": 11}.items():
            pd.read_csv("t.csv")[:rows].to_excel(book, sheet_name=sheet, index=False)
    assert "5 test cases" in run(
        "evaluate b.xlsx --sheet train --test b.xlsx --test-sheet test --no-baselines"
    )


def test_progress_shows_only_on_a_terminal(run, monkeypatch, capsys):
    main(["rules", "t.csv"])
    assert "%" not in capsys.readouterr().err
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    main(["rules", "t.csv"])
    assert "\rFinding rules… 100%" in capsys.readouterr().err


def test_rules_and_predict_load_no_slow_library(run):
    script = (
        "import sys; from roughlab_app.cli import main;"
        "assert not main(['rules', '-', '--save-model', 'm.json']);"
        "assert not main(['predict', 'm.json', 't.csv']);"
        "sys.exit(' '.join({'sklearn', 'scipy', 'plotly', 'streamlit', 'joblib'} & set(sys.modules)) or 0)"
    )
    finished = subprocess.run([sys.executable, "-c", script], input=TABLE, capture_output=True)
    assert finished.returncode == 0, finished.stderr


def test_errors_are_plain_and_in_the_chosen_language(run):
    assert run("rules no.csv", 1) == "roughlab: The file “no.csv” does not exist.\n"
    assert run("predict no.json t.csv --language zh", 1) == "roughlab: 文件“no.json”不存在。\n"
    assert "“.” is a folder" in run("evaluate .", 1)
    assert "“t.csv/x” cannot be opened" in run("rules t.csv/x", 1)


@pytest.mark.parametrize("line", ["rules --stage first", "rules --include a", "evaluate --map"])
def test_what_only_the_coverage_model_does_is_not_ignored(run, line):
    assert "Only the coverage model" in run(f"{line} t.csv --method lem2", 1)


def test_ctrl_c_ends_quietly(run, monkeypatch):
    def interrupted(arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr("roughlab_app.cli.rules.run", interrupted)
    assert run("rules t.csv", 130) == ""


def test_the_cut_search_does_not_swap_the_discretiser_unasked(run):
    assert "needs discretizer" in run("rules t.csv --method q-learning --discretizer mdlp", 1)
