import os
import sys

import numpy as np
import pandas as pd
import pytest

from benchmarks.tables import planted
from roughlab import RoughLabError
from roughlab.evaluation.threshold_map import map_thresholds
from roughlab.evaluation.validation import cross_validate
from roughlab.options import Options
from roughlab.parallel import on_cluster, run_jobs
from roughlab_app.cli import main

X, y = planted(400, n_attributes=6)
GRID = {"alphas": [0.7, 0.9], "thetas": [0, 1]}


def validated(**keywords):
    scores = cross_validate(X, y, learners=["checked", "published", "majority"], folds=8, **keywords)
    return {name: vars(score) for name, score in scores.items()}


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        host="127.0.0.1", n_workers=2, threads_per_worker=1, dashboard_address=None, silence_logs=50
    ) as local:
        yield local


def test_two_processes_give_the_serial_results():
    shares = []
    np.testing.assert_equal(validated(n_jobs=2, progress=shares.append), validated())
    assert shares == sorted(shares) and shares[-1] == 1
    assert os.getpid() not in run_jobs([lambda progress: os.getpid()] * 2, n_jobs=2)


def test_a_cluster_gives_the_serial_results(cluster):
    with on_cluster(cluster.scheduler_address):
        assert os.getpid() not in run_jobs([lambda progress: os.getpid()] * 2)
        scores, cells = validated(), map_thresholds(X, y, **GRID).cells
        with pytest.raises(RoughLabError, match="“absent”"):
            cross_validate(X, y, options=Options(include=("absent",)))
    np.testing.assert_equal(scores, validated())
    pd.testing.assert_frame_equal(cells, map_thresholds(X, y, **GRID).cells, check_exact=True)


@pytest.mark.parametrize("command", [["evaluate", "--no-baselines"], ["rules", "--method", "q-learning"]])
def test_commands_take_a_scheduler(command, cluster, tmp_path, capsys):
    X.assign(a0=X["a0"] + X.index / 1000, decision=y).to_csv(tmp_path / "t.csv", index=False)
    words, tasks_before = [*command, str(tmp_path / "t.csv")], cluster.scheduler.n_tasks
    assert main([*words, "--scheduler", cluster.scheduler_address]) == 0
    assert cluster.scheduler.n_tasks > tasks_before
    on_the_cluster = capsys.readouterr().out
    assert main(words) == 0
    assert capsys.readouterr().out == on_the_cluster


def test_the_results_stand_when_a_worker_dies(cluster):
    victim = cluster.workers[0].process.process
    alive = [victim]

    def kill_one(share):
        if alive:
            assert share < 0.1
            os.kill(alive.pop().pid, 9)

    with on_cluster(cluster.scheduler_address):
        scores = validated(progress=kill_one)
    assert not alive and not victim.is_alive()
    np.testing.assert_equal(scores, validated())


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(RoughLabError, match=r"roughlab\[dask\]"), on_cluster("unused"):
        pass
