"""What a course allows in a cell."""

from functools import lru_cache

from quickplay_sim.domain import limits
from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.conditions import AS_ROLLED, ConditionsTable
from quickplay_sim.domain.text import listed


class CellRules:
    """Every letter is in the conditions table, and no cell can score below 1."""

    def __init__(self, conditions: ConditionsTable | None) -> None:
        """Letters are not judged if `conditions` is None, which stands for a table that could not be read."""
        self.letters = conditions.letters if conditions else None
        combinations = conditions.chances(AS_ROLLED, every=True) if conditions else {}
        # The capitals that can be in effect together. Each takes a stroke off.
        self.capitals = {frozenset(filter(str.isupper, each.letters)) for each in combinations}
        self.smalls = {frozenset(filter(str.islower, each.letters)) for each in combinations}
        self.fault = lru_cache(maxsize=4096)(self._fault)  # most cells repeat from row to row

    def _fault(self, cell: Cell, par: int | None) -> str | None:
        """Say why the cell cannot stand on a hole of this par, which is None if it could not be read."""
        if self.letters is not None and (unknown := [each for each in cell.letters if each not in self.letters]):
            known = f"the conditions table has {listed(self.letters)}" if self.letters else "the course has none"
            return f"has the unknown letter {unknown[0]}: {known}"
        if cell.test and par is None:
            return None
        lowest = cell.listed(par or 0, limits.RATING) + min(map(cell.letter_change, self.capitals), default=0)
        if cell.mark in ("!", "*"):
            lowest -= 1
        return "could score below 1" if lowest < 1 else None

    def new_fault(self, cell: Cell, par: int | None) -> str | None:
        """Judge a cell that is typed, which unlike a saved game's may not score more than a scorecard takes."""
        if cell.test or cell.number + len(cell.letters) + 2 <= limits.STROKES:
            return self.fault(cell, par)
        highest = cell.number + max(map(cell.letter_change, self.smalls), default=0)
        if cell.mark == "+":
            highest += 2
        return f"could score over {limits.STROKES}" if highest > limits.STROKES else self.fault(cell, par)


cell_rules = lru_cache(maxsize=8)(CellRules)  # a season's courses mostly share one table
