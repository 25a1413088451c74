"""Does Quick Play score like its reference?"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.analysis.differences import Differences, compared, differences
from quickplay_sim.analysis.intervals import LEVEL, Z
from quickplay_sim.analysis.references import Reference, reference_for
from quickplay_sim.analysis.setup import Names, Setup, set_up
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import require_between
from quickplay_sim.domain.text import counted, listed
from quickplay_sim.games.quickplay.solver import solve
from quickplay_sim.results import Result, Shown, View, show
from quickplay_sim.tables.course import CourseLike
from quickplay_sim.tables.golfers import GolfersLike, load_golfers
from quickplay_sim.tables.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS, PathLike

EQUIVALENT, DIFFERENT, UNDECIDED = "equivalent", "different", "undecided"
MARGIN, HOLE_MARGIN = 0.5, 0.05
GOLFERS_SHOWN = 12
POWER_Z = 1.2816  # `rounds_needed` decides four times in five


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class CheckResult(Result):
    """Every difference is Quick Play less the reference, and every interval is 90%."""

    verdict: str
    summary: str  # the verdict in plain words
    difference: float
    interval: tuple[float, float]
    rounds_needed: int | None  # in all, to settle an undecided verdict
    in_sample: bool
    unmatched: tuple[str, ...]  # names on the scorecards that have no card
    golfers: pd.DataFrame
    holes: pd.DataFrame
    conditions: pd.DataFrame
    shape: pd.DataFrame  # the spread of rounds, and the share of each class of score
    distribution: pd.DataFrame  # of rounds, in both

    def to_frame(self) -> pd.DataFrame:
        overall = {"difference": self.difference, "low": self.interval[0], "high": self.interval[1]}
        parts = {"overall": pd.DataFrame([{"name": "", **overall}])}
        for by, frame in (("golfer", self.golfers), ("hole", self.holes), ("conditions", self.conditions)):
            if len(frame):
                parts[by] = frame.rename(columns={by: "name"}).dropna(axis=1, how="all")
        return pd.concat(parts, names=["by"]).reset_index(level=0).reset_index(drop=True).assign(verdict=self.verdict)

    def _data(self) -> dict[str, Any]:
        keys = "verdict summary difference interval rounds_needed in_sample unmatched golfers holes conditions shape"
        data = {key: getattr(self, key) for key in keys.split()}
        return data | {"by_conditions": data.pop("conditions")}

    def _table(self, frame: pd.DataFrame, first: dict[str, tuple[str, str]], title: str) -> Shown:
        exact = self.about["rounds"] is None
        columns = first | ({} if exact or "hole" in first else {"rounds": ("Rounds", ",d")})
        columns |= {"quick_play": ("Quick Play", ".3f"), "reference": ("Reference", ".3f")}
        columns |= {"difference": ("Difference", "+z.3f")}
        columns |= {} if exact else {"low": ("90% from", "+z.3f"), "high": ("to", "+z.3f")}
        columns |= {"quick_play_sd": ("QP SD", ".2f"), "reference_sd": ("Ref. SD", ".2f")}
        columns |= {"total_variation": ("Shape gap", ".3f"), "flagged": ("", "flagged")}
        return show(frame, columns, title)

    def _view(self) -> View:
        view: View = [
            self.summary,
            self._table(self.shape, {"measure": ("", "")}, "Spread and shape"),
            self._table(self.holes, {"hole": ("Hole", "d"), "par": ("Par", "d")}, "By hole"),
            self._table(self.conditions, {"conditions": ("Conditions", "")}, "By conditions"),
        ]
        if len(self.golfers):
            worst = self.golfers.sort_values("difference", key=abs, ascending=False, kind="stable")
            title = f"By golfer: {np.sqrt((worst['difference'] ** 2).mean()):.3f} root mean square"
            if len(worst) > GOLFERS_SHOWN:
                title += f"; the {GOLFERS_SHOWN} furthest of {len(worst):,} (--format csv has all)"
            view.append(self._table(worst.head(GOLFERS_SHOWN), {"golfer": ("Golfer", "")}, title))
        return view


def _shape(
    course: Course, ours: np.ndarray, totals: np.ndarray, reference: Reference, found: Differences
) -> pd.DataFrame:
    """Intervals here treat the rounds as independent."""
    played, rows = None if reference.played is None else reference.played.mean(), []
    if found.totals is not None and played != 1:
        sd = np.sqrt(dist.variance(found.totals) * (played / (played - 1) if played else 1))
        half = Z * sd / np.sqrt(2 * (played - 1)) if played else 0.0
        rows.append({"measure": "SD of a round"} | compared(None, np.sqrt(dist.variance(totals)), sd, half))
    shares = (dist.by_class(holes, course.pars).T for holes in (ours, reference.holes))
    for name, quick, theirs in zip(dist.CLASSES, *shares):
        variance = max((quick * (1 - quick)).sum(), (theirs * (1 - theirs)).sum(), 0)
        half = Z * np.sqrt(variance / played) if played else 0.0
        rows.append({"measure": f"{name.title()} a round"} | compared(None, quick.sum(), theirs.sum(), half))
    return pd.DataFrame(rows).drop(columns="rounds")


def _rounds_needed(difference: float, half: float, margin: float, played: int) -> int:
    """If the cards may be right, enough to show that they are; otherwise, enough to place the difference seen."""
    room = margin if abs(difference) <= half else max(abs(abs(difference) - margin), margin / 10)
    needed = max(played * (half * (Z + POWER_Z) / Z / room) ** 2, 1.5 * played)
    step = 10 ** max(math.floor(math.log10(needed)) - 1, 0)
    return math.ceil(needed / step) * step


def _judge(
    difference: float, found: Differences, flagged: list[int], margin: float, played: int | None
) -> tuple[str, str, int | None]:
    low, high = difference - found.half_width, difference + found.half_width
    size = (
        f"Quick Play scores {abs(difference):.2f} strokes a round {'higher' if difference > 0 else 'lower'} than the "
        "reference"
    )
    if abs(difference) < 0.005:
        size = "Quick Play scores within 0.005 strokes a round of the reference"
    size += (
        " (exact)."
        if played is None
        else f" ({LEVEL:.0%} interval {low:+.2f} to {high:+.2f}, from {counted(played, 'round')})."
    )
    causes = [f"Flagged holes: {listed(flagged, 18)}."] * bool(flagged)
    if low > margin or high < -margin:
        causes.insert(0, f"That is outside the margin of {margin:g}.")
    elif played is None:
        for kind, frame in (("golfer", found.golfers), ("conditions", found.conditions)):
            if outside := frame[kind][frame["difference"].abs() > margin].tolist():
                causes.append(
                    f"Outside the margin of {margin:g}: {'; '.join(outside[:3])}"
                    + (f"; and {len(outside) - 3} more." if outside[3:] else ".")
                )
    if causes:
        return DIFFERENT, f"Different. {size} {' '.join(causes)}", None
    if played is None or (-margin <= low and high <= margin):
        return (
            EQUIVALENT,
            f"Equivalent. {size} That is inside the margin of {margin:g}, and no hole is flagged.",
            None,
        )
    needed = _rounds_needed(difference, found.half_width, margin, played)
    spread = (
        f", over about {math.ceil(needed * found.days / played):,} days,"
        if found.days and 1 < found.days < played / 2
        else ""
    )
    summary = (
        f"Undecided. Differences below {low:+.2f} or above {high:+.2f} strokes a round are ruled out. {size} "
        f"About {needed:,} rounds in all{spread} would decide it at a margin of {margin:g}."
    )
    return UNDECIDED, summary, needed


def _notes(course: Course, reference: Reference, found: Differences) -> tuple[list[str], bool]:
    notes = list(reference.warnings)
    if reference.counts:
        notes.append(
            "Counts cannot show what one day's rounds share, such as weather and pins, so these intervals are too "
            "narrow for real golf."
        )
    elif found.days == 1 and reference.played is not None and reference.played[0] > 1:
        notes.append("All the rounds are of one day, so the intervals cannot allow for its weather and pins.")
    elif found.days is not None and 1 < found.days < 4:
        notes.append(
            f"Intervals from only {found.days} days are wide. For rounds of a dice game, which share no weather, "
            "give --independent."
        )
    parts = [source.part for source in course.sources if source.fingerprint == reference.fingerprint]
    if parts:
        notes.append(
            f"In-sample: these are the scores behind the course's {' and '.join(parts)}, so agreement proves little."
        )
    return notes, bool(parts)


def check_against(
    setup: Setup,
    reference: Reference,
    margin: float = MARGIN,
    hole_margin: float = HOLE_MARGIN,
    independent: bool = False,
) -> CheckResult:
    course, quick = setup.course, solve(setup.course, reference.golfers, reference.chances)
    found = differences(quick, reference, setup.about["conditions"], independent)
    ours, totals = reference.pooled(quick.holes), reference.pooled(quick.rounds)
    played = None if reference.played is None else round(reference.played.mean())

    holes = pd.DataFrame(
        {"hole": course.numbers, "par": course.pars}
        | compared(reference.played, dist.mean(ours), dist.mean(reference.holes), found.hole_half_widths)
    )
    holes["quick_play_sd"], holes["reference_sd"] = (np.sqrt(dist.variance(each)) for each in (ours, reference.holes))
    holes["total_variation"] = dist.total_variation(
        *(dist.by_class(each, course.pars) for each in (ours, reference.holes))
    )
    holes["flagged"] = holes["difference"].abs() > np.maximum(hole_margin, found.hole_thresholds)

    difference = float(holes["difference"].sum())
    verdict, summary, needed = _judge(difference, found, holes["hole"][holes["flagged"]].tolist(), margin, played)
    notes, in_sample = _notes(course, reference, found)
    both = dist.aligned(totals, *([] if found.totals is None else [found.totals]))
    distribution = pd.DataFrame(dict(zip(("quick_play", "reference"), both))).rename_axis("strokes")
    about = setup.about | {"against": reference.name, "rounds": played, "margin": margin, "hole_margin": hole_margin}
    if reference.rounds:
        names = reference.rounds.setting_names
        about["conditions"] = names[0] if len(names) == 1 else "as on each scorecard"
    return CheckResult(
        about=about,
        warnings=tuple(notes),
        verdict=verdict,
        summary=summary + " This check is in-sample." * in_sample,
        difference=difference,
        interval=(difference - found.half_width, difference + found.half_width),
        rounds_needed=needed,
        in_sample=in_sample,
        unmatched=reference.unmatched,
        golfers=found.golfers,
        holes=holes,
        conditions=found.conditions,
        shape=_shape(course, ours, totals, reference, found),
        distribution=distribution[distribution.any(axis=1)],
    )


def check(
    course: CourseLike = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    against: PathLike | None = None,
    golfer: Names = None,
    conditions: Conditions = AS_ROLLED,
    margin: float = MARGIN,
    hole_margin: float = HOLE_MARGIN,
    field_strength: float = 0.0,
    independent: bool = False,
) -> CheckResult:
    """Compare Quick Play with the shot-by-shot game, or with the scorecards or hole scores in `against`.

    `independent` says that rounds of one day share nothing, as in a dice game.
    """
    require_between("the margin", margin, 0)
    if hole_margin:
        require_between("the hole margin", hole_margin, 0)
    whole_set = load_golfers(golfers)
    setup = set_up(course, whole_set, golfer, conditions)
    reference = reference_for(setup, against, whole_set, field_strength)
    return check_against(setup, reference, margin, hole_margin, independent)
