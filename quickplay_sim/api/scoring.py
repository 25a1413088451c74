"""How golfers score."""

from concurrent.futures import Executor
from dataclasses import replace
from functools import partial

from quickplay_sim.api.arguments import Running, game_of, simulated
from quickplay_sim.api.reading import CourseLike, GolfersLike, PicksLike, Reading
from quickplay_sim.domain import given
from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.golfers import Names
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS
from quickplay_sim.sampling.runner import Progress
from quickplay_sim.scoring import score as scoring


def score(
    course: CourseLike = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    golfer: Names = None,
    conditions: Conditions = AS_ROLLED,
    game: str = GameName.QUICK_PLAY,
    rounds: int | None = None,
    precision: float | None = None,
    by_hole: bool = False,
    by_conditions: bool = False,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    column: PicksLike = None,
    where: PicksLike = None,
) -> scoring.ScoreResult:
    """Each golfer's scoring on a course, solved exactly or simulated.

    Parameters
    ----------
    course, golfers
        As `load_course` and `load_golfers` take them.
    golfer : str or a collection of str, optional
        Only these golfers of the set.
    conditions : Conditions
        Course condition and wind are rolled unless chosen.
    game : {"quickplay", "shots"}
        Quick Play, or shot by shot: the course's own game if it has a ``shots`` table, or else this project's.
    rounds : int, optional
        Simulate so many rounds for each golfer. Without this or `precision` the result is exact.
    precision : float, optional
        Simulate until every mean has this standard error or less, in strokes. ``about`` has the rounds that it took.
    by_hole : bool
        Show the holes when the result is printed, and make them its ``to_frame()``.
    by_conditions : bool
        Add every combination of conditions. A simulation gives each one `rounds` of its own.
    seed : int, optional
        Repeats a simulation. Without it, a fresh one is drawn and kept in ``about``.
    workers : int, optional
        The cores to use: by default all, up to 16. The result is the same for any number.
    executor : concurrent.futures.Executor, optional
        Runs the simulation in place of those workers.
    progress : callable, optional
        Called with the work done and the work in all.
    column, where : optional
        As for `load_course`.

    Returns
    -------
    ScoreResult
        With the frames ``golfers``, ``holes``, ``distribution``, ``hole_distributions``, ``conditions`` and
        ``condition_effects``.

    Examples
    --------
    >>> exact = qp.score("example", "example", golfer="Tiger Woods")
    >>> exact.golfers[["golfer", "mean", "sd"]].round(2)
            golfer   mean    sd
    0  Tiger Woods  68.68  2.69
    >>> simulated = qp.score("example", "example", golfer="Tiger Woods", rounds=100_000, seed=1)
    >>> simulated.golfers["mean_se"].round(2).tolist()
    [0.01]
    """
    played = game_of(game)
    plan = Running.of(seed, workers, executor, progress).plan("rounds", rounds, precision)
    by_hole = given.truth("by_hole", by_hole)
    by_conditions = given.truth("by_conditions", by_conditions)
    reading = Reading(column, where)
    study = reading.load(course, golfers, golfer, conditions, played).study
    scored = partial(scoring.score, study, played, by_conditions=by_conditions)
    result = simulated(plan, scored, scoring.largest_error) if plan else scored()
    return reading.noted(replace(result, show_holes=by_hole))
