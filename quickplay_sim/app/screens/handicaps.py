"""Golfer cards from handicaps that are typed in."""

from flask import Blueprint, render_template

from quickplay_sim.app import forms
from quickplay_sim.app.golfer_rows import cards_from_handicaps, golfer_rows
from quickplay_sim.app.state import state

screen = Blueprint("handicaps", __name__)


@screen.get("/handicaps")
def show() -> str:
    return render_template("handicaps.html")


@screen.post("/handicaps")
def build() -> forms.Reply:
    rows = golfer_rows("golfer", "handicap")
    path = forms.new_path(".csv", default_title="my golfers")
    cards_from_handicaps(rows, out=path)
    return forms.go("golfers.show", golfers=state.folder.name_of(path))
