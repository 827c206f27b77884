"""Each stage as a table of words, and the flow of records from stage to stage."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from roughlab.arrays import Flags, Ints
from roughlab.coverage.outcome import Outcome
from roughlab.coverage.stages import Stages
from roughlab.messages import N_
from roughlab.rules.wording import ENGLISH, Wording

STAGES = {
    "records": N_("Records"),
    "pending": N_("Pending matrix"),
    "first": N_("First-degree matrix"),
    "second": N_("Second-degree matrix"),
    "third": N_("Third-degree matrix"),
    "final": N_("Final rules"),
}
FATES = {
    "final": N_("final"),
    "merged": N_("merged into an equal rule"),
    "deleted": N_("deleted: no value is left"),
    "tolerated": N_("a minority that α tolerates"),
    "dropped": N_("dropped by θ"),
    "outvoted": N_("survives θ, loses on support"),
    "boundary": N_("boundary rule that decides"),
    "deferred": N_("boundary rule, deferred"),
}
_FATE = {name: code for code, name in enumerate(FATES)}


@dataclass(frozen=True, eq=False)
class Matrix:
    """One stage. `frame` has the reduct's attributes first, then the decision, weight and fate.

    Its index is the number from 1 of the record or, from the second degree on, of the second-degree rule,
    so that a row can be followed from stage to stage.
    """

    frame: pd.DataFrame
    cells: Ints
    changed: Flags
    """The attribute cells that differ from the stage before; all of a row's cells where rules merged
    into it or its rival went."""
    records: Ints
    """The record that each row came from, for `explain_cell`."""


def matrix(outcome: Outcome, stage: str, wording: Wording = ENGLISH) -> Matrix:
    """The matrix of one of `STAGES`."""
    stages, translate = outcome.stages, wording.translate
    if stage in ("records", "pending", "first"):
        numbers: Ints = np.arange(len(stages.records))
        records = numbers
        cells, changed = _record_cells(stages, stage)
        measures = {translate("weight"): stages.records.weights}
        fates = record_fates(outcome)
    else:
        numbers, row_changed = _rule_rows(outcome, stage)
        records, cells = stages.first_record[numbers], stages.second[numbers]
        changed = np.broadcast_to(row_changed[numbers, None], cells.shape)
        measures = {"ω": stages.omega[numbers]}
        fates = rule_fates(outcome)[numbers]
    # The two marks are the codes −2 and −1, so they are the last two labels.
    labels = [*(_as_value(wording.cell(condition)) for condition in stages.conditions), "?", "*"]
    columns = [
        *zip((wording.rename(str(s.name)) for s in stages.scales), _worded(labels, cells.T), strict=True),
        _decision_column(stages, records, wording),
        *measures.items(),
        (translate("fate"), pd.Categorical.from_codes(fates, [translate(fate) for fate in FATES.values()])),
    ]
    return Matrix(_frame(columns, numbers), cells, changed, records)


def _as_value(label: str) -> str:
    """A value that looks like one of our marks is quoted."""
    return f"“{label}”" if label in ("*", "?") else label


def _record_cells(stages: Stages, stage: str) -> tuple[Ints, Flags]:
    if stage == "records":
        return stages.record_cells, np.zeros(stages.record_cells.shape, bool)
    before, cells = (
        (stages.record_cells, stages.pending) if stage == "pending" else (stages.pending, stages.first)
    )
    return cells, cells != before


def _rule_rows(outcome: Outcome, stage: str) -> tuple[Ints, Flags]:
    stages = outcome.stages
    if stage == "second":
        return np.arange(len(stages.omega)), np.bincount(
            stages.rule_of_record[stages.rule_of_record >= 0]
        ) > 1
    groups = stages.conflicts.groups
    if stage == "third":
        return np.flatnonzero(outcome.in_third), (groups.sum(~outcome.in_third) > 0)[groups.labels]
    return outcome.final, (groups.sum(outcome.in_third & ~outcome.in_final) > 0)[groups.labels]


def _worded(labels: list[str], columns: Ints) -> list[pd.Categorical]:
    codes, texts = pd.Index(labels).factorize()
    return [pd.Categorical.from_codes(codes[column], texts).remove_unused_categories() for column in columns]


def _decision_column(stages: Stages, records: Ints, wording: Wording) -> tuple[str, pd.Categorical]:
    names = [wording.value(name) for name in stages.table.classes]
    return wording.rename(stages.table.decision_name), _worded(
        names, stages.records.decisions[None, records]
    )[0]


def _frame(columns: list[tuple[str, Any]], numbers: Ints) -> pd.DataFrame:
    named: dict[str, Any] = {}
    for name, column in columns:
        while name in named:  # The user's own column may be called "weight" too.
            name += "′"
        named[name] = column
    return pd.DataFrame(named, index=numbers + 1)


def rule_fates(outcome: Outcome) -> Ints:
    """What becomes of each second-degree rule, as an index into `FATES`."""
    boundary = outcome.stages.boundary
    return np.select(
        [~outcome.in_third, ~outcome.in_final, boundary & outcome.still_in_conflict, boundary],
        [_FATE["dropped"], _FATE["outvoted"], _FATE["deferred"], _FATE["boundary"]],
        _FATE["final"],
    )


def record_fates(outcome: Outcome, merged: bool = True) -> Ints:
    """What becomes of each record; without `merged`, a merged record shares its rule's fate."""
    stages = outcome.stages
    lost = _FATE["deleted" if stages.method == "published" else "tolerated"]
    fates = np.append(rule_fates(outcome), lost)[stages.rule_of_record]
    if merged:
        follows = stages.rule_of_record >= 0
        follows[stages.first_record] = False
        fates[follows] = _FATE["merged"]
    return fates


def conflict_frame(outcome: Outcome, wording: Wording = ENGLISH) -> pd.DataFrame:
    """A row for each rule that has a stronger rival: both ω, their ratio, and its fate (a key of `FATES`)."""
    stages, conflicts = outcome.stages, outcome.stages.conflicts
    winner_of_group = np.empty(conflicts.groups.count, np.intp)
    winner_of_group[conflicts.groups.labels[conflicts.wins]] = np.flatnonzero(conflicts.wins)
    weaker = np.flatnonzero(~conflicts.wins)
    stronger = winner_of_group[conflicts.groups.labels[weaker]]
    texts = [wording.condition(condition) for condition in stages.conditions]
    names = np.array([wording.value(name) for name in stages.table.classes], object)
    return pd.DataFrame(
        {
            "conditions": [
                wording.premise([texts[cell] for cell in row if cell >= 0])
                for row in stages.second[weaker].tolist()
            ],
            "stronger": names[stages.decisions[stronger]],
            "stronger_omega": stages.omega[stronger],
            "weaker": names[stages.decisions[weaker]],
            "weaker_omega": stages.omega[weaker],
            "ratio": conflicts.ratio[weaker],
            "fate": np.array(list(FATES))[rule_fates(outcome)[weaker]],
        },
        index=weaker + 1,
    )


def stage_sizes(outcome: Outcome) -> dict[str, int]:
    """The number of rows in each of `STAGES`."""
    stages = outcome.stages
    sizes = [len(stages.records)] * 3 + [len(stages.omega), int(outcome.in_third.sum()), len(outcome.final)]
    return dict(zip(STAGES, sizes, strict=True))


def flow(outcome: Outcome) -> pd.DataFrame:
    """Where the records go. `source` is a key of `STAGES`; `target` is the next stage or a key of `FATES`."""
    fates = record_fates(outcome, merged=False)
    records = np.bincount(fates, minlength=len(FATES))
    weights = np.bincount(fates, outcome.stages.records.weights, len(FATES))
    leaving = {"first": ["deleted", "tolerated"], "second": ["dropped"], "third": ["outvoted", "deferred"]}
    remaining, links = np.ones(len(FATES), bool), []
    for source, following in (("first", "second"), ("second", "third"), ("third", "final")):
        for fate in leaving[source]:
            remaining[_FATE[fate]] = False
            links.append((source, fate, records[_FATE[fate]], weights[_FATE[fate]]))
        links.append((source, following, records[remaining].sum(), weights[remaining].sum()))
    frame = pd.DataFrame(links, columns=["source", "target", "records", "weight"])
    return frame[frame["records"] > 0].reset_index(drop=True)
