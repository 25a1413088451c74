"""How golfers score."""

import pandas as pd

from quickplay_sim.domain.conditions import KEYS
from quickplay_sim.domain.distribution import CLASSES, LIKELY
from quickplay_sim.domain.text import counted
from quickplay_sim.scoring.score import SHOT_STATS, ScoreResult
from quickplay_sim.views.blocks import Block, TextTable, formatted, show
from quickplay_sim.views.terms import Terms

_GOLFER = {"golfer": ("Golfer", "")}
_SHARES = {name: (name.title(), ".1%") for name in CLASSES}
_ROUND = {
    "handicap": ("Handicap", ">"),  # only a report has it
    "qp": ("QP", "d"),
    "mean": ("Mean", ".2f"),
    "to_par": ("To par", "+z.2f"),
    "sd": ("SD", ".2f"),
    "best": ("Best", "d"),
    "worst": ("Worst", "d"),
}
_HOLE = {"hole": ("Hole", "d"), "par": ("Par", "d"), "mean": ("Mean", ".3f")}
_SHOTS = {name: (name.title(), ".2f" if name == "putts" else ".1%") for name in SHOT_STATS}


def _best_first(result: ScoreResult) -> pd.DataFrame:
    return result.golfers.sort_values("mean", kind="stable")


def golfers(result: ScoreResult) -> TextTable:
    method = f"{counted(result.rounds, 'round')} a golfer, ± one standard error" if result.rounds else "exact"
    title = f"Par {result.par}; {method}"
    return show(_best_first(result), _GOLFER | _ROUND | _SHARES, title, errors=["mean"], bounds=CLASSES)


def shots(result: ScoreResult) -> TextTable:
    return show(_best_first(result), _GOLFER | _SHOTS, errors=SHOT_STATS)


def _other_errors(result: ScoreResult) -> str:
    def largest(*names: str) -> float:
        return max(result.golfers[f"{name}_se"].max() for name in names)

    ends = largest("best", "worst")
    shares = f"{100 * largest(*CLASSES):.2g} points for a share."
    opening = f"Standard errors are at most {largest('sd'):.2g} for SD"
    if pd.isna(ends):
        return f"{opening}, and {shares} The rounds are too few to judge best and worst."
    return f"{opening}, {ends:.2g} for best and worst, and {shares}"


def _side_by_side(result: ScoreResult) -> TextTable:
    table = result.conditions.fillna(dict.fromkeys(KEYS, "none"))
    table["text"] = [formatted(mean, ".2f", error) for mean, error in zip(table["mean"], table["mean_se"])]
    days = list((table["course_condition"] + ", " + table["wind"]).unique())
    rows = [[*key, *group["text"]] for key, group in table.groupby(["golfer", "rough"], sort=False)]
    title = "Mean round by course condition and wind"
    return TextTable(title, ["Golfer", "Rough", *days], rows, [True, True] + [False] * len(days))


def blocks(result: ScoreResult, terms: Terms) -> list[Block]:
    note = f"Best and worst are the {LIKELY:.0%} and {1 - LIKELY:.0%} points of a round. Shares are of holes."
    shown: list[Block] = [golfers(result), note]
    if result.rounds and result.rounds > 1:
        shown.append(_other_errors(result))
    if "putts" in result.golfers:
        shown.append(shots(result))
    if result.show_holes:
        shown.append(show(result.holes, _GOLFER | _HOLE | _SHARES, "By hole", errors=["mean", *CLASSES]))
    if len(result.conditions):
        shown.append(_side_by_side(result))
    return shown
