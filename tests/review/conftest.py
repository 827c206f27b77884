import pandas as pd
import pytest

from roughlab.options import Options
from roughlab.review.measure import Cases
from roughlab.tables.table import DecisionTable


@pytest.fixture
def cases_of():
    """Cases from columns, of which `y` is the decision and `w`, if given, the weight."""

    def make(columns, **options):
        table = DecisionTable(pd.DataFrame(columns), "y", "w" if "w" in columns else None)
        return Cases(table, Options(**options).discretize(table.conditions, table.decision, table.weights))

    return make
