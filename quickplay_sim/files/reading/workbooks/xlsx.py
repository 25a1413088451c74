"""The parts of an xlsx file: where each sheet is, how far it spans, and which cells are broken or merged."""

import posixpath
import re
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

from quickplay_sim.files.reading.workbooks.cells import (
    NO_VALUE,
    Marks,
    Merge,
    Place,
    column_place,
    require_within_limit,
)

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>""")
_MAY_BE_MARKED = re.compile(rb"""[<:]f[\s/>]|t=["']e["']|mergeCell""")
_CELL_NAME = re.compile(r"([A-Za-z]{1,3})([0-9]{1,7})")


def relations_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def related(archive: ZipFile, part: str, kind: str) -> dict[str, str]:
    """The parts of one kind that a part points to, by their ids."""
    folder = posixpath.join("/", posixpath.dirname(part))
    return {
        each.attrib["Id"]: posixpath.normpath(posixpath.join(folder, each.attrib["Target"])).lstrip("/")
        for each in ElementTree.fromstring(archive.read(relations_of(part)))
        if each.attrib["Type"].endswith(f"/{kind}")
    }


def book_part(archive: ZipFile) -> str:
    (part,) = related(archive, "", "officeDocument").values()
    return part


def sheet_parts(archive: ZipFile) -> dict[str, str]:
    """By the sheets' titles."""
    book = book_part(archive)
    parts = related(archive, book, "worksheet")
    return {
        sheet.attrib["name"]: parts[value]
        for sheet in ElementTree.fromstring(archive.read(book)).iterfind(".//{*}sheet")
        for key, value in sheet.attrib.items()
        if key.endswith("}id") and value in parts
    }


def _check_span(sheet: bytes) -> None:
    columns, last_row = {b"A"}, 0
    for match in _FILLED_CELL.finditer(sheet):
        columns.add(match[1])
        last_row = max(last_row, int(match[2]))
    require_within_limit(last_row, 1 + max(column_place(letters.decode()) for letters in columns))


def _place(name: str) -> Place | None:
    match = _CELL_NAME.fullmatch(name)
    return (int(match[2]) - 1, column_place(match[1])) if match else None


class _Scan:
    """Follows one sheet's XML. A row or a cell with no address comes after the one before."""

    def __init__(self) -> None:
        self.marks = Marks({}, [])
        self.row = self.column = -1
        self.kind = self.value = ""
        self.is_formula = self.has_value = self.in_value = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "row":
                self.row, self.column = int(attributes.get("r", self.row + 2)) - 1, -1
            case "c":
                self.row, self.column = _place(attributes.get("r", "")) or (self.row, self.column + 1)
                self.kind, self.value = attributes.get("t", ""), ""
                self.is_formula = self.has_value = False
            case "f":
                self.is_formula = True
            case "v" | "is":
                self.has_value = self.in_value = True
            case "mergeCell":
                first, _, last = map(_place, attributes.get("ref", "").partition(":"))
                if first and last:
                    self.marks.merges.append(Merge(first, last))

    def text(self, text: str) -> None:
        if self.in_value:
            self.value += text

    def end(self, tag: str) -> None:
        name = tag.rpartition(":")[2]
        if name in ("v", "is"):
            self.in_value = False
        elif name == "c":
            gave_empty_text = self.has_value and self.kind in ("str", "inlineStr")
            if self.kind == "e":
                self.marks.broken[self.row, self.column] = self.value or NO_VALUE
            elif self.is_formula and not self.value and not gave_empty_text:
                self.marks.broken[self.row, self.column] = NO_VALUE


def scan(archive: ZipFile) -> dict[str, Marks]:
    """By the sheets' titles. A sheet that spans too many cells is refused."""
    for part in archive.namelist():
        if "worksheets/" in part and part.endswith(".xml"):
            _check_span(archive.read(part))
    found = {}
    for title, part in sheet_parts(archive).items():
        if _MAY_BE_MARKED.search(sheet := archive.read(part)):
            follower, parser = _Scan(), expat.ParserCreate()
            parser.StartElementHandler, parser.EndElementHandler = follower.start, follower.end
            parser.CharacterDataHandler = follower.text
            parser.Parse(sheet, True)
            found[title] = follower.marks
    return found
