"""Rows for club golfers, added to hole cards that end at the tour's worst reading."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cache

import numpy as np

from quickplay_sim.building.standard import AVERAGE_RATING, STROKES_A_PLACE, TOUR_AVERAGE, StandardHoles
from quickplay_sim.domain import limits
from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import COLUMNS, WORST_CLUB_READING, WORST_READING
from quickplay_sim.domain.holes import HoleCard, Span
from quickplay_sim.games.quickplay.arrays import Cells
from quickplay_sim.games.quickplay.solver import outcomes

CLUB_READINGS = range(WORST_READING + 1, WORST_CLUB_READING + 1)
_NO_LETTER = Combination()
_cell = cache(Cell)  # the new rows have few different cells


def runs_to(course: Course, highest: int) -> bool:
    """Return whether every column of every hole card runs from 1 to just this reading, and gets worse as it goes."""
    if not course.has_cards:
        return False
    columns = [(hole.par, spans) for hole, card in zip(course.holes, course.cards) for spans in card.columns]
    rise = sum(spans[-1].cell.listed(par, 0) - spans[0].cell.listed(par, 0) for par, spans in columns)
    return rise > 0 and all(spans[0].low == 1 and spans[-1].high == highest for _, spans in columns)


def cell_moments(course: Course, chances: Mapping[Combination, float], ratings: np.ndarray) -> np.ndarray:
    """Return the mean score and the mean square, each by hole, rating, column and reading less 1.

    The cards must all run from 1 to one reading.
    """
    spans = []
    for hole, card in zip(course.holes, course.cards):
        spans += [(span, hole.par) for column in card.columns for span in column]
    places: dict[tuple[Cell, int], int] = {}
    cell_of = [places.setdefault((span.cell, par), len(places)) for span, par in spans]
    cells = Cells(list(places), list(chances))
    scores = outcomes(cells)
    moments = np.stack([scores @ np.arange(cells.width) ** power @ list(chances.values()) for power in (1, 2)], axis=1)
    if_passed = moments[0, :, None]
    if_failed = moments[1, :, None]
    by_cell = np.where(ratings[:, None] < cells.asks, if_failed, if_passed)
    by_reading = by_cell.take(np.repeat(cell_of, [len(span.readings) for span, _ in spans]), axis=-1)
    return by_reading.reshape(2, len(ratings), len(course.holes), len(COLUMNS), -1).swapaxes(1, 2)


def _holes_like_cards(course: Course) -> StandardHoles:
    """Return the holes on which the tour's average golfer scores as on the cards, and letters are worth the same."""
    cells = Counter[str]()
    for span in (span for card in course.cards for column in card.columns for span in column):
        for letter in span.cell.letters:
            cells[letter] += len(span.readings)
    a_cell = 1 / (len(course.holes) * len(COLUMNS) * WORST_READING * STROKES_A_PLACE)
    letters = {each: cells[each] * (a_cell if each.islower() else -a_cell) for each in course.conditions.letters}
    no_letter = {_NO_LETTER: 1.0}
    means = cell_moments(course, no_letter, np.array([AVERAGE_RATING]))[0].mean(axis=(1, 2, 3))
    return StandardHoles(course.pars, np.zeros(len(means)), letters).averaging(means, TOUR_AVERAGE, no_letter)


class _RowWriter:
    """This writes the new rows hole by hole. What rounding takes from a reading on one hole, it gives on the next."""

    def __init__(self, letters: Mapping[str, float]) -> None:
        self.letters = letters
        self.strokes_owed = np.zeros(len(CLUB_READINGS))
        self.letters_owed = {letter: np.zeros(len(CLUB_READINGS)) for letter in letters}

    def _plain_rows(self, last_row: list[Cell], par: int, means: np.ndarray) -> list[list[Cell]]:
        """Raise the best cell of the row above, again and again, until each row has its mean."""
        rows = []
        cells = list(last_row)
        for row, mean in enumerate(means.tolist()):
            scores = [cell.listed(par, 1) + (cell.mark == "+") / 3 for cell in cells]
            wanted = len(COLUMNS) * mean + self.strokes_owed[row]
            while sum(scores) < wanted - 0.5 and min(scores) < limits.STROKES - 3:
                best = scores.index(min(scores))
                scores[best] = int(scores[best]) + 1
                cells[best] = _cell(int(scores[best]))
            self.strokes_owed[row] = min(max(wanted - sum(scores), -1), 1)
            rows.append(list(cells))
        return rows

    def _lettered(self, cell: Cell, row: int, *, may_fall: bool, may_rise: bool) -> Cell:
        """Give a cell the letter that its reading most lacks. It may only be one that keeps its column in order."""
        if (may_fall or may_rise) and not (cell.test or cell.letters or cell.mark):
            allowed = [letter for letter in self.letters if (may_rise if letter.islower() else may_fall)]
            letter = max(allowed, key=lambda each: self.letters_owed[each][row], default=None)
            if letter and self.letters_owed[letter][row] > 0.5:
                cell = _cell(cell.number, letters=letter)
        for letter in cell.letters:
            self.letters_owed[letter][row] -= 1
        return cell

    def card(self, card: HoleCard, par: int, means: np.ndarray, strokes_a_place: np.ndarray) -> HoleCard:
        """Return the card with its new rows. Both arrays are by club reading."""
        for letter, added in self.letters.items():
            self.letters_owed[letter] += len(COLUMNS) * abs(added) * strokes_a_place
        last_row = [spans[-1].cell for spans in card.columns]
        rows = self._plain_rows(last_row, par, means)
        columns = [list(spans) for spans in card.columns]
        for row, reading in enumerate(CLUB_READINGS):
            above = rows[row - 1] if row else last_row
            for column, cell in enumerate(rows[row]):
                is_last = reading == WORST_CLUB_READING or rows[row + 1][column] != cell
                lettered = self._lettered(cell, row, may_fall=above[column] != cell, may_rise=is_last)
                columns[column].append(Span(reading, reading, lettered))
        return HoleCard.joined(columns)


def with_club_rows(course: Course) -> Course:
    """Add readings 37 to 48 to cards that run from 1 to 36, which stay cell for cell. Other cards are left alone."""
    if not runs_to(course, WORST_READING):
        return course
    holes = _holes_like_cards(course)

    def club_means(harder: float) -> np.ndarray:
        return holes.harder(harder).by_reading([_NO_LETTER], 1)[0, :, WORST_READING:]

    writer = _RowWriter(holes.letters)
    cards = map(writer.card, course.cards, course.pars.tolist(), club_means(0), club_means(0.5) - club_means(-0.5))
    return replace(course, holes=tuple(replace(hole, card=card) for hole, card in zip(course.holes, cards)))
