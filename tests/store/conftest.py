from contextlib import closing, contextmanager

import pytest

from roughlab.messages import RoughLabError
from roughlab.store.database import Database
from roughlab.store.store import Store


@pytest.fixture
def database():
    with closing(Database()) as opened:
        yield opened


@pytest.fixture
def store(database):
    return Store(database)


@pytest.fixture
def refused():
    @contextmanager
    def expecting(code):
        with pytest.raises(RoughLabError) as refusal:
            yield
        assert refusal.value.code == code

    return expecting
