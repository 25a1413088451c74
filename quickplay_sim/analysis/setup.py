"""The course, golfers, conditions and game that a question is about."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from quickplay_sim.domain.conditions import Combination, Conditions
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.distribution import Scores
from quickplay_sim.domain.errors import require_one_of
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.games.quickplay import solver as quickplay
from quickplay_sim.games.shots import solver as shots
from quickplay_sim.games.shots.rules import require_playable
from quickplay_sim.tables.charts import load_charts
from quickplay_sim.tables.course import CourseLike, load_course
from quickplay_sim.tables.golfers import GolfersLike, load_golfers
from quickplay_sim.tables.reader import raise_any

QUICK_PLAY, SHOTS = GAMES = ("quickplay", "shots")
Names = str | Iterable[str] | None


@dataclass(frozen=True)
class Setup:
    course: Course
    golfers: Golfers
    conditions: Conditions
    game: str | None = QUICK_PLAY
    warnings: tuple[str, ...] = ()

    @property
    def about(self) -> dict[str, Any]:
        about = {
            "course": self.course.name,
            "golfer_set": self.golfers.name,
            "conditions": self.course.conditions.describe(self.conditions),
        }
        return about | ({"game": self.game} if self.game else {})

    def chances(self, *, every: bool = False) -> dict[Combination, float]:
        return self.course.conditions.chances(self.conditions, every=every)

    def solve(self, chances: Mapping[Combination, float] | None = None) -> Scores:
        if self.game == SHOTS:
            return shots.solve(self.course.holes, self.golfers, chances or self.chances(), load_charts())
        return quickplay.solve(self.course, self.golfers, chances or self.chances())


def set_up(
    course: CourseLike, golfers: GolfersLike, golfer: Names, conditions: Conditions, game: str | None = QUICK_PLAY
) -> Setup:
    """Load the cards and refuse what the game cannot play. With no game, they are only loaded."""
    if game is not None:
        require_one_of("the game", game, GAMES)
    loaded, chosen = load_course(course, cards=game != SHOTS), load_golfers(golfers).select(golfer)
    loaded.conditions.describe(conditions)  # refuses an unknown condition before any work
    if game == QUICK_PLAY and loaded.cards:
        raise_any(loaded.uncovered(chosen))
    warnings = require_playable(loaded, chosen) if game == SHOTS else ()
    return Setup(loaded, chosen, conditions, game, tuple(warnings))
