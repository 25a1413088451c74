"""One event, and the odds from many."""

from concurrent.futures import Executor
from dataclasses import replace
from functools import partial

from quickplay_sim.api.arguments import Running, simulated
from quickplay_sim.api.entering import require_same_seed
from quickplay_sim.api.event_arguments import EventArguments
from quickplay_sim.api.reading import CourseLike, GolfersLike, PicksLike, Reading
from quickplay_sim.contests.events.odds import OddsResult, odds
from quickplay_sim.contests.events.result import TournamentResult, play_event
from quickplay_sim.domain import given
from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.golfers import Names
from quickplay_sim.domain.notices import Code
from quickplay_sim.files.saved.events import save_event
from quickplay_sim.files.sources import PathLike, TableLike
from quickplay_sim.sampling.dice import settle_seed
from quickplay_sim.sampling.runner import Progress

USUAL_EVENTS = 100_000


def tournament(
    course: CourseLike | None = None,
    golfers: GolfersLike | None = None,
    *,
    golfer: Names = None,
    conditions: Conditions = AS_ROLLED,
    game: str = GameName.QUICK_PLAY,
    event_rounds: int | None = None,
    cut: int | None = None,
    week: bool | None = None,
    scoring: str | None = None,
    net: bool | None = None,
    allowance: float | str | None = None,
    share_first: bool | None = None,
    field: TableLike | None = None,
    shots: Names = None,
    table: Names = None,
    scores: TableLike | None = None,
    correct: bool = False,
    withdraw: Names = None,
    roll_rest: bool = False,
    through: int | None = None,
    save: PathLike | None = None,
    resume: PathLike | None = None,
    scorecards: bool = False,
    seed: int | None = None,
    force: bool = False,
    column: PicksLike = None,
    where: PicksLike = None,
) -> TournamentResult:
    """Play one event, to its end or until it needs a round from the table.

    Parameters
    ----------
    course, golfers : optional
        As `load_course` and `load_golfers` take them, with the same defaults. A resumed event has its own.
    golfer : str or a collection of str, optional
        Only these golfers of the set.
    conditions : Conditions
        Settled each round, for the whole field. On resuming, they apply to the rounds still to play.
    game : {"quickplay", "shots"}
        Quick Play, or this project's shot-by-shot game.
    event_rounds : int, optional
        4 by default.
    cut : int, optional
        After two rounds, so many and ties go on: 60 by default, and 0 for no cut.
    week : bool, optional
        Throw a die for the week, which may make the whole event easy or hard.
    scoring : {"stroke", "stableford", "modified-stableford"}, optional
        Stroke play by default. In Stableford, the most points win.
    net : bool, optional
        Give strokes from the ``handicap`` of each golfer's scorecards, or else of the field, or else of their card.
    allowance : float, optional
        The percentage of each handicap that counts in a net event: 95 by default.
    share_first : bool, optional
        Let golfers who tie for first share it, with no playoff. A saved event that waits for its playoff may take it.
    field : path or DataFrame, optional
        Who plays: a list of names, or a table with a column of golfers and perhaps ``plays as`` and ``handicap``.
    shots : str or a collection of str, optional
        Golfers who play shot by shot while the others Quick Play.
    table : str or a collection of str, optional
        Golfers whom you play at the table. The event pauses for their rounds, and says what conditions to play under.
    scores : path or DataFrame, optional
        Scorecards of the rounds that were played at the table. A round may be entered in part.
    correct : bool
        Let `scores` replace saved scorecards that differ.
    withdraw : str or a collection of str, optional
        Golfers who play no more.
    roll_rest : bool
        Let the dice play those who are awaited in the event, and have a golfer card but no scorecard in it.
    through : int, optional
        Stop after this round.
    save, resume : path, optional
        A file to save the event in, and one to go on from. They may be the same.
    scorecards : bool
        Show every hole when the result is printed, and make the scorecards its ``to_frame()``.
    seed : int, optional
        Repeats an event. Without it, a fresh one is drawn and kept in ``about``.
    force : bool
        Let `save` replace another file.
    column, where : optional
        As for `check`.

    Returns
    -------
    TournamentResult
        With ``status``, ``summary``, ``winner`` and ``cut_line``, and the frames ``leaderboard``, ``scorecards``,
        ``conditions`` and ``playoff``.

    Examples
    --------
    >>> qp.tournament("example", "example", cut=5, seed=1, through=2, save="open.json").status
    'in progress'
    >>> resumed = qp.tournament(resume="open.json")
    >>> resumed.winner == qp.tournament("example", "example", cut=5, seed=1).winner
    True
    """
    scorecards = given.truth("scorecards", scorecards)
    reading = Reading(column, where, has_scores=scores is not None or field is not None)
    arguments = EventArguments.among(locals())
    with arguments.saving(save, force) as output:
        event, notices = arguments.event(settle_seed(seed))
        require_same_seed("event", event.seed, seed)
        if output:
            reading.check_outputs([output.path], force=output.force)
        result = play_event(event, through)
        if output:
            save_event(result.event, output)
        else:
            notices += arguments.notices_of_not_saving(
                Code.EVENT_NOT_SAVED, finished=result.event.finished, has_grown=share_first is not None
            )
    return reading.noted(replace(result, saved=str(save) if output else None, show_scorecards=scorecards), *notices)


def tournament_odds(
    course: CourseLike | None = None,
    golfers: GolfersLike | None = None,
    *,
    events: int | None = None,
    precision: float | None = None,
    golfer: Names = None,
    conditions: Conditions = AS_ROLLED,
    game: str = GameName.QUICK_PLAY,
    event_rounds: int | None = None,
    cut: int | None = None,
    week: bool | None = None,
    scoring: str | None = None,
    net: bool | None = None,
    allowance: float | str | None = None,
    share_first: bool | None = None,
    field: TableLike | None = None,
    shots: Names = None,
    table: Names = None,
    scores: TableLike | None = None,
    correct: bool = False,
    withdraw: Names = None,
    roll_rest: bool = False,
    resume: PathLike | None = None,
    ties_in_full: bool = False,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    column: PicksLike = None,
    where: PicksLike = None,
) -> OddsResult:
    """Find each golfer's chance to win, place and make the cut, from the start or from a saved event.

    Parameters
    ----------
    course, golfers, golfer, conditions, game, event_rounds, cut, week, scoring, net, allowance, share_first, field
        As for `tournament`.
    shots, table, scores, correct, withdraw, roll_rest, resume
        Likewise. Nothing is saved.
    events : int, optional
        How many to simulate: 100,000 by default.
    precision : float, optional
        In place of `events`, simulate until every chance to win has this standard error or less, such as 0.001.
    ties_in_full : bool
        Count a tied place in full, and not as a share of a dead heat.
    seed, workers, executor, progress
        As for `score`.
    column, where : optional
        As for `check`.

    Returns
    -------
    OddsResult
        With the frames ``golfers``, ``winning_score``, ``cut_line`` and ``scores``.

    Examples
    --------
    >>> odds = qp.tournament_odds("example", "example", events=10_000, seed=1).golfers
    >>> odds["golfer"][0], round(float(odds["top5"].sum()), 6)
    ('Tiger Woods', 5.0)
    """
    running = Running.of(seed, workers, executor, progress)
    plan = running.plan_for_chances("events", events, precision, USUAL_EVENTS)
    ties_in_full = given.truth("ties_in_full", ties_in_full)
    reading = Reading(column, where, has_scores=scores is not None or field is not None)
    event, notices = EventArguments.among(locals()).event(running.seed)
    result = simulated(plan, partial(odds, event, ties_in_full=ties_in_full), OddsResult.largest_error)
    return reading.noted(replace(result, notices=(*notices, *result.notices)))
