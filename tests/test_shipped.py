"""Everything that ships. `scripts/season_against_reality.py` measures all of it for the whole of tour-2024."""

import numpy as np
import pytest
import season_against_reality

import quickplay_sim as qp
from quickplay_sim.api.arguments import shots_game
from quickplay_sim.domain import distribution as dist
from quickplay_sim.files.shipped import tour_courses
from quickplay_sim.games.quickplay import solver as quick_play
from quickplay_sim.games.shots import solver as shots
from tests.helpers import every_nth


@pytest.fixture(scope="module")
def courses():
    return [qp.load_course(name) for name in tour_courses()]


def test_list_shows_what_ships(quickplay):
    listed = quickplay.json("list")
    titles = {
        kind: {each["name"]: each["title"] for each in listed[kind]} for kind in ("courses", "golfers", "seasons")
    }
    assert (len(titles["courses"]), titles["courses"]["troon"]) == (49, "Royal Troon")
    assert list(titles["golfers"]) == ["example", "field-2024", "stand-ins", "tour-2006", "tour-2024"]
    assert list(titles["seasons"]) == ["2024"]
    assert [name for each in titles.values() for name, title in each.items() if name == title != "example"] == []


def test_the_example_game_plays_like_golf_and_its_cards_score_like_it():
    course = qp.load_course("example-shots")
    assert "our made-up example" in course.title
    golfers = qp.score(course, "example", game="shots").golfers
    assert golfers["to_par"].abs().max() < 2
    assert golfers["mean"].corr(golfers["qp"]) < -0.9
    assert qp.check(course, "example").summary.startswith("Equivalent")


@pytest.mark.parametrize("game", ["quickplay", "shots"])
def test_disasters_and_albatrosses_come_at_their_real_rates(courses, tour, game):
    holes = [hole for course in courses for hole in course.holes]
    rolled = courses[0].conditions.chances(qp.Conditions())  # they all have one table
    if game == "shots":
        mean_card = shots.card_weights(tour).mean(axis=0, keepdims=True)
        solved = shots.solve_holes(holes, mean_card, list(rolled), shots_game().charts)
    else:
        solved = quick_play.solve_holes(holes, every_nth(tour, 4), list(rolled))
    chances, pars = (
        np.tensordot(list(rolled.values()), solved.strokes.mean(axis=0), 1),
        np.array([hole.par for hole in holes]),
    )
    over_par = dist.strokes(chances) - pars[:, None]
    assert 0.0016 < chances[over_par >= 3].sum() / len(holes) < 0.0027  # the targets
    assert chances[over_par >= 4].sum() / len(holes) > 0.00012
    assert 8_800 < (pars == 5).sum() / chances[pars == 5, 2].sum() < 20_000  # two errors from the real 14,400


def test_every_course_scores_alike_in_both_games(courses, tour):
    few, calm = every_nth(tour, 15), qp.Conditions("Normal", "Calm")
    differences = [qp.check(course, few, conditions=calm).difference for course in courses]
    assert np.abs(differences).max() < 0.1  # the target for a golfer, since 13 are few


def test_the_field_plays_to_its_strengths(courses, real_data):
    fitted = season_against_reality.season_strengths(real_data, 2024)
    rows = qp.sweep(courses, "field-2024").rows
    means = rows.groupby(rows["golfer"].map(season_against_reality.name_key))["mean"].mean()
    assert set(means.index) == set(fitted.query("rounds >= 8").index)
    misses = (means + fitted.query("rounds >= 20")["strength"]).dropna()
    misses -= misses.mean()
    assert misses.std() < 0.12  # the targets
    assert misses.abs().max() < 0.4


def test_the_default_golfers_allow_for_their_fields(tour):
    pair = ["Patrick Cantlay", "Mac Meissner"]
    ours, theirs = (qp.match("augusta", golfers, golfer=pair).golfers["win"] for golfers in (tour, "field-2024"))
    assert ours[0] > ours[1]
    assert ours.tolist() == pytest.approx(theirs.tolist(), abs=0.01)  # a card's rounding
