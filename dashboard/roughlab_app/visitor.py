"""Whose saved work a browser may see."""

import hashlib
import re
import secrets
from functools import cache
from urllib.parse import urlencode, urljoin, urlsplit

import streamlit as st

from roughlab.store.database import Database, default_path
from roughlab.store.limits import CLASSROOM
from roughlab.store.store import Store
from roughlab_app.cli.dashboard import LOOPBACK
from roughlab_app.keys import Key

COOKIE = "roughlab_visitor"
COOKIE_SECONDS = 400 * 86400  # The longest that browsers allow. Each visit renews it.

_database = cache(Database)


def is_on_network() -> bool:
    return st.get_option("server.address") not in LOOPBACK


def visitor_store() -> Store:
    """On this computer alone, everything. On the network, what belongs to this browser's secret."""
    database = _database(default_path())
    if not is_on_network():
        return Store(database)
    # Only the hash is stored, so a copy of the store lets nobody pose as a visitor.
    return Store(database, hashlib.sha256(_secret().encode()).hexdigest(), CLASSROOM)


def shared_address(link: str) -> str:
    """Where others open an analysis. A teacher's own "localhost" would lead them nowhere."""
    here = urlsplit(urljoin(st.context.url or "", f"review?{urlencode({'share': link})}"))
    if is_on_network() and here.hostname in LOOPBACK:
        here = here._replace(
            netloc=here.netloc.replace(here.hostname, st.get_option("browser.serverAddress"))
        )
    return here.geturl()


def set_cookie() -> None:
    """Streamlit can read cookies but not set them."""
    if is_on_network():
        cookie = f"{COOKIE}={_secret()}; max-age={COOKIE_SECONDS}; path=/; samesite=lax"
        hidden = "<style>[data-testid=stElementContainer]:has(#cookie) { display: none; }</style>"
        st.html(
            f'<div id="cookie">{hidden}</div><script>document.cookie = "{cookie}"</script>',
            unsafe_allow_javascript=True,
        )


def _secret() -> str:
    if Key.VISITOR not in st.session_state:
        sent = str(st.context.cookies.get(COOKIE, ""))
        st.session_state[Key.VISITOR] = sent if re.fullmatch("[0-9a-f]{64}", sent) else secrets.token_hex(32)
    return st.session_state[Key.VISITOR]
