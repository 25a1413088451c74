"""Setting users' text in a PDF: a font that has its letters, at a size that fits."""

import unicodedata
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from quickplay_sim.domain.text import printable

PLAIN, BOLD = ("DejaVuSans", "DejaVuSans-Bold")  # they come with matplotlib, and cover most alphabets


@cache
def register_fonts() -> None:
    """matplotlib is found and not imported, which is slow, and fails if its settings name a backend that it lacks."""
    package = find_spec("matplotlib")
    assert package is not None and package.origin is not None
    for name in (PLAIN, BOLD):
        path = Path(package.origin).parent / "mpl-data" / "fonts" / "ttf" / f"{name}.ttf"
        pdfmetrics.registerFont(TTFont(name, path if path.exists() else _font_path(name)))


def _font_path(name: str) -> Path:
    """Where a Linux distribution has moved matplotlib's data."""
    import matplotlib

    return Path(matplotlib.get_data_path()) / "fonts" / "ttf" / f"{name}.ttf"


def _reads_leftwards(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)


@cache
def _reshaper() -> Any:
    from arabic_reshaper import ArabicReshaper

    return ArabicReshaper({"ARABIC LIGATURE ALLAH": False})  # our font has only its letters


def joined(text: str) -> str:
    """With Arabic letters in the forms that they take beside their neighbours."""
    if not _reads_leftwards(text):
        return text
    return _reshaper().reshape(text)


def _as_drawn(line: str) -> str:
    """A PDF sets every line from the left."""
    if not _reads_leftwards(line):
        return line
    from bidi.algorithm import get_display  # unlike `bidi.get_display`, it mirrors brackets

    return str(get_display(line))


def _has(font: TTFont, text: str) -> bool:
    return all(ord(letter) in font.face.charToGlyph for letter in text)


@cache
def _system_fonts() -> list[TTFont]:
    from matplotlib.font_manager import findSystemFonts

    fonts: list[TTFont] = []
    for path in sorted(findSystemFonts()):
        try:
            fonts.append(TTFont(f"system-{len(fonts)}", path))
        except (TTFError, OSError, ValueError, KeyError):  # reportlab embeds only some kinds of font
            continue
    return fonts


def font_for(text: str, wanted: str) -> str | None:
    """The wanted font, or an installed one that has every letter, or None."""
    if text.isascii() or _has(pdfmetrics.getFont(wanted), text):
        return wanted
    for font in _system_fonts():
        if _has(font, text):
            pdfmetrics.registerFont(font)
            return font.fontName
    return None


def _wrapped(text: str, font: str, size: float, width: float) -> list[str]:
    lines = [""]
    for letter in text:
        if pdfmetrics.stringWidth(lines[-1] + letter, font, size) > width:
            cut = 0 if letter == " " else max(lines[-1].rfind(" "), lines[-1].rfind("-")) + 1
            lines[-1:] = [lines[-1][:cut].rstrip(), lines[-1][cut:]] if cut else [lines[-1], ""]
        lines[-1] = (lines[-1] + letter).lstrip()
    return lines


def fit_text(
    canvas: Canvas, text: str, left: float, top: float, width: float, height: float, size: float, font: str = PLAIN
) -> None:
    """Text in a box, wrapped and then made smaller until all of it fits."""
    text = joined(printable(text))
    font = font_for(text, font) or font
    while len(lines := _wrapped(text, font, size, width)) * size * 1.15 > height and size > 3:
        size -= 0.25
    canvas.setFont(font, size)
    for number, line in enumerate(lines):
        canvas.drawString(
            left, top - (height - len(lines) * size * 1.15) / 2 - size * (0.92 + 1.15 * number), _as_drawn(line)
        )
