"""What each section of the report says and shows. A section that does not apply raises `InputError`."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

import pandas as pd
from matplotlib.axes import Axes

from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.text import counted, listed
from quickplay_sim.views import check, compare, mend, odds, plots, score, worth
from quickplay_sim.views.blocks import TextTable
from quickplay_sim.views.report.findings import Findings

T = TypeVar("T")
FEW_ROUNDS = 30  # a golfer


class Section(NamedTuple):
    title: str
    text: str  # with none, the section is not on the page
    frame: pd.DataFrame | None = None  # saved beside the page
    table: TextTable | None = None
    plot: Callable[..., Axes] | None = None
    points: Sequence[tuple[str, str]] = ()  # each a finding, and what to do about it
    cards: Sequence[Hole] = ()


def _answered(finding: T | InputError) -> T:
    if isinstance(finding, InputError):
        raise finding
    return finding


def _holes(findings: Findings) -> Section:
    result = _answered(findings.check)
    if result.holes.empty:
        raise InputError("round totals say nothing of the holes")
    text = "A hole above zero plays harder in Quick Play. "
    if flagged := result.judgement.flagged_holes:
        text += f"Flagged as outside the band and beyond chance: {listed(flagged, 18)}."
    else:
        text += "None is flagged."
    return Section("Hole by hole", text, result.holes, check.holes(result), partial(plots.hole_differences, result))


def _mending(findings: Findings) -> Section:
    result = _answered(findings.mended)
    text = f"Why each flagged hole is off, and the fewest edits to its card that mend it. {mend.shapes_note(result)}"
    points = [(mend.reason(hole), mend.edits_in_words(hole)) for hole in result.mended]
    if left := result.after.judgement.flagged_holes:
        text += f" Hole {listed(left, 18)} needs more than a few edits."
    return Section("What to change", text.strip(), result.to_frame(), points=points)


def _cards(findings: Findings) -> Section:
    course = findings.asked.study.course
    course.require_cards()
    text = "Throw for the golfer's reading, and look it up in the same column."
    letters = ", ".join(
        f"{row.letter} is {row.name} {row.kind.lower()}" for row in course.conditions.rows if row.letter
    )
    if letters:
        text += f" A capital takes a stroke off and a small letter adds one, while it is in effect: {letters}."
    return Section("The hole cards", text, cards=course.holes)


def _rounds(findings: Findings) -> Section:
    result = _answered(findings.check)
    if result.shape.empty:
        raise InputError("averages say nothing of the spread")
    text = "How often the field makes each score"
    if "reference" in result.distribution:
        text += ". Where the line follows the bars, the two have the same spread and shape."
    else:
        text += " in Quick Play. Counts hold no whole rounds to set beside it; the table compares holes."
    return Section("Rounds", text, result.shape, check.shape(result), partial(plots.score_distributions, result))


def _golfers(findings: Findings) -> Section:
    result = _answered(findings.check)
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


def _conditions(findings: Findings) -> Section:
    results = _answered(findings.by_conditions)
    if results[0].condition_effects.empty:
        raise InputError("no conditions are in play")
    frame = pd.concat({str(each.inputs.game): each.condition_effects for each in results}, names=["game"])
    text = "What each condition's letter adds to the field's mean round, exactly."
    return Section("Conditions", text, frame.reset_index(level=0), plot=partial(plots.condition_effects, *results))


def _worth(findings: Findings) -> Section:
    result = _answered(findings.worth)
    if result.modifiers.empty:
        raise InputError("the cards have no modifiers")
    text = f"What each letter, re-roll mark and rating test adds to the mean round, exactly. {worth.MEASURED_FROM}"
    plot = partial(plots.worth, result)
    return Section("What the modifiers are worth", text, result.modifiers, worth.modifiers(result), plot)


def _scoring(findings: Findings) -> Section:
    result = _answered(findings.quick_play)
    text = "Each golfer's exact scoring. Best and worst are the 5% and 95% points of a round, and shares are of holes."
    return Section("Scoring in Quick Play", text, result.golfers, score.golfers(result))


def _shots(findings: Findings) -> Section:
    result = _answered(findings.shots)
    text = "The same golfers' exact statistics in this project's own shot-by-shot game."
    return Section("Fairways, greens and putts", text, result.golfers, score.shots(result))


def _ratings(findings: Findings) -> Section:
    result = _answered(findings.ratings)
    highest = max(findings.asked.whole_set.ratings.max(), 2)
    means = result.by_qp.loc[:highest]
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


def _convergence(findings: Findings) -> Section:
    exact, runs = _answered(findings.convergence)
    frame = pd.concat([run.golfers[["golfer", "mean", "mean_se"]].assign(rounds=run.rounds) for run in runs])
    frame["exact"] = exact.golfers["mean"][0]
    text = "Independent simulations close in on the exact mean. About nine intervals in ten should cross the line."
    return Section("Simulation and the exact answer", text, frame, plot=partial(plots.convergence, exact, runs))


def _odds(findings: Findings) -> Section:
    result = _answered(findings.odds)
    text = f"The favourites in {result.events:,} four-round Quick Play events, with 90% intervals. "
    text += odds.scores(result)
    plot = partial(plots.tournament_odds, result)
    return Section("Tournament odds", text, result.golfers, odds.golfers(result), plot)


def _betting(findings: Findings) -> Section:
    """Give only a table to save, since the betting game has nothing to do with the course."""
    return Section("The betting game", "", findings.betting.seats)


SECTIONS = {
    "holes": _holes,
    "mending": _mending,
    "cards": _cards,
    "rounds": _rounds,
    "golfers": _golfers,
    "conditions": _conditions,
    "worth": _worth,
    "scoring": _scoring,
    "shots": _shots,
    "ratings": _ratings,
    "convergence": _convergence,
    "odds": _odds,
    "betting": _betting,
}


def sections(findings: Findings) -> dict[str, Section]:
    """Return the sections that apply to these cards and scores, by name."""
    made = {}
    for name, section_of in SECTIONS.items():
        with contextlib.suppress(InputError):
            made[name] = section_of(findings)
    return made
