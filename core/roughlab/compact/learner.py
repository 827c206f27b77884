"""Compact rules from end to end: cut finely, search, and word the rules on the few cuts that they use."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from roughlab.arrays import Flags, Floats
from roughlab.compact.search import Round, Search
from roughlab.compact.selection import Candidate
from roughlab.compact.terms import Terms, find_terms
from roughlab.discretize.cutting import FINE, Cutting
from roughlab.discretize.discrete_table import DiscreteTable, as_frame, checked_weights, discretize
from roughlab.discretize.scale import Scale, value_text
from roughlab.messages import Note, Progress, no_progress, progress_span
from roughlab.options import Options
from roughlab.rules.rule import Condition
from roughlab.rules.rule_set import RuleSet, pooled

_FEWEST_STEPS, _MOST_STEPS = 16, 32
_FEWEST_AFFORDABLE_TERMS = 8


@dataclass(frozen=True, eq=False)
class Compaction:
    """The rules, and the steps that led to them."""

    rules: RuleSet
    rounds: tuple[Round, ...]
    """The state with no rules, then each round."""
    left_to_default: int
    """How many rules of one class went at the end, because the answer for unmatched cases does their job."""
    found_in: tuple[int, ...]
    """For each rule, the round that grew it."""
    _grown: tuple[tuple[int, ...], ...]
    _terms: Terms
    _scales: tuple[Scale, ...]

    def grown(self, rule: int) -> list[Condition]:
        """The conditions that a rule had before pruning."""
        allowed = self._terms.allowed(self._grown[rule])
        return [_condition(self._scales[attribute], levels) for attribute, levels in allowed.items()]


def find_rules(X: Any, y: Any, weights: Any, options: Options, progress: Progress = no_progress) -> RuleSet:
    return noted_rules(compact(X, y, weights, options, progress))


def noted_rules(compaction: Compaction) -> RuleSet:
    """The rules, with a word on any class that they leave to the default."""
    rules = compaction.rules
    if not compaction.left_to_default:
        return rules
    note = Note(
        "class_by_default",
        "“{name}” needs no rules: it is the answer when no rule matches, and is right for {share:.0%} of "
        "such rows in this table.",
        name=value_text(rules.classes[rules.fallback.argmax()]),
        share=rules.fallback.max() / rules.fallback.sum(),
    )
    return replace(rules, notes=(*rules.notes, note))


def compact(X: Any, y: Any, weights: Any, options: Options, progress: Progress = no_progress) -> Compaction:
    """Learn compact rules. Of `options`, the cuttings, `missing` and `exclude` matter."""
    frame = as_frame(X)
    cutting = options.cutting or _fine_cutting(checked_weights(weights, len(frame)))
    table = discretize(frame, y, weights, cutting=cutting, columns=options.columns, missing=options.missing)
    table = table.without(options.exclude)
    is_ours = [
        s.cuts is not None and not options.cutting and s.name not in options.columns for s in table.scales
    ]
    scales = tuple(
        replace(s, graded=False) if ours else s for s, ours in zip(table.scales, is_ours, strict=True)
    )
    progress(0.1)

    unit = _weight_of_one_case(table.rows.weights)
    records = replace(table.records, weights=table.records.weights / unit)
    terms, notes = _affordable(find_terms(scales, records), records.total * np.log2(records.n_classes))
    search = Search(terms, records)
    search.run(progress_span(progress, 0.1, 1))
    left_to_default = search.leave_to_default()
    chosen = sorted(search.selection.rules, key=lambda rule: -rule.counts[rule.decision])

    if chosen:
        premises = _premises([terms.allowed(rule.terms) for rule in chosen], scales, is_ours)
        rules = _rule_set(table, premises, chosen, unit)
        unmatched = search.selection.unmatched() * unit
        rules = replace(rules, fallback=unmatched if unmatched.any() else rules.fallback, notes=notes)
    else:
        rules = _commonest_class(table)
    origins = [search.origins[rule.terms, rule.decision] for rule in chosen] or [(0, ())]
    found_in, grown = zip(*origins, strict=True)
    progress(1.0)
    return Compaction(rules, tuple(search.rounds), left_to_default, found_in, grown, terms, scales)


def _fine_cutting(weights: Floats) -> Cutting:
    """More rows can tell more thresholds apart."""
    size = max(weights.sum().round(), np.count_nonzero(weights))
    return Cutting(FINE, int(np.clip(size**0.5, _FEWEST_STEPS, _MOST_STEPS)))


def _weight_of_one_case(weights: Floats) -> float:
    """Whole weights count cases. Others are shares, worth as many cases as Kish's effective sample size."""
    return 1.0 if (weights == weights.round()).all() else float(np.average(weights, weights=weights))


def _affordable(terms: Terms, capacity: float) -> tuple[Terms, tuple[Note, ...]]:
    """Lower the prices where all the decisions, `capacity` bits at most, could hardly pay for a rule."""
    needed = _FEWEST_AFFORDABLE_TERMS * float(np.median(terms.prices)) if len(terms.prices) else 0.0
    if capacity >= needed:
        return terms, ()
    note = Note(
        "too_few_for_evidence",
        "This table has too few rows to tell a pattern from chance. The rules describe these rows, and may "
        "not hold for others.",
    )
    return replace(terms, prices=terms.prices * capacity / needed), (note,)


def _rule_set(
    table: DiscreteTable, premises: Iterable[Sequence[Condition]], chosen: Sequence[Candidate], unit: float
) -> RuleSet:
    decisions = np.array([rule.decision for rule in chosen])
    counts = np.array([rule.counts for rule in chosen]) * unit
    lacks_majority = 2 * counts.max(axis=1) <= counts.sum(axis=1)
    rules = RuleSet.from_cells(table, *pooled(premises), decisions, counts, lacks_majority)
    return replace(rules, strength=np.array([rule.strength for rule in chosen]))


def _commonest_class(table: DiscreteTable) -> RuleSet:
    counts = table.records.class_weights[None]
    rules = RuleSet.from_cells(table, *pooled([[]]), counts.argmax(axis=1), counts)
    if len(table.classes) == 1:
        return rules
    note = Note(
        "no_rule_beats_chance",
        "No condition tells the classes apart better than chance, so every case gets the commonest class.",
    )
    return replace(rules, boundary=np.ones(1, bool), notes=(note,))


def _premises(
    allowed: Sequence[dict[int, Flags]], scales: Sequence[Scale], is_ours: Sequence[bool]
) -> list[list[Condition]]:
    """Each rule's conditions. A scale that we cut ourselves keeps only the cuts that some rule uses."""
    final: dict[int, tuple[Scale, Any]] = {}
    for attribute in {attribute for premise in allowed for attribute in premise}:
        uses = [premise[attribute] for premise in allowed if attribute in premise]
        scale = scales[attribute]
        final[attribute] = _coarsened(scale, np.array(uses)) if is_ours[attribute] else (scale, slice(None))
    return [[_condition(final[a][0], levels[final[a][1]]) for a, levels in rule.items()] for rule in allowed]


def _coarsened(scale: Scale, uses: Flags) -> tuple[Scale, list[int]]:
    """The scale without the cuts that part nothing in `uses`, and an old level for each new one."""
    used = np.flatnonzero(np.diff(uses[:, : scale.missing_level]).any(axis=0))
    cuts = tuple(np.array(scale.cuts)[used].tolist())
    fill_level = None if scale.fill_level is None else int(used.searchsorted(scale.fill_level))
    old_levels = [0, *(used + 1).tolist(), *[scale.missing_level] * scale.has_missing]
    return replace(scale, cuts=cuts, fill_level=fill_level), old_levels


def _condition(scale: Scale, allowed: Flags) -> Condition:
    return Condition(scale, tuple(allowed.nonzero()[0].tolist()))
