"""One season, and what many come to."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import zip_longest
from pathlib import Path

from quickplay_sim.api.arguments import Running, simulated
from quickplay_sim.api.entering import (
    TableArguments,
    notices_of_guests,
    notices_of_marks,
    notices_of_ratings,
    require_same_seed,
)
from quickplay_sim.api.reading import GolfersLike, PicksLike, Reading, course_for, require_their_own_golfers
from quickplay_sim.api.strokes import with_stroke_index
from quickplay_sim.contests.seasons import adding, entries, odds
from quickplay_sim.contests.seasons.handicaps import carried_forward
from quickplay_sim.contests.seasons.prizes import Prizes
from quickplay_sim.contests.seasons.result import SeasonResult, play_season
from quickplay_sim.contests.seasons.season import Scheduled, Season
from quickplay_sim.domain import given
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import Advice, Fault, InputError
from quickplay_sim.domain.golfers import Golfers, Names
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.text import fold, grouped
from quickplay_sim.files.reading.frames import frame_sheet
from quickplay_sim.files.reading.schedules import read_prizes, read_schedule
from quickplay_sim.files.reading.scores.builder import ScoresFor
from quickplay_sim.files.reading.sheets import Sheet, is_folder
from quickplay_sim.files.saved.seasons import load_season, save_season
from quickplay_sim.files.shipped import DEFAULT_GOLFERS, DEFAULT_SEASON, SEASON_GOLFERS, locate, shipped
from quickplay_sim.files.sources import PathLike, TableLike, path_of, source_of
from quickplay_sim.games.quickplay.game import QUICK_PLAY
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


def _from_here(fault: Fault, schedule: Path | Sheet) -> Fault:
    """Name a course to design again as a command would, since a schedule names it from its own folder."""
    if fault.redesign is None or fault.redesign.course in shipped("courses") or isinstance(schedule, Sheet):
        return fault
    return replace(fault, redesign=fault.redesign._replace(course=str(schedule.parent / fault.redesign.course)))


def _require_playable(
    season: Season, schedule: Path | Sheet, golfers_asked: GolfersLike, golfers: Golfers
) -> list[Notice]:
    """Refuse an event that its field cannot play. Return the first notice that the cards' scales differ, if any."""
    notices: list[Notice] = []
    for fixture in season.fixtures[season.done :]:
        try:
            require_their_own_golfers(fixture.event.field.course, golfers_asked, golfers)
            notices += fixture.event.field.require_playable()
        except InputError as error:
            heading = Fault(f"{fixture.name} cannot be played", season.name)
            faults = (_from_here(fault, schedule) for fault in error.faults)
            raise InputError(heading, *faults, advice=error.advice) from None
    return notices[:1]


def _is_saved_as(saved: Course, course: Course) -> bool:
    """Say whether a saved course is this one, apart from a stroke index that was filled in."""
    holes = tuple(replace(hole, stroke_index=None) for hole in saved.holes)
    return saved.name == course.name and course in (saved, replace(saved, holes=holes))


def _with_courses_ready(
    events: Sequence[Scheduled], golfers: Golfers, saved: Sequence[Course]
) -> tuple[list[Scheduled], list[Notice]]:
    """Make each course ready for these golfers, and for net play where it has any. A season keeps each one once."""
    ready = {}
    notices = []
    for key, on_course in grouped(events, lambda each: id(each.course)).items():
        course = course_for(on_course[0].course, golfers)
        course = next((each for each in reversed(saved) if _is_saved_as(each, course)), course)
        if any(each.rules.net for each in on_course):
            course, of_index = with_stroke_index(course, golfers, QUICK_PLAY)
            notices += of_index
        ready[key] = course
    return [each._replace(course=ready[id(each.course)]) for each in events], notices


def _in_a_seasons_terms(notice: Notice) -> Notice:
    """A season is made net by its schedule, and not by an argument."""
    return Notice(notice.code, **notice.data, in_season=True) if notice.code is Code.HANDICAPS_NOT_USED else notice


@dataclass(frozen=True, kw_only=True)
class _SeasonArguments(TableArguments):
    """The arguments that `season` and `season_odds` share."""

    schedule: TableLike | None
    prizes: TableLike | None
    event: str | None

    def _scheduled(
        self, source: Path | Sheet, golfers: Golfers, saved: Season | None = None
    ) -> tuple[list[Scheduled], Golfers, list[Notice]]:
        """Read the schedule. Return its events, and the cards of the set, of its entrants and of a saved season."""
        picks = self.reading.picks(last=self.scores is None)
        guests = self.table_golfers + (saved.table_golfers if saved else [])
        visitors = [card for card in saved.golfers if card.name not in golfers] if saved else []
        try:
            events, cards = read_schedule(source, golfers, self.reading.log, picks, guests, visitors)
        except InputError as error:
            if self.golfers is None and any(fault.golfer for fault in error.faults):
                raise InputError(*error.faults, advice=Advice.GIVE_GOLFERS) from None
            raise
        if self.week is not None:
            events = [each._replace(rules=replace(each.rules, week=self.week)) for each in events]
        courses = [each.event.field.course for each in saved.fixtures] if saved else []
        events, notices = _with_courses_ready(events, golfers, courses)
        return events, cards or golfers, notices

    def _new(self, seed: int) -> tuple[Season, list[Notice]]:
        name, source = _schedule_source(self.schedule)
        asked = SEASON_GOLFERS.get(name, DEFAULT_GOLFERS) if self.golfers is None else self.golfers
        golfers = self.reading.golfers(asked)
        events, cards, notices = self._scheduled(source, golfers)
        prizes = Prizes() if self.prizes is None else read_prizes(source_of("prizes", self.prizes), self.reading.log)
        season = Season.start(name, events, cards, prizes, seed).with_members(golfers)
        return season, notices + _require_playable(season, source, asked, golfers)

    def _lengthened(self, season: Season) -> tuple[Season, list[Notice]]:
        name, source = _schedule_source(self.schedule)
        given_set = season.members if self.golfers is None else self.reading.golfers(self.golfers)
        golfers, of_cards = adding.with_newer_cards(season, given_set)
        events, cards, of_courses = self._scheduled(source, golfers, season)
        season, of_events = adding.with_schedule(replace(season, golfers=cards).with_members(golfers), events, name)
        return season, of_events + of_cards + of_courses + _require_playable(season, source, golfers, golfers)

    def _resumed(self, season: Season) -> tuple[Season, list[Notice]]:
        weeks = {fixture.event.rules.week for fixture in season.fixtures}
        if self.week is not None and weeks != {given.truth("week", self.week)}:
            raise InputError("a saved season keeps its rule of the week, on or off, as it began")
        season, notices = (season, []) if self.schedule is None else self._lengthened(season)
        if self.golfers is not None and self.schedule is None:
            notices.append(Notice(Code.SAVED_SEASON_USED, what="cards"))
        if self.prizes is not None:
            notices.append(Notice(Code.SAVED_SEASON_USED, what="prizes"))
        return season, notices

    def _with_scores(self, season: Season) -> tuple[Season, list[Notice]]:
        if self.scores is None:
            self.reading.require_picks_used()
            if self.event is not None:
                raise InputError("an event is named only to say what scorecards are for, and none are given")
            return season, self.notices_of_corrections([])
        rules = [fixture.event.rules for fixture in season.fixtures]
        net = any(each.net for each in rules)
        named = None if self.event is None else fold(given.text("the event", self.event))
        dates = {each.name: each.date for each in season.fixtures if named in (None, fold(each.name))}
        by_points = any(each.scoring.is_by_points for each in rules)
        use = ScoresFor(takes_parts=True, net=net, takes_pick_ups=by_points, event_dates=dates)
        scorecards = self.reading.scorecards(self.scores, use)
        scorecards.require_order()
        if self.event is not None:
            scorecards = entries.for_event(scorecards, self.event)
        entries.require_event_named(season, scorecards, correct=self.corrects)
        scorecards, of_repeats = entries.without_repeats(season, scorecards, correct=self.corrects)
        of_handicaps = entries.notices_of_handicaps(season, scorecards, correct=self.corrects)
        after, corrections = entries.entered(season, scorecards, correct=self.corrects)
        notices = of_repeats + of_handicaps
        for was, now in zip(season.fixtures, after.fixtures):
            notices += notices_of_marks(was.event, now.event, now.name)
        return after, notices + self.notices_of_corrections(corrections)

    @cached_property
    def saved(self) -> Season | None:
        return None if self.resume is None else load_season(path_of("resume", self.resume))

    def last_entered(self, season: Season) -> int | None:
        """Return the place of the last event whose scorecards or withdrawals are not as they were saved."""
        were = [(each.event.entered, each.event.withdrawals) for each in self.saved.fixtures] if self.saved else []
        are = [(each.event.entered, each.event.withdrawals) for each in season.fixtures]
        pairs = enumerate(zip_longest(were, are, fillvalue=((), ())))
        return max((place for place, (was, now) in pairs if was != now), default=None)

    def season(self, seed: int) -> tuple[Season, list[Notice]]:
        """Return the season with all that was entered. A saved season keeps its own seed."""
        saved = self.saved
        season, notices = self._resumed(saved) if saved else self._new(seed)
        known = set(saved.names if saved else ())
        season = entries.at_the_table(season, self.table_golfers)
        guests = [name for name in season.table_golfers if name not in known and name not in season.golfers]
        season, of_scores = self._with_scores(season)
        notices += notices_of_guests(guests, guests, season.golfers) + of_scores
        season = carried_forward(entries.withdrawn(season, self.withdrawals))
        if self.rolls_rest:
            season = entries.left_to_the_dice(season, self.table_golfers)
        entries.require_handicaps(season)
        self.reading.log.remarks = list(map(_in_a_seasons_terms, self.reading.log.remarks))
        as_saved = {each.name: each.event.handicaps for each in saved.fixtures} if saved else {}
        newly_rated = [each.event for each in season.fixtures if each.event.handicaps != as_saved.get(each.name)]
        return season, notices + notices_of_ratings(newly_rated)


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
    roll_rest: bool = False,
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
        ``event, course``, and perhaps ``date, rounds, cut, purse, points, field, scoring, net, allowance`` and
        ``share first``. By default, the shipped ``"2024"``. With `resume`, the events that are new are added.
    golfers : optional
        As `load_golfers` takes them. A shipped schedule has its own, and any other has ``"tour-2024"`` by default.
        With `resume` and `schedule`, they may bring new golfers and newer handicaps.
    prizes : path or DataFrame, optional
        ``place, share`` in percent, and perhaps ``points``. By default, the tour's.
    week : bool, optional
        Whether every event has the rule of the week. By default the schedule says.
    table : str or a collection of str, optional
        Golfers whom you play at the table, in the events that they are entered in. One who is in none plays them all.
    scores : path or DataFrame, optional
        Scorecards from the table. Unless an ``event`` or a ``date`` names another, they are for the event in play.
    event : str, optional
        The event that they are for instead.
    correct : bool
        Let `scores` replace saved scorecards that differ.
    withdraw : str or a collection of str, optional
        Golfers who leave the event in play, or the next.
    roll_rest : bool
        Let the dice play those who are awaited in the event in play, and have a golfer card but no scorecard in it.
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
    reading = Reading(column, where, has_scores=True)
    arguments = _SeasonArguments.among(locals())
    with arguments.saving(save, force) as output:
        start, notices = arguments.season(settle_seed(seed))
        require_same_seed("season", start.seed, seed)
        if output:
            reading.check_outputs([output.path], force=output.force)
        result = play_season(start, through, through_round, runner.report)
        if output:
            save_season(result.season, output)
        else:
            has_grown = schedule is not None and all(each.code is not Code.NO_NEW_EVENT for each in notices)
            finished = result.season.finished
            notices += arguments.notices_of_not_saving(Code.SEASON_NOT_SAVED, finished=finished, has_grown=has_grown)
    result = replace(result, saved=str(save) if output else None, just_entered=arguments.last_entered(start))
    return reading.noted(result, *notices)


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
    roll_rest: bool = False,
    resume: PathLike | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    column: PicksLike = None,
    where: PicksLike = None,
) -> odds.SeasonOddsResult:
    """Find each golfer's wins, money, points and chance of heading the points, from the start or a saved season.

    Parameters
    ----------
    schedule, golfers, prizes, week, table, scores, event, correct, withdraw, roll_rest, resume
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
    running = Running.of(seed, workers, executor, progress)
    plan = running.plan_for_chances("seasons", seasons, precision, USUAL_SEASONS)
    reading = Reading(column, where, has_scores=True)
    start, notices = _SeasonArguments.among(locals()).season(running.seed)
    result = simulated(plan, partial(odds.season_odds, start), odds.SeasonOddsResult.largest_error)
    return reading.noted(result, *notices)
