"""From the arguments of a match or a tournament to its field."""

from quickplay_sim.api.arguments import game_of, long_game
from quickplay_sim.api.reading import CourseLike, GolfersLike, Reading
from quickplay_sim.domain import given
from quickplay_sim.domain.conditions import Conditions
from quickplay_sim.domain.golfers import Golfers, Names
from quickplay_sim.events.field import Field
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.scoring.study import Study


def field_of(
    reading: Reading,
    course: CourseLike,
    golfers: GolfersLike,
    *,
    golfer: Names,
    shots: Names,
    game: str,
    conditions: Conditions,
) -> tuple[Field, Golfers]:
    """The field, and the whole set that it is from. A golfer named in `shots` joins those named in `golfer`."""
    played = game_of(game)
    study, whole_set = reading.load(course, golfers, golfer, conditions, played)
    named = [] if given.is_unset(shots) else given.several(shots)
    by_shots = whole_set.select(named).names if named else []
    chosen = whole_set.select(study.golfers.names + by_shots)
    if played is not QUICK_PLAY:
        by_shots = chosen.names
    field = Field(Study(study.course, chosen, conditions), long_game() if by_shots else None, frozenset(by_shots))
    return field, whole_set
