"""Checking Quick Play against a reference, and comparing golfers, on one course or several."""

from dataclasses import replace
from typing import Any, Literal, overload

from quickplay_sim.api.arguments import game_of
from quickplay_sim.api.course_sets import CourseSet, CoursesLike, Member, TablesOfScores, read_set
from quickplay_sim.api.reading import CourseLike, GolfersLike, Loaded, PicksLike
from quickplay_sim.checking import check as checking
from quickplay_sim.checking import compare as comparing
from quickplay_sim.checking.check_set import CheckSetResult, check_set
from quickplay_sim.checking.compare_set import OnCourse, compare_set, on_course
from quickplay_sim.checking.references.base import Reference
from quickplay_sim.checking.verdict import Margins
from quickplay_sim.domain import given
from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.golfers import Golfers, Names
from quickplay_sim.domain.notices import Code
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS
from quickplay_sim.files.sources import is_path
from quickplay_sim.games.golf import Game
from quickplay_sim.sampling.runner import Progress
from quickplay_sim.scoring.study import Study


@overload
def check(course: Literal["all"], golfers: GolfersLike = ..., **others: Any) -> CheckSetResult: ...


@overload
def check(course: CourseLike = ..., golfers: GolfersLike = ..., **others: Any) -> checking.CheckResult: ...


@overload
def check(course: CoursesLike, golfers: GolfersLike = ..., **others: Any) -> checking.CheckResult | CheckSetResult: ...


def check(  # type: ignore[misc]
    course: CoursesLike = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    against: TablesOfScores = None,
    golfer: Names = None,
    conditions: Conditions = AS_ROLLED,
    margin: float = Margins.round,
    hole_margin: float = Margins.hole,
    field_strength: float = 0.0,
    independent: bool = False,
    workers: int | None = None,
    progress: Progress | None = None,
    column: PicksLike = None,
    where: PicksLike = None,
) -> checking.CheckResult | CheckSetResult:
    """Test whether Quick Play scores like recorded rounds, or like the shot-by-shot game.

    Parameters
    ----------
    course : a course, or a collection of them
        As `load_course` takes them; or a folder of courses; or ``"all"`` for the tour's.
    golfers
        As `load_golfers` takes them.
    against : path or DataFrame, or a collection of them, optional
        Scorecards, round totals, or each hole's counts or average: a table for each course in order, or one with a
        ``course`` column. Without it, the reference is the course's own shot-by-shot game, or else this project's.
        Ours judges cards which the project did not build only if you give ``"shots"``.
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
    workers : int, optional
        How many courses are solved at once: by default two. Against scores it is one.
    progress : callable, optional
        Called with the courses done and their total.
    column, where : optional
        As for `load_course`, but for the table of scores if there is one: ``where={"year": 2024}``.

    Returns
    -------
    CheckResult
        With ``verdict``, ``summary``, ``difference`` and ``interval``, and the frames ``golfers``, ``holes``,
        ``conditions``, ``shape`` and ``distribution``. For several courses it is a `CheckSetResult`, with the worst
        ``verdict``, a ``summary``, the frame ``courses``, and each course's own result in ``checks``.

    Examples
    --------
    >>> played = qp.tournament("example", "example", cut=0, seed=4).scorecards
    >>> harder = qp.load_course("example").with_cells("3:W:1-36=7")
    >>> result = qp.check(harder, "example", against=played, independent=True)
    >>> result.verdict, result.holes.query("flagged")["hole"].tolist()
    ('different', [3])
    >>> qp.check(["augusta", "example"], golfer="Tom Kim").courses["course"].tolist()
    ['example', 'augusta']
    """
    margin = given.number("the margin", margin, above=0)
    hole_margin = 0.0 if given.as_whole(hole_margin) == 0 else given.number("the hole margin", hole_margin, above=0)
    margins = Margins(margin, hole_margin)
    courses = read_set(
        course,
        golfers,
        golfer,
        conditions,
        against=against,
        field_strength=field_strength,
        independent=independent,
        column=column,
        where=where,
    )
    checks = courses.each(
        lambda member, study: checking.check(study, courses.reference(member, study), margins), progress, workers
    )
    if len(courses) == 1:
        return courses.reading.noted(checks[courses.members[0].name])
    result = check_set(checks)
    worst = next(member for member in courses.members if member.name == next(iter(result.checks)))
    return courses.reading.noted(replace(result, closer_look=_alone(worst)))


def _alone(member: Member) -> tuple[tuple[str, str], ...]:
    """Return the arguments that name one course of a set and its reference, as far as they can be typed."""
    against = GameName.SHOTS if member.against.asks_for_shots else member.against.scores
    arguments = {"course": member.course.name, "against": against}
    return tuple((name, str(value)) for name, value in arguments.items() if is_path(value))


def _judge_of_ratings(courses: CourseSet, member: Member, study: Study, game: Game) -> Reference | None:
    """Return the reference for a course's ratings if it has one, and note any argument that then goes unused."""
    against = member.against
    reading = courses.reading
    if game.uses_hole_cards and against.can_judge(study):
        return courses.reference(member, study)
    if against.has_scores or against.asks_for_shots:
        use = Loaded(study, courses.whole_set).use
        reading.recorded(against.scores, use, last=member is courses.members[-1])  # a bad table is refused even so
        reading.log.add_notice(
            Code.ARGUMENT_NOT_USED, name="against", why="ratings play no part in the shot-by-shot game"
        )
    elif against.recording.independent:
        reading.log.add_notice(Code.ARGUMENT_NOT_USED, name="independent", why="no scores are given")
    return None


def field_of(courses: CourseSet, game: Game) -> Golfers:
    """Return the golfers to set each one against: the whole set, if it can play every course, or else those named."""
    can_play = all(game.can_play(member.course, courses.whole_set) for member in courses.members)
    return courses.whole_set if can_play else courses.golfers


def compare(
    course: CoursesLike = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    golfer: Names = None,
    against: TablesOfScores = None,
    conditions: Conditions = AS_ROLLED,
    game: str = GameName.QUICK_PLAY,
    independent: bool = False,
    workers: int | None = None,
    progress: Progress | None = None,
    column: PicksLike = None,
    where: PicksLike = None,
) -> comparing.CompareResult:
    """Rank golfers, price their QP ratings, and set them head to head.

    Parameters
    ----------
    course : a course, or a collection of them
        As `load_course` takes them; or a folder of courses; or ``"all"`` for the tour's.
    golfers
        As `load_golfers` takes them.
    golfer : str or a collection of str, optional
        Only these golfers. Two or more get their head-to-head chances.
    against : path or DataFrame, or a collection of them, optional
        Scorecards to judge the ratings by, given as for `check`. Without them, a course's own shot-by-shot game
        judges them. Ours judges cards that this project built, and any others if you give ``"shots"``.
    conditions : Conditions
        Course condition and wind are rolled unless chosen.
    game : {"quickplay", "shots"}
        Ratings play no part in the shot-by-shot game, and are not judged there.
    independent, workers, progress, column, where
        As for `check`.

    Returns
    -------
    CompareResult
        With the frames ``golfers``, ``by_qp`` and ``pairs``. Several courses add ``by_course``, ``suits`` and
        ``courses``.

    Examples
    --------
    >>> result = qp.compare("example", "example", golfer=["Tiger Woods", "Troy Merritt"])
    >>> result.pairs[["win", "tie", "loss"]].round(2)
        win   tie  loss
    0  0.77  0.07  0.15
    """
    golf = game_of(game)
    courses = read_set(
        course,
        golfers,
        golfer,
        conditions,
        against=against,
        independent=independent,
        column=column,
        where=where,
        game=golf,
    )
    named = courses.golfers is not courses.whole_set and len(courses.golfers) > 1

    def alone(member: Member, study: Study) -> comparing.CompareResult:
        return comparing.compare(study, golf, _judge_of_ratings(courses, member, study, golf), head_to_head=named)

    def among_others(member: Member, study: Study) -> OnCourse:
        return on_course(study, golf, _judge_of_ratings(courses, member, study, golf), head_to_head=named, field=field)

    if len(courses) == 1:
        (result,) = courses.each(alone, progress, workers).values()
    else:
        field = field_of(courses, golf)
        result = compare_set(courses.each(among_others, progress, workers))
    return courses.reading.noted(result)
