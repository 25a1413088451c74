"""Saving into a user's workbook loses nothing on its other sheets."""

import io
from zipfile import ZipFile

import openpyxl
import pandas as pd
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment

import quickplay_sim as qp
from quickplay_sim.files.reading.sheets import read_sheets
from tests.files.helpers import contents, edit_part
from tests.helpers import golfer_set, plain_golfer


@pytest.fixture
def path(tmp_path):
    """Return a workbook of the user's, with a table of ours and then their notes."""
    book = openpyxl.Workbook()
    book.active.title = "fitted-to"
    notes = book.create_sheet("notes")
    notes.append([1, 2, "=A1+B1", '="a"', "=1/0", "=A1"])
    notes.print_area = "A1:C1"
    book.active = notes
    book.save(tmp_path / "mine.xlsx")
    return tmp_path / "mine.xlsx"


def test_the_other_sheets_are_kept(path, example):
    golfers = golfer_set(plain_golfer('=1+1 <&> "_x001B_"'))
    for _ in range(2):
        assert qp.export(path, course="example", golfers=golfers, force=True).files == [path]
    assert (qp.load_course(path), qp.load_golfers(path)) == (example[0], golfers)
    book = openpyxl.load_workbook(path)
    assert book.sheetnames == ["notes", "holes", "quickplay", "conditions", "golfers"]
    assert (book.active.title, book["notes"].print_area) == ("notes", "'notes'!$A$1:$C$1")
    assert book["notes"]["C1"].value == "=A1+B1"
    assert (book["golfers"]["A2"].data_type, book["quickplay"]["B2"].number_format) == ("s", "@")
    assert sum(cell.value for cell in book["holes"]["B"][1:]) == 70  # numbers, for the user's formulas


def test_formulas_keep_their_values(path):
    for name, kind, value in (("C1", "n", "3"), ("D1", "str", "a"), ("E1", "e", "#DIV/0!")):
        saved = rf'<c r="{name}" t="{kind}">\1<v>{value}</v></c>'
        edit_part(path, "xl/worksheets/sheet2.xml", f'<c r="{name}">(<f>.*?</f>).*?</c>', saved)
    for _ in range(2):
        qp.export(path, course="example", force=True)
        assert read_sheets(path)[0].content == [["1", "2", "3", "a", "#DIV/0!", "#UNCALCULATED"]]


def test_a_workbook_from_a_spreadsheet_is_copied_once(path):
    edit_part(path, "docProps/app.xml", "<Application>.*</Application>", "<Application>Microsoft Excel</Application>")
    before = path.read_bytes()
    assert "mine.xlsx.bak" in str(qp.export(path, course="example", force=True))
    qp.export(path, course="augusta", force=True)
    assert contents(path.parent) == {"mine.xlsx": path.read_bytes(), "mine.xlsx.bak": before}


@pytest.mark.parametrize("on_its_own_sheet", [False, True])
def test_a_workbook_with_a_chart_is_copied(tmp_path, on_its_own_sheet):
    path = tmp_path / "mine.xlsx"
    qp.export(path, course="example")
    book = openpyxl.load_workbook(path)
    chart = BarChart()
    chart.add_data(Reference(book["holes"], 2, 2, 2, 19))
    sheet = book.create_chartsheet("pars") if on_its_own_sheet else book.create_sheet("pars")
    sheet.add_chart(chart)
    book.save(path)
    before = path.read_bytes()
    _, copy = qp.export(path, course="augusta", force=True).files
    assert copy.read_bytes() == before
    assert "pars" in openpyxl.load_workbook(path).sheetnames


def test_another_format_under_the_name_of_xlsx_is_left_alone(tmp_path):
    path = tmp_path / "mine.xlsx"
    pd.DataFrame({"mine": [1]}).to_excel(ods := io.BytesIO(), engine="odf")
    path.write_bytes(ods.getvalue())
    before = contents(tmp_path)
    with pytest.raises(qp.InputError, match="its other sheets could not be kept"):
        qp.export(path, course="example", force=True)
    assert contents(tmp_path) == before


def test_a_workbook_whose_only_sheet_is_replaced_is_copied_if_that_has_a_comment(tmp_path):
    path = tmp_path / "golfers.xlsx"
    qp.export(path, golfers="example")
    assert qp.export(path, golfers="example", force=True).files == [path]
    book = openpyxl.load_workbook(path)
    book.active["A2"].comment = Comment("From the 2006 set", "Pat")
    book.save(path)
    before = path.read_bytes()
    assert "kept as it was" in str(qp.export(path, golfers=path, force=True))
    assert (tmp_path / "golfers.xlsx.bak").read_bytes() == before


def test_text_that_is_only_a_space_is_kept(tmp_path):
    path = tmp_path / "mine.xlsx"
    book = openpyxl.Workbook()
    book.active["A1"] = CellRichText("one", TextBlock(InlineFont(b=True), " "), "two")
    book.save(path)
    qp.export(path, golfers="example", force=True)
    with ZipFile(path) as archive:
        assert b'<t xml:space="preserve"> </t>' in archive.read("xl/worksheets/sheet1.xml")
