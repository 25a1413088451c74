"""Who plays: a list of names, or any table with a column of golfers."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.golfers import GolferCard, Golfers
from quickplay_sim.domain.handicaps import Handicap
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.text import nearest, quoted
from quickplay_sim.files.reading.finding import find_in_each
from quickplay_sim.files.reading.forms import EVENT_HEADINGS, GOLFER_HEADINGS, NAME_PARTS, Form
from quickplay_sim.files.reading.golfers import golfers_source, read_golfers
from quickplay_sim.files.reading.indexes import HANDICAP_HEADINGS, read_handicaps
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.picks import NO_PICKS, Picks
from quickplay_sim.files.reading.reader import read_table
from quickplay_sim.files.reading.sheets import Sheet, read_sheets
from quickplay_sim.files.reading.table import Row, Table

STAND_INS = "stand-ins"
FIELD = Form(
    "entrants",
    required=("golfer",),
    optional=("plays as",),
    extra=("event", *HANDICAP_HEADINGS, *NAME_PARTS),
    headings={"golfer": f"{GOLFER_HEADINGS} names entrants?", "plays as": "standin card", "event": EVENT_HEADINGS}
    | HANDICAP_HEADINGS
    | NAME_PARTS,
    substitutes={"golfer": NAME_PARTS},
    prepare=Table.join_names,
    takes_picks=True,
)


class Entrant(NamedTuple):
    name: str
    row: Row
    plays_as: str = ""
    event: str = ""
    handicap: Handicap | None = None


@cache
def stand_ins() -> Golfers:
    return read_golfers(*golfers_source(STAND_INS), Log())


def _read_bare_list(sheet: Sheet, log: Log) -> Table:
    """Read a list that has no header, and a name on each line, commas and all."""
    lines = {number: ", ".join(filter(None, cells)) for number, cells in sheet.rows("\t")}
    if isinstance(sheet.content, str):
        lines = {number: line.strip(",; ").strip('"') for number, line in lines.items()}
    names = [[lines.get(number + 1, "")] for number in range(max(lines))]
    table = read_table(replace(sheet, content=[["golfer"], *names]), FIELD, log)
    for row in table.rows:
        row.number -= 1  # the header that we added is no row of the file
    return table


def read_entrants(source: Path | Sheet, log: Log, picks: Picks = NO_PICKS, *, net: bool = True) -> list[Entrant]:
    """Read who is entered, with their handicaps if the event is `net`. Faults in the rows go to the log."""
    found = find_in_each(read_sheets(source), [FIELD], picks)
    is_bare = len(found) == 1 and found[0].missing and not picks and found[0].sheet.labels is None
    table = _read_bare_list(found[0].sheet, log) if is_bare else read_table(source, FIELD, log, picks)
    table.carry_down("event")
    names = ((row.read("golfer", typed.name), row) for row in table.rows)
    handicaps = read_handicaps(table, net)
    return [
        Entrant(name, row, row.read_text("plays as"), row.read_text("event"), handicaps.get(row))
        for name, row in names
        if name
    ]


def entrants_handicaps(entrants: Sequence[Entrant]) -> dict[str, Handicap]:
    """Return the handicaps that the entrants of one event are given."""
    firsts: dict[str, Entrant] = {}
    for entrant in entrants:
        if (
            entrant.handicap
            and (first := firsts.setdefault(name_key(entrant.name), entrant)).handicap != entrant.handicap
        ):
            entrant.row.fault(f"{entrant.name} has another handicap in row {first.row.number}", "handicap")
    return {each.name: each.handicap for each in firsts.values() if each.handicap}


def _card_of(entrant: Entrant, whole_set: Golfers) -> GolferCard | None:
    """Return an entrant's card. One that is lent brings its readings and rating, but not its owner's handicap."""
    name, row, plays_as, *_ = entrant
    if plays_as:
        cards = whole_set if plays_as in whole_set else stand_ins()
        if plays_as in cards and name in whole_set:
            return replace(cards[plays_as], name=whole_set[name].name, handicap=whole_set[name].handicap)
        if plays_as in cards:
            return replace(cards[plays_as], name=name, handicap=None)
        hint = nearest(plays_as, whole_set.names + cards.names)
        row.fault(f"neither {whole_set.name} nor {STAND_INS} has a card {quoted(plays_as)}. {hint}", "plays as")
        return None
    if name in whole_set:
        return whole_set[name]
    cause = f"{whole_set.name} has no golfer {quoted(name)}. {nearest(name, whole_set.names)}"
    if row.table.form is FIELD:
        row.fault(f'{cause} A column "plays as" can lend them a card.', "golfer", golfer=name)
    else:
        row.fault(cause, "field", golfer=name)
    return None


def entrants_cards(
    entrants: Sequence[Entrant], whole_set: Golfers, known: dict[str, GolferCard], guests: Collection[str] = ()
) -> list[GolferCard]:
    """Return each entrant's card once. `known` gathers the cards, since a golfer keeps one. `guests` need none."""
    cards = {}
    guest_keys = set(map(name_key, guests))
    for entrant in entrants:
        if doubt := whole_set.namesakes.doubt(entrant.plays_as or entrant.name):
            column = "plays as" if entrant.plays_as else "golfer"
            entrant.row.fault(doubt, column if entrant.row.table.form is FIELD else "field")
            continue
        key = name_key(entrant.name)
        has_no_card = not entrant.plays_as and entrant.name not in whole_set
        if has_no_card and key in guest_keys:
            continue
        if card := known[key] if has_no_card and key in known else _card_of(entrant, whole_set):
            first = known.setdefault(key, card)
            if (first.qp, first.columns) == (card.qp, card.columns):
                cards[key] = first
            else:
                entrant.row.fault(f"{entrant.name} plays as another card elsewhere: a golfer keeps one")
        if len(known) > limits.GOLFERS:
            raise entrant.row.table.refusal(f"the entrants are over the limit of {limits.GOLFERS:,} golfers")
    return list(cards.values())
