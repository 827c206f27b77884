"""Keeps one window's analysis in step with the store. It draws nothing."""

import json
from dataclasses import replace
from typing import Any

from roughlab.messages import Message, Note, RoughLabError
from roughlab.store.encoding import damage_named
from roughlab.store.saved import Content, Entry
from roughlab.store.store import Store
from roughlab.tcm.corrections import NO_CORRECTIONS, Corrections
from roughlab_app.settings import Settings
from roughlab_app.state import Analysis
from roughlab_data.examples import EXAMPLES


def analysis_of(content: Content) -> Analysis:
    with damage_named():
        return Analysis(
            content.name,
            content.table,
            Settings.from_json(content.settings),
            content.example if content.example in EXAMPLES else None,
            corrections_of(content.corrections),
        )


def content_of(analysis: Analysis) -> Content:
    settings, corrections = analysis.settings.to_json(), _as_stored(analysis.corrections)
    return Content(analysis.name, analysis.table, settings, corrections, analysis.example)


def _as_stored(corrections: Corrections) -> Any:
    return json.loads(corrections.to_json()) if corrections else None


def _corrected(corrections: Corrections) -> set[tuple[str, ...]]:
    return {
        *(("food", food.id) for food in corrections.foods),
        *(("weight", each.food_id, each.unit) for each in corrections.weights),
        *(("skipped", name) for name in corrections.skipped),
    }


def _differs(one: Analysis, other: Analysis) -> bool:
    return (one.settings, one.corrections) != (other.settings, other.corrections)


def corrections_of(stored: Any) -> Corrections:
    return NO_CORRECTIONS if stored is None else Corrections.from_json(json.dumps(stored))


def is_bundled(analysis: Analysis) -> bool:
    return analysis.example is not None and EXAMPLES[analysis.example].load().digest == analysis.table.digest


class Autosave:
    """An analysis is saved once it has a table of its own; a bundled example waits for its first verdict.

    Food corrections are the visitor's and outlast any analysis. Each analysis also carries those that were
    in force when it was made or last corrected, for whoever it is handed to.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self.entry: Entry | None = None
        self.problem: RoughLabError | None = None
        """Why the analysis is not being saved."""
        self.notes: list[Message] = []
        """What to tell the visitor, once."""
        self.kept = store.belongings()
        self.corrections = corrections_of(self.kept.get("corrections"))
        self.carried = self.corrections
        self._followed: Analysis | None = None

    def follow(self, analysis: Analysis) -> Analysis:
        """Save what has changed. Returns the analysis to go on with: this, or a saved one of its table."""
        before = self._followed
        if analysis is before:
            return analysis
        failure = None
        if analysis.corrections != self.corrections:
            self.corrections = self.carried = analysis.corrections
            try:
                self._keep_corrections()
            except RoughLabError as error:
                failure = error
            analysis = replace(analysis, corrections=self.corrections)
        try:
            if before is None or analysis.lineage is not before.lineage:
                analysis = self._start(analysis)
            elif analysis.table.digest != before.table.digest:
                analysis = self._follow_table(analysis)
            elif self.entry and self.entry.is_own and not self.problem and _differs(analysis, before):
                self.entry = self.store.update(self.entry, self.content(analysis))
            if before or self.entry:
                self._keep_place(analysis)
        except RoughLabError as error:
            failure = error
        self._followed, self.problem = analysis, failure or self.problem
        return analysis

    def open(self, id: str) -> Analysis:
        entry, content = self.store.load(id)
        saved = analysis_of(content)
        self.entry, self.problem, self.carried = entry, None, saved.corrections
        self._followed = replace(saved, corrections=self.corrections)
        self._keep_place(self._followed)
        return self._followed

    def save(self, analysis: Analysis) -> Entry:
        """Save now, on purpose: over another window's settings, or anew if the saved one is gone."""
        self._keep_corrections()
        same = self.entry and (self.entry.id, self.entry.digest)
        latest = next((each for each in self.store.entries() if (each.id, each.digest) == same), None)
        if latest is None:
            latest = self.store.create(self.content(analysis))
        elif latest.is_own:
            latest = self.store.update(latest, self.content(analysis))
        self.entry, self.problem = latest, None
        self._keep_place(analysis)
        return latest

    def content(self, analysis: Analysis) -> Content:
        return content_of(replace(analysis, corrections=self.carried))

    def corrections_to_offer(self) -> int:
        """How many things the open analysis corrects that the visitor has not."""
        return len(_corrected(self.carried) - _corrected(self.corrections))

    def keep(self, name: str, value: Any) -> None:
        if self.kept.get(name) != value:
            self.store.keep(name, value)
            self.kept[name] = value

    def _start(self, analysis: Analysis) -> Analysis:
        self.entry, self.problem, self.carried = None, None, analysis.corrections
        known = self.store.find(analysis.table)
        if known and (known.verdicts or known.link or known.example or known.name == analysis.name):
            return self._carry_on(known, analysis)
        if not is_bundled(analysis):
            self.entry = self.store.create(self.content(analysis))
        return analysis

    def _follow_table(self, analysis: Analysis) -> Analysis:
        left = self.entry
        self.entry = self.problem = None  # Whatever fails below, no verdict may land on the table before.
        known = self.store.find(analysis.table)
        if known and known.verdicts:
            return self._carry_on(known, analysis)
        if left and left.is_own:
            try:
                self.entry = self.store.update(left, self.content(analysis), table_changed=True)
                return analysis
            except RoughLabError as error:
                if error.code not in ("table_judged", "conflict", "no_such_analysis"):
                    raise
        if left:
            self.notes.append(
                Note(
                    "table_forked",
                    "The changed table is a new analysis. The earlier one and its verdicts are kept.",
                )
            )
        self.entry = self.store.create(self.content(analysis))
        return analysis

    def _carry_on(self, known: Entry, analysis: Analysis) -> Analysis:
        saved = self.open(known.id)
        self.notes.append(
            Note("carrying_on", "You have worked on this table before. Carrying on from there.")
        )
        return replace(saved, table=analysis.table)  # The same cells, with the notes from reading them.

    def _keep_corrections(self) -> None:
        """If another window has corrected the foods meanwhile, its corrections stand and ours are refused."""
        stored = _as_stored(self.corrections)
        if stored == self.kept.get("corrections"):
            return
        try:
            self.store.keep("corrections", stored, replaces=self.kept.get("corrections"))
        except RoughLabError as error:
            if error.code != "conflict":
                raise
            stored = self.store.belongings().get("corrections")
            self.corrections = self.carried = corrections_of(stored)
            self.notes.append(error)
        self.kept["corrections"] = stored

    def _keep_place(self, analysis: Analysis) -> None:
        if self.entry:
            self.keep("place", {"analysis": self.entry.id})
        elif is_bundled(analysis):
            self.keep("place", {"example": analysis.example, "settings": analysis.settings.to_json()})
