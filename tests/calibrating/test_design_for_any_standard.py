"""Courses for club golfers, for mixed sets and for other eras."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import standard_targets as targets

import quickplay_sim as qp
from quickplay_sim.app.settings import _suit_each_other
from tests.helpers import DATA, OWNER, first_holes

SIX = targets.scorecard("middle")[:6].assign(rating=23.0)


@pytest.fixture(scope="module")
def club():
    return qp.build_golfers(pd.DataFrame({"golfer": ["Ann", "Bob", "Cy"], "handicap": [2, 15, 30]})).cards


@pytest.fixture(scope="module")
def pros():
    return qp.load_golfers("tour-2024").select(["Scottie Scheffler", "Tom Kim", "Matt Kuchar"])


@pytest.fixture(scope="module")
def designed(club):
    return qp.design(targets.scorecard("middle"), club, rows=16)


def test_the_dices_own_rounds_earn_each_index_back(designed, club):
    assert (designed.about["holes_from"], designed.verdict, designed.notices) == ("rating", "equivalent", ())
    assert max(card.row_count for card in designed.course.cards) <= 16
    assert (designed.course.rating, designed.course.slope, designed.course.hole(7).stroke_index) == (70.1, 126, 1)
    assert np.abs(targets.index_misses(designed.course, club, 2000)).max() < 1.0  # the target; the luck is under 0.15


def test_golfers_who_join_later_earn_their_indexes_too(designed):
    later = qp.build_golfers(pd.DataFrame({"golfer": ["Plus", "Eight", "New"], "handicap": [-4, 8, 48]})).cards
    assert np.abs(targets.index_misses(designed.course, later, 2000)).max() < 1.0  # as above


def test_a_fifteen_handicap_can_birdie_every_hole(designed, club):
    assert (qp.score(designed.course, club, golfer="Bob").holes["birdies"] > 0).all()


def test_tour_golfers_play_a_clubs_course_alike_in_both_games(designed, pros):
    quick, long = (targets.scored(designed.course, pros, game=game)["mean"] for game in ("quickplay", "shots"))
    assert (quick - long).abs().max() < 0.5  # the margin of a check
    assert quick.mean() < designed.course.rating - 3


def test_a_club_is_as_its_scores_say():
    folder = DATA / "cases" / "club-spread"
    cards = qp.build_golfers(folder / "scores.csv").cards
    ours = targets.scored(qp.design(folder / "holes.csv", cards).course, cards)
    expected = pd.read_csv(folder / "expected.csv", index_col="golfer")
    assert targets.rms(ours["mean"] - expected["mean"]) < 0.6  # the target
    assert targets.rms(ours["birdies"] - expected["birdies"]) < 0.03  # twice the luck in a share of 216 holes


def test_calibrating_to_a_clubs_scorecards_keeps_its_golfers_apart(designed, club):
    course = first_holes(replace(designed.course, rating=None, slope=None), 6)
    played = qp.sample(course, club, rounds=40, conditions=qp.NO_CONDITIONS, seed=1).to_frame()
    fitted = qp.calibrate(SIX[["hole", "par"]], club, against=played, independent=True)
    assert fitted.about["prior"] == "our standard for golfers"
    misses = (
        targets.scored(fitted.course, club)["mean"] - targets.scored(course, club, conditions=qp.NO_CONDITIONS)["mean"]
    )
    assert misses.abs().max() < 0.7  # three errors of the mean of 120 rounds of six holes


@pytest.mark.parametrize("golfers", ["club", "pros"])
def test_a_period_course_has_its_one_average(golfers, request, tmp_path):
    (tmp_path / "1975.csv").write_text("Hole,1,2,3,Total\nPar,4,3,5,12\nYards,455,150,520,1125\nAverage,,,,13.4\n")
    result = qp.design(tmp_path / "1975.csv", request.getfixturevalue(golfers))
    assert (result.about["holes_from"], result.notices) == ("an average for the round", ())
    assert result.golfers["mean"].mean() == pytest.approx(13.4, abs=0.03)  # three holes, each within 0.01
    assert (result.holes["mean"] - result.holes["par"]).idxmax() == 0
    assert qp.build_course(tmp_path / "1975.csv").holes["recorded"].sum() == pytest.approx(13.4)


def test_a_rating_lays_out_a_course_for_the_long_game():
    easy, hard = (
        qp.build_course(SIX[:2].assign(rating=rating, **{"stroke index": [1, 2]})).holes["mean"].sum()
        for rating in (8.6, 9.4)
    )
    assert hard > easy + 0.5


def test_a_layout_is_not_for_club_golfers(club):
    with pytest.raises(qp.InputError, match=r"does not take the club cards(.|\n)*design"):
        qp.build_course(SIX, club)


def test_a_rating_that_no_course_can_have_is_named(club):
    result = qp.design(SIX[:3].assign(rating=9.3, slope=55, **{"stroke index": [1, 2, 3]}), club)
    assert "rating_missed" in [notice.code for notice in result.notices]


def test_a_stored_tour_course_gains_rows_by_the_command_that_is_printed(quickplay, club, pros, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    course = first_holes(qp.load_course("augusta"), 3)
    qp.export("mine", course=course)
    qp.export("club.csv", golfers=club)
    message = quickplay.refuses("score", "--course", "mine", "--golfers", "club.csv")
    command = message[message.index("quickplay design") :].split("`")[0].split()[1:]
    assert quickplay.json(*command)["holes_from"] == "its hole cards"
    both = targets.scored(command[-1], [pros, club])["mean"]
    assert both[pros.names].tolist() == pytest.approx(targets.scored(course, pros)["mean"][pros.names].tolist())
    assert both[club.names].is_monotonic_increasing


def test_the_same_course_in_fewer_rows(club, pros):
    course = first_holes(qp.load_course("augusta"), 6)
    long, short = (qp.design(course, [club, pros], rows=rows) for rows in (None, 16))
    assert short.holes["rows"].max() == 16 < long.holes["rows"].max()
    assert short.golfers["mean"].tolist() == pytest.approx(
        long.golfers["mean"].tolist(), abs=0.2 / 3
    )  # the target, on six holes


def test_a_shipped_course_for_golfers_on_another_scale():
    course = first_holes(qp.load_course("pinehurst"), 3)
    result = qp.design(course, OWNER / "golfers.csv")
    usual = qp.score(course, "stand-ins", golfer="Stand-in 0").holes["mean"]
    assert result.about["holes_from"] == "its hole cards"
    assert result.holes["mean"].tolist() == pytest.approx(usual.tolist(), abs=0.03)  # a hole's tolerance in `mend`


def test_new_averages_win_over_a_courses_cards(pros, tmp_path):
    holes = SIX[["hole", "par", "yards"]][:2]
    qp.design(holes.assign(average=[4.1, 4.8]), pros, out=tmp_path / "links")
    assert qp.design(tmp_path / "links", pros).about["holes_from"] == "its hole cards"
    file = tmp_path / "links" / "holes.csv"
    file.write_text(file.read_text().replace("4.8", "5.2"))
    assert qp.design(tmp_path / "links", pros).holes["mean"].round(1).tolist() == [4.1, 5.2]


@pytest.mark.slow
@pytest.mark.parametrize("part", ["amateurs", "women"])
def test_real_golfers(part, real_data):
    missed = [measure for measure, value, target in targets.PARTS[part](real_data) if abs(value) > target]
    assert set(missed) <= {"Against amateurs of the same mean, trips: SD, worst band"}  # as the manual says


def test_validating_either_file_finds_club_cards_on_another_scale(club, tmp_path):
    qp.export(tmp_path / "club.csv", golfers=club)
    qp.export(tmp_path / "course.xlsx", course=OWNER / "course")
    for result in (
        qp.validate(OWNER / "course", file=tmp_path / "club.csv"),
        qp.validate(golfers=club, file=tmp_path / "course.xlsx"),
    ):
        assert "another scale" in result.faults[0].cause
    assert not _suit_each_other(qp.load_course(OWNER / "course"), qp.load_golfers(club))


def test_club_cards_are_not_misread_on_a_course_of_another_scale(club):
    with pytest.raises(qp.InputError, match=r"another scale(.|\n)*design"):
        qp.score(OWNER / "course", club)
    mixed = qp.score(OWNER / "course", [OWNER / "golfers.csv", club])
    assert "mixed_scales" in [notice.code for notice in mixed.notices]
