"""Plots of several courses side by side."""

from matplotlib.axes import Axes

from quickplay_sim.checking.check_set import CheckSetResult
from quickplay_sim.checking.compare_set import CompareSetResult
from quickplay_sim.domain.choices import Verdict
from quickplay_sim.views import style
from quickplay_sim.views.plots.plotted import require
from quickplay_sim.views.style import BLUE, GREY, ORANGE, PALE, RED, styled

_LOOKS = {
    Verdict.DIFFERENT: (RED, "D", "Needs work"),
    Verdict.UNDECIDED: (ORANGE, "s", "Undecided"),
    Verdict.EQUIVALENT: (BLUE, "o", "Equivalent"),
}


def _name_courses(ax: Axes, names: list[str], first: str) -> int:
    """Name the rows that there is room for, say so if that is not all, and return how many it is."""
    rows = min(len(names), style.room_for_rows(ax))
    style.name_rows(ax, style.one_line_each(ax, names[:rows]))
    if rows < len(names):
        ax.set_ylabel(f"The {rows} {first} of {len(names):,} courses")
    return rows


def course_differences(result: CheckSetResult, ax: Axes | None = None) -> Axes:
    """Plot Quick Play less the reference on each course, worst first, with 90% intervals where it is recorded.

    Parameters
    ----------
    result : CheckSetResult
        As many courses are drawn as the figure is tall enough for.
    ax : Axes, optional
        Where to draw: by default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = qp.plots.course_differences(qp.check(["pinehurst", "augusta"], golfer="Tom Kim"))
    >>> len(ax.get_yticks())
    2
    """
    require(result, CheckSetResult)
    ax = styled(ax, "Difference (strokes a round)", "", "y")
    courses = result.courses.head(_name_courses(ax, list(result.checks), "worst"))
    margin = result.about["margin"]
    ax.axvspan(-margin, margin, color=PALE, linewidth=0, label=f"Within {margin:g} strokes")
    ax.axvline(0, color=GREY, linewidth=0.8)
    for verdict, (colour, marker, label) in _LOOKS.items():
        some = courses[courses["verdict"] == verdict]
        if len(some):
            errors = some["high"] - some["difference"] if some["rounds"].notna().any() else None
            ax.errorbar(
                some["difference"], some.index, xerr=errors, fmt=marker, markersize=5, color=colour, label=label
            )
    reach = 1.15 * max(1.5 * margin, courses[["low", "high"]].abs().max().max())
    ax.set_xlim(-reach, reach)
    return style.with_legend(ax)


def course_difficulty(result: CompareSetResult, ax: Axes | None = None) -> Axes:
    """Plot the field's mean round to par on each course, hardest first.

    Parameters
    ----------
    result : CompareSetResult
        As many courses are drawn as the figure is tall enough for.
    ax : Axes, optional
        Where to draw: by default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = qp.plots.course_difficulty(qp.compare(["example", "pinehurst"], "example"))
    >>> ax.get_xlabel()
    'Mean to par (strokes)'
    """
    require(result, CompareSetResult)
    ax = styled(ax, "Mean to par (strokes)", "", "x")
    courses = result.courses.set_index("course")
    to_par = (courses["field_mean"] - courses["par"]).sort_values(ascending=False, kind="stable")
    rows = _name_courses(ax, list(to_par.index), "hardest")
    style.label_bars(ax, ax.barh(range(rows), to_par.head(rows), 0.7, color=BLUE), "{:+z.1f}")
    ax.axvline(0, color=GREY, linewidth=0.8)
    ax.margins(x=0.25)
    return ax
