"""The report: many questions put to one study."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import cache
from itertools import count
from typing import TypeVar

from quickplay_sim.api.arguments import Running, output_at, shots_game, titled
from quickplay_sim.api.reading import CourseLike, GolfersLike, Loaded, PicksLike, Reading
from quickplay_sim.api.references import Against
from quickplay_sim.calibrating.mend import MendResult, mend
from quickplay_sim.checking.check import CheckResult, check
from quickplay_sim.checking.compare import CompareResult, compare
from quickplay_sim.checking.references.base import Reference
from quickplay_sim.contests.events.event import Event, EventRules
from quickplay_sim.contests.events.odds import OddsResult, odds
from quickplay_sim.contests.field import Field
from quickplay_sim.domain import given
from quickplay_sim.domain.betting import SHEET_RULES, Position
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.errors import InputError, raise_any
from quickplay_sim.domain.golfers import Names
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.results import Written
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS
from quickplay_sim.files.sources import PathLike, TableLike, is_path
from quickplay_sim.files.writing.documents import check_replaceable, save_report
from quickplay_sim.games.golf import Game
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.race.pricing import Situation, solved_bet
from quickplay_sim.sampling.runner import Progress, Runner, Simulation
from quickplay_sim.scoring.score import ScoreResult, score
from quickplay_sim.scoring.study import Study
from quickplay_sim.scoring.worth import worth
from quickplay_sim.views.report.findings import Asked, Convergence, Findings
from quickplay_sim.views.report.page import page_names, part_names, report_files, without_glyphs

T = TypeVar("T")
EVENTS = 20_000
RUN_LENGTHS = (30, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000, 300_000, 1_000_000)  # rounds, to show convergence
BETTING_PLAYERS = 6
STEPS = 10  # nine questions, and the page


def _by_conditions(study: Study, *, with_shots: bool) -> list[ScoreResult]:
    """Score every condition in each game, even where the report is for one choice of them."""
    games: list[Game] = [QUICK_PLAY]
    if with_shots:
        games.append(shots_game())
    if not study.conditions.off:
        study = study.under(AS_ROLLED)
    return [score(study, game, by_conditions=True) for game in games]


def _convergence(study: Study, running: Running) -> Convergence:
    one = study.with_golfers(study.golfers.select(study.golfers.names[0]))
    runs = [score(one, QUICK_PLAY, Simulation(rounds, running.seed + rounds, running.runner)) for rounds in RUN_LENGTHS]
    return Convergence(score(one, QUICK_PLAY), runs)


def _odds(study: Study, running: Running) -> OddsResult:
    if len(study.golfers) < 2:
        raise InputError("a tournament needs two golfers or more")
    study.require_playable(QUICK_PLAY)
    return odds(Event(Field(study), EventRules(), running.seed), running.simulation("events", EVENTS))


def _findings(
    asked: Asked, wanted: Against, recorded: Reference | None, running: Running, progress: Runner
) -> Findings:
    """Put the report's questions to the study. `recorded` is the reference that the user asked for, if any."""
    study = asked.study
    steps_done = count()
    by_shots = Against(asks_for_shots=wanted.asks_for_shots)

    @cache
    def exact() -> Reference:
        return by_shots.reference(Reading(), Loaded(study, asked.whole_set))

    def shots_scores() -> ScoreResult:
        exact()  # refuses cards of which that game says nothing
        return score(study, shots_game())

    def ratings() -> CompareResult:
        """Judge the ratings, by the shot-by-shot game where the check's reference names no golfers."""
        if recorded and len(recorded.totals().golfer):
            return compare(study, QUICK_PLAY, recorded)
        return compare(study, QUICK_PLAY, exact() if by_shots.can_judge(study) else None)

    def answer(question: Callable[[], T]) -> T | InputError:
        progress.report(next(steps_done), STEPS)
        try:
            return question()
        except InputError as error:
            return error

    def checked() -> CheckResult:
        study.require_playable(QUICK_PLAY)
        return check(study, recorded or exact())

    def mended() -> MendResult:
        if isinstance(verdict, InputError) or not verdict.judgement.flagged_holes:
            raise InputError("no hole is flagged")
        return mend(study, recorded or exact(), verdict)

    verdict = answer(checked)
    return Findings(
        asked,
        check=verdict,
        mended=answer(mended),
        by_conditions=answer(lambda: _by_conditions(study, with_shots=by_shots.can_judge(study))),
        worth=answer(lambda: worth(study)),
        quick_play=answer(lambda: score(study, QUICK_PLAY)),
        shots=answer(shots_scores),
        ratings=answer(ratings),
        convergence=answer(lambda: _convergence(study, running)),
        odds=answer(lambda: _odds(study, running)),
        betting=solved_bet(Situation(BETTING_PLAYERS, SHEET_RULES, Position())),
    )


def write_report(
    out: PathLike,
    course: CourseLike = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    golfer: Names = None,
    against: TableLike | None = None,
    conditions: Conditions = AS_ROLLED,
    field_strength: float = 0.0,
    independent: bool = False,
    markdown: bool = False,
    title: str | None = None,
    force: bool = False,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    column: PicksLike = None,
    where: PicksLike = None,
) -> Written:
    """Write one HTML page on a course and its golfers. It stands alone, and its tables are also written as CSV.

    Parameters
    ----------
    out : path
        The folder for ``index.html``. An earlier report there is replaced, if its files have not been changed.
    course, golfers, golfer, against, conditions, field_strength, independent
        As for `check`, whose verdict opens the page.
    markdown : bool
        Also write a ``README.md`` with pictures, for a git host.
    title : str, optional
        The course's name in print: by default its own ``title``.
    force : bool
        Replace any other files of the same names.
    seed, workers, executor, progress
        As for `score`.
    column, where : optional
        As for `check`.

    Returns
    -------
    Written
        With ``files``, and the verdict in ``about``.

    Examples
    --------
    >>> written = qp.write_report("report", "example", golfer="Tom Kim", seed=1)
    >>> written.files[0].name, written.about["verdict"]
    ('index.html', 'different')
    """
    output = output_at("out", out, force)
    markdown = given.truth("markdown", markdown)
    wanted = Against.of(against, field_strength, independent)
    running = Running.of(seed, workers, executor, progress=None)
    steps = Runner(progress=progress)
    reading = Reading(column, where, has_scores=wanted.has_scores)
    check_replaceable([output.path / name for name in page_names(markdown)], force=force)

    loaded = reading.load(course, golfers, golfer, conditions)
    study = titled(loaded.study, title)
    raise_any(study.course.uncovered(study.golfers))
    reference = None
    # A comparison that the user asked for must not fail in silence.
    if against is not None or any(wanted.recording):
        study.require_playable(QUICK_PLAY)
        reference = wanted.reference(reading, loaded._replace(study=study))
    reading.check_outputs([output.path / name for name in page_names(markdown) + part_names(markdown)], force=True)
    scores_name = reference.label.name if reference and wanted.has_scores else None
    asked = Asked(
        study,
        loaded.whole_set,
        against=str(against) if is_path(against) else scores_name,
        has_scores=wanted.has_scores,
        recording=wanted.recording,
        seed=running.seed,
        from_files=is_path(course) and is_path(golfers) and (against is None or is_path(against)),
        picks=tuple(reading.asked),
        notices=reading.notices,
    )
    findings = _findings(asked, wanted, reference, running, steps)
    steps.report(STEPS - 1, STEPS)
    pages, parts = report_files(findings, markdown)
    notices = findings.notices
    if markdown and (names := without_glyphs(study.golfers.names)):
        notices += (Notice(Code.MISSING_FONT, names=names),)
    return Written(
        notices=notices,
        inputs=study.inputs(),
        details={"seed": running.seed, "verdict": findings.verdict},
        files=save_report(output, pages, parts),
    )
