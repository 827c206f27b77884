"""The dashboard in a real browser, beside a trivial one-chart Streamlit app: start-up and sliders."""

import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from benchmarks import tables
from tests.browser.driving import CHROMIUM, ROUGHLAB, Visitor, chromium, free_port, serving

TABLES = ("mushroom", "nursery", "credit-g", "adult", "1000000")
SLIDERS = {"α": ("attributes", "setting_alpha", "importance"), "θ": ("coverage", "setting_theta", "strength")}
MOVES = 7
STARTS = 3

TRIVIAL_APP = """
import altair as alt, numpy as np, pandas as pd, streamlit as st
st.title("Trivial")
power = st.slider("Power", 0.0, 1.0, 0.8, key="power")
x = np.linspace(0, 1, 100)
curve = pd.DataFrame({"x": x, "y": x**power})
st.container(key="curve_chart").altair_chart(alt.Chart(curve).mark_line().encode(x="x", y="y"))
"""

# Times a move inside the page: from the release to the frame after the chart's drawing has changed,
# and to the end of the script's run, whichever is later.
WATCH = """(chart) => {
    const marks = () => [...document.querySelectorAll(`.st-key-${chart}_chart svg.marks :is(path, line)`)]
        .map(mark => mark.getAttribute('d') + mark.getAttribute('transform')).join();
    const app = document.querySelector('[data-testid=stApp]');
    const before = marks();
    window.repaint = new Promise(done => document.addEventListener('pointerup', () => {
        const released = performance.now();
        const check = () => app.dataset.testScriptState === 'notRunning' && marks() && marks() !== before
            ? done(performance.now() - released) : requestAnimationFrame(check);
        requestAnimationFrame(check);
    }, {once: true, capture: true}));
}"""


@contextmanager
def visiting(browser, trivial):
    """Yields a visitor of a fresh server, and the seconds from its launch to its first whole page."""
    port = free_port()
    command = [ROUGHLAB, "--no-browser", "--port", str(port)]
    if trivial:
        command = [sys.executable, "-m", "streamlit", "run", "app.py", f"--server.port={port}"]
        command += [
            "--server.address=127.0.0.1",
            "--server.headless=true",
            "--browser.gatherUsageStats=false",
        ]
    visitor = Visitor(browser, f"http://127.0.0.1:{port}")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "app.py").write_text(TRIVIAL_APP)
        launched = time.perf_counter()
        with serving(command, port, folder):
            visitor.page.goto(visitor.address)
            visitor.page.locator("svg.marks" if trivial else ".st-key-see_rules button").wait_for()
            yield visitor, time.perf_counter() - launched
            visitor.page.context.close()


def repaint_ms(visitor, slider, chart):
    """The median time of a drag to a value that the slider has not had before."""
    page = visitor.page
    page.locator(f".st-key-{chart}_chart svg.marks").wait_for()
    times = []
    for _ in range(MOVES):
        visitor.settle()
        thumb = visitor.widget(slider).get_by_role("slider").locator("xpath=ancestor::div[2]").bounding_box()
        x, y = thumb["x"] + thumb["width"] / 2, thumb["y"] + thumb["height"] / 2
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x - visitor.widget(slider).bounding_box()["width"] * 0.03, y, steps=2)
        page.evaluate(WATCH, chart)
        page.mouse.up()
        page.wait_for_function("window.repaint.then(ms => window.took = ms)")
        times.append(page.evaluate("window.took"))
    return statistics.median(times)


def upload(visitor, table):
    """A public table by name, or the planted table by its number of rows."""
    if not table.isdigit():
        visitor.upload(tables.DATA / "tables" / f"{table}.csv")
        return
    with tempfile.TemporaryDirectory() as folder:
        X, y = tables.planted(int(table))
        X.assign(decision=y).to_csv(path := Path(folder, "planted.csv"), index=False)
        visitor.upload(path)
        visitor.page.get_by_text(f"{int(table):,}").first.wait_for()


def first_page_seconds(browser, trivial):
    with visiting(browser, trivial) as (_, seconds):
        return seconds


def main():
    if CHROMIUM is None or not tables.DATA.is_dir():
        print("Skipped: this needs Chromium, and the public data sets in ../shared/data.")
        return
    print("| Action | RoughLab, ms | Trivial app, ms | Ratio |\n|---|---|---|---|")

    def report(action, ours, trivial):
        print(f"| {action} | {ours:.0f} | {trivial:.0f} | {ours / trivial:.2f} |", flush=True)

    with chromium() as browser:
        starts = [[first_page_seconds(browser, trivial) for trivial in (False, True)] for _ in range(STARTS)]
        report(
            "Launch to first page", *(1000 * statistics.median(times) for times in zip(*starts, strict=True))
        )
        for table in sys.argv[1:] or TABLES:  # Fresh servers, so the sliders start at their defaults.
            with visiting(browser, True) as (plain, _), visiting(browser, False) as (visitor, _):
                baseline = repaint_ms(plain, "power", "curve")
                visitor.open("data")
                upload(visitor, table)
                for symbol, (page, slider, chart) in SLIDERS.items():
                    visitor.go(page)
                    report(f"{symbol} on {table}", repaint_ms(visitor, slider, chart), baseline)
                assert not visitor.exceptions, visitor.exceptions


if __name__ == "__main__":
    main()
