"""Every text that the source marks has exactly one translation, with the same placeholders."""

import ast
from collections import defaultdict
from pathlib import Path
from string import Formatter

import polib
import pytest

from roughlab_app.catalogues import LANGUAGES, LOCALES

ROOT = Path(__file__).parents[1]
TEXT_ARGUMENT = {"_": 0, "N_": 0, "translate": 0, "RoughLabError": 1, "Note": 1}


def marked_arguments(source):
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call):
            position = TEXT_ARGUMENT.get(getattr(call.func, "id", None) or getattr(call.func, "attr", None))
            if position is not None and len(call.args) > position:
                yield call.args[position]


def placeholders(text):
    return {
        (name, spec, conversion) for _, name, spec, conversion in Formatter().parse(text) if name is not None
    }


@pytest.fixture(scope="module")
def arguments():
    """Each marked argument in the Python source, with its place."""
    return [
        (argument, f"{path.relative_to(ROOT)}:{argument.lineno}")
        for folder in ("core", "dashboard", "data")
        for path in (ROOT / folder).rglob("*.py")
        for argument in marked_arguments(path.read_text(encoding="utf-8"))
    ]


@pytest.fixture(scope="module")
def texts(arguments):
    return {argument.value: place for argument, place in arguments if isinstance(argument, ast.Constant)}


@pytest.fixture(scope="module", params=[code for code in LANGUAGES if code != "en"])
def entries(request):
    return [
        (path.name, entry)
        for path in sorted((LOCALES / request.param).glob("*.po"))
        for entry in polib.pofile(path)
    ]


def assert_none(faults):
    assert not faults, "\n" + "\n".join(sorted(faults))


def test_every_kind_of_mark_is_found():
    source = "_('a'); N_('b'); self.translate('c'); RoughLabError('x', 'd'); Note('x', 'e' 'f'); print('g')"
    assert [argument.value for argument in marked_arguments(source)] == ["a", "b", "c", "d", "ef"]


def is_put_together(argument):
    has_text = any(isinstance(getattr(part, "value", None), str) for part in ast.iter_child_nodes(argument))
    return has_text and isinstance(argument, ast.JoinedStr | ast.BinOp | ast.IfExp)


def test_a_text_that_is_put_together_is_noticed():
    source = "_(f'a{b}'); _('a' + b); _('a' if b else 'c'); text.translate(a if b else c); _(titles['a'])"
    assert [is_put_together(argument) for argument in marked_arguments(source)] == [True] * 3 + [False] * 2


def test_no_marked_text_is_put_together_before_it_is_translated(arguments):
    assert_none([place for argument, place in arguments if is_put_together(argument)])


def test_no_text_is_missing(texts, entries):
    translated = {entry.msgid for _, entry in entries if entry.translated()}
    assert_none([f"{place}: {text!r}" for text, place in texts.items() if text not in translated])


def test_no_entry_is_unused(texts, entries):
    assert_none([f"{file}: {entry.msgid!r}" for file, entry in entries if entry.msgid not in texts])


def test_no_text_has_two_entries(entries):
    files = defaultdict(list)
    for file, entry in entries:
        files[entry.msgid].append(file)
    assert_none([f"{names}: {text!r}" for text, names in files.items() if len(names) > 1])


def test_placeholders_match(entries):
    assert_none(
        [
            f"{file}: {entry.msgid!r}"
            for file, entry in entries
            if placeholders(entry.msgid) != placeholders(entry.msgstr)
        ]
    )
