"""One event: its summary, leaderboard and scorecards."""

import pandas as pd

from quickplay_sim.contests.events.event import CUT_AFTER, Event
from quickplay_sim.contests.events.result import Status, TournamentResult
from quickplay_sim.contests.week import MOVES_FROM, Week
from quickplay_sim.domain.choices import GameName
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


def week_text(event: Event) -> str:
    if event.week is Week.ORDINARY:
        return "It is an ordinary week."
    kind = "an easy" if event.week is Week.EASY else "a hard"
    score = event.week.moved_par
    if not event.waiting_for:
        return f"It {'was' if event.finished else 'is'} {kind} week."
    return f"It is {kind} week: after each par throw two dice, and on {MOVES_FROM} or 12 score a {score} instead."


def lead_text(event: Event) -> str:
    done = len(event.rounds)
    leaders = event.leaders
    total = event.total(leaders[0])
    score = f"{total} ({to_par(total - done * event.field.course.par)})"
    if not event.finished:
        return f"After round {done} of {event.rules.rounds}, the lead is {score}: {listed(leaders)}."
    playoff = f", after playoff hole {len(event.playoff)}" if event.playoff else ""
    return f"{listed(leaders)} {'wins' if len(leaders) == 1 else 'share the title'} with {score}{playoff}."


def cut_text(event: Event, line: int) -> str:
    return f"{line} ({to_par(line - CUT_AFTER * event.field.course.par)})"


def summary(result: TournamentResult) -> str:
    event = result.event
    if result.status == Status.PAUSED:
        sentences = [_pause(event)]
    else:
        sentences = [lead_text(event)]
        if (line := event.cut_line) is not None:
            sentences.append(f"The cut fell at {cut_text(event, line)}.")
    if event.rules.week:
        sentences.append(week_text(event))
    if result.saved:
        sentences.append(f"Saved to {result.saved}.")
    return " ".join(sentences)


def _yours(event: Event) -> set[str]:
    return {*event.table_golfers, *event.field.own_games}


def leaders(result: TournamentResult) -> TextTable:
    board = result.leaderboard
    yours = _yours(result.event)
    title = "The leaders and your golfers" if yours else "The leaders"
    return _leaderboard(result, board[(board.index < LEADERS) | board["golfer"].isin(yours)], title)


def _leaderboard(result: TournamentResult, board: pd.DataFrame, title: str = "") -> TextTable:
    board = board.assign(to_par=board["to_par"].map(to_par), played=board["played"].replace(UNMARKED, ""))
    columns = {
        "position": ("Pos", ""),
        "golfer": ("Golfer", ""),
        "to_par": ("To par", ">"),
        **{name: (name.upper(), "d") for name in result.round_columns},
        "thru": ("Thru", "d"),
        "today": ("Today", "d"),
        "total": ("Total", "d"),
        "played": ("", ""),
    }
    return show(board, columns, title)


def _scorecards(result: TournamentResult) -> TextTable:
    holes = {f"h{number}": (str(number), "d") for number in result.event.field.course.numbers}
    columns = {"golfer": ("Golfer", ""), "round": ("Round", "d"), **holes, "total": ("Total", "d")}
    return show(result.scorecards, columns, "Scorecards")


def blocks(result: TournamentResult, terms: Terms) -> list[Block]:
    shown: list[Block] = [result.summary]
    if not result.event.has_begun:
        return shown
    is_long = len(result.standings) > 2 * LEADERS and bool(_yours(result.event))
    if is_long:
        shown.append(leaders(result))
    if result.event.rounds:
        shown.append(show(result.conditions, {"round": ("Round", "d"), "conditions": ("Conditions", "")}))
    shown.append(_leaderboard(result, result.leaderboard, "The whole field" if is_long else ""))
    if result.event.playoff:
        columns = {"hole": ("Hole", "d"), "golfer": ("Golfer", ""), "strokes": ("Strokes", "d")}
        shown.append(show(result.playoff, columns, "Playoff"))
    if result.show_scorecards:
        shown.append(_scorecards(result))
    return shown
