"""Putting sheets into an xlsx file, and leaving every other part of it as it was.

openpyxl would write the whole workbook anew, without its charts or the saved values of its formulas.
"""

import io
import itertools
import posixpath
import re
from collections.abc import Mapping
from xml.dom.minidom import Document, Element, parseString
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from quickplay_sim.domain.errors import InputError
from quickplay_sim.files.reading.workbooks.cells import column_letters
from quickplay_sim.files.reading.workbooks.xlsx import book_part, related, relations_of, sheet_parts
from quickplay_sim.files.writing.formats import Grid, column_width, xlsx_text

_TYPES = "[Content_Types].xml"
_SHEET_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml"
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_SHEETS = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_AS_TEXT = {"numFmtId": "49", "fontId": "0", "fillId": "0", "borderId": "0", "applyNumberFormat": "1"}


def _all(parent: Document | Element, name: str) -> list[Element]:
    return list(parent.getElementsByTagNameNS("*", name))


def _add(parent: Element, name: str, attributes: Mapping[str, str]) -> None:
    assert parent.ownerDocument is not None
    child = parent.ownerDocument.createElementNS(
        parent.namespaceURI, f"{parent.prefix}:{name}" if parent.prefix else name
    )
    for key, value in attributes.items():
        child.setAttribute(key, value)
    parent.appendChild(child)


def _drop(element: Element) -> None:
    assert element.parentNode is not None
    element.parentNode.removeChild(element)


def _sheet_xml(grid: Grid, style: int) -> bytes:
    def cell(row: int, place: int, value: object) -> str:
        start = f'<c r="{column_letters(place)}{row}" s="{style}"'
        if re.fullmatch("0|-?[1-9][0-9]{0,8}", str(value)):  # the other sheets' formulas may add it up
            return f"{start}><v>{value}</v></c>"
        text = f'<is><t xml:space="preserve">{escape(xlsx_text(str(value)))}</t></is>'
        return f'{start} t="inlineStr">{text}</c>'

    columns = "".join(
        f'<col min="{number}" max="{number}" width="{column_width(column)}" style="{style}" customWidth="1"/>'
        for number, column in enumerate(zip(*grid), 1)
    )
    rows = "".join(
        f'<row r="{row}">{"".join(cell(row, *each) for each in enumerate(values) if each[1] not in (None, ""))}</row>'
        for row, values in enumerate(grid, 1)
    )
    return f'<worksheet xmlns="{_SHEETS}"><cols>{columns}</cols><sheetData>{rows}</sheetData></worksheet>'.encode()


class _Package:
    """An xlsx file's parts. Those that are edited are held as documents."""

    def __init__(self, archive: ZipFile) -> None:
        self.archive, self.book = archive, book_part(archive)
        self.parts = {name: archive.read(name) for name in archive.namelist()}
        self.sheets = sheet_parts(archive)
        self.documents: dict[str, Document] = {}

    def root(self, part: str) -> Element:
        if part not in self.documents:
            self.documents[part] = parseString(self.parts[part])
        root = self.documents[part].documentElement
        assert root is not None
        return root

    def text_style(self) -> int:
        """The number of a style that keeps whatever is typed as text."""
        for part in related(self.archive, self.book, "styles").values():
            for styles in _all(self.root(part), "cellXfs"):
                known = [dict(style.attributes.items()) for style in _all(styles, "xf")]
                if _AS_TEXT not in known:
                    known.append(_AS_TEXT)
                    _add(styles, "xf", _AS_TEXT)
                    styles.setAttribute("count", str(len(known)))
                return known.index(_AS_TEXT)
        return 0

    def remove_part(self, part: str, kind: str) -> None:
        ids = [key for key, target in related(self.archive, self.book, kind).items() if target == part]
        for relation in _all(self.root(relations_of(self.book)), "Relationship"):
            if relation.getAttribute("Id") in ids:
                _drop(relation)
        for override in _all(self.root(_TYPES), "Override"):
            if override.getAttribute("PartName") == f"/{part}":
                _drop(override)
        self.parts.pop(part, None)
        self.parts.pop(relations_of(part), None)

    def remove_sheet(self, title: str) -> None:
        """Names and views know a sheet by its place, so those of the later sheets move down."""
        book = self.root(self.book)
        sheets = _all(book, "sheet")
        place = [sheet.getAttribute("name") for sheet in sheets].index(title)
        _drop(sheets[place])
        for name in _all(book, "definedName"):
            if (own := int(name.getAttribute("localSheetId") or -1)) == place:
                _drop(name)
            elif own > place:
                name.setAttribute("localSheetId", str(own - 1))
        for view, key in itertools.product(_all(book, "workbookView"), ("activeTab", "firstSheet")):
            if (shown := int(view.getAttribute(key) or 0)) >= max(place, 1):
                view.setAttribute(key, str(shown - 1))
        self.remove_part(self.sheets[title], "worksheet")

    def _new_sheet(self, title: str) -> str:
        book, relations = self.root(self.book), self.root(relations_of(self.book))
        number = 1 + max(int(sheet.getAttribute("sheetId")) for sheet in _all(book, "sheet"))
        taken = {relation.getAttribute("Id") for relation in _all(relations, "Relationship")}
        folder = posixpath.join(posixpath.dirname(self.book), "worksheets")
        free = next(
            n
            for n in itertools.count(number)
            if f"table{n}" not in taken and f"{folder}/table{n}.xml" not in self.parts
        )
        key, part = f"table{free}", f"{folder}/table{free}.xml"
        _add(
            relations, "Relationship", {"Id": key, "Type": f"{_RELATIONS}/worksheet", "Target": f"worksheets/{key}.xml"}
        )
        _add(self.root(_TYPES), "Override", {"PartName": f"/{part}", "ContentType": _SHEET_TYPE})
        _add(
            _all(book, "sheets")[0],
            "sheet",
            {"name": title, "sheetId": str(number), "xmlns:r": _RELATIONS, "r:id": key},
        )
        return part

    def put_sheet(self, title: str, xml: bytes) -> None:
        part = self.sheets.get(title) or self._new_sheet(title)
        self.parts[part] = xml
        self.parts.pop(relations_of(part), None)
        for sheet in _all(self.root(self.book), "sheet"):
            if sheet.getAttribute("name") == title and sheet.hasAttribute("state"):
                sheet.removeAttribute("state")

    def forget_calculations(self) -> None:
        """Formulas on the other sheets may depend on the new ones."""
        for part in related(self.archive, self.book, "calcChain").values():
            self.remove_part(part, "calcChain")
        for settings in _all(self.root(self.book), "calcPr"):
            settings.setAttribute("fullCalcOnLoad", "1")

    def zipped(self) -> bytes:
        data = io.BytesIO()
        with ZipFile(data, "w", ZIP_DEFLATED) as archive:
            for name, content in self.parts.items():
                archive.writestr(name, self.documents[name].toxml("UTF-8") if name in self.documents else content)
        return data.getvalue()


def with_sheets(data: bytes, grids: Mapping[str, Grid | None]) -> bytes:
    """The workbook with these sheets replaced or added, and without those of None."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            package = _Package(archive)
            if package.root(package.book).namespaceURI != _SHEETS:
                raise ValueError("strict xlsx")
            style = package.text_style()
            for title, grid in grids.items():
                if grid:
                    package.put_sheet(title, _sheet_xml(grid, style))
            for title in (title for title, grid in grids.items() if not grid and title in package.sheets):
                package.remove_sheet(title)
            package.forget_calculations()
            return package.zipped()
    except (BadZipFile, KeyError, ValueError):
        raise InputError("it is not an ordinary xlsx workbook, so its other sheets could not be kept") from None
