"""What the one table reader passes over, and the account that it gives of it."""

from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from layout_writers import save

import quickplay_sim as qp
from tests.files.reading.helpers import (
    CARDS,
    TEES,
    grid,
    messages,
    rounds,
    totals,
    written,
)

pytestmark = pytest.mark.usefixtures("scratch")


def test_a_mistake_on_every_row_is_one_fault():
    lines = "".join(f"Ann,{number},4,four,4\n" for number in range(1, 201))
    (fault,) = qp.validate(file=written(f"golfer,round,h1,h2,h3\n{lines}")).faults
    assert "and 199 more like it, in row 3 to 201" in fault.cause
    frames = qp.load_course("example").to_frames()
    del frames["conditions"]
    assert len(qp.validate(frames, "example").faults) == 1
    assert len(qp.validate("example", qp.load_golfers().to_frame().assign(qp=None)).faults) == 1


def test_unused_files_sheets_and_columns_are_named_by_every_call(example_folder):
    written("to do", "cards/notes.txt")
    pd.read_csv("cards/holes.csv").assign(name="Tea Olive").to_csv("cards/holes.csv", index=False)
    cards = example_folder, example_folder
    two = ["Tiger Woods", "Troy Merritt"]
    for result in (
        qp.load_course(example_folder),
        qp.score(*cards),
        qp.play(*cards, golfer=two[0]),
        qp.match(*cards, golfer=two),
        qp.tournament(*cards),
        qp.tournament_odds(*cards, events=10),
        qp.validate(*cards),
        qp.print_cards("cards.pdf", *cards, only="conditions"),
        qp.export("again.xlsx", course=example_folder),
    ):
        assert "column name" in messages(result) and "file notes.txt" in messages(result)


def test_a_sheet_that_another_input_reads_is_not_unused():
    qp.export("all.xlsx", course=CARDS[0], golfers=CARDS[1])
    book = openpyxl.load_workbook("all.xlsx")
    scores = book.create_sheet("May")
    for row in (["golfer", "round", "h1", "h2", "h3"], ["Ann", 1, 4, 4, 4]):
        scores.append(row)
    card = book.create_sheet("Blank card")
    for line in TEES.splitlines():
        card.append(line.split(","))
    book.save("all.xlsx")
    assert "sheet May, Blank card" in messages(qp.score("all.xlsx", "all.xlsx"))
    assert "all.xlsx: sheet Blank card." in messages(qp.check("all.xlsx", "all.xlsx", against="all.xlsx"))


def test_a_header_that_comes_again_is_no_row():
    assert len(rounds(written("golfer,round,total\nAnn,1,72\nGolfer,Round,Total\nBob,1,74\n"))) == 2


def test_a_number_that_is_merged_across_columns_stands_in_each():
    book = openpyxl.load_workbook(save(grid("golfer,round,h1,h2\nAnn,1,4,\nBob,1,3,5"), Path("mine"), separator=""))
    book.active.merge_cells("C2:D2")
    book.save("mine.xlsx")
    assert totals("mine.xlsx") == [("Ann", (4, 4)), ("Bob", (3, 5))]


def test_a_hidden_sheet_of_scores_gives_way_to_one_that_is_shown():
    sheets = {name: grid(f"golfer,round,total\n{name},1,72") for name in ("Ann", "Bob")}
    book = openpyxl.load_workbook(save(sheets, Path("mine")))
    book["Bob"].sheet_state = "hidden"
    book.save("mine.xlsx")
    assert totals("mine.xlsx") == [("Ann", (72,))]
