"""Recorded rounds as a reference. Each is set against its own golfer under its own conditions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from quickplay_sim.checking import intervals
from quickplay_sim.checking.intervals import StandardError
from quickplay_sim.checking.references import base
from quickplay_sim.checking.residuals import Residuals, hole_errors_with_weather, shared_variance
from quickplay_sim.checking.shrinkage import Shrinkage
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import AS_ROLLED, Combination, Conditions, letters_in_effect
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.records import Origin, Scorecard, Scorecards
from quickplay_sim.domain.scores import Scores
from quickplay_sim.domain.text import fold, listed
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.sampling.dice import Bits, shuffled
from quickplay_sim.scoring.study import Study


class Choices(NamedTuple):
    """Rounds were recorded under these choices of conditions. A choice may leave some to be rolled."""

    names: list[str]
    combinations: list[Combination]
    chances: np.ndarray  # by choice and combination


def _rows_by_label(labels: np.ndarray) -> dict[int, np.ndarray]:
    order = np.argsort(labels, kind="stable")
    found, starts = np.unique(labels[order], return_index=True)
    return dict(zip(found.tolist(), np.split(order, starts[1:])))


@dataclass
class RoundsReference(base.Reference):
    label: base.Label
    names: list[str]
    choices: Choices
    golfer: np.ndarray  # by round, a place in `names`
    day: np.ndarray  # by round, a number for its day
    choice: np.ndarray  # by round, a place in `choices`
    strokes: np.ndarray  # by round and hole
    by_hole: bool = True  # if not, each round is held as one long hole

    def __post_init__(self) -> None:
        rounds, holes = self.strokes.shape
        shares = np.zeros((len(self.names), len(self.choices.names)))
        np.add.at(shares, (self.golfer, self.choice), 1 / rounds)
        mix = shares @ self.choices.chances
        played = np.full(holes, rounds)
        self.pool = base.Pool(self.choices.combinations, mix, dist.tallied(self.strokes) / rounds, played)

    def totals(self) -> base.Totals:
        return base.Totals(self.golfer, self.strokes.sum(axis=1))

    def _expected(self, values: np.ndarray) -> np.ndarray:
        """Return the expected value for each round, from values by golfer and combination."""
        return np.einsum("kc,gc...->gk...", self.choices.chances, values)[self.golfer, self.choice]

    def _conditions_variance(self, means: np.ndarray) -> np.ndarray:
        """Return the variance that unrecorded conditions give each round, from means by golfer and combination."""
        variances = self._expected(means**2) - self._expected(means) ** 2
        return np.where(variances > 1e-9, variances, 0)

    def _residuals(self, holes: np.ndarray) -> Residuals:
        """Return the rounds' residuals from distributions by golfer, combination, hole and strokes."""
        means = dist.mean(holes).sum(axis=2)
        conditions = self._conditions_variance(means)
        on_cards = self._expected(dist.variance(holes).sum(axis=2)) + conditions
        values = self._expected(means) - self.totals().strokes
        residuals = Residuals(values, self.golfer, self.day, on_cards, conditions)
        return residuals if self.label.independent else residuals.with_weather(holes.shape[2])

    def _compare_groups(self, residuals: Residuals, labels: np.ndarray, names: list[str]) -> base.Comparison:
        """Compare the mean round of each golfer or each choice. `labels` has each round's place in `names`."""
        groups = _rows_by_label(labels)
        se, df, _ = zip(*(residuals.select(rows).standard_error() for rows in groups.values()))
        errors = StandardError(np.array(se), np.array(df))
        rounds = np.bincount(labels)[list(groups)]
        theirs = np.bincount(labels, self.totals().strokes)[list(groups)] / rounds
        ours = theirs + np.bincount(labels, residuals.values)[list(groups)] / rounds
        present = [names[label] for label in groups]
        return base.Comparison(present, ours, theirs, rounds, errors.half_widths, errors)

    def _half_width(self, residuals: Residuals, quick: Scores) -> float:
        if self.label.independent:
            half_width = float(residuals.standard_error().half_widths)
        else:
            half_width = residuals.robust_half_width()
        if np.ptp(self.day) or np.ptp(self.choice):
            return half_width
        # All the rounds share one throw of the conditions table.
        means = self.pool.golfer_shares @ dist.mean(quick.rounds)
        variance = residuals.independent_variance() + residuals.weather_variance
        return max(half_width, intervals.mixture_half_width(means, self.choices.chances[self.choice[0]], variance))

    def _hole_errors(self, quick: Scores) -> StandardError:
        rounds = len(self.strokes)
        means = dist.mean(quick.holes)
        residuals = self._expected(means) - self.strokes
        dice = self.pool.hole_variances(quick) / rounds + shared_variance(self._conditions_variance(means), self.day)
        if self.label.independent:
            errors = StandardError(np.sqrt(dice))
        else:
            errors = hole_errors_with_weather(residuals, self.day, dice)
        if rounds > intervals.EXACT_UP_TO or (np.abs(residuals.mean(axis=0)) <= errors.thresholds).all():
            return errors
        expected = self._expected(quick.holes).swapaxes(0, 1)
        return errors._replace(exact_tails=intervals.exact_tails(expected, self.strokes.sum(axis=0)))

    def differences(self, quick: Scores) -> base.Differences:
        residuals = self._residuals(quick.holes)
        half_width = self._half_width(residuals, quick)
        conditions = self._compare_groups(residuals, self.choice, self.choices.names)
        if len(conditions.names) == 1:  # its one row has all the rounds
            conditions = replace(conditions, half_widths=half_width)
        return base.Differences(
            golfers=self._compare_groups(residuals, self.golfer, self.names),
            conditions=conditions,
            hole_errors=self._hole_errors(quick) if self.by_hole else None,
            half_width=half_width,
            dice_half_width=min(half_width, intervals.Z * residuals.independent_variance() ** 0.5),
            round_chances=np.bincount(self.totals().strokes) / len(self.strokes),
            residuals=residuals,
        )

    def evidence(self, study: Study) -> base.Evidence:
        residuals = self._residuals(study.solve_holes(QUICK_PLAY, self.pool.combinations).strokes)
        expected = residuals.card_variance + residuals.weather_variance
        # Real golfers may be less steady than their cards, so the larger of the two variances counts.
        excess = max(residuals.within_golfer_variance(residuals.values, expected.mean()) - expected.mean(), 0)
        variance = np.bincount(self.golfer, expected + excess, len(self.names))
        for golfer, rows in _rows_by_label(self.golfer).items():
            variance[golfer] += residuals.select(rows).days_variance() * len(rows) ** 2
        rounds = np.bincount(self.golfer, minlength=len(self.names))
        strokes = np.bincount(self.golfer, self.totals().strokes, len(self.names))
        return base.Evidence(rounds, self.pool.mix * len(self.strokes), strokes, variance)

    def identifies(self, letters: Sequence[str]) -> np.ndarray:
        """Return whether each letter's effect is estimable, with its unit vector in the design's row space."""
        seen = self.choices.chances[np.unique(self.choice)] @ letters_in_effect(self.pool.combinations, letters)
        design = np.column_stack([seen, np.ones(len(seen))])  # the last column is the course's level
        projection = np.linalg.pinv(design, 1e-9) @ design
        return np.isclose(np.diag(projection), 1)[:-1]

    def estimate(self, study: Study, prior: base.Prior) -> base.Estimate:
        model = Shrinkage(prior(), self.pool, base.says_how_it_plays(study.course))
        letters = study.course.conditions.letters
        in_effect = letters_in_effect(self.pool.combinations, letters)[:, self.identifies(letters)]
        by_round = (self.choices.chances @ in_effect)[self.choice]
        centre = by_round.mean(axis=0)  # centred letters cannot stand in for the course's level
        by_golfer, by_letter, days = model.ridge_effects(self._residuals(model.prior), study.golfers, by_round - centre)
        shifts = by_golfer[:, None] + (in_effect - centre) @ by_letter
        return model.estimate(shifts, days, rounds_a_golfer=len(self.strokes) / len(np.unique(self.golfer)))

    def folds(self, most: int, bits: Bits) -> Iterator[base.Fold]:
        count = min(most, len(self.strokes))
        if count < 2:
            return
        fold = np.array(shuffled(bits, range(len(self.strokes)))) % count
        for number in range(count):
            yield base.Fold(self._select(fold != number), self._select(fold == number))

    def _select(self, rows: np.ndarray) -> "RoundsReference":
        return replace(self, **{name: getattr(self, name)[rows] for name in ("golfer", "day", "choice", "strokes")})


def _filled_in(first: Conditions, second: Conditions) -> Conditions:
    """Return the first conditions, with the second for whatever they leave out."""
    if first.off:
        return first
    if not first.chosen:
        return second
    ground, wind, rough = (own or other for own, other in zip(first.names, second.names))
    return Conditions(ground, wind, rough)


def _choices(study: Study, cards: Sequence[Scorecard], origin: Origin) -> tuple[Choices, np.ndarray]:
    """Return the different choices of conditions, and each scorecard's place among them."""
    places: dict[Conditions, int] = {}
    by_name: dict[str, Conditions] = {}
    for card in cards:
        if card.conditions not in places:
            choice = _filled_in(card.conditions, study.conditions)
            try:
                name = study.course.conditions.describe(choice)
            except InputError as error:
                raise InputError(origin.card_fault(error.cause, card)) from None
            by_name.setdefault(name, choice)
            places[card.conditions] = list(by_name).index(name)
    combinations, chances = base.every_combination(study.course, list(by_name.values()))
    return Choices(list(by_name), combinations, chances), np.array([places[card.conditions] for card in cards])


def _overrules(recorded: Conditions, study: Study) -> bool:
    """Return whether a scorecard's own conditions go against those that the user chose."""
    chosen = study.conditions
    describe = study.course.conditions.describe
    return chosen != AS_ROLLED and describe(_filled_in(recorded, chosen)) != describe(_filled_in(chosen, recorded))


def _notices(study: Study, scorecards: Scorecards, used: Sequence[Scorecard]) -> Iterator[Notice]:
    if len(scorecards.rounds) < len(scorecards.cards):
        yield Notice(Code.PLAYOFF_LEFT_OUT)
    events = list(dict.fromkeys(card.event for card in used))
    if len(events) > 1 and not scorecards.names_course:
        yield Notice(Code.EVENTS_POOLED, events=events, course=study.course.name, way_out=scorecards.one_event)
    yield from scorecards.notices(study.course, study.conditions)
    if any(_overrules(own, study) for own in {card.conditions for card in used}):
        yield Notice(Code.OWN_CONDITIONS_COUNT)


def rounds_reference(
    study: Study, scorecards: Scorecards, whole_set: Golfers, *, independent: bool = False
) -> RoundsReference:
    """Match the scorecards to the study. Other golfers of `whole_set` were left out on purpose, and get no notice."""
    golfers = study.golfers
    origin = scorecards.origin
    if scorecards.by_hole:
        origin.require_same_holes(scorecards.holes, study.course)
    used = [card for card in scorecards.rounds if card.golfer in golfers]
    if not used:
        theirs = listed(scorecards.unmatched(golfers), 3)
        ours = listed(golfers.names, 3)
        cause = f"no golfer in common: the scorecards name {theirs}, and the cards in play are {ours}"
        raise InputError(origin.fault(cause))

    counts = dist.tallied(np.array([card.strokes for card in scorecards.rounds]))
    choices, choice = _choices(study, used, origin)
    label = base.Label(
        origin.name,
        conditions=choices.names[0] if len(choices.names) == 1 else None,
        fingerprint=base.fingerprint(dist.by_class(counts, study.course.pars) if scorecards.by_hole else counts),
        unmatched=scorecards.unmatched(whole_set),
        notices=(*scorecards.without_cards(whole_set), *_notices(study, scorecards, used)),
        independent=independent,
        taken_as_rolled=bool((choices.chances.max(axis=1) < 1).any()),
    )
    golfer = np.array([golfers.index(card.golfer) for card in used])
    day, _ = pd.Series([(fold(card.event), card.day, card.round) for card in used]).factorize()
    strokes = np.array([card.strokes for card in used])
    return RoundsReference(label, golfers.names, choices, golfer, day, choice, strokes, scorecards.by_hole)
