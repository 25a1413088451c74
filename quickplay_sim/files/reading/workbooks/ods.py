"""Reading ods. The libraries for it either show an error as an empty cell, or are many times slower."""

import datetime
import itertools
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, iterparse

from quickplay_sim.files.reading.workbooks.cells import NO_VALUE, Worksheet, is_broken

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_SPACES = (_TEXT + "s", _TEXT + "tab", _TEXT + "line-break")


def _value(cell: Element) -> object:
    paragraphs = cell.findall(_TEXT + "p")
    shown = "\n".join("".join(paragraph.itertext()) for paragraph in paragraphs)
    if cell.get(_CALC + "value-type") == "error":
        return shown if is_broken(shown) else "#VALUE!"  # it may be shown in another language
    if number := cell.get(_OFFICE + "value"):
        return float(number)
    if date := cell.get(_OFFICE + "date-value"):
        return datetime.datetime.fromisoformat(date)
    if truth := cell.get(_OFFICE + "boolean-value"):
        return truth.lower() == "true"
    # LibreOffice saves a formula that gave empty text with no type, but with an empty paragraph.
    if cell.get(_TABLE + "formula") and not cell.get(_OFFICE + "value-type") and not paragraphs:
        return NO_VALUE
    return cell.get(_OFFICE + "string-value", shown)


def _stretch(start: int, element: Element, attribute: str) -> range:
    """Return the rows or columns that an element is repeated or merged over."""
    return range(start, start + int(element.get(_TABLE + attribute, 1)))


def _put_row(sheet: Worksheet, rows: range, element: Element) -> None:
    columns = range(0)
    for cell in element:
        columns = _stretch(columns.stop, cell, "number-columns-repeated")
        if (value := _value(cell)) == "":
            continue
        sheet.put(rows[-1], columns[-1], value)  # first, so that a sheet over the limit is refused at once
        for row, column in itertools.product(rows, columns):
            sheet.put(row, column, value, cell.findtext(_TEXT + "p", ""))
        down = _stretch(rows.start, cell, "number-rows-spanned")
        across = _stretch(columns.start, cell, "number-columns-spanned")
        if len(down) > 1 or len(across) > 1:
            sheet.merges.append((down, across))


def read(content: IO[bytes]) -> Iterator[Worksheet]:
    """Yield the sheets in a workbook's `content.xml`."""
    hidden_styles = set()
    sheet = Worksheet()
    rows = range(0)
    for _, element in iterparse(content):
        if element.tag in _SPACES:
            element.text = " "
        elif element.tag == _STYLE + "style" and element.find(f"*[@{_TABLE}display='false']") is not None:
            hidden_styles.add(element.get(_STYLE + "name"))
        elif element.tag == _TABLE + "table-row":
            rows = _stretch(rows.stop, element, "number-rows-repeated")
            _put_row(sheet, rows, element)
            element.clear()
        elif element.tag == _TABLE + "table":
            sheet.title = element.get(_TABLE + "name", "")
            sheet.hidden = element.get(_TABLE + "style-name") in hidden_styles
            yield sheet
            sheet = Worksheet()
            rows = range(0)
