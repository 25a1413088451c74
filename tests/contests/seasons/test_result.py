"""A season's standings, on cards whose scores are certain."""

import pandas as pd
import pytest

import quickplay_sim as qp
from tests.contests.cards import chances, scripted


@pytest.fixture
def season_of(tmp_path):
    """Return a function from golfers' scores on one hole, and a schedule's columns, to a season's arguments."""

    def arguments(scores, **columns):
        given = scripted(**scores)
        qp.export(tmp_path / "one", course=given["course"])
        schedule = pd.DataFrame({"event": ["Open"], "course": str(tmp_path / "one"), "rounds": 1} | columns)
        return {"schedule": schedule, "golfers": given["golfers"]}

    return arguments


def standing(season, column):
    return dict(zip(season.standings["golfer"], season.standings[column]))


def test_tenth_is_in_the_top_ten_and_eleventh_is_not(season_of):
    season = qp.season(**season_of({name: str(score) for score, name in enumerate("ABCDEFGHIJK", 1)}))
    assert season.standings["top10"].tolist() == [1] * 10 + [0]


def test_the_money_list_goes_by_money(season_of):
    columns = {"event": ["Rich", "Grand"], "field": ["Ann", "Bob"], "purse": [900, 100], "points": [10, 90]}
    season = qp.season(**season_of({"Ann": "4", "Bob": "4"}, **columns))
    assert standing(season, "place") == {"Bob": 1, "Ann": 2}
    assert standing(season, "money_place") == {"Ann": 1, "Bob": 2}


def test_withdrawing_before_the_first_round_is_no_start(season_of):
    season = qp.season(**season_of({"Ann": "4", "Bob": "5"}), withdraw="Bob")
    assert standing(season, "starts") == {"Ann": 1, "Bob": 0}


def test_a_shared_title_is_half_a_win_each_in_the_odds(season_of, saved):
    arguments = season_of({"Ann": "4", "Bob": "4"})
    assert chances(qp.season_odds(**arguments, seasons=5), "wins") == {"Ann": 0.5, "Bob": 0.5}
    qp.season(**arguments, save=saved["save"])
    assert chances(qp.season_odds(resume=saved["resume"], seasons=5), "wins") == {"Ann": 0.5, "Bob": 0.5}
