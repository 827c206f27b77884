"""Reviewing in a real browser, on servers of its own, which are killed on the way."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser import driving
from tests.report.test_report import Page, printed_by

SOUPS = "soup,pot,fire,label\n" + "".join(
    f"soup {n},{('clay', 'iron')[n % 2]},{'xyz'[n % 3]},{('good', 'bad')[n % 2]}\n" for n in range(24)
)


def bring_soups(visitor, folder):
    (folder / "soups.csv").write_text(SOUPS)
    visitor.open("data")
    visitor.upload(folder / "soups.csv")
    visitor.go("review")


def judge(visitor, name, choice, comment=""):
    visitor.widget("reviewer").get_by_role("textbox").fill(name)
    visitor.page.get_by_placeholder("A comment").click()
    visitor.settle()
    visitor.page.get_by_placeholder("A comment").fill(comment)
    visitor.page.get_by_role("button", name=choice).dblclick()
    visitor.settle()
    expect(visitor.widget("review_progress")).to_contain_text("judged 1 of 2")


def test_a_verdict_outlives_a_killed_server_and_reaches_the_report(browser, tmp_path, monkeypatch):
    with driving.dashboard(tmp_path) as address:
        first = driving.Visitor(browser, address)
        bring_soups(first, tmp_path)
        expect(first.widget("cases_for")).to_contain_text(
            "soup 2" if "clay" in first.widget("sentence").inner_text() else "soup 3"
        )
        judge(first, "Li", "accept", "3~5g, *mild*")
    with driving.dashboard(tmp_path) as address:
        later = driving.Visitor(browser, address)
        later.open("review")
        expect(later.widget("review_progress")).to_contain_text("judged 1 of 2")
        later.page.get_by_role("button", name="Previous").click()
        expect(later.widget("verdicts")).to_contain_text("Li 3~5g, *mild*")
        later.go("report")
        report = Page(later.download(later.widget("download_report").get_by_role("button")).decode())
        analysis = later.download(later.widget("download_analysis").get_by_role("button").first)
    (tmp_path / "soups-csv.roughlab").write_bytes(analysis)
    monkeypatch.chdir(tmp_path)
    assert "3~5g, *mild*" in report.texts["td"]
    assert sorted(printed_by(report.texts["code"][0])) == ["pot is clay → good", "pot is iron → bad"]
    assert first.exceptions + later.exceptions + later.outside_requests == []


@contextmanager
def classroom(folder):
    """`127.1` is this computer too, but by a name that RoughLab treats as the network."""
    port = driving.free_port()
    with driving.serving(
        [driving.ROUGHLAB, "--no-browser", "--host", "127.1", "--port", str(port)], port, folder
    ):
        yield f"http://127.0.0.1:{port}"


def test_in_a_class_each_browser_keeps_its_own_work_and_reviewers_meet_by_link(browser, tmp_path):
    with classroom(tmp_path) as address:
        ann, ben = driving.Visitor(browser, address), driving.Visitor(browser, address)
        bring_soups(ann, tmp_path)
        judge(ann, "Ann", "accept")

        ben.page.goto(ann.page.url)
        expect(ben.page.get_by_text("not shared with you")).to_be_visible()
        ben.open("analyses")
        expect(ben.page.get_by_text("Nothing is saved yet")).to_be_visible()
        assert "soups" not in ben.page.inner_text("body")

        ann.open("analyses")  # A new session, known by its cookie alone.
        ann.page.get_by_role("button", name="Share").click()
        ann.page.get_by_role("button", name="Make a link").click()
        ben.page.goto(ann.widget("share_link").locator("code").inner_text())
        expect(ben.widget("review_progress")).to_contain_text("judged 0 of 2")
        judge(ben, "Ben", "reject")
        assert "share=" not in ben.page.url

        ann.open("review")
        ann.page.get_by_role("tab", name="Reviewers").click()
        expect(ann.page.get_by_text("Where they differ")).to_be_visible()
    assert ann.exceptions + ben.exceptions + ann.outside_requests == []
