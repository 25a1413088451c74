"""A designed course: what it rests on, and how near its cards come."""

from quickplay_sim.calibrating.design import DesignResult
from quickplay_sim.calibrating.designer import GolfersFrom
from quickplay_sim.views.blocks import Block, show
from quickplay_sim.views.check import why_different
from quickplay_sim.views.terms import Terms
from quickplay_sim.views.written import wrote

_HOLES = {
    "hole": ("Hole", "d"),
    "par": ("Par", "d"),
    "yards": ("Yards", "d"),
    "target": ("Target", ".3f"),
    "mean": ("Mean", ".3f"),
    "rows": ("Rows", "d"),
}
_LETTERS = {"letter": ("Letter", ""), "target": ("Target", "+.2f"), "worth": ("Worth", "+.2f")}


def blocks(result: DesignResult, terms: Terms) -> list[Block]:
    holes = result.holes
    shown: list[Block] = [show(holes, _HOLES)]
    if len(result.letters):
        shown.append(show(result.letters, _LETTERS, "Strokes a round"))
    worst = (holes["mean"] - holes["target"]).abs().max()
    fit = (
        f"{result.course.title}: the field averages {holes['mean'].sum():.2f} on a par of {result.course.par}. Every "
        f"hole is within {worst:.3f} of its target, and golfers' gaps are within {result.gaps_miss:.2f} of theirs "
        f"(root mean square). The verdict is {result.verdict}, in-sample: the cards were made to these very targets."
    )
    rests_on = " ".join(result.rests_on)
    if result.golfers_from is GolfersFrom.ORDER:
        rests_on += f" To keep those of a course of yours, give {terms.argument('like')}."
    if result.golfers_from is GolfersFrom.OWN_GAME and result.check.golfers_out:
        rests_on += f" To fit the golfers' ratings too, give {terms.call('calibrate')} {terms.switch('ratings')}."
    return [*shown, " ".join([fit, *why_different(result.check)]), rests_on, wrote(result.files)]
