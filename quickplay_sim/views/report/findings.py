"""Everything that a report shows, as values."""

from dataclasses import dataclass
from typing import NamedTuple

from quickplay_sim.calibrating.mend import MendResult
from quickplay_sim.checking.check import CheckResult
from quickplay_sim.checking.compare import CompareResult
from quickplay_sim.checking.references.unnamed import Recording
from quickplay_sim.contests.events.odds import OddsResult
from quickplay_sim.domain.errors import InputError, Pick
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.notices import Notice, once_each
from quickplay_sim.race.pricing import BetResult
from quickplay_sim.scoring.score import ScoreResult
from quickplay_sim.scoring.study import Study
from quickplay_sim.scoring.worth import WorthResult


@dataclass(frozen=True)
class Asked:
    """This is what the user asked a report on."""

    study: Study
    whole_set: Golfers
    against: str | None  # as the user gave it
    has_scores: bool  # if not, the check is against the shot-by-shot game
    recording: Recording
    seed: int
    from_files: bool  # so that a command could name the same inputs
    picks: tuple[Pick, ...]
    notices: tuple[Notice, ...]  # from reading the files


class Convergence(NamedTuple):
    exact: ScoreResult
    runs: list[ScoreResult]


@dataclass(frozen=True)
class Findings:
    """These are the report's results. An `InputError` stands where the cards allow no such result."""

    asked: Asked
    check: CheckResult | InputError
    mended: MendResult | InputError
    by_conditions: list[ScoreResult] | InputError  # by game
    worth: WorthResult | InputError
    quick_play: ScoreResult | InputError
    shots: ScoreResult | InputError
    ratings: CompareResult | InputError
    convergence: Convergence | InputError
    odds: OddsResult | InputError
    betting: BetResult

    @property
    def verdict(self) -> str | None:
        return None if isinstance(self.check, InputError) else self.check.verdict

    @property
    def notices(self) -> tuple[Notice, ...]:
        of_check = () if isinstance(self.check, InputError) else self.check.notices
        return once_each([*self.asked.notices, *of_check])
