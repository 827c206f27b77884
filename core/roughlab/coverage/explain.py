"""Why a cell of a matrix is `*`, `?` or kept, with the records that bear witness."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from roughlab.arrays import Flags, Ints
from roughlab.coverage.published import PENDING, STAR
from roughlab.coverage.stages import Stages
from roughlab.messages import Note


@dataclass(frozen=True, eq=False)
class Reason:
    """`agreeing` and `opposing` are the other records that settle the cell, by whether they have the
    record's decision. `Stages.positions_of` gives their rows."""

    note: Note
    agreeing: Ints
    opposing: Ints


def explain_cell(stages: Stages, stage: str, record: int, column: int) -> Reason:
    """Explain one cell of a record's row, in one of `matrices.STAGES`. Later stages only merge and
    drop first-degree rows, so their cells have the first degree's reasons."""
    if stage == "records":
        note = Note("record", "This is the record's own value. Equal rows were merged into one record.")
        return _reason(stages, record, note, np.zeros(len(stages.records), bool))
    if stage == "pending" or (stages.method == "published" and stages.pending[record, column] != PENDING):
        return _pending_reason(stages, record, column)
    if stages.method == "published":
        return _settled_reason(stages, record, column)
    return _checked_reason(stages, record, column)


def _matching(stages: Stages, cells: Ints, columns: Iterable[int]) -> Flags:
    matching = np.ones(len(stages.records), bool)
    for column in columns:
        matching &= stages.conditions[cells[column]].holds(stages.records.codes[column])
    return matching


def _reason(stages: Stages, record: int, note: Note, witnesses: Flags) -> Reason:
    others = np.flatnonzero(witnesses)
    others = others[others != record]
    agrees = stages.records.decisions[others] == stages.records.decisions[record]
    return Reason(note, others[agrees], others[~agrees])


def _pending_reason(stages: Stages, record: int, column: int) -> Reason:
    mark = stages.pending[record, column]
    if mark == PENDING:
        note = Note(
            "alone", "No other record equals this one on the other attributes, so the cell is pending."
        )
    elif mark == STAR:
        note = Note(
            "all_agree",
            "Every record that equals this one on the other attributes has the same decision, "
            "so this value is not needed.",
        )
    else:
        note = Note(
            "one_differs",
            "A record that equals this one on the other attributes has another decision, "
            "so the value is kept.",
        )
    others = (a for a in stages.records.attributes if a != column)
    return _reason(stages, record, note, _matching(stages, stages.record_cells[record], others))


def _settled_reason(stages: Stages, record: int, column: int) -> Reason:
    pending, first = stages.pending[record], stages.first[record]
    kept_then = [a for a in stages.records.attributes if pending[a] >= 0 or (a < column and first[a] >= 0)]
    if not kept_then:
        note = Note("nothing_kept", "The record had no kept value yet, so this pending value is restored.")
        return _reason(stages, record, note, np.zeros(len(stages.records), bool))
    if first[column] == STAR:
        note = Note(
            "kept_values_decide",
            "Every record that matches the values kept so far has this decision, "
            "so this value is not needed.",
        )
    else:
        note = Note(
            "kept_values_mixed",
            "The values kept so far also match a record with another decision, so this value is restored.",
        )
    return _reason(stages, record, note, _matching(stages, first, kept_then))


def _checked_reason(stages: Stages, record: int, column: int) -> Reason:
    records, cells, rule = stages.records, stages.first[record], stages.rule_of_record[record]
    kept = np.flatnonzero(cells >= 0)
    matching = _matching(stages, cells, kept)

    def confidence(chosen: Flags) -> float:
        own = chosen & (records.decisions == records.decisions[record])
        return float(records.weights[own].sum() / records.weights[chosen].sum())

    figures = {"confidence": confidence(matching), "alpha": stages.alpha}
    if rule < 0:
        note = Note(
            "tolerated",
            "Another class decides this block, where this one has {confidence:.0%}. "
            "α = {alpha:g} tolerates it, so the record gives no rule.",
            **figures,
        )
    elif stages.boundary[rule]:
        note = Note(
            "boundary_block",
            "No class reaches α = {alpha:g} in this block (this one has {confidence:.0%}), "
            "so every value is kept and θ decides.",
            **figures,
        )
    elif cells[column] == STAR:
        note = Note(
            "sound_without",
            "Without this value the rule is right for {confidence:.1%} of the rows that it matches, "
            "which reaches α = {alpha:g}.",
            **figures,
        )
    else:
        wider = _matching(stages, cells, kept[kept != column])
        note = Note(
            "condition_needed",
            "With this condition the rule is right for {confidence:.1%} of the rows that it matches; "
            "without it, for {without:.1%}. The witnesses are the records that it shuts out.",
            confidence=figures["confidence"],
            without=confidence(wider),
        )
        matching = wider & ~matching
    return _reason(stages, record, note, matching)
