"""A visitor who speaks Streamlit's websocket protocol: thirty browsers would swamp the server's machine."""

import time
from contextlib import contextmanager

import pyarrow as pa
import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect

from tests.browser import driving

PATIENCE_SECONDS = 90


@contextmanager
def classroom(folder):
    """Run `roughlab --host` on loopback. Yields its address and its process."""
    host = driving.SHARED
    port = driving.free_port(host)
    command = [driving.ROUGHLAB, "--no-browser", "--host", host, "--port", str(port)]
    with driving.serving(command, port, folder, host) as process:
        yield f"{host}:{port}", process


@contextmanager
def open_window(address):
    # With a bounded queue, a window that is not being read would stop answering the server's pings.
    options = {"proxy": None, "max_size": None, "max_queue": None, "ping_interval": None}
    with connect(f"ws://{address}/_stcore/stream", **options) as socket:
        yield Window(address, socket)


class Window:
    """One browser window. `elements` holds what the latest run drew."""

    def __init__(self, address, socket):
        self.elements = []
        self._address, self._socket = address, socket
        self._session = self.page = ""

    def go(self, page):
        self.page = page
        self.ask()
        self.wait()

    def ask(self, key=None, **value):
        """Start a run, with a new value for the widget that has this key."""
        message = BackMsg()
        message.rerun_script.page_name = self.page
        if key:
            message.rerun_script.widget_states.widgets.append(WidgetState(id=self._widget_id(key), **value))
        self._socket.send(message.SerializeToString())

    def wait(self, seconds=PATIENCE_SECONDS):
        """Read until a run ends. Raises `TimeoutError` if none does."""
        drawn = {}
        for message in self._messages(seconds):
            kind = message.WhichOneof("type")
            if kind == "new_session":
                self._session, drawn = message.new_session.initialize.session_id, {}
            elif kind == "delta" and message.delta.HasField("new_element"):
                drawn[tuple(message.metadata.delta_path)] = message.delta.new_element
            elif kind == "script_finished" and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                self.elements = list(drawn.values())
                return

    def slide(self, key, value):
        """Returns the seconds from letting go of the slider to the end of the run."""
        began = time.perf_counter()
        self.ask(key, double_array_value={"data": [value]})
        self.wait()
        return time.perf_counter() - began

    def upload(self, key, name, content):
        request = BackMsg(file_urls_request={"file_names": [name], "session_id": self._session})
        self._socket.send(request.SerializeToString())
        answers = (each for each in self._messages(PATIENCE_SECONDS) if each.HasField("file_urls_response"))
        urls = next(answers).file_urls_response.file_urls[0]
        with requests.Session() as http:
            http.trust_env = False
            http.get(f"http://{self._address}/_stcore/health", timeout=PATIENCE_SECONDS)
            http.put(
                f"http://{self._address}{urls.upload_url}",
                files={"file": (name, content)},
                headers={"X-Xsrftoken": http.cookies["_streamlit_xsrf"]},
                timeout=PATIENCE_SECONDS,
            ).raise_for_status()
        file = {"name": name, "size": len(content), "file_id": urls.file_id, "file_urls": urls}
        self.ask(key, file_uploader_state_value={"uploaded_file_info": [file]})
        self.wait()

    def shown(self, kind):
        return [getattr(element, kind) for element in self.elements if element.HasField(kind)]

    def errors(self):
        return [alert.body for alert in self.shown("alert") if alert.format == alert.ERROR] + [
            exception.message for exception in self.shown("exception")
        ]

    def grids(self):
        return [pa.ipc.open_stream(grid.arrow_data.data).read_pandas() for grid in self.shown("dataframe")]

    def _widget_id(self, key):
        ids = (getattr(getattr(each, each.WhichOneof("type")), "id", "") for each in self.elements)
        return next(id for id in ids if id.endswith(f"-{key}"))

    def _messages(self, seconds):
        deadline = time.monotonic() + seconds
        while True:
            yield ForwardMsg.FromString(self._socket.recv(max(deadline - time.monotonic(), 0)))
