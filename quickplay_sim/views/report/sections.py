"""What each section of the report says and shows."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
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


class Content(NamedTuple):
    text: str
    frame: pd.DataFrame | None = None  # saved beside the page
    table: TextTable | None = None
    plot: Callable[..., Axes] | None = None
    points: Sequence[tuple[str, str]] = ()  # each a finding, and what to do about it
    cards: Sequence[Hole] = ()
    on_the_page: bool = True


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    content: Content


def _made(finding: T | InputError) -> T:
    if isinstance(finding, InputError):
        raise finding
    return finding


def _rounds(findings: Findings) -> Content:
    result = _made(findings.check)
    if result.shape.empty:
        raise InputError("averages say nothing of the spread")
    if "reference" in result.distribution:
        text = (
            "How often the field makes each score. Where the line follows the bars, the two have the same spread "
            "and shape."
        )
    else:
        text = (
            "How often the field makes each score in Quick Play. Counts hold no whole rounds to set beside it; "
            "the table compares holes."
        )
    return Content(text, result.shape, check.shape(result), partial(plots.score_distributions, result))


def _golfers(findings: Findings) -> Content:
    result = _made(findings.check)
    if result.golfers.empty:
        raise InputError("hole scores name no golfers")
    gaps = result.golfers["difference"].abs()
    text = (
        f"A golfer on the diagonal scores the same both ways. Over {counted(len(gaps), 'golfer')} the gap is "
        f"{(gaps**2).mean() ** 0.5:.2f} strokes (root mean square), and {gaps.max():.2f} at most."
    )
    if result.rounds and result.rounds / len(gaps) < FEW_ROUNDS:
        text += " With few rounds each, most of that is luck."
    return Content(text, result.golfers, check.golfers(result), partial(plots.golfer_agreement, result))


def _holes(findings: Findings) -> Content:
    result = _made(findings.check)
    if result.holes.empty:
        raise InputError("round totals say nothing of the holes")
    text = "A hole above zero plays harder in Quick Play. "
    if flagged := result.judgement.flagged_holes:
        text += f"Flagged as outside the band and beyond chance: {listed(flagged, 18)}."
    else:
        text += "None is flagged."
    return Content(text, result.holes, check.holes(result), partial(plots.hole_differences, result))


def _mending(findings: Findings) -> Content:
    result = _made(findings.mended)
    text = f"Why each flagged hole is off, and the fewest edits to its card that mend it. {mend.shapes_note(result)}"
    points = [(mend.reason(hole), mend.edits_in_words(hole)) for hole in result.mended]
    if left := result.after.judgement.flagged_holes:
        text += f" Hole {listed(left, 18)} needs more than a few edits."
    return Content(text.strip(), result.to_frame(), points=points)


def _cards(findings: Findings) -> Content:
    course = findings.asked.study.course
    course.require_cards()
    text = "Throw for the golfer's reading, and look it up in the same column."
    if letters := [f"{row.letter} is {row.name} {row.kind.lower()}" for row in course.conditions.rows if row.letter]:
        text += (
            f" A capital takes a stroke off and a small letter adds one, while it is in effect: {', '.join(letters)}."
        )
    return Content(text, cards=course.holes)


def _conditions(findings: Findings) -> Content:
    results = _made(findings.by_conditions)
    if results[0].condition_effects.empty:
        raise InputError("no conditions are in play")
    frame = pd.concat({str(each.inputs.game): each.condition_effects for each in results}, names=["game"])
    text = "What each condition's letter adds to the field's mean round, exactly."
    return Content(text, frame.reset_index(level=0), plot=partial(plots.condition_effects, results))


def _worth(findings: Findings) -> Content:
    result = _made(findings.worth)
    if result.modifiers.empty:
        raise InputError("the cards have no modifiers")
    text = f"What each letter, re-roll mark and rating test adds to the mean round, exactly. {worth.MEASURED_FROM}"
    return Content(text, result.modifiers, worth.modifiers(result), partial(plots.modifier_worth, result))


def _scoring(findings: Findings) -> Content:
    result = _made(findings.quick_play)
    text = "Each golfer's exact scoring. Best and worst are the 5% and 95% points of a round, and shares are of holes."
    return Content(text, result.golfers, score.golfers(result))


def _shots(findings: Findings) -> Content:
    result = _made(findings.long_game)
    text = "The same golfers' exact statistics in this project's own shot-by-shot game."
    return Content(text, result.golfers, score.shots(result))


def _ratings(findings: Findings) -> Content:
    result = _made(findings.ratings)
    highest = findings.asked.whole_set.ratings.max()
    result = replace(result, by_qp=result.by_qp.loc[: max(highest, 2)])
    ratings, worth = result.by_qp.index, (result.by_qp.iloc[0] - result.by_qp.iloc[-1]).mean()
    if not worth:
        raise InputError("no cell tests these ratings")
    text = (
        f"What each card would score at other ratings. Going from {ratings[0]} to {ratings[-1]} saves "
        f"{worth:.2f} strokes a round on average."
    )
    if "misrated" in result.golfers:
        misrated = result.golfers["golfer"][result.golfers["misrated"].fillna(False)].tolist()
        text += f" Another rating fits better for {listed(misrated, 6)}." if misrated else " No golfer is misrated."
    return Content(text, result.golfers, compare.golfers(result), partial(plots.rating_value, result))


def _convergence(findings: Findings) -> Content:
    exact, runs = _made(findings.convergence)
    frame = pd.concat([run.golfers[["golfer", "mean", "mean_se"]].assign(rounds=run.rounds) for run in runs])
    text = "Independent simulations close in on the exact mean. About nine intervals in ten should cross the line."
    return Content(text, frame.assign(exact=exact.golfers["mean"][0]), plot=partial(plots.convergence, exact, runs))


def _odds(findings: Findings) -> Content:
    result = _made(findings.odds)
    text = (
        f"The favourites in {result.events:,} four-round Quick Play events, with 90% intervals. {odds.scores(result)}"
    )
    return Content(text, result.golfers, odds.golfers(result), partial(plots.tournament_odds, result))


def _betting(findings: Findings) -> Content:
    """It has nothing to do with the course, so only its table is written."""
    return Content("", findings.betting.seats, on_the_page=False)


SECTIONS: dict[str, tuple[str, Callable[[Findings], Content]]] = {
    "holes": ("Hole by hole", _holes),
    "mending": ("What to change", _mending),
    "cards": ("The hole cards", _cards),
    "rounds": ("Rounds", _rounds),
    "golfers": ("Golfer by golfer", _golfers),
    "conditions": ("Conditions", _conditions),
    "worth": ("What the modifiers are worth", _worth),
    "scoring": ("Scoring in Quick Play", _scoring),
    "shots": ("Fairways, greens and putts", _shots),
    "ratings": ("What a QP rating is worth", _ratings),
    "convergence": ("Simulation and the exact answer", _convergence),
    "odds": ("Tournament odds", _odds),
    "betting": ("The betting game", _betting),
}


def sections(findings: Findings) -> Iterator[Section]:
    """Those that apply to these cards and scores."""
    for name, (title, content_of) in SECTIONS.items():
        with contextlib.suppress(InputError):
            yield Section(name, title, content_of(findings))
