"""One event: its summary, leaderboard and scorecards."""

import pandas as pd

from quickplay_sim.contests.events.event import CUT_AFTER, Event
from quickplay_sim.contests.events.result import Status, TournamentResult
from quickplay_sim.contests.week import MOVES_FROM, Week
from quickplay_sim.domain.choices import GameName, Scoring
from quickplay_sim.domain.text import counted, listed
from quickplay_sim.views.blocks import Block, TextTable, show, to_par
from quickplay_sim.views.terms import Terms

LEADERS = 10
UNMARKED = str(GameName.QUICK_PLAY)  # the leaderboard marks only those who are played another way


def _pause(event: Event) -> str:
    missing = listed(event.waiting_for)
    number = event.next_round
    conditions = event.conditions_of(number)
    if in_play := event.round_in_play:
        each = listed(f"{name} ({counted(len(in_play.strokes[name]), 'hole')} entered)" for name in event.waiting_for)
        return f"Paused: round {number} is not finished for {each}. It is played under {conditions}."
    if number:
        return (
            f"Paused: round {number} is missing for {missing}. Unless the scorecards say otherwise, it is played "
            f"under {conditions}."
        )
    played = len(event.playoff)
    return (
        f"Paused: playoff hole {played + 1} (hole {event.playoff_hole(played).number}, {conditions}) "
        f'is missing for {missing}. Enter it on a scorecard whose round is "playoff".'
    )


def ways_on(event: Event, terms: Terms, sharing_first: str) -> list[str]:
    """Say how else a paused event can go on. `sharing_first` is the way to do without a playoff."""
    if not event.waiting_for:
        return []
    if event.next_round is None:
        return [] if event.playoff else [f"To share first place instead, {sharing_first}."]
    ways = []
    if event.round_in_play and event.rules.scoring.is_by_points:
        ways.append("A dash or 0 at the end of a scorecard is a hole still to play. For a pick-up, write X.")
    absent = [name for name in event.waiting_for if name not in event.with_scorecards]
    if absent and event.entered:
        ways.append(f"Enter a scorecard for {listed(absent, 6)}, or withdraw them with {terms.argument('withdraw')}.")
        if any(name in event.field.golfers for name in absent):
            ways.append(f"To have the dice play them, add {terms.switch('roll_rest')}.")
    return ways


def week_text(event: Event) -> str:
    if event.week is Week.ORDINARY:
        return "It is an ordinary week."
    kind = "an easy" if event.week is Week.EASY else "a hard"
    score = event.week.moved_par
    if not event.waiting_for:
        return f"It {'was' if event.finished else 'is'} {kind} week."
    return f"It is {kind} week: after each par throw two dice, and on {MOVES_FROM} or 12 score a {score} instead."


def score_text(event: Event, score: int, rounds: int, holes: int = 0) -> str:
    """Word a score over so many rounds and further holes, in the event's own units."""
    if event.rules.scoring.is_by_points:
        return counted(score, "point")
    return f"{'net ' if event.rules.net else ''}{score} ({to_par(event.scorer.to_par(score, rounds, holes))})"


def format_text(event: Event) -> str:
    """Say how an event is decided, unless it is gross stroke play."""
    rules = event.rules
    if rules.is_gross_stroke_play:
        return ""
    text = f"It is {rules.format}" + (f", off {rules.allowance:g}% of handicaps." if rules.net else ".")
    if event.round_in_play and rules.scoring is Scoring.STABLEFORD:
        text += " During a round, places go by points against two a hole."
    return text


def total_heading(event: Event) -> str:
    if event.rules.scoring.is_by_points:
        return "Points"
    return "Net" if event.rules.net else "Total"


def lead_text(event: Event) -> str:
    done = len(event.rounds)
    leaders = event.leaders
    score = score_text(event, event.total(leaders[0]), done)
    if not event.finished:
        return f"After round {done} of {event.rules.rounds}, the lead is {score}: {listed(leaders)}."
    playoff = f", after playoff hole {len(event.playoff)}" if event.playoff else ""
    return f"{listed(leaders)} {'wins' if len(leaders) == 1 else 'share the title'} with {score}{playoff}."


def cut_text(event: Event, line: int) -> str:
    return score_text(event, line, CUT_AFTER)


def summary(result: TournamentResult) -> str:
    event = result.event
    if result.status == Status.PAUSED:
        sentences = [_pause(event)]
    else:
        sentences = [lead_text(event)]
        if (line := event.cut_line) is not None:
            sentences.append(f"The cut fell at {cut_text(event, line)}.")
    if not event.rules.is_gross_stroke_play:
        sentences.append(format_text(event))
    if event.rules.week:
        sentences.append(week_text(event))
    if result.saved:
        sentences.append(f"Saved to {result.saved}.")
    return " ".join(sentences)


def _yours(event: Event) -> set[str]:
    return {*event.table_golfers, *event.field.own_games}


def leaders(result: TournamentResult, title: str = "") -> TextTable:
    board = result.leaderboard
    yours = _yours(result.event)
    title = title or ("The leaders and your golfers" if yours else "The leaders")
    return _leaderboard(result, board[(board.index < LEADERS) | board["golfer"].isin(yours)], title)


def _leaderboard(result: TournamentResult, board: pd.DataFrame, title: str = "") -> TextTable:
    has_score = board["golfer"].isin([each.golfer for each in result.standings if each.has_played])
    board = board.assign(
        to_par=board["to_par"].map(to_par).where(has_score, ""),
        total=board["total"].astype("Int64").where(has_score),
        played=board["played"].replace(UNMARKED, ""),
    )
    if result.event.rules.scoring.is_by_points:
        board = board.drop(columns="to_par")
    columns = {
        "position": ("Pos", ""),
        "golfer": ("Golfer", ""),
        "to_par": ("To par", ">"),
        **{name: (name.upper(), "d") for name in result.round_columns},
        "thru": ("Thru", "d"),
        "today": ("Today", "d"),
        "total": (total_heading(result.event), "d"),
        "gross": ("Gross", "d"),
        "strokes": ("Receives", "d"),
        "played": ("", ""),
    }
    return show(board, columns, title)


def _scorecards(result: TournamentResult) -> TextTable:
    holes = {f"h{number}": (str(number), ">") for number in result.event.field.course.numbers}
    columns = {"golfer": ("Golfer", ""), "round": ("Round", "d"), **holes, "total": ("Total", "d")}
    return show(result.scorecards, columns, "Scorecards")


def blocks(result: TournamentResult, terms: Terms) -> list[Block]:
    ways = ways_on(result.event, terms, f"add {terms.switch('share_first')}")
    shown: list[Block] = [" ".join([result.summary, *ways])]
    if not result.event.has_begun:
        return shown
    is_long = len(result.standings) > 2 * LEADERS and bool(_yours(result.event))
    if is_long:
        shown.append(leaders(result))
    if result.event.rounds:
        shown.append(show(result.conditions, {"round": ("Round", "d"), "conditions": ("Conditions", "")}))
    shown.append(_leaderboard(result, result.leaderboard, "The whole field" if is_long else ""))
    if result.event.playoff:
        columns = {"hole": ("Hole", "d"), "golfer": ("Golfer", ""), "strokes": ("Strokes", ">")}
        columns["score"] = (total_heading(result.event), "d")
        shown.append(show(result.playoff, columns, "Playoff"))
    if result.show_scorecards:
        shown.append(_scorecards(result))
    return shown
