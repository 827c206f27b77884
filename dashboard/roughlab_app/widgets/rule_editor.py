"""Writing a rule from menus."""

import streamlit as st

from roughlab.rules.rule import Rule
from roughlab_app import results, reviewing
from roughlab_app.i18n import _, language
from roughlab_app.views.levels import level_texts


def edit_rule(start: Rule | None, key: str) -> Rule | None:
    """Draw the menus, at first as in `start`, and return the rule that they spell, measured.

    A condition of `start` keeps its own cut points; others take those of the Discretise page.
    """
    cases, wording = reviewing.cases(), results.wording()
    given = {condition.attribute: condition for condition in (start.conditions if start else ())}
    scales = {scale.name: scale for scale in cases.discrete.scales} | {
        name: c.scale for name, c in given.items()
    }
    key = f"{key}_{hash(results.discrete_key())}_{language()}"  # Level numbers mean nothing on other cuts.
    names = st.multiselect(
        _("If"),
        list(scales),
        list(given),
        format_func=wording.rename,
        placeholder=_("Choose the attributes that the rule looks at"),
        help=_("All the conditions must hold. To change where a level starts, use the Discretise page."),
        key=f"{key}_attributes",
    )
    levels = {}
    for name in names:
        texts = level_texts(scales[name], wording)
        label, menu = st.columns([1, 3], vertical_alignment="center")
        label.text(_("{attribute} is").format(attribute=wording.rename(name)))
        levels[scales[name]] = menu.multiselect(
            _("Levels"),
            range(len(texts)),
            [level for level in given[name].levels if level < len(texts)] if name in given else None,
            format_func=texts.__getitem__,
            placeholder=_("Choose one level or more"),
            label_visibility="collapsed",
            wrap=True,
            key=f"{key}_levels_{name}",
        )
    classes = cases.discrete.classes
    decision = st.selectbox(
        _("Then"),
        range(len(classes)),
        classes.index(start.decision) if start and start.decision in classes else 0,
        format_func=lambda number: wording.value(classes[number]),
        help=_("What the rule says of the cases that match."),
        key=f"{key}_decision",
    )
    return cases.write(levels, classes[decision]) if any(levels.values()) else None
