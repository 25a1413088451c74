"""A course from its scorecard. The targets are those of docs/methods/calibrating.md."""

import numpy as np
import other_courses
import pandas as pd
import pytest
from designing_targets import gaps, letters_worth, reversed_scale
from pypdf import PdfReader

import quickplay_sim as qp
from quickplay_sim.checking.tour_holes import tour_holes
from quickplay_sim.domain import distribution as dist
from tests.calibrating.helpers import AVERAGES, assert_well_designed, codes
from tests.helpers import OWNER, every_nth, first_holes, golfer_set, plain_golfer


@pytest.mark.parametrize("best", ["low", "high"])
def test_like_keeps_the_golfers_gaps_and_the_letters_worth(owner, best):
    like, golfers = owner if best == "low" else reversed_scale(*owner)
    like = first_holes(like, 6)
    averages = AVERAGES[:6]
    made = qp.design(averages, golfers, like=like, rows=12 if best == "high" else None)
    assert (made.verdict, made.about["best"], made.course.conditions) == ("equivalent", best, like.conditions)
    assert_well_designed(made.course, best)
    means = qp.score(made.course, golfers).holes.groupby("hole")["mean"].mean().to_numpy()
    assert np.abs(means - averages["average"]).max() < 0.02
    # These limits are a third of the targets for 18 holes, as there are 6.
    assert np.sqrt(np.mean((gaps(made.course, golfers) - gaps(like, golfers)) ** 2)) < 0.05
    assert np.abs(letters_worth(made.course, golfers) - letters_worth(like, golfers)).max() < 0.05
    assert qp.check(made.course, golfers, against=averages).in_sample


def test_the_command_goes_from_a_scorecard_to_printed_cards(quickplay, tmp_path, owner):
    golfers = reversed_scale(*owner)[1]
    qp.export(tmp_path / "golfers.csv", golfers=golfers)
    flags = ("--golfers", tmp_path / "golfers.csv", "--rows", 8, "--out", tmp_path / "new")
    made = quickplay.json("design", OWNER / "scorecard.csv", *flags)
    assert (made["holes_from"], made["golfers_from"], made["best"]) == ("par and yards", "readings and ratings", "high")
    assert max(abs(hole["mean"] - hole["target"]) for hole in made["holes"]) < 0.02
    course = qp.load_course(tmp_path / "new")
    assert (course.title, course.notices) == ("Pebble Beach Golf Links", ())
    assert max(card.row_count for card in course.cards) <= 8
    assert np.corrcoef(gaps(course, golfers), gaps(*owner))[0, 1] > 0.95  # the best golfers are still the best
    printed = " ".join(page.extract_text() for page in PdfReader(tmp_path / "new" / "cards.pdf").pages)
    assert printed.count("Pebble Beach Golf Links") >= 18 and "shot-by-shot" not in printed


def test_averages_give_the_spread_of_a_course_that_was_not_seen(tmp_path, owner):
    counts = other_courses.write_tables(tmp_path)["oak-hill-east"]
    made = qp.design(pd.read_csv(counts)[["hole", "par", "yards", "average"]], owner[1])
    assert qp.check(made.course, owner[1], against=counts).holes["total_variation"].mean() < 0.055


def test_our_own_golfers_get_a_course_that_plays_alike_both_ways(tour):
    field = every_nth(tour, 8)
    made = qp.design(pd.read_csv(OWNER / "counts.csv")[:3], field)
    assert made.check.holes["total_variation"].max() < 0.03
    assert qp.check(made.course, field).verdict == "equivalent"


def test_any_average_that_we_take_has_a_spread_with_that_mean():
    pars = [3, 3, 4, 4, 5, 5, 6, 2]
    averages = [1.05, 8, 2.05, 10, 3.1, 7.4, 6.2, 1.9]
    holes = tour_holes(pars, averages)
    assert dist.mean(holes) == pytest.approx(averages, abs=1e-6)  # the tilt's own tolerance, with room
    assert holes.min() >= 0 and not holes[:, 0].any()


def test_a_weekend_golfers_averages_and_a_hole_with_none(owner):
    card = AVERAGES[:3].assign(average=[5.6, 6.9, None])
    made = qp.design(card, owner[1], like=owner[0])
    assert made.holes["mean"][:2].tolist() == pytest.approx([5.6, 6.9], abs=0.02)
    assert "some_averages_missing" in codes(made)


def test_what_could_not_be_told_or_met_is_said():
    cards = AVERAGES[:1].assign(average=4.17), golfer_set(plain_golfer(readings=[5] * 36))
    with pytest.raises(qp.InputError, match=r'whether low or high readings are good.*best="low"'):
        qp.design(*cards, conditions=qp.NO_CONDITIONS)
    assert codes(qp.design(*cards, best="low", conditions=qp.NO_CONDITIONS)) == ["target_missed"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"scorecard": AVERAGES[:2].assign(average=[0.5, 4.6])}, 'no card could give an average of "0.5" on a par 4'),
        ({"scorecard": AVERAGES[:2].assign(average=[4.05, 46.2])}, "row 3 .* no card could give"),
        ({"like": "example"}, "no cell for reading 37 to 50"),
        ({"like": OWNER / "course", "best": "high"}, "low readings are best on"),
        ({"rows": 1}, "the rows on a card"),
    ],
)
def test_bad_input_writes_nothing(tmp_path, owner, change, words):
    with pytest.raises(qp.InputError, match=words):
        qp.design(**{"scorecard": AVERAGES, "golfers": owner[1], "out": tmp_path / "new"} | change)
    assert list(tmp_path.iterdir()) == []


def test_averages_to_par_across_the_top(tmp_path, owner):
    (tmp_path / "card.csv").write_text("Hole,1,2,3\nPar,4,3,5\nYards,400,160,520\nAverage,+0.15,E,-0.29\n")
    assert qp.design(tmp_path / "card.csv", owner[1]).holes["target"].tolist() == pytest.approx([4.15, 3, 4.71])


def test_a_layout_is_fitted_to_averages(example):
    built = qp.build_course(AVERAGES[:3], example[1])
    assert built.holes["mean"].tolist() == pytest.approx(AVERAGES["average"][:3].tolist(), abs=0.04)  # its target
