"""Home: what RoughLab is for, and the way to the rules."""

from pathlib import Path

import streamlit as st

from roughlab_app.i18n import _
from roughlab_app.widgets.status import analysis_title
from roughlab_app.widgets.text import escape

PICTURE = Path(__file__).parents[1] / "assets" / "regions.svg"


def show_cards(heading: str, cards: dict[str, tuple[str, str]]) -> None:
    """For each page, its icon and what it is for."""
    with st.container(gap="xsmall"):
        st.markdown(f"**{heading}**")
        for column, (page, (icon, summary)) in zip(st.columns(len(cards)), cards.items(), strict=True):
            card = column.container(border=True, gap="xxsmall", height="stretch")
            card.page_link(f"app_pages/{page}.py", icon=f":material/{icon}:")
            card.caption(summary)


words, picture = st.columns([3, 2], gap="large", vertical_alignment="center")
with words:
    st.header(_("From a table to rules that you can read and check"), anchor=False)
    st.markdown(
        _(
            "RoughLab finds short if–then rules in a table of cases, using rough sets. "
            "Move two sliders, watch the rules form stage by stage, and see the evidence for each."
        )
    )
    with st.container(horizontal=True):
        if st.button(
            _("See the rules"),
            type="primary",
            icon=":material/arrow_forward:",
            key="see_rules",
        ):
            st.switch_page("app_pages/rules.py")
        if st.button(
            _("Open your own table"),
            help=_("Upload a file, or paste cells from a spreadsheet."),
            icon=":material/upload:",
        ):
            st.switch_page("app_pages/data.py")
    st.caption(_("“{table}” is open and ready to explore.").format(table=escape(analysis_title())))
with picture, st.container(gap="xsmall"):
    st.image(PICTURE.read_text(encoding="utf-8"), width=360)
    st.caption(
        _("A class (the line) as blocks of like cases see it: :blue[**in**], :orange[**in doubt**], or out.")
    )

steps = {
    "data": _("Upload, paste or pick a table, and say which column to predict."),
    "discretise": _("Cut numbers into levels such as low, medium and high."),
    "attributes": _("Set the certainty α and see which attributes are enough."),
    "coverage": _("Set θ and follow each record through the matrices."),
    "rules": _("Read the rules, with the cases for and against each."),
}
uses = {
    "learn": ("school", _("Follow each method by hand, on a small table.")),
    "recipes": ("soup_kitchen", _("Turn recipes into a table of the five natures.")),
    "evaluate": ("fact_check", _("Compare methods on rows that they have not seen.")),
    "review": ("how_to_vote", _("Accept, reject or doubt each rule, and keep the verdicts.")),
    "report": ("description", _("Hand in the whole analysis as one page.")),
    "diet_plan": ("restaurant", _("Plan days that balance nine nutrients.")),
}
show_cards(_("Five steps"), {page: (f"counter_{n}", text) for n, (page, text) in enumerate(steps.items(), 1)})
show_cards(_("Also here"), uses)
