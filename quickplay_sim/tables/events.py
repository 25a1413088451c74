"""The saved event: one JSON file with its own copy of every card, and a checksum. See docs/files.md."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from quickplay_sim.domain import limits
from quickplay_sim.domain.conditions import Conditions
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.records import Scorecard
from quickplay_sim.events.event import Event, EventRules, Round
from quickplay_sim.events.field import Field
from quickplay_sim.games.shots.game import ShotByShot
from quickplay_sim.scoring.study import Study
from quickplay_sim.tables.charts import charts_from, charts_grids
from quickplay_sim.tables.course import course_grids, read_course
from quickplay_sim.tables.course_parts import CourseTables
from quickplay_sim.tables.forms import header_key
from quickplay_sim.tables.golfers import golfers_grid_to_save, read_golfers
from quickplay_sim.tables.log import Log
from quickplay_sim.tables.saving.files import save_files, unwritable
from quickplay_sim.tables.sheets import Sheet, read_bytes
from quickplay_sim.tables.writing import Grid, csv_text

FORMAT, FORMAT_VERSION = "quickplay-sim event", 1


def _checksum(event: Any) -> str:
    return hashlib.sha256(json.dumps(event, sort_keys=True).encode()).hexdigest()


def _texts(grids: Mapping[str, Grid | None]) -> dict[str, str]:
    return {name: csv_text(grid) for name, grid in grids.items() if grid}


def save_event(event: Event, path: Path, *, force: bool) -> None:
    field = event.field
    content = {
        "seed": event.seed,
        "event_rounds": event.rules.rounds,
        "cut": event.rules.cut,
        "conditions": asdict(event.conditions),
        "course": {"name": field.course.name, "tables": _texts(course_grids(field.course))},
        "golfers": {"name": field.golfers.name, "table": csv_text(golfers_grid_to_save(field.golfers))},
        "by_shots": sorted(field.by_shots),
        "charts": field.long_game and _texts(charts_grids(field.long_game.charts)),
        "entered": [
            {"golfer": card.golfer, "round": card.round, "strokes": card.strokes, "conditions": asdict(card.conditions)}
            for card in event.entered
        ],
        "rounds": [{"conditions": each.conditions.names, "cards": list(each.cards.items())} for each in event.rounds],
        "playoff": [list(hole.items()) for hole in event.playoff],
    }
    saved = {"format": FORMAT, "format_version": FORMAT_VERSION, "checksum": _checksum(content), "event": content}
    data = json.dumps(saved).encode()
    if len(data) > limits.EVENT_BYTES:
        raise unwritable(path, f"it would be over the limit of {limits.EVENT_BYTES >> 20:,} MB that we read")
    _field(content, str(path))  # refuses cards that could not be read back
    save_files({path: data}, force=force)


def _field(content: dict[str, Any], file: str) -> Field:
    def sheet(name: str, text: str) -> Sheet:
        return Sheet(name, f"{file}, table {name}", text, exact=True)

    parts = {header_key(name): sheet(name, text) for name, text in content["course"]["tables"].items()}
    course = read_course(CourseTables(content["course"]["name"], parts), Log())
    golfers = read_golfers(content["golfers"]["name"], [sheet("golfers", content["golfers"]["table"])], Log())
    charts = {name: sheet(name, text) for name, text in (content["charts"] or {}).items()}
    return Field(
        Study(course, golfers, Conditions(**content["conditions"])),
        long_game=ShotByShot(charts_from(charts)) if charts else None,
        by_shots=frozenset(content["by_shots"]),
    )


def _event(content: dict[str, Any], file: str) -> Event:
    field = _field(content, file)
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
    rules, playoff = EventRules(content["event_rounds"], content["cut"]), tuple(map(dict, content["playoff"]))
    return Event(field, rules, content["seed"], tuple(entered), tuple(rounds), playoff)


def load_event(path: Path) -> Event:
    data = read_bytes(path, limits.EVENT_BYTES)
    try:
        saved = json.loads(data)
        if saved["format"] != FORMAT:
            cause = "is not a saved event"
        elif saved["format_version"] != FORMAT_VERSION:
            cause = (
                f"is a saved event of format version {saved['format_version']}, and this release reads "
                f"{FORMAT_VERSION}: upgrade quickplay-sim"
            )
        elif saved["checksum"] != _checksum(saved["event"]):
            cause = "the saved event is damaged: its contents do not match its checksum"
        else:
            return _event(saved["event"], str(path))
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        cause = f"is damaged, or is not a saved event ({type(error).__name__}: {error})"
    raise InputError(Fault(cause, str(path)))
