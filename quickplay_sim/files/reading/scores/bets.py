"""The scorecards of one bet: its holes in the order of play, and every golfer, however far they have got."""

from collections.abc import Sequence
from dataclasses import replace

from quickplay_sim.domain import typed
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import Advice
from quickplay_sim.domain.holes import FULL_ROUND
from quickplay_sim.domain.records import Scorecards
from quickplay_sim.domain.text import counted, listed, spans
from quickplay_sim.files.reading.forms import matches, numbered
from quickplay_sim.files.reading.indexes import HANDICAP_HEADINGS
from quickplay_sim.files.reading.scores import checks, own_course, scorecards, teams
from quickplay_sim.files.reading.scores.builder import ScorecardBuilder, ScoresFor, is_playoff
from quickplay_sim.files.reading.scores.nines import BACK
from quickplay_sim.files.reading.scores.strokes import holes_played, strokes_on, was_played
from quickplay_sim.files.reading.table import Table

NINE = 9
LIKELIEST_SCORES = 12  # A hole seldom takes more.
_PART_ROUND = "For a part round, add the other holes and leave them blank"


def _extra_holes(numbers: Sequence[int], use: ScoresFor) -> list[int]:
    """Return the holes that a card adds to a round, such as the 19th."""
    last = use.course.numbers[-1] if use.course else FULL_ROUND
    extra = [hole for hole in numbers if hole > last]
    return extra if last % NINE == 0 and len(extra) < NINE and not set(extra) & set(use.holes) else []


def _part_of(course: Course, numbers: Sequence[int], table: Table, use: ScoresFor) -> Course:
    """Return the holes of the course that the card has. A card of the front nine could be half of a round."""
    is_part = set(numbers) < set(course.numbers)
    if is_part and (use.holes or numbers[0] == BACK):
        return replace(course, holes=tuple(map(course.hole, numbers)), rating=None, slope=None)
    if is_part:
        cause = f"the card has {counted(len(numbers), 'hole')}, and {course.name} has {len(course.holes)}"
        raise table.refusal(f"{cause}. {_PART_ROUND}", advice=Advice.HOLES)
    checks.check_hole_numbers(table, numbers, course)
    return course


def _in_order_of_play(table: Table, numbers: Sequence[int], played: Sequence[int], use: ScoresFor) -> list[int]:
    """Return the bet's holes: as they are named, or else from the card's first hole on and round again."""
    if use.holes:
        if missing := [hole for hole in use.holes if hole not in numbers]:
            raise table.refusal(f"there is no column for hole {listed(spans(missing))}")
        return list(use.holes)
    first = numbers.index(min(numbers, key=lambda hole: table.indexes[f"h{hole}"]))
    if not first and len(numbers) == FULL_ROUND and min(played, default=0) == BACK:
        return list(numbers[NINE:])
    return [*numbers[first:], *numbers[:first]]


def _require_whole_card(table: Table, numbers: Sequence[int], highest_index: int) -> None:
    """Refuse holes that are likelier to be part of a round, or to have lost a heading, than to be a short course."""
    is_short_course = numbers[0] == 1 and highest_index <= len(numbers) < NINE - 1
    if len(numbers) % NINE and not is_short_course:
        cause = f"the card has only holes {listed(spans(numbers))}. {_PART_ROUND}"
        raise table.refusal(cause, advice=Advice.HOLES)


def _own_holes(table: Table, holes: dict[int, str], course: Course | None) -> tuple[Course | None, tuple[int, ...]]:
    """Return the scorecards' own course and stroke index. Several rounds give neither, as theirs may differ."""
    sources = [(row, holes) for row in own_course.take_stroke_index_rows(table, holes)]
    pars = scorecards.check_all_pars(table, holes, course)
    rounds = {row.texts(("event", "year", "round", "course")) for row in table.rows if not is_playoff(row)}
    if len(rounds) > 1 or table.log.faults:
        return None, ()
    sources += scorecards.in_own_columns(table, holes, "si")
    stroke_index = own_course.read_stroke_index(sources, list(holes), course)
    return own_course.read_own_course(table, list(holes), pars, stroke_index), stroke_index


def _refuse_slipped_rows(table: Table, columns: Sequence[str]) -> None:
    """Refuse a row whose scores may all stand one cell to the left, since the handicap before them was left out."""
    first, *_, last = sorted(columns, key=table.indexes.__getitem__)
    before = table.indexes[first] - 1
    is_handicap = before >= 0 and any(matches(table.header[before], each) for each in HANDICAP_HEADINGS.values())
    if not (is_handicap and table.values(last)):
        return
    for row in table.rows:
        could_be_a_score = typed.parsed_or_none(typed.whole, row.at(before), 1, LIKELIEST_SCORES)
        if could_be_a_score and [column for column in columns if not row.text(column)] == [last]:
            cause = f"only the last hole is blank, and the {row.at(before)} under {table.header[before]} may be a score"
            row.fault(f"{cause}: add the cell that is missing, or write - for a hole that is still to play", last)


def read_bet(table: Table, use: ScoresFor) -> Scorecards:
    scorecards.take_names_from_titles(table, use.golfers)
    lists_holes = "hole" in table.form.required  # and so may stop where the round has got to
    if lists_holes:
        table = scorecards.from_hole_rows(table, use)
        table.log.faults.raise_any()
    if not use.four_ball:
        table.ignore("team", "this is no four-ball")
    holes = numbered(table.indexes, "h")
    scorecards.require_each_hole(table, holes)
    extra = _extra_holes(list(holes), use)
    holes = {hole: column for hole, column in holes.items() if hole not in extra}
    numbers = list(holes)
    course = use.course and _part_of(use.course, numbers, table, use)
    scorecards.leave_out_other_headings(table)
    teams.keep_the_bets_golfers(table, list(holes.values()), use.golfers)
    own, stroke_index = _own_holes(table, holes, course)
    checks.check_round_pars(table, use.course)
    if not (course or use.holes):
        _require_whole_card(table, numbers, max(stroke_index, default=0) if lists_holes else 0)

    if len(holes) > 1 and not lists_holes:
        _refuse_slipped_rows(table, list(holes.values()))
    with_scores = [hole for hole in holes if any(was_played(row.text(holes[hole]), use) for row in table.rows)]
    order = _in_order_of_play(table, numbers, with_scores, use)
    builder = ScorecardBuilder(table, use)
    played = {}
    for row in table.rows:
        played[row] = [*order, *extra][: holes_played(row, row.texts(f"h{hole}" for hole in (*order, *extra)), use)]
        builder.add(row, [strokes_on(row, hole, use) for hole in played[row]])
    scorecards.require_strokes(table, builder.cards, len(order))
    if set(with_scores) <= set(order) and not extra:
        scorecards.check_totals(table, builder.cards, order, played)
    for row, card in builder.cards.items():
        rating, slope = own_course.of_own_tees(row, own)
        builder.cards[row] = replace(card, team=row.read_text("team"), rating=rating, slope=slope)
    by_hole = dict(zip(numbers, stroke_index))
    return replace(builder.scorecards(len(order)), own_course=own, stroke_index=by_hole, numbers=tuple(order))
