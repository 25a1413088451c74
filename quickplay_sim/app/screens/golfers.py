"""A set of golfers: the ranking, each card, their ratings, and head to head."""

from typing import Any

from flask import Blueprint, Response, render_template

import quickplay_sim as qp
from quickplay_sim.api.course_editor import CourseEditor
from quickplay_sim.app import forms, settings
from quickplay_sim.app.card_store import Opened
from quickplay_sim.app.history import DONE, UNDONE, Change
from quickplay_sim.app.state import desk
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.text import counted
from quickplay_sim.files.shipped import DEFAULT_GOLFERS

screen = Blueprint("golfers", __name__)


def _opened() -> Opened[Golfers]:
    return desk().shelf.golfers(settings.last_opened("golfers", DEFAULT_GOLFERS))


def _settings(opened: Opened[Golfers]) -> dict[str, Any]:
    return desk().folder.notes("golfers", opened.name) | {"course": settings.usual_course(opened)}


def _bench(opened: Opened[Golfers], chosen: dict[str, Any]) -> CourseEditor:
    return settings.bench_of(desk().shelf.course(chosen["course"]).cards, opened, chosen)


def _shared(opened: Opened[Golfers]) -> dict[str, Any]:
    """For either page. Cards that cannot play the course are still shown."""
    chosen, course, compared, refusal = _settings(opened), None, None, None
    try:
        course = desk().shelf.course(chosen["course"]).cards
        with desk().solving:
            compared = _bench(opened, chosen).compared
    except InputError as error:
        refusal = error
    rows = {row["golfer"]: row for row in compared.to_dict()["golfers"]} if compared else {}
    found = {"course": course, "compared": compared, "rows": rows, "refusal": refusal}
    return found | {"opened": opened, "chosen": chosen, "moves": desk().shelf.can_move(opened)}


@screen.get("/golfers")
def show() -> str:
    opened = _opened()
    desk().folder.note("last", "", golfers=opened.name)
    return render_template("golfers.html", choices=settings.choices(), **_shared(opened))


@screen.get("/golfer")
def card() -> str:
    opened = _opened()
    return render_template("golfer.html", card=opened.cards[forms.text("golfer")], **_shared(opened))


@screen.post("/golfers/pair")
def pair() -> forms.Reply:
    opened = _opened()
    with desk().solving:
        result = _bench(opened, _settings(opened)).head_to_head(forms.texts("pair"))
    return {"shown": render_template("parts/pair.html", pair=result.to_dict()["pairs"][0])}


@screen.post("/golfers/settings")
def choose() -> forms.Reply:
    opened, chosen = _opened(), settings.from_form() | {"course": forms.text("course")}
    with desk().solving:
        _bench(opened, chosen)
    desk().folder.note("golfers", opened.name, **chosen)
    return forms.redraw("The settings are in use.")


def _page() -> str:
    return "golfers.card" if forms.text("golfer") else "golfers.show"


def _rated(opened: Opened[Golfers], ratings: dict[str, Any], words: str) -> forms.Reply:
    if (golfers := opened.cards.rated(ratings)) == opened.cards:
        return forms.redraw("That changes nothing.")
    desk().folder.note("golfers", opened.name, course=_settings(opened)["course"])
    now = desk().shelf.save(opened, forms.seen(), golfers, Change(words))
    said = f"Saved {words}" + (f", in a copy named {now.cards.name}." if now.name != opened.name else ".")
    return forms.redraw(said, _page(), golfers=now.name)


@screen.post("/golfers/rate")
def rate() -> forms.Reply:
    name, rating = forms.text("golfer"), forms.whole("qp")
    with forms.at("qp"):
        if rating is None:
            raise InputError("give a rating")
        return _rated(_opened(), {name: rating}, f"QP {rating} for {name}")


@screen.post("/golfers/best")
def best_ratings() -> forms.Reply:
    opened = _opened()
    rows = _shared(opened)["rows"].items()
    ratings = {name: row["best_qp"] for name, row in rows if row.get("misrated") and row["fits"]}
    return _rated(
        opened,
        ratings,
        f"the best {'rating' if len(ratings) == 1 else 'ratings'} for {counted(len(ratings), 'golfer')}",
    )


@screen.post("/golfers/<any(undo, redo):way>")
def move(way: str) -> forms.Reply:
    opened = _opened()
    if not opened.in_place:
        raise InputError(f"there is nothing to {way}")
    change = desk().shelf.move(opened.name, forms.seen(), UNDONE if way == "undo" else DONE)
    return forms.redraw(f"{'Undid' if way == 'undo' else 'Redid'} {change.words}.")


@screen.get("/golfers/export")
def export() -> Response:
    golfers = _opened().cards
    return forms.download(golfers.name.removesuffix(".csv"), ".xlsx", lambda path: qp.export(path, golfers=golfers))


@screen.get("/golfers/print")
def print_cards() -> Response:
    """No course shows on a golfer's card, but the call takes one."""
    golfers, name = _opened().cards, forms.text("golfer") or None
    return forms.download(
        name or golfers.name.removesuffix(".csv"),
        ".pdf",
        lambda path: qp.print_cards(path, golfers=golfers, golfer=name, only="golfers"),
    )
