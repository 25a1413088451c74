"""Slips in a publisher's files are named where they were made."""

from dataclasses import replace

import pandas as pd
import pytest

import quickplay_sim as qp
from tests.helpers import first_holes, golfer_set, plain_golfer

HOLES = pd.DataFrame({"hole": [1], "par": [2]})


def game(*readings):
    rows = [(1, "tee", "W", reading, "holed", penalty) for penalty, reading in enumerate(readings)]
    shots = pd.DataFrame(rows, columns=["hole", "spot", "column", "reading", "to", "penalty"])
    return qp.load_course({"holes": HOLES, "shots": shots})


def with_a_slip():
    slipped = plain_golfer("Cy")
    woods = (*slipped.columns[0][:16], 171, 171, *slipped.columns[0][18:])
    return golfer_set(plain_golfer("Ann"), plain_golfer("Bob"), replace(slipped, columns=(woods, *slipped.columns[1:])))


@pytest.mark.parametrize("readings", [["up to 3", "4 to 9", "10+"], ["any"]])
def test_open_ranges_are_written_as_they_were_typed(readings):
    course = game(*readings)
    assert course.to_frames()["shots"]["reading"].tolist() == readings
    assert qp.load_course(course.to_frames()) == course


def test_a_reading_that_a_spot_lacks_names_the_spots_first_row():
    with pytest.raises(qp.InputError, match="reading 5") as refusal:
        qp.score(game("1 to 4", "6 to 36"), golfer_set(), game="shots")
    assert refusal.value.faults[0].row == 2


def test_one_golfers_stray_reading_is_blamed_on_their_card(example):
    with pytest.raises(qp.InputError, match="Cy's card reads 171 under W on a roll of 35") as refusal:
        qp.score(first_holes(example[0], 3), with_a_slip())
    assert len(refusal.value.faults) == 1


def test_a_stray_reading_is_named_once_when_cards_are_made_for_it():
    result = qp.calibrate(game("up to 9", "10+"), with_a_slip())
    assert [notice.code for notice in result.notices].count("far_reading") == 1


def test_a_folder_of_courses_is_named_where_one_is_wanted(example, tmp_path):
    for name in ("north", "south"):
        qp.export(tmp_path / name, course=first_holes(example[0], 1))
    with pytest.raises(qp.InputError, match=r"folder of courses \(north, south\)"):
        qp.load_course(tmp_path)
