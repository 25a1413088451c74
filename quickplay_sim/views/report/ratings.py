"""What a report says of the golfers' QP ratings."""

from dataclasses import replace
from functools import partial

import pandas as pd

from quickplay_sim.checking.compare import CompareResult
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import counted, listed, span_text
from quickplay_sim.views import compare, plots
from quickplay_sim.views.blocks import formatted, show
from quickplay_sim.views.report.pictures import Plot
from quickplay_sim.views.report.sections import MOST_ROWS_DRAWN, Point, Section

MISRATED_NAMED = 10
_COLUMNS = {
    "golfer": ("Golfer", ""),
    "qp": ("QP", "d"),
    "best_qp": ("Best QP", "d"),
    "qp_low": ("Fits from", "d"),
    "qp_high": ("to", "d"),
    "difference": ("Out by", "+z.2f"),
    "misrated": ("", "misrated"),
}


def _is_recorded(golfers: pd.DataFrame) -> bool:
    return bool((golfers["difference_se"] > 0).any())


def _judge(golfers: pd.DataFrame) -> str:
    return "the recorded rounds" if _is_recorded(golfers) else "the shot-by-shot game"


def summary(golfers: pd.DataFrame) -> str:
    """Say in a sentence or two how the ratings fare against the reference."""
    judged = golfers.dropna(subset="misrated")
    misrated = int(judged["misrated"].sum())
    text = "No golfer is shown to be misrated." if _is_recorded(golfers) else "No golfer is misrated."
    if misrated:
        text = f"Another rating fits better for {misrated:,} of {counted(len(judged), 'golfer')}."
    if unfit := judged["golfer"][~judged["fits"]].tolist():
        text += f" No rating fits {listed(unfit, 3)}, so look at the golfer cards too."
    if unseen := len(golfers) - len(judged):
        text += f" There are no rounds to judge {counted(unseen, 'golfer')} by."
    return text


def _opening(golfers: pd.DataFrame, is_flagged: bool) -> str:
    if is_flagged and golfers["misrated"].any():
        return f"{summary(golfers)} Mend the flagged holes before changing a rating, since they move these figures."
    return summary(golfers)


def _misrated_points(golfers: pd.DataFrame) -> list[Point]:
    """Name the misrated golfers who are furthest out, with the ratings that fit them."""
    misrated = golfers[golfers["misrated"].fillna(False)]
    misrated = misrated.sort_values("difference", key=abs, ascending=False, kind="stable")
    points = []
    for row in misrated.head(MISRATED_NAMED).to_dict("records"):
        miss = formatted(abs(row["difference"]), ".2f", row["difference_se"])
        side = "high" if row["difference"] > 0 else "low"
        advice = f"The best rating is {row['best_qp']}."
        if not row["fits"]:
            advice = f"No rating fits, and {row['best_qp']} comes nearest."
        elif row["qp_low"] < row["qp_high"]:
            advice += f" Ratings of {span_text(row['qp_low'], row['qp_high'])} fit."
        points.append(Point(f"{row['golfer']}, rated {row['qp']}, scores {miss} strokes a round too {side}.", [advice]))
    if len(misrated) > MISRATED_NAMED:
        points.append(Point(f"The table marks {len(misrated) - MISRATED_NAMED:,} more as misrated."))
    return points


def _ranges_plot(result: CompareResult) -> Plot:
    judged = result.golfers["misrated"].count()
    caption = "Each card's rating, on a bar of the ratings at which it scores like the reference."
    return Plot(partial(plots.rating_ranges, result), caption, rows=judged if judged <= MOST_ROWS_DRAWN else 0)


def on_one_course(result: CompareResult, highest: int, *, is_flagged: bool) -> Section:
    means = result.by_qp.loc[: max(highest, 2)]
    saved = (means.iloc[0] - means.iloc[-1]).mean()
    if not saved:
        raise InputError("no cell tests these ratings")
    text = f"Going from {means.index[0]} to {means.index[-1]} saves {saved:.2f} strokes a round on average."
    worth_plot = Plot(partial(plots.rating_value, replace(result, by_qp=means)), "What a card scores at other ratings.")
    section = Section("QP ratings", text, result.golfers, compare.golfers(result), [worth_plot])
    if "misrated" not in result.golfers:
        return section
    return section._replace(
        text=f"{_opening(result.golfers, is_flagged)} Ratings are judged by {_judge(result.golfers)}. {text}",
        points=_misrated_points(result.golfers),
        plots=[_ranges_plot(result), worth_plot],
    )


def over_a_set(result: CompareResult, judged_on: str, *, is_flagged: bool) -> Section:
    text = f"{_opening(result.golfers, is_flagged)} Ratings are judged on {judged_on}, by {_judge(result.golfers)}."
    golfers = result.golfers.dropna(subset="misrated").sort_values(
        "difference", key=abs, ascending=False, kind="stable"
    )
    golfers.loc[~golfers["fits"], ["qp_low", "qp_high"]] = pd.NA
    title = "Furthest out first, in strokes a round over the reference"
    if _is_recorded(golfers):
        title += ", ± one standard error"
    table = show(golfers, _COLUMNS, title, errors=["difference"])
    return Section("QP ratings", text, None, table, [_ranges_plot(result)], _misrated_points(result.golfers))
