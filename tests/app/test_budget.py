import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Thread, current_thread
from types import SimpleNamespace

import pytest

from roughlab.messages import RoughLabError, no_progress
from roughlab_app import classroom, results, turns
from roughlab_app.background import Worker

PATIENCE = 30


@pytest.fixture
def on_network(monkeypatch):
    monkeypatch.setattr(classroom, "is_on_network", lambda: True)
    monkeypatch.setattr(classroom, "_windows", {})


@pytest.fixture
def all_heavy(monkeypatch):
    monkeypatch.setattr(turns, "LIGHT_SECONDS", -1)
    monkeypatch.setattr(turns, "_GLANCE_SECONDS", 0)


def endless(progress):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        progress(0.5)
    return "never stopped"


def test_heavy_jobs_run_one_at_a_time_and_take_turns(all_heavy, monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0)
    queue, working, crowds, started = turns.Turns(set), set(), [], set()

    def job(name):
        """Ends only when all have had a turn, so none may keep the others waiting."""
        with queue.budget(PATIENCE, no_progress) as progress:
            for step in range(5000):
                progress(0.5)
                started.add(name)
                working.add(name)
                time.sleep(0.002)
                crowds.append(len(working))
                working.remove(name)
                if len(started) == 3 and step > 10:
                    return name
        return None

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(job, "abc")) == ["a", "b", "c"]
    assert set(crowds) == {1}


def test_while_one_job_has_the_turn_a_light_one_passes_and_a_waiting_one_can_stop(all_heavy, monkeypatch):
    queue, reports = turns.Turns(set), []

    def impatient(share):
        reports.append(share)
        if len(reports) > 1:
            raise InterruptedError

    def job(progress):
        with queue.budget(PATIENCE, progress) as metered:
            metered(0.5)

    with ThreadPoolExecutor(1) as pool:
        with queue.budget(PATIENCE, no_progress) as first:
            first(0.5)
            assert isinstance(pool.submit(job, impatient).exception(PATIENCE), InterruptedError)
            with monkeypatch.context() as patch:
                patch.setattr(turns, "LIGHT_SECONDS", PATIENCE)
                pool.submit(job, no_progress).result(PATIENCE)
        pool.submit(job, no_progress).result(PATIENCE)  # Neither has left its place in the queue taken.


@pytest.mark.parametrize("is_drawing", [False, True])
def test_a_heavy_job_rests_only_while_another_page_is_drawn(all_heavy, monkeypatch, is_drawing):
    drawing, naps = {current_thread(), *[Thread()] * is_drawing}, []
    clock = SimpleNamespace(monotonic=lambda: len(naps) / 4, thread_time=lambda: 0, sleep=naps.append)
    monkeypatch.setattr(turns, "time", clock)
    with turns.Turns(lambda: drawing).budget(PATIENCE, no_progress) as progress:
        progress(0.5)
    assert len(naps) == (4 if is_drawing else 0)  # It goes on in the end, however busy the pages are.


@pytest.mark.parametrize(("language", "words"), [("en", "This job was stopped"), ("zh_CN", "此任务已停止")])
def test_a_job_past_its_budget_says_so_and_is_not_rerun(open_page, on_network, monkeypatch, language, words):
    starts = []

    def find_rules(X, y, weights, options, progress):
        starts.append(options.method)
        return endless(progress)

    monkeypatch.setattr(classroom, "PAGE_SECONDS", 0.2)
    monkeypatch.setattr(results, "find_rules", find_rules)
    app = open_page("rules", example="climate", method="lem2", lang=language)
    assert words in app.error[0].value
    assert words in app.run().error[0].value
    assert words in app.switch_page("app_pages/report.py").run().error[0].value
    app.switch_page("app_pages/rules.py").run()
    assert not app.selectbox("setting_method").set_value("checked").run().error
    assert app.selectbox("setting_method").set_value("lem2").run().error
    assert starts == ["lem2"]


def test_one_user_alone_has_no_budget(open_page, monkeypatch):
    monkeypatch.setattr(classroom, "is_on_network", lambda: False)
    monkeypatch.setattr(classroom, "PAGE_SECONDS", -1)
    monkeypatch.setattr(classroom, "MOST_WINDOWS", 0)
    app = open_page("rules", example="climate", method="lem2")
    assert app.dataframe and not app.error


def test_a_background_job_past_its_budget_spares_the_rest_and_stays_failed(on_network, monkeypatch):
    monkeypatch.setattr(classroom, "BACKGROUND_SECONDS", 0.05)
    worker = Worker()
    worker.start({"doomed": endless, "next": lambda progress: 1})
    worker.wait(PATIENCE)
    worker.start({"later": lambda progress: 2})
    worker.wait(PATIENCE)
    assert worker.finished == {"next": 1, "later": 2}
    assert isinstance(worker.failed["doomed"], RoughLabError) and "0.05 seconds" in str(
        worker.failed["doomed"]
    )


def test_a_background_job_stops_when_its_visitor_has_left(on_network, monkeypatch):
    monkeypatch.setattr(classroom, "ABSENT_SECONDS", 0.05)
    gone = Event()

    def job(progress):
        time.sleep(0.1)  # A long step, with the visitor still there.
        progress(0.1)
        gone.set()
        return endless(progress)

    worker = Worker(is_present=lambda: not gone.is_set())
    worker.start({"left": job})
    worker.wait(2 * PATIENCE)
    assert gone.is_set() and not (worker.is_running or worker.finished or worker.failed)


def test_a_window_too_many_is_refused_until_another_closes(on_network, monkeypatch):
    connected = set("abc")
    server = SimpleNamespace(is_active_session=connected.__contains__)
    monkeypatch.setattr(classroom, "runtime", SimpleNamespace(get_instance=lambda: server))
    monkeypatch.setattr(classroom, "MOST_WINDOWS", 2)

    def run(window):
        monkeypatch.setattr(classroom, "_window", lambda: window)
        classroom.admit()

    for window in "abab":
        run(window)
    with pytest.raises(RoughLabError, match="2 windows open"):
        run("c")
    connected.remove("a")
    run("c")
