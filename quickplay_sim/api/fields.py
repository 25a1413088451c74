"""From the arguments of a match or a tournament to its field."""

from collections.abc import Collection
from dataclasses import replace

from quickplay_sim.api.arguments import game_of, long_game
from quickplay_sim.api.reading import CourseLike, GolfersLike, Reading
from quickplay_sim.contests.field import Field
from quickplay_sim.domain import given
from quickplay_sim.domain.conditions import Conditions
from quickplay_sim.domain.golfers import Golfers, Names
from quickplay_sim.files.reading.fields import entrants_cards, read_entrants
from quickplay_sim.files.reading.picks import where_first
from quickplay_sim.files.sources import TableLike, source_of
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.scoring.study import Study


def _entrants(reading: Reading, source: TableLike, whole_set: Golfers, guests: Collection[str]) -> Golfers:
    entrants = read_entrants(source_of("field", source), reading.log, reading.picks(last=False))
    cards = entrants_cards(entrants, whole_set, {}, guests)
    reading.log.faults.raise_any()
    table = entrants[0].row.table
    if len(table.values("event")) > 1:
        raise table.refusal("the entrants are of several events", [where_first(table, "event")])
    if not cards:
        raise table.refusal("the field has no golfer with a card")
    return replace(whole_set, cards=tuple(cards))


def field_of(
    reading: Reading,
    course: CourseLike,
    golfers: GolfersLike,
    *,
    golfer: Names,
    shots: Names,
    game: str,
    conditions: Conditions,
    entrants: TableLike | None = None,
    guests: Collection[str] = (),
) -> tuple[Field, Golfers]:
    """The field, and the whole set that it is from. A golfer named in `shots` joins those named in `golfer`.

    So do the `entrants`, among whom the `guests` need no card.
    """
    played = game_of(game)
    study, whole_set = reading.load(course, golfers, golfer, conditions, played)
    if entrants is not None:
        listed = _entrants(reading, entrants, whole_set, guests)
        others = (card for card in whole_set if card.name not in listed)
        whole_set = replace(whole_set, cards=(*listed, *others))
        also = study.golfers.names if given.several(golfer) else []
        study = study.with_golfers(whole_set.select(listed.names + also))
    named = given.several(shots)
    by_shots = whole_set.select(named).names if named else []
    chosen = whole_set.select(study.golfers.names + by_shots)
    if played is not QUICK_PLAY:
        by_shots = chosen.names
    field = Field(Study(study.course, chosen, conditions), long_game() if by_shots else None, frozenset(by_shots))
    return field, whole_set
