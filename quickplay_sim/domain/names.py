"""One golfer's name, as leaderboards and statistics write it."""

import re
from functools import lru_cache

from quickplay_sim.domain.text import fold

_SUFFIX = re.compile(r"(?:jr|sr|i{2,3}|iv)\.?", re.I)
_AMATEUR = re.compile(r" ?(?:\((?:a|am)\)|\*)$", re.I)


def first_name_first(name: str) -> str:
    """`KIM, Tom` as `Tom Kim`. A name whose comma is for something else, as in `Tiger Woods, 2000`, is left alone."""
    parts = [part.strip() for part in name.split(",")]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    names = [part for part in parts if part not in suffixes]
    if len(names) != 2 or not all(part[:1].isalpha() for part in names):
        return name
    last, first = names
    if last.isupper() and not first.isupper():
        last = " ".join(word if _SUFFIX.fullmatch(word) else word.title() for word in last.split())
    return " ".join([first, last, *suffixes])


@lru_cache(maxsize=16384)
def name_key(name: str) -> str:
    """The same for every way to write one name: in either order, and with an amateur's mark or none."""
    return fold(first_name_first(_AMATEUR.sub("", name)).replace(",", ""))
