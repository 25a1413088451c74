"""A report's plots as SVG and PNG."""

import io
import warnings
from collections.abc import Callable, Iterable
from typing import NamedTuple

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from quickplay_sim.domain.text import printable
from quickplay_sim.views.style import AROUND_ROWS, ROW_HEIGHT, SIZE

PHONE_SIZE = (4.0, 4.0)
MARGIN = 0.08  # inches
LEAST_ROWS = 6  # a plot is at least as tall as one with so many


class Plot(NamedTuple):
    draw: Callable[..., Axes]
    caption: str = ""
    rows: int = 0  # if its height should suit so many named rows


def laid_out(draw: Callable[..., Axes], size: tuple[float, float]) -> Figure:
    """Draw a plot with just room for its labels. matplotlib's layout engines would measure and draw it twice."""
    figure = Figure(size)
    renderer = FigureCanvasAgg(figure).get_renderer()
    ax = draw(ax=figure.subplots())
    labelled = ax.get_tightbbox(renderer, for_layout_only=True) or ax.bbox
    left, bottom, right, top = np.abs(np.subtract(labelled.extents, ax.bbox.extents)) + MARGIN * figure.dpi
    width, height = figure.bbox.size
    ax.set_position((left / width, bottom / height, 1 - (left + right) / width, 1 - (bottom + top) / height))
    return figure


def picture(plot: Plot, form: str, *, narrow: bool = False) -> bytes:
    width, height = PHONE_SIZE if narrow else SIZE
    if plot.rows:
        height = AROUND_ROWS + ROW_HEIGHT * max(plot.rows, LEAST_ROWS)
    data = io.BytesIO()
    metadata = {"Date": None, "Creator": None} if form == "svg" else {"Software": None}
    # In SVG the browser sets the text, so a letter that matplotlib's font lacks still shows. For PNG there is a notice.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "report"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        laid_out(plot.draw, (width, height)).savefig(data, format=form, dpi=130, metadata=metadata)
    return data.getvalue()


def without_glyphs(names: Iterable[str]) -> list[str]:
    """Return the names that a PNG draws with boxes for some of their letters."""
    font = font_manager.get_font(font_manager.findfont(font_manager.FontProperties()))
    return [name for name in names if not all(font.get_char_index(ord(letter)) for letter in printable(name))]
