"""One event, and the odds from many."""

import contextlib
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from quickplay_sim.api.arguments import Running, game_of, output_of, simulated
from quickplay_sim.api.fields import field_of
from quickplay_sim.api.reading import CourseLike, GolfersLike, PicksLike, Reading, conditions_of
from quickplay_sim.domain import given
from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Golfers, Names
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.events import odds
from quickplay_sim.events import tournament as tournaments
from quickplay_sim.events.entries import entered, with_table_cards
from quickplay_sim.events.event import Event, EventRules
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.sampling.dice import settle_seed
from quickplay_sim.sampling.precision import ToPrecision
from quickplay_sim.sampling.runner import Progress
from quickplay_sim.tables.events import load_event, save_event
from quickplay_sim.tables.locks import locked
from quickplay_sim.tables.saving.files import check_writable
from quickplay_sim.tables.scores.occasions import Use
from quickplay_sim.tables.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS
from quickplay_sim.tables.sources import PathLike, TableLike, path_of

USUAL_EVENTS = 100_000


@dataclass(frozen=True, kw_only=True)
class _EventArguments:
    """Those that `tournament` and `tournament_odds` share, as they were given."""

    course: CourseLike | None
    golfers: GolfersLike | None
    golfer: Names
    shots: Names
    game: str
    conditions: Conditions
    event_rounds: int | None
    cut: int | None
    scores: TableLike | None
    resume: PathLike | None
    reading: Reading

    def _rules(self, usual: EventRules) -> EventRules:
        return EventRules(
            usual.rounds if self.event_rounds is None else self.event_rounds,
            usual.cut if self.cut is None else self.cut,
        )

    def _with_scores(self, event: Event, whole_set: Golfers | None = None) -> tuple[Event, list[Notice]]:
        if self.scores is None:
            self.reading.require_picks_used()
            return event, []
        course = event.field.course
        scorecards = self.reading.scorecards(self.scores, Use(course, event.field.golfers))
        notices = list(scorecards.notices(course, event.conditions))
        if scorecards.dated:
            days = {card.round: card.day for card in scorecards.rounds}
            notices.append(Notice(Code.DATES_AS_ROUNDS, days=days))
        event = entered(event, scorecards)
        return with_table_cards(event, whole_set) if whole_set else event, notices

    def _new(self, seed: int) -> tuple[Event, list[Notice]]:
        rules = self._rules(EventRules())
        field, whole_set = field_of(
            self.reading,
            DEFAULT_COURSE if self.course is None else self.course,
            DEFAULT_GOLFERS if self.golfers is None else self.golfers,
            golfer=self.golfer,
            shots=self.shots,
            game=self.game,
            conditions=self.conditions,
        )
        notices = list(field.require_playable())
        event, of_scores = self._with_scores(Event(field, rules, seed), whole_set)
        if guests := [name for name in event.table_golfers if name not in whole_set]:
            notices.append(Notice(Code.GUESTS_ENTERED, golfer_set=whole_set.name, golfers=guests))
        return event, notices + of_scores

    def _resumed(self) -> tuple[Event, list[Notice]]:
        event = load_event(path_of("resume", self.resume))
        saved, asked = event.rules, self._rules(event.rules)
        for what, was, wanted in (("rounds", saved.rounds, asked.rounds), ("cut", saved.cut, asked.cut)):
            if was != wanted:
                raise InputError(f"the saved event's {what} cannot change from {was} to {wanted}")
        notices = []
        if conditions_of(self.conditions) != AS_ROLLED and len(event.rounds) < saved.rounds:
            event = event.under(self.conditions)
        elif self.conditions not in (AS_ROLLED, event.conditions):
            event.field.course.conditions.describe(self.conditions)  # refuses a name that the course lacks
            notices.append(Notice(Code.ARGUMENT_NOT_USED, name="conditions", why="every round has been played"))
        event, of_scores = self._with_scores(event)
        names = given.several(self.golfer) + given.several(self.shots)
        if self.course is not None or self.golfers is not None or names or game_of(self.game) is not QUICK_PLAY:
            notices.append(Notice(Code.SAVED_CARDS_USED))
        return event, notices + of_scores

    def event(self, seed: int) -> tuple[Event, list[Notice]]:
        """A saved event keeps its own seed."""
        event, notices = self._new(seed) if self.resume is None else self._resumed()
        event.check_entries()
        return event, notices


@contextlib.contextmanager
def _alone_with(path: Path | None) -> Iterator[None]:
    """From reading an event to saving it. A second program waits, and then goes on from what the first saved."""
    check_writable([path] if path else [], force=True)
    with locked(path) if path and path.parent.exists() else contextlib.nullcontext():
        yield


def tournament(
    course: CourseLike | None = None,
    golfers: GolfersLike | None = None,
    *,
    golfer: Names = None,
    conditions: Conditions = AS_ROLLED,
    game: str = GameName.QUICK_PLAY,
    event_rounds: int | None = None,
    cut: int | None = None,
    shots: Names = None,
    scores: TableLike | None = None,
    through: int | None = None,
    save: PathLike | None = None,
    resume: PathLike | None = None,
    scorecards: bool = False,
    seed: int | None = None,
    force: bool = False,
    column: PicksLike = None,
    where: PicksLike = None,
) -> tournaments.TournamentResult:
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
    shots : str or a collection of str, optional
        Golfers who play shot by shot while the others Quick Play.
    scores : path or DataFrame, optional
        Scorecards of the rounds that were played at the table.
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
    path, force, scorecards = (
        output_of("save", save),
        given.truth("force", force),
        given.truth("scorecards", scorecards),
    )
    settled, reading = settle_seed(seed), Reading(column, where, has_scores=scores is not None)
    arguments = _EventArguments(
        course=course,
        golfers=golfers,
        golfer=golfer,
        shots=shots,
        game=game,
        conditions=conditions,
        event_rounds=event_rounds,
        cut=cut,
        scores=scores,
        resume=resume,
        reading=reading,
    )
    if path and resume is not None and path.resolve() == path_of("resume", resume).resolve():
        force = True
    with _alone_with(path):
        event, notices = arguments.event(settled)
        if seed is not None and settled != event.seed:
            raise InputError(f"the saved event's seed cannot change from {event.seed} to {settled}")
        reading.check_outputs([path] if path else [], force=force)
        result = tournaments.tournament(event, through)
        if path:
            save_event(result.event, path, force=force)
    if not (path or result.event.finished):
        notices.append(Notice(Code.EVENT_NOT_SAVED))
    return reading.noted(replace(result, saved=str(save) if path else None, show_scorecards=scorecards), *notices)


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
    shots: Names = None,
    scores: TableLike | None = None,
    resume: PathLike | None = None,
    ties_in_full: bool = False,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    column: PicksLike = None,
    where: PicksLike = None,
) -> odds.OddsResult:
    """Each golfer's chance to win, place and make the cut, from the start or from a saved event.

    Parameters
    ----------
    course, golfers, golfer, conditions, game, event_rounds, cut, shots, scores, resume
        As for `tournament`.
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
    plan = running.plan("events", events, precision) or running.simulation("events", USUAL_EVENTS)
    if isinstance(plan, ToPrecision) and plan.precision >= 1:
        raise InputError(f"the precision is a share: for {plan.precision:g}%, give {plan.precision / 100:g}")
    ties_in_full = given.truth("ties_in_full", ties_in_full)
    reading = Reading(column, where, has_scores=scores is not None)
    event, notices = _EventArguments(
        course=course,
        golfers=golfers,
        golfer=golfer,
        shots=shots,
        game=game,
        conditions=conditions,
        event_rounds=event_rounds,
        cut=cut,
        scores=scores,
        resume=resume,
        reading=reading,
    ).event(running.seed)
    result = simulated(plan, partial(odds.odds, event, ties_in_full=ties_in_full), odds.largest_error)
    return reading.noted(replace(result, notices=(*notices, *result.notices)))
