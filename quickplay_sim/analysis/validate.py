"""Every fault in a card set at once."""

from dataclasses import asdict, dataclass, fields
from typing import Any

import pandas as pd

from quickplay_sim.domain.errors import Fault
from quickplay_sim.domain.text import counted
from quickplay_sim.results import Lines, Result, View
from quickplay_sim.tables.course import read_course
from quickplay_sim.tables.golfers import read_golfers
from quickplay_sim.tables.reader import gathered
from quickplay_sim.tables.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS, PathLike


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class ValidateResult(Result):
    faults: tuple[Fault, ...]

    @property
    def valid(self) -> bool:
        return not self.faults

    def to_frame(self) -> pd.DataFrame:
        columns = [field.name for field in fields(Fault)]
        return pd.DataFrame(map(asdict, self.faults), columns=columns).astype({"row": "Int64"})

    def _data(self) -> dict[str, Any]:
        return {"valid": self.valid, "faults": list(map(asdict, self.faults))}

    def _view(self) -> View:
        if self.valid:
            return [
                f"No faults in {counted(self.about['golfer_count'], 'golfer')} and "
                f"{counted(self.about['hole_count'], 'hole')}."
            ]
        return [Lines(tuple(map(str, self.faults))), f"{counted(len(self.faults), 'fault')}."]


def validate(course: PathLike = DEFAULT_COURSE, golfers: PathLike = DEFAULT_GOLFERS) -> ValidateResult:
    """Read a course and golfer cards, and return all that is wrong with them without raising."""
    faults: list[Fault] = []
    cards = gathered(faults, lambda: read_golfers(golfers, faults))
    holes = gathered(faults, lambda: read_course(course, faults))
    if cards and holes:
        faults += holes.uncovered(cards)
    no_cards = holes and not holes.has_cards and not faults
    return ValidateResult(
        about={
            "course": str(course),
            "golfer_set": str(golfers),
            "golfer_count": len(cards or ()),
            "hole_count": len(holes.holes) if holes else 0,
        },
        warnings=("The course has no quickplay table, so Quick Play cannot be played on it yet.",) * bool(no_cards),
        faults=tuple(sorted(faults, key=lambda fault: (fault.file or "", fault.row is None, fault.row or 0))),
    )
