import json

import pytest

from roughlab.discretize.cutting import Cutting
from roughlab.messages import RoughLabError
from roughlab.roughset.thresholds import Losses
from roughlab_app.settings import Settings

LOSSES = Losses(pp=0, bp=1, np=4, pn=10, bn=1, nn=0)


def test_settings_come_back_from_json_whole():
    columns = (("温", Cutting("typed", cuts=(1.5, 3), names=("a", "b", "c"), unit="g")),)
    settings = Settings(Cutting("width", 4), columns, "fill").changed(losses=LOSSES, forced_in=["温"])
    back = Settings.from_json(json.loads(json.dumps(settings.to_json())))
    assert back == settings
    assert hash(back) == hash(settings)


def test_settings_from_a_later_release_are_refused():
    with pytest.raises(RoughLabError, match="newer"):
        Settings.from_json(Settings().to_json() | {"version": 99})


def test_losses_set_the_thresholds_until_one_is_moved():
    settings = Settings().changed(losses=LOSSES)
    assert (settings.alpha, settings.beta) == (0.9, 0.25)
    assert settings.changed(theta=0.1).losses == LOSSES
    assert settings.changed(alpha=0.7).losses is None


@pytest.mark.parametrize(
    ("change", "expected"),
    [({"alpha": 0.15}, (0.15, 0.14)), ({"beta": 0.9}, (0.8, 0.79)), ({"alpha": 0.0}, (0.01, 0))],
)
def test_beta_stays_below_alpha(change, expected):
    settings = Settings().changed(**change)
    assert (settings.alpha, settings.beta) == expected


def test_a_shared_unit_leaves_each_method_its_own_way_to_cut():
    cutting = Settings(unit="g", unit_size=10).options("published").default_cutting
    assert (cutting.method, cutting.unit, cutting.unit_size) == ("kmeans", "g", 10)
