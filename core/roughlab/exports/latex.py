"""Rules as a LaTeX table."""

import re

from roughlab.rules.rule_set import RuleSet
from roughlab.rules.wording import ENGLISH, Wording

_ESCAPES = str.maketrans(
    {
        **{mark: f"\\{mark}" for mark in "&%$#_{}"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        "≤": r"$\leq$",
        "≥": r"$\geq$",
    }
)
_PREAMBLE = r"% Needs \usepackage{booktabs,longtable}; for Chinese also \usepackage{ctex}, with XeLaTeX."


def escape(text: str) -> str:
    """LaTeX that prints `text` as typed, on one line."""
    return re.sub("-(?=-)", "-{}", " ".join(text.split()).translate(_ESCAPES))


def to_latex(rules: RuleSet, wording: Wording = ENGLISH) -> str:
    """A `longtable` of every rule, to `\\input` into a document. A dagger marks a boundary rule."""
    translate = wording.translate
    headings = [
        translate("rule"),
        translate("conditions"),
        wording.rename(rules.decision_name),
        translate("support"),
        translate("confidence"),
        translate("coverage"),
    ]
    rows = [
        [
            f"{rule.Index}" + r"$^\dagger$" * rule.boundary,
            rf"\raggedright {escape(rule.conditions)}",
            escape(wording.value(rule.decision)),
            *(f"{measure:.3f}" for measure in (rule.support, rule.confidence, rule.coverage)),
        ]
        for rule in rules.to_frame(wording).itertuples()
    ]
    footnote = rf"\multicolumn{{6}}{{l}}{{$^\dagger$ {escape(translate('boundary'))}}} \\"
    lines = [
        _PREAMBLE,
        r"\begingroup\small\setlength{\tabcolsep}{4pt}",
        r"\begin{longtable}{@{}r p{\dimexpr0.85\linewidth-178pt} p{0.15\linewidth} r r r@{}}",
        r"\toprule",
        _row([escape(heading) for heading in headings]),
        r"\midrule",
        r"\endhead",
        *map(_row, rows),
        r"\bottomrule",
        *([footnote] if rules.boundary.any() else []),
        r"\end{longtable}",
        r"\endgroup",
    ]
    return "\n".join(lines) + "\n"


def _row(cells: list[str]) -> str:
    return " & ".join(cells) + r" \\"
