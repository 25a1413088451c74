"""The betting game's board: a lane for each golfer, from the tee up to the hole."""

import math

from quickplay_sim.domain.betting import CUTS, NUMBERS
from quickplay_sim.views.pdf.fonts import BOLD
from quickplay_sim.views.pdf.paper import Box, Paper

FAIRWAYS = ("#e6f1df", "#f3f8ef")
GREEN = "#bcd9b0"
TEE_HEIGHT = 52
FLAG_HEIGHT = 62
LONGEST_STRAIGHT = 25  # a track of more spots winds from side to side
_RULES = (
    "Put a marker on each tee. The first four totals thrown miss the cut: move them to 1X to 4X, and pay for each of "
    "their cards. Then a total moves its golfer one spot, and one that missed the cut fines the thrower. The first "
    "golfer in the hole wins, and that golfer's cards share the pot."
)


def _disc(paper: Paper, x: float, y: float, radius: float, colour: str) -> None:
    paper.canvas.setFillColor(colour)
    paper.canvas.circle(x, y, radius, fill=1)


def _spots(paper: Paper, lane: Box, length: int) -> None:
    """Draw every spot of a track but the last, which is the hole."""
    across = math.ceil(length / LONGEST_STRAIGHT)
    step = (lane.height - TEE_HEIGHT - FLAG_HEIGHT) / max(math.ceil((length - 1) / across), 1)
    radius = min(0.42 * step, 0.44 * lane.width / across, 13)
    for spot in range(length - 1):
        row, place = divmod(spot, across)
        if row % 2:
            place = across - 1 - place
        x = lane.left + lane.width * (place + 0.5) / across
        y = lane.bottom + TEE_HEIGHT + step * (row + 0.5)
        _disc(paper, x, y, radius, "#ffffff")
        paper.canvas.setFillGray(0)
        paper.centred(str(spot + 1), x, y, min(radius, 8))


def _lane(paper: Paper, lane: Box, golfer: int, length: int) -> None:
    canvas = paper.canvas
    middle = lane.left + lane.width / 2
    canvas.setFillColor(FAIRWAYS[golfer % 2])
    canvas.rect(lane.left, lane.bottom, lane.width, lane.height, fill=1)
    # The green, its hole and the flag
    _disc(paper, middle, lane.top - 38, 20, GREEN)
    _disc(paper, middle, lane.top - 38, 7, "#222222")
    canvas.line(middle, lane.top - 38, middle, lane.top - 4)
    canvas.rect(middle, lane.top - 12, 12, 8, fill=1)
    _spots(paper, lane, length)
    # The tee
    canvas.setFillColor(GREEN)
    canvas.roundRect(lane.left + 4, lane.bottom + 4, lane.width - 8, TEE_HEIGHT - 10, 5, fill=1)
    canvas.setFillGray(0)
    paper.centred(str(golfer), middle, lane.bottom + 29, 18, BOLD)
    paper.centred({11: "Jack", 12: "Queen"}.get(golfer, ""), middle, lane.bottom + 12, 7)


def print_board(paper: Paper, track: tuple[int, ...]) -> None:
    paper.new_page("Betting board")
    paper.heading(f"The betting game: tracks {', '.join(map(str, track))}")
    paper.paragraph(_RULES)
    lanes = paper.strip(570)
    paper.canvas.setStrokeGray(0.3)
    paper.canvas.setLineWidth(0.6)
    width = lanes.width / len(NUMBERS)
    for place, (golfer, length) in enumerate(zip(NUMBERS, track)):
        _lane(paper, Box(lanes.left + place * width, lanes.top, width, lanes.height), golfer, length)
    cut = paper.strip(70)
    width = cut.width / CUTS
    for place in range(CUTS):
        left = cut.left + place * width
        paper.canvas.roundRect(left + 3, cut.top - 66, width - 6, 56, 6)
        paper.centred(f"{place + 1}X", left + 42, cut.top - 31, 18, BOLD)
        paper.centred("Missed the cut", left + 42, cut.top - 51, 7)
        paper.canvas.circle(left + width - 32, cut.top - 38, 18)
