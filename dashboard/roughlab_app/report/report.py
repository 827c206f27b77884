"""What a report says, section by section."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from importlib.metadata import version

import numpy as np
import pandas as pd

from roughlab.coverage.matrices import STAGES, flow, matrix, stage_sizes
from roughlab.coverage.outcome import Outcome, theta_curve
from roughlab.coverage.reduct import ReductSearch
from roughlab.discretize.cutting import CUTTING_METHODS
from roughlab.discretize.discrete_table import MISSING_POLICIES, DiscreteTable
from roughlab.evaluation.validation import cross_validate
from roughlab.messages import Progress, RoughLabError, no_progress
from roughlab.methods import METHODS
from roughlab.options import Options
from roughlab.review.agreement import agreement
from roughlab.review.evidence import Weigher
from roughlab.review.measure import Cases
from roughlab.review.verdicts import Review
from roughlab.rules.rule_set import RuleSet
from roughlab.rules.wording import Wording
from roughlab.tables.summary import summarize
from roughlab.tables.table import DecisionTable
from roughlab.tcm.names import listed
from roughlab.tcm.sums import incomplete_warning
from roughlab_app.charts import palette
from roughlab_app.charts.bars import bar_chart
from roughlab_app.charts.flow import flow_chart
from roughlab_app.charts.histogram import histogram_chart
from roughlab_app.charts.sweeps import drawable_importance, importance_chart, theta_chart
from roughlab_app.report.document import Block, Figure, Grid, Text, render
from roughlab_app.report.snippet import Origin, snippet
from roughlab_app.views import review as words
from roughlab_app.views.levels import scales_frame

SAMPLE_ROWS, SAMPLE_COLUMNS = 8, 9
MATRIX_ROWS, MATRIX_COLUMNS = 30, 9
MOST_HISTOGRAMS = 6


@dataclass(frozen=True, eq=False)
class Report:
    """`outcome` is the coverage model's, if that found the `rules`. `credit` says where the table is from."""

    title: str
    table: DecisionTable
    origin: Origin
    options: Options
    rules: RuleSet
    outcome: Outcome | None
    wording: Wording
    language: str
    review: Review = field(default_factory=Review)
    credit: str = ""

    def html(self, progress: Progress = no_progress) -> str:
        translate = self.wording.translate
        sections = {
            translate("Data"): self._data(),
            translate("Cuts"): self._cuts(),
            translate("Curves"): self._curves(),
            translate("Stages"): self._stages(),
            translate("Rules"): self._rules(),
            translate("Verdicts"): self._verdicts(),
            translate("Reproduce it"): self._reproduction(),
        }
        written = {heading: list(blocks) for heading, blocks in sections.items()}
        return render(self.title, self.language, list(self._opening(progress)), written)

    @cached_property
    def _discrete(self) -> DiscreteTable:
        """The table in the levels that the rules speak of; a method may have chosen its own cuts."""
        if self.outcome:
            return self.outcome.stages.table
        return self.options.discretize(self.table.conditions, self.table.decision, self.table.weights)

    @cached_property
    def _cases(self) -> Cases:
        return Cases(self.table, self._discrete)

    @cached_property
    def _weigher(self) -> Weigher:
        return Weigher(self._cases)

    @cached_property
    def _class_colours(self) -> dict[str, str]:
        return {
            self.wording.value(name): colour for name, colour in palette.class_colours(self.table).items()
        }

    def _opening(self, progress: Progress) -> Iterator[Block]:
        translate, table, options = self.wording.translate, self.table, self.options
        made = translate("Made with RoughLab {version} on {date}.")
        yield Text(f"{made.format(version=version('roughlab'), date=date.today())} {self.credit}", "remark")
        if incomplete := incomplete_warning(table):
            yield Text(incomplete.worded(translate), "warning")
        try:
            scores = cross_validate(
                table.conditions, table.decision, table.weights, options, progress=progress
            )
        except RoughLabError as error:
            text = translate("These rules could not be checked on held-out cases. {cause}")
            yield Text(text.format(cause=error.worded(translate)), "warning")
        else:
            score = scores[options.method]
            yield Text(
                words.validation_text(score, translate), "plain" if score.beats_majority else "warning"
            )
        method = translate(METHODS[options.method].title)
        if self.outcome:
            method += f", α = {options.alpha:g}, θ = {options.theta:g}"
        yield Text(
            translate(
                "Method: {method}. Rules found: {count:,}, of which the evidence establishes {established:,}."
            ).format(
                method=method, count=len(self.rules), established=int(self._evidence["established"].sum())
            )
        )
        yield from (Text(note.worded(translate), "warning") for note in self.rules.notes)

    def _data(self) -> Iterator[Block]:
        wording, translate, table = self.wording, self.wording.translate, self.table
        summary = summarize(table)
        yield Text(
            translate(
                "Rows: {rows:,}. Condition attributes: {attributes:,}. Decision: {decision}. "
                "Missing cells: {missing}. Cases that another contradicts: {contradicted}."
            ).format(
                rows=len(table.frame),
                attributes=len(table.condition_names),
                decision=wording.rename(table.decision_name),
                missing=words.amount_text(summary.missing_weights.sum()),
                contradicted=words.amount_text(summary.contradictory_weight),
            )
        )
        if table.weight_name:
            text = translate("Each row counts as many cases as its “{column}”: {total} in all.")
            yield Text(text.format(column=table.weight_name, total=words.amount_text(summary.total_weight)))
        if (cutting := self.options.default_cutting).unit:
            text = translate("Measurements are in units of {size:g} {unit}.")
            yield Text(text.format(size=cutting.unit_size, unit=wording.rename(cutting.unit)))
        if summary.missing_weights.any():
            policy = translate(MISSING_POLICIES[self.options.missing])
            yield Text(translate("Treatment of missing cells: {policy}.").format(policy=policy))
        classes = summary.class_weights.rename(wording.value)
        chart = bar_chart(classes, summary.total_weight, translate("Cases"), self._class_colours)
        yield Figure(chart, translate("Cases by class"))
        shown = [*table.identifiers[-1:], *table.condition_names[:SAMPLE_COLUMNS]]
        sample = table.frame.head(SAMPLE_ROWS)
        decisions = {table.decision_name: sample[table.decision_name].map(wording.value)}
        yield Grid(sample[shown].assign(**decisions).rename(columns=wording.rename))
        yield self._excerpt(len(sample), len(table.frame), SAMPLE_COLUMNS, len(table.condition_names))

    def _cuts(self) -> Iterator[Block]:
        wording, discrete, rows = self.wording, self._discrete, self._discrete.rows
        in_rules = {condition.attribute: condition.scale for condition in self.rules.conditions}
        scales = tuple(in_rules.get(scale.name, scale) for scale in discrete.scales)
        if scales == discrete.scales and any(scale.cuts is not None for scale in scales):
            text = wording.translate("Unless set for a column, measurements are cut by: {method}.")
            yield Text(
                text.format(method=wording.translate(CUTTING_METHODS[self.options.default_cutting.method]))
            )
        yield Grid(scales_frame(replace(discrete, scales=scales), wording))
        classes = [wording.value(name) for name in discrete.classes]
        for scale in [scale for scale in scales if scale.cuts and scale.name in in_rules][:MOST_HISTOGRAMS]:
            values = self._cases.frame[scale.name].to_numpy(float, na_value=np.nan)
            known = np.isfinite(values)
            counted = values[known], rows.decisions[known], rows.weights[known]
            chart = histogram_chart(*counted, scale, classes, self._class_colours, wording) | {"height": 150}
            yield Figure(chart, wording.rename(scale.name), half_width=True)

    def _curves(self) -> Iterator[Block]:
        rename, translate, options = self.wording.rename, self.wording.translate, self.options
        steps = drawable_importance(ReductSearch(self._discrete).importance_curves())
        used = [scale.name for scale in self.outcome.stages.scales] if self.outcome else self.rules.attributes
        colours = {rename(name): colour for name, colour in palette.attribute_colours(self.table).items()}
        steps, names = steps.assign(name=steps["name"].map(rename)), [rename(name) for name in used]
        chart = importance_chart(steps, names, options.alpha, colours, translate) | {"height": 240}
        yield Figure(chart, translate("Importance against α"))
        text = translate("Reduct: {names}") if self.outcome else translate("Attributes in the rules: {names}")
        yield Text(text.format(names=listed(names, None) or "∅"))
        if self.outcome:
            curve = theta_curve(self.outcome.stages)
            shares = {
                "reduction_strength": translate("Reduction strength μ"),
                "coverage": translate("Cases with no rival rule"),
            }
            yield Figure(
                theta_chart(curve, shares, options.theta, "%"), translate("Strength and coverage"), True
            )
            counts = {"final_rules": translate(STAGES["final"]), "conflicts": translate("Conflicts")}
            yield Figure(theta_chart(curve, counts, options.theta, ",d"), translate("Number of rules"), True)

    def _stages(self) -> Iterator[Block]:
        translate, outcome = self.wording.translate, self.outcome
        if outcome is None:
            yield Text(translate("This method has no coverage matrices."))
            return
        yield Figure(
            flow_chart(flow(outcome), stage_sizes(outcome), translate), translate("Where the records go")
        )
        yield Text(
            translate(
                "The reduction strength μ is {second:.3f} from the first degree to the second, and "
                "{third:.3f} from the second to the third. In a matrix, * is a value that is not needed "
                "and ? one still open."
            ).format(second=outcome.stages.reduction_strength, third=outcome.reduction_strength)
        )
        width = len(outcome.stages.reduct)
        for stage in ("pending", "first", "second", "third"):
            frame = matrix(outcome, stage, self.wording).frame
            yield Text(translate(STAGES[stage]), "heading")
            yield Grid(
                frame.head(MATRIX_ROWS).drop(columns=frame.columns[MATRIX_COLUMNS:width]), numbered=True
            )
            if len(frame) > MATRIX_ROWS or width > MATRIX_COLUMNS:
                yield self._excerpt(MATRIX_ROWS, len(frame), MATRIX_COLUMNS, width)

    @cached_property
    def _evidence(self) -> pd.DataFrame:
        return self._weighed(self.rules)

    def _weighed(self, rules: RuleSet) -> pd.DataFrame:
        return words.evidence_frame(rules, self._weigher.weigh(rules), self.wording)

    def _rules(self) -> Iterator[Block]:
        translate = self.wording.translate
        frame = words.worded_evidence(self._evidence, translate)
        frame.loc[self.rules.boundary, translate("Rule")] += f" ({translate('boundary rule')})"
        if self.review.verdicts:
            meanings = (rule.meaning for rule in self.rules)
            frame[translate("Verdict")] = words.outcome_texts(self.review, meanings, translate)
        yield Text(
            translate(
                "The p-value tests confidence against the base rate, corrected for every rule that a search "
                "could have tried. A rule is established at p ≤ 0.05. The interval is not so corrected, and "
                "confidence will be lower on new cases. An established rule shows an association, "
                "not a cause."
            ),
            "remark",
        )
        yield Grid(frame, numbered=True, tight=True)

    def _verdicts(self) -> Iterator[Block]:
        translate, review, cases = self.wording.translate, self.review, self._cases
        if not review.verdicts:
            yield Text(translate("Nobody has judged these rules."))
            return
        by_rule = (verdict for meaning in review.by_meaning for verdict in review.on(meaning))
        yield Grid(words.verdicts_frame(by_rule, self.wording))
        if len(accepted := cases.measure(cases.measurable(review.accepted)).by_support()):
            yield Text(translate("Accepted rules"), "heading")
            yield Grid(words.worded_evidence(self._weighed(accepted), translate), tight=True)
            both = cases.performance(self.rules), cases.performance(accepted)
            yield Grid(words.performance_frame(*both, cases.majority_share, translate))
        if (found := agreement(review)).pairs:
            yield Text(translate("Reviewers"), "heading")
            yield Text(words.agreement_text(found, translate))
            yield Grid(words.pairs_frame(found, translate))
            if found.differences:
                yield Text(translate("Where they differ"), "heading")
                differing = (verdict for rule in found.differences for verdict in review.on(rule.meaning))
                yield Grid(words.verdicts_frame(differing, self.wording))

    def _reproduction(self) -> Iterator[Block]:
        if self.origin.file:
            yield Text(
                self.wording.translate("Run this in the folder that holds {file}.").format(
                    file=self.origin.file
                )
            )
        yield Text(snippet(self.origin, self.options), "code")

    def _excerpt(self, most_rows: int, rows: int, most_attributes: int, attributes: int) -> Text:
        text = self.wording.translate(
            "Shown: {shown:,} of {rows:,} rows, {some:,} of {attributes:,} attributes."
        )
        counts = {"shown": min(most_rows, rows), "some": min(most_attributes, attributes)}
        return Text(text.format(rows=rows, attributes=attributes, **counts), "remark")
