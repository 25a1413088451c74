"""Reading the shot-by-shot charts."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from quickplay_sim.domain.charts import HOLED, Chart, Charts, Effect, Lie, Spot, Touches
from quickplay_sim.domain.conditions import Kind
from quickplay_sim.domain.golfers import WORST_READING
from quickplay_sim.files.reading.forms import Form
from quickplay_sim.files.reading.reader import read_table
from quickplay_sim.files.reading.sheets import Sheet
from quickplay_sim.files.reading.table import Row
from quickplay_sim.files.shipped import CARDS

_LINES = tuple(map(str, range(1, WORST_READING + 1)))
AT_HOLE = Form("shots at the hole", ("lie", "distance", "hole_out", *_LINES))
CARRIES = Form("drives and lay-ups", ("lie", *_LINES))
EFFECTS = Form("effects of conditions", Effect._fields)


def _lines(row: Row) -> tuple[Spot, ...]:
    words = (row.text(line).split() for line in _LINES)
    return tuple(Spot(Lie(each[0]), int(each[1])) if each[1:] else HOLED for each in words)


def _effect(row: Row) -> Effect:
    kind, condition, shots, shift, basis = row.texts(Effect._fields)
    return Effect(Kind(kind), condition, Touches(shots), int(shift), basis)


@cache
def load_charts() -> Charts:
    return charts_from({name: CARDS / "charts" / f"{name}.csv" for name in ("at-the-hole", "carries", "effects")})


def charts_from(parts: Mapping[str, Path | Sheet]) -> Charts:
    at_hole = {
        Spot(Lie(row.text("lie")), int(row.text("distance"))): Chart(_lines(row), int(row.text("hole_out")))
        for row in read_table(parts["at-the-hole"], AT_HOLE).rows
    }
    carries = {Lie(row.text("lie")): Chart(_lines(row)) for row in read_table(parts["carries"], CARRIES).rows}
    return Charts(at_hole, carries, tuple(map(_effect, read_table(parts["effects"], EFFECTS).rows)))
