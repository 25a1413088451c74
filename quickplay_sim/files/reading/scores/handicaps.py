"""The handicaps beside scores that are read for a bet or an event."""

from dataclasses import replace

from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.records import Scorecards
from quickplay_sim.domain.text import grouped, listed
from quickplay_sim.files.reading.forms import header_key, matches
from quickplay_sim.files.reading.indexes import HANDICAP_HEADINGS
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.scores.forms import OCCASION
from quickplay_sim.files.reading.table import Table


def set_apart_the_holes_own(table: Table) -> None:
    """In a table with a row a hole, tell the golfers' handicaps from the stroke index and the strokes on each hole."""
    rounds = grouped(table.rows, lambda row: row.texts(("golfer", "round", *OCCASION))).values()
    for column in filter(table.has, HANDICAP_HEADINGS):
        changes = sum(len({row.text(column) for row in rows} - {""}) > max(len(rows) / 2, 1) for rows in rounds)
        is_chosen = header_key(column) in table.picked("column")
        if column != "playing handicap" and 2 * changes > len(rounds):
            if "stroke index" in table.form.columns and not table.has("stroke index"):
                table.use(table.indexes.pop(column), "stroke index")
            table.ignore(column, "a hole's, and not a golfer's")
        elif matches(table.title(column), "(strokes|shots).* .*strokes") and not is_chosen:
            table.ignore(column, "a hole's, and not a golfer's")


def with_handicaps(scorecards: Scorecards, log: Log) -> Scorecards:
    """Give each golfer one handicap an event, which is their first round's."""
    by_entry = {}
    changing = []
    for (golfer, event), cards in grouped(scorecards.cards, lambda card: (name_key(card.golfer), card.event)).items():
        in_order = sorted(cards, key=lambda card: (card.round is None, card.round))
        given = [card.plays_off for card in in_order if card.plays_off]
        if len(set(given)) > 1:
            changing.append(cards[0].golfer)
        by_entry[golfer, event] = given[0] if given else None
    if changing:
        theirs = f"the handicap of {listed(dict.fromkeys(changing), 6)}, which differs between rounds,"
        log.add_notice(Code.READ_AS, file=scorecards.origin.file, theirs=theirs, ours="that of their first round")
    settled = (replace(card, plays_off=by_entry[name_key(card.golfer), card.event]) for card in scorecards.cards)
    return replace(scorecards, cards=tuple(settled))
