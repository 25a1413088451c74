"""A check: its verdict in words, and its tables."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.checking.check import CheckResult
from quickplay_sim.checking.intervals import LEVEL
from quickplay_sim.domain.choices import Verdict
from quickplay_sim.domain.distribution import CLASSES
from quickplay_sim.domain.text import counted, listed
from quickplay_sim.views.blocks import Block, Columns, TextTable, show
from quickplay_sim.views.results import named
from quickplay_sim.views.terms import Terms

GOLFERS_SHOWN = 12
NAMES_SHOWN = 3
_MEASURES = {"sd": "SD of a round"} | {name: f"{name.title()} a round" for name in CLASSES}
SAY_ROUNDS = "A column headed rounds says how many are behind the averages."


def _size(result: CheckResult) -> str:
    difference, (low, high) = result.difference, result.interval
    if abs(difference) < 0.005:
        size = "within 0.005 strokes a round of"
    else:
        size = f"{abs(difference):.2f} strokes a round {'higher' if difference > 0 else 'lower'} than"
    if result.rounds is None:
        basis = "exact"
    else:
        rounds = counted(result.rounds, "round")
        source = f"taking the averages as one event's {rounds}" if result.reference.rounds_assumed else f"from {rounds}"
        basis = f"{LEVEL:.0%} interval {low:+.2f} to {high:+.2f}, {source}"
    return f"Quick Play scores {size} the reference ({basis})."


def why_different(result: CheckResult) -> Iterator[str]:
    judgement, margin = result.judgement, result.margins.round
    if judgement.round_is_out:
        yield f"That is outside the margin of {margin:g}."
    if judgement.flagged_holes:
        yield f"Flagged holes: {listed(judgement.flagged_holes, 18)}."
    if judgement.round_is_out:  # so most golfers and conditions are too, and naming them would tell nothing
        return
    for outside in filter(None, (judgement.golfers_out, judgement.conditions_out)):
        names = list(outside[:NAMES_SHOWN])
        if len(outside) > NAMES_SHOWN:
            names.append(f"and {len(outside) - NAMES_SHOWN} more")
        yield f"Outside the margin of {margin:g}: {'; '.join(names)}."
    if judgement.golfers_together:
        yield f"The golfers, taken together, are outside the margin of {margin:g}, though their misses cancel."


def _of_the_holes(result: CheckResult) -> Iterator[str]:
    within = result.judgement.holes_within
    if result.holes.empty:
        yield "The scores are round totals, so holes cannot be checked."
    elif within is not None and result.verdict != Verdict.DIFFERENT:
        yield f"A hole could still be {within:.2f} out."


def _how_to_narrow(result: CheckResult, terms: Terms) -> str:
    """What the user may know, and the scores do not say."""
    label, sentences = result.reference, []
    if result.verdict == Verdict.EQUIVALENT or result.rounds is None:
        return ""
    if label.taken_as_rolled:
        sentences.append(
            "The scores do not give their conditions, so the interval allows for any that can be rolled. If you know "
            f"them, name them with {terms.condition_arguments}, or give {terms.no_conditions}."
        )
    if result.verdict == Verdict.UNDECIDED and not label.independent:
        sentences.append(f"For rounds of a dice game, which has no other weather, give {terms.switch('independent')}.")
    if label.rounds_assumed:
        sentences.append(SAY_ROUNDS)
    return " ".join(sentences)


def _what_would_decide(result: CheckResult) -> str:
    days = result.judgement.days_needed
    spread = f", over about {days:,} days," if days else ""
    return (
        f"About {result.rounds_needed:,} rounds in all{spread} would decide it at a margin of {result.margins.round:g}."
    )


def summary(result: CheckResult) -> str:
    low, high = result.interval
    match result.judgement.verdict:
        case Verdict.DIFFERENT:
            sentences = ["Different.", _size(result), *why_different(result)]
        case Verdict.EQUIVALENT:
            of_holes = "" if result.holes.empty else ", and no hole is flagged"
            inside = f"That is inside the margin of {result.margins.round:g}{of_holes}."
            sentences = ["Equivalent.", _size(result), inside]
        case Verdict.UNDECIDED:
            ruled_out = f"Differences below {low:+.2f} or above {high:+.2f} strokes a round are ruled out."
            sentences = ["Undecided.", ruled_out, _size(result), _what_would_decide(result)]
    sentences += _of_the_holes(result)
    if result.in_sample:
        sentences.append("This check is in-sample: the course was fitted to these scores.")
    return " ".join(sentences)


def shape_frame(result: CheckResult) -> pd.DataFrame:
    return result.measures.assign(measure=result.measures["measure"].map(_MEASURES))


def about(result: CheckResult) -> dict[str, Any]:
    return named(result.inputs) | {
        "conditions": result.reference.conditions or "as on each scorecard",
        "against": result.reference.name,
        "rounds": result.rounds,
        "margin": result.margins.round,
        "hole_margin": result.margins.hole,
    }


def data(result: CheckResult) -> dict[str, Any]:
    return {
        "verdict": result.verdict,
        "summary": result.summary,
        "difference": result.difference,
        "interval": result.interval,
        "rounds_needed": result.rounds_needed,
        "holes_within": result.holes_within,
        "golfers_out": result.golfers_out,
        "in_sample": result.in_sample,
        "unmatched": result.unmatched,
        "golfers": result.golfers,
        "holes": result.holes,
        "shape": result.shape,
        "by_conditions": result.conditions,
    }


def frame(result: CheckResult) -> pd.DataFrame:
    low, high = result.interval
    parts = {"overall": pd.DataFrame([{"name": "", "difference": result.difference, "low": low, "high": high}])}
    for by, table in (("golfer", result.golfers), ("hole", result.holes), ("conditions", result.conditions)):
        if len(table):
            parts[by] = table.rename(columns={by: "name"}).dropna(axis=1, how="all")
    stacked = pd.concat(parts, names=["by"]).reset_index(level=0).reset_index(drop=True)
    return stacked.assign(verdict=result.verdict)


def _table(result: CheckResult, table: pd.DataFrame, first: Columns, title: str) -> TextTable:
    columns = {
        **first,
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
    if result.rounds is None:
        table = table.drop(columns=["rounds", "low", "high"], errors="ignore").dropna(axis=1, how="all")
    return show(table, columns, title)


def shape(result: CheckResult) -> TextTable:
    return _table(result, result.shape, {"measure": ("", "")}, "Spread and shape")


def holes(result: CheckResult) -> TextTable:
    return _table(result, result.holes.drop(columns="rounds"), {"hole": ("Hole", "d"), "par": ("Par", "d")}, "By hole")


def golfers(result: CheckResult) -> TextTable:
    return _table(result, result.golfers, {"golfer": ("Golfer", "")}, "")


def _furthest_golfers(result: CheckResult, terms: Terms) -> TextTable:
    worst = result.golfers.sort_values("difference", key=abs, ascending=False, kind="stable")
    title = f"By golfer: {np.sqrt((worst['difference'] ** 2).mean()):.3f} root mean square"
    if len(worst) > GOLFERS_SHOWN:
        title += f"; the {GOLFERS_SHOWN} furthest of {len(worst):,} ({terms.whole_table} has all)"
    return _table(result, worst.head(GOLFERS_SHOWN), {"golfer": ("Golfer", "")}, title)


def blocks(result: CheckResult, terms: Terms) -> list[Block]:
    conditions = _table(result, result.conditions, {"conditions": ("Conditions", "")}, "By conditions")
    shown: list[Block] = [
        result.summary,
        _how_to_narrow(result, terms),
        *(table for table in (shape(result), holes(result), conditions) if table.rows),
    ]
    if len(result.golfers):
        shown.append(_furthest_golfers(result, terms))
    return shown
