"""The choices made in reading a file, for any page that takes one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from roughlab.tables.options import DEFAULT_MISSING, FORMATS, SEPARATORS, ReadOptions
from roughlab_app import state
from roughlab_app.i18n import _

ENCODINGS = ("utf_8", "utf_16", "gb18030", "big5", "shift_jis", "cp1252")


def show_reading_choices(
    key: str, options: ReadOptions, sheets: Sequence[str], on_change: Callable[[str, Any], None]
) -> None:
    """Show the `options` in force. `on_change` gets a field's name and its new value."""

    def tied(choice: str, value: Any) -> dict[str, Any]:
        return state.showing(f"{key}_{choice}", value, partial(on_change, choice))

    def choose(choice: str, label: str, usual: Sequence[str], help: str, **more: Any) -> None:
        value = getattr(options, choice)
        offered = list(dict.fromkeys([*usual, value] if value else usual))
        st.selectbox(
            label, offered, None, help=help, placeholder=_("Automatic"), **tied(choice, value), **more
        )

    separators = (_("Comma"), _("Tab"), _("Semicolon"), _("Vertical bar"), _("Spaces"))
    separator_names = dict(zip(SEPARATORS, separators, strict=False))
    with st.container(horizontal=True):
        if sheets:
            choose("sheet", _("Sheet"), sheets, _("The sheet that holds the table."))
        choose("format", _("Format"), FORMATS, _("Told from what is in the file, not from its name."))
        if not sheets:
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
            **tied("header", options.header),
        )
    marks = list(DEFAULT_MISSING if options.missing is None else options.missing)
    st.multiselect(
        _("Marks that mean “missing”"),
        list(dict.fromkeys([*marks, "?", "NA", "N/A", "None", "-"])),
        accept_new_options=True,
        placeholder=_("None"),
        help=_("An empty cell is always missing. Type a mark to add it."),
        **tied("missing", marks),
    )
