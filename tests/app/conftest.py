import sys
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

import roughlab_app


@pytest.fixture
def open_page(monkeypatch):
    """Runs a page without a browser: ``open_page("rules", example="iris", lang="zh_CN")``."""
    # Streamlit leaves the app as `__main__`, which each process that a later test spawns would run.
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])

    def run(name="home", **query):
        app = AppTest.from_file(Path(roughlab_app.__file__).with_name("app.py"), default_timeout=60)
        app.query_params.update(query)
        app.run()
        if name != "home":
            app.switch_page(f"app_pages/{name}.py").run()
        assert not app.exception
        return app

    return run
