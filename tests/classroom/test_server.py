"""A small class on a real server that was started with `--host`."""

from contextlib import ExitStack

import pytest

from benchmarks.classroom import arrive, together
from tests.browser import driving
from tests.classroom.wire import classroom, open_window

pytestmark = pytest.mark.skipif(not driving.has_shared_address(), reason="needs a second loopback address")


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with classroom(tmp_path_factory.mktemp("class")) as (address, _process):
        yield address


def test_visitors_who_move_at_once_each_get_their_own_rules(address):
    with ExitStack() as stack:
        students = arrive(stack, address, 5, rows=200)
        together(lambda student: student.work(4, (0, 0)), students)
    assert [[student.is_right(move) for move in student.moves] for student in students] == [[True] * 4] * 5
    assert not any(students[0].is_right(move) for move in students[1].moves)


def test_a_file_or_table_past_the_shared_limits_is_refused(address):
    with open_window(address) as window:
        window.go("data")
        assert window.shown("file_uploader")[0].max_upload_size_mb == 20
        window.upload("table_file", "long.csv", b"a,b,c,d,e\n" + b"1,2,3,4,5\n" * 200_001)
        assert len(window.errors()) == 1 and "1,000,000 cells" in window.errors()[0].replace("\\", "")
