"""The wording of golfers side by side over several courses."""

import pandas as pd

from quickplay_sim.checking.compare_set import CompareSetResult
from quickplay_sim.domain.text import listed
from quickplay_sim.views import compare
from quickplay_sim.views.blocks import Block, TextTable, show
from quickplay_sim.views.terms import Terms

LEAST_SUIT = 0.1  # strokes a round. A course that matters less to a golfer is not named.
_GOLFERS = {
    "rank": ("", "d"),
    "golfer": ("Golfer", ""),
    "qp": ("QP", "d"),
    "mean": ("Mean", ".2f"),
    "to_par": ("To par", "+z.2f"),
    "gap": ("Behind", "+z.2f"),
    "best_qp": ("Best QP", ".0f"),
    "range": ("Fits", ">"),
    "misrated": ("", "misrated"),
    "best": ("Best course", ""),
    "worst": ("Worst course", ""),
}


def _range(low: int, high: int, fits: bool) -> str:
    if pd.isna(low):
        return ""
    if not fits:
        return "none"
    return str(low) if low == high else f"{low}-{high}"


def _suit(course: str, strokes: float) -> str:
    return f"{strokes:+.2f} {course}" if abs(strokes) >= LEAST_SUIT else ""


def golfers(result: CompareSetResult) -> TextTable:
    frame = result.golfers.copy()
    if "qp_low" in frame:
        frame["range"] = list(map(_range, frame["qp_low"], frame["qp_high"], frame["fits"]))
    for end in ("best", "worst"):
        if any(named := list(map(_suit, frame[f"{end}_course"], frame[f"{end}_by"]))):
            frame[end] = named
    per = "round" if result.courses["holes"].nunique() == 1 else f"{result.holes} holes"
    return show(frame, _GOLFERS, f"Ranked by mean strokes per {per} over {len(result.courses)} courses; exact")


def suits_note(result: CompareSetResult) -> str:
    if (result.suits.abs() < LEAST_SUIT).all(axis=None):
        return f"No course moves any golfer's usual gap from the field by as much as {LEAST_SUIT} strokes."
    return (
        "A best or worst course shows how far the golfer's gap from the field there is from their usual gap, in "
        f"strokes. One that is under {LEAST_SUIT} is left blank."
    )


def _ratings_note(result: CompareSetResult) -> str:
    if "qp_low" not in result.golfers:
        return ""
    note = "Fits is the range of ratings that match the reference over all the courses together."
    if unjudged := result.courses.query("not judged")["course"].tolist():
        note += f" That leaves out {listed(unjudged, 3)}, where there is no reference."
    return note


def _by_course(result: CompareSetResult) -> TextTable:
    means = {str(place): (name, ".2f") for place, name in enumerate(result.by_course.index)}
    table = result.courses.join(result.by_course.T.set_axis(list(means), axis=1), on="course")
    columns = {"course": ("Course", ""), "holes": ("Holes", "d"), "par": ("Par", "d"), "field_mean": ("Field", ".2f")}
    return show(table, columns | means, "Mean round on each course")


def blocks(result: CompareSetResult, terms: Terms) -> list[Block]:
    by_course: Block = f"{terms.whole_table} has each golfer's mean on each course."
    if len(result.golfers) <= compare.SIDE_BY_SIDE:
        by_course = _by_course(result)
    pairs = compare.pairs(result, terms, "Head to head over one round, on a course drawn at random")
    return [golfers(result), _ratings_note(result), suits_note(result), by_course, pairs]
