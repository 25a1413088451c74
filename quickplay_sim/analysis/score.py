"""How golfers score on a course, solved or simulated."""

from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.analysis.setup import QUICK_PLAY, SHOTS, Names, Setup, set_up
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain import limits
from quickplay_sim.domain.conditions import AS_ROLLED, KEYS, Combination, Conditions
from quickplay_sim.domain.distribution import CLASSES, Scores
from quickplay_sim.domain.errors import require_whole
from quickplay_sim.domain.text import counted
from quickplay_sim.games.quickplay import simulator as quickplay
from quickplay_sim.games.shots import simulator as shots
from quickplay_sim.results import Result, Shown, View, formatted, show
from quickplay_sim.sampling.dice import settle_seed
from quickplay_sim.sampling.runner import Progress, Runner
from quickplay_sim.tables.charts import load_charts
from quickplay_sim.tables.course import CourseLike
from quickplay_sim.tables.golfers import GolfersLike
from quickplay_sim.tables.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS

LIKELY = 0.05  # the best and worst likely rounds each leave this share beyond them
STATS = ("fairways", "greens", "scrambling", "putts")
_SHARES = {name: (name.title(), ".1%") for name in CLASSES}


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class ScoreResult(Result):
    golfers: pd.DataFrame  # a row for each golfer
    holes: pd.DataFrame  # a row for each golfer and hole
    distribution: pd.DataFrame  # the chance of each round: a row for each score, a column for each golfer
    hole_distributions: pd.DataFrame  # a row for each golfer and hole, a column for each score
    conditions: pd.DataFrame  # a row for each golfer and combination; empty without `by_conditions`
    condition_effects: pd.DataFrame  # what each lettered condition adds to the field's round; likewise
    _by_hole: bool

    def to_frame(self) -> pd.DataFrame:
        return self.conditions if len(self.conditions) else self.holes if self._by_hole else self.golfers

    def _data(self) -> dict[str, Any]:
        golfers, holes = self.golfers.to_dict("records"), self.holes.drop(columns="golfer").to_dict("records")
        conditions, count = self.conditions.to_dict("records"), len(golfers)
        for hole, chances in zip(holes, self.hole_distributions.to_numpy()):
            hole["distribution"] = dist.as_dict(chances)
        for place, golfer in enumerate(golfers):
            chances = self.distribution[golfer["golfer"]]
            golfer["distribution"] = chances[chances > 0].to_dict()
            golfer["holes"] = holes[place * len(holes) // count : (place + 1) * len(holes) // count]
            if conditions:
                each = len(conditions) // count
                golfer["conditions"] = conditions[place * each : (place + 1) * each]
            if "putts" in golfer:
                golfer["stats"] = {name: golfer.pop(name) for name in STATS}
                golfer["stats_se"] = {name: golfer.pop(f"{name}_se") for name in STATS}
        return {"golfers": golfers} | ({"condition_effects": self.condition_effects} if conditions else {})

    def _view(self) -> View:
        rounds, golfers = self.about["rounds"], self.golfers.sort_values("mean", kind="stable")
        method = f"{counted(rounds, 'round')} a golfer, ± one standard error" if rounds else "exact"
        name = {"golfer": ("Golfer", "")}
        columns = {"qp": ("QP", "d"), "mean": ("Mean", ".2f"), "to_par": ("To par", "+z.2f"), "sd": ("SD", ".2f")}
        columns |= {"best": ("Best", "d"), "worst": ("Worst", "d")}
        note = f"Best and worst are the {LIKELY:.0%} and {1 - LIKELY:.0%} points of a round. Shares are of holes."
        view: View = [
            show(golfers, name | columns | _SHARES, f"Par {self.about['par']}; {method}", errors=["mean"]),
            note,
        ]
        if rounds and rounds > 1:
            shares, ends = (golfers[[f"{n}_se" for n in names]].max().max() for names in (CLASSES, ("best", "worst")))
            view.append(
                f"Standard errors are at most {golfers['sd_se'].max():.2g} for SD, {ends:g} for best and worst, "
                f"and {100 * shares:.2g} points for a share."
            )
        if "putts" in golfers:
            stats = {each: (each.title(), ".2f" if each == "putts" else ".1%") for each in STATS}
            view.append(show(golfers, name | stats, errors=STATS))
        if self._by_hole:
            hole = {"hole": ("Hole", "d"), "par": ("Par", "d"), "mean": ("Mean", ".3f")}
            view.append(show(self.holes, name | hole | _SHARES, "By hole", errors=["mean", *CLASSES]))
        return [*view, self._side_by_side()] if len(self.conditions) else view

    def _side_by_side(self) -> Shown:
        frame = self.conditions.fillna(dict.fromkeys(KEYS, "none"))
        frame["day"] = frame["course_condition"] + ", " + frame["wind"]
        frame["text"] = [formatted(mean, ".2f", error) for mean, error in zip(frame["mean"], frame["mean_se"])]
        days = list(frame["day"].unique())
        rows = [[*key, *group["text"]] for key, group in frame.groupby(["golfer", "rough"], sort=False)]
        title = "Mean round by course condition and wind"
        return Shown(title, ["Golfer", "Rough", *days], rows, [True, True] + [False] * len(days))


def _round_columns(rounds: np.ndarray, played: int | None, par: int) -> dict[str, np.ndarray]:
    mean, variance = dist.mean(rounds), dist.variance(rounds)
    columns = {"mean": mean, "mean_se": 0 * mean, "to_par": mean - par, "sd": np.sqrt(variance), "sd_se": 0 * mean}
    if played == 1:
        columns |= {"mean_se": np.nan * mean, "sd_se": np.nan * mean}
    elif played:
        fourth = (rounds * (dist.strokes(rounds) - mean[:, None]) ** 4).sum(axis=1)
        columns["mean_se"] = np.sqrt(variance / (played - 1))
        columns["sd_se"] = np.sqrt(np.abs(fourth - variance**2) / np.maximum(4 * variance * played, 1e-300))
    for name, share in (("best", LIKELY), ("worst", 1 - LIKELY)):
        step = float(dist.share_error(np.array(share), played))
        high, low = (dist.quantile(rounds, min(share + step, 1)), dist.quantile(rounds, max(share - step, 1e-9)))
        columns |= {name: dist.quantile(rounds, share), f"{name}_se": (high - low) / 2}
    return columns


def _share_columns(scores: Scores, pars: np.ndarray) -> dict[str, np.ndarray]:
    columns = {}
    for name, shares in zip(CLASSES, np.moveaxis(dist.by_class(scores.holes, pars), -1, 0)):
        columns[name] = scores.mixed(shares).mean(axis=1)
        columns[f"{name}_se"] = scores.error(shares, shares) / len(pars)
    return columns


def _stat_columns(scores: Scores, pars: np.ndarray) -> dict[str, np.ndarray]:
    if scores.stats is None:
        return {}
    fairways, greens, saves, putts, putts_squared = np.moveaxis(scores.stats, -1, 0)

    def total(values: np.ndarray) -> np.ndarray:
        return scores.mixed(values).sum(axis=1)

    drives, missed = (pars > 3).sum() or np.nan, total(1 - greens)
    missed = np.where(missed > 0, missed, np.nan)
    # A ratio's error is that of its numerator less the ratio times its denominator.
    ratio = np.nan_to_num(total(saves) / missed)[:, None, None]
    residual, squared = saves - ratio * (1 - greens), saves * (1 - 2 * ratio) + ratio**2 * (1 - greens)
    return {
        "fairways": total(fairways) / drives,
        "fairways_se": scores.error(fairways, fairways) / drives,
        "greens": total(greens) / len(pars),
        "greens_se": scores.error(greens, greens) / len(pars),
        "scrambling": total(saves) / missed,
        "scrambling_se": scores.error(residual, squared) / missed,
        "putts": total(putts),
        "putts_se": scores.error(putts, putts_squared),
    }


def _hole_frame(setup: Setup, holes: np.ndarray, played: int | None) -> pd.DataFrame:
    course, count = setup.course, len(setup.golfers)
    error = np.sqrt(dist.variance(holes) / ((played - 1) or np.nan)) if played else np.zeros(holes.shape[:2])
    columns = {
        "golfer": np.repeat(setup.golfers.names, len(course.holes)),
        "hole": np.tile(course.numbers, count),
        "par": np.tile(course.pars, count),
        "mean": dist.mean(holes).ravel(),
        "mean_se": error.ravel(),
    }
    for name, shares in zip(CLASSES, dist.by_class(holes, course.pars).reshape(-1, len(CLASSES)).T):
        columns |= {name: shares, f"{name}_se": dist.share_error(shares, played)}
    return pd.DataFrame(columns)


def _scores(
    setup: Setup, chances: Mapping[Combination, float], rounds: int | None, seed: int, runner: Runner
) -> Scores:
    if rounds is None:
        return setup.solve(chances)
    if setup.game == SHOTS:
        return shots.simulate(setup.course.holes, setup.golfers, chances, load_charts(), rounds, seed, runner)
    return quickplay.simulate(setup.course, setup.golfers, chances, rounds, seed, runner)


def _conditions_frame(setup: Setup, rounds: int | None, seed: int, runner: Runner) -> pd.DataFrame:
    frames = []
    for combination, chance in setup.chances(every=True).items():
        totals = _scores(setup, {combination: 1.0}, rounds, seed, runner).rounds[:, 0]
        columns = _round_columns(totals, rounds, setup.course.par)
        frames.append(pd.DataFrame({"golfer": setup.golfers.names, **combination.names, "chance": chance, **columns}))
    return pd.concat(frames).sort_index(kind="stable").reset_index(drop=True)


def _effects(setup: Setup, frame: pd.DataFrame) -> pd.DataFrame:
    """Each condition less the one of its kind with no letter (or else the first), averaged over the other kinds."""
    combinations, rows = list(setup.chances(every=True)), []
    means, errors = (frame[column].to_numpy().reshape(-1, len(combinations)) for column in ("mean", "mean_se"))
    for place, kind in enumerate(KEYS):
        parts = [each.parts[place] for each in combinations]
        base = next((part for part in parts if not (part and part.letter)), parts[0])
        for part in filter(None, dict.fromkeys(parts)):
            if part.letter and part != base:
                weights = np.array([(each == part) - (each == base) for each in parts]) / parts.count(part) / len(means)
                rows.append((kind, part.name, (means @ weights).sum(), np.sqrt((errors**2 @ weights**2).sum())))
    return pd.DataFrame(rows, columns=["kind", "condition", "effect", "effect_se"])


def score(
    course: CourseLike = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    golfer: Names = None,
    conditions: Conditions = AS_ROLLED,
    game: str = QUICK_PLAY,
    rounds: int | None = None,
    by_hole: bool = False,
    by_conditions: bool = False,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> ScoreResult:
    """Each golfer's scoring: exact, or simulated if `rounds` (a golfer) is given.

    `by_hole` shows the holes too. `by_conditions` adds every combination of conditions, each with `rounds` of its own.
    """
    if rounds is not None:
        require_whole("rounds", rounds, 1, limits.TRIALS)
    setup = set_up(course, golfers, golfer, conditions, game)
    seed, runner = settle_seed(seed), Runner(workers, executor, progress)
    scores = _scores(setup, setup.chances(), rounds, seed, runner)

    names, pars = setup.golfers.names, setup.course.pars
    totals, holes = scores.mixed(scores.rounds), scores.mixed(scores.holes)
    columns = (
        _round_columns(totals, rounds, setup.course.par) | _share_columns(scores, pars) | _stat_columns(scores, pars)
    )
    distribution = pd.DataFrame(totals.T, columns=names).rename_axis("strokes")
    every = _conditions_frame(setup, rounds, seed, runner) if by_conditions else pd.DataFrame()
    hole_index = pd.MultiIndex.from_product([names, setup.course.numbers], names=["golfer", "hole"])
    return ScoreResult(
        about=setup.about | {"par": setup.course.par, "rounds": rounds, "seed": seed if rounds else None},
        warnings=setup.warnings,
        golfers=pd.DataFrame({"golfer": names, "qp": setup.golfers.ratings, **columns}),
        holes=_hole_frame(setup, holes, rounds),
        distribution=distribution[totals.any(axis=0)],
        hole_distributions=pd.DataFrame(holes.reshape(len(hole_index), -1), hole_index).rename_axis(columns="strokes"),
        conditions=every,
        condition_effects=_effects(setup, every) if by_conditions else pd.DataFrame(),
        _by_hole=by_hole,
    )
