"""From the arguments of a match or a tournament to its field."""

from collections.abc import Collection
from dataclasses import replace

from quickplay_sim.api.arguments import shots_game
from quickplay_sim.api.reading import Reading
from quickplay_sim.contests.field import Field
from quickplay_sim.domain import given
from quickplay_sim.domain.golfers import Golfers, Names
from quickplay_sim.domain.handicaps import Handicap
from quickplay_sim.files.reading.fields import entrants_cards, entrants_handicaps, read_entrants
from quickplay_sim.files.reading.picks import where_first
from quickplay_sim.files.sources import TableLike, source_of
from quickplay_sim.games.golf import Game
from quickplay_sim.scoring.study import Study


def with_entrants(
    reading: Reading, source: TableLike, whole_set: Golfers, guests: Collection[str], *, net: bool
) -> tuple[list[str], Golfers, dict[str, Handicap]]:
    """Read a field. Return its names, the set with a card for each, and their handicaps. `guests` need no card."""
    entrants = read_entrants(source_of("field", source), reading.log, reading.picks(last=False), net=net)
    cards = entrants_cards(entrants, whole_set, {}, guests)
    reading.log.faults.raise_any()
    table = entrants[0].row.table
    if len(table.values("event")) > 1:
        raise table.refusal("the entrants are of several events", [where_first(table, "event")])
    handicaps = entrants_handicaps(entrants)
    reading.log.faults.raise_any()
    if not cards:
        raise table.refusal("the field has no golfer with a card")
    entered = replace(whole_set, cards=tuple(cards))
    others = [card for card in whole_set if card.name not in entered]
    return entered.names, replace(whole_set, cards=(*cards, *others)), handicaps


def field_of(study: Study, whole_set: Golfers, game: Game, shots: Names) -> Field:
    """Return the study's golfers as a field. Those named in `shots` join it, and play shot by shot."""
    named = given.several(shots)
    if not named:
        return Field(study, game)
    by_shots = whole_set.select(named).names
    study = study.with_golfers(whole_set.select(study.golfers.names + by_shots))
    return Field(study, game).with_game(shots_game(), by_shots)
