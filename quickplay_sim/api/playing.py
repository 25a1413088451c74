"""Playing a round, and pricing or playing a match."""

from collections.abc import Iterable

from quickplay_sim.api.arguments import game_of
from quickplay_sim.api.fields import field_of
from quickplay_sim.api.reading import CourseLike, GolfersLike, PicksLike, Reading
from quickplay_sim.contests import matches, rounds
from quickplay_sim.contests.field import Field
from quickplay_sim.domain import given
from quickplay_sim.domain.choices import GameName, Ties
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.dice import ThrownDice, ThrowsLike
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.golfers import Names
from quickplay_sim.domain.prices import prices_of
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


def match(
    course: CourseLike = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    golfer: Iterable[str],
    match_play: bool = False,
    ties: str | None = None,
    price: Iterable[str | float] | str | float = (),
    play: bool = False,
    conditions: Conditions = AS_ROLLED,
    game: str = GameName.QUICK_PLAY,
    shots: Names = None,
    seed: int | None = None,
    column: PicksLike = None,
    where: PicksLike = None,
) -> matches.MatchResult:
    """Price a two-ball, a three-ball or match play over one round, exactly.

    Parameters
    ----------
    course, golfers
        As `load_course` and `load_golfers` take them.
    golfer : collection of str
        Two golfers, or three for a three-ball.
    match_play : bool
        Count holes won, and not strokes.
    ties : {"push", "dead-heat", "lose", "extra-holes"}, optional
        By default push for two golfers, and dead-heat for three. Extra holes are for match play.
    price : odds, or a collection of them
        For the golfers in order: decimal (``2.5``), American (``"+150"``) or fractional (``"3/2"``). Whole
        numbers of 100 or more are American if another price plainly is, as in ``[-150, 150]``.
    play : bool
        Also play one match at match play, hole by hole.
    conditions : Conditions
        The same for every golfer. Course condition and wind are rolled unless chosen.
    game : {"quickplay", "shots"}
        Quick Play, or shot by shot: the course's own game if it has a ``shots`` table, or else this project's.
    shots : str or a collection of str, optional
        Golfers who play shot by shot while the others Quick Play.
    seed : int, optional
        Repeats the match that is played.
    column, where : optional
        As for `load_course`.

    Returns
    -------
    MatchResult
        With the frames ``golfers``, ``margins`` and ``holes``, and the ``result`` of a match that was played.

    Examples
    --------
    >>> bet = qp.match("example", "example", golfer=["Tiger Woods", "Troy Merritt"], price=["1/4", "4/1"])
    >>> bet.golfers[["golfer", "win", "ev"]].round(2)
             golfer   win    ev
    0   Tiger Woods  0.77  0.04
    1  Troy Merritt  0.15 -0.16
    """
    names = given.several(golfer)
    play = given.truth("play", play)
    seed = settle_seed(seed)
    if not names:
        raise InputError("a match takes two or three golfers", advice=Advice.NAME_GOLFERS)
    prices = prices_of(given.several(price))
    played = game_of(game)
    reading = Reading(column, where)
    study, whole_set = reading.load(course, golfers, names, conditions, played)
    field = field_of(study, whole_set, played, shots)
    size = len(field.golfers)
    bet = matches.MatchBet(
        size,
        match_play=given.truth("match_play", match_play) or play,
        ties=matches.usual_ties(size) if ties is None else given.choice("the rule for ties", ties, Ties),
        prices=prices,
    )
    return reading.noted(matches.match(field, bet, seed if play else None))
