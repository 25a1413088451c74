"""What many simulated seasons come to."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pandas as pd
import pytest
import season_against_reality

import quickplay_sim as qp
from quickplay_sim.contests.seasons.prizes import Prizes
from quickplay_sim.contests.seasons.result import play_season
from quickplay_sim.contests.seasons.season import Season
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.schedules import read_schedule
from tests.helpers import (
    assert_within_error,
)


def test_a_guest_plays_every_event(league):
    odds = qp.season_odds(**league, table="Zed", seasons=600, seed=1)
    assert [notice.code for notice in odds.notices] == ["guests_play_as_average"]
    assert odds.golfers.set_index("golfer").loc["Zed", "wins"] > 0.5


def test_many_seasons_come_to_what_played_ones_do(league):
    schedule = read_schedule(league["schedule"], qp.load_golfers(league["golfers"]), Log())
    count = 250
    seasons = (play_season(Season.start("", *schedule, Prizes(), seed), None, None, max) for seed in range(count))
    played = pd.concat(each.standings.assign(season=seed) for seed, each in enumerate(seasons))
    heads = played["place"] == 1
    played["champion"] = heads / heads.groupby(played["season"]).transform("sum")
    odds = qp.season_odds(**league, seasons=40_000, seed=1).golfers.set_index("golfer").sort_index()
    for measure in ("wins", "money", "points", "champion"):
        errors = odds[f"{measure}_se"] * (40_000 / count + 1) ** 0.5
        assert_within_error(played.groupby("golfer")[measure].mean(), errors, odds[measure])
    assert odds[["wins", "champion"]].sum().tolist() == pytest.approx([3, 1])


def test_many_seasons_go_on_from_a_saved_one(league, saved):
    so_far = qp.season(**league, seed=1, through=2, save=saved["save"]).standings.set_index("golfer")
    odds = qp.season_odds(resume=saved["resume"], seasons=500, seed=1).golfers.set_index("golfer")
    gained = odds["points"] - so_far["points"]
    assert (gained[["Ann", "Bob"]].sum(), gained.drop(["Ann", "Bob"]).abs().max()) == pytest.approx((80, 0))
    assert odds["points_se"].drop(["Ann", "Bob"]).eq(0).all()
    champion = qp.season(**saved).champion
    over = qp.season_odds(resume=saved["resume"], seasons=5).golfers.iloc[0]
    assert over[["golfer", "champion", "champion_se"]].tolist() == [champion, 1, 0]


def test_one_seed_gives_one_result_however_it_is_run(league):
    def run(**how):
        return qp.season_odds(**league, seasons=3000, seed=2, **how).to_dict()

    with ProcessPoolExecutor(1, get_context("spawn")) as processes:
        assert run(workers=1) == run(workers=3) == run(executor=processes)


def test_the_shipped_season(real_data):
    """Its fields are the real ones, and its winning scores are like the real ones. Both are in-sample."""
    events = season_against_reality.beside_the_real_events(real_data, seasons=200)
    assert len(events) == 45
    assert events["field"].equals(events["real_field"])
    assert events["real_winning_score"].between(events["low"], events["high"]).mean() >= 0.8  # the target
