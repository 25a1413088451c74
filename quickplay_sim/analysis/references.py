"""What Quick Play is held to: the shot-by-shot game, scorecards or hole scores, in one form."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from quickplay_sim.analysis.setup import SHOTS, Setup
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import Combination, Conditions
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.distribution import Scores
from quickplay_sim.domain.errors import Fault, InputError, require_between
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.records import HoleScores, Scorecards
from quickplay_sim.domain.text import counted, fold, listed
from quickplay_sim.games.shots.rules import require_playable
from quickplay_sim.tables.records import load_recorded
from quickplay_sim.tables.shipped import PathLike

TAKEN_AS_ROLLED = (
    "The scores do not say what conditions they were made under, so those are taken as rolled. "
    "Name them with --course-condition, --wind and --rough, or give --no-conditions."
)


@dataclass(frozen=True)
class Rounds:
    """Recorded rounds, a row each."""

    golfer: np.ndarray
    day: np.ndarray
    setting: np.ndarray  # a row of `settings`
    strokes: np.ndarray  # by round and hole
    settings: np.ndarray  # each recorded choice of conditions, as chances of the combinations
    setting_names: list[str]

    def take(self, rows: np.ndarray) -> "Rounds":
        return replace(
            self, golfer=self.golfer[rows], day=self.day[rows], setting=self.setting[rows], strokes=self.strokes[rows]
        )

    def expected(self, values: np.ndarray) -> np.ndarray:
        """From values by golfer and combination, the value that goes with each round."""
        return np.einsum("kc,gc...->gk...", self.settings, values)[self.golfer, self.setting]


@dataclass(frozen=True)
class Reference:
    """Score distributions by hole, whose they are, and the evidence behind them."""

    name: str
    golfers: Golfers
    combinations: list[Combination]
    mix: np.ndarray  # the share of the scores made by each golfer under each combination
    holes: np.ndarray  # by hole and strokes, pooled
    played: np.ndarray | None = None  # scores recorded on each hole; None if exact
    exact: Scores | None = None
    rounds: Rounds | None = None
    counts: HoleScores | None = None
    field_strength: float = 0.0
    fingerprint: str = ""
    unmatched: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    @property
    def chances(self) -> dict[Combination, float]:
        return dict(zip(self.combinations, self.mix.sum(axis=0)))

    def pooled(self, values: np.ndarray) -> np.ndarray:
        """Values by golfer and combination, averaged like for like with the reference."""
        return np.einsum("gc,gc...->...", self.mix, values)

    def with_rounds(self, rounds: Rounds) -> "Reference":
        count, holes = rounds.strokes.shape
        by_setting = np.zeros((len(self.golfers), len(rounds.settings)))
        np.add.at(by_setting, (rounds.golfer, rounds.setting), 1 / count)
        tallies = np.array(dist.aligned(*map(np.bincount, rounds.strokes.T)))
        return replace(
            self, mix=by_setting @ rounds.settings, holes=tallies / count, played=np.full(holes, count), rounds=rounds
        )

    def with_counts(self, counts: HoleScores) -> "Reference":
        """Counts, as `golfers` would have scored them: a stronger field's are made worse, evenly over the holes."""
        tallies = counts.by_strokes()
        played = tallies.sum(axis=1)
        holes = tallies / played[:, None]
        if self.field_strength:
            # A trace of every class, so that a hole with few kinds of score can still move.
            for hole, row in zip(counts.holes, holes):
                row[max(hole.par - 1, 1) : hole.par + 3] += 1e-6
            holes = dist.tilted(holes / holes.sum(axis=1, keepdims=True), self.field_strength / len(holes))
        return replace(self, holes=holes, played=played, counts=counts)

    def folds(self, most: int, rng: np.random.Generator) -> Iterator[tuple["Reference", "Reference"]]:
        """The recorded scores split several ways into a part to fit and a part held out."""
        count = 0 if self.played is None else min(most, round(self.played.min()))
        if count < 2:
            return
        if self.rounds:
            fold_of = rng.permutation(len(self.rounds.day)) % count
            for held in (fold_of == number for number in range(count)):
                yield self.with_rounds(self.rounds.take(~held)), self.with_rounds(self.rounds.take(held))
        elif self.counts:
            whole = np.array(self.counts.counts)
            left = whole.copy()
            for remaining in range(count, 0, -1):
                held = np.array([rng.multivariate_hypergeometric(row, row.sum() // remaining) for row in left])
                left -= held
                fit, test = (
                    replace(self.counts, counts=tuple(map(tuple, part)), averages=(None,) * len(part))
                    for part in (whole - held, held)
                )
                yield self.with_counts(fit), self.with_counts(test)


def _fingerprint(class_counts: np.ndarray) -> str:
    """The same for scorecards, for the counts made from them, and for either saved another way."""
    return "f" + hashlib.sha256(str(np.rint(class_counts).astype(int).tolist()).encode()).hexdigest()[:16]


def shots_reference(setup: Setup, *, ruled_out_too: bool = False) -> Reference:
    """`ruled_out_too` adds, at chance 0, the combinations that the choice of conditions rules out."""
    warnings, chances = require_playable(setup.course, setup.golfers), setup.chances(every=True)
    if ruled_out_too:
        combinations, (shares,) = _combinations(setup.course, [setup.conditions])
        chances = dict(zip(combinations, shares))
    exact = replace(setup, game=SHOTS).solve(chances)
    mix = exact.chances / len(setup.golfers)
    holes = np.einsum("gc,gchs->hs", mix, exact.holes)
    name = "this project's shot-by-shot game"
    return Reference(name, setup.golfers, list(chances), mix, holes, exact=exact, warnings=tuple(warnings))


def require_same_holes(course: Course, file: str, holes: int) -> None:
    if holes != len(course.holes):
        raise InputError(
            Fault(f"the scores are for {counted(holes, 'hole')}, and {course.name} has {len(course.holes)}", file)
        )


def _combinations(course: Course, choices: list[Conditions]) -> tuple[list[Combination], np.ndarray]:
    """All that can be played on the course, with each choice's chances of them."""
    chances = [course.conditions.chances(choice) for choice in choices]
    every = course.conditions.chances(Conditions(), every=True)
    combinations = list(dict.fromkeys([*every, *(each for some in chances for each in some)]))
    return combinations, np.array([[some.get(each, 0.0) for each in combinations] for some in chances])


def counts_reference(setup: Setup, counts: HoleScores, field_strength: float) -> Reference:
    course = setup.course
    require_same_holes(course, counts.file, len(counts.holes))
    most = 0.8 * len(course.holes)
    require_between("the field strength", field_strength, -most, most)
    for ours, theirs in zip(course.holes, counts.holes):
        if ours.par != theirs.par:
            cause = f"hole {theirs.number} is a par {theirs.par} here, and a par {ours.par} on {course.name}"
            raise InputError(Fault(cause, counts.file))
    combinations, (chances,) = _combinations(course, [setup.conditions])
    unsaid = setup.conditions == Conditions() and len(setup.chances()) > 1
    return Reference(
        Path(counts.file).name,
        setup.golfers,
        combinations,
        np.tile(chances / len(setup.golfers), (len(setup.golfers), 1)),
        np.empty(0),
        field_strength=field_strength,
        fingerprint=_fingerprint(np.array(counts.counts)),
        warnings=(TAKEN_AS_ROLLED,) * unsaid,
    ).with_counts(counts)


def _filled(recorded: Conditions, flags: Conditions) -> Conditions:
    """What a scorecard says of its conditions, with the flags for what it leaves out."""
    if recorded.off:
        return recorded
    ground, wind, rough = (own or flag for own, flag in zip(recorded.names, flags.names))
    return Conditions(ground, wind, rough) if recorded.chosen else flags


def scorecards_reference(setup: Setup, scorecards: Scorecards, whole_set: Golfers) -> Reference:
    course, golfers, file = setup.course, setup.golfers, scorecards.file
    require_same_holes(course, file, scorecards.holes)
    complete = [card for card in scorecards.cards if card.round is not None]
    cards = [card for card in complete if card.golfer in golfers]
    if not cards:
        names = listed(dict.fromkeys(card.golfer for card in complete), 3)
        cause = (
            f"no golfer in common: the scorecards name {names}, and the cards in play are {listed(golfers.names, 3)}"
        )
        raise InputError(Fault(cause, file))

    choices: dict[Conditions, int] = {}
    named: dict[str, Conditions] = {}
    for card in cards:
        if card.conditions not in choices:
            choice = _filled(card.conditions, setup.conditions)
            try:
                name = course.conditions.describe(choice)
            except InputError as error:
                raise InputError(Fault(error.faults[0].cause, file, card.row)) from None
            named.setdefault(name, choice)
            choices[card.conditions] = list(named).index(name)
    combinations, settings = _combinations(course, list(named.values()))
    days: dict[tuple[str, int | None], int] = {}
    rounds = Rounds(
        np.array([golfers.index(card.golfer) for card in cards]),
        np.array([days.setdefault((fold(card.event), card.round), len(days)) for card in cards]),
        np.array([choices[card.conditions] for card in cards]),
        np.array([card.strokes for card in cards]),
        settings,
        list(named),
    )

    warnings = []
    strangers = [card.golfer for card in complete if card.golfer not in whole_set]
    if unmatched := tuple(dict.fromkeys(strangers)):
        warnings.append(
            f"{counted(len(strangers), 'round')} left out, by golfers with no card: {', '.join(unmatched)}."
        )
    if len(complete) < len(scorecards.cards):
        warnings.append("Playoff holes are left out.")
    if repeats := len(cards) - len({(c.golfer, c.event, c.round, c.strokes) for c in cards}):
        warnings.append(f"{counted(repeats, 'scorecard')} repeat another exactly, and are counted again.")
    if setup.conditions == Conditions() and (settings.max(axis=1) < 1).any():
        warnings.append(TAKEN_AS_ROLLED)
    if setup.conditions != Conditions() and any(choice != Conditions() for choice in choices):
        warnings.append("Where a scorecard names its own conditions, they count and the flags do not.")
    tallies = np.array(dist.aligned(*map(np.bincount, np.array([card.strokes for card in complete]).T)))
    return Reference(
        Path(file).name,
        golfers,
        combinations,
        np.empty(0),
        np.empty(0),
        fingerprint=_fingerprint(dist.by_class(tallies, course.pars)),
        unmatched=unmatched,
        warnings=tuple(warnings),
    ).with_rounds(rounds)


def reference_for(
    setup: Setup,
    against: PathLike | None,
    whole_set: Golfers,
    field_strength: float = 0.0,
    *,
    ruled_out_too: bool = False,
) -> Reference:
    recorded = None if against is None else load_recorded(against)
    if isinstance(recorded, HoleScores):
        return counts_reference(setup, recorded, field_strength)
    if field_strength:
        raise InputError("--field-strength is for hole scores given with --against, which name no golfers")
    if recorded is None:
        return shots_reference(setup, ruled_out_too=ruled_out_too)
    return scorecards_reference(setup, recorded, whole_set)
