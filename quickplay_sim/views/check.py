"""The wording of a check: its verdict, and its printed tables."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from quickplay_sim.checking.check import CheckResult
from quickplay_sim.checking.intervals import LEVEL
from quickplay_sim.domain.choices import Verdict
from quickplay_sim.domain.text import counted, listed
from quickplay_sim.views.blocks import Block, TextTable, show
from quickplay_sim.views.terms import Terms

GOLFERS_SHOWN = 12
NAMES_SHOWN = 3
SAY_ROUNDS = "A column headed rounds says how many are behind the averages."
_COLUMNS = {
    "measure": ("", ""),
    "golfer": ("Golfer", ""),
    "conditions": ("Conditions", ""),
    "hole": ("Hole", "d"),
    "par": ("Par", "d"),
    "rounds": ("Rounds", ",d"),
    "quick_play": ("Quick Play", ".3f"),
    "reference": ("Reference", ".3f"),
    "difference": ("Difference", "+z.3f"),
    "low": ("90% from", "+z.3f"),
    "high": ("to", "+z.3f"),
    "quick_play_sd": ("QP SD", ".2f"),
    "reference_sd": ("Ref. SD", ".2f"),
    "total_variation": ("Shape gap", ".3f"),
    "flagged": ("", "flagged"),
}


def _difference(result: CheckResult) -> str:
    size = "within 0.005 strokes a round of"
    if abs(result.difference) >= 0.005:
        size = f"{abs(result.difference):.2f} strokes a round {'higher' if result.difference > 0 else 'lower'} than"
    basis = "exact"
    if result.rounds is not None:
        low, high = result.interval
        source = "taking the averages as one event's" if result.reference.rounds_assumed else "from"
        basis = f"{LEVEL:.0%} interval {low:+.2f} to {high:+.2f}, {source} {counted(result.rounds, 'round')}"
    return f"Quick Play scores {size} the reference ({basis})."


def why_different(result: CheckResult) -> Iterator[str]:
    margin = result.margins.round
    if result.round_is_out:
        yield f"That is outside the margin of {margin:g}."
    if result.flagged_holes:
        yield f"Flagged holes: {listed(result.flagged_holes, 18)}."
    if result.round_is_out:  # so most golfers and conditions are too, and naming them would tell nothing
        return
    for outside in filter(None, (result.golfers_out, result.conditions_out)):
        names = list(outside[:NAMES_SHOWN])
        if len(outside) > NAMES_SHOWN:
            names.append(f"and {len(outside) - NAMES_SHOWN} more")
        yield f"Outside the margin of {margin:g}: {'; '.join(names)}."
    if result.golfers_together:
        yield f"The golfers, taken together, are outside the margin of {margin:g}, though their misses cancel."


def _why_undecided(result: CheckResult) -> Iterator[str]:
    low, high = result.interval
    yield f"Differences below {low:+.2f} or above {high:+.2f} strokes a round are ruled out."
    yield _difference(result)
    needed = f"About {result.rounds_needed:,} rounds in all"
    if days := result.days_needed:
        needed += f", over about {days:,} days,"
    yield f"{needed} would decide it at a margin of {result.margins.round:g}."


def summary(result: CheckResult) -> str:
    match result.verdict:
        case Verdict.DIFFERENT:
            sentences = ["Different.", _difference(result), *why_different(result)]
        case Verdict.EQUIVALENT:
            of_holes = "" if result.holes.empty else ", and no hole is flagged"
            inside = f"That is inside the margin of {result.margins.round:g}{of_holes}."
            sentences = ["Equivalent.", _difference(result), inside]
        case Verdict.UNDECIDED:
            sentences = ["Undecided.", *_why_undecided(result)]
    if result.holes.empty:
        sentences.append("The scores are round totals, so holes cannot be checked.")
    elif result.holes_within is not None and result.verdict != Verdict.DIFFERENT:
        sentences.append(f"A hole could still be {result.holes_within:.2f} out.")
    if result.in_sample:
        sentences.append("This check is in-sample: the course was fitted to these scores.")
    return " ".join(sentences)


def _how_to_narrow(result: CheckResult, terms: Terms) -> Iterator[str]:
    """Ask for whatever would narrow the interval, if the user knows it."""
    if result.verdict == Verdict.EQUIVALENT or result.rounds is None:
        return
    if result.reference.taken_as_rolled:
        yield (
            "The scores do not give their conditions, so the interval allows for any that can be rolled. If you know "
            f"them, name them with {terms.condition_arguments}, or give {terms.no_conditions}."
        )
    if result.verdict == Verdict.UNDECIDED and not result.reference.independent:
        yield f"For rounds of a dice game, which has no other weather, give {terms.switch('independent')}."
    if result.reference.rounds_assumed:
        yield SAY_ROUNDS


def _show(result: CheckResult, frame: pd.DataFrame, title: str = "") -> TextTable:
    if result.rounds is None:
        frame = frame.drop(columns=["rounds", "low", "high"], errors="ignore").dropna(axis=1, how="all")
    return show(frame, _COLUMNS, title)


def shape(result: CheckResult) -> TextTable:
    return _show(result, result.shape, "Spread and shape")


def holes(result: CheckResult) -> TextTable:
    return _show(result, result.holes.drop(columns="rounds"), "By hole")


def golfers(result: CheckResult) -> TextTable:
    return _show(result, result.golfers)


def _furthest_golfers(result: CheckResult, terms: Terms) -> TextTable:
    worst = result.golfers.sort_values("difference", key=abs, ascending=False, kind="stable")
    title = f"By golfer: {np.sqrt((worst['difference'] ** 2).mean()):.3f} root mean square"
    if len(worst) > GOLFERS_SHOWN:
        title += f"; the {GOLFERS_SHOWN} furthest of {len(worst):,} ({terms.whole_table} has all)"
    return _show(result, worst.head(GOLFERS_SHOWN), title)


def blocks(result: CheckResult, terms: Terms) -> list[Block]:
    tables = [shape(result), holes(result), _show(result, result.conditions, "By conditions")]
    if len(result.golfers):
        tables.append(_furthest_golfers(result, terms))
    return [result.summary, " ".join(_how_to_narrow(result, terms)), *(table for table in tables if table.rows)]
