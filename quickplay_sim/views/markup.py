"""Text and tables as HTML, for notebooks and the report."""

import html
from collections.abc import Iterable, Sequence

from quickplay_sim.domain.text import printable


def escaped(text: object) -> str:
    """Text for a page. A dollar sign gets an element of its own, or Jupyter would read mathematics."""
    return html.escape(printable(str(text))).replace("$", "<span>$</span>")


def html_table(
    title: str, headings: Sequence[object], rows: Iterable[Sequence[object]], left: Sequence[bool] = ()
) -> str:
    def cells(tag: str, texts: Sequence[object]) -> str:
        starts = [f'<{tag} style="text-align:left">' if each else f"<{tag}>" for each in left or [False] * len(texts)]
        return "".join(f"{start}{escaped(text)}</{tag}>" for start, text in zip(starts, texts))

    caption = f"<caption>{escaped(title)}</caption>" if title else ""
    body = "".join(f"<tr>{cells('td', row)}</tr>" for row in rows)
    return f"<table>{caption}<thead><tr>{cells('th', headings)}</tr></thead><tbody>{body}</tbody></table>"
