"""Two-balls, three-balls and match play: exact chances, and what a price is worth."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.analysis.setup import QUICK_PLAY, Names
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.errors import InputError, require_one_of
from quickplay_sim.events.field import Field, field_of
from quickplay_sim.events.match_play import endings, margin, play_match
from quickplay_sim.events.prices import decimal_odds, fair_odds
from quickplay_sim.results import Result, View, show
from quickplay_sim.sampling.dice import RandomDice, settle_seed
from quickplay_sim.tables.course import CourseLike
from quickplay_sim.tables.golfers import GolfersLike
from quickplay_sim.tables.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS

PUSH, DEAD_HEAT, LOSE, EXTRA_HOLES = TIES = ("push", "dead-heat", "lose", "extra-holes")


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class MatchResult(Result):
    golfers: pd.DataFrame  # chances, fair odds, and the expected value of a stake of 1 at each price
    margins: pd.DataFrame  # in match play, the chance of each result
    holes: pd.DataFrame  # of a match that was played
    result: str | None  # of a match that was played

    def to_frame(self) -> pd.DataFrame:
        return self.holes if self.result else self.golfers

    def _data(self) -> dict[str, Any]:
        return {"golfers": self.golfers, "margins": self.margins, "holes": self.holes, "result": self.result}

    def _view(self) -> View:
        columns = {"golfer": ("Golfer", ""), "win": ("Wins", ".2%"), "tie": ("Ties", ".2%"), "loss": ("Loses", ".2%")}
        columns |= {
            "decimal": ("Fair odds", ".3f"),
            "american": ("American", "+.0f"),
            "fractional": ("Fractional", ">"),
        }
        columns |= {"price": ("Price", ".3f"), "ev": ("Value of a stake of 1", "+z.4f")}
        view: View = [
            show(self.golfers, columns, f"{self.about['bet'].capitalize()}, ties {self.about['ties']}; exact")
        ]
        if self.result:
            first, second = self.golfers["golfer"]
            holes = {"hole": ("Hole", "d"), "first": (first, "d"), "second": (second, "d"), "lead": ("Lead", "+d")}
            return [*view, show(self.holes, holes, f"Played under {self.about['played_under']}"), self.result]
        if len(self.margins):
            likeliest = self.margins.nlargest(10, "chance")
            view.append(
                show(
                    likeliest,
                    {"winner": ("Winner", ""), "margin": ("By", ""), "chance": ("Chance", ".2%")},
                    "The likeliest results",
                )
            )
        return view


def _lowest(rounds: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """By golfer, the chance of the lowest round alone, shared with one other, and shared with two."""
    higher = rounds[..., ::-1].cumsum(axis=-1)[..., ::-1] - rounds
    shared = np.zeros((len(rounds), 3))
    for level in itertools.product((True, False), repeat=len(rounds)):
        if any(level):
            chance = chances @ np.where(np.array(level)[:, None, None], rounds, higher).prod(axis=0).sum(axis=-1)
            shared[list(level), sum(level) - 1] += chance
    return shared


def _match_play(
    field: Field, holes: np.ndarray, chances: np.ndarray, extra_holes: bool
) -> tuple[np.ndarray, pd.DataFrame]:
    results: Counter[tuple[int, int]] = Counter()
    for chance, first, second in zip(chances, *holes):
        for lead, left, within in endings(first, second, extra_holes):
            results[lead, left] += chance * within
    first, halved, second = (
        sum(chance for (lead, _), chance in results.items() if np.sign(lead) == side) for side in (1, 0, -1)
    )
    rows = [
        (field.golfers.names[lead < 0] if lead else None, margin(lead, left), chance)
        for (lead, left), chance in sorted(results.items(), reverse=True)
    ]
    return np.array([[first, halved, 0], [second, halved, 0]]), pd.DataFrame(
        rows, columns=["winner", "margin", "chance"]
    )


def _played(field: Field, conditions: Conditions, extra_holes: bool, seed: int) -> tuple[pd.DataFrame, str, str]:
    settled = field.course.conditions.roll(conditions, RandomDice(seed))
    holes = pd.DataFrame(play_match(field, settled, extra_holes, seed), columns=["hole", "first", "second", "lead"])
    lead, left = int(holes["lead"].iloc[-1]), len(field.course.holes) - len(holes)
    by = f"after {len(holes)} holes" if left < 0 else margin(lead, left)
    return (holes, f"{field.golfers.names[lead < 0]} wins {by}." if lead else "The match is halved.", str(settled))


def match(
    course: CourseLike = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    golfer: Sequence[str],
    match_play: bool = False,
    ties: str | None = None,
    price: Sequence[str | float] | str | float = (),
    play: bool = False,
    conditions: Conditions = AS_ROLLED,
    game: str = QUICK_PLAY,
    shots: Names = None,
    seed: int | None = None,
) -> MatchResult:
    """Price a two-ball, a three-ball or match play over one round, with all golfers under the same conditions.

    `ties` is "push" (the default for two), "dead-heat" (for three), "lose" or, in match play, "extra-holes".
    `price` has odds for the golfers in order. `play` also plays one match, hole by hole.
    """
    if not golfer:
        raise InputError("name the golfers of the match with --golfer")
    field, warnings = field_of(course, golfers, golfer, shots, game, conditions)
    size, match_play = len(field.golfers), match_play or play
    if size not in ((2,) if match_play else (2, 3)):
        raise InputError(
            f"{'match play takes two' if match_play else 'a match takes two or three'} different golfers, not {size}"
        )
    ties = ties or (PUSH if size == 2 else DEAD_HEAT)
    require_one_of("the rule for ties", ties, TIES if match_play else TIES[:-1])
    prices = list(map(decimal_odds, [price] if isinstance(price, str | int | float) else price))
    if len(prices) > size:
        raise InputError(f"{len(prices)} prices were given for {size} golfers")

    days = field.course.conditions.chances(conditions)
    holes, chances = field.holes(list(days)), np.array(list(days.values()))
    shared, margins = (
        _match_play(field, holes, chances, ties == EXTRA_HOLES)
        if match_play
        else (_lowest(dist.summed(holes), chances), pd.DataFrame())
    )
    win, tie = shared[:, 0], shared[:, 1:].sum(axis=1)
    paid = shared @ (1, 1 / 2, 1 / 3) if ties == DEAD_HEAT else win  # the part of the stake that wins at the price
    at_risk = 1 - tie * (ties in (PUSH, EXTRA_HOLES))
    frame = pd.DataFrame({"golfer": field.golfers.names, "win": win, "tie": tie, "loss": np.maximum(1 - win - tie, 0)})
    frame = frame.join(pd.DataFrame(map(fair_odds, paid / np.maximum(at_risk, 1e-300))))
    if prices:
        frame["price"] = pd.Series(prices)
        frame["ev"] = paid * frame["price"] - at_risk

    about = {
        "course": field.course.name,
        "golfer_set": field.golfers.name,
        "conditions": field.course.conditions.describe(conditions),
    }
    about |= {"bet": "match play" if match_play else "two-ball" if size == 2 else "three-ball", "ties": ties}
    if not play:
        return MatchResult(
            about=about, warnings=warnings, golfers=frame, margins=margins, holes=pd.DataFrame(), result=None
        )
    seed = settle_seed(seed)
    card, result, under = _played(field, conditions, ties == EXTRA_HOLES, seed)
    return MatchResult(
        about=about | {"seed": seed, "played_under": under},
        warnings=warnings,
        golfers=frame,
        margins=margins,
        holes=card,
        result=result,
    )
