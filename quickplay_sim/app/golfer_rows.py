"""A form's rows of golfers: a name each, and perhaps a handicap or strokes beside it."""

from collections.abc import Callable
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from flask import request

import quickplay_sim as qp
from quickplay_sim.app import forms
from quickplay_sim.domain import typed
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.handicaps import parse_index
from quickplay_sim.domain.names import name_key
from quickplay_sim.files.writing.formats import csv_text


class GolferRow(NamedTuple):
    place: int  # among the form's rows, blank ones too
    name: str
    figure: str

    def handicap(self) -> float | None:
        with forms.at("handicap", self.place):
            return parse_index(self.figure) if self.figure else None

    def needed_handicap(self) -> float:
        handicap = self.handicap()
        with forms.at("handicap", self.place):
            if handicap is None:
                raise InputError(f"give a handicap for {self.name}")
        return handicap


def golfer_rows(name_field: str, figure_field: str, spelled: Callable[[str], str] = typed.name) -> list[GolferRow]:
    """Return the rows that are not blank. `spelled` gives a name as it is to be kept, or refuses it."""
    rows: dict[str, GolferRow] = {}
    columns = (request.form.getlist(field) for field in (name_field, figure_field))
    for place, texts in enumerate(zip_longest(*columns, fillvalue="")):
        name, figure = (" ".join(text.split()) for text in texts)
        if not (name or figure):
            continue
        with forms.at(name_field, place):
            if not name:
                raise InputError("give this golfer's name")
            name = spelled(name)
            if name_key(name) in rows:
                raise InputError(f"{name} is named twice")
        rows[name_key(name)] = GolferRow(place, name, figure)
    return list(rows.values())


def on_a_card(golfers: Golfers, name: str, way_on: str) -> str:
    """Return the name as its card has it. If there is none, the refusal ends with the form's way on."""
    try:
        return golfers[name].name
    except InputError as error:
        raise InputError(*error.faults, way_on) from None


def cards_from_handicaps(rows: list[GolferRow], out: Path | None = None) -> Golfers:
    """Return the cards that `build golfers` makes from these rows."""
    with forms.at("golfer"):
        if not rows:
            raise InputError("give a golfer's name and handicap")
    for row in rows:
        row.needed_handicap()
    with forms.scratch("handicaps.csv") as listing:
        listing.write_bytes(csv_text([["golfer", "handicap"], *([row.name, row.figure] for row in rows)]).encode())
        return qp.build_golfers(listing, out=out).cards
