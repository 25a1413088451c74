"""One season, and what many come to."""

from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from quickplay_sim.api.arguments import Running, simulated
from quickplay_sim.api.event_arguments import alone_with, names_of, on_corrections, on_guests, on_not_saving
from quickplay_sim.api.reading import GolfersLike, PicksLike, Reading, require_their_own_golfers
from quickplay_sim.contests import season_entries
from quickplay_sim.contests import season_odds as odds
from quickplay_sim.contests.corrections import Correction
from quickplay_sim.contests.prizes import Prizes
from quickplay_sim.contests.season import Season
from quickplay_sim.contests.season_result import SeasonResult, play_season
from quickplay_sim.domain import given
from quickplay_sim.domain.errors import Advice, Fault, InputError
from quickplay_sim.domain.golfers import Names
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.files.reading.frames import frame_sheet
from quickplay_sim.files.reading.schedules import read_prizes, read_schedule
from quickplay_sim.files.reading.scores.occasions import Use
from quickplay_sim.files.reading.sheets import Sheet, is_folder
from quickplay_sim.files.saved.seasons import load_season, save_season
from quickplay_sim.files.shipped import DEFAULT_GOLFERS, DEFAULT_SEASON, SEASON_GOLFERS, locate
from quickplay_sim.files.sources import PathLike, TableLike, path_of, source_of
from quickplay_sim.sampling.dice import settle_seed
from quickplay_sim.sampling.runner import Progress, Runner

USUAL_SEASONS = 1_000


def _schedule_source(schedule: TableLike | None) -> tuple[str, Path | Sheet]:
    if given.is_frame(schedule):
        return "schedule from a frame", frame_sheet(schedule, "schedule")
    if schedule is None or isinstance(schedule, int):
        schedule = DEFAULT_SEASON if schedule is None else str(schedule)
    path_of("the schedule", schedule, "a shipped name, a path or a pandas DataFrame")
    name, path = locate("seasons", schedule)
    return name, path / "schedule.csv" if is_folder(path) else path


@dataclass(frozen=True, kw_only=True)
class _SeasonArguments:
    """Those that `season` and `season_odds` share, as they were given."""

    schedule: TableLike | None
    golfers: GolfersLike | None
    prizes: TableLike | None
    week: bool | None
    table: Names
    scores: TableLike | None
    event: str | None
    correct: bool
    withdraw: Names
    resume: PathLike | None
    reading: Reading

    def _new(self, seed: int) -> tuple[Season, list[Notice]]:
        reading, (name, source) = self.reading, _schedule_source(self.schedule)
        asked = SEASON_GOLFERS.get(name, DEFAULT_GOLFERS) if self.golfers is None else self.golfers
        golfers = reading.golfers(asked)
        picks, guests = reading.picks(last=self.scores is None), names_of("a table golfer", self.table)
        try:
            events, with_entrants = read_schedule(source, golfers, reading.log, picks, guests)
        except InputError as error:
            if self.golfers is None and any("has no golfer" in fault.cause for fault in error.faults):
                raise InputError(*error.faults, advice=Advice.GIVE_GOLFERS) from None
            raise
        if self.week is not None:
            events = [each._replace(rules=replace(each.rules, week=self.week)) for each in events]
        prizes = Prizes() if self.prizes is None else read_prizes(source_of("prizes", self.prizes), reading.log)
        season = Season.start(name, events, with_entrants or golfers, prizes, seed)
        for fixture in season.fixtures:
            try:
                require_their_own_golfers(fixture.event.field.course, asked, golfers)
                fixture.event.field.require_playable()
            except InputError as error:
                raise InputError(
                    Fault(f"{fixture.name} cannot be played", name), *error.faults, advice=error.advice
                ) from None
        return season, []

    def _resumed(self) -> tuple[Season, list[Notice]]:
        season = load_season(path_of("resume", self.resume))
        if self.week is not None and any(
            each.event.rules.week != given.truth("week", self.week) for each in season.fixtures
        ):
            raise InputError("a saved season keeps its rule of the week, on or off, as it began")
        is_given = any(each is not None for each in (self.schedule, self.golfers, self.prizes))
        return season, [Notice(Code.SAVED_SEASON_USED)] if is_given else []

    def season(self, seed: int) -> tuple[Season, list[Notice]]:
        """A saved season keeps its own seed."""
        season, notices = self._new(seed) if self.resume is None else self._resumed()
        known, correct = season.names, given.truth("correct", self.correct)
        season = season_entries.at_the_table(season, names_of("a table golfer", self.table))
        corrections: list[Correction] = []
        if self.scores is None:
            self.reading.require_picks_used()
            if self.event is not None:
                raise InputError("an event is named only to say what scorecards are for, and none are given")
        else:
            scorecards = self.reading.scorecards(self.scores, Use(takes_parts=True))
            scorecards.require_order()
            if self.event is not None:
                scorecards = season_entries.for_event(scorecards, given.text("the event", self.event))
            scorecards, repeats = season_entries.placed(season, scorecards, correct=correct)
            notices += repeats
            season, corrections = season_entries.entered(season, scorecards, correct=correct)
        guests = [name for name in season.table_golfers if name not in known and name not in season.golfers]
        notices += on_guests(guests, guests, season.golfers)
        season = season_entries.withdrawn(season, names_of("a golfer who withdraws", self.withdraw))
        return season, notices + on_corrections(corrections, asked=correct)


def season(
    schedule: TableLike | None = None,
    golfers: GolfersLike | None = None,
    *,
    prizes: TableLike | None = None,
    week: bool | None = None,
    table: Names = None,
    scores: TableLike | None = None,
    event: str | None = None,
    correct: bool = False,
    withdraw: Names = None,
    through: int | None = None,
    through_round: int | None = None,
    save: PathLike | None = None,
    resume: PathLike | None = None,
    seed: int | None = None,
    force: bool = False,
    progress: Progress | None = None,
    column: PicksLike = None,
    where: PicksLike = None,
) -> SeasonResult:
    """Play a season, to its end or until it needs a round from the table.

    Parameters
    ----------
    schedule : str, path or DataFrame, optional
        ``event, course``, and perhaps ``date, rounds, cut, purse, points, field``. By default, the shipped ``"2024"``.
    golfers : optional
        As `load_golfers` takes them. A shipped schedule has its own, and any other has ``"tour-2024"`` by default.
    prizes : path or DataFrame, optional
        ``place, share`` in percent, and perhaps ``points``. By default, the tour's.
    week : bool, optional
        Whether every event has the rule of the week. By default the schedule says.
    table : str or a collection of str, optional
        Golfers whom you play at the table, in the events that they are entered in. One who is in none plays them all.
    scores : path or DataFrame, optional
        Scorecards from the table. With no column ``event``, they are for the event in play.
    event : str, optional
        The event that they are for instead.
    correct : bool
        Let `scores` replace saved scorecards that differ.
    withdraw : str or a collection of str, optional
        Golfers who leave the event in play, or the next.
    through : int, optional
        Stop after so many events.
    through_round : int, optional
        Stop after this round of that event, or of the next one.
    save, resume : path, optional
        A file to save the season in, and one to go on from. They may be the same.
    seed : int, optional
        Repeats a season. Without it, a fresh one is drawn and kept in ``about``.
    force : bool
        Let `save` replace another file.
    progress : callable, optional
        Called with the events played and the events in all.
    column, where : optional
        As for `check`, and for the schedule too.

    Returns
    -------
    SeasonResult
        With ``status``, ``summary`` and ``champion``, and the frames ``events``, ``standings`` and ``results``.

    Examples
    --------
    >>> schedule = pd.DataFrame({"event": ["Spring", "Autumn"], "course": "example", "purse": 1000})
    >>> qp.season(schedule, "example", seed=1, through=1, save="league.json").status
    'in progress'
    >>> qp.season(resume="league.json").champion == qp.season(schedule, "example", seed=1).champion
    True
    """
    runner = Runner(progress=progress)
    settled, reading = settle_seed(seed), Reading(column, where, has_scores=True)
    arguments = _SeasonArguments(
        schedule=schedule,
        golfers=golfers,
        prizes=prizes,
        week=week,
        table=table,
        scores=scores,
        event=event,
        correct=correct,
        withdraw=withdraw,
        resume=resume,
        reading=reading,
    )
    with alone_with(save, resume, force) as output:
        start, notices = arguments.season(settled)
        if seed is not None and settled != start.seed:
            raise InputError(f"the saved season's seed cannot change from {start.seed} to {settled}")
        if output:
            reading.check_outputs([output.path], force=output.force)
        result = play_season(start, through, through_round, runner.report)
        if output:
            save_season(result.season, output)
    if output is None:
        has_entries = scores is not None or bool(given.several(withdraw) or given.several(table))
        notices += on_not_saving(
            Code.SEASON_NOT_SAVED, resume, has_entries=has_entries, finished=result.season.finished
        )
    return reading.noted(replace(result, saved=str(save) if output else None), *notices)


def season_odds(
    schedule: TableLike | None = None,
    golfers: GolfersLike | None = None,
    *,
    seasons: int | None = None,
    precision: float | None = None,
    prizes: TableLike | None = None,
    week: bool | None = None,
    table: Names = None,
    scores: TableLike | None = None,
    event: str | None = None,
    correct: bool = False,
    withdraw: Names = None,
    resume: PathLike | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    column: PicksLike = None,
    where: PicksLike = None,
) -> odds.SeasonOddsResult:
    """Each golfer's wins, money, points and chance of heading the points, from the start or from a saved season.

    Parameters
    ----------
    schedule, golfers, prizes, week, table, scores, event, correct, withdraw, resume
        As for `season`. Nothing is saved.
    seasons : int, optional
        How many to simulate: 1,000 by default.
    precision : float, optional
        In place of `seasons`, simulate until every chance of heading the points has this standard error or less.
    seed, workers, executor, progress
        As for `score`.
    column, where : optional
        As for `season`.

    Returns
    -------
    SeasonOddsResult
        With the frames ``golfers`` and ``events``.

    Examples
    --------
    >>> schedule = pd.DataFrame({"event": ["Spring", "Autumn"], "course": "example"})
    >>> golfers = qp.season_odds(schedule, "example", seasons=2000, seed=1).golfers
    >>> golfers["golfer"][0], round(float(golfers["wins"].sum()), 6)
    ('Tiger Woods', 2.0)
    """
    running, reading = Running.of(seed, workers, executor, progress), Reading(column, where, has_scores=True)
    plan = running.plan_for_chances("seasons", seasons, precision, USUAL_SEASONS)
    start, notices = _SeasonArguments(
        schedule=schedule,
        golfers=golfers,
        prizes=prizes,
        week=week,
        table=table,
        scores=scores,
        event=event,
        correct=correct,
        withdraw=withdraw,
        resume=resume,
        reading=reading,
    ).season(running.seed)
    return reading.noted(simulated(plan, partial(odds.season_odds, start), odds.largest_error), *notices)
