"""Turning bytes into text, and mending text that was once read in the wrong encoding."""

import contextlib
import re
from functools import lru_cache

from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import quoted

_GUESSES = {"sloppy-windows-1252": "Windows-1252", "macroman": "Mac Roman"}
LOST_LETTER = re.compile(r"\ufffd|[^\W\d][¿¯†‡ˆ˜‰][^\W\d]|[\x81\x8d\x8f\x90\x9d]")  # beyond repair, as in H¿jgaard
# A letter of Windows-1252 or Mac Roman, when read as the other, is often a symbol or a capital inside a word.
_SYMBOL = "[¡¤-¨¬¯±µ¶¸¾¿‡ˆ˜‰‹›‚„ƒ√∞≠≤≥∂∑∏π∫˘˙˚˝˛ˇ]"
_CAPITAL = "[ŒŠŽŸÁÂÈÊËÌÍÎÒÓÔÙÚÛ]"
_WRONG_GUESS = re.compile(rf"{LOST_LETTER.pattern}|[A-Za-z]{_SYMBOL}|[a-z]{_CAPITAL}|[A-Z]{_CAPITAL}[a-z]")
_MAY_BE_GARBLED = re.compile(r"[Â-ï√¬‚ƒ≈][^\x00-\x7f]")  # how a letter of UTF-8 starts, when read as one of those two
# ftfy passes over some garbled letters, as in Åberg and Håkan. These find them, and spare UMEÅ before a dash.
_PASSED_OVER = {
    "sloppy-windows-1252": re.compile(r"Ã|[ÄÅ][ŒœŠšŸŽž]|(?<![A-Z])[ÄÅ][^–—’]"),
    "macroman": re.compile("[√ƒ≈]"),
}


def decode(data: bytes) -> tuple[str, str]:
    """Return a file's text, and the name of its encoding if that had to be guessed."""
    try:
        text, encoding = data.decode("utf-8-sig"), "utf-8"
    except UnicodeError:
        import ftfy  # slow to import, and seldom needed

        try:
            text, encoding = ftfy.guess_bytes(data)
        except UnicodeError:
            raise InputError("is damaged: it starts as UTF-16 text, and does not go on so") from None
    if "\0" in text:
        raise InputError("is neither a workbook nor text in an encoding that we read: save it as CSV UTF-8")
    guess = _GUESSES.get(encoding, "")
    if guess and (wrong := _WRONG_GUESS.search(text)):
        found = quoted(text[max(wrong.start() - 5, 0) : wrong.end() + 5].strip())
        raise InputError(f"is not UTF-8, and reads wrongly as {guess}, as in {found}: save it as CSV UTF-8")
    return text.rstrip("\x1a"), guess


@lru_cache(maxsize=4096)
def mended(text: str) -> str:
    """Return text with its garbled letters put right, so that `Ã…berg` is `Åberg`."""
    if not _MAY_BE_GARBLED.search(text):
        return text
    import ftfy

    text = ftfy.fix_encoding(text)
    for encoding, sign in _PASSED_OVER.items():
        if sign.search(text):
            with contextlib.suppress(UnicodeError):
                return text.encode(encoding).decode()
    return text
