"""`roughlab`: start the dashboard."""

import argparse
import contextlib
import os
import socket
from pathlib import Path

from streamlit import net_util
from streamlit.web import cli as streamlit_cli

from roughlab.tables.limits import lower_limits

PACKAGE = Path(__file__).parents[1]
LOOPBACK = ("127.0.0.1", "localhost")
EVERYWHERE = ("0.0.0.0", "::")
SHARED_UPLOAD_MB, SHARED_UNPACKED_MB = 20, 100
SHARED_COLUMNS, SHARED_CELLS = 1000, 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: the first free port from 8501")
    parser.add_argument(
        "--host",
        nargs="?",
        default=LOOPBACK[0],
        const=EVERYWHERE[0],
        help="open the dashboard to the network, on this address or on all (default: this computer only)",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def streamlit_options(arguments: argparse.Namespace) -> dict[str, object]:
    options: dict[str, object] = {"server.address": arguments.host, "server.headless": arguments.no_browser}
    if arguments.port is not None:
        options["server.port"] = arguments.port
    if arguments.host not in LOOPBACK:
        options["server.allowedHosts"] = "*"
        options["server.maxUploadSize"] = SHARED_UPLOAD_MB
        # Without an address to print, Streamlit asks an outside host for one.
        options["browser.serverAddress"] = (
            socket.gethostname() if arguments.host in EVERYWHERE else arguments.host
        )
    return options


def forgo_address_lookups() -> None:
    """When a page of another origin connects, Streamlit asks an outside host whether that origin is this
    machine. No option stops it, and our own pages always come from the address that they connect to."""
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]


def run(arguments: argparse.Namespace) -> None:
    options = [f"--{name}={value}" for name, value in streamlit_options(arguments).items()]
    if arguments.host not in LOOPBACK:
        lower_limits(SHARED_UNPACKED_MB * 2**20, SHARED_COLUMNS, SHARED_CELLS)
    # A wheel keeps the configuration beside the script; a checkout keeps it at its root.
    home = PACKAGE if (PACKAGE / ".streamlit").is_dir() else PACKAGE.parents[1]
    if folder := os.environ.get("ROUGHLAB_HOME"):
        os.environ["ROUGHLAB_HOME"] = str(Path(folder).resolve())
    forgo_address_lookups()
    with contextlib.chdir(home):
        streamlit_cli.main(["run", str(PACKAGE / "app.py"), *options], prog_name="roughlab")
