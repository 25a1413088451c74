"""What the report says: the verdict, what to do about it, and each section."""

import shlex
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from quickplay_sim.analysis.betting import bet
from quickplay_sim.analysis.check import DIFFERENT, EQUIVALENT, CheckResult
from quickplay_sim.analysis.compare import compare
from quickplay_sim.analysis.score import ScoreResult, score
from quickplay_sim.analysis.setup import GAMES, SHOTS, Setup
from quickplay_sim.domain.conditions import AS_ROLLED, KEYS
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import counted, listed
from quickplay_sim.events.odds import tournament_odds
from quickplay_sim.games.shots.rules import playable
from quickplay_sim.report import plots
from quickplay_sim.results import Result, Shown, show

EVENTS = 20_000
CONVERGING = (30, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000, 300_000, 1_000_000)
BETTING_PLAYERS = 6


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    text: str = ""  # what it shows
    plot: Callable[..., Axes] | None = None
    table: Shown | None = None
    frame: pd.DataFrame | None = None
    missing: str = ""  # why it could not be made


def _tables(result: Result) -> list[Shown]:
    return [block for block in result._view() if isinstance(block, Shown)]


@dataclass
class Findings:
    setup: Setup
    checked: CheckResult | InputError  # or why there is no check
    running: dict[str, Any]  # the seed, workers and executor
    recorded: str | None
    field_strength: float
    warnings: list[str] = field(default_factory=list)

    @property
    def _cards(self) -> dict[str, Any]:
        return {"course": self.setup.course, "golfers": self.setup.golfers, "conditions": self.setup.conditions}

    @property
    def check(self) -> CheckResult:
        if isinstance(self.checked, InputError):
            raise self.checked
        return self.checked

    @cached_property
    def quick(self) -> ScoreResult:
        return score(**self._cards)

    @cached_property
    def long_game(self) -> ScoreResult:
        return score(**self._cards, game=SHOTS)

    def _mending_command(self) -> str:
        setup = self.setup
        flags = {"course": setup.course.name, "golfers": setup.golfers.name, "against": self.recorded}
        flags |= dict(zip(KEYS, setup.conditions.names))
        flags |= {"field_strength": f"{self.field_strength:g}" if self.field_strength else None, "out": "mended"}
        words = [word for key, value in flags.items() if value for word in (f"--{key.replace('_', '-')}", value)]
        return shlex.join(["quickplay", "calibrate", *words, *["--no-conditions"] * setup.conditions.off])

    def verdict(self) -> tuple[str, str, str, str]:
        """A headline, the finding, what to do, and a command for it."""
        mend = self._mending_command()
        if isinstance(self.checked, InputError):
            cards = self.setup.course.has_cards
            advice = "Record some rounds and give them to --against." if cards else "Write hole cards first:"
            return ("No verdict: Quick Play could not be checked", str(self.checked), advice, "" if cards else mend)
        check, other = self.checked, "the recorded scores" if self.recorded else "the shot-by-shot game"
        if check.verdict == EQUIVALENT:
            advice = (
                "Check against other scores before relying on it."
                if check.in_sample
                else "Nothing needs mending: play these cards."
            )
            return f"Quick Play scores like {other}", check.summary, advice, ""
        if check.verdict == DIFFERENT:
            return (
                f"Quick Play does not score like {other}",
                check.summary,
                "Calibrate the hole cards, then check them again:",
                mend,
            )
        advice = f"Record more rounds, about {check.rounds_needed:,} in all, before changing any card."
        return f"Too few rounds to say whether Quick Play scores like {other}", check.summary, advice, ""

    def _distributions(self) -> dict[str, Any]:
        text = (
            "How often the field makes each score. Where the line follows the bars, the two have the same spread "
            "and shape."
        )
        if "reference" not in self.check.distribution:
            text = (
                "How often the field makes each score in Quick Play. Counts hold no whole rounds to set beside it; "
                "the table compares holes."
            )
        return {
            "text": text,
            "plot": partial(plots.score_distributions, self.check),
            "table": _tables(self.check)[0],
            "frame": self.check.shape,
        }

    def _golfers(self) -> dict[str, Any]:
        golfers = self.check.golfers
        if golfers.empty:
            raise InputError("hole scores name no golfers")
        gaps = golfers["difference"].abs()
        text = (
            f"A golfer on the diagonal scores the same both ways. Over {counted(len(golfers), 'golfer')} the gap is "
            f"{(gaps**2).mean() ** 0.5:.2f} strokes (root mean square), and {gaps.max():.2f} at most."
        )
        text += " With few rounds each, most of that is luck." * bool(self.recorded and golfers["rounds"].mean() < 30)
        table = self.check._table(golfers, {"golfer": ("Golfer", "")}, "")
        return {"text": text, "plot": partial(plots.golfer_agreement, self.check), "table": table, "frame": golfers}

    def _holes(self) -> dict[str, Any]:
        holes = self.check.holes
        flagged = holes["hole"][holes["flagged"]].tolist()
        text = "A hole above zero plays harder in Quick Play. "
        text += (
            f"Flagged as outside the band and beyond chance: {listed(flagged, 18)}." if flagged else "None is flagged."
        )
        return {
            "text": text,
            "plot": partial(plots.hole_differences, self.check),
            "table": _tables(self.check)[1],
            "frame": holes,
        }

    def _conditions(self) -> dict[str, Any]:
        games = GAMES if playable(self.setup.course, self.setup.golfers) else GAMES[:1]
        cards: dict[str, Any] = self._cards | ({} if self.setup.conditions.off else {"conditions": AS_ROLLED})
        results = [score(**cards, game=game, by_conditions=True) for game in games]
        if results[0].condition_effects.empty:
            raise InputError("no conditions are in play")
        frame = pd.concat({each.about["game"]: each.condition_effects for each in results}, names=["game"]).reset_index(
            level=0
        )
        text = "What each condition's letter adds to the field's mean round, exactly."
        return {"text": text, "plot": partial(plots.condition_effects, *results), "frame": frame}

    def _scoring(self) -> dict[str, Any]:
        text = (
            "Each golfer's exact scoring. Best and worst are the 5% and 95% points of a round, and shares are of holes."
        )
        return {"text": text, "table": _tables(self.quick)[0], "frame": self.quick.golfers}

    def _long_game(self) -> dict[str, Any]:
        self.warnings += self.long_game.warnings
        text = "The same golfers' exact statistics in this project's own shot-by-shot game."
        return {"text": text, "table": _tables(self.long_game)[1], "frame": self.long_game.golfers}

    def _ratings(self) -> dict[str, Any]:
        result = compare(**self._cards, against=self.recorded if self.recorded and len(self.check.golfers) else None)
        ratings, worth = result.by_qp.index, (result.by_qp.iloc[0] - result.by_qp.iloc[-1]).mean()
        text = (
            f"What each card would score at other ratings. Going from {ratings[0]} to {ratings[-1]} saves "
            f"{worth:.2f} strokes a round on average."
        )
        if "misrated" in result.golfers:
            misrated = result.golfers["golfer"][result.golfers["misrated"].fillna(False)].tolist()
            text += f" Another rating fits better for {listed(misrated, 6)}." if misrated else " No golfer is misrated."
        return {
            "text": text,
            "plot": partial(plots.rating_value, result),
            "table": _tables(result)[0],
            "frame": result.golfers,
        }

    def _convergence(self) -> dict[str, Any]:
        one: dict[str, Any] = self._cards | {"golfer": self.setup.golfers.names[0]}
        runs = [
            score(**one, rounds=rounds, **self.running | {"seed": self.running["seed"] + rounds})
            for rounds in CONVERGING
        ]
        exact = score(**one)
        frame = pd.concat(
            [run.golfers[["golfer", "mean", "mean_se"]].assign(rounds=run.about["rounds"]) for run in runs]
        )
        text = "Independent simulations close in on the exact mean. About nine intervals in ten should cross the line."
        return {
            "text": text,
            "plot": partial(plots.convergence, exact, runs),
            "frame": frame.assign(exact=exact.golfers["mean"][0]),
        }

    def _odds(self) -> dict[str, Any]:
        if len(self.setup.golfers) < 2:
            raise InputError("a tournament needs two golfers or more")
        result = tournament_odds(**self._cards, events=EVENTS, **self.running)
        text = f"The favourites in {EVENTS:,} four-round Quick Play events, with 90% intervals. {result._view()[1]}"
        return {
            "text": text,
            "plot": partial(plots.tournament_odds, result),
            "table": _tables(result)[0],
            "frame": result.golfers,
        }

    def _betting(self) -> dict[str, Any]:
        result = bet(BETTING_PLAYERS)
        text = (
            f"The betting game does not use the course. These are the exact values of {BETTING_PLAYERS} seats in one "
            "deal on the default board."
        )
        table = show(
            result.golfers,
            {"golfer": ("Golfer", "d"), "win": ("Wins", ".2%"), "card_value": ("A card is worth", "+.3f")},
        )
        return {"text": text, "plot": partial(plots.seat_values, result), "table": table, "frame": result.seats}

    def sections(self) -> Iterator[Section]:
        for name, (title, make) in SECTIONS.items():
            try:
                yield Section(name, title, **make(self))
            except InputError as error:
                yield Section(
                    name, title, missing=f"This section could not be made: {str(error.faults[0]).rstrip('.')}."
                )


SECTIONS: dict[str, tuple[str, Callable[[Findings], dict[str, Any]]]] = {
    "rounds": ("Rounds", Findings._distributions),
    "golfers": ("Golfer by golfer", Findings._golfers),
    "holes": ("Hole by hole", Findings._holes),
    "conditions": ("Conditions", Findings._conditions),
    "scoring": ("Scoring in Quick Play", Findings._scoring),
    "shots": ("Fairways, greens and putts", Findings._long_game),
    "ratings": ("What a QP rating is worth", Findings._ratings),
    "convergence": ("Simulation and the exact answer", Findings._convergence),
    "odds": ("Tournament odds", Findings._odds),
    "betting": ("The betting game", Findings._betting),
}
