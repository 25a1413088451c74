"""What each section of the report says and shows. A section that does not apply raises `InputError`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pandas as pd

from quickplay_sim.calibrating.mend import MendResult
from quickplay_sim.checking.check import CheckResult
from quickplay_sim.contests.events.odds import OddsResult
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.notices import Notice
from quickplay_sim.domain.text import counted, listed
from quickplay_sim.scoring.score import ScoreResult
from quickplay_sim.scoring.worth import WorthResult
from quickplay_sim.views import check, mend, odds, plots, score, worth
from quickplay_sim.views.blocks import TextTable
from quickplay_sim.views.cards import handicap_text, has_handicaps
from quickplay_sim.views.notices import message
from quickplay_sim.views.report.pictures import Plot
from quickplay_sim.views.terms import COMMAND

FEW_ROUNDS = 30  # a golfer
MOST_ROWS_DRAWN = 50  # with their names


class Point(NamedTuple):
    finding: str
    lines: Sequence[str] = ()  # what to do about it
    stem: str = ""  # of the course's page that the finding links to


class Section(NamedTuple):
    title: str
    text: str
    frame: pd.DataFrame | None = None  # saved beside the page
    table: TextTable | None = None
    plots: Sequence[Plot] = ()
    points: Sequence[Point] = ()
    cards: Sequence[Hole] = ()
    stems: Sequence[str] = ()  # of the course's page that each row of the table links to


def holes(result: CheckResult) -> Section:
    if result.holes.empty:
        raise InputError("round totals say nothing of the holes")
    text = "A hole above zero plays harder in Quick Play. "
    if flagged := result.flagged_holes:
        text += f"Flagged as outside the band and beyond chance: {listed(flagged, 18)}."
    else:
        text += "None is flagged."
    plot = Plot(partial(plots.hole_differences, result))
    return Section("Hole by hole", text, result.holes, check.holes(result), [plot])


def mending(result: MendResult) -> Section:
    text = "Why each flagged hole is off, and the fewest edits to its card that mend it."
    if any(hole.slips for hole in result.mended):
        text += " Where a slip is named, read that cell against the paper card, and type what it says."
    text += f" {mend.shapes_note(result)}"
    points = []
    for hole in result.mended:
        miss, _, slip = mend.reason(hole).removesuffix(".").partition(". ")
        edits = mend.edits_in_words(hole)
        points.append(Point(f"{miss}.", [f"{slip}.", edits] if slip else [edits]))
    if left := result.after.flagged_holes:
        text += f" Hole {listed(left, 18)} needs more than a few edits."
    return Section("What to change", text.strip(), result.to_frame(), points=points)


def order(notices: Sequence[Notice]) -> Section:
    if not notices:
        raise InputError("every column is in order")
    text = "Each of these cells breaks its column's order. Read it against the paper card."
    return Section("Cells out of order", text, points=[Point("", [message(each, COMMAND)]) for each in notices])


def cards(course: Course) -> Section:
    course.require_cards()
    text = "Throw for the golfer's reading, and look it up in the same column."
    letters = ", ".join(
        f"{row.letter} is {row.name} {row.kind.lower()}" for row in course.conditions.rows if row.letter
    )
    if letters:
        text += f" A capital takes a stroke off and a small letter adds one, while it is in effect: {letters}."
    return Section("The hole cards", text, cards=course.holes)


def rounds(result: CheckResult) -> Section:
    if result.shape.empty:
        raise InputError("averages say nothing of the spread")
    text = "How often the field makes each score"
    if "reference" in result.distribution:
        text += ". Where the line follows the bars, the two have the same spread and shape."
    else:
        text += " in Quick Play. Counts hold no whole rounds to set beside it; the table compares holes."
    plot = Plot(partial(plots.score_distributions, result))
    return Section("Rounds", text, result.shape, check.shape(result), [plot])


def golfers(result: CheckResult) -> Section:
    if result.golfers.empty:
        raise InputError("hole scores name no golfers")
    gaps = result.golfers["difference"].abs()
    text = (
        f"A golfer on the diagonal scores the same both ways. Over {counted(len(gaps), 'golfer')} the gap is "
        f"{(gaps**2).mean() ** 0.5:.2f} strokes (root mean square), and {gaps.max():.2f} at most."
    )
    if result.rounds and result.rounds / len(gaps) < FEW_ROUNDS:
        text += " With few rounds each, most of that is luck."
    plot = Plot(partial(plots.golfer_agreement, result))
    return Section("Golfer by golfer", text, result.golfers, check.golfers(result), [plot])


def conditions(results: Sequence[ScoreResult]) -> Section:
    if results[0].condition_effects.empty:
        raise InputError("no conditions are in play")
    frame = pd.concat({str(each.inputs.game): each.condition_effects for each in results}, names=["game"])
    text = "What each condition's letter adds to the field's mean round, exactly."
    plot = Plot(partial(plots.condition_effects, *results))
    return Section("Conditions", text, frame.reset_index(level=0), plots=[plot])


def modifiers(result: WorthResult) -> Section:
    if result.modifiers.empty:
        raise InputError("the cards have no modifiers")
    text = f"What each letter, re-roll mark and rating test adds to the mean round, exactly. {worth.MEASURED_FROM}"
    plot = Plot(partial(plots.worth, result))
    return Section("What the modifiers are worth", text, result.modifiers, worth.modifiers(result), [plot])


def scoring(result: ScoreResult, cards: Golfers) -> Section:
    text = "Each golfer's exact scoring. Best and worst are the 5% and 95% points of a round, and shares are of holes."
    shown = result
    if has_handicaps(cards):
        shown = replace(result, golfers=result.golfers.assign(handicap=list(map(handicap_text, cards))))
    return Section("Scoring in Quick Play", text, result.golfers, score.golfers(shown))


def shots(result: ScoreResult) -> Section:
    text = "The same golfers' exact statistics in this project's own shot-by-shot game."
    return Section("Fairways, greens and putts", text, result.golfers, score.shots(result))


def convergence(exact: ScoreResult, runs: Sequence[ScoreResult]) -> Section:
    frame = pd.concat([run.golfers[["golfer", "mean", "mean_se"]].assign(rounds=run.rounds) for run in runs])
    frame["exact"] = exact.golfers["mean"][0]
    text = "Independent simulations close in on the exact mean. About nine intervals in ten should cross the line."
    plot = Plot(partial(plots.convergence, exact, runs))
    return Section("Simulation and the exact answer", text, frame, plots=[plot])


def favourites(result: OddsResult) -> Section:
    text = f"The favourites in {result.events:,} four-round Quick Play events, with 90% intervals. "
    text += odds.scores(result)
    plot = Plot(partial(plots.tournament_odds, result))
    return Section("Tournament odds", text, result.golfers, odds.golfers(result), [plot])
