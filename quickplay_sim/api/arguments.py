"""Arguments that several calls share, as the values that the subjects take."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from quickplay_sim.domain import given, limits
from quickplay_sim.domain.choices import BestEnd, GameName
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.results import Simulated
from quickplay_sim.files.sources import PathLike, path_of
from quickplay_sim.files.writing.output import Output
from quickplay_sim.games.golf import Game
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.sampling.dice import settle_seed
from quickplay_sim.sampling.precision import ToPrecision
from quickplay_sim.sampling.runner import Progress, Runner, Simulation
from quickplay_sim.scoring.study import Study

if TYPE_CHECKING:
    from quickplay_sim.games.shots.game import ShotByShot

S = TypeVar("S", bound=Simulated)


def shots_game() -> "ShotByShot":
    from quickplay_sim.files.reading.charts import load_charts
    from quickplay_sim.games.shots.game import ShotByShot  # it needs scipy, which is slow to import

    return ShotByShot(load_charts())


def game_of(name: str | None) -> Game:
    if name is not None and given.choice("the game", name, GameName) is GameName.SHOTS:
        return shots_game()
    return QUICK_PLAY


def field_strength_of(strength: float | None) -> float:
    return 0.0 if strength is None else given.number("the field strength", strength)


def titled(study: Study, title: str | None) -> Study:
    return study if title is None else study.with_course(replace(study.course, own_title=title))


def rows_of(rows: int | None) -> int | None:
    return None if rows is None else given.whole("the rows on a card", rows, 2, limits.READING + 1)


def best_end_of(best: str | None) -> BestEnd | None:
    return None if best is None else given.choice("the best end of the readings", best, BestEnd)


def output_at(what: str, path: PathLike | None, force: bool) -> Output:
    """Note where a call will save. Do so before anything is read, so that a change made after that is seen."""
    return Output.at(path_of(what, path), force=given.truth("force", force))


def output_of(what: str, path: PathLike | None, force: bool) -> Output | None:
    """Do as `output_at` does, where saving is optional."""
    given.truth("force", force)
    return None if path is None else output_at(what, path, force)


class Running(NamedTuple):
    """A call's `seed`, `workers`, `executor` and `progress`. They are checked even if nothing is simulated."""

    seed: int
    runner: Runner

    @classmethod
    def of(
        cls, seed: int | None, workers: int | None, executor: Executor | None, progress: Progress | None
    ) -> "Running":
        return cls(settle_seed(seed), Runner(workers, executor, progress))

    def simulation(self, what: str, trials: int) -> Simulation:
        return Simulation(given.whole(what, trials, 1, limits.TRIALS), self.seed, self.runner)

    def plan(self, what: str, trials: int | None, precision: float | None) -> Simulation | ToPrecision | None:
        """Plan a simulation by a count or by a precision. Return None if neither is given."""
        if precision is None:
            return None if trials is None else self.simulation(what, trials)
        if trials is not None:
            raise InputError(f"a precision chooses the number of {what}: give one or the other")
        return ToPrecision(given.number("the precision", precision, above=0), what, self.seed, self.runner)

    def plan_for_chances(
        self, what: str, trials: int | None, precision: float | None, usual: int
    ) -> Simulation | ToPrecision:
        """Plan a simulation of chances, which have no exact answer to fall back on."""
        plan = self.plan(what, trials, precision) or self.simulation(what, usual)
        if isinstance(plan, ToPrecision) and plan.precision >= 1:
            raise InputError(f"the precision is a share: for {plan.precision:g}%, give {plan.precision / 100:g}")
        return plan


def simulated(
    plan: Simulation | ToPrecision, simulate: Callable[[Simulation], S], largest_error: Callable[[S], float]
) -> S:
    if isinstance(plan, Simulation):
        return simulate(plan)
    return replace(plan.run(simulate, largest_error), precision=plan.precision)
