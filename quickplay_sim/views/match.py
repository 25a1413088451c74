"""A bet on one round: its price, where the strokes fall, how it went and who pays whom."""

from collections.abc import Iterator

import pandas as pd

from quickplay_sim.contests.matches import MatchResult
from quickplay_sim.domain.choices import Scoring, Ties
from quickplay_sim.domain.distribution import share_error
from quickplay_sim.domain.money import to_the_cent
from quickplay_sim.domain.text import listed
from quickplay_sim.views.blocks import Block, Lines, TextTable, show
from quickplay_sim.views.money_bands import in_bands
from quickplay_sim.views.terms import Terms

MARGINS_SHOWN = 10
LONGEST_ODDS = 1e6  # beyond which no odds are shown
_ODDS = {"decimal": ("Fair odds", ".3f"), "american": ("American", "+.0f"), "fractional": ("Fractional", ">")}
_PRICES = {"price": ("Price", ".3f"), "ev": ("Value of a stake of 1", "+z.4f")}
_MARGINS = {"winner": ("Winner", ""), "margin": ("By", ""), "chance": ("Chance", ".2%")}


def _with_errors(frame: pd.DataFrame) -> list[str]:
    return [column.removesuffix("_se") for column in frame if column.endswith("_se")]


def _stake(stake: float) -> str:
    return f"{stake:,.2f}" if stake % 1 and round(stake, 2) == stake else f"{stake:,.12g}"


def title(result: MatchResult) -> str:
    bet = result.bet
    terms = [bet.name[0].upper() + bet.name[1:]]
    if result.allowance:
        terms.append(f"net at {result.allowance:g}%")
    if result.fair:
        terms.append("with fair strokes")
    if bet.stake != 1:
        terms.append(f"for a stake of {_stake(float(bet.stake))}")
    if bet.ties and not result.is_settled:
        terms.append("ties go to extra holes" if bet.ties is Ties.EXTRA_HOLES else f"ties {bet.ties}")
    return ", ".join(terms)


def price(result: MatchResult) -> TextTable:
    assert result.price
    golfers = result.golfers.copy()
    columns = {"golfer": ("Golfer", "")}
    if result.fair or golfers["strokes"].any():
        columns["strokes"] = ("Strokes", "d")
    headings = ("Wins", "Ties", "Loses") if result.bet.has_one_winner else ("Ends up", "Level", "Down")
    columns |= {name: (heading, ".2%") for name, heading in zip(("win", "tie", "loss"), headings)}
    if "decimal" in golfers:
        golfers.loc[golfers["american"].astype(float).abs() > 100 * LONGEST_ODDS, list(_ODDS)] = None
    columns |= _ODDS | _PRICES | {"money": ("Expected money", "+z,.3f")}
    how = "exact" if result.price.rounds is None else f"{result.price.rounds:,} simulated rounds"
    return show(golfers, columns, f"{title(result)}; {how}", errors=_with_errors(golfers))


def _totals(result: MatchResult, caption: str) -> TextTable:
    golfers = result.golfers.assign(won=list(map(float, to_the_cent(result.won))))
    columns = {"golfer": ("Golfer", "")}
    if golfers["through"].min() < len(result.contest.holes):
        columns["through"] = ("Holes", "d")
        golfers["strokes"] = [own[:through].sum() for own, through in zip(result.contest.received, golfers["through"])]
    columns["gross"] = ("Gross", "d")
    if golfers["strokes"].any():
        columns |= {"strokes": ("Strokes", "d"), "net": ("Net", "d")}
    columns |= {"points": ("Points", "d"), "skins": ("Skins", "d")}
    if result.contest.is_over or not result.bet.has_one_winner:
        columns["won"] = ("Money" if result.contest.is_over else "Won so far", "+z,.2f")
    return show(golfers, columns, caption)


def _where_strokes_fall(result: MatchResult) -> TextTable:
    holes = result.contest.holes
    rows = [["Stroke index", *(str(hole.stroke_index) for hole in holes)]]
    for name, received in zip(result.bet.names, result.contest.received.tolist()):
        if any(received):
            rows.append([name, *(str(strokes or "") for strokes in received)])
    headings = ["Hole", *(str(hole.number) for hole in holes)]
    return TextTable("Where the strokes fall", headings, rows, [True] + [False] * len(holes))


def _amounts(result: MatchResult) -> TextTable:
    assert result.price
    bands = in_bands(result.price.outcomes, float(result.bet.stake))
    frame = pd.DataFrame({"money": bands.labels})
    columns = {"money": ("Money", ">")}
    for side, (name, chances) in enumerate(zip(result.bet.side_names, bands.chances)):
        frame[f"{side}"] = chances
        frame[f"{side}_se"] = share_error(chances, result.price.rounds)
        columns[f"{side}"] = (name, ".2%")
    return show(frame, columns, "The chance of each amount", errors=_with_errors(frame))


def _score(row: tuple) -> str:
    """Return a golfer's hole as it is written on a card, with any net score in brackets."""
    gross, net, picked_up = row
    if picked_up:
        return "X"
    if pd.isna(gross):
        return ""
    return str(gross) if net == gross else f"{gross} ({net})"


def _hole_by_hole(result: MatchResult) -> TextTable:
    bet = result.bet
    numbers = enumerate(result.holes["hole"])
    columns = [[str(number) if place < len(result.contest.holes) else f"extra {number}" for place, number in numbers]]
    for _, card in result.scorecards.groupby("golfer", sort=False):
        columns.append(list(map(_score, card[["gross", "net", "picked_up"]].itertuples(index=False))))
    columns.append(result.holes["state"].tolist())
    state = f"For {bet.side_names[0]}" if bet.scoring in (Scoring.MATCH, Scoring.NASSAU) else "How it stands"
    caption = "Hole by hole" if result.played_under is None else f"Played under {result.played_under}"
    if any(result.contest.strokes):
        caption += "; net scores are in brackets"
    left = [False] * (len(columns) - 1) + [True]
    return TextTable(caption, ["Hole", *bet.names, state], list(map(list, zip(*columns))), left)


def ending(result: MatchResult) -> Iterator[str]:
    if result.result is None:
        fewest = result.golfers["through"].min()
        waiting = result.golfers["golfer"][result.golfers["through"] == fewest]
        hole = result.contest.holes[result.contest.place_after(result.contest.position.played)]
        yield f"It is not over: hole {hole.number} is next for {listed(waiting)}."
        return
    yield result.result
    for payer, payee, amount in result.payments.itertuples(index=False):
        yield f"{payer} pays {payee} {amount:,.2f}."


def card_blocks(result: MatchResult, totals_caption: str = "") -> list[Block]:
    """Return where the strokes fall, and any scores with their totals."""
    contest = result.contest
    shown: list[Block] = []
    if any(contest.strokes) and contest.has_strokes_placed and not contest.is_over:
        shown.append(_where_strokes_fall(result))
    if contest.entered:
        if contest.has_strokes_placed and len(result.holes):
            shown.append(_hole_by_hole(result))
        shown.append(_totals(result, totals_caption))
    return shown


def blocks(result: MatchResult, terms: Terms) -> list[Block]:
    contest = result.contest
    shown: list[Block] = []
    if result.price and not result.is_settled:
        shown.append(price(result))
        if result.fair and not contest.entered:
            shown.append(f"The edge that is left is {result.edge:,.3f}.")
    shown += card_blocks(result, "" if shown else title(result))
    if contest.entered:
        shown.append(Lines(tuple(ending(result))))
    elif result.bet.scoring is Scoring.MATCH:
        margins = result.margins.nlargest(MARGINS_SHOWN, "chance")
        shown.append(show(margins, _MARGINS, "The likeliest results", errors=_with_errors(margins)))
    elif not result.bet.has_one_winner:
        shown.append(_amounts(result))
    return shown
