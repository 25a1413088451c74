"""Any table of recorded scores, whichever kind it is and however it is laid out."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.records import Origin, Recorded, Scorecards
from quickplay_sim.files.reading.finding import FoundTable, find_in_each
from quickplay_sim.files.reading.forms import ROUND_LABEL, Form
from quickplay_sim.files.reading.indexes import choose_for_play
from quickplay_sim.files.reading.layouts.filled_scorecards import TITLE
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.picks import NO_PICKS, Picks
from quickplay_sim.files.reading.reader import find_tables, only_one, table_of
from quickplay_sim.files.reading.scores.bets import read_bet
from quickplay_sim.files.reading.scores.builder import ScoresFor
from quickplay_sim.files.reading.scores.checks import keep_one_course
from quickplay_sim.files.reading.scores.forms import FOR_A_BET, ONE_ROUND, RECORDED, ROUND_TOTALS, WITH_HANDICAPS
from quickplay_sim.files.reading.scores.handicaps import set_apart_the_holes_own, with_handicaps
from quickplay_sim.files.reading.scores.hole_figures import read_hole_figures
from quickplay_sim.files.reading.scores.nines import choose_nines
from quickplay_sim.files.reading.scores.one_golfer import leave_out_summaries
from quickplay_sim.files.reading.scores.ratings import choose_figures
from quickplay_sim.files.reading.scores.scorecards import read_scorecards
from quickplay_sim.files.reading.scores.totals import read_totals
from quickplay_sim.files.reading.sheets import Sheet, read_sheets
from quickplay_sim.files.reading.stroke_play import require_own_strokes
from quickplay_sim.files.reading.table import Table
from quickplay_sim.files.sources import TableLike, source_of

FOR_NO_COURSE = ScoresFor()
_WEEKDAY = re.compile(r"(?:mon|tues|wednes|thurs|fri|satur|sun)day", re.I)


def _rounds(table: Table, use: ScoresFor) -> Scorecards:
    keep_one_course(table, use.course)
    require_own_strokes(table, net=bool(use.net))
    if use.net is not None:
        if table.has("hole"):
            set_apart_the_holes_own(table)
        choose_for_play(table, use.net)
    if use.builds_golfers:
        leave_out_summaries(table)
        choose_figures(table)
        choose_nines(table)
    if table.form.name == ROUND_TOTALS.name:
        return read_totals(table, use)
    return read_bet(table, use) if use.settles_a_bet else read_scorecards(table, use)


def _go_together(found: Sequence[FoundTable], picks: Picks) -> bool:
    """Return whether sheets are of one form, and are a round each, a golfer each, or named by the user."""
    by_round = all(ROUND_LABEL.fullmatch(each.sheet.title) or _WEEKDAY.fullmatch(each.sheet.title) for each in found)
    by_golfer = all(TITLE in each.header for each in found)
    are_named = any(not pick.leaves_out for pick in picks.of_sheets)
    one_form = found[0].form.holds_rounds and len({each.form for each in found}) == 1
    return len(found) > 1 and one_form and (by_round or by_golfer or are_named)


def _tells_its_round(found: FoundTable) -> bool:
    return bool({"round", "date", TITLE} & set(found.columns) or ROUND_LABEL.fullmatch(found.sheet.title))


def _as_round(scorecards: Scorecards, number: int) -> Scorecards:
    return replace(scorecards, cards=tuple(replace(card, round=card.round and number) for card in scorecards.cards))


def _joined(sheets: Sequence[Scorecards], path: Path) -> Scorecards | None:
    """Join the sheets' rounds, unless they differ in their holes or give one round twice."""
    rounds = [{(name_key(card.golfer), card.event, card.round, card.day) for card in each.cards} for each in sheets]
    if len({each.holes for each in sheets}) > 1 or len(set().union(*rounds)) < sum(map(len, rounds)):
        return None
    cards = tuple(replace(card, file=each.origin.file) for each in sheets for card in each.cards)
    unfinished = tuple(part for each in sheets for part in each.unfinished)
    pars = sheets[0].pars if len({each.pars for each in sheets}) == 1 else ()
    return replace(sheets[0], origin=Origin(str(path), path.name), cards=cards, unfinished=unfinished, pars=pars)


def has_rounds(found: FoundTable) -> bool:
    """Tell a filled-in scorecard from a course's blank one, which is laid out in the same way."""
    trial = Log()
    table = trial.faults.gather(table_of, found, trial)
    return table is None or bool(table.rows)


def read_recorded(found: Sequence[FoundTable], log: Log, picks: Picks, use: ScoresFor) -> Recorded:
    """Read the scores from a file's tables. Faults in the rows go to the log."""
    filled = [each for each in found if len(found) == 1 or not each.layout or has_rounds(each)] or found
    for each in found:
        if each not in filled:
            log.skip(each.sheet, "no scores")
    if _go_together(filled, picks) and (path := filled[0].sheet.path):
        sheets = [_rounds(table_of(each, log, picks), use) for each in filled]
        if sheets[0].by_hole and not any(map(_tells_its_round, filled)):
            sheets = [_as_round(each, number) for number, each in enumerate(sheets, 1)]
        if joined := _joined(sheets, path):
            return joined
    table = table_of(only_one(filled), log, picks)
    return _rounds(table, use) if table.form.holds_rounds else read_hole_figures(table, use.course)


def _forms(file: Path | Sheet, picks: Picks, use: ScoresFor) -> Sequence[Form]:
    """Return the forms to read by. A bet's plain table goes without a round only if it is no printed card."""
    if not use.settles_a_bet:
        return RECORDED if use.net is None else WITH_HANDICAPS
    is_found = any(not each.missing for each in find_in_each(read_sheets(file), FOR_A_BET, picks))
    return FOR_A_BET if is_found else ONE_ROUND


def load_recorded(
    source: TableLike,
    log: Log | None = None,
    picks: Picks = NO_PICKS,
    use: ScoresFor = FOR_NO_COURSE,
    title: str = "scores",
) -> Recorded:
    log = log or Log()
    file = source_of(title, source)
    forms = _forms(file, picks, use)
    recorded = log.faults.gather(lambda: read_recorded(find_tables(file, forms, log, picks), log, picks, use))
    log.faults.raise_any()
    assert recorded is not None
    return recorded


def load_scorecards(source: TableLike, log: Log, picks: Picks, use: ScoresFor) -> Scorecards:
    recorded = load_recorded(source, log, picks, use, "scorecards")
    if not isinstance(recorded, Scorecards):
        raise InputError(recorded.origin.fault("it holds counts or averages for each hole, and scorecards are needed"))
    return with_handicaps(recorded, log) if use.net else recorded
