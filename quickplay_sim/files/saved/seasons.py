"""The saved season. See docs/files.md."""

from dataclasses import asdict
from pathlib import Path

from quickplay_sim.contests.field import Field
from quickplay_sim.contests.seasons.prizes import Prizes
from quickplay_sim.contests.seasons.season import Fixture, Season, indexes_on
from quickplay_sim.domain.conditions import Conditions
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.files.reading.fields import stand_ins
from quickplay_sim.files.saved import json_file as saved
from quickplay_sim.files.saved.events import handicaps_content, handicaps_from, play_content, play_from
from quickplay_sim.files.saved.json_file import Content
from quickplay_sim.files.writing.output import Output
from quickplay_sim.scoring.study import Study


def _cards(content: Content, file: str) -> tuple[list[Course], Golfers]:
    return [saved.course_from(each, file) for each in content["courses"]], saved.golfers_from(content["golfers"], file)


def _visitors_before_format_3(golfers: Golfers, events: list[Content]) -> list[str]:
    """Find those who were lent a card. They come last in the set, copy another card, and do not play every event."""
    cards = list(golfers)
    visitors = []
    while len(cards) > 1:
        last = cards.pop()
        is_a_copy = any((card.qp, card.columns) == (last.qp, last.columns) for card in (*stand_ins(), *cards))
        if not is_a_copy:
            break
        if any(last.name not in each["field"] for each in events):
            visitors.append(last.name)
    return visitors


def _season(content: Content, file: str) -> Season:
    courses, golfers = _cards(content, file)

    def fixture(each: Content) -> Fixture:
        study = Study(courses[each["course"]], golfers.select(each["field"]), Conditions(**each["conditions"]))
        event = play_from(each, Field(study))
        listed = handicaps_from(each["listed"]) if "listed" in each else indexes_on(golfers)
        return Fixture(each["name"], each["date"], each["purse"], each["points"], event, listed)

    table = content["prizes"]
    prizes = Prizes(tuple(table["shares"]), tuple(table["points"]), table.get("scaled", False))  # format 1 never scaled
    fixtures = tuple(map(fixture, content["events"]))
    visitors = content["visitors"] if "visitors" in content else _visitors_before_format_3(golfers, content["events"])
    return Season(content["name"], content["seed"], golfers, prizes, fixtures, tuple(visitors))


def _courses(season: Season) -> dict[int, Course]:
    """Return each course once, by its identity."""
    return {id(each.event.field.course): each.event.field.course for each in season.fixtures}


def season_cards(season: Season) -> Content:
    courses = list(map(saved.course_content, _courses(season).values()))
    return {"courses": courses, "golfers": saved.golfers_content(season.golfers)}


def save_season(season: Season, out: Output, cards: Content | None = None) -> None:
    """Save the season. `cards` is as for `save_event`."""
    courses = _courses(season)
    events = [
        {
            "name": each.name,
            "date": each.date,
            "purse": each.purse,
            "points": each.points,
            "course": list(courses).index(id(each.event.field.course)),
            "field": each.event.field.golfers.names,
            "listed": handicaps_content(each.listed, each.event.names),
            **play_content(each.event),
        }
        for each in season.fixtures
    ]
    content = {
        "name": season.name,
        "seed": season.seed,
        "prizes": asdict(season.prizes),
        "visitors": season.visitors,
        **(cards or season_cards(season)),
        "events": events,
    }
    if cards is None:
        _cards(content, str(out.path))  # refuses cards that could not be read back
    saved.save("season", content, out)


def load_season(path: Path) -> Season:
    return saved.load("season", path, _season)
