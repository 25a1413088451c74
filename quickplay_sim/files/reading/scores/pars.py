"""The pars that a table of scorecards gives for its own holes, for building golfers."""

import re
from collections.abc import Mapping, Sequence

from quickplay_sim.domain.records import Scorecard
from quickplay_sim.files.reading.forms import header_key, matches
from quickplay_sim.files.reading.scores.forms import PAR_ROW
from quickplay_sim.files.reading.scores.nines import first_hole
from quickplay_sim.files.reading.table import Row, Table


def par_in(heading: str) -> str:
    """Return the par of a hole that is headed as `1 (Par 4)`."""
    match = re.fullmatch(r"(?:h|hole)?[0-9]+par([0-9])", header_key(heading))
    return match[1] if match else ""


def _place(row: Row) -> tuple[object, ...]:
    return *row.texts(("course", "layout")), first_hole(row)


class Pars:
    """A round's pars are in its own row, or in the nearest Par row for its course, or in the headings."""

    def __init__(self, table: Table) -> None:
        self.rows = [row for row in table.about_holes if matches(row.text("golfer"), PAR_ROW)]
        self.headings = Row(table, table.header_row, tuple(map(par_in, table.header)))

    def of(self, row: Row, holes: Sequence[int]) -> tuple[int, ...]:
        """Return the pars of a row's holes, which go by their columns' numbers, or none if any is missing."""
        sources = [(row, "par"), (self.headings, "h")]
        if fitting := [each for each in self.rows if _place(each) == _place(row)]:
            above = [each for each in fitting if each.number <= row.number]
            sources.insert(1, (above[-1] if above else fitting[0], "h"))
        for source, family in sources:
            if source.text(f"{family}{holes[0]}"):
                pars = tuple(source.whole(f"{family}{hole}") or 0 for hole in holes)
                return pars if all(pars) else ()
        return ()


def shared_pars(cards: Mapping[Row, Scorecard], pars: Mapping[Row, tuple[int, ...]]) -> tuple[int, ...]:
    """Return the pars from the lowest hole played to the highest, if every round has them and all agree."""
    by_hole: dict[int, int] = {}
    for row, card in cards.items():
        own = enumerate(pars[row], card.first_hole)
        if card.round is not None and not (
            pars[row] and all(by_hole.setdefault(hole, par) == par for hole, par in own)
        ):
            return ()
    return tuple(by_hole[hole] for hole in sorted(by_hole))
