"""Start the dashboard and use it as a visitor does. The tests and the benchmarks share this."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
# CI points this at the command of a wheel that it installed elsewhere.
ROUGHLAB = os.environ.get("ROUGHLAB_COMMAND") or shutil.which("roughlab", path=Path(sys.executable).parent)
ALONE, SHARED = "127.0.0.1", "127.0.0.2"  # Both are loopback, but the second counts as a network.
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


def free_port(host=ALONE):
    with socket.create_server((host, 0)) as listener:
        return listener.getsockname()[1]


def has_shared_address():
    """Linux and Windows answer on every loopback address; macOS only on those that it is given."""
    try:
        return bool(free_port(SHARED))
    except OSError:
        return False


@contextmanager
def serving(command, port, folder, host=ALONE):
    """Run a server in `folder`, which is also its data folder. Yields its process once it listens."""
    log = Path(folder) / "server.log"
    with log.open("a") as output:
        environment = os.environ | {"ROUGHLAB_HOME": str(folder)}
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not _listens(host, port):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.02)
        yield process
    finally:
        process.kill()
        process.wait()


def _listens(host, port):
    with socket.socket() as client:
        return client.connect_ex((host, port)) == 0


@contextmanager
def dashboard(folder):
    """Run `roughlab` on loopback. Yields its address."""
    port = free_port()
    with serving([ROUGHLAB, "--no-browser", "--port", str(port)], port, folder):
        yield f"http://127.0.0.1:{port}"


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


class Visitor:
    """One person with a 1280 × 720 window. `page` is Playwright's."""

    def __init__(self, browser, address, **context):
        self.address = address
        self.page = browser.new_context(viewport={"width": 1280, "height": 720}, **context).new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.outside_requests = []
        self.exceptions = []
        self.page.on("pageerror", lambda error: self.exceptions.append(str(error)))
        self.page.route(self._is_outside, self._refuse)

    def _is_outside(self, url):
        return url.startswith("http") and urlsplit(url).netloc != urlsplit(self.address).netloc

    def _refuse(self, route):
        self.outside_requests.append(route.request.url)
        route.abort()

    def open(self, path="", **query):
        """Load a page afresh, which starts a new session."""
        self.page.goto(f"{self.address}/{path}?{urlencode(query)}")
        self.page.get_by_role("heading", level=1).first.wait_for()
        self.settle()

    def settle(self, quiet_ms=400):
        """Wait until the script has finished and stayed so, and note any exception on the page."""
        self.page.evaluate("window.busyAt = performance.now()")
        self.page.wait_for_function(
            """quiet => {
                const app = document.querySelector('[data-testid=stApp]');
                if (app?.dataset.testScriptState !== 'notRunning'
                    || document.querySelector('[data-stale=true], [data-testid=stSkeleton]'))
                    window.busyAt = performance.now();
                return performance.now() - window.busyAt > quiet;
            }""",
            arg=quiet_ms,
        )
        self.exceptions += self.page.get_by_test_id("stException").all_inner_texts()

    def go(self, path):
        """Change page through the navigation, which keeps the session."""
        link = self.page.locator(
            f'[data-testid^=stTopNav][href$="/{path}"], [data-testid^=stTopNav][href*="/{path}?"]'
        )
        for section in self.page.get_by_test_id("stTopNavSection").filter(visible=True).all():
            if link.filter(visible=True).count():
                break
            section.click()
            self.page.wait_for_timeout(200)
        link.filter(visible=True).first.click()
        self.settle()

    def widget(self, key):
        return self.page.locator(f".st-key-{key}")

    def upload(self, path):
        self.page.locator("input[type=file]").first.set_input_files(path)
        self.page.wait_for_timeout(500)
        self.settle()

    def choose(self, key, option):
        """Pick an option of the select box with this key."""
        self.widget(key).get_by_role("combobox").click()
        self.page.get_by_role("option", name=option, exact=True).click()
        self.settle()

    def slide(self, key, steps):
        """Move the slider with this key by some steps, to the left if negative."""
        self.widget(key).get_by_role("slider").focus()
        for _ in range(abs(steps)):
            self.page.keyboard.press("ArrowRight" if steps > 0 else "ArrowLeft")
        self.settle()

    def download(self, button):
        """Click a download button, given as a locator, and return the file's bytes."""
        with self.page.expect_download() as started:
            button.click()
        return Path(started.value.path()).read_bytes()
