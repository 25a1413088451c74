"""Locked holes and cells stay as they are, and locks that cannot be met are refused."""

import numpy as np
import pytest
from designing_targets import letters_worth

import quickplay_sim as qp
from tests.calibrating.helpers import AVERAGES
from tests.helpers import OWNER, Recorder, course_of, every_nth, first_holes, golfer_set, plain_golfer


def test_locks_hold_and_changes_are_listed(tour, example):
    course = first_holes(example[0], 4)
    result = qp.calibrate(course, every_nth(tour, 10), lock=["1-2", "3:W", "4:I:10-20", "4:P:1=2*"])
    new = result.course
    assert new.holes[:2] == course.holes[:2]
    assert new.cards[2].columns[0] == course.cards[2].columns[0]
    assert [new.cards[3].cell(1, r) for r in range(10, 21)] == [course.cards[3].cell(1, r) for r in range(10, 21)]
    assert str(new.cards[3].cell(2, 1)) == "2*"
    changed = 0
    for old, now in zip(course.cards, new.cards):
        changed += sum(old.cell(c, r) != now.cell(c, r) for c in range(3) for r in range(1, 37))
    assert len(result.changes) == changed > 0


@pytest.mark.parametrize(
    ("locks", "words"),
    [
        (["19"], "no hole 19"),
        (["1:W:1=6", "1:W:30=3"], "scores never improve"),
        (["1:W:1=3", "1:W:1=4"], "both to 3 and to 4"),
        (["1", "1:W:1=5"], "kept whole"),
        (["1:W:99"], "out of range"),
        (["1:W:1=4z"], "unknown letter"),
        (["1:Q"], "write a hole"),
    ],
)
def test_locks_that_cannot_be_met(quickplay, tmp_path, example, locks, words):
    qp.export(tmp_path / "in", course=first_holes(example[0], 2))
    cards = ("--course", tmp_path / "in", "--golfers", "example")
    flags = [each for lock in locks for each in ("--lock", lock)]
    assert words in quickplay.refuses("calibrate", *cards, "--against", "shots", *flags, "--out", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_new_holes_skip_the_readings_that_a_locked_hole_skips(tmp_path):
    course = course_of(*[{(10, 10): "3", (20, 20): "4", (30, 30): "5"}] * 2)
    golfers = golfer_set(plain_golfer(readings=[10, 20, 30] * 12))
    scores = Recorder(course, golfers).write(tmp_path / "cards.csv", 50)
    result = qp.calibrate(course, golfers, against=scores, lock=1, out=tmp_path / "out")
    assert qp.load_course(tmp_path / "out") == result.course
    with pytest.raises(qp.InputError, match="no reading 15"):
        qp.calibrate(course, golfers, against=scores, lock=["2:W:15=4", 1])


def test_rows_and_locks(owner):
    course, golfers = first_holes(owner[0], 2), owner[1]
    averages = AVERAGES[:2]
    made = qp.calibrate(course, golfers, against=averages, rows=6, lock="2:I:20-22=5A").course
    assert [card.row_count <= 6 for card in made.cards] == [True, True]
    assert [str(made.cards[1].cell(1, reading)) for reading in (20, 22)] == ["5A", "5A"]
    for lock, words in ((1, "hole 1 is locked with 11 rows"), ("2:W", "the locks on hole 2 need 11 rows")):
        with pytest.raises(qp.InputError, match=f"6 rows are too few for the locks: {words}"):
            qp.calibrate(course, golfers, against=averages, rows=6, lock=lock)


def test_a_free_hole_does_not_pay_for_locked_ones(owner, with_folds):
    course, golfers = owner
    made = qp.calibrate(course, golfers, against=OWNER / "counts.csv", lock=[1, "3-18"])
    assert len(made.cross_validation) == 2
    assert abs(made.after.holes["difference"][1]) < 0.03
    assert np.abs(letters_worth(made.course, golfers, 2) - letters_worth(course, golfers, 2)).max() < 0.03
