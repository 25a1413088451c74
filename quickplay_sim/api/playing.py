"""Playing a hole or a round."""

from quickplay_sim.api.arguments import game_of
from quickplay_sim.api.reading import CourseLike, GolfersLike, PicksLike, Reading
from quickplay_sim.contests import rounds
from quickplay_sim.contests.field import Field
from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.dice import ThrownDice, ThrowsLike
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS
from quickplay_sim.sampling.dice import settle_seed


def play(
    course: CourseLike = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    golfer: str,
    hole: int | None = None,
    dice: ThrowsLike | None = None,
    conditions: Conditions = AS_ROLLED,
    game: str = GameName.QUICK_PLAY,
    seed: int | None = None,
    column: PicksLike = None,
    where: PicksLike = None,
) -> rounds.PlayResult:
    """Play one hole or a round, and tell every throw.

    Parameters
    ----------
    course, golfers
        As `load_course` and `load_golfers` take them.
    golfer : str
        Who plays.
    hole : int, optional
        Play only this hole.
    dice : collection of throws, optional
        Your own, in order, with any re-rolls: ``"5-3-6"`` or ``(5, 3, 6)``.
    conditions : Conditions
        Course condition and wind are rolled unless chosen. With `dice`, only those chosen are in effect.
    game : {"quickplay", "shots"}
        Quick Play, or shot by shot: the course's own game if it has a ``shots`` table, or else this project's.
    seed : int, optional
        Repeats a round that is played without `dice`.
    column, where : optional
        As for `load_course`.

    Returns
    -------
    PlayResult
        With ``total``, and the frames ``holes`` and ``strokes``.

    Examples
    --------
    >>> played = qp.play("example", "example", golfer="Tiger Woods", hole=1, dice=["5-3-6"])
    >>> played.holes[["roll", "column", "reading", "cell", "score"]]
       roll column  reading cell  score
    0    53      P       15    4      4
    """
    played = game_of(game)
    seed = settle_seed(seed)
    reading = Reading(column, where)
    study = reading.load(course, golfers, golfer, conditions, played).study
    holes = study.course.holes if hole is None else [study.course.hole(hole)]
    return reading.noted(rounds.play(Field(study, played), holes, seed, None if dice is None else ThrownDice(dice)))
