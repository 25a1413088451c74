"""The slips that `validate` finds in cards alone."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from designing_targets import owners_cards, reversed_scale
from slip_targets import ruled_course

import quickplay_sim as qp
from quickplay_sim.building.club_rows import with_club_rows
from quickplay_sim.checking.proofreading import cells_out_of_order, doubtful_readings
from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.holes import HoleCard
from quickplay_sim.files.shipped import shipped
from tests.helpers import OWNER


@pytest.fixture(scope="module")
def owner():
    return owners_cards()


def named(course):
    found = (notice.data for notice in cells_out_of_order(course.holes))
    return [f"{each['hole']}:{each['column']}:{each['readings'][0]}-{each['readings'][-1]}" for each in found]


def misread(golfers, reading, cards=1):
    def with_slip(card):
        return replace(card, columns=(card.columns[0], (reading, *card.columns[1][1:]), card.columns[2]))

    return replace(golfers, cards=(*map(with_slip, golfers.cards[:cards]), *golfers.cards[cards:]))


@pytest.mark.parametrize(
    "edit", ["1:W:13-36=5", "1:I:13-36=3", "2:P:2-5=5", "2:P:2-5=3", "5:W:44-49=3", "5:I:50-50=2", "7:W:8-10=x5"]
)
def test_the_slip_is_named_and_not_its_neighbour(owner, edit):
    assert named(owner[0].with_cells(edit)) == [edit.partition("=")[0]]


def test_the_message_gives_the_place_and_nothing_is_refused(owner):
    result = qp.validate(owner[0].with_cells("4:I:13-36=5"), owner[1])
    (notice,) = result.notices
    assert result.valid
    assert notice.code == "out_of_order"
    assert notice.message.startswith(
        "On hole 4, column I, readings 13 to 36: 5 is out of order, after 4A and before 4c"
    )


def test_high_readings_may_be_best(owner):
    course, _ = reversed_scale(owner[0].with_cells("3:P:2-5=4"), owner[1], step=1)
    assert named(course) == ["3:P:895-898"]


def test_two_slips_in_a_column_are_both_named(owner):
    assert named(owner[0].with_cells("1:W:2-5=5", "1:W:39-40=2")) == ["1:W:2-5", "1:W:39-40"]


def test_sound_cards_get_no_notice(owner):
    courses = [qp.load_course(name) for name in shipped("courses")]
    courses += [*map(with_club_rows, courses[::8]), owner[0], ruled_course(np.random.default_rng(0))]
    assert [place for course in courses for place in named(course)] == []
    sets = [*map(qp.load_golfers, shipped("golfers")), owner[1], reversed_scale(*owner)[1]]
    sets += [owner[1].select(name) for name in owner[1].names]
    assert [notice for golfers in sets for notice in doubtful_readings(golfers)] == []


def test_a_column_that_keeps_no_order_is_left_alone(owner):
    rng = np.random.default_rng(0)

    def shuffled(hole):
        cells = list(hole.card.cells(2).values())
        putts = dict(enumerate((cells[place] for place in rng.permutation(len(cells))), 1))
        return replace(hole, card=HoleCard.of_cells([hole.card.cells(0), hole.card.cells(1), putts]))

    course = replace(owner[0], holes=tuple(map(shuffled, owner[0].holes)))
    assert named(course.with_cells("6:W:13-36=6")) == ["6:W:13-36"]


def test_a_break_that_many_cards_share_was_meant(owner):
    lucky = [f"{hole}:{column}:50=3" for hole in (2, 6, 14, 18) for column in "WIP"]
    assert named(owner[0].with_cells(lucky, "2:I:13-36=4")) == ["2:I:13-36"]


@pytest.mark.parametrize("marked", [False, True])
def test_a_reading_far_from_the_sets_scale_is_named(owner, marked):
    golfers = qp.load_golfers("example") if marked else owner[1]
    (notice,) = doubtful_readings(misread(golfers, 133))
    assert notice.code == "far_reading"
    assert notice.message.startswith(f"{golfers.names[0]}'s card reads 133 under I on a roll of 11")
    assert list(doubtful_readings(misread(golfers, 99, cards=6))) == []


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(("place", "reading"), [(2, 33), (0, 21), (30, 3), (35, 6)])
def test_a_reading_out_of_its_columns_order_is_named(way, place, reading):
    golfers = qp.load_golfers("tour-2024").select("Tom Kim")
    sound = tuple(range(1, 37))
    mistyped = (*sound[:place], reading, *sound[place + 1 :])[::way]

    def notices(*columns):
        return doubtful_readings(replace(golfers, cards=(replace(golfers.cards[0], columns=columns),)))

    (notice,) = notices(sound, mistyped, sound)
    assert (notice.data["column"], notice.data["roll"], notice.data["reading"]) == ("I", ROLLS[::way][place], reading)
    assert notices(mistyped, mistyped, mistyped) == []


def test_one_file_is_proofread_too(owner, tmp_path):
    frames = owner[0].with_cells("2:I:13-36=4").to_frames()
    for name, frame in frames.items():
        frame.to_csv(tmp_path / f"{name}.csv", index=False)
    for file in (tmp_path, tmp_path / "quickplay.csv"):
        assert [each.data["hole"] for each in qp.validate(file=file).notices if each.code == "out_of_order"] == [2]
    cards = pd.read_csv(OWNER / "golfers.csv")
    cards.loc[40, "W"] = 233
    assert [notice.code for notice in qp.validate(file=cards).notices] == ["far_reading"]


def test_a_faulty_cell_is_not_also_out_of_order(owner):
    frames = owner[0].to_frames()
    frames["quickplay"].loc[5, "I"] = "four"
    result = qp.validate(frames, owner[1])
    assert (len(result.faults), result.notices) == (1, ())
