"""A contest's scores, hole by hole: where the strokes fall, what was made, and how the bet stood."""

import numpy as np
import pandas as pd

from quickplay_sim.contests.bets import Bet
from quickplay_sim.contests.engine import Contest, Position, net
from quickplay_sim.contests.formats.holes_won import up_or_down
from quickplay_sim.contests.formats.skins import Skins
from quickplay_sim.contests.formats.totals import leaders
from quickplay_sim.domain import stableford
from quickplay_sim.domain.choices import Scoring
from quickplay_sim.domain.records import PICKED_UP
from quickplay_sim.domain.text import counted, listed


def _known(scores: list[int], length: int = 0) -> pd.arrays.IntegerArray:
    """Return scores as a column, in which a hole that was picked up or not played is missing."""
    known = [None if score == PICKED_UP else score for score in scores]
    return pd.array(known + [None] * (length - len(scores)), "Int64")


def _skins_by_hole(contest: Contest, side: int) -> list[int]:
    assert isinstance(contest.format, Skins)
    holes = zip(contest.positions, contest.positions[1:])
    return [contest.format.skins_won(before.state, after.result)[side] for before, after in holes]


def _scorecard(bet: Bet, contest: Contest, golfer: int) -> pd.DataFrame:
    gross = np.array(contest.entered[golfer] if contest.entered else (), int)
    places = [contest.place_after(played) for played in range(max(len(contest.holes), len(gross)))]
    holes = [contest.holes[place] for place in places]
    received = contest.received[golfer, places].astype(int)
    scores = net(gross, received[: len(gross)])
    card = pd.DataFrame(
        {
            "golfer": bet.names[golfer],
            "hole": [hole.number for hole in holes],
            "stroke_index": pd.array([hole.stroke_index for hole in holes], "Int64"),
            "strokes": received,
            "gross": _known(gross.tolist(), len(holes)),
            "net": _known(scores.tolist(), len(holes)),
            "picked_up": [played < len(gross) and gross[played] == PICKED_UP for played in range(len(holes))],
        }
    )
    if bet.scoring.is_by_points:
        points = stableford.points(scores - np.array([hole.par for hole in holes])[: len(scores)], bet.scoring)
        card["points"] = _known(points.tolist(), len(holes))
    if bet.scoring is Scoring.SKINS:
        card["skins"] = pd.Series(_skins_by_hole(contest, contest.side_of[golfer]), dtype="Int64")
    return card


def scorecards(bet: Bet, contest: Contest) -> pd.DataFrame:
    """Return a row for each golfer and hole."""
    return pd.concat([_scorecard(bet, contest, golfer) for golfer in range(len(bet.names))], ignore_index=True)


def totals(cards: pd.DataFrame, contest: Contest) -> pd.DataFrame:
    """Return a row for each golfer, without extra holes. One who picked up has no total of strokes."""
    by_golfer = cards.groupby("golfer", sort=False).head(len(contest.holes)).groupby("golfer", sort=False)
    sums = by_golfer[[column for column in ("gross", "net", "points", "skins") if column in cards]].sum()
    sums.loc[by_golfer["picked_up"].any(), ["gross", "net"]] = pd.NA
    return sums.assign(through=[min(len(own), len(contest.holes)) for own in contest.entered]).reset_index(drop=True)


def _commentary(bet: Bet, contest: Contest, before: Position, after: Position) -> str:
    if after.result is None:  # an extra hole
        return up_or_down(after.state.lead)
    return contest.format.commentary(before.state, after.result, bet.side_names)


def holes(bet: Bet, contest: Contest) -> pd.DataFrame:
    """Return a row for each hole that everyone has played."""
    played = contest.positions[1:]
    frame = pd.DataFrame({"hole": [contest.holes[contest.place_after(each.played - 1)].number for each in played]})
    if bet.scoring is Scoring.MATCH:
        frame["first"] = _known([each.scores[0] for each in played])
        frame["second"] = _known([each.scores[1] for each in played])
        frame["lead"] = [each.state.lead for each in played]
    frame["state"] = [_commentary(bet, contest, *pair) for pair in zip(contest.positions, played)]
    return frame


def _wins(bet: Bet, side: int) -> str:
    return f"{bet.side_names[side]} {'win' if bet.four_ball else 'wins'}"


def _match_result(bet: Bet, contest: Contest) -> str:
    end = contest.position
    if not end.state.lead:
        return "The match is halved."
    margin = f"after {end.played} holes" if end.played > len(contest.holes) else end.state.margin
    return f"{_wins(bet, end.state.leaders[0])} {margin}."


def _totals_result(bet: Bet, contest: Contest) -> str:
    best = leaders(contest.position.state)
    total = contest.position.state[best[0]]
    score = counted(-total, "point") if bet.scoring.is_by_points else f"{'net ' if any(contest.strokes) else ''}{total}"
    if len(best) == 1:
        return f"{_wins(bet, best[0])} with {score}."
    return f"It is a tie on {score}: {listed(bet.side_names[side] for side in best)}."


def _skins_result(bet: Bet, contest: Contest) -> str:
    won = [f"{name} {sum(_skins_by_hole(contest, side))}" for side, name in enumerate(bet.side_names)]
    void = contest.position.state.at_stake - 1
    return f"Skins: {listed(won)}" + (f"; {void} void." if void else ".")


def result(bet: Bet, contest: Contest) -> str:
    """Say how a contest ended."""
    if bet.scoring is Scoring.MATCH:
        return _match_result(bet, contest)
    if bet.scoring is Scoring.SKINS:
        return _skins_result(bet, contest)
    if bet.scoring is not Scoring.NASSAU:
        return _totals_result(bet, contest)
    won = int(contest.position.won[0])
    return f"{_wins(bet, int(won < 0))} by {counted(abs(won), 'bet')}." if won else "The Nassau ends level."
