"""Golfer cards play to the scores that results show, on the courses where those were made."""

import numpy as np
import pandas as pd
import pytest
import standard_targets as targets

import quickplay_sim as qp
from quickplay_sim.files.shipped import TOUR_COURSES
from tests.helpers import SIGMAS

NEAR = 0.2  # strokes a round: the target for an average


def league(usual=85, **strength):
    """Return twelve weeks with hardly any luck. Each week half play the hard course, which is six strokes longer."""
    rows = []
    for week in range(12):
        for place, (name, gain) in enumerate(strength.items()):
            is_hard = (place >> week % 2) % 2
            strokes = usual + 6 * is_hard - gain + (place == week)
            rows.append((f"Week {week}", name, 1, strokes, "Hard" if is_hard else "Easy"))
    return pd.DataFrame(rows, columns=["event", "golfer", "round", "strokes", "course"])


def test_a_tours_league_plays_to_its_strengths_in_both_games(quickplay, tmp_path):
    results = league(67, Ann=4, Bob=1, Cy=0, Di=-4)
    results.loc[len(results)] = ("Week 0", "Guest", 1, 70, "Easy")
    results.to_csv(tmp_path / "league.csv", index=False)
    (tmp_path / "skills.csv").write_text(
        "golfer,sg_tee,sg_approach,sg_around,sg_putting\nBob,-0.5,0,0,1.5\nZed,0,0,0,0\n"
    )
    flags = (tmp_path / "league.csv", "--statistics", tmp_path / "skills.csv", "--out", tmp_path / "cards.csv")
    built = quickplay.json("build", "golfers", *flags)
    golfers = pd.DataFrame(built["golfers"]).set_index("golfer")
    assert [each["code"] for each in built["notices"]] == ["statistics_unmatched", "too_few_rounds", "course_assumed"]
    over_cy = golfers["strength"] - golfers["strength"]["Cy"]
    assert over_cy.tolist() == pytest.approx([4, 1, 0, -4], abs=0.25)  # the league's luck
    assert golfers.loc["Bob", "gained_p"] > 1.3 > 0 > golfers.loc["Bob", "gained_w"]
    for game in ("quickplay", "shots"):
        rows = qp.sweep(TOUR_COURSES, tmp_path / "cards.csv", game=game).rows
        assert np.ptp(rows.groupby("golfer")["mean"].mean() + golfers["strength"]) < 0.4  # the target for the worst


def averages(built):
    return built.golfers.set_index("golfer")["mean"].to_dict()


def test_a_wide_club_keeps_its_averages():
    built = qp.build_golfers(league(Ann=14, Bob=5, Cy=0, Di=-24))
    assert averages(built) == pytest.approx(
        {"Ann": 74, "Bob": 83, "Cy": 88, "Di": 112}, abs=0.3
    )  # with the league's luck
    assert [notice.code for notice in built.notices] == ["course_assumed"]


def test_a_beginners_rounds_among_good_golfers_are_no_slips():
    built = qp.build_golfers(league(74, Ann=0, Bob=0, Cy=0, Di=-68))
    assert averages(built)["Di"] == pytest.approx(145, abs=0.5)  # with the league's luck


def test_nine_hole_rounds_are_of_nine_holes():
    nines = qp.build_golfers(league(40, Ann=1, Bob=0, Cy=0, Di=-3))
    eighteens = qp.build_golfers(league(40, Ann=1, Bob=0, Cy=0, Di=-3).eval("strokes = 2 * strokes"))
    assert nines.about["holes"] == 9
    assert nines.cards == eighteens.cards


def test_one_persons_rounds_are_placed_by_their_ratings():
    """Equal differentials on an easy course, a hard one and a nine make one golfer."""
    courses = [(66.0, 113, 18), (74.0, 141, 18), (35.0, 125, 9)] * 4
    rounds = pd.DataFrame(courses, columns=["rating", "slope", "holes"])
    rounds["score"] = (rounds["rating"] + 16 * rounds["slope"] / 113 * rounds["holes"] / 18).round().astype(int)
    built = qp.build_golfers(rounds)
    assert "course_assumed" not in [notice.code for notice in built.notices]
    assert built.about["round_sd"] < 0.5  # only the rounding is left
    assert 11 < built.cards.cards[0].handicap < 13  # an index is 3 to 5 under the mean differential


def test_one_persons_average_has_its_error():
    scores = pd.Series([75, 77, 79, 81, 83, 79, 74, 84] * 5, name="score")
    golfer = qp.build_golfers(scores.to_frame(), course="kapalua").golfers.iloc[0]
    assert golfer[["average", "mean"]].tolist() == pytest.approx([79, 79], abs=NEAR)
    assert golfer["average_se"] == pytest.approx(scores.sem(), rel=0.1)  # it is widened, and allows for days


def test_golfers_who_never_meet_are_compared_through_their_courses():
    rows = []
    for name, course in (("Ann", "Pinehurst No. 2"), ("Bob", "Plantation Course at Kapalua")):
        rows += [(name, course, f"2025-05-{day}", 88 + day % 5) for day in range(13, 23)]
    cards = qp.build_golfers(pd.DataFrame(rows, columns=["golfer", "course", "date", "score"])).cards
    assert targets.scored("pinehurst", cards).loc["Ann", "mean"] == pytest.approx(
        90, abs=0.6
    )  # two golfers are shrunk a little
    assert targets.scored("kapalua", cards).loc["Bob", "mean"] == pytest.approx(90, abs=0.6)


def test_recorded_conditions_count_on_a_course_that_has_them():
    rounds = pd.DataFrame({"golfer": "Ann", "round": range(1, 9), "total": [84, 86] * 4, "rough": "US Open"})
    cards = qp.build_golfers(rounds, course="pinehurst").cards
    in_the_rough = targets.scored("pinehurst", cards, conditions=qp.Conditions(rough="US Open"))
    assert in_the_rough.loc["Ann", "mean"] == pytest.approx(85, abs=NEAR)


def club_rounds(**more):
    strokes = np.array(targets.PARS) + np.random.default_rng(3).integers(0, 3, (30, 18))
    return pd.DataFrame(strokes, columns=targets.HOLE_COLUMNS).assign(**more)


@pytest.mark.parametrize(
    ("rounds", "course", "cause"),
    [
        (club_rounds(course="Belhus"), "augusta", "from Belhus, and not plainly from Augusta"),
        (club_rounds(), "pinehurst", "not high on its long holes"),
        (
            club_rounds(),
            targets.scorecard("middle")[:9].assign(rating=35, par=[3, 4, 5] * 3),
            "not high on its long holes",
        ),
        (pd.DataFrame({"score": [84, 86] * 4, "par": 69}), "augusta", "a par of 69"),
        (
            pd.DataFrame({"score": [84, 86] * 4, "holes": 18}),
            targets.scorecard("middle")[:12].assign(rating=47),
            "has 12",
        ),
    ],
)
def test_scores_from_another_course_are_refused(rounds, course, cause):
    with pytest.raises(qp.InputError, match=cause):
        qp.build_golfers(rounds, course=course)


def test_the_usual_course_gets_harder_by_degrees_as_golfers_get_better():
    def handicap(average):
        return qp.build_golfers(pd.DataFrame({"golfer": ["Ann"], "average": [average]})).cards["Ann"].handicap

    steps = np.diff([handicap(average) for average in (74, 75, 76, 77, 78)])
    assert ((steps > 0.5) & (steps < 2.5)).all()


def test_handicaps_beside_the_scores_say_how_hard_the_course_was():
    rounds = pd.DataFrame({"score": [72, 74, 73, 73] * 2, "handicap index": 1.0})
    built = qp.build_golfers(rounds)
    assert "as the handicaps suggest" in built.about["course"]
    scratch = qp.build_golfers(pd.DataFrame({"golfer": ["Ann"], "handicap": [1.0]}))
    assert built.golfers["quick_play"][0] == pytest.approx(scratch.golfers["quick_play"][0], abs=0.5)  # another slope


def test_a_course_that_the_ratings_overrule_is_not_dropped_in_silence():
    rounds = pd.DataFrame({"score": [84, 86] * 4, "rating": 69.0, "slope": 120})
    assert "argument_not_used" in [notice.code for notice in qp.build_golfers(rounds, course="augusta").notices]


def test_scores_by_hole_give_steadiness_as_far_as_their_number_allows():
    rng = np.random.default_rng(1)

    def built(rounds):
        cards = []
        for name, chances in (
            ("Steady", [0.0, 0.22, 0.58, 0.18, 0.02, 0.0]),
            ("Wild", [0.07, 0.36, 0.26, 0.16, 0.1, 0.05]),
        ):
            strokes = qp.load_course("kapalua").pars + rng.choice(np.arange(-1, 5), (rounds, 18), p=chances)
            cards.append(
                pd.DataFrame(strokes, columns=targets.HOLE_COLUMNS).assign(golfer=name, round=range(1, rounds + 1))
            )
        return qp.build_golfers(pd.concat(cards), course="kapalua", least_rounds=2)

    few = built(2).golfers.set_index("golfer")["spread"]
    many = built(60)
    spreads = many.golfers.set_index("golfer")["spread"]
    assert spreads["Steady"] < few["Steady"] < few["Wild"] < spreads["Wild"]
    sds = targets.scored("kapalua", many.cards, conditions=qp.NO_CONDITIONS)["sd"]
    # The true SDs follow from the chances. An SD from 1,080 holes has an error of 2.5%.
    assert sds[["Steady", "Wild"]].tolist() == pytest.approx([2.94, 5.61], rel=SIGMAS * 0.025)


def test_rounds_on_unknown_holes_say_nothing_of_steadiness():
    rng = np.random.default_rng(2)
    strokes = [rng.permutation(targets.PARS) + rng.integers(0, 3, 18) for _ in range(20)]
    built = qp.build_golfers(pd.DataFrame(strokes, columns=targets.HOLE_COLUMNS))
    assert built.golfers["spread"].isna().all()


def test_eight_stars_built_alone_keep_their_standard(real_data):
    assert [abs(value) < target for _, value, target in targets.stars(real_data)] == [True]


@pytest.mark.parametrize(
    ("results", "more", "cause"),
    [
        (
            league(Ann=1, Bob=0, Cy=0, Di=0).query("event in ('Week 0', 'Week 2')"),
            {},
            r"2 groups that never meet.*Ann, Cy",
        ),
        (league(Ann=1, Bob=0, Cy=0, Di=0), {"least_rounds": 13}, r"no golfer has 13 rounds.*least_rounds"),
        (league(Ann=1, Bob=0, Cy=0, Di=-95), {}, "no card can give Di"),
        (league(Ann=1, Bob=0)[:2].drop(columns="course"), {}, "too few to tell strength from luck"),
        (league(Ann=1, Bob=0).drop(columns="strokes"), {}, "no column total"),
        (league(Ann=1, Bob=0).assign(strokes="x7"), {}, "not a round's total"),
    ],
)
def test_refusals(results, more, cause, tmp_path):
    with pytest.raises(qp.InputError, match=cause):
        qp.build_golfers(results, out=tmp_path / "cards.csv", **more)
    assert list(tmp_path.iterdir()) == []
