"""Dates sort as the days that they name."""

import pytest

from quickplay_sim.files.reading.scores.days import ambiguous_days, in_order


@pytest.mark.parametrize(
    "days",
    [
        ["12/30/1999", "1/2/2000"],
        ["30.12.99", "2.1.00"],
        ["30/4/25", "31/4/25", "1/5/2025"],
        ["2025-04-30", "1 May 2025"],
    ],
)
def test_days_sort_by_date_in_either_order(days):
    for listed in (days, days[::-1]):
        assert sorted(listed, key=in_order(listed).get) == days
        assert not ambiguous_days(listed)
