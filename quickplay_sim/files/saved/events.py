"""The saved event. See docs/files.md."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path

from quickplay_sim.contests.events.event import Event, EventRules, Round
from quickplay_sim.contests.events.table import HoleThrows, Step, StepKind, Way
from quickplay_sim.contests.field import Field
from quickplay_sim.domain.choices import GameName, Scoring
from quickplay_sim.domain.conditions import Conditions
from quickplay_sim.domain.handicaps import Basis, Handicap
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.records import Scorecard
from quickplay_sim.files.reading.charts import charts_from
from quickplay_sim.files.saved import json_file as saved
from quickplay_sim.files.saved.json_file import Content
from quickplay_sim.files.writing.cards import charts_grids
from quickplay_sim.files.writing.output import Output
from quickplay_sim.games.shots.game import ShotByShot
from quickplay_sim.scoring.study import Study

_SINCE_FORMAT_1: Content = {"week": False, "at_the_table": [], "withdrawals": []}
_SINCE_FORMAT_2: Content = {"scoring": Scoring.STROKE, "allowance": None, "handicaps": [], "share_first": False}
_UNLESS_THROWN: Content = {"table_game": GameName.QUICK_PLAY, "thrown": []}
_UNLESS_AT_THE_TABLE: Content = {"ways": [], "throws_conditions": False, "asides": [], "undone": []}


def handicaps_content(handicaps: Mapping[str, Handicap], names: Iterable[str]) -> list[tuple[str, float, Basis]]:
    return [(name, *handicap) for name in names if handicaps and (handicap := handicaps.get(name_key(name)))]


def handicaps_from(content: Iterable[tuple[str, float, str]]) -> dict[str, Handicap]:
    return {name_key(name): Handicap(figure, Basis(basis)) for name, figure, basis in content}


def play_content(event: Event) -> Content:
    """Return all that is saved of an event but its cards."""
    return {
        "seed": event.seed,
        "event_rounds": event.rules.rounds,
        "cut": event.rules.cut,
        "week": event.rules.week,
        "scoring": event.rules.scoring,
        "allowance": event.rules.allowance,
        "share_first": event.rules.share_first,
        "handicaps": handicaps_content(event.handicaps, event.names),
        "conditions": asdict(event.conditions),
        "at_the_table": event.at_the_table,
        "withdrawals": event.withdrawals,
        "table_game": event.table_game,
        "ways": list(event.ways.items()),
        "throws_conditions": event.throws_conditions,
        "thrown": event.thrown,
        "asides": [step._asdict() for step in event.asides],
        "undone": [step._asdict() for step in event.undone],
        "entered": [
            {"golfer": card.golfer, "round": card.round, "strokes": card.strokes, "conditions": asdict(card.conditions)}
            for card in event.entered
        ],
        "rounds": [{"conditions": each.conditions.names, "cards": list(each.strokes.items())} for each in event.rounds],
        "playoff": [list(hole.items()) for hole in event.playoff],
    }


def _hole(name: str, number: int | None, place: int, throws: list[list[int]], rolled: Iterable[int] = ()) -> HoleThrows:
    return HoleThrows(name, number, place, tuple(map(tuple, throws)), tuple(rolled))


def _step(content: Content) -> Step:
    return Step(**content)._replace(kind=StepKind(content["kind"]), dice=tuple(content["dice"]))


def play_from(content: Content, field: Field) -> Event:
    content = _UNLESS_THROWN | _UNLESS_AT_THE_TABLE | _SINCE_FORMAT_2 | content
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
        EventRules(*(content[key] for key in ("event_rounds", "cut", "week", "scoring", "allowance", "share_first"))),
        content["seed"],
        entered=tuple(entered),
        rounds=tuple(rounds),
        playoff=tuple(map(dict, content["playoff"])),
        at_the_table=tuple(content["at_the_table"]),
        withdrawals=tuple((name, rounds) for name, rounds in content["withdrawals"]),
        table_game=GameName(content["table_game"]),
        ways={name: Way(way) for name, way in content["ways"]},
        throws_conditions=content["throws_conditions"],
        thrown=tuple(_hole(*each) for each in content["thrown"]),
        asides=tuple(map(_step, content["asides"])),
        undone=tuple(map(_step, content["undone"])),
        handicaps=handicaps_from(content["handicaps"]),
    )


def _field(content: Content, file: str) -> Field:
    course = saved.course_from(content["course"], file)
    golfers = saved.golfers_from(content["golfers"], file)
    charts = {name: saved.sheet(name, text, file) for name, text in (content["charts"] or {}).items()}
    field = Field(Study(course, golfers, Conditions(**content["conditions"])))
    return field.with_game(ShotByShot(charts_from(charts)), content["by_shots"]) if charts else field


def event_cards(event: Event) -> Content:
    field = event.field
    charts = next((game.charts for game in field.games if game.charts), None)
    return {
        "course": saved.course_content(field.course),
        "golfers": saved.golfers_content(field.golfers),
        "by_shots": sorted(name for name in field.golfers.names if field.game_of(name).charts),
        "charts": charts and saved.texts(charts_grids(charts)),
    }


def save_event(event: Event, out: Output, cards: Content | None = None) -> None:
    """Save the event. Giving its `cards`, as they were read, spares the work of writing them out again."""
    content = play_content(event) | (cards or event_cards(event))
    if cards is None:
        _field(content, str(out.path))  # refuses cards that could not be read back
    saved.save("event", content, out)


def load_event(path: Path) -> Event:
    return saved.load("event", path, lambda content, file: play_from(_SINCE_FORMAT_1 | content, _field(content, file)))
