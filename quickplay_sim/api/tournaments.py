"""One event, and the odds from many."""

from concurrent.futures import Executor
from dataclasses import dataclass, replace

from quickplay_sim.api.arguments import CourseLike, GolfersLike, Running, conditions_of, game_of, output_of
from quickplay_sim.api.fields import field_of
from quickplay_sim.domain import given
from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Names
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.records import Scorecards
from quickplay_sim.events import odds
from quickplay_sim.events import tournament as tournaments
from quickplay_sim.events.entries import entered, with_table_cards
from quickplay_sim.events.event import Event, EventRules
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.sampling.dice import settle_seed
from quickplay_sim.sampling.runner import Progress
from quickplay_sim.tables.events import load_event, save_event
from quickplay_sim.tables.records import load_scorecards
from quickplay_sim.tables.saving import check_writable
from quickplay_sim.tables.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS
from quickplay_sim.tables.sources import PathLike, TableLike, path_of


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

    def _rules(self, usual: EventRules) -> EventRules:
        return EventRules(
            usual.rounds if self.event_rounds is None else self.event_rounds,
            usual.cut if self.cut is None else self.cut,
        )

    def _new(self, scorecards: Scorecards | None, seed: int) -> tuple[Event, list[Notice]]:
        rules = self._rules(EventRules())
        field, whole_set = field_of(
            DEFAULT_COURSE if self.course is None else self.course,
            DEFAULT_GOLFERS if self.golfers is None else self.golfers,
            golfer=self.golfer,
            shots=self.shots,
            game=self.game,
            conditions=self.conditions,
        )
        event, notices = Event(field, rules, seed), list(field.require_playable())
        if scorecards:
            event = with_table_cards(entered(event, scorecards), whole_set)
        if guests := [name for name in event.table_golfers if name not in whole_set]:
            notices.append(Notice(Code.GUESTS_ENTERED, golfer_set=whole_set.name, golfers=guests))
        return event, notices

    def _resumed(self, scorecards: Scorecards | None) -> tuple[Event, list[Notice]]:
        event = load_event(path_of("resume", self.resume))
        saved, asked = event.rules, self._rules(event.rules)
        for what, was, wanted in (("rounds", saved.rounds, asked.rounds), ("cut", saved.cut, asked.cut)):
            if was != wanted:
                raise InputError(f"the saved event's {what} cannot change from {was} to {wanted}")
        if conditions_of(self.conditions) != AS_ROLLED:
            event = event.under(self.conditions)
        if scorecards:
            event = entered(event, scorecards)
        names = given.several(self.golfer) + given.several(self.shots)
        if self.course is not None or self.golfers is not None or names or game_of(self.game) is not QUICK_PLAY:
            return event, [Notice(Code.SAVED_CARDS_USED)]
        return event, []

    def event(self, seed: int) -> tuple[Event, list[Notice]]:
        """A saved event keeps its own seed."""
        scorecards = None if self.scores is None else load_scorecards(self.scores)
        event, notices = self._new(scorecards, seed) if self.resume is None else self._resumed(scorecards)
        event.check_entries()
        if scorecards:
            notices += scorecards.notices(event.field.course, event.conditions)
        return event, notices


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
    settled = settle_seed(seed)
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
    ).event(settled)
    if seed is not None and settled != event.seed:
        raise InputError(f"the saved event's seed cannot change from {event.seed} to {settled}")
    if path and resume is not None and path.resolve() == path_of("resume", resume).resolve():
        force = True
    check_writable([path] if path else [], force=force)

    result = tournaments.tournament(event, through)
    if path:
        save_event(result.event, path, force=force)
    elif not result.event.finished:
        notices.append(Notice(Code.EVENT_NOT_SAVED))
    return replace(result, notices=tuple(notices), saved=str(save) if path else None, show_scorecards=scorecards)


def tournament_odds(
    course: CourseLike | None = None,
    golfers: GolfersLike | None = None,
    *,
    events: int = 100_000,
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
) -> odds.OddsResult:
    """Each golfer's chance to win, place and make the cut, from the start or from a saved event.

    Parameters
    ----------
    course, golfers, golfer, conditions, game, event_rounds, cut, shots, scores, resume
        As for `tournament`.
    events : int
        How many to simulate.
    ties_in_full : bool
        Count a tied place in full, and not as a share of a dead heat.
    seed, workers, executor, progress
        As for `score`.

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
    simulation = Running.of(seed, workers, executor, progress).simulation("events", events)
    ties_in_full = given.truth("ties_in_full", ties_in_full)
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
    ).event(simulation.seed)
    result = odds.odds(event, simulation, ties_in_full=ties_in_full)
    return replace(result, notices=(*notices, *result.notices))
