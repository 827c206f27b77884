"""The compact rules on the Other methods page."""

import pytest


@pytest.mark.parametrize(
    ("language", "title"), [("en", "Rule 1, grown in round"), ("zh_CN", "规则 1，生长于第")]
)
def test_it_shows_the_rounds_and_how_the_first_rule_was_pruned(open_page, language, title):
    app = open_page("methods", example="iris", method="compact", lang=language)
    rounds, rules = (frame.value for frame in app.dataframe)
    assert rounds["bits"].iloc[-1] < rounds["bits"].iloc[0] / 2
    assert 3 <= len(rules) <= rounds["rules"].iloc[-1]
    assert any(title in text.value for text in app.markdown)
