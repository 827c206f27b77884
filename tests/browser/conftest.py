import os
from contextlib import closing

import pytest

from roughlab.store.database import FILE_NAME, Database
from tests.browser import driving


@pytest.fixture(scope="session")
def browser():
    if driving.CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Chromium is not installed")
    with driving.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="session")
def server(browser, server_folder):
    """The address of a dashboard on loopback, with an empty data folder."""
    with driving.dashboard(server_folder) as address:
        yield address


@pytest.fixture
def new_visitor(browser, server, server_folder):
    """Makes visitors. The test fails if any of them met an exception or made an outside request."""
    with closing(Database(server_folder / FILE_NAME)) as database, database.writing() as connection:
        for saved in ("analyses", "belongings"):  # Or they would carry on from the test before.
            connection.execute(f"DELETE FROM {saved}")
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
