"""Leaderboards, which have a column a round."""

import pytest

from quickplay_sim.files.reading.scores.loading import load_recorded
from tests.files.reading.helpers import league, totals, written

pytestmark = pytest.mark.usefixtures("scratch")


@pytest.mark.parametrize(
    "text",
    [
        "Pos,Player,1,2,Total\n1,Ann,70,71,141\nCUT,Bob,80,,80\n",
        "Player,5/1/25,5/8/25\nAnn,70,71\nBob,80,\n",
        "Player,Week 1,Week 2\nAnn,70,71\nBob,80,-\n",
        "Place,Player,Score\n1,Ann,70-71=141\nWD,Bob,80\n",
        "Player,Thru,R1,R2\nAnn,F,70,71\nBob,16,80,69\n",
    ],
)
def test_leaderboards(text):
    assert [card.strokes for card in load_recorded(written(text)).cards] == [(70,), (71,), (80,)]


def test_weeks_may_be_columns_with_summaries_below():
    weeks = league().pivot(index="Player", columns="Date", values="Total")
    weeks.columns = [f"Wk {number}" for number in range(1, 9)]
    weeks.loc["Weekly Avg"] = 85
    weeks.loc["Low Net"] = 68
    assert totals(weeks.reset_index()) == totals(league())


def test_only_the_last_round_can_be_the_one_that_was_given_up():
    text = "Pos,Player,R1,R2\n1,Ann,72,73\n2,Cy,73,74\nWD,Bob,72,58\n"
    assert [strokes for golfer, strokes in totals(written(text)) if golfer == "Bob"] == [(72,)]
