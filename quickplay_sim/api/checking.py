"""Checking Quick Play against a reference, and comparing golfers."""

from quickplay_sim.api.arguments import CourseLike, GolfersLike, field_strength_of, game_of, load, long_game
from quickplay_sim.api.references import reference_of
from quickplay_sim.checking import check as checking
from quickplay_sim.checking import compare as comparing
from quickplay_sim.checking.verdict import Margins
from quickplay_sim.domain import given
from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.golfers import Names
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.tables.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS
from quickplay_sim.tables.sources import TableLike


def check(
    course: CourseLike = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    against: TableLike | None = None,
    golfer: Names = None,
    conditions: Conditions = AS_ROLLED,
    margin: float = Margins.round,
    hole_margin: float = Margins.hole,
    field_strength: float = 0.0,
    independent: bool = False,
) -> checking.CheckResult:
    """Does Quick Play score like recorded rounds, or like the shot-by-shot game?

    Parameters
    ----------
    course, golfers
        As `load_course` and `load_golfers` take them.
    against : path or DataFrame, optional
        Scorecards, or counts of each hole's scores. Without it, the reference is this project's shot-by-shot game.
    golfer : str or a collection of str, optional
        Only these golfers of the set.
    conditions : Conditions
        For recorded scores, what they were made under wherever they do not say.
    margin, hole_margin : float
        The differences that matter, in strokes a round and strokes a hole.
    field_strength : float
        For counts: how many strokes a round better the recorded field was than `golfers`.
    independent : bool
        Rounds of one day share no weather, as in a dice game.

    Returns
    -------
    CheckResult
        With ``verdict``, ``summary``, ``difference`` and ``interval``, and the frames ``golfers``, ``holes``,
        ``conditions``, ``shape`` and ``distribution``.

    Examples
    --------
    >>> played = qp.tournament("example", "example", cut=0, seed=4).scorecards
    >>> harder = qp.load_course("example").with_cells("3:W:1-36=7")
    >>> result = qp.check(harder, "example", against=played, independent=True)
    >>> result.verdict, result.holes.query("flagged")["hole"].tolist()
    ('different', [3])
    """
    no_margin = given.as_whole(hole_margin) == 0
    margins = Margins(
        given.number("the margin", margin, 0), 0.0 if no_margin else given.number("the hole margin", hole_margin, 0)
    )
    strength, independent = field_strength_of(field_strength), given.truth("independent", independent)
    loaded = load(course, golfers, golfer, conditions)
    loaded.study.require_playable(QUICK_PLAY)
    reference = reference_of(against, loaded, field_strength=strength, independent=independent)
    return checking.check(loaded.study, reference, margins)


def compare(
    course: CourseLike = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    golfer: Names = None,
    against: TableLike | None = None,
    conditions: Conditions = AS_ROLLED,
    game: str = GameName.QUICK_PLAY,
) -> comparing.CompareResult:
    """Rank golfers, price their QP ratings, and set them head to head.

    Parameters
    ----------
    course, golfers
        As `load_course` and `load_golfers` take them.
    golfer : str or a collection of str, optional
        Only these golfers. Two or more get their head-to-head chances.
    against : path or DataFrame, optional
        Scorecards to judge the ratings by. Without them, the shot-by-shot game judges.
    conditions : Conditions
        Course condition and wind are rolled unless chosen.
    game : {"quickplay", "shots"}
        Ratings play no part in the shot-by-shot game, and are not judged there.

    Returns
    -------
    CompareResult
        With the frames ``golfers``, ``by_qp`` and ``pairs``.

    Examples
    --------
    >>> result = qp.compare("example", "example", golfer=["Tiger Woods", "Troy Merritt"])
    >>> result.pairs[["win", "tie", "loss"]].round(2)
        win   tie  loss
    0  0.77  0.07  0.15
    """
    played = game_of(game)
    loaded = load(course, golfers, golfer, conditions, played)
    study, reference = loaded.study, None
    study.require_playable(played)
    if played.uses_hole_cards and (against is not None or long_game().can_play(study.course, study.golfers)):
        reference = reference_of(against, loaded)
    named = study.golfers is not loaded.whole_set and len(study.golfers) > 1
    return comparing.compare(study, played, reference, head_to_head=named)
