"""One event: its summary, leaderboard and scorecards."""

from typing import Any

import pandas as pd

from quickplay_sim.contests.event import CUT_AFTER, Event, EventState
from quickplay_sim.contests.tournament import Standing, Status, TournamentResult
from quickplay_sim.contests.week import MOVES_FROM, Week
from quickplay_sim.domain.conditions import KEYS
from quickplay_sim.domain.text import counted, listed
from quickplay_sim.files.reading.scores.forms import CONDITION_COLUMNS
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.views.blocks import Block, TextTable, show, to_par
from quickplay_sim.views.results import named
from quickplay_sim.views.terms import Terms

LEADERS = 10


def _pause(event: Event) -> str:
    missing, done = listed(event.waiting_for), len(event.rounds)
    if in_play := event.round_in_play:
        each = listed(f"{name} ({counted(len(in_play.cards[name]), 'hole')} entered)" for name in event.waiting_for)
        return f"Paused: round {done + 1} is not finished for {each}. It is played under {in_play.conditions}."
    if done < event.rules.rounds:
        return (
            f"Paused: round {done + 1} is missing for {missing}. Unless the scorecards say otherwise, it is played "
            f"under {event.conditions_for(done + 1)}."
        )
    played = len(event.playoff)
    return (
        f"Paused: playoff hole {played + 1} (hole {event.playoff_hole(played).number}, {event.rounds[-1].conditions}) "
        f'is missing for {missing}. Enter it on a scorecard whose round is "playoff".'
    )


def week_text(event: Event) -> str:
    if event.week is Week.ORDINARY:
        return "It is an ordinary week."
    kind, score = ("an easy", "birdie") if event.week is Week.EASY else ("a hard", "bogey")
    if not event.waiting_for:
        return f"It {'was' if event.finished else 'is'} {kind} week."
    return f"It is {kind} week: after each par throw two dice, and on {MOVES_FROM} or 12 score a {score} instead."


def lead_text(event: Event) -> str:
    done, leaders = len(event.rounds), event.leaders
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


def _round_columns(event: Event) -> list[str]:
    return [f"r{number}" for number in range(1, len(event.rounds) + 1)]


def _in_play(event: Event, standing: Standing) -> dict[str, int | None]:
    if not event.round_in_play:
        return {}
    strokes = standing.in_play
    return {"thru": None if strokes is None else len(strokes), "today": sum(strokes) if strokes else None}


def leaderboard_frame(result: TournamentResult) -> pd.DataFrame:
    event, rounds = result.event, _round_columns(result.event)
    rows = (
        {
            "position": each.position,
            "place": each.place,
            "golfer": each.golfer,
            "to_par": each.to_par,
            **(dict.fromkeys(rounds) | dict(zip(rounds, each.rounds))),
            **_in_play(event, each),
            "total": sum(each.rounds) + sum(each.in_play or ()),
            "played": "table" if each.golfer in event.table_golfers else str(event.field.game_of(each.golfer).name),
        }
        for each in result.standings
    )
    frame = pd.DataFrame(rows)
    return frame.astype({name: "Int64" for name in (*rounds, "thru", "today") if name in frame})


def scorecards_frame(result: TournamentResult) -> pd.DataFrame:
    rows = []
    for standing in result.standings:
        for number, played in enumerate(result.event.rounds, 1):
            if strokes := played.cards.get(standing.golfer):
                conditions = [name or "None" for name in played.conditions.names.values()]
                rows.append([standing.golfer, number, *strokes, sum(strokes), *conditions])
    holes = [f"h{number}" for number in result.event.field.course.numbers]
    return pd.DataFrame(rows, columns=["golfer", "round", *holes, "total", *CONDITION_COLUMNS])


def conditions_frame(result: TournamentResult) -> pd.DataFrame:
    days = [each.conditions for each in result.event.rounds]
    rows = [(number, str(day), *day.names.values()) for number, day in enumerate(days, 1)]
    return pd.DataFrame(rows, columns=["round", "conditions", *KEYS])


def playoff_frame(result: TournamentResult) -> pd.DataFrame:
    rows = [
        (played + 1, result.event.playoff_hole(played).number, golfer, strokes)
        for played, hole in enumerate(result.event.playoff)
        for golfer, strokes in hole.items()
    ]
    return pd.DataFrame(rows, columns=["playoff_hole", "hole", "golfer", "strokes"])


def about_event(state: EventState) -> dict[str, Any]:
    rules = state.rules
    asked = {"event_rounds": rules.rounds, "cut": rules.cut_in_force, "week_rule": rules.week, "through": state.through}
    return named(state.inputs) | asked


def about(result: TournamentResult) -> dict[str, Any]:
    return about_event(result.event.state) | {"seed": result.event.seed, "saved": result.saved}


def _next_conditions(event: Event) -> dict[str, str | None] | None:
    """Of the round or the playoff hole that is waited for."""
    if not event.waiting_for:
        return None
    done = len(event.rounds)
    return (event.conditions_for(done + 1) if done < event.rules.rounds else event.rounds[-1].conditions).names


def data(result: TournamentResult) -> dict[str, Any]:
    rows = result.leaderboard.drop(columns=_round_columns(result.event)).to_dict("records")
    return {
        "status": result.status,
        "summary": result.summary,
        "winner": result.winner,
        "week": result.week,
        "waiting_for": result.waiting_for,
        "cut_line": result.cut_line,
        "playoff": result.playoff,
        "scorecards": result.scorecards,
        "leaderboard": [row | {"rounds": each.rounds} for row, each in zip(rows, result.standings)],
        "round_conditions": result.conditions,
        "next_conditions": _next_conditions(result.event),
    }


def frame(result: TournamentResult) -> pd.DataFrame:
    return result.scorecards if result.show_scorecards else result.leaderboard


def _yours(event: Event) -> set[str]:
    by_shots = event.field.by_shots if len(event.field.by_shots) < len(event.field.golfers) else ()
    return {*event.table_golfers, *by_shots}


def leaders(result: TournamentResult) -> TextTable:
    board, yours = result.leaderboard, _yours(result.event)
    title = "The leaders and your golfers" if yours else "The leaders"
    return _leaderboard(result, board[(board.index < LEADERS) | board["golfer"].isin(yours)], title)


def _leaderboard(result: TournamentResult, board: pd.DataFrame, title: str = "") -> TextTable:
    board = board.assign(to_par=board["to_par"].map(to_par), played=board["played"].replace(str(QUICK_PLAY.name), ""))
    columns = {
        "position": ("Pos", ""),
        "golfer": ("Golfer", ""),
        "to_par": ("To par", ">"),
        **{name: (name.upper(), "d") for name in _round_columns(result.event)},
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
