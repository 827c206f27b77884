"""Models, rules and conditions as versioned JSON. Loading one runs no code."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, fields
from itertools import pairwise
from math import isfinite
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from roughlab.arrays import Floats
from roughlab.discretize.scale import Scale
from roughlab.messages import Note, RoughLabError
from roughlab.rules.rule import Condition, Rule
from roughlab.rules.rule_set import RuleSet

if TYPE_CHECKING:
    from roughlab.classifiers.base import RuleClassifier
    from roughlab.classifiers.saved import SavedClassifier

FORMAT = "roughlab-model"
VERSION = 1

Json = dict[str, Any]
Source = str | PathLike[str] | bytes


def save_model(model: "RuleClassifier | RuleSet", path: str | PathLike[str]) -> None:
    """Save a fitted classifier, or a rule set."""
    Path(path).write_bytes(model_bytes(model))


def model_bytes(model: "RuleClassifier | RuleSet", columns: Sequence[Any] | None = None) -> bytes:
    """What `save_model` writes. `columns` lets the loaded model take arrays too; a classifier knows them."""
    if not isinstance(model, RuleSet):
        if not hasattr(model, "rules_"):
            raise RoughLabError("not_fitted", "Only a fitted RoughLab classifier or its rules can be saved.")
        columns, model = model._columns, model.rules_
    document = {
        "format": FORMAT,
        "version": VERSION,
        "columns": None if columns is None else [_stored(name) for name in columns],
        **_rule_set_to_json(model),
    }
    return json.dumps(document, ensure_ascii=False).encode() + b"\n"


def load_model(source: Source) -> "SavedClassifier":
    """A fitted classifier that predicts exactly as the saved model did. `source` is a path or its bytes."""
    from roughlab.classifiers.saved import SavedClassifier  # scikit-learn is slow to load.

    with _damage_named():
        document = _document(source)
        return SavedClassifier.of(_rule_set_from_json(document), _loaded(document["columns"]))


def load_rules(source: Source) -> RuleSet:
    """The rules of a saved model."""
    with _damage_named():
        return _rule_set_from_json(_document(source))


def condition_to_json(condition: Condition) -> Json:
    """A value that `json.dumps` takes. Whoever stores it gives it a version."""
    return {"scale": _scale_to_json(condition.scale), "levels": [int(level) for level in condition.levels]}


def condition_from_json(stored: Mapping[str, Any]) -> Condition:
    return _condition(_scale_from_json(stored["scale"]), stored["levels"])


def rule_to_json(rule: Rule) -> Json:
    """A value that `json.dumps` takes. Whoever stores it gives it a version."""
    plain = {f.name: _stored(getattr(rule, f.name)) for f in fields(rule) if f.name != "conditions"}
    return {"conditions": [condition_to_json(condition) for condition in rule.conditions]} | plain


def rule_from_json(stored: Mapping[str, Any]) -> Rule:
    plain = {name: _loaded(value) for name, value in stored.items() if name != "conditions"}
    return Rule(tuple(map(condition_from_json, stored["conditions"])), **plain)


@contextmanager
def _damage_named() -> Iterator[None]:
    try:
        yield
    except RoughLabError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError) as error:
        raise RoughLabError("not_a_model", "This file is not a RoughLab model, or it is damaged.") from error


def _require(holds: Any) -> None:
    if not holds:
        raise ValueError("the parts of the model do not fit together")


def _document(source: Source) -> Json:
    document = json.loads(source if isinstance(source, bytes) else Path(source).read_bytes())
    if "format" not in document and "version" in document:
        raise RoughLabError(
            "results_not_model", "This file holds exported results, not a model. Save the model itself."
        )
    _require(document["format"] == FORMAT)
    if document["version"] > VERSION:
        raise RoughLabError("newer_model", "This model was saved by a newer RoughLab. Please upgrade.")
    return document


def _rule_set_to_json(rules: RuleSet) -> Json:
    scales = {scale: index for index, scale in enumerate(dict.fromkeys(c.scale for c in rules.conditions))}
    parts = (rules.members, rules.decisions, rules.counts, rules.boundary, rules.strength)
    return {
        "decision": rules.decision_name,
        "classes": _stored(rules.classes),
        "class_weights": rules.class_weights.tolist(),
        "fallback": rules.fallback.tolist(),
        "notes": [str(note) for note in rules.notes],
        "scales": [_scale_to_json(scale) for scale in scales],
        "conditions": [{"scale": scales[c.scale], "levels": _stored(c.levels)} for c in rules.conditions],
        "rules": [
            {
                "if": [member for member in members if member >= 0],
                "then": decision,
                "counts": counts,
                "boundary": boundary,
                "strength": _stored(strength),
            }
            for members, decision, counts, boundary, strength in zip(
                *(part.tolist() for part in parts), strict=True
            )
        ],
    }


def _rule_set_from_json(document: Json) -> RuleSet:
    classes, rules = _loaded(document["classes"]), document["rules"]
    _require(all(isinstance(name, str | int | float) for name in classes))
    scales = dict(enumerate(map(_scale_from_json, document["scales"])))
    conditions = tuple(_condition(scales[c["scale"]], c["levels"]) for c in document["conditions"])
    members = np.full((len(rules), max((len(rule["if"]) for rule in rules), default=0)), -1, np.int32)
    for row, rule in zip(members, rules, strict=True):
        _require(all(0 <= member < len(conditions) for member in rule["if"]))
        _require(0 <= rule["then"] < len(classes))
        row[: len(rule["if"])] = rule["if"]
    class_weights, fallback = _weights([document["class_weights"], document["fallback"]], len(classes))
    _require(class_weights.sum() > 0)
    return RuleSet(
        decision_name=str(document["decision"]),
        classes=classes,
        class_weights=class_weights,
        conditions=conditions,
        members=members,
        decisions=np.array([rule["then"] for rule in rules], np.intp),
        counts=_weights([rule["counts"] for rule in rules], len(classes)),
        boundary=np.array([bool(rule["boundary"]) for rule in rules], bool),
        strength=np.array([float(_loaded(rule["strength"])) for rule in rules]),
        fallback=fallback,
        notes=tuple(Note("saved_note", "When it was saved: {text}", text=text) for text in document["notes"]),
    )


def _weights(rows: list[list[float]], n_classes: int) -> Floats:
    weights = np.array(rows, float).reshape(len(rows), n_classes)
    _require(np.isfinite(weights).all())
    return weights


def _condition(scale: Scale, levels: Sequence[int]) -> Condition:
    _require(levels and all(low < high for low, high in pairwise([-1, *levels, scale.unseen_level + 1])))
    return Condition(scale, tuple(map(int, levels)))


def _scale_to_json(scale: Scale) -> Json:
    return {name: _stored(value) for name, value in asdict(scale).items()}


def _scale_from_json(stored: Mapping[str, Any]) -> Scale:
    scale = Scale(**{name: _loaded(value) for name, value in stored.items()})
    _require(isinstance(scale.values, tuple) and isinstance(scale.level_names, tuple))
    _require(isinstance(scale.has_missing, bool))
    _require(all(isinstance(text, str) for text in (scale.unit, *scale.level_names)))
    _require(all(isfinite(number) for number in (scale.unit_size, *(scale.cuts or ()))))
    _require(scale.cuts is None or (not scale.values and scale.cuts == tuple(sorted(scale.cuts))))
    _require(len(scale.level_names) in (0, scale.missing_level))
    _require(scale.fill_level is None or scale.fill_level in range(scale.missing_level))
    return scale


def _stored(value: Any) -> Any:
    """A name, a cell or a tuple of them. JSON has no infinity, so that becomes an object."""
    if isinstance(value, tuple):
        return [_stored(part) for part in value]
    value = value.item() if isinstance(value, np.generic) else value
    if not isinstance(value, str | int | float | None):
        raise RoughLabError(
            "unsavable_name", "“{name}” cannot be saved in a model. Make it text first.", name=str(value)
        )
    return {"float": str(value)} if isinstance(value, float) and not isfinite(value) else value


def _loaded(stored: Any) -> Any:
    if isinstance(stored, list):
        return tuple(map(_loaded, stored))
    return float(stored["float"]) if isinstance(stored, dict) else stored
