import argparse
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins

from roughlab_app.cli import dashboard

ROOT = Path(__file__).parents[1]


def options(*words):
    parser = argparse.ArgumentParser()
    dashboard.add_arguments(parser)
    return dashboard.streamlit_options(parser.parse_args(words))


def test_requirements_pin_what_the_project_declares():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = {each.name: each.specifier for each in map(Requirement, project["dependencies"])}
    lines = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    pinned = dict(line.split("==") for line in lines if not line.startswith("#"))
    assert pinned.keys() == declared.keys()
    assert [name for name, version in pinned.items() if version not in declared[name]] == []


def test_the_dashboard_is_for_this_computer_only_by_default():
    assert options() == {"server.address": "127.0.0.1", "server.headless": False}


@pytest.mark.parametrize(
    ("words", "address"), [(["--host"], "0.0.0.0"), (["--host", "lab.test"], "lab.test")]
)
def test_host_opens_it_without_asking_anyone_for_our_address(words, address):
    chosen = options(*words, "--no-browser", "--port", "9000")
    assert (chosen["server.address"], chosen["server.port"]) == (address, 9000)
    assert chosen["server.allowedHosts"] == "*"
    assert chosen["browser.serverAddress"] not in ("", "0.0.0.0")


def test_a_foreign_origin_is_refused_without_an_address_lookup(monkeypatch):
    for lookup in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, lookup, lambda: pytest.fail("an address was looked up"))
    dashboard.forgo_address_lookups()
    assert not is_url_from_allowed_origins("http://elsewhere.test")


def test_the_first_page_loads_no_slow_library(tmp_path):
    script = """
import sys
from streamlit.testing.v1 import AppTest
before = set(sys.modules)
assert not AppTest.from_file(sys.argv[1], default_timeout=60).run().exception
print(*{name.split(".")[0] for name in sys.modules.keys() - before})
"""
    command = [sys.executable, "-c", script, dashboard.PACKAGE / "app.py"]
    loaded = subprocess.check_output(
        command, env=os.environ | {"ROUGHLAB_HOME": str(tmp_path)}, text=True
    ).split()
    assert "roughlab" in loaded
    assert not {"sklearn", "scipy", "plotly", "altair", "vl_convert", "highspy"}.intersection(loaded)
