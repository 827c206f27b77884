import os

import pytest

from tests.browser import driving


@pytest.fixture(scope="session")
def browser():
    if driving.CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Chromium is not installed")
    with driving.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    """The address of a dashboard on loopback, with an empty data folder."""
    with driving.dashboard(tmp_path_factory.mktemp("home")) as address:
        yield address


@pytest.fixture
def new_visitor(browser, server):
    """Makes visitors. The test fails if any of them met an exception or made an outside request."""
    visitors = []

    def arrive(**context):
        visitors.append(driving.Visitor(browser, server, **context))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.exceptions + visitor.outside_requests] == []


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()
