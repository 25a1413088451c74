"""What each section of the report says and shows. A section that does not apply raises `InputError`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pandas as pd
from matplotlib.axes import Axes

from quickplay_sim.calibrating.mend import MendResult
from quickplay_sim.checking.check import CheckResult
from quickplay_sim.checking.compare import CompareResult
from quickplay_sim.contests.events.odds import OddsResult
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.text import counted, listed
from quickplay_sim.scoring.score import ScoreResult
from quickplay_sim.scoring.worth import WorthResult
from quickplay_sim.views import check, compare, mend, odds, plots, score, worth
from quickplay_sim.views.blocks import TextTable
from quickplay_sim.views.cards import handicap_text, has_handicaps

FEW_ROUNDS = 30  # a golfer


class Section(NamedTuple):
    title: str
    text: str  # with none, the section is not on the page
    frame: pd.DataFrame | None = None  # saved beside the page
    table: TextTable | None = None
    plot: Callable[..., Axes] | None = None
    points: Sequence[tuple[str, str]] = ()  # each a finding, and what to do about it
    cards: Sequence[Hole] = ()


def holes(result: CheckResult) -> Section:
    if result.holes.empty:
        raise InputError("round totals say nothing of the holes")
    text = "A hole above zero plays harder in Quick Play. "
    if flagged := result.flagged_holes:
        text += f"Flagged as outside the band and beyond chance: {listed(flagged, 18)}."
    else:
        text += "None is flagged."
    return Section("Hole by hole", text, result.holes, check.holes(result), partial(plots.hole_differences, result))


def mending(result: MendResult) -> Section:
    text = f"Why each flagged hole is off, and the fewest edits to its card that mend it. {mend.shapes_note(result)}"
    points = [(mend.reason(hole), mend.edits_in_words(hole)) for hole in result.mended]
    if left := result.after.flagged_holes:
        text += f" Hole {listed(left, 18)} needs more than a few edits."
    return Section("What to change", text.strip(), result.to_frame(), points=points)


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
    return Section("Rounds", text, result.shape, check.shape(result), partial(plots.score_distributions, result))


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
    plot = partial(plots.golfer_agreement, result)
    return Section("Golfer by golfer", text, result.golfers, check.golfers(result), plot)


def conditions(results: Sequence[ScoreResult]) -> Section:
    if results[0].condition_effects.empty:
        raise InputError("no conditions are in play")
    frame = pd.concat({str(each.inputs.game): each.condition_effects for each in results}, names=["game"])
    text = "What each condition's letter adds to the field's mean round, exactly."
    return Section("Conditions", text, frame.reset_index(level=0), plot=partial(plots.condition_effects, *results))


def modifiers(result: WorthResult) -> Section:
    if result.modifiers.empty:
        raise InputError("the cards have no modifiers")
    text = f"What each letter, re-roll mark and rating test adds to the mean round, exactly. {worth.MEASURED_FROM}"
    plot = partial(plots.worth, result)
    return Section("What the modifiers are worth", text, result.modifiers, worth.modifiers(result), plot)


def scoring(result: ScoreResult, cards: Golfers) -> Section:
    text = "Each golfer's exact scoring. Best and worst are the 5% and 95% points of a round, and shares are of holes."
    shown = result
    if has_handicaps(cards):
        shown = replace(result, golfers=result.golfers.assign(handicap=list(map(handicap_text, cards))))
    return Section("Scoring in Quick Play", text, result.golfers, score.golfers(shown))


def shots(result: ScoreResult) -> Section:
    text = "The same golfers' exact statistics in this project's own shot-by-shot game."
    return Section("Fairways, greens and putts", text, result.golfers, score.shots(result))


def ratings(result: CompareResult, highest: int) -> Section:
    means = result.by_qp.loc[: max(highest, 2)]
    saved = (means.iloc[0] - means.iloc[-1]).mean()
    if not saved:
        raise InputError("no cell tests these ratings")
    text = (
        f"What each card would score at other ratings. Going from {means.index[0]} to {means.index[-1]} saves "
        f"{saved:.2f} strokes a round on average."
    )
    if "misrated" in result.golfers:
        misrated = result.golfers["golfer"][result.golfers["misrated"].fillna(False)].tolist()
        text += f" Another rating fits better for {listed(misrated, 6)}." if misrated else " No golfer is misrated."
    plot = partial(plots.rating_value, replace(result, by_qp=means))
    return Section("What a QP rating is worth", text, result.golfers, compare.golfers(result), plot)


def convergence(exact: ScoreResult, runs: Sequence[ScoreResult]) -> Section:
    frame = pd.concat([run.golfers[["golfer", "mean", "mean_se"]].assign(rounds=run.rounds) for run in runs])
    frame["exact"] = exact.golfers["mean"][0]
    text = "Independent simulations close in on the exact mean. About nine intervals in ten should cross the line."
    return Section("Simulation and the exact answer", text, frame, plot=partial(plots.convergence, exact, runs))


def favourites(result: OddsResult) -> Section:
    text = f"The favourites in {result.events:,} four-round Quick Play events, with 90% intervals. "
    text += odds.scores(result)
    plot = partial(plots.tournament_odds, result)
    return Section("Tournament odds", text, result.golfers, odds.golfers(result), plot)
