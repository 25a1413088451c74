"""A designed course: what it rests on, and how near its cards come."""

from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.calibrating.design import DesignResult, GolfersFrom, HolesFrom
from quickplay_sim.views.blocks import Block, show
from quickplay_sim.views.check import why_different
from quickplay_sim.views.terms import COMMAND, Terms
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
_HOLES_REST_ON = {
    HolesFrom.COUNTS: "Each hole scores as its counts do.",
    HolesFrom.AVERAGES: "Each hole's mean is its average, and its scores are spread as on such holes on tour.",
    HolesFrom.YARDS: (
        "Each hole's mean comes from its par and yards in our shot-by-shot game, which knows nothing of its hazards or "
        "greens. Hole averages would do better."
    ),
}


def rests_on(result: DesignResult, terms: Terms) -> list[str]:
    golfers = {
        GolfersFrom.LIKE: f"Golfers keep the gaps, and letters the worth, that they have on {result.like}.",
        GolfersFrom.LONG_GAME: "Golfers differ, and letters count, as in our shot-by-shot game.",
        GolfersFrom.ORDER: (
            f"Golfers differ only by the order of their readings ({result.best} is best) and ratings, and letters "
            f"count as in our shot-by-shot game. To keep those of a course of yours, give {terms.argument('like')}."
        ),
    }
    return [_HOLES_REST_ON[result.holes_from], golfers[result.golfers_from]]


def about(result: DesignResult) -> dict[str, Any]:
    checked = {key: result.check.about[key] for key in ("course", "golfer_set", "conditions")}
    return checked | {
        "title": result.course.title,
        "like": result.like,
        "best": result.best,
        "holes_from": result.holes_from,
        "golfers_from": result.golfers_from,
    }


def data(result: DesignResult) -> dict[str, Any]:
    frames = {"holes": result.holes, "golfers": result.golfers, "letters": result.letters}
    return {"verdict": result.verdict, "rests_on": rests_on(result, COMMAND), **frames, "files": result.files}


def frame(result: DesignResult) -> pd.DataFrame:
    return result.holes


def blocks(result: DesignResult, terms: Terms) -> list[Block]:
    holes, golfers = result.holes, result.golfers
    worst, gaps = (
        (holes["mean"] - holes["target"]).abs().max(),
        np.sqrt(np.mean((golfers["gap"] - golfers["target"]) ** 2)),
    )
    fit = (
        f"{result.course.title}: the field averages {holes['mean'].sum():.2f} on a par of {result.course.par}. Every "
        f"hole is within {worst:.3f} of its target, and golfers' gaps are within {gaps:.2f} of theirs (root mean "
        f"square). The verdict is {result.verdict}, in-sample: the cards were made to these very targets."
    )
    fit = " ".join([fit, *why_different(result.check)])
    letters = [show(result.letters, _LETTERS, "Strokes a round")] if len(result.letters) else []
    return [show(holes, _HOLES), *letters, fit, " ".join(rests_on(result, terms)), wrote(result.files)]
