"""Mending a hole with few edits. The targets are those of docs/methods/calibrating.md."""

import numpy as np
import pandas as pd
import pytest
from designing_targets import letters_worth, reversed_scale

import quickplay_sim as qp
from tests.calibrating.helpers import codes
from tests.helpers import OWNER, course_of, every_nth, first_holes, golfer_set, plain_golfer

OWNERS = ("--course", OWNER / "course", "--golfers", OWNER / "golfers.csv")


def averages(*means):
    return pd.DataFrame({"hole": range(1, len(means) + 1), "average": means})


def assert_mended(course, golfers, result):
    assert not result.after.holes["flagged"].any()
    assert course.with_cells(result.edits).holes == result.course.holes
    changed = result.holes.set_index("hole")
    assert changed.index.tolist() == list(result.before.flagged_holes) != []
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
    course = course_of(cells)
    golfers = golfer_set(plain_golfer(readings=[1 + n % scale for n in range(36)]))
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
    assert "not_mended" in codes(result)
    assert result.verdict == "different"
