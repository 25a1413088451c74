"""Checking Quick Play against a reference, and comparing golfers."""

from quickplay_sim.api.arguments import game_of
from quickplay_sim.api.reading import CourseLike, GolfersLike, PicksLike, Reading
from quickplay_sim.api.references import Against
from quickplay_sim.checking import check as checking
from quickplay_sim.checking import compare as comparing
from quickplay_sim.checking.verdict import Margins
from quickplay_sim.domain import given
from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.golfers import Names
from quickplay_sim.domain.notices import Code
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS
from quickplay_sim.files.sources import TableLike
from quickplay_sim.games.quickplay.game import QUICK_PLAY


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
    column: PicksLike = None,
    where: PicksLike = None,
) -> checking.CheckResult:
    """Test whether Quick Play scores like recorded rounds, or like the shot-by-shot game.

    Parameters
    ----------
    course, golfers
        As `load_course` and `load_golfers` take them.
    against : path or DataFrame, optional
        Scorecards, round totals, or each hole's counts or average. Without it, the reference is this project's
        shot-by-shot game. That judges cards which the project did not build only if you give ``"shots"``.
    golfer : str or a collection of str, optional
        Only these golfers of the set.
    conditions : Conditions
        For recorded scores, what they were made under wherever they do not say.
    margin, hole_margin : float
        The differences that matter, in strokes a round and strokes a hole.
    field_strength : float
        For counts: how many strokes a round better the recorded field was than `golfers`.
    independent : bool
        Rounds of one day share their conditions and no other weather, as in a dice game.
    column, where : optional
        As for `load_course`, but for the table of scores if there is one: ``where={"year": 2024}``.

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
    margin = given.number("the margin", margin, above=0)
    hole_margin = 0.0 if given.as_whole(hole_margin) == 0 else given.number("the hole margin", hole_margin, above=0)
    compared_with = Against.of(against, field_strength, independent)
    reading = Reading(column, where, has_scores=compared_with.has_scores)
    loaded = reading.load(course, golfers, golfer, conditions)
    loaded.study.require_playable(QUICK_PLAY)
    reference = compared_with.reference(reading, loaded)
    return reading.noted(checking.check(loaded.study, reference, Margins(margin, hole_margin)))


def compare(
    course: CourseLike = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    golfer: Names = None,
    against: TableLike | None = None,
    conditions: Conditions = AS_ROLLED,
    game: str = GameName.QUICK_PLAY,
    independent: bool = False,
    column: PicksLike = None,
    where: PicksLike = None,
) -> comparing.CompareResult:
    """Rank golfers, price their QP ratings, and set them head to head.

    Parameters
    ----------
    course, golfers
        As `load_course` and `load_golfers` take them.
    golfer : str or a collection of str, optional
        Only these golfers. Two or more get their head-to-head chances.
    against : path or DataFrame, optional
        Scorecards to judge the ratings by. Without them, the shot-by-shot game judges cards that this project
        built, and any others if you give ``"shots"``.
    conditions : Conditions
        Course condition and wind are rolled unless chosen.
    game : {"quickplay", "shots"}
        Ratings play no part in the shot-by-shot game, and are not judged there.
    independent, column, where
        As for `check`.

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
    golf = game_of(game)
    compared_with = Against.of(against, independent=independent)
    reading = Reading(column, where, has_scores=compared_with.has_scores)
    loaded = reading.load(course, golfers, golfer, conditions, golf)
    study = loaded.study
    study.require_playable(golf)
    reference = None
    if golf.uses_hole_cards and compared_with.can_judge(study):
        reference = compared_with.reference(reading, loaded)
    elif against is not None:
        reading.recorded(compared_with.scores, loaded.use)  # a bad table is refused even so
        reading.log.add_notice(
            Code.ARGUMENT_NOT_USED, name="against", why="ratings play no part in the shot-by-shot game"
        )
    elif compared_with.recording.independent:
        reading.log.add_notice(Code.ARGUMENT_NOT_USED, name="independent", why="no scores are given")
    named = study.golfers is not loaded.whole_set and len(study.golfers) > 1
    return reading.noted(comparing.compare(study, golf, reference, head_to_head=named))
