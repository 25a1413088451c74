"""Saved tables read back, and take the place of nothing else."""

import csv
import io
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import given, settings
from layout_writers import halved_card, save

import quickplay_sim as qp
from quickplay_sim.domain import limits
from quickplay_sim.files.writing.cards import golfers_grid
from tests.files.helpers import contents
from tests.helpers import card_sets, every_nth, first_holes, golfer_set, plain_golfer


@pytest.mark.parametrize("name", ["folder", "book.xlsx"])
def test_shipped_cards_read_back_unchanged(tmp_path, example, name):
    some_of_the_tour = every_nth(qp.load_golfers("tour-2006"), 10)
    for course, golfers in ((qp.load_course("pinehurst"), some_of_the_tour), example):
        qp.export(tmp_path / name, course=course, golfers=golfers, force=True)
        assert qp.load_course(tmp_path / name) == course
        assert qp.load_golfers(tmp_path / name) == golfers


@given(card_sets())
@settings(max_examples=25)
def test_generated_cards_read_back_unchanged(tmp_path, cards):
    qp.export(tmp_path, course=cards[0], golfers=cards[1], force=True)
    assert (qp.load_course(tmp_path), qp.load_golfers(tmp_path)) == cards


def test_text_stays_text_in_a_spreadsheet_and_reads_back(quickplay, tmp_path):
    names = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "'=quoted", "a;=2", '="x"', "'12", "_x0041_", "Esc\x1b", "007", "None"]
    golfers = golfer_set(*map(plain_golfer, names))
    for name in ("cards.csv", "cards.xlsx"):
        qp.export(tmp_path / name, golfers=golfers)
        assert qp.load_golfers(tmp_path / name) == golfers
    scored = quickplay("score", "--golfers", tmp_path / "cards.csv", "--format", "csv").stdout
    for written in (scored, (tmp_path / "cards.csv").read_text()):
        assert not [row for row in csv.reader(io.StringIO(written)) if row[0][0] in "=+-@"]
    assert {cell.data_type for cell in openpyxl.load_workbook(tmp_path / "cards.xlsx").active["A"]} == {"s"}


def test_filled_in_templates_play(quickplay, tmp_path):
    books = {}
    for kind in ("golfers", "course", "scorecards"):
        quickplay("template", kind, "--holes", 1, "--out", tmp_path / f"{kind}.xlsx")
        books[kind] = openpyxl.load_workbook(tmp_path / f"{kind}.xlsx")
        assert {cell.number_format for row in books[kind].active for cell in row} == {"@"}
    assert "no golfer has been filled in" in quickplay.refuses("score", "--golfers", tmp_path / "golfers.xlsx")

    def fill(kind, sheet, row, column, typed):
        for place, value in enumerate(typed, column):
            books[kind][sheet].cell(row, place, value)
        books[kind].save(tmp_path / f"{kind}.xlsx")

    for row in range(2, 38):
        fill("golfers", "golfers", row, 4, [str(row)] * 3)
    fill("golfers", "golfers", 2, 1, ["Ann", "7"])
    fill("course", "holes", 2, 2, ["4"])
    fill("course", "quickplay", 2, 2, ["1-40", "X7", "4", "5"])
    fill("scorecards", "scorecards", 2, 1, ["ann", "1", "5"])
    cards = ("--course", tmp_path / "course.xlsx", "--golfers", tmp_path / "golfers.xlsx")
    checked = quickplay.json("check", *cards, "--against", tmp_path / "scorecards.xlsx", status=1)
    assert checked["difference"] == pytest.approx(-1)


def test_csv_is_written_with_no_warning_and_no_byte_order_mark(tmp_path):
    assert qp.export(tmp_path / "cards", course="example").notices == ()
    assert contents(tmp_path / "cards")["quickplay.csv"].startswith(b"hole,")


def test_rating_into_a_workbook_keeps_its_course(quickplay, tmp_path, example):
    both = tmp_path / "both.xlsx"
    qp.export(both, course="example", golfers=example[1].rated([1] * 10))
    quickplay("rate", "--course", both, "--golfers", both, "--against", "shots", "--out", both, "--force")
    assert qp.load_course(both) == example[0]
    assert qp.load_golfers(both).ratings.max() > 1
    assert list(contents(tmp_path)) == ["both.xlsx"]


def test_new_cards_take_the_place_of_the_sheets_that_held_them(tmp_path, example):
    golfers = example[1].select(example[1].names[:3])
    with pytest.raises(qp.InputError, match="in your own layout, which would be lost"):
        qp.export(save(halved_card(golfers.cards[0]), tmp_path / "printed", ""), golfers=golfers, force=True)
    sheets = {name: golfers_grid(golfers.select(name)) for name in golfers.names} | {"Golfers": [["phone numbers"]]}
    path = save(sheets, tmp_path / "mine")
    qp.export(path, golfers=golfers.rated([1, 2, 3]), force=True)
    assert qp.load_golfers(path).ratings.tolist() == [1, 2, 3]
    assert openpyxl.load_workbook(path).sheetnames == ["Golfers", "golfers 2"]
    with pytest.raises(qp.InputError, match="holds some of these golfers"):
        qp.export(path, golfers=golfers.select("Tiger Woods"), force=True)


def test_the_largest_field_with_the_longest_names_is_saved_and_read(tmp_path, example, monkeypatch):
    for limit in ("GOLFERS", "FILE_BYTES", "EVENT_BYTES", "SHEET_CELLS"):  # a file grows in step with its golfers
        monkeypatch.setattr(limits, limit, getattr(limits, limit) // 20)
    card = plain_golfer()
    names = (f"{number:04}".rjust(limits.NAME_LETTERS, "Å") for number in range(limits.GOLFERS))
    field = golfer_set(*(replace(card, name=name) for name in names))
    saved = qp.tournament(first_holes(example[0], 1), field, through=1, save=tmp_path / "e.json")
    assert qp.tournament(resume=tmp_path / "e.json", through=1).leaderboard.equals(saved.leaderboard)


def test_a_table_too_large_to_read_is_not_written(tmp_path, example, monkeypatch):
    golfers = golfer_set(plain_golfer("Å" * 200))
    monkeypatch.setattr(limits, "FILE_BYTES", 5000)
    qp.export(tmp_path / "golfers.csv", golfers=golfers)
    assert qp.load_golfers(tmp_path / "golfers.csv") == golfers
    with pytest.raises(qp.InputError, match="it would be over the limit"):
        qp.export(tmp_path / "many.csv", golfers=example[1])


def test_a_layout_is_not_built_under_another_courses_cards(example_folder, example):
    holes = example[0].to_frames()["holes"]
    with pytest.raises(qp.InputError, match="hole cards of a course with other pars"):
        qp.build_course(holes[:9], example[1], out=example_folder, force=True)
    built = qp.build_course(holes, example[1], out=example_folder, force=True)
    assert "hole_cards_kept" in [notice.code for notice in built.notices]
