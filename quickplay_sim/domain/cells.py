"""One cell of a hole card: `4`, `X5`, `5c+`."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from quickplay_sim.domain import limits
from quickplay_sim.domain.dice import Throw
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import quoted

REROLL_DICE = {"!": 3, "*": 2, "+": 2}
_CELL = re.compile(r"([Xx]?) ?([0-9]{1,9})(?:[.,]0{1,2})?([A-Za-z!*+ ]*)")


@dataclass(frozen=True)
class Cell:
    number: int  # the score, or the rating that a test asks for
    test: str = ""  # X or x
    letters: str = ""
    mark: str = ""

    def __post_init__(self) -> None:
        if cause := _fault(self.number, self.test, self.letters, self.mark):
            raise InputError(f"{quoted(str(self))} {cause}")

    def __str__(self) -> str:
        return f"{self.test}{self.number}{self.letters}{self.mark}"

    def listed(self, par: int, qp: int) -> int:
        """Return the score before letters and re-rolls."""
        if not self.test:
            return self.number
        better = par - 1 if self.test == "X" else par
        return better if qp >= self.number else better + 1

    def letter_change(self, in_effect: Collection[str]) -> int:
        change = 0
        for letter in self.letters:
            if letter in in_effect:
                change += -1 if letter.isupper() else 1
        return change


def _fault(number: int, test: str, letters: str, marks: str) -> str | None:
    if len(marks) > 1:
        return "has more than one re-roll mark"
    if not isinstance(number, int) or test not in ("", "X", "x") or marks not in ("", *REROLL_DICE):
        return "is not a cell"
    if len(set(letters)) < len(letters):
        return "repeats a letter"
    if test and not 0 <= number <= limits.RATING:
        return f"is out of range: a rating test is from 0 to {limits.RATING}"
    if not test and not 1 <= number <= limits.STROKES:
        return f"is out of range: a score is from 1 to {limits.STROKES}"
    return None


def reroll_change(mark: str, throw: Throw) -> int:
    if mark == "+":
        return 2 if throw == (4, 4) else int(3 in throw)
    return -1 if set(throw) == {6} else 0


@lru_cache(maxsize=4096)
def parse_cell(text: str) -> Cell:
    match = _CELL.fullmatch(text.strip())
    if not match:
        raise InputError(
            f"{quoted(text)} is not a cell: write a score (4) or a rating test (X5, x12), "
            "then any letters and at most one of ! * +"
        )
    test = match[1]
    number = int(match[2])
    letters = "".join(filter(str.isalpha, match[3]))
    marks = "".join(sign for sign in match[3] if sign in REROLL_DICE)
    if cause := _fault(number, test, letters, marks):  # here too, to quote the cell as it was typed
        raise InputError(f"{quoted(text)} {cause}")
    return Cell(number, test, letters, marks)
