"""Golfers' statistics, as they are published."""

import pytest

import quickplay_sim as qp
from quickplay_sim.files.reading.statistics import load_statistics
from tests.files.reading.helpers import way_out, written

pytestmark = pytest.mark.usefixtures("scratch")


@pytest.mark.parametrize(
    "header",
    [
        "PLAYER,SG: Off-the-Tee,SG: Approach the Green,SG: Around-the-Green,SG: Putting,"
        "Driving Distance,Driving Accuracy %",
        "Name,SG:OTT,SG:APP,SG:ARG,SG:PUTT,DDIS,DACC",
        "Player Name,Average SG: OTT,Average SG: APR,Average SG: ARG,Average SG Putts,Avg Distance,Fairway Percentage",
    ],
)
def test_published_headings_for_statistics(header):
    (golfer,) = load_statistics(written(f'{header}\n"KIM, Tom",0.4,0.3,0.2,0.1,301.5,66.5%\n')).golfers
    assert list(vars(golfer).values())[:7] == ["Tom Kim", 0.4, 0.3, 0.2, 0.1, 301.5, 66.5]


@pytest.mark.parametrize(
    "text",
    [
        "Player,SG: Tee-to-Green,SG: Approach,SG: Around-the-Green,SG: Putting\n"
        "Ann,1,0.25,0.25,0\nTour Average,0,0,0,0\n",
        "player_name,round_num,sg_ott,sg_app,sg_arg,sg_putt\nAnn,1,1,0.5,0.25,1\nAnn,2,0,0,0.25,-1\n",
    ],
)
def test_strokes_gained_are_worked_out_where_they_must_be(text):
    assert load_statistics(written(text)).gains.tolist() == [[0.5, 0.5, 0]]


def test_driving_relative_to_the_field_is_named_and_not_used():
    name = written("player_name,sg_ott,sg_app,sg_arg,sg_putt,driving_dist,driving_acc\nAnn,0,0,0,0,12.5,0.04\n")
    assert qp.validate(file=name).ignored == ["driving_dist", "driving_acc"]
    assert (load_statistics(name).golfers[0].drive_yards, load_statistics(name).golfers[0].fairways_pct) == (None, None)


def test_a_total_of_strokes_gained_that_does_not_add_up(quickplay):
    path = written("golfer,sg_tee,sg_approach,sg_around,sg_putting,sg_total\nAda,0.1,0.2,0,3,0.6\n")
    assert way_out(quickplay("validate", path, status=2).stderr) == ["--column", "sg_total="]
    assert qp.validate(file=path, column="sg_total=").valid


def test_drives_in_metres_become_yards():
    text = "golfer,sg_ott,sg_app,sg_arg,sg_putt,Driving Distance (m)\nAnn,0,0,0,0,274.32\n"
    assert load_statistics(written(text)).golfers[0].drive_yards == pytest.approx(300)
