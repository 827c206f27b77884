"""The few things that Streamlit's theme and labels cannot set."""

import json

import streamlit as st

from roughlab_app.i18n import _

# An uploader's own words are English only, so they are hidden and ours drawn in their place.
# A grid's own download would give one page as if it were all, with formulas left live.
# A chart's toolbar is moved off our Save menu.
# The strip that held a progress bar would stay, and cover the foot of the window.
_STYLE = """<style>
[data-testid=stFileUploaderDropzone] button p,
[data-testid=stFileUploaderDropzoneInstructions] span {{ font-size: 0; }}
[data-testid=stFileUploaderDropzone] button p::after {{ content: {button}; font-size: 0.875rem; }}
[data-testid=stFileUploaderDropzoneInstructions] span::after {{ content: {hint}; font-size: 0.875rem; }}
[class*=st-key-grid_] [data-testid=stElementToolbar],
[data-testid=stElementToolbarButton]:has([aria-label="Download as CSV"]) {{ display: none; }}
[class*=st-key-][class*=_chart] [data-testid=stElementToolbar] {{ top: -0.5rem !important; }}
[data-testid=stBottom]:not(:has([data-testid=stProgress])) {{ display: none; }}
[data-testid=stCaptionContainer] {{ opacity: 0.78; }}
</style>"""


def apply_style() -> None:
    words = {"button": _("Choose a file"), "hint": _("or drop one here")}
    st.html(_STYLE.format(**{name: json.dumps(text, ensure_ascii=False) for name, text in words.items()}))
