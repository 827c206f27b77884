"""Report: the whole analysis as one file to print or hand in."""

import streamlit as st

from roughlab.methods import COVERAGE_METHODS
from roughlab.store.analysis_file import EXTENSION, analysis_bytes
from roughlab_app import results, saving, state
from roughlab_app.autosave import content_of, is_bundled
from roughlab_app.caching import cached
from roughlab_app.i18n import _, language
from roughlab_app.report import snippet
from roughlab_app.report.report import Report
from roughlab_app.widgets.opening import current_upload
from roughlab_app.widgets.status import analysis_title
from roughlab_app.widgets.text import file_name
from roughlab_data.examples import EXAMPLES

LONGEST_PREVIEW = 3_000_000

analysis, review, title = state.analysis(), saving.review(), analysis_title()
analysis_file = file_name(title, EXTENSION)


def find_origin() -> snippet.Origin:
    if analysis.example and is_bundled(analysis):
        return snippet.from_example(analysis.example)
    upload = current_upload()
    is_file = upload and not upload.error and "." in upload.name  # Pasted cells are in no file.
    read = (
        upload
        and is_file
        and snippet.from_upload(upload.name, upload.content, upload.choices, analysis.table)
    )
    return read or snippet.from_analysis_file(analysis_file)


example = EXAMPLES.get(analysis.example or "")
report = Report(
    title,
    analysis.table,
    cached("origin", (analysis.table.digest, title), find_origin),
    results.options(),
    results.rules(),
    results.outcome() if analysis.settings.method in COVERAGE_METHODS else None,
    results.wording(),
    language(),
    review,
    _(example.credit) if example else "",
)
key = analysis.table.digest, analysis.settings, title, language(), review.verdicts
html = results.cached_job("report", key, _("Writing the report…"), report.html, keep=1)

with st.container(horizontal=True, vertical_alignment="center"):
    st.download_button(
        _("Download the report"),
        html.encode,
        file_name(title, "html"),
        "text/html",
        type="primary",
        icon=":material/download:",
        key="download_report",
        on_click="ignore",
    )
    st.download_button(
        _("Download the analysis"),
        lambda: analysis_bytes(content_of(analysis), review),
        analysis_file,
        "application/zip",
        help=_("The table, settings and verdicts in one file, for the Analyses page or the report's Python."),
        key="download_analysis",
        on_click="ignore",
    )
    st.caption(
        _("One file that opens in any browser, with no internet. Print it there for paper or PDF."),
        width="stretch",
    )
if len(html) <= LONGEST_PREVIEW:
    # In a frame, the report's own links would load the dashboard instead.
    st.iframe(html.replace("<nav>", "<nav hidden>", 1), height=520, alt=_("Report"))
