"""The betting game's board: a lane for each golfer, from the tee up to the hole."""

import math

from reportlab.pdfgen.canvas import Canvas

from quickplay_sim.domain.betting import CUTS, NUMBERS
from quickplay_sim.views.pdf.lettering import BOLD, PLAIN
from quickplay_sim.views.pdf.paper import Box, Paper

FAIRWAYS, GREEN = ("#e6f1df", "#f3f8ef"), "#bcd9b0"
TEE, FLAG = 52, 62  # the heights of a lane's two ends, in points
STRAIGHT = 25  # steps. A longer track winds from side to side.
_RULES = (
    "Put a marker on each tee. The first four totals thrown miss the cut: move them to 1X to 4X, and pay for each of "
    "their cards. Then a total moves its golfer one spot, and one that missed the cut fines the thrower. The first "
    "golfer in the hole wins, and that golfer's cards share the pot."
)


def _label(canvas: Canvas, x: float, y: float, text: str, size: float, font: str = BOLD) -> None:
    canvas.setFillGray(0)
    canvas.setFont(font, size)
    canvas.drawCentredString(x, y - 0.36 * size, text)


def _disc(canvas: Canvas, x: float, y: float, radius: float, colour: str) -> None:
    canvas.setFillColor(colour)
    canvas.circle(x, y, radius, fill=1)


def _spots(canvas: Canvas, lane: Box, length: int) -> None:
    """All but the last, which is the hole."""
    across, low = math.ceil(length / STRAIGHT), lane.top - lane.height + TEE
    step = (lane.height - TEE - FLAG) / max(math.ceil((length - 1) / across), 1)
    radius = min(0.42 * step, 0.44 * lane.width / across, 13)
    for spot in range(length - 1):
        row, place = divmod(spot, across)
        place = across - 1 - place if row % 2 else place
        x, y = lane.left + lane.width * (place + 0.5) / across, low + step * (row + 0.5)
        _disc(canvas, x, y, radius, "#ffffff")
        _label(canvas, x, y, str(spot + 1), min(radius, 8), PLAIN)


def _lane(canvas: Canvas, lane: Box, golfer: int, length: int) -> None:
    middle, bottom = lane.left + lane.width / 2, lane.top - lane.height
    canvas.setFillColor(FAIRWAYS[golfer % 2])
    canvas.rect(lane.left, bottom, lane.width, lane.height, fill=1)
    _disc(canvas, middle, lane.top - 38, 20, GREEN)
    _disc(canvas, middle, lane.top - 38, 7, "#222222")
    canvas.line(middle, lane.top - 38, middle, lane.top - 4)
    canvas.rect(middle, lane.top - 12, 12, 8, fill=1)
    _spots(canvas, lane, length)
    canvas.setFillColor(GREEN)
    canvas.roundRect(lane.left + 4, bottom + 4, lane.width - 8, TEE - 10, 5, fill=1)
    _label(canvas, middle, bottom + 29, str(golfer), 18)
    _label(canvas, middle, bottom + 12, {11: "Jack", 12: "Queen"}.get(golfer, ""), 7, PLAIN)


def print_board(paper: Paper, track: tuple[int, ...]) -> None:
    paper.new_page("Betting board")
    paper.heading(f"The betting game: tracks {', '.join(map(str, track))}")
    paper.paragraph(_RULES)
    canvas, lanes = paper.canvas, paper.room(570)
    canvas.setStrokeGray(0.3)
    canvas.setLineWidth(0.6)
    width = lanes.width / len(NUMBERS)
    for place, (golfer, length) in enumerate(zip(NUMBERS, track)):
        _lane(canvas, Box(lanes.left + place * width, lanes.top, width, lanes.height), golfer, length)
    cut = paper.room(70)
    width = cut.width / CUTS
    for place in range(CUTS):
        left = cut.left + place * width
        canvas.roundRect(left + 3, cut.top - 66, width - 6, 56, 6)
        _label(canvas, left + 42, cut.top - 31, f"{place + 1}X", 18)
        _label(canvas, left + 42, cut.top - 51, "Missed the cut", 7, PLAIN)
        canvas.circle(left + width - 32, cut.top - 38, 18)
