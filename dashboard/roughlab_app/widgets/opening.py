"""Opening a table: a file, pasted cells or an example."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from roughlab.messages import RoughLabError
from roughlab.tables.build import with_roles
from roughlab.tables.options import EXTENSIONS, ReadOptions
from roughlab.tables.read import read_frame, read_table, sheet_names
from roughlab_app import state
from roughlab_app.i18n import _
from roughlab_app.keys import Key
from roughlab_app.widgets.feedback import show_error
from roughlab_app.widgets.reading import show_reading_choices
from roughlab_app.widgets.status import analysis_title
from roughlab_app.widgets.text import escape
from roughlab_data.examples import EXAMPLES


@dataclass(frozen=True)
class Upload:
    """A file, kept so that it can be read again. `choices` are the user's own; `options` are all in force."""

    name: str
    content: bytes
    choices: Mapping[str, Any] = field(default_factory=dict)
    options: ReadOptions = field(default_factory=ReadOptions)
    sheets: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    error: RoughLabError | None = None


def show_sources() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.file_uploader(
            _("Upload a table"),
            EXTENSIONS,
            key="table_file",
            on_change=_open_file,
            help=_("CSV, Excel, Parquet, ARFF, KEEL, Orange, LERS, ISF or Rseslib: a row for each case."),
            width="stretch",
        )
        with st.popover(_("Paste cells"), icon=":material/content_paste:"):
            st.text_area(
                _("Copy cells from a spreadsheet, with their header, and paste them here."),
                help=_("Tabs, commas, semicolons or spaces may stand between the cells."),
                key="pasted",
            )
            st.button(_("Read these cells"), type="primary", key="read_pasted", on_click=_open_pasted)
        titles = {key: _(example.title) for key, example in EXAMPLES.items()}
        st.selectbox(
            _("Example"),
            titles,
            None,
            format_func=titles.__getitem__,
            placeholder=_("Or pick an example"),
            help=_("Tables that come with RoughLab. Your own stays on the Analyses page."),
            width=290,
            **state.showing("example", state.analysis().example, _open_example),
        )
    upload = current_upload()
    if upload and upload.error:
        _show_refusal(upload, upload.error)


def current_upload() -> Upload | None:
    """The file that the open table came from, or that was just refused."""
    upload = st.session_state.get(Key.UPLOAD)
    return upload if upload and (upload.error or upload.name == state.analysis().name) else None


def show_choices(upload: Upload) -> None:
    show_reading_choices("read", upload.options, upload.sheets, partial(_read_again, upload))


def _show_refusal(upload: Upload, error: RoughLabError) -> None:
    show_error(error)
    with st.container(border=True):
        st.caption(
            _(
                "“{file}” was not opened, and “{table}” is still loaded. If the file was misread, change how:"
            ).format(file=escape(upload.name), table=escape(analysis_title()))
        )
        show_choices(upload)
        if upload.columns:
            st.selectbox(
                _("Decision"),
                upload.columns,
                None,
                placeholder=_("Automatic"),
                help=_("The column that the rules predict."),
                **state.showing(
                    "read_decision", upload.choices.get("decision"), partial(_read_again, upload, "decision")
                ),
            )
        st.button(_("Dismiss"), on_click=st.session_state.pop, args=(Key.UPLOAD,))


def _open_file() -> None:
    if file := st.session_state["table_file"]:
        _read(Upload(file.name, file.getvalue()))


def _open_pasted() -> None:
    _read(Upload(_("Pasted cells"), st.session_state["pasted"].encode(), {"encoding": "utf_8"}))


def _open_example(key: str | None) -> None:
    if key:
        st.session_state.pop(Key.UPLOAD, None)
        state.open_example(key)


def _read_again(upload: Upload, choice: str, value: Any) -> None:
    choices = {**upload.choices, choice: value}
    if choice in ("sheet", "header", "separator", "format"):  # The columns may be others now.
        choices.pop("decision", None)
    before = state.analysis()
    _read(replace(upload, choices=choices))
    table = state.table()
    if (
        before.name == upload.name
        and choice != "decision"
        and table.frame.columns.equals(before.table.frame.columns)
    ):
        with suppress(RoughLabError):  # The columns are the same, so the choices about them still hold.
            table = with_roles(table, **state.roles(before.table))
            table = replace(table, notes=state.table().notes)
            state.keep(before)
            state.change_table(table)


def _read(upload: Upload) -> None:
    """Open the upload, or keep the table that is open and remember why."""
    try:
        table = read_table(upload.content, name=upload.name, **upload.choices)
    except RoughLabError as error:
        upload = _refused(upload, error)
    else:
        upload = replace(upload, options=table.options, error=None)
        state.open_table(table, upload.name)
    with suppress(RoughLabError):
        upload = replace(upload, sheets=sheet_names(upload.content))
    st.session_state[Key.UPLOAD] = upload


def _refused(upload: Upload, error: RoughLabError) -> Upload:
    """If the cells can be read, only their roles are at fault, and another decision may serve."""
    reading = {name: value for name, value in upload.choices.items() if name != "decision"}
    try:
        cells = read_frame(upload.content, name=upload.name, **reading)
    except RoughLabError:
        return replace(upload, options=ReadOptions(**reading), columns=(), error=error)
    return replace(upload, options=cells.options, columns=tuple(cells.frame.columns), error=error)
