"""What is written around cards and scores is given to the right one, or named as unused."""

import pytest
from layout_writers import save

import quickplay_sim as qp
from quickplay_sim.files.reading.scores.loading import load_recorded
from quickplay_sim.files.reading.statistics import load_statistics

FIELD = [("Jack Nicklaus", 18), ("Davis Love III", 9), ("José María Olazábal", 12)]
ROLLS = "Roll,W,I,P\n11-36,1,2r,3\n41-66,4,5,6\n"
HOLES = "Hole,1,2,3\nPar,4,4,4\n"


@pytest.fixture
def written(tmp_path):
    def write(text, name="mine.csv", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding=encoding)
        return tmp_path / name

    return write


def rows(text):
    return [line.split(",") for line in text.splitlines()]


def rated(path):
    return [(card.name, card.qp) for card in qp.load_golfers(path)]


@pytest.mark.parametrize(
    "card",
    [
        "Golfer,QP\n{name},{qp}\n{rolls}",
        "{name},,,{qp}\n{rolls}",
        "{name} ({qp})\n{rolls}",
        "{name},{qp} QP,Power Rating: 3\n{rolls}",
        "#38,{name},QP {qp}\n-----\n{rolls}",
        "7. {name}\nUSA,Quick Play Rating,{qp}\n{rolls}",
        "Dice Legends\n{name}\nQP {qp}\n{rolls}",
        "{name}\nQP {qp}\n{rolls}Won {qp} Majors\n\n",
        "{name}\n{rolls}QP {qp}\n\n",
        "{name},,QP {qp}\n,Woods,Irons,Putter\n{rolls}",
    ],
)
def test_a_golfers_name_and_rating_among_other_text(written, card):
    assert rated(written("".join(card.format(name=name, qp=qp, rolls=ROLLS) for name, qp in FIELD))) == FIELD


def test_one_header_may_serve_every_card(written):
    assert rated(written("Roll,W,I,P\n" + "".join(f"{name},QP {qp}\n11-66,1,2,3\n" for name, qp in FIELD))) == FIELD


def test_a_sheets_name_wins_over_text_that_is_no_name(tmp_path):
    sheets = {name: rows(f"Ohio,QP {qp}\n{ROLLS}") for name, qp in FIELD} | {"Spare": rows("Roll,W,I,P\n11\n12")}
    assert rated(save(sheets, tmp_path / "set")) == FIELD
    assert rated(save({"Sheet1": rows(f"QP 4\n{ROLLS}")}, tmp_path / "Tom Kim")) == [("Tom Kim", 4)]


def test_a_mistyped_header_is_the_fault_and_spoils_no_other_card(written):
    text = f"Ann,QP 1\n{ROLLS}Bob,QP 2\n{ROLLS.replace('I', 'l')}"
    (fault,) = qp.validate(file=written(text)).faults
    assert (fault.row, fault.cause) == (6, 'this card\'s column I is headed "l"')


@pytest.mark.parametrize(
    "title",
    [
        "{n}th Hole,Par 4,395y",
        "Hole,Par,Yards\n{n},4,395",
        "{n},Par 4,395 yards",
        "Pinehurst No. 2\nHole {n},Par 4,395",
    ],
)
def test_a_holes_title(written, title):
    course = qp.load_course(written("".join(f"{title.format(n=n)}\nReading,W,I,P\n1-36,4,4,4\n" for n in (4, 5))))
    assert [(hole.number, hole.par, hole.yards) for hole in course.holes] == [(4, 4, 395), (5, 4, 395)]


def test_the_rest_of_a_holes_title_is_named(written):
    (notice,) = qp.load_course(written("Hole 1,Par 4,Handicap 18\nReading,W,I,P\n1-36,4,4,4\n")).notices
    assert '"Handicap 18"' in notice.message


def test_hole_cards_pasted_from_a_page_keep_their_places(written):
    page = (
        "  Hole 1, par 4              Hole 2, par 3\n"
        "  Reading  W  I  P           Reading  W  I P\n"
        "  1 to 36  4 4   4           1 to 9   2  2 2\n"
        "                             10 to 36 3  3 5\n"
    )
    first, second = qp.load_course(written(page, "page.txt")).cards
    assert [str(first.cell(2, 36)), str(second.cell(2, 36))] == ["4", "5"]


@pytest.mark.parametrize(
    "text",
    [
        f"Ann Archer\n{HOLES}R1,4,4,4\nR2,4,4,5\n\nBob Baker\n{HOLES}R1,5,5,5\n+/-,1,1,1\n",
        f"Ann Archer,Round 1\n{HOLES}Score,4,4,4\nAnn Archer,Round 2\n{HOLES}Score,4,4,5\n"
        f"Player: Bob Baker\n{HOLES}Score,5,5,5\n",
        "Player,Round,1 (Par 4),2 (Par 4),3 (Par 4)\nAnn Archer,1,4,4,4\nAnn Archer,2,4,4,5\nBob Baker,1,5,5,5\n",
        "Player,Round,1.0,2.0,3.0\nAnn Archer,1,4,4,4\nAnn Archer,2,4,4,5\nBob Baker,1,5,5,5\nBest Ball,1,4,4,4\n",
    ],
)
def test_whose_rounds_they_are(written, text):
    assert [(card.golfer, card.round, sum(card.strokes)) for card in load_recorded(written(text)).cards] == [
        ("Ann Archer", 1, 12),
        ("Ann Archer", 2, 13),
        ("Bob Baker", 1, 15),
    ]


def test_sheets_named_for_days_are_rounds_in_order(tmp_path):
    path = save({day: rows(f"{HOLES}Ann,4,4,{last}") for day, last in (("Saturday", 3), ("Sunday", 5))}, tmp_path / "a")
    assert [(card.round, card.strokes[-1]) for card in load_recorded(path).cards] == [(1, 3), (2, 5)]


def test_conditions_written_under_each_card_are_that_cards(written):
    text = f"Round 1\n{HOLES}Ann,4,4,4\nWind: Strong\n\nRound 2\n{HOLES}Ann,4,4,4\nWind: Calm\n"
    assert [card.conditions.wind for card in load_recorded(written(text)).cards] == ["Strong", "Calm"]


def test_a_time_on_each_hole_does_not_part_the_round(written):
    text = "Player,Date,Hole Number,Total Strokes\n" + "".join(f"Ann,2025-06-01 08:{n}0,{n},4\n" for n in (1, 2, 3))
    assert [card.strokes for card in load_recorded(written(text)).cards] == [(4, 4, 4)]


@pytest.mark.parametrize(
    "text",
    [
        "Pos,Player,1,2,Total\n1,Ann,70,71,141\nCUT,Bob,80,,80\n",
        "Player,5/1/25,5/8/25\nAnn,70,71\nBob,80,\n",
        "Player,Week 1,Week 2\nAnn,70,71\nBob,80,-\n",
        "Place,Player,Score\n1,Ann,70-71=141\nWD,Bob,80\n",
        "Player,Thru,R1,R2\nAnn,F,70,71\nBob,16,80,69\n",
    ],
)
def test_leaderboards(written, text):
    assert [card.strokes for card in load_recorded(written(text)).cards] == [(70,), (71,), (80,)]


@pytest.mark.parametrize(
    "text",
    [
        "HOLE,PAR,AVG SCORE,EAGLES,BIRDIES,PARS,BOGEYS,DOUBLES,OTHER,+/- AVG\n1,4,4.2,1,60,270,100,15,4,+0.2\n",
        "Hole,Par,Avg,Eagle,Birdie,Par,Bogey,Double Bogey,Triple Bogeys,Others\n1,4,4.2,1,60,270,100,15,3,1\n",
    ],
)
def test_published_hole_statistics(written, text):
    read = load_recorded(written(text))
    assert (read.counts, read.averages) == (((1, 60, 270, 100, 15, 4),), (4.2,))


@pytest.mark.parametrize(
    "text",
    [
        "Player,SG: Tee-to-Green,SG: Approach,SG: Around-the-Green,SG: Putting\n"
        "Ann,1,0.25,0.25,0\nTour Average,0,0,0,0\n",
        "player_name,round_num,sg_ott,sg_app,sg_arg,sg_putt\nAnn,1,1,0.5,0.25,1\nAnn,2,0,0,0.25,-1\n",
    ],
)
def test_strokes_gained_are_worked_out_where_they_must_be(written, text):
    assert load_statistics(written(text)).gains.tolist() == [[0.5, 0.5, 0]]


def test_names_in_an_encoding_that_we_do_not_read_get_a_notice(written):
    golfers = qp.load_golfers(written(f"Павел Иванов,QP 5\n{ROLLS}", encoding="cp1251"))
    assert [notice.code for notice in golfers.notices] == ["encoding_guessed"]
