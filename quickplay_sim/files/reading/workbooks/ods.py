"""The content of an ods file: how far each sheet spans, and which cells are broken or merged."""

import itertools
from xml.parsers import expat
from zipfile import ZipFile

from quickplay_sim.files.reading.workbooks.cells import NO_VALUE, Marks, Merge, Place, is_broken, require_within_limit

_ANY_ERROR = "#VALUE!"  # for one that is shown in another language


class _Scan:
    """Follows the XML. A row or a cell may stand for many that are alike."""

    def __init__(self) -> None:
        self.by_title: dict[str, Marks] = {}
        self.marks = Marks({}, [])
        self.rows = self.columns = range(0)
        self.width = 0
        self.errors: list[Place] = []  # whose text comes next

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self.marks = self.by_title.setdefault(attributes.get("table:name", ""), Marks({}, []))
            self.rows, self.width = range(0), 0
        elif tag == "table:table-row":
            self.rows = _following(self.rows, attributes.get("table:number-rows-repeated"))
            self.columns = range(0)
        elif tag.endswith("table-cell"):
            self.columns = _following(self.columns, attributes.get("table:number-columns-repeated"))
            self._cell(attributes)

    def _cell(self, attributes: dict[str, str]) -> None:
        self.errors = []
        has_type, is_error = "office:value-type" in attributes, attributes.get("calcext:value-type") == "error"
        if not has_type and "table:formula" not in attributes:
            return
        self.width = max(self.width, self.columns.stop)
        require_within_limit(self.rows.stop, self.width)
        if is_error:
            self.errors = list(itertools.product(self.rows, self.columns))
            self.marks.broken.update(dict.fromkeys(self.errors, _ANY_ERROR))
        elif not has_type:
            self.marks.broken.update(dict.fromkeys(itertools.product(self.rows, self.columns), NO_VALUE))
        down, across = (int(attributes.get(f"table:number-{each}-spanned", 1)) for each in ("rows", "columns"))
        if down > 1 or across > 1:
            row, column = self.rows.start, self.columns.start
            self.marks.merges.append(Merge((row, column), (row + down - 1, column + across - 1)))

    def paragraph(self) -> None:
        """LibreOffice saves a formula that gave empty text with no type, but with an empty paragraph."""
        if self.marks.broken.get((self.rows.start, self.columns.start)) == NO_VALUE:
            for place in itertools.product(self.rows, self.columns):
                del self.marks.broken[place]

    def end(self, tag: str) -> None:
        if tag == "text:p":
            self.paragraph()

    def text(self, text: str) -> None:
        if is_broken(text):
            self.marks.broken.update(dict.fromkeys(self.errors, text))


def _following(before: range, repeated: str | None) -> range:
    return range(before.stop, before.stop + int(repeated or 1))


def scan(archive: ZipFile) -> dict[str, Marks]:
    """By the sheets' titles. A sheet that spans too many cells is refused."""
    follower, parser = _Scan(), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = follower.start, follower.end
    parser.CharacterDataHandler = follower.text
    parser.Parse(archive.read("content.xml"), True)
    return follower.by_title
