"""Golfer cards from handicaps, scoring averages and total strokes gained."""

import numpy as np
import pandas as pd
import pytest
import standard_targets as targets

import quickplay_sim as qp
from quickplay_sim.files.shipped import TOUR_COURSES

NEAR = 0.2  # strokes a round: the target


def table(column, *figures, **more):
    return pd.DataFrame({"golfer": [f"Golfer {each}" for each in figures], column: figures, **more})


def means(course, cards, **more):
    return targets.scored(course, cards, **more)["mean"][cards.names].tolist()


def codes(result):
    return [notice.code for notice in result.notices]


def test_averages_are_met_on_a_named_course_by_tour_cards_and_club_cards():
    wanted = [68, 73, 79, 90, 105]
    built = qp.build_golfers(table("average", *wanted, rounds=[80, 80, 20, 20, 5]), course="sawgrass")
    assert means("sawgrass", built.cards) == pytest.approx(wanted, abs=NEAR)
    assert means("sawgrass", built.cards) == pytest.approx(built.golfers["mean"].tolist())
    assert [card.is_club_card for card in built.cards] == [False, False, True, True, True]
    sds = targets.scored("sawgrass", built.cards)["sd"][built.cards.names].to_numpy()
    # The error leaves out the conditions, which are a few percent of a round's SD.
    assert built.golfers["average_se"].tolist() == pytest.approx(sds / np.sqrt([80, 80, 20, 20, 5]), rel=0.06)
    assert codes(built) == []


def test_a_nines_averages_are_for_nine_holes():
    nine = targets.scorecard("middle")[:9].assign(rating=35.2)
    built = qp.build_golfers(table("average", 41.0, 55.0), course=nine)
    eighteen = qp.build_golfers(table("average", 82.0, 110.0), course=targets.scorecard("middle").assign(rating=70.4))
    assert built.about["holes"] == 9
    assert built.golfers["handicap"].tolist() == pytest.approx(
        eighteen.golfers["handicap"].tolist(), abs=0.5
    )  # other holes


@pytest.mark.parametrize(("average", "course"), [(79, "club course of par 72"), (72.5, "the 2024 tour")])
def test_with_no_course_a_usual_one_is_named(average, course):
    built = qp.build_golfers(table("average", average))
    assert codes(built) == ["course_assumed"]
    assert course in built.warnings[0] and course in built.about["course"]
    assert built.golfers["mean"][0] == pytest.approx(average, abs=NEAR)


def test_handicaps_are_kept_and_written(quickplay, tmp_path):
    (tmp_path / "list.csv").write_text("Name,Handicap Index\nAnn,+1.5\nBob,54\n")
    built = quickplay.json("build", "golfers", tmp_path / "list.csv", "--out", tmp_path / "cards.csv")
    assert [golfer["handicap"] for golfer in built["golfers"]] == [-1.5, 54]
    assert [golfer["gained"] for golfer in built["golfers"]] == [None, None]
    assert [card.handicap for card in qp.load_golfers(tmp_path / "cards.csv")] == [-1.5, 54]


def test_total_strokes_gained_are_met_from_the_best_ever_to_a_club_golfer():
    gains = [4.5, 0.0, -12.0]
    cards = qp.build_golfers(table("sg_total", *gains)).cards
    ours = np.mean([means(course, cards) for course in TOUR_COURSES], axis=0)
    assert (ours[1] - ours).tolist() == pytest.approx(gains, abs=NEAR)
    with pytest.raises(qp.InputError, match="Golfer -12"):
        qp.score("augusta", cards, game="shots")
    long = np.mean([means(course, cards.select(cards.names[:2]), game="shots") for course in TOUR_COURSES], axis=0)
    assert long.tolist() == pytest.approx(ours[:2].tolist(), abs=NEAR)


def test_an_old_yearbooks_figures_shape_the_columns_and_are_not_claimed():
    figures = {"drive_yards": [275, 245], "greens_pct": [70, 62], "putts": [31.0, 28.8]}
    built = qp.build_golfers(table("average", 71.0, 71.1, **figures), course="sawgrass")
    long, putter = built.golfers.to_dict("records")
    assert long["gained_w"] > putter["gained_w"] + 0.5
    assert putter["gained_p"] > long["gained_p"] + 0.5
    assert built.golfers["drive_yards"].isna().all()
    assert codes(built) == ["figures_not_shown"]
    assert "driving distance" in built.warnings[0]


def test_an_average_wins_over_a_handicap_that_disagrees():
    built = qp.build_golfers(table("average", 100, handicap=[5.0]), course=targets.scorecard("middle"))
    assert codes(built) == ["figures_disagree"]
    assert built.golfers.loc[0, ["mean", "handicap"]].tolist() == pytest.approx([100, 5], abs=NEAR)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("golfer,handicap\nAnn,54.1\n", ["row 2", "+10 to 54"]),
        ("golfer,handicap\nAnn,+10.5\nBob,3\n", ["row 2", "+10 to 54"]),
        ("golfer,average\nAnn,90\nBob,190\nCy,95\n", ["row 3", "no card can give Bob", "worse"]),
        ("golfer,average\nAnn,58\nBob,70\nCy,71\n", ["row 2", "no card can give Ann", "better"]),
    ],
)
def test_what_no_card_can_give_is_refused(assert_refused, content, words):
    assert_refused("golfers", content, words)


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"forecast": True}, "needs round scores"),
        ({"least_rounds": 3}, "column rounds"),
        ({"course": targets.scorecard("middle").assign(slope=156)}, "55 to 155"),
        ({"course": targets.scorecard("middle").assign(**{"stroke index": 3})}, "repeat"),
    ],
)
def test_refusals(more, cause):
    with pytest.raises(qp.InputError, match=cause):
        qp.build_golfers(table("average", 85), **more)


def test_figures_that_place_nobody_are_named(tmp_path):
    assert codes(qp.build_golfers(table("average", 71, sg_total=[-14]))) == ["averages_not_used"]
    (tmp_path / "period.csv").write_text("Hole,1,2,3,Total\nPar,4,3,5,12\nYards,455,150,520,1125\nAverage,,,,13.4\n")
    built = qp.build_golfers(table("handicap", 18), course=tmp_path / "period.csv")
    assert codes(built) == ["other_field"]
    assert f"{built.golfers['mean'][0] - 13.4:.1f}" in built.warnings[0]
