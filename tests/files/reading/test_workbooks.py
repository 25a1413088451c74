"""Each format of workbook gives its values, its broken cells, and its merged and hidden parts."""

import datetime
import io
import zipfile

import openpyxl
import pytest
import xlwt

import quickplay_sim as qp
from quickplay_sim.domain import limits
from quickplay_sim.files.reading.picks import index_of
from quickplay_sim.files.reading.sheets import read_workbook
from quickplay_sim.files.reading.workbooks.cells import NO_VALUE, column_letters
from tests.files.helpers import edit_part

ODS = """<o:document-content xmlns:o="{0}:office:1.0" xmlns:s="{0}:style:1.0" xmlns:t="{0}:table:1.0"
xmlns:x="{0}:text:1.0" xmlns:c="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0">
<o:automatic-styles><s:style s:name="unseen"><s:table-properties t:display="false"/></s:style></o:automatic-styles>
<o:body><o:spreadsheet><t:table t:name="first">{1}</t:table><t:table t:name="old" t:style-name="unseen"/>
</o:spreadsheet></o:body></o:document-content>"""


def read_ods(rows):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("content.xml", ODS.format("urn:oasis:names:tc:opendocument:xmlns", rows))
    return read_workbook(data.getvalue())


@pytest.fixture
def path(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["first", datetime.date(2025, 3, 6)])
    book.save(tmp_path / "book.xlsx")
    return tmp_path / "book.xlsx"


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("<c><v>4.0</v></c>", "4"),
        ('<c t="b"><v>1</v></c>', "True"),
        ('<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', "#DIV/0!"),
        ("<c><f>1+1</f><v>2</v></c>", "2"),
        ("<c><f>1+1</f><v/></c>", NO_VALUE),
        ('<c t="str"><f>B1</f></c>', NO_VALUE),
        ('<c t="str"><f>""</f><v/></c>', ""),
        ('<c t="inlineStr"><is><r><t>Ann </t></r><r><t>Lee</t></r></is></c>', "Ann Lee"),
        ('<c t="inlineStr"><is><t>_x001B__xD83D__xDE00_</t></is></c>', "\x1b\U0001f600"),
    ],
)
def test_a_cell_of_xlsx(path, cell, text):
    edit_part(path, "xl/worksheets/sheet1.xml", '<c r="A1".*?</c>', cell)
    (sheet,) = read_workbook(path.read_bytes())
    assert sheet.rows == [[text, "2025-03-06"]]


@pytest.mark.parametrize(
    ("attributes", "inside", "text"),
    [
        ('o:value-type="percentage" o:value="0.614"', "<x:p>61%</x:p>", "0.614"),
        ('o:value-type="date" o:date-value="2025-03-06"', "<x:p>3-6</x:p>", "2025-03-06"),
        ('o:value-type="boolean" o:boolean-value="true"', "<x:p>WAHR</x:p>", "True"),
        ('o:value-type="string"', "<o:annotation><x:p>note</x:p></o:annotation><x:p>Ann<x:s/>Lee</x:p>", "Ann Lee"),
        ('t:formula="of:=1/0" o:string-value="" c:value-type="error"', "<x:p>#DIV/0!</x:p>", "#DIV/0!"),
        ('t:formula="of:=1/0" c:value-type="error"', "<x:p>#ДЕЛ/0!</x:p>", "#VALUE!"),
        ('t:formula="of:=1+1"', "", NO_VALUE),
        ('t:formula="of:=T(1)"', "<x:p/>", ""),
    ],
)
def test_a_cell_of_ods(attributes, inside, text):
    cells = f'<t:table-cell {attributes}>{inside}</t:table-cell><t:table-cell o:value="1"/>'
    assert read_ods(f"<t:table-row>{cells}</t:table-row>")[0].rows == [[text, "1"]]


def test_repeated_merged_and_hidden_parts_of_ods():
    first, old = read_ods(
        '<t:table-row><t:table-cell o:value="4" t:number-rows-spanned="3" t:number-columns-spanned="2"/></t:table-row>'
        '<t:table-row t:number-rows-repeated="2"><t:covered-table-cell t:number-columns-repeated="2"/>'
        '<t:table-cell o:value="5" t:number-columns-repeated="2"/></t:table-row>'
        '<t:table-row t:number-rows-repeated="1000000"><t:table-cell t:number-columns-repeated="1024"/></t:table-row>'
    )
    assert first.unmerge() == {(0, 1): "4", (1, 1): "4", (2, 1): "4"}
    assert first.rows == [["4", "", "", ""], ["4", "", "5", "5"], ["4", "", "5", "5"]]
    assert (first.hidden, old.hidden) == (False, True)


def test_broken_merged_and_hidden_parts_of_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("first")
    sheet.write_merge(0, 1, 0, 0, 4)
    sheet.row(1).set_cell_error(1, "#DIV/0!")
    book.add_sheet("old").visibility = 1
    book.save(data := io.BytesIO())
    first, old = read_workbook(data.getvalue())
    assert first.unmerge() == {}
    assert first.rows == [["4", ""], ["4", "#DIV/0!"]]
    assert (first.hidden, old.hidden) == (False, True)


def test_a_sheet_over_the_limit_is_refused(path, monkeypatch):
    row = '<t:table-cell o:value="1" t:number-columns-repeated="1024"/>'
    with pytest.raises(qp.InputError, match="limit of 5,000,000 cells"):
        read_ods(f'<t:table-row t:number-rows-repeated="1000000">{row}</t:table-row>')
    monkeypatch.setattr(limits, "SHEET_CELLS", 1)
    with pytest.raises(qp.InputError, match="limit of 1 cells"):
        read_workbook(path.read_bytes())


def test_far_formats_and_merges_and_unknown_settings_do_not_stop_xlsx(path):
    far = '<row r="1048576"><c r="XFD1048576" s="1"/></row></sheetData>'
    merges = '<mergeCells><mergeCell ref="B1:XFD1048576"/></mergeCells><pageSetup unknown="1"/>'
    edit_part(path, "xl/worksheets/sheet1.xml", "</sheetData>", far + merges)
    (sheet,) = read_workbook(path.read_bytes())
    assert (sheet.unmerge(), sheet.rows) == ({}, [["first", "2025-03-06"]])


def test_strict_xlsx_is_refused_with_the_way_to_save_it(path):
    ordinary = "http://schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006"
    for part in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/worksheets/sheet1.xml"):
        edit_part(path, part, ordinary, r"http://purl.oclc.org/ooxml/\1")
    with pytest.raises(qp.InputError, match="save it again as an ordinary xlsx"):
        read_workbook(path.read_bytes())


def test_columns_have_a_spreadsheets_names():
    places = {"A": 0, "Z": 25, "AA": 26, "ZZ": 701, "XFD": 16383}
    assert list(map(column_letters, places.values())) == list(places)
    assert [index_of(letters, [""] * 702) for letters in places] == [0, 25, 26, 701, None]
