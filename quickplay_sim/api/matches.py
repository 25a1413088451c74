"""Bets on one round of golf."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial

from quickplay_sim.api.arguments import Running, game_of
from quickplay_sim.api.match_setting import HolesLike, MatchArguments, Setting, holes_of
from quickplay_sim.api.reading import CourseLike, GolfersLike, PicksLike, Reading
from quickplay_sim.api.strokes import StrokeArguments, StrokesLike
from quickplay_sim.contests.bets import Bet
from quickplay_sim.contests.chances import Chances
from quickplay_sim.contests.engine import Contest
from quickplay_sim.contests.fair import fair_strokes
from quickplay_sim.contests.matches import MatchResult
from quickplay_sim.contests.pricing import Price
from quickplay_sim.domain import given
from quickplay_sim.domain.choices import GameName, Scoring, Ties
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.golfers import Names
from quickplay_sim.domain.money import Money, stake_of
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.prices import prices_of
from quickplay_sim.files.sources import TableLike
from quickplay_sim.sampling.dice import RandomDice
from quickplay_sim.sampling.precision import ToPrecision
from quickplay_sim.sampling.runner import Progress, Simulation

HOLES_IF_UNSOLVED = 1_000_000  # that are simulated, where a distribution is too large to solve


def _scoring_of(scoring: str | None, match_play: bool, plays_two: bool) -> Scoring:
    if scoring is None:
        return Scoring.MATCH if match_play or plays_two else Scoring.STROKE
    chosen = given.choice("the scoring", scoring, Scoring)
    if match_play and chosen is not Scoring.MATCH:
        raise InputError(f"match play and {chosen.in_words} are different bets: choose one")
    return chosen


def contest_of(bet: Bet, setting: Setting, asked: StrokeArguments, fair: bool) -> tuple[Contest, list[Notice]]:
    """Return the contest, with the strokes that were asked for and any scores."""
    if bet.scoring.is_by_points and not setting.knows_pars:
        cause = "Stableford points need each hole's par, and the scorecards have no row of pars"
        raise InputError(cause, advice=Advice.NAME_THE_COURSE)
    received, notices = asked.received(bet.names, setting.handicaps, setting.as_rated, bet.scoring, bet.four_ball)
    holes = setting.holes
    if fair or any(received.values()):
        holes, of_ranks = setting.ranked(needed=not bet.is_stroke_play_singles)
        notices += of_ranks
    contest = Contest(bet.format, holes, tuple(received.values()), bet.four_ball, setting.entered)
    bet.require_fit(contest)
    if fair:
        contest = replace(contest, strokes=fair_strokes(contest, setting.chances))
    needed = tuple(scores[: max(len(holes), contest.position.played)] for scores in contest.entered)
    if needed != contest.entered:
        notices.append(Notice(Code.EXTRA_HOLES_NOT_USED))
    return replace(contest, entered=needed), notices


def price_of(contest: Contest, chances: Chances, plan: Simulation | ToPrecision | None, running: Running) -> Price:
    if plan is None:
        return Price.solved(contest, chances, running.simulation("rounds", HOLES_IF_UNSOLVED // len(contest.holes)))
    simulate = partial(Price.simulated, contest, chances)
    return simulate(plan) if isinstance(plan, Simulation) else plan.run(simulate, Price.largest_error)


def match(
    course: CourseLike | None = None,
    golfers: GolfersLike | None = None,
    *,
    golfer: Names = None,
    scoring: str | None = None,
    match_play: bool = False,
    holes: HolesLike = None,
    four_ball: bool = False,
    presses: bool = False,
    no_carry: bool = False,
    stake: Money | None = None,
    net: bool = False,
    allowance: float | str | None = None,
    strokes: StrokesLike = None,
    fair: bool = False,
    ties: str | None = None,
    price: Iterable[str | float] | str | float = (),
    scores: TableLike | None = None,
    play: bool = False,
    conditions: Conditions = AS_ROLLED,
    game: str = GameName.QUICK_PLAY,
    shots: Names = None,
    rounds: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    column: PicksLike = None,
    where: PicksLike = None,
) -> MatchResult:
    """Price a bet on one round exactly, play it, or settle it from scorecards.

    Parameters
    ----------
    course, golfers : optional
        As `load_course` and `load_golfers` take them, with the same defaults. Settling needs no golfer cards, and
        no course if the scorecards say enough.
    golfer : collection of str
        Two to six golfers: by default everyone in `scores`, or else in a small set.
    scoring : {"stroke", "match", "nassau", "skins", "stableford", "modified-stableford"}, optional
        Stroke play by default, or match play where two golfers `play`.
    match_play : bool
        Short for ``scoring="match"``.
    holes : str or a collection of int, optional
        The holes of the bet in the order of play, such as ``"1-9"`` or ``"10-18,1-9"``: by default, all.
    four_ball : bool
        The first two golfers play their better ball against the next two.
    presses : bool
        In a Nassau, open a new bet whenever a half's newest one goes two down.
    no_carry : bool
        In skins, a halved hole's skin is void.
    stake : number or str, optional
        What a stake is worth: 1 by default.
    net : bool
        Give strokes from handicaps, which are on the scorecards or the golfers' cards.
    allowance : float, optional
        The percentage of each handicap: by default, the World Handicap System's for the bet.
    strokes : dict, optional
        Exactly so many strokes for the round, by golfer. Texts such as ``"Ann=3"`` will do too.
    fair : bool
        Find the strokes that make the bet most even, and use those.
    ties : {"push", "dead-heat", "lose", "extra-holes"}, optional
        What a tie does to a price: by default push for two sides, and dead-heat for more. Extra holes are for
        match play.
    price : odds, or a collection of them
        For the golfers in order: decimal (``2.5``), American (``"+150"``) or fractional (``"3/2"``). Whole
        numbers of 100 or more are American if another price plainly is, as in ``[-150, 150]``.
    scores : path or DataFrame, optional
        Gross scores by hole, to settle. A part round is priced from there on.
    play : bool
        Also play it once with dice, hole by hole.
    conditions : Conditions
        The same for every golfer. Course condition and wind are rolled unless chosen.
    game : {"quickplay", "shots"}
        Quick Play, or shot by shot: the course's own game if it has a ``shots`` table, or else this project's.
    shots : str or a collection of str, optional
        Golfers who play shot by shot while the others Quick Play.
    rounds : int, optional
        Simulate so many, and do not solve.
    precision : float, optional
        In place of `rounds`, simulate until everyone's money has this standard error or less.
    seed, workers, executor, progress
        As for `score`. The seed also repeats the round that is played.
    column, where : optional
        As for `check`.

    Returns
    -------
    MatchResult
        With the frames ``golfers``, ``money``, ``margins``, ``scorecards``, ``holes`` and ``payments``, the ``edge``,
        and the ``result`` of a bet that is over.

    Examples
    --------
    >>> two = ["Tiger Woods", "Troy Merritt"]
    >>> qp.match("example", "example", golfer=two, price=["1/4", "4/1"]).golfers[["golfer", "win", "ev"]].round(2)
             golfer   win    ev
    0   Tiger Woods  0.77  0.04
    1  Troy Merritt  0.15 -0.16
    >>> nassau = qp.match("example", "example", golfer=two, scoring="nassau", presses=True, fair=True)
    >>> nassau.golfers["strokes"].tolist()
    [0, 4]
    """
    play = given.truth("play", play)
    fair = given.truth("fair", fair)
    four_ball = given.truth("four_ball", four_ball)
    running = Running.of(seed, workers, executor, progress)
    plan = running.plan("rounds", rounds, precision)
    asked = StrokeArguments.of(net, allowance, strokes)
    if fair and (asked.net or asked.by_hand):
        raise InputError("fair strokes are found from the cards, so they go with neither handicaps nor strokes by hand")
    reading = Reading(column, where, has_scores=scores is not None)
    arguments = MatchArguments(reading, course, golfers, golfer, holes_of(holes), conditions, game_of(game), shots)
    setting = arguments.from_cards() if scores is None else arguments.from_scores(scores, asked.net, four_ball)
    bet = Bet(
        setting.names,
        _scoring_of(scoring, given.truth("match_play", match_play), play and len(setting.names) == 2),
        four_ball=four_ball,
        presses=given.truth("presses", presses),
        no_carry=given.truth("no_carry", no_carry),
        chosen_ties=None if ties is None else given.choice("the rule for ties", ties, Ties),
        prices=prices_of(given.several(price)),
        stake=stake_of(stake),
    )
    contest, notices = contest_of(bet, setting, asked, fair)

    found = None
    played_under = None
    if contest.is_over:
        found = Price.settled(contest)
        unused = [name for name, value in (("play", play), ("rounds", rounds), ("precision", precision)) if value]
        notices += [Notice(Code.ARGUMENT_NOT_USED, name=name, why="the bet is over") for name in unused]
    elif setting.why_no_cards and not (play or plan):
        notices.append(Notice(Code.NOT_PRICED, why=setting.why_no_cards))
    else:
        if isinstance(plan, ToPrecision):
            plan = replace(plan, precision=plan.precision / float(bet.stake))
        found = price_of(contest, setting.chances, plan, running)
        notices += [*setting.field.require_playable(), *found.notices]
        if play:
            played_under = setting.course.conditions.roll(setting.field.study.conditions, RandomDice(running.seed))
            contest = contest.played_out(setting.field, played_under, running.seed)
    result = MatchResult(
        notices=tuple(notices),
        inputs=setting.inputs,
        bet=bet,
        contest=contest,
        price=found,
        allowance=asked.percent(bet.scoring, bet.four_ball),
        fair=fair,
        seed=running.seed,
        precision=precision,
        played_under=played_under,
    )
    return reading.noted(result)
