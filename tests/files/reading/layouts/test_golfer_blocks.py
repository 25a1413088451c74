"""What is written around a golfer's card is given to the right one, or named as unused."""

import pytest
from layout_writers import save

import quickplay_sim as qp
from tests.files.reading.helpers import (
    grid,
    written,
)

pytestmark = pytest.mark.usefixtures("scratch")

FIELD = [("Jack Nicklaus", 18), ("Davis Love III", 9), ("José María Olazábal", 12)]
ROLLS = "Roll,W,I,P\n11-36,1,2r,3\n41-66,4,5,6\n"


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
def test_a_golfers_name_and_rating_among_other_text(card):
    assert rated(written("".join(card.format(name=name, qp=qp, rolls=ROLLS) for name, qp in FIELD))) == FIELD


@pytest.mark.parametrize("note", ["Checked in May", "Details,Values", "# Source: Dice Legends"])
def test_a_note_under_the_first_name_is_not_the_name(note):
    cards = [f"{name},QP {qp}\n" for name, qp in FIELD]
    cards[0] += f"{note}\n"
    assert rated(written(ROLLS.join([*cards, ""]))) == FIELD


def test_one_header_may_serve_every_card():
    assert rated(written("Roll,W,I,P\n" + "".join(f"{name},QP {qp}\n11-66,1,2,3\n" for name, qp in FIELD))) == FIELD


def test_a_sheets_name_wins_over_text_that_is_no_name(tmp_path):
    sheets = {name: grid(f"Ohio,QP {qp}\n{ROLLS}") for name, qp in FIELD} | {"Spare": grid("Roll,W,I,P\n11\n12")}
    assert rated(save(sheets, tmp_path / "set")) == FIELD
    assert rated(save({"Sheet1": grid(f"QP 4\n{ROLLS}")}, tmp_path / "Tom Kim")) == [("Tom Kim", 4)]


def test_a_mistyped_header_is_the_fault_and_spoils_no_other_card():
    text = f"Ann,QP 1\n{ROLLS}Bob,QP 2\n{ROLLS.replace('I', 'l')}"
    (fault,) = qp.validate(file=written(text)).faults
    assert (fault.row, fault.cause) == (6, 'this card\'s column I is headed "l"')


def test_names_in_an_encoding_that_we_do_not_read_get_a_notice():
    golfers = qp.load_golfers(written(f"Павел Иванов,QP 5\n{ROLLS}", encoding="cp1251"))
    assert [notice.code for notice in golfers.notices] == ["encoding_guessed"]
