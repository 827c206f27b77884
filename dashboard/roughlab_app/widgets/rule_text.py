"""One rule in Markdown, with its evidence."""

from roughlab.rules.rule import Rule
from roughlab.rules.wording import Wording
from roughlab_app.i18n import _
from roughlab_app.widgets.text import escape


def marked_sides(rule: Rule, wording: Wording) -> tuple[str, str]:
    """The conditions and the decision."""
    conditions = wording.premise([f"**{escape(wording.condition(each))}**" for each in rule.conditions])
    return conditions, f":primary-background[**{escape(wording.value(rule.decision))}**]"


def rule_markdown(number: int, rule: Rule, wording: Wording) -> str:
    conditions, decision = marked_sides(rule, wording)
    sentence = _("Rule {number}: if {conditions}, then {decision}").format(
        number=number, conditions=conditions, decision=decision
    )
    evidence = _(
        "{correct:,.10g} of {matched:,.10g} matching cases agree. The base rate is {base:.0%}."
    ).format(matched=rule.matched, correct=rule.correct, base=rule.class_weight / rule.total_weight)
    return f"{sentence}  \n:small[:gray[{evidence}]]"
