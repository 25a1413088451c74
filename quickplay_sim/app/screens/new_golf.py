"""Beginning a round, a tournament or a season."""

import contextlib
from dataclasses import replace
from pathlib import Path

from flask import Blueprint, render_template, request

import quickplay_sim as qp
from quickplay_sim.api.live_golf import LiveGolf
from quickplay_sim.app import catalog, forms, settings
from quickplay_sim.app.state import desk
from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.results import Result
from quickplay_sim.domain.text import without_folders
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS, DEFAULT_SEASON, SEASON_GOLFERS
from quickplay_sim.views.notices import message
from quickplay_sim.views.terms import APP

screen = Blueprint("new_golf", __name__)
ROUND, TOURNAMENT, SEASON = KINDS = ("round", "tournament", "season")


@screen.get("/new-golf")
def show() -> str:
    own, kind = desk(), forms.text("kind") if forms.text("kind") in KINDS else ROUND
    course = own.shelf.course(DEFAULT_COURSE)
    with contextlib.suppress(InputError):  # the last course may have been damaged since
        course = own.shelf.course(settings.last_opened("course", DEFAULT_COURSE))
    schedule = forms.text("schedule") or DEFAULT_SEASON
    usual = SEASON_GOLFERS.get(schedule, DEFAULT_GOLFERS) if kind == SEASON else settings.usual_golfers(course)
    golfers = own.shelf.golfers(DEFAULT_GOLFERS)
    with contextlib.suppress(InputError):
        golfers = own.shelf.golfers(forms.text("golfers") or usual)
    games = sorted(catalog.of_kind(own.catalog.own(), catalog.GOLF_GAMES), key=lambda item: -item.changed)
    return render_template(
        "new_golf.html",
        kind=kind,
        course=course,
        golfers=golfers,
        schedule=schedule,
        games=games,
        choices=settings.choices(),
    )


def _table_golfers(golfers: Golfers) -> list[str]:
    """A mistyped name must not pass for a guest."""
    names = []
    for place, name in enumerate(map(str.strip, request.form.getlist("table"))):
        with forms.at("table", place):
            if name:
                names.append(name if forms.ticked("guests") and name not in golfers else golfers[name].name)
    return names


def _own_file(field: str) -> Path | None:
    return desk().folder.path(forms.text(field)) if forms.text(field) else None


def _event(kind: str, golfers: Golfers, names: list[str], game: str) -> tuple[LiveGolf, Result, str]:
    course = desk().shelf.course(forms.text("course")).cards
    with_cards = [name for name in names if name in golfers]
    with forms.at("table"):
        if kind == ROUND and not with_cards:
            raise InputError("name at least one golfer who has a card")
    result = qp.tournament(
        course,
        golfers,
        golfer=with_cards if kind == ROUND else None,
        field=_own_file("field"),
        table=names,
        conditions=forms.conditions_of(forms.conditions_chosen()),
        game=game if kind == ROUND or not course.has_cards else GameName.QUICK_PLAY,
        event_rounds=1 if kind == ROUND else forms.whole("rounds"),
        cut=0 if kind == ROUND else forms.whole("cut"),
        week=forms.ticked("week"),
        seed=forms.whole("seed"),
        through=1,
        **(desk().folder.picks(forms.text("field")) if forms.text("field") else {}),  # type: ignore[arg-type]
    )
    return LiveGolf.of_event(result.event, game), result, f"{course.title} {kind}"


def _season(golfers: Golfers, names: list[str], game: str) -> tuple[LiveGolf, Result, str]:
    folder, name = desk().folder, forms.text("schedule")
    picks = folder.picks(name)
    result = qp.season(
        folder.source(name, "seasons"),
        golfers,
        prizes=_own_file("prizes"),
        table=names,
        seed=forms.whole("seed"),
        through=1,
        column=picks["column"],
        where=picks["where"],
    )
    season = replace(result.season, name=folder.label(name))
    return LiveGolf.of_season(season, game), result, f"{without_folders(season.name)} season"


@screen.post("/new-golf")
def begin() -> forms.Reply:
    own, kind, game = desk(), forms.text("kind") or ROUND, forms.text("game") or GameName.QUICK_PLAY
    golfers = own.shelf.golfers(forms.text("golfers") or DEFAULT_GOLFERS).cards
    names = _table_golfers(golfers)
    with forms.at("name"):
        path = own.folder.new(forms.text("name"), ".json") if forms.text("name") else None
    table, result, title = _season(golfers, names, game) if kind == SEASON else _event(kind, golfers, names, game)
    name = own.golf.begin(table, path or own.folder.free(title, ".json"))
    notices = [each for each in result.notices if each.code not in (Code.EVENT_NOT_SAVED, Code.SEASON_NOT_SAVED)]
    own.folder.note("game", name, warnings=[own.folder.shortened(message(each, APP)) for each in notices])
    return forms.go("golf.show", game=name)
