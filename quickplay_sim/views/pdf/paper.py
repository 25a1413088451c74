"""Pages, cards and tables on a PDF canvas. Lengths are in points."""

import io
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from quickplay_sim.domain.choices import PaperSize
from quickplay_sim.files.writing.checksums import BLANK_CHECKSUM
from quickplay_sim.views.cards import SHADES, UNDER
from quickplay_sim.views.pdf.fonts import BOLD, PLAIN, font_for, register_fonts, shaped, wrapped

PAPERS = {PaperSize.LETTER: LETTER, PaperSize.A4: A4}
# This much fits inside the margins of either paper.
WIDTH = 540
HEIGHT = 720
LEADING = 1.15  # a line's height, over its font's size
SMALLEST_FONT = 3
HEADING = 26  # its height
_width = lru_cache(maxsize=4096)(stringWidth)


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def bottom(self) -> float:
        return self.top - self.height


def text_height(text: str, width: float, size: float, font: str) -> float:
    """Return the height in which `Paper.text` writes this without making it smaller."""
    text = shaped(text)
    return len(wrapped(text, font_for(text, font) or font, size, width)) * size * LEADING


class Paper:
    """A paper is a PDF that is filled from the top of each page down."""

    def __init__(self, size: PaperSize, title: str, footer: str) -> None:
        register_fonts()
        width, height = PAPERS[size]
        self.canvas = Canvas(io.BytesIO(), (width, height), invariant=True, initialFontName=PLAIN)
        self.canvas.setTitle(title)
        self.canvas.setCreator("quickplay-sim print")
        self.canvas.setKeywords(BLANK_CHECKSUM)
        self._page = Box((width - WIDTH) / 2, (height + HEIGHT) / 2 + 6, WIDTH, HEIGHT)
        self._footer = footer
        self._used = HEIGHT  # of the page, from the top
        self._pages = 0

    def new_page(self, bookmark: str = "") -> None:
        if self._pages:
            self.canvas.showPage()
        self._pages += 1
        self._used = 0
        self.text(f"{self._footer}  Page {self._pages}", Box(self._page.left, self._page.bottom - 3, WIDTH, 14), 6.5)
        if bookmark:
            self.canvas.bookmarkPage(bookmark)
            self.canvas.addOutlineEntry(bookmark, bookmark)

    def has_room(self, height: int) -> bool:
        return self._used + height <= HEIGHT

    def strip(self, height: int) -> Box:
        """Take the next strip of the page, or of a new page if this one has no room."""
        if not self.has_room(height):
            self.new_page()
        box = self._page._replace(top=self._page.top - self._used, height=height)
        self._used += height
        return box

    def cards(self, width: int, height: int) -> Iterator[Box]:
        """Outline cards edge to edge, so that one cut serves two, and yield the space inside each."""
        while True:
            strip = self.strip(height)
            for place in range(WIDTH // width):
                left = strip.left + place * width
                self.canvas.setStrokeGray(0.5)
                self.canvas.setLineWidth(0.4)
                self.canvas.setDash(3, 2)
                self.canvas.rect(left, strip.bottom, width, height)
                self.canvas.setDash()
                yield Box(left + 8, strip.top - 5, width - 16, height - 12)

    def text(self, text: str, box: Box, size: float, font: str = PLAIN) -> None:
        """Write text in a box, wrapped and then made smaller until all of it fits."""
        text = shaped(text)
        font = font_for(text, font) or font
        while len(lines := wrapped(text, font, size, box.width)) * size * LEADING > box.height and size > SMALLEST_FONT:
            size -= 0.25
        top = box.top - (box.height - len(lines) * size * LEADING) / 2
        self.canvas.setFont(font, size)
        for number, line in enumerate(lines):
            self.canvas.drawString(box.left, top - size * (0.92 + LEADING * number), line)

    def centred(self, text: str, x: float, y: float, size: float, font: str = PLAIN) -> None:
        """Write one line in our own font, with its middle at a point."""
        self.canvas.setFont(font, size)
        self.canvas.drawCentredString(x, y - 0.36 * size, text)

    def shade(self, box: Box, grey: float) -> None:
        self.canvas.setFillGray(grey)
        self.canvas.rect(box.left, box.bottom, box.width, box.height, stroke=0, fill=1)
        self.canvas.setFillGray(0)

    def rule(self, box: Box) -> None:
        """Draw a faint line along the top of a box."""
        self.canvas.setLineWidth(0.25)
        self.canvas.setStrokeGray(0.75)
        self.canvas.line(box.left, box.top, box.left + box.width, box.top)

    def heading(self, text: str) -> None:
        self.text(text, self.strip(HEADING), 13, BOLD)

    def paragraph(self, text: str) -> None:
        self.text(text, self.strip(10 * len(wrapped(text, PLAIN, 8.5, WIDTH)) + 5), 8.5)

    def table(
        self,
        rows: Sequence[Sequence[object]],
        left: float,
        top: float,
        widths: Sequence[float],
        row_height: float,
        size: float,
        *,
        ruled: bool = False,
        shades: Sequence[Sequence[str]] = (),
    ) -> None:
        """Draw a table whose first row and column are headings. It is striped, or `ruled` into boxes to write in.

        `shades` are by row after the first, and by column. They take the place of the stripes.
        """
        edges = list(accumulate(widths, initial=left))
        is_striped = not ruled and not shades
        for number, row in enumerate(rows):
            y = top - row_height * number
            if number == 0 or (is_striped and number % 2 == 0):
                self.shade(Box(left, y, sum(widths), row_height), 0.93 if number else 0.82)
            elif shades:
                self._shade_row(shades[number - 1], edges, y - row_height, row_height)
            cells = list(map(str, row))
            self._cells(cells[:1], edges, y, row_height, size, BOLD)
            self._cells(cells[1:], edges[1:], y, row_height, size, PLAIN if number else BOLD)
        if ruled:
            self.canvas.setStrokeGray(0.3)
            self.canvas.setLineWidth(0.5)
            self.canvas.grid(edges, [top - row_height * number for number in range(len(rows) + 1)])

    def _cells(self, cells: list[str], edges: list[float], top: float, height: float, size: float, font: str) -> None:
        """Write some cells of a row. Short ones are centred, and share one piece of text, which is much quicker."""
        short = self.canvas.beginText()
        short.setFont(font, size)
        for cell, (left, right) in zip(cells, pairwise(edges)):
            spare = right - left - _width(cell, font, size)
            if cell.isascii() and cell.isprintable() and spare >= 1:
                short.setTextOrigin(left + spare / 2, top - height / 2 - 0.36 * size)
                short.textLine(cell)
            else:
                self.text(cell, Box(left + 1, top, right - left - 2, height), size, font)
        self.canvas.drawText(short)

    def _shade_row(self, shades: Sequence[str], edges: Sequence[float], bottom: float, height: float) -> None:
        """Ring each score under par and box each one over par, as on a scorecard."""
        canvas = self.canvas
        canvas.setLineWidth(0.25)
        canvas.setStrokeGray(0.75)
        canvas.line(edges[0], bottom, edges[-1], bottom)
        canvas.setStrokeGray(0.35)
        for shade, (left, right) in zip(shades, pairwise(edges)):
            if shade:
                canvas.setFillColor(SHADES[shade])
                corner = (height - 1.6) / 2 if shade == UNDER else 0
                canvas.roundRect(left + 2, bottom + 0.8, right - left - 4, height - 1.6, corner, fill=1)
        canvas.setFillGray(0)

    def long_table(self, rows: Sequence[Sequence[object]], widths: Sequence[float], row_height: int = 13) -> None:
        """Draw a table down the page, with its heading repeated wherever it breaks."""
        heading, *body = rows
        while body:
            count = (HEIGHT - self._used - 8) // row_height - 1
            if count <= 2:  # too few are left on this page
                count = (HEIGHT - 8) // row_height - 1
            some = [heading, *body[:count]]
            box = self.strip(row_height * len(some) + 8)
            self.table(some, box.left, box.top, widths, row_height, 8)
            del body[:count]
