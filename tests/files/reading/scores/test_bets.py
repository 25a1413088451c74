"""Scorecards that are read for a bet or a net event."""

from dataclasses import replace

import pytest

from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.handicaps import Basis, Handicap
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.records import PICKED_UP
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.picks import Picks
from quickplay_sim.files.reading.scores.builder import ScoresFor
from quickplay_sim.files.reading.scores.loading import load_scorecards
from tests.files.reading.helpers import NINE_HOLES, written

BET = ScoresFor(takes_parts=True, net=True, takes_pick_ups=True, settles_a_bet=True)
EVENT = ScoresFor(takes_parts=True, net=True)
X = PICKED_UP
COURSE = Course("dunes", (Hole(1, 4, stroke_index=2), Hole(2, 3, stroke_index=3), Hole(3, 5, stroke_index=1)))
LAYOUTS = {
    "plain": "golfer,round,handicap,h1,h2,h3,Net\nPar,,,4,3,5\nSI,,,2,3,1\nAnn,1,+2,4,X,5\nBob,1,9.5,6\nCy,1\n",
    "no round": "golfer,handicap,h1,h2,h3\nPar,,4,3,5\nSI,,2,3,1\nAnn,+2,4,0,5\nBob,9.5,6,0,0\nCy,NH,,,\n",
    "par in headings": "Name,HI,1 (Par 4),2 (Par 3),3 (Par 5)\nStroke index,,2,3,1\nAnn,-2,4,PU,5\nBob,9.5,6\nCy\n",
    "across": "Hole,Hcp,1,2,3,Total\nPar,,4,3,5,12\nHandicap,,2,3,1\nLadies Hcp,,1,2,3\nAnn,+2,4,-,5,NR\nNet,,4,,6\n"
    "Bob,9.5,6,-,-,6\nPoints (Bob),,1\nCy\nBest ball,,4,,5\nSkins won,,1,0,1\nMarker's signature\n",
    "down": "Hole,Par,SI,Ann,Net,Bob,Pts,Cy,Notes\nHandicap,,,+2,,9.5\n1,4,2,4,4,6,1\n2,3,3,pickup\n3,5,1,5,6\n",
    "row a hole": "golfer,handicap,hole,par,stroke_index,strokes,strokes_received\nAnn,+2,1,4,2,4,0\n"
    "Bob,9.5,1,4,2,6,1\nCy,,1,4,2,,\nAnn,,2,3,3,P/U,0\nAnn,,3,5,1,5,0\n",
    "row a hole, two handicaps": "golfer,index,hole,par,handicap,strokes\nAnn,+2,1,4,2,4\nAnn,+2,2,3,3,NR\n"
    "Ann,+2,3,5,1,5\nBob,9.5,1,4,2,6\nBob,9.5,2,3,3,\nCy,,1,4,2,\n",
}

pytestmark = pytest.mark.usefixtures("scratch")


def handicaps_of(scorecards):
    return {card.golfer: card.plays_off for card in scorecards.cards if card.plays_off}


def read(text, use=BET, column=None):
    log = Log()
    return load_scorecards(written(text), log, Picks.of(column, None), use), log.notices()


def strokes(scorecards):
    return {card.golfer: card.strokes for card in scorecards.cards}


@pytest.mark.parametrize("course", [None, COURSE])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_bet(layout, course):
    scorecards, _ = read(LAYOUTS[layout], BET._replace(course=course))
    assert strokes(scorecards) == {"Ann": (4, X, 5), "Bob": (6,), "Cy": ()}
    assert handicaps_of(scorecards) == {"Ann": Handicap(-2), "Bob": Handicap(9.5)}
    assert scorecards.own_course == COURSE


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_gross_bet_names_the_handicaps_once(layout):
    scorecards, notices = read(LAYOUTS[layout], BET._replace(net=False))
    (column,) = (each.data["column"] for each in notices if each.code == Code.HANDICAPS_NOT_USED)
    unused = [part.name for each in notices if each.code == Code.NOT_USED for part in each.data["parts"]]
    assert column not in unused
    assert not handicaps_of(scorecards)


@pytest.mark.parametrize(
    ("columns", "cells", "chosen", "handicap"),
    [
        ("Course Hcp", "61", None, Handicap(61, Basis.COURSE)),
        ("Strokes received", "+1", None, Handicap(-1, Basis.PLAYING)),
        ("PH,Handicap,Index", "9,10,8.4", None, Handicap(8.4)),
        ("Gets,Index", "9,8.4", "Gets=playing handicap", Handicap(9, Basis.PLAYING)),
    ],
)
def test_the_best_column_of_handicaps_is_read(columns, cells, chosen, handicap):
    scorecards, _ = read(f"golfer,round,h1,{columns}\nAnn,1,4,{cells}\n", EVENT, chosen)
    assert handicaps_of(scorecards) == {"Ann": handicap}


def test_each_event_has_the_handicap_of_its_first_round():
    rows = "Net Cup,Ann,2,4,9\nNet Cup,Ann,1,4,8\nMay,Ann,1,4,\nMay,Ann,2,4,7\nJune,ANN,1,4,\n"
    scorecards, (notice,) = read(f"event,golfer,round,h1,handicap\n{rows}", EVENT)
    assert [card.plays_off and card.plays_off.figure for card in scorecards.cards] == [8, 8, 7, 7, None]
    assert "Ann, which differs between rounds" in notice.message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("golfer,hcp,h1,h2,h3\nAnn,12ish,4,4,4\n", "B2.*12ish"),
        ("golfer,h1,h2,h3\nAnn,4,,4\n", "C2.*Ann has no score on hole 2.*write X"),
        ("golfer,hole,strokes\nAnn,1,4\nAnn,3,4\n", "Ann has no score on hole 2.*write X"),
        ("golfer,h1,h2,h3\nAnn,4,WD,\n", 'Ann has "WD" on hole 2'),
        ("golfer,h1,h2,h3,Total\nAnn,4,4,,WD\n", "Ann has no score on hole 3"),
        ("golfer,h1,h2,h3\nSI,1,3,2\nAnn,4,4,4\n", "hole 1 has stroke index 1 here, and 2 on dunes"),
    ],
)
def test_a_bet_refuses_what_would_change_who_pays(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text, BET._replace(course=COURSE))


def test_an_event_takes_pick_ups_and_marks_withdrawals():
    text = "golfer,round,h1,h2,h3,Total\nAnn,1,4,4,NR,NR\nBob,1,4,WD,X\nCy,1,4,-,X,11\nDi,1,,,\n"
    scorecards, _ = read(text, EVENT._replace(takes_pick_ups=True))
    assert strokes(scorecards) == {"Ann": (4, 4, X), "Bob": (), "Cy": (4, X, X)}
    assert [card.mark for card in scorecards.cards] == ["", "WD", ""]
    assert scorecards.unfinished == (("Di", 5),)


@pytest.mark.parametrize(("scores", "holes", "first"), [("4," * 9, 18, 1), ("," * 9 + "4,4", 9, 10)])
def test_holes_that_are_yet_to_be_played_count(scores, holes, first):
    scorecards, _ = read(f"golfer,{','.join(map(str, range(1, 19)))}\nAnn,{scores}\nBob,{scores}\n")
    assert (scorecards.holes, scorecards.numbers[0]) == (holes, first)


def test_a_golfer_who_has_the_better_ball_by_chance_is_kept():
    rows = "Al,4,5,4,5,4,5,4,5,4\nD.A. Points,5,4,5,4,5,4,5,4,5\nJohn Ball" + ",4" * 9 + "\nTeam A" + ",4" * 9
    scorecards, notices = read(f"golfer,{NINE_HOLES}\n{rows}\n")
    assert list(strokes(scorecards)) == ["Al", "D.A. Points", "John Ball"]
    assert "John Ball is read as a golfer" in notices[-1].message


def test_rows_of_strokes_received_are_not_golfers():
    scorecards, _ = read("golfer,1,2,3\nAnn,2,1,0\nStrokes,1,0,1\nBob,4,4,5\nShots,0,1,0\n")
    assert strokes(scorecards) == {"Ann": (2, 1), "Bob": (4, 4, 5)}


@pytest.mark.parametrize("label", ["SI", "Handicap", "Men's Hcp"])
def test_a_stroke_index_that_runs_in_order_is_not_another_header(label):
    numbers = ",".join(map(str, range(1, 10)))
    scorecards, _ = read(f"Hole,Hcp,{numbers}\n{label},,{numbers}\nAnn,10" + ",5" * 9)
    assert scorecards.stroke_index == {hole: hole for hole in range(1, 10)}
    assert handicaps_of(scorecards) == {"Ann": Handicap(10)}


def test_a_stroke_index_is_kept_without_pars():
    scorecards, _ = read("golfer,h1,h2,h3\nSI,2,3,1\nAnn,4,4,4\nHcp,1,0,1\n")
    assert (scorecards.own_course, scorecards.stroke_index) == (None, {1: 2, 2: 3, 3: 1})


@pytest.mark.parametrize(
    ("above", "rating", "slope"),
    [("Rating 12.5, Slope 120", 12.5, 120), ("White 12.5/120\nBlue 13.1/125", None, None)],
)
def test_one_rating_and_slope_are_the_courses(above, rating, slope):
    scorecards, notices = read(f"{above}\nHole,1,2,3\nPar,4,3,5\nSI,2,3,1\nAnn,4,4,4\n")
    assert scorecards.own_course == replace(COURSE, rating=rating, slope=slope)
    assert bool(notices) == (rating is None)


def test_a_round_of_the_trip_gives_its_handicaps_and_its_course(real_data):
    path = real_data / "others" / "trip-holes-played.csv"
    scorecards = load_scorecards(path, Log(), Picks.of(None, ["event=TEG 10", "round=1"]), BET)
    assert handicaps_of(scorecards)["Trip 001"] == Handicap(17)
    assert [(hole.par, hole.stroke_index) for hole in scorecards.own_course.holes[:2]] == [(4, 14), (3, 16)]


@pytest.mark.parametrize("net", [False, True])
@pytest.mark.parametrize("head", ["Hole,Hcp,1,2,3\nPar,,4,3,5", "golfer,handicap,h1,h2,h3"])
def test_a_row_that_may_have_lost_its_handicap_is_refused(head, net):
    def bobs(row):
        return strokes(read(f"{head}\nAnn,12,4,3,5\n{row}\n", BET._replace(net=net))[0])["Bob"]

    with pytest.raises(InputError, match=r"the 5 under \w+ may be a score"):
        bobs("Bob,5,4,6")
    assert bobs("Bob,5,4,6,-") == bobs("Bob,18,4,6") == (4, 6)
