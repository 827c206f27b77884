"""Each `open_page` is a new window on the same data folder."""

from dataclasses import replace

import pytest

from roughlab.review.verdicts import Review
from roughlab.store import store as store_module
from roughlab.store.analysis_file import analysis_bytes
from roughlab.store.database import Database, default_path
from roughlab.store.limits import CLASSROOM
from roughlab.store.store import Store
from roughlab.tables.build import with_cells
from roughlab.tcm.corrections import NO_CORRECTIONS
from roughlab_app import visitor
from roughlab_app.keys import Key
from tests.app.test_review_page import click, named, saved_verdicts
from tests.store.samples import CONTENT, VERDICTS

CELLS = "dish,pot,fire,label\n" + "".join(
    f"d{n},{'ab'[n % 2]},{'xyz'[n % 3]},{'no' if n % 2 else 'yes'}\n" for n in range(12)
)


def analysis(app):
    return app.session_state[Key.ANALYSIS]


def change(app, **fields):
    app.session_state[Key.ANALYSIS] = replace(analysis(app), **fields)
    assert not app.run().exception
    return app


def slide(app, alpha):
    return change(app, settings=analysis(app).settings.changed(alpha=alpha))


def paste(app):
    app.text_area(key="pasted").set_value(CELLS)
    return click(app, "read_pasted")


def judge(app, name="Li"):
    return click(named(app.switch_page("app_pages/review.py").run(), name), "accept")


def entries():
    return Store(Database()).entries()


def test_sliders_on_an_example_are_remembered_but_list_nothing(open_page):
    slide(open_page(example="climate"), 0.65)
    again = analysis(open_page())
    assert (again.example, again.settings.alpha, entries()) == ("climate", 0.65, [])
    assert analysis(open_page(example="climate")).settings.alpha == 0.8  # A link means what it says.


def test_a_table_is_saved_once_and_reopens_with_its_settings(open_page, monkeypatch):
    encoded, encode = [], store_module.encode_table
    monkeypatch.setattr(store_module, "encode_table", lambda table: encoded.append(table) or encode(table))
    app = slide(slide(paste(open_page("data")), 0.6), 0.7)
    again = analysis(open_page())
    assert (again.table.digest, again.settings) == (analysis(app).table.digest, analysis(app).settings)
    assert (len(entries()), len(encoded)) == (1, 1)


def test_opening_a_judged_table_again_carries_on(open_page):
    slide(judge(paste(open_page("data"))), 0.9)
    app = paste(open_page("data", example="coverage"))
    assert (analysis(app).settings.alpha, [entry.verdicts for entry in entries()]) == (0.9, [1])
    assert app.switch_page("app_pages/review.py").run().text_input(key=Key.REVIEWER).value == "Li"


def test_editing_a_judged_table_leaves_its_verdicts_with_it(open_page):
    app = paste(open_page("data"))
    change(app, table=with_cells(analysis(app).table, {0: {"fire": "y"}}))
    assert len(entries()) == 1
    judged = analysis(judge(app)).table
    change(app, table=with_cells(judged, {1: {"fire": "x"}}))
    assert [entry.verdicts for entry in entries()] == [0, 1]
    assert "accepted" not in app.dataframe[-1].value["Verdict"].tolist()
    assert "accepted" in change(app, table=judged).dataframe[-1].value["Verdict"].tolist()


@pytest.mark.parametrize(("button", "alpha"), [("use_saved", 0.6), ("save_mine", 0.9)])
def test_conflicting_settings_are_refused_until_the_user_chooses(open_page, button, alpha):
    first = paste(open_page("data"))
    second = open_page()
    slide(first, 0.6)
    assert "another window" in slide(second, 0.9).warning[0].value
    assert analysis(open_page()).settings.alpha == 0.6
    assert not click(second, button).warning
    assert analysis(second).settings.alpha == analysis(open_page()).settings.alpha == alpha


def test_food_corrections_and_recipes_last_and_a_stale_window_cannot_undo_them(open_page):
    first, second = open_page(), open_page()
    first.session_state[Key.RECIPES] = ("mine.csv", "菜名,原料\n".encode("gb18030"))
    change(first, corrections=NO_CORRECTIONS.with_skipped("砂锅"))
    change(second, corrections=NO_CORRECTIONS.with_skipped("蒸笼"))
    assert "refused" in second.toast[0].value
    later = open_page(example="climate")
    assert analysis(later).corrections.skipped == analysis(second).corrections.skipped == ("砂锅",)
    assert later.session_state[Key.RECIPES] == first.session_state[Key.RECIPES]


def test_import_rename_reopen_and_delete(open_page):
    app = open_page("analyses")
    app.file_uploader(key="analysis_file").set_value(
        ("a.roughlab", analysis_bytes(CONTENT, Review(VERDICTS)), "application/zip")
    ).run()
    (entry,) = entries()
    assert (analysis(app).settings.alpha, analysis(app).corrections.skipped, entry.verdicts) == (
        0.7,
        ("砂锅",),
        3,
    )
    app.text_input(key=f"name_{entry.id}").set_value("Round two")
    assert analysis(click(app, f"rename_{entry.id}")).name == "Round two"
    other = click(open_page("analyses", example="climate"), f"open_{entry.id}")
    assert (analysis(other).name, analysis(other).table.digest) == ("Round two", CONTENT.table.digest)
    for page in ("review", "report"):
        assert not other.switch_page(f"app_pages/{page}.py").run().exception and not other.error
    assert analysis(click(app, f"delete_{entry.id}")).example == "recipes"
    assert entries() == []


@pytest.mark.parametrize(
    "settings",
    [{"version": 1}, CONTENT.settings | {"forced_in": ["absent"]}, CONTENT.settings | {"alpha": "high"}],
)
def test_an_import_with_unusable_settings_is_refused_and_stores_nothing(open_page, settings):
    app, file = open_page("analyses"), analysis_bytes(replace(CONTENT, settings=settings), Review())
    app.file_uploader(key="analysis_file").set_value(("a.roughlab", file, "application/zip")).run()
    assert (len(app.error), len(app.exception), entries()) == (1, 0, [])


def test_with_a_damaged_store_pages_work_and_say_that_nothing_is_saved(open_page):
    default_path().write_bytes(b"not a database" * 100)
    app = judge(paste(open_page("data")))
    assert "left untouched" in app.warning[0].value and "left untouched" in app.error[0].value
    assert not app.switch_page("app_pages/analyses.py").run().exception
    assert default_path().read_bytes() == b"not a database" * 100


@pytest.fixture
def on_network(monkeypatch):
    """Each window is then another visitor, as it sends no cookie."""
    monkeypatch.setattr(visitor, "is_on_network", lambda: True)


def test_on_the_network_only_the_shared_link_opens_an_analysis(open_page, on_network):
    owner = judge(change(paste(open_page("data")), corrections=NO_CORRECTIONS.with_skipped("砂锅")))
    (entry,) = entries()
    for query in ({}, {"analysis": entry.id}, {"share": entry.id}):
        stranger = analysis(open_page(**query))
        assert (stranger.example, stranger.corrections) == ("recipes", NO_CORRECTIONS)
    click(owner.switch_page("app_pages/analyses.py").run(), f"share_{entry.id}")
    guest = judge(slide(open_page(share=entries()[0].link), 0.55), "Wu")
    change(guest, corrections=NO_CORRECTIONS.with_skipped("private"))
    assert "share" not in guest.query_params
    assert [name for name, *_ in saved_verdicts()] == ["Li", "Wu"]
    content = Store(Database()).load(entry.id)[1]
    assert (content.settings["alpha"], content.corrections["skipped"]) == (0.8, ["砂锅"])


def test_a_table_that_cannot_be_saved_takes_no_verdict_and_says_so(open_page, on_network, monkeypatch):
    monkeypatch.setattr(visitor, "CLASSROOM", replace(CLASSROOM, analyses=1))
    app = judge(open_page(example="coverage"))
    judge(paste(app.switch_page("app_pages/data.py").run()))
    assert "Not saved" in app.warning[0].value and "for each visitor" in app.error[0].value
    assert [(entry.example, entry.verdicts) for entry in entries()] == [("coverage", 1)]
