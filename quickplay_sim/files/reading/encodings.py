"""Bytes to text, and mending text that was once read in the wrong encoding."""

import codecs
import re
from functools import lru_cache
from typing import NamedTuple

from quickplay_sim.domain.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WINDOWS, _MAC = "cp1252", "mac-roman"
# What a letter of one of those two becomes in the other: a symbol, or a capital inside a word.
_OUT_OF_PLACE = re.compile(
    r"[^\W\d][¡-¬¯±´µ¶¸¿†‡ˆ˜•‰‹›‚„ƒ√∞≠≤≥∂∑∏π∫¯˘˙˚˝˛ˇ]|[^\W\d][À-ÞŒŠŽŸ][a-z]|[a-z][À-ÞŒŠŽŸ]|[¡-®€][a-z]"
)
_READ_WRONGLY = re.compile(r"[Â-ï√¬‚ƒ≈][^\x00-\x7f]")  # how UTF-8 starts a letter, seen through one of them
_EVERYDAY = re.compile(r"[\x00-\u017f\u0218-\u021b\u2010-\u2026\u2212\ufeff]*")
_LOST_LETTER = re.compile(r"\ufffd|[^\W\d][¿¯†‡ˆ˜‰][^\W\d]|[\x81\x8d\x8f\x90\x9d]")


class Decoded(NamedTuple):
    text: str
    guessed: str = ""  # the encoding, if the user should be told of it


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        text = data.decode(encoding).rstrip("\x1a")
    except UnicodeError:
        return None
    return None if "\0" in text else text


def _one_byte_text(data: bytes) -> Decoded | None:
    """Nothing in such a file names its encoding, so the one that spells its words better is taken."""
    windows, mac = _decoded(data, _WINDOWS), _decoded(data, _MAC)
    if mac is None:
        return None
    if windows is not None:
        on_windows, on_mac = (len(_OUT_OF_PLACE.findall(text)) for text in (windows, mac))
        old_mac_lines = b"\r" in data and b"\n" not in data
        if on_windows < on_mac or (on_windows == on_mac and not old_mac_lines):
            is_doubtful = on_windows or re.search("[À-ÿ]{4}", windows)  # as in Cyrillic of another code page
            return Decoded(windows, "Windows-1252" if is_doubtful else "")
    return Decoded(mac, "Mac Roman")


def decode(data: bytes) -> Decoded:
    named = [name for mark, name in _MARKS if data.startswith(mark)][:1]
    if not named and data[:400].count(0) > len(data[:400]) / 4:
        named = ["utf-16-le" if data[1:400:2].count(0) > data[:400:2].count(0) else "utf-16-be"]
    if (text := _decoded(data, named[0] if named else "utf-8-sig")) is not None:
        return Decoded(text)
    if not named and (found := _one_byte_text(data)):
        return found
    raise InputError("is neither a workbook nor text in UTF-8, UTF-16, Windows-1252 or Mac Roman")


@lru_cache(maxsize=4096)
def mended(text: str) -> str:
    """`Ã…berg` as `Åberg`."""
    if text.isascii() or not _READ_WRONGLY.search(text):
        return text
    import ftfy  # slow to import, and seldom needed

    text = ftfy.fix_encoding(text)
    # ftfy passes over a lone short name. One that turns into everyday letters is no accident.
    for encoding in ("sloppy-windows-1252", _MAC):
        try:
            again = ftfy.apply_plan(text, [("encode", encoding), ("decode", "utf-8")])
        except UnicodeError:
            continue
        if _EVERYDAY.fullmatch(again):
            return again
    return text


def has_lost_letters(text: str) -> bool:
    """Damage that cannot be undone, as in `H¿jgaard`."""
    return not text.isascii() and bool(_LOST_LETTER.search(text))
