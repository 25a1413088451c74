"""The rule of the week."""

import numpy as np
import pytest

import quickplay_sim as qp
from quickplay_sim.contests.field import Field
from quickplay_sim.contests.week import Week
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.scoring.study import Study
from tests.contests.cards import STEADY, cards
from tests.helpers import (
    assert_drawn_from,
    assert_within_error,
    course_of,
    golfer_set,
    hole_of,
)


@pytest.mark.parametrize("week", list(Week))
@pytest.mark.parametrize(("par", "cells"), [(4, {(1, 9): "3", (10, 27): "4", (28, 36): "5"}), (1, {(1, 36): "1"})])
def test_the_weeks_dice_match_its_solution(week, par, cells):
    course = qp.Course("one", (hole_of(cells, par=par),))
    field = Field(Study(course, golfer_set()))
    played = field.scores(["Ann"], course.holes * 4000, Combination(), week, 1)["Ann"]
    (solved,) = week.hole_chances(field.hole_chances([Combination()])[0, 0], course.pars)
    assert_drawn_from(np.bincount(played), solved)
    assert dist.mean(solved) == pytest.approx(4 + week.change / 24 if par == 4 else 1 + max(week.change, 0) / 12)


def test_played_weeks_match_simulated_ones():
    asked = {"course": course_of(*["4"] * 6), "golfers": golfer_set(), "event_rounds": 2, "week": True}
    played = [qp.tournament(**asked, seed=seed) for seed in range(600)]
    totals = {week: [each.standings[0].to_par for each in played if each.week == week] for week in Week}
    assert_drawn_from([len(each) for each in totals.values()], [1, 4, 1])
    assert (max(totals["easy"]), set(totals["ordinary"]), min(totals["hard"])) == (0, {0}, 0)
    chances = qp.tournament_odds(**asked, events=400_000, seed=1).winning_score["chance"]
    assert_drawn_from(
        np.bincount([sum(each.standings[0].rounds) for each in played]), chances.reindex(range(70), fill_value=0)
    )
    assert_within_error(chances[48], 0.0007, 4 / 6 + 2 / 6 * (11 / 12) ** 12)  # the error of 400,000 events


def test_the_week_is_told_kept_and_known_to_the_odds(saved):
    hard = next(seed for seed in range(99) if qp.tournament(**STEADY, week=True, seed=seed, through=1).week == "hard")
    paused = qp.tournament(**STEADY, week=True, seed=hard, scores=cards("Cy,1,9,9,9"), save=saved["save"])
    assert "It is a hard week: after each par throw two dice" in paused.summary
    assert qp.tournament_odds(resume=saved["resume"], events=3000).winning_score.index.min() >= 48
    with pytest.raises(qp.InputError, match="keeps its rule of the week"):
        qp.tournament(week=False, **saved)


def test_the_week_gives_a_cut_line_its_real_spread():
    line = qp.tournament_odds(week=True, events=4000, seed=1).cut_line["chance"]
    assert 1.3 < np.sqrt(np.cov(line.index, aweights=line, ddof=0)) < 1.8  # the target; its error here is 0.02
