from threading import Event

from roughlab_app.background import Worker


def held(started, release):
    def job(progress):
        progress(0.5)
        started.set()
        release.wait(30)
        progress(1)
        return "slow"

    return job


def test_each_result_is_kept_as_it_comes_and_outlives_a_stop():
    worker, started, release = Worker(), Event(), Event()
    worker.start({"a": lambda progress: 1, "b": held(started, release), "c": lambda progress: 3})
    assert started.wait(30)
    assert worker.is_running and worker.finished == {"a": 1} and worker.share == 0.5
    thread = worker._thread
    worker.stop()
    release.set()
    thread.join(30)
    assert not worker.is_running and worker.finished == {"a": 1} and not worker.failed


def test_one_failure_spares_the_other_jobs_and_old_results_go():
    worker = Worker(keep=2)
    worker.start({n: lambda progress, n=n: 6 // n for n in (1, 0, 2, 3)})
    worker.wait(30)
    assert worker.finished == {2: 3, 3: 2} and isinstance(worker.failed[0], ZeroDivisionError)
