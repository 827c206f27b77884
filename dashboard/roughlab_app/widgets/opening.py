"""Opening a table: a file, pasted cells or an example, and the choices made in reading it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from roughlab.messages import RoughLabError
from roughlab.tables.build import with_roles
from roughlab.tables.options import EXTENSIONS, FORMATS, SEPARATORS, ReadOptions
from roughlab.tables.read import read_frame, read_table, sheet_names
from roughlab_app import state
from roughlab_app.i18n import _
from roughlab_app.keys import Key
from roughlab_app.widgets.feedback import show_error
from roughlab_app.widgets.status import analysis_title
from roughlab_app.widgets.text import escape
from roughlab_data.examples import EXAMPLES

ENCODINGS = ("utf_8", "utf_16", "gb18030", "big5", "shift_jis", "cp1252")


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
    with st.container(horizontal=True, vertical_alignment="center"):
        st.file_uploader(
            _("Upload a table"),
            EXTENSIONS,
            key="table_file",
            on_change=_open_file,
            label_visibility="collapsed",
            width="stretch",
        )
        with st.popover(_("Paste cells"), icon=":material/content_paste:"):
            st.text_area(
                _("Copy cells from a spreadsheet, with their header, and paste them here."), key="pasted"
            )
            st.button(_("Read these cells"), type="primary", key="read_pasted", on_click=_open_pasted)
        titles = {key: _(example.title) for key, example in EXAMPLES.items()}
        st.selectbox(
            _("Example"),
            titles,
            None,
            format_func=titles.__getitem__,
            placeholder=_("Or pick an example"),
            label_visibility="collapsed",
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


def show_reading_choices(upload: Upload) -> None:
    separators = (_("Comma"), _("Tab"), _("Semicolon"), _("Vertical bar"), _("Spaces"))
    separator_names = dict(zip(SEPARATORS, separators, strict=False))
    choose = partial(_choose, upload)
    with st.container(horizontal=True):
        if upload.sheets:
            choose("sheet", _("Sheet"), upload.sheets, _("The sheet that holds the table."))
        choose("format", _("Format"), FORMATS, _("Told from what is in the file, not from its name."))
        if not upload.sheets:
            encoding_help = _("Change this if the text looks garbled. You can type any encoding's name.")
            choose("encoding", _("Encoding"), ENCODINGS, encoding_help, accept_new_options=True)
            choose(
                "separator",
                _("Separator"),
                SEPARATORS,
                _("What stands between two cells."),
                format_func=lambda mark: separator_names.get(mark, mark),
            )
        choose("decimal", _("Decimal mark"), (".", ","), _("The mark in 3.5 or 3,5."))
        st.number_input(
            _("Header row"),
            min_value=0,
            value=None,
            placeholder=_("Automatic"),
            help=_("The row that holds the column names, or 0 if there is none."),
            **_tied(upload, "header", upload.options.header),
        )
    marks = list(upload.options.missing or ())
    st.multiselect(
        _("Marks that mean “missing”"),
        list(dict.fromkeys([*marks, "?", "NA", "N/A", "None", "-"])),
        accept_new_options=True,
        placeholder=_("None"),
        help=_("An empty cell is always missing. Type a mark to add it."),
        **_tied(upload, "missing", marks),
    )


def _choose(upload: Upload, choice: str, label: str, usual: Sequence[str], help: str, **more: Any) -> None:
    value = getattr(upload.options, choice)
    offered = list(dict.fromkeys([*usual, value] if value else usual))
    st.selectbox(
        label, offered, None, help=help, placeholder=_("Automatic"), **_tied(upload, choice, value), **more
    )


def _tied(upload: Upload, choice: str, value: Any) -> dict[str, Any]:
    return state.showing(f"read_{choice}", value, partial(_read_again, upload, choice))


def _show_refusal(upload: Upload, error: RoughLabError) -> None:
    show_error(error)
    with st.container(border=True):
        st.caption(
            _(
                "“{file}” was not opened, and “{table}” is still loaded. If the file was misread, change how:"
            ).format(file=escape(upload.name), table=escape(analysis_title()))
        )
        show_reading_choices(upload)
        if upload.columns:
            st.selectbox(
                _("Decision"),
                upload.columns,
                None,
                placeholder=_("Automatic"),
                help=_("The column that the rules predict."),
                **_tied(upload, "decision", upload.choices.get("decision")),
            )
        st.button(_("Dismiss"), on_click=st.session_state.pop, args=(Key.UPLOAD,))


def _open_file() -> None:
    if file := st.session_state["table_file"]:
        _read(Upload(file.name, file.getvalue()))


def _open_pasted() -> None:
    _read(Upload(_("Pasted cells"), st.session_state["pasted"].encode()))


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
