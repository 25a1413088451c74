"""The saved event. See docs/files.md."""

from dataclasses import asdict
from pathlib import Path

from quickplay_sim.contests.event import Event, EventRules, Round, Thrown
from quickplay_sim.contests.field import Field
from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.conditions import Conditions
from quickplay_sim.domain.records import Scorecard
from quickplay_sim.files.reading.charts import charts_from
from quickplay_sim.files.saved import json_file as saved
from quickplay_sim.files.saved.json_file import Content
from quickplay_sim.files.writing.cards import charts_grids
from quickplay_sim.files.writing.output import Output
from quickplay_sim.games.shots.game import ShotByShot
from quickplay_sim.scoring.study import Study

FORMAT = saved.Format("event", 2)
_SINCE_FORMAT_1: Content = {"week": False, "at_the_table": [], "withdrawals": []}
_UNLESS_THROWN: Content = {"table_game": GameName.QUICK_PLAY, "thrown": []}


def play_content(event: Event) -> Content:
    """All but its cards."""
    return {
        "seed": event.seed,
        "event_rounds": event.rules.rounds,
        "cut": event.rules.cut,
        "week": event.rules.week,
        "conditions": asdict(event.conditions),
        "at_the_table": event.at_the_table,
        "withdrawals": event.withdrawals,
        "table_game": event.table_game,
        "thrown": event.thrown,
        "entered": [
            {"golfer": card.golfer, "round": card.round, "strokes": card.strokes, "conditions": asdict(card.conditions)}
            for card in event.entered
        ],
        "rounds": [{"conditions": each.conditions.names, "cards": list(each.cards.items())} for each in event.rounds],
        "playoff": [list(hole.items()) for hole in event.playoff],
    }


def play_from(content: Content, field: Field) -> Event:
    content = _UNLESS_THROWN | content
    thrown = (
        Thrown(name, number, place, tuple(map(tuple, throws))) for name, number, place, throws in content["thrown"]
    )
    entered = (
        Scorecard(card["golfer"], card["round"], tuple(card["strokes"]), Conditions(**card["conditions"]))
        for card in content["entered"]
    )
    rounds = (
        Round(
            field.course.conditions.roll(Conditions(**each["conditions"]), None),
            {name: tuple(strokes) for name, strokes in each["cards"]},
        )
        for each in content["rounds"]
    )
    return Event(
        field,
        EventRules(content["event_rounds"], content["cut"], content["week"]),
        content["seed"],
        entered=tuple(entered),
        rounds=tuple(rounds),
        playoff=tuple(map(dict, content["playoff"])),
        at_the_table=tuple(content["at_the_table"]),
        withdrawals=tuple((name, rounds) for name, rounds in content["withdrawals"]),
        table_game=GameName(content["table_game"]),
        thrown=tuple(thrown),
    )


def _field(content: Content, file: str) -> Field:
    course, golfers = saved.course_from(content["course"], file), saved.golfers_from(content["golfers"], file)
    charts = {name: saved.sheet(name, text, file) for name, text in (content["charts"] or {}).items()}
    return Field(
        Study(course, golfers, Conditions(**content["conditions"])),
        long_game=ShotByShot(charts_from(charts)) if charts else None,
        by_shots=frozenset(content["by_shots"]),
    )


def event_cards(event: Event) -> Content:
    field = event.field
    return {
        "course": saved.course_content(field.course),
        "golfers": saved.golfers_content(field.golfers),
        "by_shots": sorted(field.by_shots),
        "charts": field.long_game and saved.texts(charts_grids(field.long_game.charts)),
    }


def save_event(event: Event, out: Output, cards: Content | None = None) -> None:
    """`cards` spares the work of writing them out again, for an event that was read from a file."""
    content = play_content(event) | (cards or event_cards(event))
    if cards is None:
        _field(content, str(out.path))  # refuses cards that could not be read back
    saved.save(FORMAT, content, out)


def load_event(path: Path) -> Event:
    return saved.load(FORMAT, path, lambda content, file: play_from(_SINCE_FORMAT_1 | content, _field(content, file)))
