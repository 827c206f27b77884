import pandas as pd
import pytest

from roughlab_data.examples import EXAMPLES


@pytest.mark.parametrize(
    ("key", "rows", "positive"),
    [("monks-1", 432, 216), ("monks-2", 432, 142), ("monks-3", 432, 228), ("tic-tac-toe", 958, 626)],
)
def test_generated_tables_have_their_published_counts(key, rows, positive):
    table = EXAMPLES[key].load()
    assert (len(table.frame.drop_duplicates()), (table.decision == "yes").sum()) == (rows, positive)


def test_tic_tac_toe_is_the_uci_table(shared_data):
    theirs = pd.read_csv(shared_data / "tables" / "tic-tac-toe.csv")
    theirs = theirs.replace({"b": "blank", "positive": "yes", "negative": "no"})
    assert sorted(EXAMPLES["tic-tac-toe"].load().frame.to_numpy().tolist()) == sorted(
        theirs.to_numpy().tolist()
    )


def test_a_weight_column_is_not_a_condition():
    assert EXAMPLES["coverage"].load().condition_names == ("a", "b", "c", "e")
    assert EXAMPLES["climate"].load().condition_names == ("solar", "volcanic")
