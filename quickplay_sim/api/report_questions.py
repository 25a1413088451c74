"""A course's page in a report: many questions put to one study."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cached_property

from quickplay_sim.api.arguments import Running, shots_game
from quickplay_sim.api.course_sets import CourseSet, Member
from quickplay_sim.api.reading import Loaded, Reading
from quickplay_sim.api.references import Against
from quickplay_sim.calibrating.mend import MendResult, mend
from quickplay_sim.checking.check import CheckResult, check
from quickplay_sim.checking.compare import JUDGED, judged, unjudged
from quickplay_sim.checking.compare_set import RANGE
from quickplay_sim.checking.proofreading import cells_out_of_order
from quickplay_sim.checking.ratings import fit_ratings
from quickplay_sim.checking.references.base import Reference
from quickplay_sim.contests.events.event import Event, EventRules
from quickplay_sim.contests.events.odds import odds
from quickplay_sim.contests.field import Field
from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.conditions import AS_ROLLED
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import TOP_RATING
from quickplay_sim.files.sources import is_path
from quickplay_sim.games.golf import Game
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.sampling.runner import Runner, Simulation
from quickplay_sim.scoring.score import ScoreResult, score
from quickplay_sim.scoring.study import Study
from quickplay_sim.scoring.worth import worth
from quickplay_sim.views.report import ratings, sections
from quickplay_sim.views.report.opening import Asked, Findings
from quickplay_sim.views.report.sections import Section
from quickplay_sim.views.terms import COMMAND, PYTHON, Terms

EVENTS = 20_000
RUN_LENGTHS = (30, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000, 300_000, 1_000_000)  # rounds, to show convergence
NOT_IN_A_SET = ("ratings", "conditions", "worth", "shots", "odds", "convergence")  # sections that are slow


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


class Questions:
    """These are a report's questions about one course. One that its cards do not allow raises `InputError`."""

    def __init__(self, courses: CourseSet, member: Member, study: Study, running: Running, terms: Terms) -> None:
        wanted = member.against
        self.study = study
        self.running = running
        self.by_shots = Against(asks_for_shots=wanted.asks_for_shots)
        self.recorded: Reference | None = None  # the reference that the user asked for, which must not fail in silence
        if wanted.has_scores or wanted.asks_for_shots or any(wanted.recording):
            study.require_playable(QUICK_PLAY)
            self.recorded = courses.reference(member, study)
        against = GameName.SHOTS.value if wanted.asks_for_shots else None
        if self.recorded and wanted.has_scores:
            against = str(wanted.scores) if is_path(wanted.scores) else self.recorded.label.name
        scores_are_a_file = is_path(wanted.scores) or not wanted.has_scores
        if terms is COMMAND and not (is_path(member.source) and scores_are_a_file):
            terms = PYTHON  # no command could name the same inputs
        self.asked = Asked(
            study,
            courses.whole_set,
            against=against,
            has_scores=wanted.has_scores,
            recording=wanted.recording,
            seed=running.seed,
            terms=terms,
            picks=tuple(courses.reading.asked),
            recorded_courses=len(courses) if wanted.has_scores else 1,
        )

    def _by_section(self) -> dict[str, Callable[[], Section]]:
        """Return the questions in the page's order. Kept on `self`, they would keep its solutions past their use."""
        study = self.study
        running = self.running
        return {
            "mending": lambda: sections.mending(self.mended),
            "order": lambda: sections.order(list(cells_out_of_order(study.course.holes))),
            "holes": lambda: sections.holes(self.checked),
            "rounds": lambda: sections.rounds(self.checked),
            "golfers": lambda: sections.golfers(self.checked),
            "ratings": self._ratings,
            "conditions": self._conditions,
            "worth": lambda: sections.modifiers(worth(study)),
            "scoring": lambda: sections.scoring(self.scored, study.golfers),
            "shots": self._shots,
            "odds": lambda: _odds(study, running),
            "convergence": lambda: _convergence(study, running),
            "cards": lambda: sections.cards(study.course),
        }

    @cached_property
    def exact(self) -> Reference:
        return self.by_shots.reference(Reading(), Loaded(self.study, self.asked.whole_set))

    @cached_property
    def checked_alone(self) -> CheckResult:
        self.study.require_playable(QUICK_PLAY)
        return check(self.study, self.recorded or self.exact)

    @cached_property
    def checked(self) -> CheckResult:
        return self.checked_alone.among(self.asked.recorded_courses)

    @cached_property
    def mended(self) -> MendResult:
        if not self.checked.flagged_holes:
            raise InputError("no hole is flagged")
        return mend(self.study, self.recorded or self.exact, self.checked)

    @cached_property
    def scored(self) -> ScoreResult:
        return score(self.study, QUICK_PLAY)

    def _has_exact(self) -> bool:
        return self.by_shots.can_judge(self.study) and shots_game().can_play(self.study.course, self.study.golfers)

    def _conditions(self) -> Section:
        """Score every condition in each game, even where the report is for one choice of them."""
        games: list[Game] = [QUICK_PLAY, shots_game()] if self._has_exact() else [QUICK_PLAY]
        study = self.study if self.study.conditions.off else self.study.under(AS_ROLLED)
        return sections.conditions([score(study, game, by_conditions=True) for game in games])

    def _shots(self) -> Section:
        if self.study.course.has_shots:
            raise InputError("a course's own game has no fairways, greens or putts")
        _ = self.exact  # refuses cards of which our game says nothing
        return sections.shots(score(self.study, shots_game()))

    def judge_of_ratings(self) -> Reference | None:
        """Return the check's reference, or the shot-by-shot game where that names no golfers."""
        if self.recorded and len(self.recorded.totals().golfer):
            return self.recorded
        return self.exact if self._has_exact() else None

    def _ratings(self) -> Section:
        whole_set = self.asked.whole_set
        highest = max(whole_set.ratings.max(), TOP_RATING if whole_set.has_club_cards else 0)
        reference = self.judge_of_ratings()
        compared = unjudged(self.study, QUICK_PLAY, reference, head_to_head=False)
        if reference:
            fitted = fit_ratings([(self.study, reference)]).rename(columns={"low": "qp_low", "high": "qp_high"})
            compared = judged(compared, fitted, JUDGED | RANGE)
        return ratings.on_one_course(compared, highest, is_flagged=bool(reference and self.checked.flagged_holes))

    def findings(self, progress: Runner, leave_out: Collection[str] = ()) -> Findings:
        """Make the sections that apply."""
        questions = {name: question for name, question in self._by_section().items() if name not in leave_out}
        steps = len(questions) + 1  # the last is to draw the page
        made = {}
        for done, (name, question) in enumerate(questions.items()):
            progress.report(done, steps)
            with suppress(InputError):
                made[name] = question()
        progress.report(steps - 1, steps)
        scored = self.scored if "scoring" in made else None
        try:
            checked = self.checked
        except InputError as error:
            return Findings(self.asked, made, scored, why_unchecked=error.cause)
        return Findings(self.asked, made, scored, checked, self.mended if "mending" in made else None)
