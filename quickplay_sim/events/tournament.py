"""One event played out, and its leaderboard."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from quickplay_sim.analysis.setup import QUICK_PLAY, SHOTS, Names
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.errors import InputError, require_whole
from quickplay_sim.domain.text import listed, to_par
from quickplay_sim.events.entries import event_for
from quickplay_sim.events.event import Event
from quickplay_sim.events.saved import save_event
from quickplay_sim.results import Result, View, show
from quickplay_sim.sampling.dice import settle_seed
from quickplay_sim.tables.course import CourseLike
from quickplay_sim.tables.golfers import GolfersLike
from quickplay_sim.tables.saving import check_writable
from quickplay_sim.tables.shipped import PathLike


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class TournamentResult(Result):
    status: str  # "finished", "paused" for a table golfer's score, or "in progress"
    summary: str
    winner: str | None
    waiting_for: list[str]
    cut_line: int | None
    leaderboard: pd.DataFrame
    scorecards: pd.DataFrame  # in the form that `check --against` reads
    conditions: pd.DataFrame  # by round
    playoff: pd.DataFrame
    _show_scorecards: bool

    def to_frame(self) -> pd.DataFrame:
        return self.scorecards if self._show_scorecards else self.leaderboard

    def _data(self) -> dict[str, Any]:
        leaderboard = self.leaderboard.to_dict("records")
        for row in leaderboard:
            rounds = [row.pop(f"r{number}") for number in self.conditions["round"]]
            row["rounds"] = [strokes for strokes in rounds if not pd.isna(strokes)]
        data = {
            key: getattr(self, key)
            for key in ("status", "summary", "winner", "waiting_for", "cut_line", "playoff", "scorecards")
        }
        return data | {"leaderboard": leaderboard, "round_conditions": self.conditions}

    def _view(self) -> View:
        rounds = {f"r{number}": (f"R{number}", "d") for number in self.conditions["round"]}
        board = self.leaderboard.assign(
            to_par=self.leaderboard["to_par"].map(to_par), played=self.leaderboard["played"].replace(QUICK_PLAY, "")
        )
        columns = {
            "position": ("Pos", ""),
            "golfer": ("Golfer", ""),
            "to_par": ("To par", ">"),
            **rounds,
            "total": ("Total", "d"),
            "played": ("", ""),
        }
        view: View = [self.summary]
        if rounds:
            view += [
                show(self.conditions, {"round": ("Round", "d"), "conditions": ("Conditions", "")}),
                show(board, columns),
            ]
        if len(self.playoff):
            view.append(
                show(
                    self.playoff,
                    {"hole": ("Hole", "d"), "golfer": ("Golfer", ""), "strokes": ("Strokes", "d")},
                    "Playoff",
                )
            )
        if self._show_scorecards and rounds:
            holes = {name: (name[1:], "d") for name in self.scorecards if name[1:].isdigit()}
            view.append(
                show(
                    self.scorecards,
                    {"golfer": ("Golfer", ""), "round": ("Round", "d"), **holes, "total": ("Total", "d")},
                    "Scorecards",
                )
            )
        return view


def _leaderboard(event: Event) -> pd.DataFrame:
    playing, winners = set(event.playing), event.leaders if event.finished else []
    standing = {name: (name not in playing, event.total(name), name not in winners) for name in event.names}
    ties, rows = Counter(standing.values()), []
    games = dict.fromkeys(event.field.by_shots, SHOTS) | dict.fromkeys(event.table_golfers, "table")
    places: dict[tuple[bool, int, bool], int] = {}
    for count, name in enumerate(sorted(event.names, key=standing.__getitem__), 1):
        place = places.setdefault(standing[name], count)
        cards = [each.cards.get(name) for each in event.rounds]
        rows.append(
            {
                "position": f"{'T' * (ties[standing[name]] > 1)}{place}" if name in playing else "CUT",
                "place": place,
                "golfer": name,
                "to_par": event.total(name) - event.field.course.par * sum(map(bool, cards)),
                **{f"r{number}": card and sum(card) for number, card in enumerate(cards, 1)},
                "total": event.total(name),
                "played": games.get(name, QUICK_PLAY),
            }
        )
    return pd.DataFrame(rows).astype({f"r{number}": "Int64" for number in range(1, len(event.rounds) + 1)})


def _scorecards(event: Event, order: list[str]) -> pd.DataFrame:
    holes = [f"h{number}" for number in event.field.course.numbers]
    rows = [
        [
            name,
            number,
            *each.cards[name],
            sum(each.cards[name]),
            *(part or "None" for part in each.conditions.names.values()),
        ]
        for name in order
        for number, each in enumerate(event.rounds, 1)
        if name in each.cards
    ]
    return pd.DataFrame(rows, columns=["golfer", "round", *holes, "total", "course condition", "wind", "rough"])


def _summary(event: Event, paused: bool) -> str:
    done, course, leaders = len(event.rounds), event.field.course, event.leaders
    if paused and done < event.event_rounds:
        return (
            f"Paused: round {done + 1} is missing for {listed(event.waiting_for)}. Unless the scorecards say "
            f"otherwise, it is played under {event.conditions_for(done + 1)}."
        )
    if paused:
        hole = course.numbers[len(event.playoff) % len(course.holes)]
        return (
            f"Paused: playoff hole {len(event.playoff) + 1} (hole {hole}, {event.rounds[-1].conditions}) is missing "
            f'for {listed(event.waiting_for)}. Enter it on a scorecard whose round is "playoff".'
        )
    score = f"{event.total(leaders[0])} ({to_par(event.total(leaders[0]) - done * course.par)})"
    cut = (
        ""
        if event.cut_line is None
        else f" The cut fell at {event.cut_line} ({to_par(event.cut_line - 2 * course.par)})."
    )
    if not event.finished:
        return f"After round {done} of {event.event_rounds}, the lead is {score}: {listed(leaders)}.{cut}"
    playoff = f", after playoff hole {len(event.playoff)}" * bool(event.playoff)
    return f"{listed(leaders)} {'wins' if len(leaders) == 1 else 'share the title'} with {score}{playoff}.{cut}"


def tournament(
    course: CourseLike | None = None,
    golfers: GolfersLike | None = None,
    *,
    golfer: Names = None,
    conditions: Conditions = AS_ROLLED,
    game: str = QUICK_PLAY,
    event_rounds: int | None = None,
    cut: int | None = None,
    shots: Names = None,
    scores: PathLike | None = None,
    through: int | None = None,
    save: PathLike | None = None,
    resume: PathLike | None = None,
    scorecards: bool = False,
    seed: int | None = None,
    force: bool = False,
) -> TournamentResult:
    """Play an event: by default four rounds on the default cards, with a cut to the low 60 and ties.

    Golfers named in `shots` play our shot-by-shot game, and `scores` holds rounds played at the table. The event
    stops after round `through`, or where one of those rounds is missing. `scorecards` shows every hole.
    """
    event, warnings = event_for(
        course, golfers, golfer, shots, game, conditions, event_rounds, cut, scores, resume, settle_seed(seed)
    )
    if seed not in (None, event.seed):
        raise InputError(f"the saved event's seed cannot change from {event.seed} to {seed}")
    through = event.event_rounds if through is None else through
    require_whole("the round to play through", through, max(len(event.rounds), 1), event.event_rounds)
    force = force or (save is not None and resume is not None and Path(save).resolve() == Path(resume).resolve())
    check_writable([Path(save)] if save else [], force=force)

    event = event.played(through)
    paused = bool(event.waiting_for) and (len(event.rounds) < through or through == event.event_rounds)
    if save:
        save_event(event, Path(save), force=force)
    elif not event.finished:
        warnings.append("The event is not over, and was not saved: add --save FILE to go on with it later.")
    leaderboard, numbers = _leaderboard(event), event.field.course.numbers
    days = [
        (number, str(each.conditions), *each.conditions.names.values()) for number, each in enumerate(event.rounds, 1)
    ]
    playoff = [
        (count + 1, numbers[count % len(numbers)], *each)
        for count, hole in enumerate(event.playoff)
        for each in hole.items()
    ]
    return TournamentResult(
        about=event.about | {"seed": event.seed, "saved": save and str(save)},
        warnings=tuple(warnings),
        status="finished" if event.finished else "paused" if paused else "in progress",
        summary=_summary(event, paused) + f" Saved to {save}." * bool(save),
        winner=event.leaders[0] if event.finished and len(event.leaders) == 1 else None,
        waiting_for=event.waiting_for,
        cut_line=event.cut_line,
        leaderboard=leaderboard,
        scorecards=_scorecards(event, leaderboard["golfer"].tolist()),
        conditions=pd.DataFrame(days, columns=["round", "conditions", "course_condition", "wind", "rough"]),
        playoff=pd.DataFrame(playoff, columns=["playoff_hole", "hole", "golfer", "strokes"]),
        _show_scorecards=scorecards,
    )
