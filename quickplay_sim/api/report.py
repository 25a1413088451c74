"""The report: many questions put to one study."""

from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from functools import cached_property

from quickplay_sim.api.arguments import Running, output_at, shots_game, titled
from quickplay_sim.api.reading import CourseLike, GolfersLike, Loaded, PicksLike, Reading, require_covered, sets_in
from quickplay_sim.api.references import Against
from quickplay_sim.calibrating.mend import MendResult, mend
from quickplay_sim.checking.check import CheckResult, check
from quickplay_sim.checking.compare import compare
from quickplay_sim.checking.references.base import Reference
from quickplay_sim.contests.events.event import Event, EventRules
from quickplay_sim.contests.events.odds import odds
from quickplay_sim.contests.field import Field
from quickplay_sim.domain import given
from quickplay_sim.domain.betting import SHEET_RULES, Situation
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import TOP_RATING, Names
from quickplay_sim.domain.notices import Code, Notice, once_each
from quickplay_sim.domain.results import Written
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS
from quickplay_sim.files.sources import PathLike, TableLike, is_path
from quickplay_sim.files.writing.documents import check_replaceable, save_report
from quickplay_sim.games.golf import Game
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.race.pricing import solved_bet
from quickplay_sim.sampling.runner import Progress, Runner, Simulation
from quickplay_sim.scoring.score import ScoreResult, score
from quickplay_sim.scoring.study import Study
from quickplay_sim.scoring.worth import worth
from quickplay_sim.views.report import sections
from quickplay_sim.views.report.opening import Asked, unchecked, with_verdict
from quickplay_sim.views.report.page import Findings, page_names, part_names, report_files, without_glyphs
from quickplay_sim.views.report.sections import Section

EVENTS = 20_000
RUN_LENGTHS = (30, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000, 300_000, 1_000_000)  # rounds, to show convergence
BETTING_PLAYERS = 6


def _convergence(study: Study, running: Running) -> Section:
    one = study.with_golfers(study.golfers.select(study.golfers.names[0]))
    runs = [score(one, QUICK_PLAY, Simulation(rounds, running.seed + rounds, running.runner)) for rounds in RUN_LENGTHS]
    return sections.convergence(score(one, QUICK_PLAY), runs)


def _odds(study: Study, running: Running) -> Section:
    if len(study.golfers) < 2:
        raise InputError("a tournament needs two golfers or more")
    study.require_playable(QUICK_PLAY)
    event = Event(Field(study), EventRules(), running.seed)
    return sections.favourites(odds(event, running.simulation("events", EVENTS)))


def _betting() -> Section:
    """Give only a table to save, since the betting game has nothing to do with the course."""
    return Section("The betting game", "", solved_bet(Situation(BETTING_PLAYERS, SHEET_RULES)).seats)


class _Questions:
    """These are a report's questions about a study. One that its cards do not allow raises `InputError`."""

    def __init__(self, asked: Asked, wanted: Against, recorded: Reference | None, running: Running) -> None:
        self.asked = asked
        self.study = asked.study
        self.recorded = recorded  # the reference that the user asked for, if any
        self.by_shots = Against(asks_for_shots=wanted.asks_for_shots)
        self.by_section: dict[str, Callable[[], Section]] = {
            "holes": lambda: sections.holes(self.checked),
            "mending": lambda: sections.mending(self.mended),
            "cards": lambda: sections.cards(self.study.course),
            "rounds": lambda: sections.rounds(self.checked),
            "golfers": lambda: sections.golfers(self.checked),
            "conditions": self._conditions,
            "worth": lambda: sections.modifiers(worth(self.study)),
            "scoring": lambda: sections.scoring(self.scored, self.study.golfers),
            "shots": self._shots,
            "ratings": self._ratings,
            "convergence": lambda: _convergence(self.study, running),
            "odds": lambda: _odds(self.study, running),
            "betting": _betting,
        }

    @cached_property
    def exact(self) -> Reference:
        return self.by_shots.reference(Reading(), Loaded(self.study, self.asked.whole_set))

    @cached_property
    def checked(self) -> CheckResult:
        self.study.require_playable(QUICK_PLAY)
        return check(self.study, self.recorded or self.exact)

    @cached_property
    def mended(self) -> MendResult:
        if not self.checked.flagged_holes:
            raise InputError("no hole is flagged")
        return mend(self.study, self.recorded or self.exact, self.checked)

    @cached_property
    def scored(self) -> ScoreResult:
        return score(self.study, QUICK_PLAY)

    def _conditions(self) -> Section:
        """Score every condition in each game, even where the report is for one choice of them."""
        games: list[Game] = [QUICK_PLAY, shots_game()] if self.by_shots.can_judge(self.study) else [QUICK_PLAY]
        study = self.study if self.study.conditions.off else self.study.under(AS_ROLLED)
        return sections.conditions([score(study, game, by_conditions=True) for game in games])

    def _shots(self) -> Section:
        _ = self.exact  # refuses cards of which that game says nothing
        return sections.shots(score(self.study, shots_game()))

    def _ratings(self) -> Section:
        """Judge the ratings, by the shot-by-shot game where the check's reference names no golfers."""
        reference = self.recorded
        if not (reference and len(reference.totals().golfer)):
            reference = self.exact if self.by_shots.can_judge(self.study) else None
        whole_set = self.asked.whole_set
        highest = max(whole_set.ratings.max(), TOP_RATING if whole_set.has_club_cards else 0)
        return sections.ratings(compare(self.study, QUICK_PLAY, reference), highest)

    def findings(self, progress: Runner) -> Findings:
        asked = self.asked
        steps = len(self.by_section) + 1  # the last is to draw the page
        made = {}
        for done, (name, question) in enumerate(self.by_section.items()):
            progress.report(done, steps)
            with suppress(InputError):
                made[name] = question()
        progress.report(steps - 1, steps)
        try:
            checked = self.checked
        except InputError as error:
            opening = unchecked(asked, error, self.scored if "scoring" in made else None)
            return Findings(asked, made, opening, None, once_each(asked.notices))
        opening = with_verdict(asked, checked, self.mended if "mending" in made else None)
        return Findings(asked, made, opening, checked.verdict, once_each([*asked.notices, *checked.notices]))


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
    require_covered(study)
    reference = None
    # A comparison that the user asked for must not fail in silence.
    if against is not None or any(wanted.recording):
        study.require_playable(QUICK_PLAY)
        reference = wanted.reference(reading, loaded._replace(study=study))
    scores_name = reference.label.name if reference and wanted.has_scores else None
    asked = Asked(
        study,
        loaded.whole_set,
        against=str(against) if is_path(against) else scores_name,
        has_scores=wanted.has_scores,
        recording=wanted.recording,
        seed=running.seed,
        from_files=all(map(is_path, [course, *sets_in(golfers)])) and (against is None or is_path(against)),
        picks=tuple(reading.asked),
        notices=reading.notices,
    )
    questions = _Questions(asked, wanted, reference, running)
    file_names = page_names(markdown) + part_names(questions.by_section, markdown)
    reading.check_outputs([output.path / name for name in file_names], force=True)
    findings = questions.findings(steps)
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
