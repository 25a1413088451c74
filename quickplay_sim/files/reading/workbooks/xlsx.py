"""Reading xlsx, with openpyxl.

Its cell parser is called directly. `load_workbook` would need a second pass to find the formulas that have no value,
leaves out merged cells in its quick mode, and fails on print settings or filters that it does not know.
"""

import io
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, iterparse

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS_MAX_SIZE
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils import escape, range_boundaries
from openpyxl.worksheet._reader import FORMULA_TAG, INLINE_STRING, ROW_TAG, VALUE_TAG, WorkSheetParser
from openpyxl.xml.constants import SHEET_MAIN_NS

from quickplay_sim.files.reading.workbooks.cells import NO_VALUE, Worksheet, require_within_limit

_MERGE_TAG = f"{{{SHEET_MAIN_NS}}}mergeCell"
_TEXT_TAG = f"{{{SHEET_MAIN_NS}}}t"


class _CellParser(WorkSheetParser):
    def parse_cell(self, element: Element) -> dict[str, Any]:
        kind = element.get("t")
        inline = element.find(INLINE_STRING)
        text = None if inline is None else inline.findtext(_TEXT_TAG)
        if text is not None:  # openpyxl is slow to read plain inline text, which fills the workbooks that we write
            element.set("t", "str")
        cell = super().parse_cell(element)
        value = text or cell["value"]
        if isinstance(value, str) and "_x" in value:
            value = escape.unescape(value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if value is None and (kind == "e" or element.find(FORMULA_TAG) is not None):
            gave_empty_text = inline is not None or (kind == "str" and element.find(VALUE_TAG) is not None)
            value = "" if gave_empty_text else NO_VALUE
        cell["value"] = value
        return cell


def open_workbook(data: bytes) -> ExcelReader:
    reader = ExcelReader(io.BytesIO(data), keep_links=False)
    reader.read_manifest()
    reader.read_workbook()
    return reader


def sheet_sources(reader: ExcelReader) -> Iterator[tuple[Any, bytes]]:
    """Yield each sheet of cells: its entry in the workbook, which has its `name` and `state`, and its XML."""
    for entry, link in reader.parser.find_sheets():
        if link.Type.endswith("/worksheet"):
            yield entry, reader.archive.read(link.target)


def read(data: bytes) -> Iterator[Worksheet]:
    reader = open_workbook(data)
    reader.read_strings()
    book = reader.wb
    apply_stylesheet(reader.archive, book)  # only its format tells a date from a number
    own_formats = dict(enumerate(book._number_formats, BUILTIN_FORMATS_MAX_SIZE))
    formats = {index: own_formats.get(style.numFmtId) or "" for index, style in enumerate(book._cell_styles)}
    for entry, xml in sheet_sources(reader):
        require_within_limit(xml.count(b"</c>"))  # so that a full sheet is refused before it is parsed
        sheet = Worksheet(entry.name, entry.state != "visible")
        parser = _CellParser(None, reader.shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats)
        for _, element in iterparse(io.BytesIO(xml)):
            if element.tag == ROW_TAG:
                _, cells = parser.parse_row(element)
                for cell in cells:
                    sheet.put(cell["row"] - 1, cell["column"] - 1, cell["value"], formats.get(cell["style_id"], ""))
                element.clear()
            elif element.tag == _MERGE_TAG:
                left, top, right, bottom = range_boundaries(element.get("ref"))
                if left and top:
                    sheet.merges.append((range(top - 1, bottom), range(left - 1, right)))
        yield sheet
