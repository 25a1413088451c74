"""Setting users' text in a PDF: a font that has its letters, and lines that fit."""

import contextlib
import re
import unicodedata
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from bidi.algorithm import get_display  # unlike `bidi.get_display`, it mirrors brackets
from reportlab.lib.textsplit import wordSplit
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from quickplay_sim.domain.text import printable

# These come with matplotlib, and cover most alphabets.
PLAIN = "DejaVuSans"
BOLD = "DejaVuSans-Bold"


@cache
def register_fonts() -> None:
    """Register our fonts. Importing matplotlib is slow, and fails if its settings name a backend that it lacks."""
    package = find_spec("matplotlib")
    assert package is not None and package.origin is not None
    data = Path(package.origin).parent / "mpl-data"
    if not data.exists():  # some Linux distributions move it
        import matplotlib

        data = Path(matplotlib.get_data_path())
    for name in (PLAIN, BOLD):
        pdfmetrics.registerFont(TTFont(name, data / "fonts" / "ttf" / f"{name}.ttf"))


def _reads_leftwards(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)


@cache
def _reshaper() -> Any:
    from arabic_reshaper import ArabicReshaper  # slow to import

    return ArabicReshaper({"ARABIC LIGATURE ALLAH": False})  # our font has only that word's letters


def shaped(text: str) -> str:
    """Return printable text, with Arabic letters in the forms that they take beside their neighbours."""
    text = printable(text)
    return _reshaper().reshape(text) if _reads_leftwards(text) else text


def _has_letters(font: TTFont, text: str) -> bool:
    return all(ord(letter) in font.face.charToGlyph for letter in text)


@cache
def _system_fonts() -> list[TTFont]:
    from matplotlib.font_manager import findSystemFonts

    fonts: list[TTFont] = []
    for path in sorted(findSystemFonts()):
        with contextlib.suppress(TTFError, OSError, ValueError, KeyError):  # reportlab embeds only some kinds of font
            fonts.append(TTFont(f"system-{len(fonts)}", path))
    return fonts


def font_for(text: str, wanted: str) -> str | None:
    """Return the wanted font if it has every letter, or else an installed one that does, or None."""
    if text.isascii() or _has_letters(pdfmetrics.getFont(wanted), text):
        return wanted
    for font in _system_fonts():
        if _has_letters(font, text):
            pdfmetrics.registerFont(font)
            return font.fontName
    return None


def wrapped(text: str, font: str, size: float, width: float) -> list[str]:
    """Break text at spaces and hyphens, and inside any word that is too wide. Each line is drawn from the left."""
    lines = []
    # reportlab breaks only at spaces, so each hyphen is lent one, which a mark of no width tells from the text's own.
    for line in simpleSplit(re.sub(r"-(?=\S)", "-\u200b ", text), font, size, width):
        lines += [piece for _, piece in wordSplit(re.sub("-\u200b ?", "-", line), width, font, size)]
    return [get_display(line) if _reads_leftwards(line) else line for line in lines]
