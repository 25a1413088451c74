"""One look for every plot, set on the axes and never on matplotlib's global state."""

import textwrap
from collections import Counter

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.container import BarContainer
from matplotlib.ticker import MaxNLocator

from quickplay_sim.domain import given
from quickplay_sim.domain.text import printable

# Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9")
BLUE, ORANGE, GREEN, RED, PURPLE, SKY = COLOURS
INK = "#222222"
GREY = "#666666"
PALE = "#e4e4e4"
MARKERS = "osD^vP"  # colour is never the only cue
SIZE = (7.0, 4.0)  # inches
ROW_HEIGHT = 0.19  # inches, for a row that has a name
AROUND_ROWS = 1.3  # inches, for the legend and the axis


def styled(ax: Axes | None, xlabel: str, ylabel: str, grid: str = "y") -> Axes:
    """Return the user's axes, or new ones, labelled and with grid lines on the axes named in `grid`."""
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(figsize=SIZE, layout="constrained")[1]
    given.instance("ax", ax, Axes, "one set of matplotlib axes")
    ax.set_xlabel(xlabel, fontsize=9.5, color=INK)
    ax.set_ylabel(ylabel, fontsize=9.5, color=INK)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(GREY)
    ax.tick_params(labelsize=8.5, color=GREY, labelcolor=INK)
    for axis in grid:
        getattr(ax, f"{axis}axis").grid(color=PALE, linewidth=0.7)
    ax.set_axisbelow(True)
    return ax


def inches(ax: Axes) -> float:
    """Return the width of the figure that the axes are in."""
    return ax.figure.bbox.width / ax.figure.dpi


def room_for_rows(ax: Axes) -> int:
    """Return how many named rows the figure that the axes are in has room for."""
    return max(round((ax.figure.bbox.height / ax.figure.dpi - AROUND_ROWS) / ROW_HEIGHT), 1)


def literal(name: str, width: int = 24) -> str:
    """Return a user's text as a label: wrapped, and never read as mathematics or hidden for a leading underscore."""
    lines = textwrap.wrap(printable(name), width, max_lines=4, placeholder="…")
    label = "\n".join(lines).replace("$", r"\$")
    return f"\u200b{label}" if name.startswith("_") else label


def with_legend(ax: Axes, columns: int = 2) -> Axes:
    """Put the legend above the plot, where it can cover nothing."""
    ncols = columns if inches(ax) > 6 else 1
    spacing = {"borderaxespad": 0.2, "columnspacing": 1.2}
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=ncols, frameon=False, fontsize=8.5, **spacing)
    return ax


def name_rows(ax: Axes, labels: list[str]) -> None:
    ax.set_yticks(range(len(labels)), labels)
    ax.set_ylim(len(labels) - 0.5, -0.5)
    ax.tick_params(axis="y", length=0)


def one_line_each(ax: Axes, names: list[str]) -> list[str]:
    """Return users' names as rows' labels. A long one loses its end, or its middle if another begins as it does."""
    room = int(5.2 * inches(ax))
    beginnings = Counter(name[:room] for name in names)
    labels = []
    for name in names:
        end = name[-room // 2 :] if beginnings[name[:room]] > 1 else ""
        short = name if len(name) <= room + 1 else f"{name[: room - len(end)].rstrip()}…{end}"
        labels.append(literal(short, width=1000))
    return labels


def label_bars(ax: Axes, bars: BarContainer, form: str, padding: int = 3) -> None:
    ax.bar_label(bars, fmt=form, padding=padding, fontsize=8.5, color=INK)


def whole_ticks(axis: Axis, fewest: int = 2) -> None:
    axis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=fewest))


def percent_ticks(axis: Axis) -> None:
    axis.set_major_formatter(lambda share, _: f"{100 * share:.6g}")
