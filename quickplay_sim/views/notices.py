"""The words for each notice. A wording takes the door's terms, and then the notice's data by name."""

from collections.abc import Callable, Sequence
from functools import partial

from quickplay_sim.domain.errors import Advice
from quickplay_sim.domain.golfers import WORST_READING
from quickplay_sim.domain.handicaps import index_text
from quickplay_sim.domain.holes import FULL_ROUND
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.records import PICKED_UP, Scorecard
from quickplay_sim.domain.text import counted, listed, span_text
from quickplay_sim.views import reading_notices
from quickplay_sim.views.errors import ADVICE
from quickplay_sim.views.terms import PYTHON, Terms


def _not_saved(terms: Terms, what: str, file: str | None) -> str:
    if file:
        return f"What was entered is not saved, and {file} is as it was. To keep it, add {terms.setting('save', file)}"
    return f"The {what} is not over, and was not saved: add {terms.setting('save', 'FILE')} to go on with it later."


def _statistics_unmatched(terms: Terms, without: list[str], unused: list[str]) -> str:
    sentences = []
    if without:
        sentences.append(f"With no statistics, strength divides as is usual on tour for {listed(without, 6)}.")
    if unused:
        sentences.append(f"The statistics of {listed(unused, 6)} are not used, since they get no card.")
    return " ".join(sentences)


def _course_assumed(terms: Terms, course: str, holes: int, has_only_pars: bool) -> str:
    taken = f"taken as rounds of {counted(holes, 'hole')} on {course}"
    if has_only_pars:
        return (
            f"Par alone does not say how hard a course is, so scores with no other are {taken}. Add yards or a rating."
        )
    return (
        f"Scores that do not say where they were made are {taken}. Name the course with "
        f"{terms.argument('course')}, or add the columns rating and slope."
    )


def _figures_not_shown(terms: Terms, figures: Sequence[str], golfers: Sequence[str] = ()) -> str:
    shown = listed(figures)
    them = "it" if len(figures) == 1 else "them"
    if golfers:
        return f"A Quick Play card cannot show {shown} for {listed(golfers, 6)}, so no claim is made to {them}."
    return f"A Quick Play card cannot show {shown}, so these cards make no claim to {them}."


def _more_than_cells(terms: Terms, pars: Sequence[int], conditions: bool) -> str:
    differences = [f"the par of hole {listed(pars)}"] if pars else []
    if conditions:
        differences.append("their conditions tables, of which only the shared conditions are listed")
    return f"The two versions also differ in {' and in '.join(differences)}."


def _out_of_order(
    terms: Terms, hole: int, column: str, readings: range, cell: str, before: str | None, after: str | None
) -> str:
    where = f"reading{'s' if len(readings) > 1 else ''} {span_text(readings[0], readings[-1])}"
    sides = " and ".join(f"{side} {other}" for side, other in (("after", before), ("before", after)) if other)
    return f"On hole {hole}, column {column}, {where}: {cell} is out of order, {sides}. It may be a slip."


def _as_average(terms: Terms, golfers: Sequence[str], net: bool) -> str:
    who = f"{listed(golfers)} {'plays' if len(golfers) == 1 else 'play'} any holes still to come"
    if net:
        return f"For want of a card or else of a handicap, {who} to the field's average net score."
    return f"With no card, {who} as the field's average golfer."


def _correction(old: Scorecard, new: Scorecard) -> str:
    where = f" in {new.event}" if new.event else ""
    if old.plays_off and new.plays_off:
        change = f"from {index_text(old.plays_off.figure)} to {index_text(new.plays_off.figure)}"
        return f"{new.golfer}'s handicap{where}, {change}"
    if not (old.strokes and new.strokes):
        return f"{new.golfer}'s {new.title}{where}, which now {'says ' + new.mark if new.mark else 'counts'}"
    if PICKED_UP in old.strokes + new.strokes:
        return f"{new.golfer}'s {new.title}{where}"
    return f"{new.golfer}'s {new.title}{where}, from {sum(old.strokes)} to {sum(new.strokes)}"


WORDINGS: dict[Code, Callable[..., str]] = {
    **reading_notices.WORDINGS,
    Code.GIVEN_TWICE: lambda terms, name, values: (
        f"{terms.argument(name)} is given more than once, so {values[-1]} counts and not {listed(values[:-1])}."
    ),
    Code.ARGUMENT_NOT_USED: lambda terms, name, why: (
        f"{'The conditions chosen are' if name == 'conditions' else terms.argument(name) + ' is'} not used: {why}."
    ),
    Code.SHIPPED_NAME_WINS: lambda terms, name: (
        f"The shipped course {name} is used, and not the folder of that name here. For the folder, write ./{name}"
    ),
    Code.MIXED_SCALES: lambda terms, golfers: (
        f"The cards of {listed(golfers, 4)} are not on the scale of those that this project built, so no course is "
        "right for both. To compare them, build cards for these golfers from their scores."
    ),
    Code.READINGS_UNREACHED: lambda terms, golfer_set, highest, row: (
        f"No golfer of {golfer_set} reads over {highest}, and every hole's card has a row from {row} or higher. If the "
        "course was made for other golfer cards, these figures mean nothing: "
        f"give those with {terms.argument('golfers')}."
    ),
    Code.FOREIGN_CARDS: lambda terms, golfer_set: (
        f"{golfer_set} has cards that this project did not build. Our shot-by-shot game assumes our own scale of "
        f"readings, 1 (best) to {WORST_READING}, and says nothing about cards on another. "
        f"{ADVICE[Advice.USE_RECORDED_SCORES](terms)}"
    ),
    Code.OUT_OF_ORDER: _out_of_order,
    Code.FAR_READING: lambda terms, golfer, column, roll, reading, lowest, highest: (
        f"{golfer}'s card reads {reading} under {column} on a roll of {roll}, and the rest of the set reads {lowest} "
        f"to {highest}. It may be a slip."
    ),
    Code.READING_OUT_OF_ORDER: lambda terms, golfer, column, roll, reading: (
        f"{golfer}'s card reads {reading} under {column} on a roll of {roll}, and the rest of that column is in order. "
        "It may be a slip."
    ),
    Code.NO_HOLE_CARDS: lambda terms: "The course has no quickplay table, so Quick Play cannot be played on it yet.",
    Code.NO_CARDS_TO_PRINT: lambda terms: "The course has no hole cards to print.",
    Code.MISSING_FONT: lambda terms, names: (
        f"No font that can be used here has every letter of {listed(names)}, so some print as boxes."
    ),
    Code.CONDITIONS_MAY_BE_LOST: lambda terms: (
        "Conditions that are missing from the frame are taken as not recorded. If its file says None there, "
        "pandas lost that: read it with `keep_default_na=False`."
    ),
    Code.OWN_CONDITIONS_COUNT: lambda terms: (
        "Where a scorecard names its own conditions, they count and the ones chosen do not."
    ),
    Code.UNMATCHED_GOLFERS: lambda terms, rounds, golfers: (
        f"{counted(rounds, 'round')} left out, by golfers with no card: {', '.join(golfers)}."
    ),
    Code.PLAYOFF_LEFT_OUT: lambda terms: "Playoff holes are left out.",
    Code.RATINGS_NOT_JUDGED: lambda terms: (
        "Ratings are not judged, since our shot-by-shot game says nothing about these cards. "
        f"Give scorecards with {terms.argument('against')}."
    ),
    Code.CARDS_DO_NOT_COVER: lambda terms: (
        "The existing hole cards do not cover these golfers' readings, so the new ones start from nothing."
    ),
    Code.CARDS_RUN_THE_OTHER_WAY: lambda terms, best: (
        f"The existing hole cards are best at the other end from {terms.setting('best', best)}, so the new ones "
        "start from nothing."
    ),
    Code.OTHER_END_SCORES_BETTER: lambda terms, best: (
        f"Golfers with {best} readings score better in the reference: should this be {terms.setting('best', best)}?"
    ),
    Code.NO_RATING_FITS: lambda terms, golfers: f"No rating fits {listed(golfers)}: the nearest is given.",
    Code.NO_ROUNDS_RECORDED: lambda terms, golfers: f"No rounds are recorded for {listed(golfers)}.",
    Code.LONGER_CARDS: lambda terms, was, now: (
        f"The longest card goes from {was} rows to {now}. {terms.argument('rows')} limits that, and "
        f"{terms.call('mend')} keeps a card's own style."
    ),
    Code.CONDITIONS_FROM_LIKE: lambda terms, like: (
        f"The conditions table is that of {like}, and not the scorecard's own."
    ),
    Code.SOME_AVERAGES_MISSING: lambda terms, holes: (
        f"Hole {listed(holes)} has no average, and rests on par and yards."
    ),
    Code.TARGET_MISSED: lambda terms, holes, allowed: (
        f"No card came within {allowed} strokes of the target on hole {listed(holes)}. More rows, or golfers with more "
        "different readings, give finer steps."
    ),
    Code.RATING_MISSED: lambda terms, most: (
        f"No course of these pars plays to that rating and slope: golfers earn an index up to {most:.1f} from their "
        "own. Check that both are for these tees and holes."
    ),
    Code.UNLIKE: lambda terms, like, gaps, letters: (
        f"The cards could not follow {like} closely: golfers' gaps are out by {gaps:.2f} strokes a round (root mean "
        f"square), and a letter's worth by up to {letters:.2f}."
    ),
    Code.NOTHING_TO_MEND: lambda terms, holes, allowed: (
        f"Hole {listed(holes)} is within {allowed} strokes already, or within luck."
    ),
    Code.NOT_MENDED: lambda terms, holes, allowed: (
        f"A few edits cannot bring hole {listed(holes)} within {allowed} strokes. {terms.call('calibrate')} can "
        "rewrite it, with the other holes locked."
    ),
    Code.MORE_THAN_HOLES: lambda terms: (
        f"No hole is flagged, and yet the round or some golfers are out. {terms.call('calibrate')} fits those."
    ),
    Code.MORE_THAN_CELLS: _more_than_cells,
    Code.LAYOUT_MISSED: lambda terms, holes, allowed: (
        f"No layout came within {allowed} strokes of the recorded mean on hole {listed(holes)}."
    ),
    Code.DRIVING_MISSED: lambda terms, golfers: (
        f"No W column has both the sg_tee and the driving given for {listed(golfers)}. Their cards keep sg_tee."
    ),
    Code.BEYOND_CARDS: lambda terms, golfers, most: (
        f"The standard of {listed(golfers, 6)} is at the edge of what a card can show. Quick Play comes first, and "
        f"the worst miss in either game is {most:.1f} strokes a round."
    ),
    Code.TOO_FEW_ROUNDS: lambda terms, golfers, least: (
        f"No card for {counted(len(golfers), 'golfer')} with under {least} rounds: {listed(golfers, 6)}. Their rounds "
        f"still count for each day's field. To give them cards, lower {terms.argument('least_rounds')}."
    ),
    Code.STATISTICS_UNMATCHED: _statistics_unmatched,
    Code.COURSE_ASSUMED: _course_assumed,
    Code.FIGURES_NOT_SHOWN: _figures_not_shown,
    Code.AVERAGES_NOT_USED: lambda terms, golfers: (
        f"The cards of {listed(golfers, 6)} follow sg_total, which needs no course. To follow their averages, name the "
        f"course with {terms.argument('course')}."
    ),
    Code.OTHER_FIELD: lambda terms, recorded, ours: (
        f"The scorecard's average of {recorded:.1f} does not place these golfers, who average {ours:.1f} there. "
        f"A design from it gives them {recorded:.1f}, unless it has "
        f"{terms.setting('field_strength', f'{ours - recorded:.1f}')}."
    ),
    Code.FIGURES_DISAGREE: lambda terms, golfers, most: (
        f"The average and the handicap of {listed(golfers, 6)} are up to {most:.1f} strokes a round apart. The card "
        "follows the average, and prints the handicap as given."
    ),
    Code.GUESTS_ENTERED: lambda terms, golfer_set, golfers: (
        f"Entered from the table with no card in {golfer_set}: {listed(golfers)}."
    ),
    Code.GUESTS_PLAY_AS_AVERAGE: _as_average,
    Code.SAVED_CARDS_USED: lambda terms: (
        "A saved event holds its own course and field, so those given now are not used."
    ),
    Code.EVENT_NOT_SAVED: partial(_not_saved, what="event"),
    Code.STARTS_AFRESH: lambda terms, golfers, rounds, entered: (
        f"Round {listed(rounds)} is entered for only {counted(len(entered), 'golfer')}. The other {len(golfers):,} "
        f"start afresh there in every simulated event: {listed(golfers, 6)}. For odds from the real standings, enter "
        "their scores too."
    ),
    Code.CORRECTED: lambda terms, corrections: f"Corrected: {listed(_correction(*each) for each in corrections)}.",
    Code.WITHDRAWN_BY_SCORECARD: lambda terms, golfers, event: (
        f"Withdrawn from {event or 'the event'}, for WD, DQ, no return or absence on the scorecard: {listed(golfers)}."
    ),
    Code.ALREADY_ENTERED: lambda terms, rows, events: (
        f"Row {listed(rows)} of the scorecards repeats a round of {listed(events)}, and is taken as that one. If it is "
        "a new round, name its event with "
        f"{terms.argument('event')}."
    ),
    Code.NO_CUT_IN_SHORT_EVENT: lambda terms, file, event: (
        f"In {file}, the cut of {event} is not used: an event of two rounds or fewer has none."
    ),
    Code.ALLOWANCE_NOT_USED: lambda terms, file, event: (
        f"In {file}, the allowance of {event} is not used: it is gross."
    ),
    Code.SAVED_SEASON_USED: lambda terms, what: (
        f"A saved season holds its own {what}, so those given now are not used."
        + (f" They are read with {terms.argument('schedule')}, for the events to come." if what == "cards" else "")
    ),
    Code.NO_NEW_EVENT: lambda terms, file: f"{file} has no event that the saved season lacks, so none is added.",
    Code.ENTRANTS_UPDATED: lambda terms, events: (
        f"The field and handicaps are now as given for {listed(events, 6)}, where play has not begun."
    ),
    Code.SAVED_EVENTS_KEPT: lambda terms, parts, events: (
        f"What was saved stands for {listed(events, 6)}, whatever is given now for the {listed(parts)}."
    ),
    Code.SAVED_GOLFERS_KEPT: lambda terms, golfers: (
        f"A golfer keeps one card all season, so only the handicap is taken from the new card of {listed(golfers, 6)}."
    ),
    Code.SEASON_NOT_SAVED: partial(_not_saved, what="season"),
    Code.HANDICAPS_NOT_USED: lambda terms, file, column, in_season=False: (
        f"In {file}, the column {column} is not used, since the scores count gross. For strokes from handicaps, "
        + ("write yes in the schedule's column net." if in_season else f"add {terms.switch('net')}.")
    ),
    Code.NO_COURSE_RATING: lambda terms, course, holes: (
        f"There is no course rating for {course}, so strokes come from the handicap index itself"
        + ("." if holes == FULL_ROUND else f", in proportion for {counted(holes, 'hole')}.")
    ),
    Code.NO_STROKE_INDEX: lambda terms, course, golfer_set: (
        f"There is no stroke index for {course}, so its holes are ranked by the mean over par of {golfer_set}."
    ),
    Code.DISTRIBUTION_SIMULATED: lambda terms, rounds: (
        f"The bet can go too many ways to solve. The expected money is exact, and its distribution and the chances are "
        f"from {rounds:,} simulated rounds."
    ),
    Code.NOT_PRICED: lambda terms, why: (
        "The round is not over. If a ball was picked up, write X for it. The rest has no price, since "
        f"{why}: see {terms.call('build golfers')} and {terms.call('design')}."
    ),
    Code.EXTRA_HOLES_NOT_USED: lambda terms: (
        f"Some extra holes are not used. They settle only a level match, with {terms.setting('ties', 'extra-holes')}."
    ),
    Code.SHORT_HAND: lambda terms, seat, dealt, held: (
        f"Seat {seat} is dealt {dealt} cards, and only the {held} given are valued."
    ),
    Code.HANDS_FROM_SEED: lambda terms: (
        f"The hands were dealt from the seed. Give the real ones with {terms.argument('hands')}, one for each seat."
    ),
    Code.FEW_EVENINGS: lambda terms, share: (
        f"So few evenings say little about the worst {share:.2%}: simulate more with {terms.argument('evenings')}."
    ),
}


def message(notice: Notice, terms: Terms = PYTHON) -> str:
    return WORDINGS[notice.code](terms, **notice.data)
