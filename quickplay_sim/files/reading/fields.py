"""Who plays: a list of names, or any table with a column of golfers."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.golfers import GolferCard, Golfers
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.text import nearest, quoted
from quickplay_sim.files.reading.finding import find_table
from quickplay_sim.files.reading.forms import GOLFER_HEADINGS, Form
from quickplay_sim.files.reading.golfers import golfers_source, read_golfers
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.names import NAME_PARTS, join_names
from quickplay_sim.files.reading.picks import NO_PICKS, Picks
from quickplay_sim.files.reading.reader import read_table
from quickplay_sim.files.reading.sheets import Sheet, read_sheets
from quickplay_sim.files.reading.table import Row

STAND_INS = "stand-ins"
FIELD = Form(
    "entrants",
    ("golfer",),
    ("plays as",),
    ("event", *NAME_PARTS),
    headings={
        "golfer": f"{GOLFER_HEADINGS} names entrants?",
        "plays as": "standin card",
        "event": "(event|tournament)name tournament competition",
        **NAME_PARTS,
    },
    lacks=lambda found: [] if "golfer" in found or set(NAME_PARTS) <= set(found) else ["golfer"],
    prepare=join_names,
    takes_picks=True,
)


class Entrant(NamedTuple):
    name: str
    plays_as: str
    event: str
    row: Row


@cache
def _stand_ins() -> Golfers:
    return read_golfers(*golfers_source(STAND_INS), Log())


def _headed(sheet: Sheet) -> Sheet:
    """A bare list has a name on each line, commas and all. It is given a heading, as its row 0."""
    lines = {number: ", ".join(filter(None, cells)) for number, cells in sheet.rows("\t")}
    if isinstance(sheet.content, str):
        lines = {number: line.strip(",; ").strip('"') for number, line in lines.items()}
    return replace(sheet, content=[["golfer"], *([lines.get(number + 1, "")] for number in range(max(lines)))])


def read_entrants(source: Path | Sheet, log: Log, picks: Picks = NO_PICKS) -> list[Entrant]:
    """Faults in the rows are gathered in the log."""
    sheets = read_sheets(source)
    found = [each for sheet in sheets if (each := find_table(sheet, [FIELD], picks))]
    is_bare = len(found) == 1 and found[0].missing and not picks and found[0].sheet.labels is None
    table = read_table(_headed(found[0].sheet) if is_bare else source, FIELD, log=log, picks=picks)
    if is_bare:
        for row in table.rows:
            row.number -= 1
    table.carry_down("event")
    names = ((row.read("golfer", typed.name), row) for row in table.rows)
    return [Entrant(name, row.words("plays as"), row.words("event"), row) for name, row in names if name]


def _card_of(entrant: Entrant, whole_set: Golfers) -> GolferCard | None:
    if not entrant.plays_as:
        if entrant.name in whole_set:
            return whole_set[entrant.name]
        hint = nearest(entrant.name, whole_set.names)
        cause = f"{whole_set.name} has no golfer {quoted(entrant.name)}. {hint}"
        if entrant.row.table.form is FIELD:
            entrant.row.fault(f'{cause} A column "plays as" can lend them a card.', "golfer")
        else:
            entrant.row.fault(cause, "field")
        return None
    cards = whole_set if entrant.plays_as in whole_set else _stand_ins()
    if entrant.plays_as in cards:
        name = whole_set[entrant.name].name if entrant.name in whole_set else entrant.name
        return replace(cards[entrant.plays_as], name=name)
    hint = nearest(entrant.plays_as, whole_set.names + _stand_ins().names)
    entrant.row.fault(
        f"neither {whole_set.name} nor {STAND_INS} has a card {quoted(entrant.plays_as)}. {hint}", "plays as"
    )
    return None


def entrants_cards(
    entrants: Sequence[Entrant], whole_set: Golfers, known: dict[str, GolferCard], guests: Collection[str] = ()
) -> list[GolferCard]:
    """Each golfer once. `known` gathers the cards by name, since a golfer keeps one. `guests` need none."""
    cards, guest_keys = {}, set(map(name_key, guests))
    for entrant in entrants:
        key = name_key(entrant.name)
        if key in guest_keys and not entrant.plays_as and entrant.name not in whole_set:
            continue
        was_lent_one = key in known and not entrant.plays_as and entrant.name not in whole_set
        card = known[key] if was_lent_one else _card_of(entrant, whole_set)
        if card and (known.setdefault(key, card).qp, known[key].columns) != (card.qp, card.columns):
            entrant.row.fault(f"{entrant.name} plays as another card elsewhere: a golfer keeps one")
        elif card:
            cards[key] = known[key]
        if len(known) > limits.GOLFERS:
            raise entrant.row.table.refusal(f"the entrants are over the limit of {limits.GOLFERS:,} golfers")
    return list(cards.values())
