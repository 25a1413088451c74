import datetime
import io
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.domain import limits
from quickplay_sim.domain.conditions import ConditionsTable
from quickplay_sim.domain.coverage import shots_gaps
from quickplay_sim.domain.golfers import GolferCard, Golfers
from quickplay_sim.files.reading import shot_cells
from tests.files.reading.helpers import causes, messages, written

pytestmark = pytest.mark.usefixtures("scratch")
HEADER = "hole,spot,column,reading,to,penalty,chance,letter,mark\n"
GAME = f"""{HEADER}1,tee,W,1-20,long rough
1,tee,W,21-36,long rough,,5/6
1,tee,W,21-36,tee,1,1/6
1,long rough,I,1-36,green
1,long rough,I,1-9,holed,,,,p
2,tee,I,1-36,green
2,tee,I,1-3,holed,,,A
,green,P,1-12,holed
,green,P,13-36,tap-in
,tap-in,P,1-36,holed
"""
CONDITIONS = """Modifier Type,Condition,Modifier,Roll Chances (1-6)
Course Condition,Soft,A,1-3
Course Condition,Hard,b,4-6
Wind,Calm,None,1-5
Wind,Strong,c,6
"""
STATISTICS = "hole,shot,from,to,club\n1,1,tee,fairway,driver\n"


def folder(shots=GAME, name="mine"):
    written("hole,par\n1,4\n2,3\n", f"{name}/holes.csv")
    written(CONDITIONS, f"{name}/conditions.csv")
    written(shots, f"{name}/shots.csv")
    return name


def changed(old, new):
    assert old in GAME
    return folder(GAME.replace(old, new), "changed")


def ann(irons=1, putts=1, mark=""):
    return Golfers("club", (GolferCard("Ann", 1, ((1,) * 36, (irons,) * 36, (putts,) * 36), (mark,) * 36),))


def test_a_game_is_read_and_written_back():
    course = qp.load_course(folder())
    assert (course.has_shots, course.has_cards, course.notices) == (True, False, ())
    assert [len(hole.shots.rows) for hole in course.holes] == [8, 5]
    assert qp.load_course(course.to_frames()) == course
    for out in ("copy", "copy.xlsx"):
        qp.export(out, course=course)
        assert qp.load_course(out).shots == course.shots
    assert (
        qp.load_course(
            {"holes": "mine/holes.csv", "conditions": "mine/conditions.csv", "shots": pd.read_csv(io.StringIO(GAME))}
        )
        == course
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("hole,spot,column,reading,to,penalty,chance", "Hole No,From,Col,Readings,Next spot,Penalties,Probability"),
        ("1,tee,W,1-20,long rough", "H1,Tee,woods,1 to 20,Long  Rough"),
        ("1,tee,W,21-36,long rough", ",,,21–36,longrough"),
        (",tap-in,P,1-36,holed", "All,tap-in,p,1-36,In"),
        ("tee,1,1/6", "tee,+1,0.1667"),
        ("tee,1,1/6", "tee,1,6-Jan"),
        ("1-9,holed,,,,p", "1-9,HOLED,0,100%,None,P"),
    ],
)
def test_a_game_as_people_type_it(old, new):
    assert qp.load_course(changed(old, new)) == qp.load_course(folder())


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        ("1 in 6", "1/6"),
        ("0,5", "1/2"),
        ("16.7%", "1/6"),
        ("0.33", "1/3"),
        ("0.0046", "1/216"),
        (str(5 / 36), "5/36"),
        ("0.35", "7/20"),
        ("0.1", "1/10"),
        ("01-Jun", "1/6"),
        ("May-36", "5/36"),
        ("1936-11-01", "11/36"),
        (datetime.date(2026, 6, 5).isoformat(), "5/6"),
    ],
)
def test_chances(text, chance):
    assert shot_cells.chance(text) == Fraction(chance)


def test_open_ranges_and_several_holes():
    course = qp.load_course(folder(f"{HEADER}1-2,tee,W,up to 9,holed\n1-2,tee,W,10+,holed,1\n"))
    assert [(row.hole, row.low, row.high) for row in course.hole(2).shots.rows] == [(2, 0, 9), (2, 10, 999)]


def test_numbers_in_names_keep_spots_apart():
    assert len({shot_cells.spot_key(name) for name in ("1.5 ft", "15 ft", "1 5 ft")}) == 3


@pytest.mark.parametrize(
    ("old", "new", "row", "cause"),
    [
        (
            "1-20,long rough",
            "1-20,long ruogh",
            2,
            '"tee" of hole 1 goes to "long ruogh", which has no rows. Nearest: long',
        ),
        ("2,tee,I,1-36,green\n2,tee,I,1-3,holed,,,A\n", "", None, 'hole 2 has no rows for the spot "tee"'),
        ("\n,tap-in", "\n,holed,P,1,holed\n,tap-in", 11, "can have no rows"),
        (",green,P,13", ",green,I,13", 10, 'the shared spot "green" has two columns, P and I'),
        ("1,long rough,I,1-36", "1,long rough,,1-36", 5, 'spot "long rough" of hole 1, the cell is empty'),
        ("W,1-20", "W,1-22", 3, 'spot "tee" of hole 1 reads 21 to 22 twice'),
        (",green,P,13-36", ",green,P,1-12", 10, "a blank hole means every hole"),
        ("5/6", "4/6", 3, 'spot "tee" of hole 1, the chances for reading 21 to 36 add to 5/6'),
        ("W,1-20,long rough", "W,1-20,long rough,,0.9\n1,tee,W,1-20,holed,,0.1", 2, "three dice cannot throw"),
        ("1/6", "46028", 4, "turned into a date"),
        ("W,1-20", "W,20-Jan", 2, "turned into a date"),
        (",,,A", ",,,a", 8, 'spot "tee" of hole 2 has the unknown letter a'),
        (",,,,p", ",,,,q", 6, "unknown mark"),
        ("1-12,holed", "1-12,holed\n,green,P,1,holed,,,,p", 10, "only an I reading has a mark"),
        ("tee,1,", "tee,-1,", 4, 'spot "tee" of hole 1, "-1" is negative'),
        ("tee,1,", "tee,99,", 4, "out of range"),
        ("2,tee,I,1-3,", "3,tee,I,1-3,", 8, "hole 3 is on no hole of the course"),
        ("P,1-36,holed", "P,1-36,tap-in", 11, 'no ball is ever holed from spot "tap-in" of hole'),
        ("1-3,holed,,,A", "1-36,tee,,,c", 7, 'from spot "tee" of hole 2 with letter c in effect'),
    ],
)
def test_faults_name_the_hole_spot_and_row(old, new, row, cause):
    fault = qp.validate(changed(old, new), ann()).faults[0]
    assert (Path(fault.file).name, fault.row) == ("shots.csv", row)
    assert cause in fault.cause


def test_a_later_letter_and_a_mark_can_free_a_ball():
    trapped = "2,tee,I,1-3,holed,,,A\n2,tee,I,1-36,tee,,,c\n"
    course = qp.load_course(changed("2,tee,I,1-3,holed,,,A\n", f"{trapped}2,tee,I,1,holed,,,,r\n"))
    assert shots_gaps(course, ann(mark="r")) == []
    (fault,) = shots_gaps(course, ann(mark="p"))
    assert 'Ann\'s ball is never holed from spot "tee" of hole 2 with letter c in effect' in fault.cause


def test_a_reading_that_a_spot_lacks_is_named_once():
    (cause,) = causes(qp.validate(changed("13-36", "14-36"), ann(putts=13)))
    assert cause == 'the shared spot "green" has no row for reading 13, and Ann\'s card in club reads 13 under P'
    for file in ("changed", "changed/shots.csv"):
        assert causes(qp.validate(golfers=ann(putts=13), file=file)) == [cause]


def test_a_lone_table_is_validated():
    result = qp.validate(file=written(GAME))
    assert (result.kind, result.valid, result.hole_count) == ("shots", True, 2)


def test_spots_that_no_ball_reaches_are_named_and_kept():
    course = qp.load_course(folder(f"{GAME}2,pond,I,1-36,green\n,sand,I,1-36,nowhere\n"))
    assert '"pond" of hole 2 (no ball reaches it), "sand" (no ball reaches it)' in messages(course)
    assert list(course.to_frames()["shots"]["spot"]).count("sand") == 1
    assert list(course.hole(2).shots.spots) == ["tee", "green", "tap-in"]


def test_alike_rows_of_one_throw_are_all_kept():
    course = qp.load_course(changed("1,tee,W,21-36,long rough,,5/6\n", "1,tee,W,21-36,long rough,,1/6\n" * 5))
    assert len(qp.load_course(course.to_frames()).shots) == 14


def test_a_course_checks_its_game_again_only_for_other_conditions():
    course = qp.load_course(folder())
    assert replace(course, name="other").hole(1).shots is course.hole(1).shots
    reordered = ConditionsTable(course.conditions.rows[::-1])
    assert replace(course, conditions=reordered).hole(1).shots.letters == ("c", "b", "A")
    assert {row.hole for row in replace(course, holes=course.holes[:1]).shots} == {1, None}
    with pytest.raises(qp.InputError, match="unknown letter A"):
        replace(course, conditions=ConditionsTable())


@pytest.mark.parametrize(("limit", "most"), [("SPOTS", 3), ("SHOT_ROWS", 9), ("SHOT_ROWS_PLAYED", 12)])
def test_limits(monkeypatch, limit, most):
    monkeypatch.setattr(limits, limit, most + 1)
    assert qp.load_course(folder()).has_shots
    monkeypatch.setattr(limits, limit, most)
    with pytest.raises(qp.InputError, match="over the limit of"):
        qp.load_course("mine")


@pytest.mark.parametrize("data", [STATISTICS.encode(), b"", bytes(range(256))])
def test_another_file_named_shots_is_left_alone(data):
    Path(folder(), "shots.csv").write_bytes(data)
    course = qp.load_course("mine")
    assert not course.has_shots
    assert "file shots.csv (a game's table needs" in messages(course)
    qp.export("mine", course=course, force=True)
    assert Path("mine/shots.csv").read_bytes() == data


def test_a_game_saved_over_another_file_named_shots_copies_it():
    qp.export(folder(STATISTICS, "other"), course=folder(), force=True)
    assert Path("other/shots.csv.bak").read_text() == STATISTICS


@pytest.mark.parametrize("out", ["copy", "copy.xlsx"])
def test_a_course_with_no_game_sets_an_old_one_aside(out):
    qp.export(out, course=folder())
    files = qp.export(out, course=pd.DataFrame({"hole": [1], "par": [4]}), force=True).files
    assert not qp.load_course(out).has_shots
    assert files[-1].suffix == ".bak"


def test_the_template_is_a_game_for_any_cards():
    qp.template("shots", "game.xlsx")
    course = qp.load_course("game.xlsx")
    assert (course.par, course.notices) == (7, ())
    assert shots_gaps(course, ann(irons=0, putts=999)) == []
