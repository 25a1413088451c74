"""Mending, and what a change does. The targets are those of docs/methods/calibrating.md."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import pytest
from designing_targets import letters_worth, owners_cards, reversed_scale

import quickplay_sim as qp
from quickplay_sim.checking.references.scorecards import rounds_reference
from quickplay_sim.domain import distribution as dist
from quickplay_sim.files.reading.scores.loading import load_recorded
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.scoring.study import Study
from tests.helpers import OWNER, Recorder, course_of, every_nth, first_holes, golfer_set, plain_golfer

OWNERS = ("--course", OWNER / "course", "--golfers", OWNER / "golfers.csv")


@pytest.fixture(scope="module")
def owner():
    return owners_cards()


def averages(*means):
    return pd.DataFrame({"hole": range(1, len(means) + 1), "average": means})


def assert_mended(course, golfers, result):
    assert not result.after.holes["flagged"].any()
    assert course.with_cells(result.edits).holes == result.course.holes
    changed = result.holes.set_index("hole")
    assert changed.index.tolist() == list(result.before.judgement.flagged_holes) != []
    for old, new in zip(course.holes, result.course.holes):
        if old.number not in changed.index:
            assert new == old
            continue
        assert abs(changed["after"][old.number]) <= 0.03
        assert new.card.row_count <= old.card.row_count + 2
        worth = [letters_worth(each, golfers, old.number) for each in (course, result.course)]
        assert np.abs(np.subtract(*worth)).max(initial=0) <= 0.03


@pytest.mark.parametrize(("against", "best"), [("counts.csv", "low"), ("averages.csv", "high")])
def test_an_owners_cards_are_mended_in_their_own_style(owner, against, best):
    course, golfers = owner if best == "low" else reversed_scale(*owner)
    result = qp.mend(course, golfers, against=OWNER / against)
    assert_mended(course, golfers, result)
    for old, new in zip(course.cards, result.course.cards):
        assert new.columns[0] == new.columns[1] == new.columns[2]
        cells = iter(span.cell for span in old.columns[0])
        assert all(span.cell in cells for span in new.columns[0])  # the same cells, in the same order


@pytest.mark.parametrize(
    ("cells", "scale", "average"),
    [
        ({(1, 36): "4"}, 36, 4.25),
        ({(1, 36): "7"}, 36, 3.9),
        ({(1, 1): "3", (2, 5): "4", (6, 6): "5b"}, 6, 4.22),
        ({(1, 9): "3", (10, 12): "X8", (13, 15): "4Ab", (16, 30): "4", (31, 36): "5+"}, 36, 4.9),
    ],
)
def test_cards_that_need_more_than_sliding(cells, scale, average):
    course, golfers = course_of(cells), golfer_set(plain_golfer(readings=[1 + n % scale for n in range(36)]))
    assert_mended(course, golfers, qp.mend(course, golfers, against=averages(average).assign(rounds=10_000)))


def test_a_card_with_many_rows_against_the_long_game(tour):
    course, field = first_holes(qp.load_course("pinehurst"), 3), every_nth(tour, 6)
    course = course.with_cells("2:W:8-16=5")
    assert_mended(course, field, qp.mend(course, field))


def test_the_command_explains_and_writes_only_if_asked(quickplay, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = ("mend", *OWNERS, "--against", OWNER / "counts.csv", "--hole", 2, "--hole", 15)
    shown = quickplay(*command)
    assert "Hole 2 plays 0.40 strokes too hard: too few birdies (16.9% against 41.5%)" in shown.stdout
    assert "Hole 15 is within 0.03 strokes already" in shown.stderr
    assert list(tmp_path.iterdir()) == []
    (hole,) = quickplay.json(*command, "--out", "mended")["holes"]
    assert hole["classes"]["birdies"] == pytest.approx(0.169 - 0.415, abs=0.001)  # as rounded above
    by_edits = quickplay.json("diff", *OWNERS, *(word for edit in hole["edits"] for word in ("--set", edit)))
    by_course = quickplay.json("diff", *OWNERS, "--to", "mended")
    assert by_edits["difference"] == by_course["difference"] == pytest.approx(hole["after"] - hole["before"])


def test_a_hole_that_no_edit_can_mend_is_named():
    result = qp.mend(course_of("4"), golfer_set(plain_golfer(readings=[5] * 36)), against=averages(4.17))
    assert ("not_mended" in [notice.code for notice in result.notices], result.verdict) == (True, "different")


def test_a_diff_worked_by_hand(tmp_path):
    course = course_of("4", "4")
    golfers = golfer_set(plain_golfer("Ann"), plain_golfer("Bob", readings=[36] * 36))
    result = qp.diff(course, golfers, set="2:W:1-18=4c", out=tmp_path / "new")
    # Half of Ann's throws under W, and none of Bob's, cost a stroke in a strong wind, which comes up one time in six.
    assert result.golfers["difference"].tolist() == pytest.approx([1 / 6 / 6, 0])
    assert (result.cells, result.holes["difference"].tolist()) == (18, pytest.approx([0, 1 / 72]))
    assert result.conditions.groupby("wind")["difference"].mean().tolist() == pytest.approx([0, 1 / 12])
    assert qp.load_course(tmp_path / "new") == result.course == course.with_cells("2:W:1-18=4c")
    assert "No cell differs" in str(qp.diff(course, golfers, to=course))


def test_a_diff_says_what_else_differs_and_refuses_what_it_cannot_compare(quickplay, example):
    course = first_holes(example[0], 1)
    other_par = replace(course, holes=(replace(course.holes[0], par=5),))
    assert "the par of hole 1" in qp.diff(course, example[1], to=other_par).notices[0].message
    with pytest.raises(qp.InputError, match="have the same holes"):
        qp.diff(*example, to=course)
    for flags in ((), ("--to", "augusta", "--set", "1:W:1=3")):
        assert "Give --to or --set" in quickplay.refuses("diff", *flags)


def test_a_free_hole_does_not_pay_for_locked_ones(owner):
    course, golfers = owner
    made = qp.calibrate(course, golfers, against=OWNER / "counts.csv", lock=[1, "3-18"])
    assert abs(made.after.holes["difference"][1]) < 0.03
    assert np.abs(letters_worth(made.course, golfers, 2) - letters_worth(course, golfers, 2)).max() < 0.03


@pytest.mark.parametrize(("count", "out", "most"), [(1, 0, 0.25), (10, 0, 0.25), (40, 0, 0.25), (200, 1.5, 0.3)])
def test_a_few_true_scorecards_move_the_target_little_and_many_move_it_far(owner, tmp_path, count, out, most):
    """The search follows its target to 0.01 and is slow, so scripts/designing_targets.py runs the whole."""
    study, recorder, misses = Study(*owner, qp.NO_CONDITIONS), Recorder(*owner), []
    for seed in range(40):
        played = load_recorded(recorder.write(tmp_path / "played.csv", count, seed, harder=out / 18))
        reference = rounds_reference(study, played, owner[1])
        prior = study.solve_holes(QUICK_PLAY, reference.pool.combinations).strokes
        target = reference.estimate(study, partial(dist.widened, prior, reference.pool.holes.shape[-1])).holes
        misses.append((dist.mean(target) - dist.mean(prior)).sum(axis=2).mean() - out)
    assert np.sqrt(np.mean(np.square(misses))) < most


def test_one_scorecard_changes_nothing_and_says_so(tour):
    made = qp.calibrate("pinehurst", tour, against=OWNER.parent / "one-scorecard" / "input.csv")
    assert made.course == qp.load_course("pinehurst")
    assert "no miss in the cards that luck would not explain" in str(made)
