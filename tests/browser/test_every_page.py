"""Every view of every page, in both languages, with names that look like markup."""

import re
import socket
from itertools import chain

import numpy as np
import pandas as pd
import pytest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from roughlab.diet.pantry_file import template_frame
from roughlab_app.catalogues import LANGUAGES
from tests.browser import driving
from tests.classroom.wire import classroom

pytestmark = pytest.mark.skipif(not driving.has_shared_address(), reason="needs a second loopback address")

MARKUP = ["3~5g, 6~9g", "**x**", "<b>y</b>", "$x$", ":red[x]", "a.b[0]", "![i]({url})", "<img src={url}>"]
SHOWING_NAMES = {"data", "recipes", "attributes", "coverage", "rules", "review", "report", "diet_tastes"}
QUIET_MS = 150
TAG = re.compile(r"Q\d\d ")
"""Stands before each name, so that we find it on a page whatever has become of the rest."""
TEXT = """() => {
    const copy = document.body.cloneNode(true);
    copy.querySelectorAll('script, style').forEach(hidden => hidden.remove());
    return copy.textContent;
}"""
# A grid paints its cells first, and writes them as text a moment later.
GRIDS_ARE_WRITTEN = """() => [...document.querySelectorAll('[data-testid=data-grid-canvas]')]
    .every(grid => !grid.checkVisibility() || grid.querySelector('th'))"""
# The last choice that has not been open yet: so the inner views are seen before their tab is left.
NEXT_VIEW = """seen => {
    const main = document.querySelector('[data-testid=stMain]');
    const choices = [...main.querySelectorAll('[role=tab], [role=radio], summary')]
        .filter(each => each.checkVisibility() && !each.disabled && !each.closest('.st-key-language'));
    const name = choice => choice.closest('[class*=st-key-]')?.className.match(/st-key-\\S+/)
        + choice.textContent.replace(/keyboard_arrow_(right|down)/, '');
    const open = choices.filter(choice => choice.matches('[aria-selected=true], [aria-checked=true]'));
    seen.push(...open.map(name));
    const next = choices.findLast(choice => !seen.includes(name(choice)));
    next?.click();
    return [next && name(next), seen];
}"""
GO = """path => {
    history.pushState(null, '', `/${path}${location.search}`);
    dispatchEvent(new PopStateEvent('popstate'));
}"""


class Tourist(driving.Visitor):
    """Learns the list of pages from the server, and notes how the names in `typed` are shown."""

    def __init__(self, browser, address, typed):
        super().__init__(browser, address, reduced_motion="reduce")
        self.typed = {name[:4]: name for name in typed}
        self.paths, self.altered, self.showing_names, self.views = [], set(), set(), {}
        self.stars = 0
        self.page.on("websocket", lambda connection: connection.on("framereceived", self._hear))

    def _hear(self, frame):
        if pages := ForwardMsg.FromString(frame).navigation.app_pages:
            self.paths = [page.url_pathname for page in pages]

    def tour(self, files):
        """Yields after each click, so that another tourist can act while this one's page is drawn."""
        for path in dict.fromkeys([*files, *self.paths]):  # The files first, for all later pages to use.
            self.page.evaluate(GO, path)
            yield
            self.settle(QUIET_MS)
            if path in files:
                self._bring(files[path])
            view, seen = "at first", []
            while view:
                self._read(path, view)
                view, seen = self.page.evaluate(NEXT_VIEW, [*seen, view])
                if view:
                    yield
                    self.settle(QUIET_MS)

    def _bring(self, file):
        if not self.page.locator("input[type=file]").count():
            self.page.locator("[class*=_upload] button").first.click()
        self.upload(file)
        self.page.keyboard.press("Escape")

    def _read(self, path, view):
        if (stop := self.page.locator("[class*=_stop]")).count():  # A job runs in the background.
            stop.wait_for(state="detached")
            self.settle(QUIET_MS)
        self.page.wait_for_function(GRIDS_ARE_WRITTEN)
        self.views.setdefault((path, self.page.title()), []).append(view)
        self.exceptions += self.page.get_by_test_id("stAlertContentError").all_inner_texts()
        if (path, view) == ("data", "at first"):
            self.stars = self.page.locator("canvas :is(th, td)", has_text=re.compile(r"^\*$")).count()
        text = "".join(frame.evaluate(TEXT) for frame in self.page.frames)
        for tag in TAG.finditer(text):
            typed = self.typed[tag[0]]
            shown = text[tag.start() :][: len(typed)]
            if not typed.startswith(shown.split("…")[0].rstrip()):  # Charts shorten long labels.
                self.altered.add((path, view, typed, shown))
            if not typed.startswith("Q0"):  # A file's name is on every page.
                self.showing_names.add(path)


def decision_table(columns, values, classes):
    """Three attributes decide, one of them a number. A bare `*` is both a name and a value."""
    random = np.random.default_rng(0)
    codes = random.integers(2, size=(64, len(columns)))
    table = pd.DataFrame({name: np.where(codes[:, n], values[n], "*") for n, name in enumerate(columns)})
    table[columns[0]] = codes[:, 0] + 0.5
    table.insert(1, "*", np.where(random.integers(2, size=64), "*", "-x"))
    decided = codes[:, 0] + 2 * codes[:, 6] + 4 * codes[:, 7]
    # The first rows come again with another class, so that there are conflicts to show.
    table = pd.concat([table, table.head(4)])
    return table.assign(**{columns[2] + "!": np.array(classes)[np.r_[decided, 7 - decided[:4]]]})


def write_files(folder, url):
    """Returns the files to upload, by page, and every name in them."""
    markup = [text.format(url=url) for text in MARKUP]
    names = [[f"Q{kind}{n} {text}" for n, text in enumerate(markup)] for kind in range(1, 6)]
    columns, values, classes, dishes, people = names
    foods = template_frame().sample(len(dishes), replace=True, random_state=0).assign(food=dishes)
    meals = [(who, 1, dish) for n, who in enumerate(people) for dish in [*dishes[n:][:3], "tofu"]]
    frames = {
        "data": decision_table(columns, values, classes),
        "recipes": pd.DataFrame(
            {"name": dishes, "ingredients": "chicken 300 g, dragon 5 g", "label": classes}
        ),
        "diet_foods": foods,
        "diet_tastes": pd.DataFrame(meals, columns=["user", "date", "food"]),
    }
    files = {page: folder / f"Q0{n} _a_ $b$.csv" for n, page in enumerate(frames)}
    for page, frame in frames.items():
        frame.to_csv(files[page], index=False)
    return files, [*(file.name for file in files.values()), *chain(*names)]


def test_no_view_fails_reaches_outside_or_alters_a_name(browser, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as bait, classroom(tmp_path) as (address, _process):
        files, typed = write_files(tmp_path, f"http://127.0.0.1:{bait.getsockname()[1]}/i")
        tourists = [Tourist(browser, f"http://{address}", typed) for _language in LANGUAGES]
        for tourist, language in zip(tourists, LANGUAGES, strict=True):
            tourist.open(lang=language)
        tours = [tourist.tour(files) for tourist in tourists]
        while tours := [tour for tour in tours if next(tour, "ended") is None]:
            pass
        for tourist in tourists:
            tourist.page.context.close()
        bait.setblocking(False)
        with pytest.raises(BlockingIOError):  # Not even the server has asked for the picture.
            bait.accept()

    for tourist in tourists:
        assert tourist.exceptions + tourist.outside_requests + sorted(tourist.altered) == []
        assert len({title for _path, title in tourist.views}) == len(tourist.paths) > 15
        assert tourist.showing_names >= SHOWING_NAMES
        assert tourist.stars > 1
    assert not tourists[0].views.keys() & tourists[1].views.keys()
    assert "Traceback" not in (tmp_path / "server.log").read_text()
