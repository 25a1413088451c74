"""Any table of recorded scores, whichever kind it is and however it is laid out."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.records import HoleScores, Origin, Recorded, Scorecards
from quickplay_sim.files.reading.finding import Found
from quickplay_sim.files.reading.forms import ROUND_LABEL, Form
from quickplay_sim.files.reading.holes import hole_rows
from quickplay_sim.files.reading.layouts import hole_by_hole, round_columns
from quickplay_sim.files.reading.layouts.scores_across import TITLE
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.picks import NO_PICKS, Picks
from quickplay_sim.files.reading.reader import find_tables, only_one, table_of
from quickplay_sim.files.reading.scores import gross, stated
from quickplay_sim.files.reading.scores.averages import HOLE_AVERAGES, read_averages
from quickplay_sim.files.reading.scores.counts import HOLE_SCORES, read_hole_scores
from quickplay_sim.files.reading.scores.forms import (
    HOLE_BY_HOLE,
    PRINTED_SCORECARDS,
    ROUND_COLUMNS,
    ROUND_TOTALS,
    SCORECARDS,
)
from quickplay_sim.files.reading.scores.occasions import Use
from quickplay_sim.files.reading.scores.scorecards import read_scorecards
from quickplay_sim.files.reading.scores.totals import check_leaderboard, read_totals
from quickplay_sim.files.reading.table import Table
from quickplay_sim.files.sources import TableLike, source_of

# A header that would do for two of them is taken as the first.
RECORDED: tuple[Form, ...] = (
    SCORECARDS,
    HOLE_SCORES,
    HOLE_BY_HOLE,
    HOLE_AVERAGES,
    ROUND_COLUMNS,
    ROUND_TOTALS,
    PRINTED_SCORECARDS,
)
FOR_NO_COURSE = Use()
_WEEKDAY = re.compile(r"(?:mon|tues|wednes|thurs|fri|satur|sun)day", re.I)


def _hole_scores(table: Table, use: Use) -> HoleScores:
    rows = hole_rows(table)
    if rows and not table.log.faults.in_column("hole"):
        stated.check_hole_numbers(table, [each.number for each in rows], use.course)
    scores = read_hole_scores(table, rows)
    if use.course and not table.log.faults:
        for ours, theirs, (_, _, row) in zip(use.course.holes, scores.holes, rows):
            if not stated.check_par(row, theirs.number, theirs.par, ours.par, use.course):
                break
    return scores


def _recorded(table: Table, use: Use) -> Recorded:
    stated.keep_one_course(table, use.course)
    if table.form is HOLE_SCORES:
        return _hole_scores(table, use)
    if table.form is HOLE_AVERAGES:
        return read_averages(table, use.course)
    gross.require_own_strokes(table)
    if table.form is ROUND_TOTALS:
        gross.require_one_total(table)
    if table.form is HOLE_BY_HOLE:
        table = hole_by_hole.reshape(table, SCORECARDS)
        table.log.faults.raise_any()
    elif table.form is ROUND_COLUMNS:
        check_leaderboard(table)
        table = round_columns.reshape(table, ROUND_TOTALS)
    return read_totals(table, use) if table.form is ROUND_TOTALS else read_scorecards(table, use)


def _go_together(found: Sequence[Found], picks: Picks) -> bool:
    """Sheets that are a round each or a golfer each, or that the user named."""
    titles = [each.sheet.title for each in found]
    by_round = all(ROUND_LABEL.fullmatch(title) or _WEEKDAY.fullmatch(title) for title in titles)
    by_golfer = all(TITLE in each.header for each in found)
    are_named = any(not pick.leaves_out for pick in set(picks) - set(picks.without_sheet()))
    one_form = found[0].form not in (HOLE_SCORES, HOLE_AVERAGES) and len({each.form for each in found}) == 1
    return len(found) > 1 and one_form and (by_round or by_golfer or are_named)


def _as_round(scorecards: Scorecards, number: int) -> Scorecards:
    return replace(scorecards, cards=tuple(replace(card, round=card.round and number) for card in scorecards.cards))


def _joined(sheets: Sequence[Scorecards], path: Path) -> Scorecards | None:
    """None if they differ in their holes, or give one round twice."""
    rounds = [{(name_key(card.golfer), card.event, card.round, card.day) for card in each.cards} for each in sheets]
    if len({each.holes for each in sheets}) > 1 or len(set().union(*rounds)) < sum(map(len, rounds)):
        return None
    cards = tuple(replace(card, file=each.origin.file) for each in sheets for card in each.cards)
    unfinished = tuple(part for each in sheets for part in each.unfinished)
    return replace(sheets[0], origin=Origin(str(path), path.name), cards=cards, unfinished=unfinished)


def has_rounds(found: Found) -> bool:
    """A course's own scorecard is laid out as a filled-in one is."""
    trial = Log()
    table = trial.faults.gather(partial(table_of, found, trial))
    return table is None or bool(table.rows)


def _without_blank_cards(found: Sequence[Found], log: Log) -> Sequence[Found]:
    filled = [each for each in found if len(found) == 1 or not each.layout or has_rounds(each)] or found
    for each in found:
        if each not in filled:
            log.pass_over(each.sheet, "no scores")
    return filled


def read_recorded(found: Sequence[Found], log: Log, picks: Picks, use: Use) -> Recorded:
    """Faults in the rows are gathered in the log."""
    found = _without_blank_cards(found, log)
    if _go_together(found, picks) and (path := found[0].sheet.path):
        read = (_recorded(table_of(each, log, picks), use) for each in found)
        sheets = [each for each in read if isinstance(each, Scorecards)]
        if not any(
            {"round", "date", TITLE} & set(each.columns) or ROUND_LABEL.fullmatch(each.sheet.title) for each in found
        ):
            sheets = [_as_round(each, number) for number, each in enumerate(sheets, 1)] if sheets[0].by_hole else sheets
        if joined := _joined(sheets, path):
            return joined
    return _recorded(table_of(only_one(found), log, picks), use)


def load_recorded(
    source: TableLike, log: Log | None = None, picks: Picks = NO_PICKS, use: Use = FOR_NO_COURSE, title: str = "scores"
) -> Recorded:
    log = log or Log()
    place = source_of(title, source)
    recorded = log.faults.gather(lambda: read_recorded(find_tables(place, RECORDED, log, picks), log, picks, use))
    log.faults.raise_any()
    assert recorded is not None
    return recorded


def load_scorecards(source: TableLike, log: Log, picks: Picks, use: Use) -> Scorecards:
    recorded = load_recorded(source, log, picks, use, "scorecards")
    if not isinstance(recorded, Scorecards):
        raise InputError(recorded.origin.fault("it holds counts or averages for each hole, and scorecards are needed"))
    return recorded
