"""Golfer cards play to the strengths that results show."""

import numpy as np
import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.files.shipped import TOUR_COURSES


def league(**strength):
    """Return twelve weeks with hardly any luck. Each week half play the hard course, which is six strokes longer."""
    rows = []
    for week in range(12):
        for place, (name, gain) in enumerate(strength.items()):
            is_hard = (place >> week % 2) % 2
            strokes = 85 + 6 * is_hard - gain + (place == week)
            rows.append((f"Week {week}", name, 1, strokes, "Hard" if is_hard else "Easy"))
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
    over_cy = golfers["strength"] - golfers["strength"]["Cy"]
    assert over_cy.tolist() == pytest.approx([4, 1, 0, -5], abs=0.25)  # the league's luck
    assert golfers.loc["Bob", "gained_p"] > 1.3 > 0 > golfers.loc["Bob", "gained_w"]
    for game in ("quickplay", "shots"):
        rows = qp.sweep(TOUR_COURSES, tmp_path / "cards.csv", game=game).rows
        assert np.ptp(rows.groupby("golfer")["mean"].mean() + golfers["strength"]) < 0.4  # the target for the worst


def test_a_golfer_too_far_out_for_both_games_is_right_in_quick_play(one_rating_course):
    built = qp.build_golfers(league(Ann=5, Bob=5, Cy=5, Di=-14))
    assert [notice.code for notice in built.notices] == ["beyond_cards"]
    assert built.golfers["quick_play"].tolist() == pytest.approx(built.golfers["strength"], abs=0.4)  # the target


def test_nine_hole_rounds_are_scaled(one_rating_course):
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
