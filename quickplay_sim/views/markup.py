"""Text and tables as HTML, for notebooks and the report."""

import html
from collections.abc import Iterable, Sequence

from quickplay_sim.domain.text import printable


def escaped(text: object) -> str:
    """Return text that is safe in a page. A dollar sign gets its own element, or Jupyter would read mathematics."""
    return html.escape(printable(str(text))).replace("$", "<span>$</span>")


def html_table(
    title: str, headings: Sequence[object], rows: Iterable[Sequence[object]], left: Sequence[bool] = ()
) -> str:
    """Return a table as HTML. `left` says which columns are set to the left: by default, none."""
    styles = [' style="text-align:left"' if is_left else "" for is_left in left] or [""] * len(headings)

    def row_html(tag: str, cells: Sequence[object]) -> str:
        return "".join(f"<{tag}{style}>{escaped(cell)}</{tag}>" for style, cell in zip(styles, cells))

    caption = f"<caption>{escaped(title)}</caption>" if title else ""
    body = "".join(f"<tr>{row_html('td', row)}</tr>" for row in rows)
    return f"<table>{caption}<thead><tr>{row_html('th', headings)}</tr></thead><tbody>{body}</tbody></table>"
