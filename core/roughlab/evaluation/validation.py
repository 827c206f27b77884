"""Score learners by stratified cross-validation, or on a test table."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from roughlab.discretize.discrete_table import column_indices
from roughlab.discretize.scale import Scale
from roughlab.evaluation.folds import Fold, Sample, merged_sample, plain_sample, stratified_folds
from roughlab.evaluation.learners import LEARNERS, answer
from roughlab.evaluation.scores import Score
from roughlab.messages import Note, Progress, no_progress
from roughlab.methods import check_method
from roughlab.options import Options
from roughlab.parallel import run_jobs

DEFAULTS = Options()


def cross_validate(
    X: Any,
    y: Any,
    weights: Any = None,
    options: Options = DEFAULTS,
    learners: Sequence[str] | None = None,
    *,
    folds: int = 5,
    seed: int = 0,
    n_jobs: int | None = None,
    progress: Progress = no_progress,
) -> dict[str, Score]:
    """The score of each of `learners` (names in `LEARNERS`; by default the method of `options`).

    All get the same folds, and learn everything, cuts and fills included, inside each fold.
    """
    names = _checked(learners, options)
    parts = stratified_folds(merged_sample(X, y, weights), folds, seed)
    jobs = [partial(_score_fold, name, fold, options, seed) for name in names for fold in parts]
    scores = iter(run_jobs(jobs, n_jobs, progress))
    return {name: Score.pooled([next(scores) for _fold in parts]) for name in names}


def score_on_test(
    train: tuple[Any, Any, Any],
    test: tuple[Any, Any, Any],
    options: Options = DEFAULTS,
    learners: Sequence[str] | None = None,
    *,
    seed: int = 0,
    n_jobs: int | None = None,
    progress: Progress = no_progress,
) -> dict[str, Score]:
    """Like `cross_validate`, but learning from all of `train`. Each table is conditions, decisions and
    weights (or None). A class that only `test` has counts against every learner."""
    names = _checked(learners, options)
    seen, new = _with_shared_classes(merged_sample(*train), plain_sample(*test))
    column_indices(new.X.columns, (name for name in seen.X.columns if name not in options.exclude))
    jobs = [partial(score_learner, name, seen, new, options, seed) for name in names]
    return dict(zip(names, run_jobs(jobs, n_jobs, progress), strict=True))


def score_learner(
    learner: str, train: Sample, test: Sample, options: Options, seed: int, progress: Progress = no_progress
) -> Score:
    return Score.of(answer(learner, train, test.X, options, seed, progress), test)


def score_notes(score: Score) -> tuple[Note, ...]:
    """What limits the trust that a score deserves."""
    folds, sizes = len(score.fold_accuracies), score.confusion.sum(axis=1) * score.cases / score.total
    rare = [str(name) for name, size in zip(score.classes, sizes, strict=True) if 0 < size < folds - 1e-9]
    if not rare or folds == 1:
        return ()
    return (
        Note(
            "rare_classes",
            "Some classes have fewer cases than there are folds, so their figures say little: {names}.",
            names=", ".join(rare[:10]) + "…" * (len(rare) > 10),
        ),
    )


def _checked(learners: Sequence[str] | None, options: Options) -> list[str]:
    names = list(dict.fromkeys(learners or [options.method]))
    for name in names:
        check_method(name, tuple(LEARNERS))
    return names


def _score_fold(learner: str, fold: Fold, options: Options, seed: int, progress: Progress) -> Score:
    return score_learner(learner, *fold.split(), options, seed, progress)


def _with_shared_classes(train: Sample, test: Sample) -> tuple[Sample, Sample]:
    """Both samples over the training classes, then those that only the test has."""
    scale = Scale("", train.classes)
    codes = scale.encode(test.y).astype(np.intp)
    is_new = codes == scale.unseen_level
    new, number = np.unique(test.decisions[is_new], return_inverse=True)
    codes[is_new] = len(train.classes) + number
    classes = (*train.classes, *(test.classes[code] for code in new))
    return replace(train, classes=classes), replace(test, classes=classes, decisions=codes)
