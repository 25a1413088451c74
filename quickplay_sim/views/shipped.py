"""What ships."""

from quickplay_sim.domain.results import ListResult
from quickplay_sim.views.blocks import Block, show
from quickplay_sim.views.terms import Terms

_COLUMNS = {"name": ("Name", ""), "title": ("Title", ""), "par": ("Par", "d"), "yards": ("Yards", ",d")}


def blocks(result: ListResult, terms: Terms) -> list[Block]:
    arguments = {"courses": "course", "golfers": "golfers", "seasons": "schedule"}
    return [
        show(each, _COLUMNS, f"{kind.capitalize()}, for {terms.argument(arguments[kind])}")
        for kind, each in result.by_kind.items()
    ]
