"""Places on a course's hole cards, as locks and edits name them: `5`, `1-9`, `5:W`, `5:W:9-25`, `5:W:7=4A`."""

import re
from dataclasses import dataclass

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.golfers import COLUMNS

_PLACE = re.compile(r"([^:=]+)(?::\s*([WIPwip])\s*(?::([^:=]+)(?:=(.+))?)?)?")


@dataclass(frozen=True)
class Place:
    """Each part needs the one before it. The last two stay as typed, since only a course can judge them."""

    holes: range
    column: int | None
    readings: str | None
    cell: str | None

    @classmethod
    def parse(cls, text: str) -> "Place | None":
        match = _PLACE.fullmatch(text.strip())
        if not match:
            return None
        holes, column, readings, cell = match.groups()
        first, last = typed.span(holes.strip(), 1, limits.HOLE_NUMBER)
        return cls(range(first, last + 1), COLUMNS.index(column.upper()) if column else None, readings, cell)

    def readings_within(self, lowest: int, highest: int) -> range:
        """The readings named, or else all."""
        if self.readings is not None:
            lowest, highest = typed.span(self.readings.strip(), lowest, highest)
        return range(lowest, highest + 1)
