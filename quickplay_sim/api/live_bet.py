"""A bet on golf at the table, for the app. It is set up, priced and settled by the same steps as `match`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from quickplay_sim.api.arguments import Running, game_of
from quickplay_sim.api.match_setting import MatchArguments, Setting, holes_of
from quickplay_sim.api.matches import contest_of, price_of
from quickplay_sim.api.reading import Reading
from quickplay_sim.api.strokes import StrokeArguments
from quickplay_sim.contests.bets import Bet
from quickplay_sim.contests.chances import Chances
from quickplay_sim.contests.engine import Contest
from quickplay_sim.contests.live_bet import Entry, EntryKind, LiveBet
from quickplay_sim.contests.matches import MatchResult
from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.choices import Scoring, Ties
from quickplay_sim.domain.conditions import Conditions
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.dice import parse_throw
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.handicaps import Handicap
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.money import stake_of
from quickplay_sim.domain.notices import Notice
from quickplay_sim.domain.results import Inputs
from quickplay_sim.domain.strokes import MOST_A_HOLE
from quickplay_sim.domain.text import counted
from quickplay_sim.files.shipped import DEFAULT_GOLFERS, shipped
from quickplay_sim.sampling.dice import settle_seed
from quickplay_sim.scoring.study import Study

BETS: dict[str, dict[str, Any]] = {
    "Match play": {"scoring": Scoring.MATCH},
    "Match play, with extra holes": {"scoring": Scoring.MATCH, "chosen_ties": Ties.EXTRA_HOLES},
    "Nassau": {"scoring": Scoring.NASSAU},
    "Nassau, with presses": {"scoring": Scoring.NASSAU, "presses": True},
    "Skins": {"scoring": Scoring.SKINS},
    "Skins, with no carrying": {"scoring": Scoring.SKINS, "no_carry": True},
    "Stroke play": {"scoring": Scoring.STROKE},
    "Stableford": {"scoring": Scoring.STABLEFORD},
    "Modified Stableford": {"scoring": Scoring.MODIFIED_STABLEFORD},
}


def bet_of(names: Sequence[str], kind: str, *, four_ball: bool, stake: str | None) -> Bet:
    if kind not in BETS:
        raise InputError("choose a bet")
    return Bet(tuple(names), four_ball=four_ball, stake=stake_of(stake), **BETS[kind])


def _numbers(row: str, most: int) -> list[int]:
    return [typed.whole(each, 1, most) for each in re.findall(r"[^\s,;]+", row)]


def course_of_pars(pars: str) -> Course:
    if not pars:
        raise InputError("give each hole's par, such as 4 4 3 5")
    holes = tuple(Hole(number, par) for number, par in enumerate(_numbers(pars, limits.PAR), 1))
    return Course("your course", holes, own_title="Your course")


def with_stroke_index(course: Course, row: str) -> Course:
    indexes = _numbers(row, limits.HOLES)
    if indexes and len(indexes) != len(course.holes):
        raise InputError(f"that is for {counted(len(indexes), 'hole')}, and the pars are for {len(course.holes)}")
    return course.with_stroke_index(indexes) if indexes else course


def setting_of(
    course: Course, golfers: Golfers | None, names: Sequence[str], holes: str, conditions: Conditions, game: str
) -> Setting:
    """Return who plays and where. Without golfer cards, a shipped course's holes are ranked as `match` ranks them."""
    numbers = holes_of(holes or None)
    if golfers is not None:
        return MatchArguments(Reading(), course, golfers, names, numbers, conditions, game_of(game), None).from_cards()
    to_rank = Reading().golfers(DEFAULT_GOLFERS) if course.name in shipped("courses") else None
    played = tuple(map(course.hole, numbers)) or course.holes
    return Setting(tuple(names), course, played, {}, to_rank, game_of(None), None, "the golfers have no cards")


def strokes_of(name: str, text: str, holes: int) -> str:
    """Return the strokes that were agreed for a golfer over so many holes, as `match` takes them."""
    if text.startswith("+"):
        raise InputError(f"{text} could be strokes received or given back: write {text[1:]} or -{text[1:]}")
    return f"{name}={typed.whole(text, -MOST_A_HOLE * holes, MOST_A_HOLE * holes)}"


def require_fit(bet: Bet, setting: Setting) -> None:
    bet.require_fit(Contest(bet.format, setting.holes, (0,) * len(bet.names), bet.four_ball))


def start_bet(
    bet: Bet, setting: Setting, asked: StrokeArguments, handicaps: Mapping[str, float], *, fair: bool, by_dice: bool
) -> tuple[LiveBet, list[Notice]]:
    """Settle the strokes, and start with a fresh seed. The `handicaps` stand in place of those on any cards."""
    indexes = {name: Handicap(index) for name, index in handicaps.items()}
    contest, notices = contest_of(bet, replace(setting, handicaps=setting.handicaps | indexes), asked, fair)
    allowance = asked.percent(bet.scoring, bet.four_ball)
    live = LiveBet(bet, contest, setting.course.title, setting.cards, by_dice, settle_seed(None), allowance, fair)
    return live, notices


def after_scores(live: LiveBet, scores: Sequence[int]) -> LiveBet:
    return live.after(Entry(EntryKind.SCORES, tuple(scores)))


def corrected(live: LiveBet, played: int, golfer: int, score: int) -> LiveBet:
    return live.after(Entry(EntryKind.CORRECTION, (played, golfer, score)))


def after_throw(live: LiveBet, text: str) -> LiveBet:
    if not text:
        raise InputError("give the throw, or press Roll for me")
    return live.after(Entry(EntryKind.DICE, parse_throw(text)))


def standing(live: LiveBet) -> MatchResult:
    """Return how the bet stands, with no price."""
    return MatchResult(
        inputs=Inputs(), bet=live.bet, contest=live.contest, price=None, allowance=live.allowance, fair=live.fair
    )


def priced(live: LiveBet, *, teed_off: bool = True) -> MatchResult:
    """Return the price from here on. Once dice have teed off, it is under the conditions that they play in."""
    field = live.field
    assert field
    if teed_off and live.by_dice and not field.study.conditions.off:
        ground, wind, rough = live.conditions.names.values()
        field = replace(field, study=Study(field.course, field.golfers, Conditions(ground, wind, rough)))
    chances = Chances.on_holes(field, live.contest.holes)
    price = price_of(live.contest, chances, None, Running.of(live.seed, 1, None, None))
    return replace(standing(live), price=price, notices=tuple(price.notices))


def with_fair_strokes(live: LiveBet, setting: Setting) -> LiveBet:
    contest, _ = contest_of(live.bet, setting, StrokeArguments.of(False, None, None), fair=True)
    return replace(live, contest=contest, allowance=None, fair=True)
