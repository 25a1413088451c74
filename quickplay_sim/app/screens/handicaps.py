"""Golfer cards from handicaps that are typed in."""

from flask import Blueprint, render_template, request

import quickplay_sim as qp
from quickplay_sim.app import forms
from quickplay_sim.app.state import state
from quickplay_sim.domain import typed
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.handicaps import parse_index
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.text import quoted
from quickplay_sim.files.writing.formats import csv_text

screen = Blueprint("handicaps", __name__)


@screen.get("/handicaps")
def show() -> str:
    return render_template("handicaps.html")


def _rows() -> list[list[str]]:
    """Return each golfer's name and handicap. A row may be left blank."""
    rows = {}
    for index, (name, handicap) in enumerate(zip(request.form.getlist("golfer"), request.form.getlist("handicap"))):
        if not (name + handicap).strip():
            continue
        with forms.at("golfer", index):
            if not name.strip():
                raise InputError("give this golfer's name")
            if name_key(typed.name(name)) in rows:
                raise InputError(f"{quoted(name)} is here twice")
        with forms.at("handicap", index):
            if not handicap.strip():
                raise InputError("give this golfer's handicap")
            parse_index(handicap.strip())
        rows[name_key(name)] = [name, handicap]
    if not rows:
        with forms.at("golfer"):
            raise InputError("give a golfer's name and handicap")
    return list(rows.values())


@screen.post("/handicaps")
def build() -> forms.Reply:
    rows = _rows()
    path = forms.new_path(".csv", default_title="my golfers")
    with forms.scratch("handicaps.csv") as listing:
        listing.write_bytes(csv_text([["golfer", "handicap"], *rows]).encode())
        qp.build_golfers(listing, out=path)
    return forms.go("golfers.show", golfers=state.folder.name_of(path))
