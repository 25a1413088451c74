"""Recorded scores change existing cards only as far as they show them to be wrong."""

from functools import partial

import numpy as np
import pytest
from designing_targets import gaps

import quickplay_sim as qp
from quickplay_sim.calibrating import calibrate
from quickplay_sim.checking.references.rounds import rounds_reference
from quickplay_sim.domain import distribution as dist
from quickplay_sim.files.reading.scores.loading import load_recorded
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.scoring.study import Study
from tests.calibrating.helpers import AVERAGES
from tests.helpers import OWNER, Recorder, first_holes


def test_a_few_scorecards_are_not_carved_into_the_cards(tmp_path, example, with_folds):
    course, golfers = example
    result = qp.calibrate(course, golfers, against=Recorder(*example).write(tmp_path / "cards.csv", 30))
    truth, fitted = (
        qp.score(each, golfers, conditions=qp.NO_CONDITIONS, by_conditions=False).holes.groupby("hole")["mean"].mean()
        for each in (course, result.course)
    )
    noise = (result.after.holes["reference"].to_numpy() - truth).std()
    assert (fitted - truth).std() < noise / 2  # the prior is worth at least as much as these 30 rounds
    assert len(result.cross_validation) == 2
    assert result.unidentified_letters == ("A", "b", "c", "d")
    before, after = (
        qp.score(each, golfers, by_conditions=True).condition_effects["effect"] for each in (course, result.course)
    )
    assert (after - before).abs().max() < 0.05  # the target for a round under any conditions


def test_a_few_scorecards_move_the_level_when_it_is_plainly_out(tmp_path, example):
    path = Recorder(*example).write(tmp_path / "cards.csv", 30, harder=3 / 18)
    result = qp.calibrate(*example, against=path)
    # Three strokes is six standard errors of 30 rounds, so shrinkage keeps under a tenth. Allow twice that.
    assert abs(result.after.difference) < 0.2 * abs(result.before.difference)


def test_calibrating_to_averages_keeps_good_holes_and_the_golfers_gaps(owner):
    course, golfers = first_holes(owner[0], 3), owner[1]
    made = qp.calibrate(course, golfers, against=AVERAGES[:3].assign(average=[4.03, 4.7, 4.3])).course
    assert made.holes[0] == course.holes[0]
    assert (
        np.abs(gaps(made, golfers) - gaps(course, golfers)).max() < 0.05
    )  # a third of the target for `like` on 18 holes


@pytest.mark.parametrize(("count", "out", "most"), [(1, 0, 0.25), (10, 0, 0.25), (40, 0, 0.25), (200, 1.5, 0.3)])
def test_a_few_true_scorecards_move_the_target_little_and_many_move_it_far(owner, tmp_path, count, out, most):
    """The search follows its target to 0.01 and is slow, so scripts/designing_targets.py runs the whole."""
    study = Study(*owner, qp.NO_CONDITIONS)
    recorder = Recorder(*owner)
    misses = []
    for seed in range(40):
        played = load_recorded(recorder.write(tmp_path / "played.csv", count, seed, harder=out / 18))
        reference = rounds_reference(study, played, owner[1])
        prior = study.solve_holes(QUICK_PLAY, reference.pool.combinations).strokes
        target = reference.estimate(study, partial(dist.widened, prior, reference.pool.holes.shape[-1])).holes
        misses.append((dist.mean(target) - dist.mean(prior)).sum(axis=2).mean() - out)
    assert np.sqrt(np.mean(np.square(misses))) < most


def test_one_scorecard_changes_nothing_and_says_so(tour, with_folds):
    made = qp.calibrate("pinehurst", tour, against=OWNER.parent / "one-scorecard" / "input.csv")
    assert made.course == qp.load_course("pinehurst")
    assert "no miss in the cards that luck would not explain" in str(made)


def test_fitting_ratings_checks_the_old_cards_only_once(tmp_path, example, monkeypatch):
    studies = []
    check = calibrate.check
    monkeypatch.setattr(calibrate, "check", lambda study, scores: studies.append(study) or check(study, scores))
    qp.calibrate(*example, against=Recorder(*example).write(tmp_path / "cards.csv", 30), ratings=True)
    assert len(studies) == 2  # before and after
