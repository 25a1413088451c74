"""Pages, cards and ruled tables on a PDF canvas."""

import io
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from quickplay_sim.domain.choices import PaperSize
from quickplay_sim.files.writing.checksums import BLANK_CHECKSUM
from quickplay_sim.views.cards import SHADES, UNDER
from quickplay_sim.views.pdf.lettering import BOLD, PLAIN, fit_text, register_fonts

PAPERS = {PaperSize.LETTER: LETTER, PaperSize.A4: A4}
WIDTH, HEIGHT = 540, 720  # points: what fits inside the margins of either paper
CREATOR = "quickplay-sim print"


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float


class Paper:
    def __init__(self, size: PaperSize, title: str, footer: str) -> None:
        register_fonts()
        self._data, self._footer, (width, height) = io.BytesIO(), footer, PAPERS[size]
        self.canvas = Canvas(self._data, (width, height), invariant=True, initialFontName=PLAIN)
        self.canvas.setTitle(title)
        self.canvas.setCreator(CREATOR)
        self.canvas.setKeywords(BLANK_CHECKSUM)
        self.left, self.top = (width - WIDTH) / 2, (height + HEIGHT) / 2 + 6
        self._used = HEIGHT  # of the page, from the top
        self._pages = 0

    def new_page(self, bookmark: str = "") -> None:
        if self._pages:
            self.canvas.showPage()
        self._pages, self._used = self._pages + 1, 0
        self.text(f"{self._footer}  Page {self._pages}", Box(self.left, self.top - HEIGHT - 3, WIDTH, 14), 6.5)
        if bookmark:
            self.canvas.bookmarkPage(bookmark)
            self.canvas.addOutlineEntry(bookmark, bookmark)

    def room(self, height: int) -> Box:
        """The next strip of the page, or of a new one."""
        if self._used + height > HEIGHT:
            self.new_page()
        self._used += height
        return Box(self.left, self.top - self._used + height, WIDTH, height)

    def cards(self, width: int, height: int) -> Iterator[Box]:
        """Places for cards, edge to edge so that one cut serves two."""
        while True:
            strip = self.room(height)
            for place in range(WIDTH // width):
                self.canvas.setStrokeGray(0.5)
                self.canvas.setLineWidth(0.4)
                self.canvas.setDash(3, 2)
                self.canvas.rect(strip.left + place * width, strip.top - height, width, height)
                self.canvas.setDash()
                yield Box(strip.left + place * width + 8, strip.top - 5, width - 16, height - 12)

    def text(self, text: str, box: Box, size: float, *, bold: bool = False) -> None:
        fit_text(self.canvas, text, box.left, box.top, box.width, box.height, size, BOLD if bold else PLAIN)

    def heading(self, text: str) -> None:
        self.text(text, self.room(26), 13, bold=True)

    def paragraph(self, text: str) -> None:
        self.text(text, self.room(10 * (int(stringWidth(text, PLAIN, 8.5) / (WIDTH - 30)) + 1) + 5), 8.5)

    def _shade(self, shades: Sequence[str], edges: Sequence[float], top: float, step: float) -> None:
        """As on a scorecard, a score under par is ringed and one over par is boxed."""
        canvas = self.canvas
        canvas.setLineWidth(0.25)
        canvas.setStrokeGray(0.75)
        canvas.line(edges[0], top - step, edges[-1], top - step)
        canvas.setStrokeGray(0.35)
        for shade, (left, right) in zip(shades, itertools.pairwise(edges)):
            if shade:
                canvas.setFillColor(SHADES[shade])
                corner = (step - 1.6) / 2 if shade == UNDER else 0
                canvas.roundRect(left + 2, top - step + 0.8, right - left - 4, step - 1.6, corner, fill=1)
        canvas.setFillGray(0)

    def table(
        self,
        rows: Sequence[Sequence[object]],
        left: float,
        top: float,
        widths: Sequence[float],
        step: float,
        size: float,
        *,
        ruled: bool = False,
        shades: Sequence[Sequence[str]] = (),
    ) -> None:
        """The first row and column are headings. Rows are striped, or `ruled` into boxes for writing in.

        `shades` are by row after the first, and by column. They take the stripes' place.
        """
        canvas, edges = self.canvas, [left + sum(widths[:place]) for place in range(len(widths) + 1)]
        for number, row in enumerate(rows):
            y = top - step * number
            if number == 0 or (number % 2 == 0 and not ruled and not shades):
                canvas.setFillGray(0.93 if number else 0.82)
                canvas.rect(left, y - step, sum(widths), step, stroke=0, fill=1)
                canvas.setFillGray(0)
            if shades and number:
                self._shade(shades[number - 1], edges, y, step)
            for place, (cell, width) in enumerate(zip(map(str, row), widths)):
                bold = not (number and place)
                if (
                    cell.isascii()
                    and cell.isprintable()
                    and stringWidth(cell, BOLD if bold else PLAIN, size) <= width - 1
                ):
                    canvas.setFont(BOLD if bold else PLAIN, size)
                    canvas.drawCentredString(edges[place] + width / 2, y - step / 2 - 0.36 * size, cell)
                else:
                    self.text(cell, Box(edges[place] + 1, y, width - 2, step), size, bold=bold)
        if ruled:
            canvas.setStrokeGray(0.3)
            canvas.setLineWidth(0.5)
            canvas.grid(edges, [top - step * number for number in range(len(rows) + 1)])

    def listing(self, rows: Sequence[Sequence[object]], widths: Sequence[float], step: int = 13) -> None:
        """A table down the page, with its heading repeated wherever it breaks."""
        heading, body = rows[0], rows[1:]
        while body:
            fitting = (HEIGHT - self._used - 8) // step - 1
            count = min(len(body), fitting if fitting > 2 else (HEIGHT - 8) // step - 1)
            box = self.room(step * (count + 1) + 8)
            self.table([heading, *body[:count]], box.left, box.top, widths, step, 8)
            body = body[count:]

    def finish(self) -> bytes:
        self.canvas.save()
        return self._data.getvalue()
