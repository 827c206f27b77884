"""Analyses: reopen, rename, share, export, import and delete what is saved."""

import math
from datetime import timedelta
from functools import partial

import streamlit as st

from roughlab.store.analysis_file import EXTENSION, analysis_bytes
from roughlab.store.saved import LONGEST_NAME, Entry
from roughlab_app import saving, state
from roughlab_app.i18n import _
from roughlab_app.visitor import is_on_network, shared_address
from roughlab_app.widgets.feedback import attempt, show_refusal
from roughlab_app.widgets.status import title_of
from roughlab_app.widgets.text import escape, file_name

ON_A_PAGE = 8


def button(label: str, key: str, action: partial, primary: bool = False) -> None:
    st.button(label, key=key, type="primary" if primary else "secondary", on_click=attempt, args=(action,))


def import_file() -> None:
    if file := st.session_state["analysis_file"]:
        saving.import_file(file.getvalue())


def exported(entry: Entry) -> bytes:
    latest, content = store.load(entry.id)
    return analysis_bytes(content, store.review(latest))


def show_rename(entry: Entry) -> None:
    key = f"name_{entry.id}"
    with st.popover(_("Rename"), type="tertiary"), st.form(f"renaming_{entry.id}", border=False):
        st.text_input(_("Name"), title_of(entry), max_chars=LONGEST_NAME, key=key)
        rename = partial(attempt, lambda: saving.rename(entry, st.session_state[key]))
        st.form_submit_button(_("Rename"), type="primary", key=f"rename_{entry.id}", on_click=rename)


def show_sharing(entry: Entry) -> None:
    with st.popover(_("Share"), type="tertiary"), st.container(width=460):
        st.caption(
            _("Whoever has the link sees the table, settings and food corrections, and can add verdicts.")
        )
        if not is_on_network():
            st.caption(_("The link works on other computers once RoughLab is started with `--host`."))
        if entry.link:
            st.container(key="share_link").code(shared_address(entry.link), None, wrap_lines=True)
            button(_("Stop sharing"), f"unshare_{entry.id}", partial(store.stop_sharing, entry.id))
        else:
            button(_("Make a link"), f"share_{entry.id}", partial(store.share, entry.id), primary=True)


def show_deletion(entry: Entry) -> None:
    delete = partial(saving.delete, entry)
    if not entry.is_own:
        st.button(_("Leave"), type="tertiary", key=f"delete_{entry.id}", on_click=attempt, args=(delete,))
        return
    with st.popover(_("Delete"), type="tertiary", key=f"deleting_{entry.id}"):
        warning = _("This deletes the table, its settings and its verdicts ({count:,}). It cannot be undone.")
        st.markdown(warning.format(count=entry.verdicts))
        button(_("Delete for good"), f"delete_{entry.id}", delete, primary=True)


def show_entry(entry: Entry, is_open: bool) -> None:
    changed = entry.changed_at - timedelta(minutes=st.context.timezone_offset or 0)
    badges = {_("open now"): is_open, _("shared"): entry.link, _("shared with you"): not entry.is_own}
    details = _("Rows: {rows:,} · verdicts: {verdicts:,} · changed {time}").format(
        rows=entry.rows, verdicts=entry.verdicts, time=f"{changed:%Y-%m-%d %H:%M}"
    )
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"entry_{entry.id}"):
        shown = " ".join(f":primary-badge[{text}]" for text, applies in badges.items() if applies)
        st.markdown(f"**{escape(title_of(entry))}** {shown}  \n:gray[:small[{details}]]", width="stretch")
        if not is_open:
            button(_("Open"), f"open_{entry.id}", partial(saving.open_saved, entry.id))
        if entry.is_own:
            show_rename(entry)
            show_sharing(entry)
        st.download_button(
            _("Export"),
            partial(exported, entry),
            file_name(title_of(entry), EXTENSION),
            "application/zip",
            type="tertiary",
            key=f"export_{entry.id}",
            on_click="ignore",
        )
        show_deletion(entry)


def show_open_analysis() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if saver.entry is None and not saver.problem:
            text = _("“{name}” is an example. It is saved here from its first verdict or edit.")
            st.markdown(text.format(name=escape(title_of(state.analysis()))), width="stretch")
            button(_("Save it now"), "save_now", partial(saving.save_now))
        elif count := saver.corrections_to_offer():
            text = _("The open analysis carries food corrections that you do not have: {count:,}.")
            st.markdown(text.format(count=count), width="stretch")
            button(_("Add them to mine"), "use_corrections", partial(saving.use_carried_corrections))


if not saving.has_store():
    st.stop()  # The frame has said why.
with saving.autosave() as saver:
    store = saver.store
if is_on_network():
    st.caption(
        _("Your work is saved on the server as it changes, for this browser alone. Export it to keep a copy.")
    )
else:
    st.caption(_("Your work is saved as it changes, in {path}.").format(path=escape(store.database.path)))
with st.container():
    show_refusal()
    show_open_analysis()

entries = store.entries()
pages = math.ceil(len(entries) / ON_A_PAGE)
listing = st.container(gap="xsmall")
first = ON_A_PAGE * (st.pagination(pages, key=f"analyses_page_of_{pages}") - 1 if pages > 1 else 0)
with listing:
    for entry in entries[first : first + ON_A_PAGE]:
        show_entry(entry, is_open=saver.entry is not None and saver.entry.id == entry.id)
    if not entries:
        st.info(_("Nothing is saved yet. Open a table of your own, or judge a rule."))
st.file_uploader(
    _("Import an exported analysis"),
    [EXTENSION],
    help=_("It is added as a new analysis; nothing here is replaced."),
    key="analysis_file",
    on_change=attempt,
    args=(import_file,),
)
