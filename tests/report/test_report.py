import base64
import io
from contextlib import redirect_stdout
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from roughlab.discretize.cutting import Cutting
from roughlab.methods import METHODS, find_rules
from roughlab.options import Options
from roughlab.review.verdicts import Review, Verdict
from roughlab.rules.wording import ENGLISH
from roughlab.store.analysis_file import analysis_bytes
from roughlab.store.saved import Content
from roughlab.tables.build import with_cells, with_roles, with_types
from roughlab.tables.read import read_table
from roughlab_app.cli import main
from roughlab_app.report import snippet
from roughlab_app.report.report import Report
from roughlab_app.settings import Settings
from roughlab_data.examples import EXAMPLES

MARKUP = '<img src="x"> & {{ 7 * 7 }}'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.addresses, self._tag = set(), {}, [], None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self._tag = tag
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, text):
        if text.strip():
            self.texts.setdefault(self._tag, []).append(text)


def printed_by(code):
    with redirect_stdout(io.StringIO()) as output:
        exec(code, {})
    return output.getvalue().splitlines()


def rules_of(table, options):
    return find_rules(table.conditions, table.decision, table.weights, options)


@pytest.fixture
def file(tmp_path, monkeypatch):
    """In the working folder, with markup in a column's name, a value and a class."""
    monkeypatch.chdir(tmp_path)
    random = np.random.default_rng(0)
    size, pot = random.gamma(2, 3, 90).round(1), random.choice(["clay", MARKUP, None], 90)
    label = np.where((size > 5) ^ (random.random(90) < 0.1), "</td>yes", "no")
    columns = {
        "label": label,
        "size <cm>": size,
        "pot": pot,
        "grade": random.integers(0, 3, 90),
        "n": random.integers(1, 4, 90),
    }
    pd.DataFrame(columns).to_csv(path := tmp_path / "it's.csv", index=False, sep=";")
    return path


def command_line_report(file, *words):
    assert main(["rules", str(file), "--decision", "label", "--output", "report.html", *words]) == 0
    return Page((file.parent / "report.html").read_text(encoding="utf-8"))


@pytest.mark.parametrize("method", METHODS)
def test_the_report_lists_every_rule_and_its_snippet_gives_them_again(file, method):
    page = command_line_report(
        file, "--method", method, "--weight", "n", "--alpha", "0.7", "--number", "grade"
    )
    again = printed_by(page.texts["code"][0])
    assert again
    assert again == [text.removesuffix(" (boundary rule)") for text in page.texts["td"] if " → " in text]


def test_it_needs_nothing_outside_and_users_text_stays_text(file):
    page = command_line_report(file)
    assert page.texts["h2"] == ["Data", "Cuts", "Curves", "Stages", "Rules", "Verdicts", "Reproduce it"]
    assert MARKUP in page.texts["td"] and "</td>yes" in page.texts["td"]
    assert not page.tags & {"script", "link", "iframe", "cm"}
    charts = [address for address in page.addresses if not address.startswith("#")]
    assert len(charts) >= 6
    for chart in charts:
        svg = ElementTree.fromstring(base64.b64decode(chart.removeprefix("data:image/svg+xml;base64,")))
        assert svg.tag.endswith("svg")
    assert str(file.parent) not in str(page.texts)


def test_in_chinese(file):
    page = command_line_report(file, "--language", "zh")
    ours = [text for tag in ("h2", "h3", "p") for text in page.texts[tag]]
    assert [text for text in ours if text.isascii()] == []
    assert "待定矩阵" in ours


def test_weak_rules_are_flagged_first_and_verdicts_are_told(file):
    table = read_table(file, "grade")
    options = Options("lem2")
    rules = rules_of(table, options)
    review = Review([Verdict(rules[0], "Li", "accept", MARKUP + "!"), Verdict(rules[0], "Wu", "doubt")])
    page = Page(
        Report("T", table, snippet.from_example("iris"), options, rules, None, ENGLISH, "en", review).html()
    )
    assert page.texts["p"][1].startswith("These rules do not beat guessing")
    assert page.texts["h3"] == ["Accepted rules", "Reviewers", "Where they differ"]
    assert {MARKUP + "!", "Li · Wu", "doubted"} <= set(page.texts["td"])
    assert "established" not in page.texts["td"]


def test_the_snippet_carries_every_setting_and_role(file):
    table = with_types(with_roles(read_table(file), "label", "n", ignored=["pot"]), {"grade": "number"})
    typed = Cutting(
        "typed", cuts=(0.1 + 0.2, 1.5), names=("少", "mid", "it's high"), unit="g", unit_size=10.0
    )
    options = Options("published", 0.7, 0.3, Cutting("frequency", 4), {"grade": typed}, "drop", ("grade",))
    origin = snippet.from_upload(file.name, file.read_bytes(), {}, table)
    assert printed_by(snippet.snippet(origin, options)) == rules_of(table, options).sentences()

    edited = with_cells(table, {0: {"size <cm>": 99.0}})
    assert snippet.from_upload(file.name, file.read_bytes(), {}, edited) is None
    file.with_name("a.roughlab").write_bytes(analysis_bytes(Content("a", edited), Review()))
    options = replace(options, cutting=Cutting("width"))
    code = snippet.snippet(snippet.from_analysis_file("a.roughlab"), options)
    assert printed_by(code) == rules_of(edited, options).sentences() != rules_of(table, options).sentences()


def test_the_snippet_of_an_example():
    example = EXAMPLES["recipes"]
    options = Settings().changed(**example.settings).options()
    code = snippet.snippet(snippet.from_example("recipes"), options)
    assert printed_by(code) == rules_of(example.load(), options).sentences()
