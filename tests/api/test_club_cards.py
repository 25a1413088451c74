"""Club cards work in every command, or are told what to do."""

import shlex
from dataclasses import replace

import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.api.reading import course_for
from tests.helpers import OWNER, club_golfer, course_of, first_holes, golfer_set, plain_golfer

CLUB = golfer_set(club_golfer(), club_golfer("Dee Club", 20, 30.0))
TOUR_STANDARD = "takes only golfers of about tour standard"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    qp.export("my club.csv", golfers=CLUB)


@pytest.fixture(scope="module")
def short():
    """A shipped course is known by its name, however it was edited."""
    return first_holes(qp.load_course("pinehurst"), 2)


@pytest.fixture(scope="module")
def mixed(tour):
    return qp.load_golfers([CLUB, tour.select("Tom Kim")])


def test_a_tour_golfer_scores_the_same_beside_club_golfers(short, mixed, tour):
    means = qp.score(short, mixed).golfers.set_index("golfer")["mean"]
    alone = qp.score(short, mixed, golfer="Tom Kim")
    assert means["Tom Kim"] == pytest.approx(qp.score(short, tour, golfer="Tom Kim").golfers["mean"][0])
    assert means["Tom Kim"] < means["Cal Club"] < means["Dee Club"] and alone.notices == ()
    assert course_for(short, tour) is short


def test_every_door_gives_a_shipped_course_its_club_rows(short, mixed):
    assert len(qp.sweep(short, CLUB).rows) == 2
    assert qp.diff(short, CLUB, to=short.with_cells("1:W:30=9")).difference > 0
    assert qp.validate("example", CLUB).valid and qp.validate(short, file="my club.csv").valid
    qp.export("whole", course=short, golfers=CLUB)
    assert qp.score("whole", "whole").golfers.equals(qp.score(short, CLUB).golfers)
    schedule = pd.DataFrame({"event": ["Spring", "Autumn"], "course": "example", "rounds": 1})
    qp.season(schedule, mixed, seed=1, through=1, save="league.json")
    assert qp.season(resume="league.json").champion == "Tom Kim"


def test_a_course_for_other_golfers_gets_one_sentence_with_its_command(short, quickplay):
    qp.export("mine", course=short)
    cards = ("--course", "mine", "--golfers", "my club.csv", "--golfers", "example")
    wanted = ["quickplay", "design", "mine", *cards[2:], "--out", "mine-for-my club-and-example"]
    for command in (["score"], ["validate"], ["tournament"], ["print", "--out", "a.pdf"], ["report", "--out", "a"]):
        (line,) = quickplay.refuses(*command, *cards).splitlines()
        assert shlex.split(line.partition("these golfers with ")[2]) == wanted
    for result in (qp.validate("mine", file="my club.csv"), qp.validate(golfers="my club.csv", file="mine")):
        (fault,) = result.faults
        assert str(fault).endswith('`qp.design("mine", "my club.csv", out="mine-for-my club")`')
    with pytest.raises(qp.InputError, match=r'qp.design\(course, golfers, out="course-for-golfers"\)'):
        qp.score(short.to_frames(), CLUB.to_frame())


def test_a_schedules_own_course_is_named_from_here(short, tmp_path):
    qp.export("league/mine", course=short)
    (tmp_path / "league" / "schedule.csv").write_text("event,course\nSpring,mine\n")
    with pytest.raises(qp.InputError, match=r'qp.design\("league.+mine", "my club.csv"'):
        qp.season("league/schedule.csv", "my club.csv")


def test_an_owners_golfers_on_a_shipped_course_get_the_same_sentence(quickplay):
    (line,) = quickplay.refuses("score", "--course", "example", "--golfers", OWNER / "golfers.csv").splitlines()
    assert "with quickplay design example --golfers" in line and line.endswith("--out example-for-golfers")


def test_our_own_club_courses_take_our_tour_golfers():
    course = course_of({(1, 47): "4", (48, 48): "9"})
    assert qp.score(course).notices == ()
    assert [each.code for each in qp.score(course, golfer_set(plain_golfer())).notices] == ["readings_unreached"]


def test_the_shot_by_shot_game_takes_only_the_tour_golfer(short, mixed):
    assert qp.tournament(short, mixed, shots="Tom Kim", seed=1).winner == "Tom Kim"
    with pytest.raises(qp.InputError, match=f"{TOUR_STANDARD}, and Cal Club has a club card"):
        qp.tournament(short, mixed, shots="Cal Club")
    for call in (qp.check, qp.mend, qp.calibrate):
        with pytest.raises(qp.InputError, match=f"{TOUR_STANDARD}.*Give their recorded rounds"):
            call(short, CLUB)
    assert [each.code for each in qp.compare(short, CLUB).notices] == ["ratings_not_judged"]


def test_a_clubs_report_has_its_figures_and_no_verdict(short, tmp_path):
    holes = tuple(replace(hole, stroke_index=3 - hole.number) for hole in short.holes)
    written = qp.write_report("report", replace(short, holes=holes, tees="Blue", rating=7.9, slope=128), CLUB, seed=1)
    page = (tmp_path / "report" / "index.html").read_text(encoding="utf-8")
    assert written.about["verdict"] is None and "Against" not in page
    for words in (TOUR_STANDARD, "Blue tees, rating 7.9, slope 128", "stroke index 2", ">18.4<"):
        assert words in page
