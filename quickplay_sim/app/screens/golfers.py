"""A set of golfers: the ranking, each card, their ratings, and head to head."""

from typing import Any

from flask import Blueprint, Response, render_template

import quickplay_sim as qp
from quickplay_sim.api.course_editor import CourseEditor, Misfit
from quickplay_sim.api.paper import slips
from quickplay_sim.app import catalog, forms, settings
from quickplay_sim.app.card_store import Opened
from quickplay_sim.app.history import Change
from quickplay_sim.app.state import state
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.text import counted

screen = Blueprint("golfers", __name__)


def _editor(opened: Opened[Golfers], chosen: settings.Settings) -> CourseEditor:
    return settings.editor_for(state.courses.open(chosen["course"]).cards, opened, chosen)


def _comparison(opened: Opened[Golfers]) -> dict[str, Any]:
    """Return what both pages show. Cards that cannot play the course are still shown, with the refusal."""
    chosen = settings.for_golfers(opened)
    shown = {"opened": opened, "chosen": chosen, "course": None, "compared": None, "rows": {}, "refusal": None}
    shown["slips"] = slips(opened.cards)
    try:
        shown["course"] = state.courses.open(chosen["course"]).cards
        with state.solving:
            compared = _editor(opened, chosen).compared
    except InputError as error:
        return shown | {"refusal": error, "is_misfit": isinstance(error, Misfit)}
    return shown | {"compared": compared, "rows": {row["golfer"]: row for row in compared.to_dict()["golfers"]}}


@screen.get("/golfers")
def show() -> str:
    opened = settings.current_golfers()
    state.folder.note("last", "", golfers=opened.name)
    return render_template("golfers.html", choices=settings.choices(), **_comparison(opened))


@screen.get("/golfer")
def card() -> str:
    opened = settings.current_golfers()
    card = opened.cards[forms.text("golfer")]
    others = [item for item in catalog.of_kind(state.catalog.own(), catalog.GOLFERS) if item.name != opened.name]
    state.folder.note("last", "", golfers=opened.name)
    return render_template("golfer.html", card=card, other_sets=others, **_comparison(opened))


@screen.post("/golfer/join")
def join() -> forms.Reply:
    """Copy a golfer's card into another set, or into a new one."""
    golfer = settings.current_golfers().cards.select(forms.text("golfer"))
    card = golfer[forms.text("golfer")]
    if forms.text("set"):
        with forms.at("set"):
            other = state.golfers.open(forms.text("set"))
            settings.for_golfers(other)  # A copy keeps the pairing.
            saved = state.golfers.save(other, other.version, other.cards.with_card(card), Change(f"adding {card.name}"))
    else:
        saved = state.golfers.create(golfer, state.folder.unused_path("my golfers", ".csv"))
    return forms.go("golfers.show", golfers=saved.name)


@screen.post("/golfers/pair")
def pair() -> forms.Reply:
    opened = settings.current_golfers()
    with state.solving:
        result = _editor(opened, settings.for_golfers(opened)).head_to_head(forms.texts("pair"))
    return {"shown": render_template("parts/pair.html", pair=result.to_dict()["pairs"][0])}


@screen.post("/golfers/settings")
def choose() -> forms.Reply:
    opened = settings.current_golfers()
    chosen = settings.from_form() | {"course": forms.text("course")}
    with state.solving:  # Making an editor refuses settings that cannot work.
        _editor(opened, chosen)
    state.folder.note("golfers", opened.name, **chosen)
    return forms.redraw("The settings are in use.")


def _save_ratings(opened: Opened[Golfers], ratings: dict[str, Any], change: Change) -> forms.Reply:
    golfers = opened.cards.rated(ratings)
    if golfers == opened.cards:
        return forms.redraw("That changes nothing.")
    settings.for_golfers(opened)  # A copy keeps the pairing.
    saved = state.golfers.save(opened, forms.seen(), golfers, change)
    said = change.saved_text(None if opened.in_place else saved.cards.name)
    return forms.redraw(said, "golfers.card" if forms.text("golfer") else "golfers.show", golfers=saved.name)


@screen.post("/golfers/rate")
def rate() -> forms.Reply:
    name = forms.text("golfer")
    rating = forms.whole("qp")
    with forms.at("qp"):
        if rating is None:
            raise InputError("give a rating")
        return _save_ratings(settings.current_golfers(), {name: rating}, Change(f"QP {rating} for {name}"))


@screen.post("/golfers/best")
def best_ratings() -> forms.Reply:
    opened = settings.current_golfers()
    rows = _comparison(opened)["rows"]
    ratings = {name: row["best_qp"] for name, row in rows.items() if row.get("misrated") and row["fits"]}
    noun = "rating" if len(ratings) == 1 else "ratings"
    return _save_ratings(opened, ratings, Change(f"the best {noun} for {counted(len(ratings), 'golfer')}"))


@screen.post("/golfers/<any(undo, redo):way>")
def move(way: str) -> forms.Reply:
    change = state.golfers.move(settings.current_golfers(), forms.seen(), way)
    opened = settings.current_golfers()
    if forms.text("golfer") and forms.text("golfer") not in opened.cards:
        return forms.go("golfers.show", golfers=opened.name)
    return forms.redraw(change.moved_text(way))


@screen.get("/golfers/export")
def export() -> Response:
    golfers = settings.current_golfers().cards
    return forms.download(golfers.name.removesuffix(".csv"), ".xlsx", lambda path: qp.export(path, golfers=golfers))


@screen.get("/golfers/print")
def print_cards() -> Response:
    golfers = settings.current_golfers().cards
    name = forms.text("golfer") or None
    title = name or golfers.name.removesuffix(".csv")
    return forms.download(
        title, ".pdf", lambda path: qp.print_cards(path, golfers=golfers, golfer=name, only="golfers")
    )
