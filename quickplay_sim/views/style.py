"""One look for every plot, set on the axes and never on matplotlib's global state."""

import textwrap

from matplotlib.axes import Axes

from quickplay_sim.domain.text import printable

# Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
BLUE, ORANGE, GREEN, RED, PURPLE, SKY = COLOURS = ("#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9")
INK, GREY, PALE = "#222222", "#666666", "#e4e4e4"
MARKERS = "osD^vP"  # colour is never the only cue
SIZE = (7.0, 4.0)  # inches


def styled(ax: Axes | None, xlabel: str, ylabel: str, grid: str = "y") -> Axes:
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(figsize=SIZE, layout="constrained")[1]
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
    """The width of the figure that the axes are in."""
    return ax.figure.bbox.width / ax.figure.dpi


def literal(name: str, width: int = 24) -> str:
    """A user's text as a label: wrapped, and never read as mathematics or hidden for a leading underscore."""
    lines = textwrap.wrap(printable(name), width, max_lines=4, placeholder="…")
    label = "\n".join(lines).replace("$", r"\$")
    return f"\u200b{label}" if name.startswith("_") else label


def legend(ax: Axes, columns: int = 2) -> None:
    """Above the plot, where it can cover nothing."""
    ax.legend(
        loc="lower left",
        bbox_to_anchor=(0, 1),
        ncols=columns if inches(ax) > 6 else 1,
        frameon=False,
        fontsize=8.5,
        borderaxespad=0.2,
        columnspacing=1.2,
    )


def name_rows(ax: Axes, labels: list[str]) -> None:
    ax.set_yticks(range(len(labels)), labels)
    ax.set_ylim(len(labels) - 0.5, -0.5)
    ax.tick_params(axis="y", length=0)
