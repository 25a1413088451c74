"""Golfers from round scores."""

import numpy as np
import pandas as pd
import pytest
import season_against_reality

import quickplay_sim as qp
from quickplay_sim.building.strengths import strengths
from quickplay_sim.domain.records import Origin, Scorecard, Scorecards
from quickplay_sim.files.shipped import TOUR_COURSES
from tests.helpers import SIGMAS

STRONG = np.arange(120) < 60


def two_tours(rng, events=24, crossing=0.1):
    """Strong golfers mostly play hard courses, among themselves. Some play seldom."""
    truth = rng.normal(0, 0.7, 120) + np.where(STRONG, 1, -1)
    keenness, cards = rng.choice([0.3, 0.9], 120), []
    for event in range(events):
        is_big = event % 2 == 0
        plays = np.flatnonzero(rng.random(120) < keenness * np.where(is_big == STRONG, 1, crossing))
        for number in range(1, 5):
            strokes = np.rint(rng.normal(70 + 3 * is_big + rng.normal(0, 1.5) - truth[plays], 2.8)).astype(int)
            cards += (Scorecard(str(golfer), number, (each,), event=str(event)) for golfer, each in zip(plays, strokes))
    return truth, Scorecards(Origin("results", "results"), 0, tuple(cards))


def test_strengths_are_recovered_across_unequal_fields():
    rng, biases, misses, seldom = np.random.default_rng(1), [], [], []
    for _ in range(60):
        truth, results = two_tours(rng)
        found = strengths(results)
        golfers = np.array(found.names, int)
        miss = found.strength - (truth[golfers] - np.average(truth[golfers], weights=found.rounds))
        biases.append(miss[STRONG[golfers]].mean() - miss[~STRONG[golfers]].mean())
        misses += list(miss / found.error)
        seldom += list(found.rounds < 20)
    assert abs(np.mean(biases)) < 0.1  # the target; the error of this mean is 0.025
    for some in (np.array(seldom), ~np.array(seldom)):
        assert np.mean(np.abs(misses)[some] < 1.96) == pytest.approx(0.95, abs=SIGMAS * (0.05 / some.sum()) ** 0.5)


def test_few_rounds_count_for_less_and_a_forecast_for_less_again():
    results = two_tours(np.random.default_rng(2))[1]
    found, forecast = strengths(results), strengths(results, forecast=True)
    moved, seldom = np.abs(found.strength - found.fitted), found.rounds < 20
    assert moved[seldom].mean() > 1.5 * moved[~seldom].mean()
    assert found.error[seldom].min() > found.error[found.rounds > 40].max()
    assert forecast.strength.std() < 0.9 * found.strength.std()
    assert (forecast.error[~seldom] > found.error[~seldom]).all()


def test_the_forecast_from_2023_to_2024(real_data):
    assert 0.85 < season_against_reality.forecast_slope(real_data)[0] < 1.15  # the target


def league(**strength):
    """Twelve weeks with hardly any luck. Each week half play the hard course, which is six strokes longer."""
    rows = []
    for week in range(12):
        for place, (name, gain) in enumerate(strength.items()):
            is_hard = (place >> week % 2) % 2
            rows.append((f"Week {week}", name, 1, 85 + 6 * is_hard - gain + (place == week), ["Easy", "Hard"][is_hard]))
    return pd.DataFrame(rows, columns=["event", "golfer", "round", "strokes", "course"])


def test_a_clubs_league_plays_to_its_strengths_in_both_games(quickplay, tmp_path):
    results = league(Ann=4, Bob=1, Cy=0, Di=-5)
    results.loc[len(results)] = ("Week 0", "Guest", 1, 70, "Easy")
    results.to_csv(tmp_path / "league.csv", index=False)
    (tmp_path / "skills.csv").write_text(
        "golfer,sg_tee,sg_approach,sg_around,sg_putting\nBob,-0.5,0,0,1.5\nZed,0,0,0,0\n"
    )
    flags = (tmp_path / "league.csv", "--statistics", tmp_path / "skills.csv", "--out", tmp_path / "cards.csv")
    built = quickplay.json("build", "golfers", *flags)
    golfers = pd.DataFrame(built["golfers"]).set_index("golfer")
    assert [each["code"] for each in built["notices"]] == ["statistics_unmatched", "too_few_rounds"]
    assert (golfers["strength"] - golfers["strength"]["Cy"]).tolist() == pytest.approx(
        [4, 1, 0, -5], abs=0.25
    )  # its luck
    assert golfers.loc["Bob", "gained_p"] > 1.3 > 0 > golfers.loc["Bob", "gained_w"]
    for game in ("quickplay", "shots"):
        rows = qp.sweep(TOUR_COURSES, tmp_path / "cards.csv", game=game).rows
        assert np.ptp(rows.groupby("golfer")["mean"].mean() + golfers["strength"]) < 0.4  # the target for the worst


def test_a_golfer_too_far_out_for_both_games_is_right_in_quick_play():
    built = qp.build_golfers(league(Ann=5, Bob=5, Cy=5, Di=-14))
    assert [notice.code for notice in built.notices] == ["beyond_cards"]
    assert built.golfers["quick_play"].tolist() == pytest.approx(built.golfers["strength"], abs=0.4)  # the target


def test_nine_hole_rounds_are_scaled():
    built = qp.build_golfers(league(Ann=1, Bob=0, Cy=0, Di=-1).eval("strokes = strokes - 45"))
    assert (built.about["holes"], built.notices) == (9, ())
    assert built.golfers["quick_play"].tolist() == pytest.approx(2 * built.golfers["strength"], abs=0.12)  # the target


@pytest.mark.parametrize(
    ("results", "more", "cause"),
    [
        (
            league(Ann=1, Bob=0, Cy=0, Di=0).query("event in ('Week 0', 'Week 2')"),
            {},
            r"2 groups that never meet.*Ann, Cy",
        ),
        (league(Ann=1, Bob=0, Cy=0, Di=0), {"least_rounds": 13}, r"no golfer has 13 rounds.*least_rounds"),
        (league(Ann=1), {}, "strengths need 2"),
        (league(Ann=1, Bob=0)[:2].drop(columns="course"), {}, "too few to tell strength from luck"),
        (league(Ann=1, Bob=0).drop(columns="strokes"), {}, "no column total"),
        (league(Ann=1, Bob=0).assign(strokes="x7"), {}, "not a round's total"),
    ],
)
def test_refusals(results, more, cause, tmp_path):
    with pytest.raises(qp.InputError, match=cause):
        qp.build_golfers(results, out=tmp_path / "cards.csv", **more)
    assert list(tmp_path.iterdir()) == []
