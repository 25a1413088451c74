"""A course's tables are found in a folder or in one file."""

from pathlib import Path

import pytest
from layout_writers import hole_card, save, whole_card

import quickplay_sim as qp
from tests.files.reading.helpers import (
    written,
)

pytestmark = pytest.mark.usefixtures("scratch")


def test_a_file_a_golfer_and_a_file_a_hole(example):
    qp.export("course", course=example[0])
    Path("course/quickplay.csv").unlink()
    for hole in example[0].holes:
        save(hole_card(hole), Path(f"course/hole-{hole.number:02}"))
    for card in example[1].cards[:2]:
        save(whole_card(card)[1:], Path("course", card.name.replace(" ", "_")))
    assert qp.load_course("course") == example[0]
    assert qp.load_golfers("course") == example[1].select(["Scottie Scheffler", "Tiger Woods"])
    save([["Hole 1, par 5"], *hole_card(example[0].holes[0])[1:]], Path("course/hole-01"))
    with pytest.raises(qp.InputError, match="hole 1 is a par 5 on its card, and a par 4 in the holes table"):
        qp.load_course("course")


@pytest.mark.parametrize("conditions_first", [False, True])
def test_a_course_in_one_file_is_a_course(conditions_first):
    cards = '"Hole 1, par 4"\nReading,W,I,P\n1-9,3,3b,3\n10-36,4,4,4\n'
    conditions = "Modifier Type,Condition,Modifier,Roll Chances (1-6)\nWind,Calm,None,1-4\nWind,Strong,b,5-6\n"
    read = qp.validate(file=written(f"{conditions}\n{cards}" if conditions_first else f"{cards}\n{conditions}"))
    assert (read.kind, read.valid) == ("course", True)
