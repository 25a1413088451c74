"""Ratings, slopes and averages as a scorecard words them, in its headings, its tees' labels and its other text."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from quickplay_sim.domain import typed

STROKE_INDEX = "stroke index"
RATING = "rating"
SLOPE = "slope"
TEES = "tees"
MEN = "men's"
WOMEN = "women's"
TEE_NAMES = (
    "black|blue|white|gold|red|yellow|green|silver|orange|purple|bronze|copper|tan|gr[ae]y|platinum|"
    "champ(?:ionship)?|tournament|medal|back|middle|forward|members?|seniors?"
)
_PUNCTUATION = " ,;:|/([-–—·•"
_WORDS = {
    "aside": r"bogey ?rating\W*[\d.,]*|par\W{0,2}\d+|row \d+|\d+[ -]holes?|\d+(?:/\d+/|-\d+-|\.\d+\.)\d+|\d[,.']?\d{3}",
    "slope": r"slope(?: ?rating)?|(?-i:SR|sr)",
    "rating": r"(?:course ?)?(?:rating|rtg)|c\.?r|s\.?s\.?s|standard scratch(?: score)?",
    "index": r"(?:stroke|handicap|hcp) ?(?:index|allocation)|s[./ ]{0,2}i|index|handicaps?|hcp|hdcp|h['’/]?cap",
    "men": r"(?:gentle)?men(?:['’]?s)?|gent['’]?s?|male|(?-i:M)",
    "women": r"women(?:['’]?s)?|lady|ladies|female|(?-i:[WLF])",
    "filler": r"tees?|y(?:ar)?ds?|yardage|met(?:re|er)s|m|length|distance|hole|usga|whs|of|is|and|for|from|the|in",
}
_KINDS = {"index": STROKE_INDEX, "rating": RATING, "slope": SLOPE}
_SEXES = {"men": MEN, "women": WOMEN}
_NUMBER = r"\d+(?:[.,]\d+)?(?:e[-+]?\d\d?)?"
_LIKE_A_RATING = re.compile(r"\d\d[.,]\d")
_LONG_SLOPE = re.compile(r"1[0-5]\d\d")  # a slip of the finger, and no length or year
_LABELS_AFTER = re.compile(r"(\d\d[.,]\d) ((?:course )?rating)(\W+(?:and )?)(\d+) (slope)", re.I)
_BEFORE_A_SLOPE = re.compile(r"\d\d[.,]\d\d?(?: ?[/|] ?\d\d|\W{1,3}1\d\d\b)|\d\d ?/ ?1\d\d\b")
_AVERAGE = re.compile(
    r"(?:\b(?:(?:scoring|stroke|score|field) )+|(?<![a-z] )\b)(?:average|avg\.?)(?: score| round)?(?: \(?\d{4}\)?)?"
    r"[ :,=]+(?:of |was )?([-+−–]?\d{1,3}(?:[.,]\d+)?|(?-i:E))\b(?: to par)?",
    re.I,
)
_TEES_NAMED = re.compile(rf"^tees?(?: played)? ?[:,]+ ?([^\d,]+)$|\b({TEE_NAMES}|men['’]?s|ladies['’]?) tees?\b", re.I)
WOMEN_HIGHER_BY = 3  # strokes at least, over 18 holes from the same tees


class _Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


class Figure(NamedTuple):
    """A figure is a rating or a slope as it is written, with whose it is said to be."""

    kind: str
    text: str
    tees: str = ""
    sex: str = ""
    start: int = 0  # of the words that lead up to it
    end: int = 0


class Heading(NamedTuple):
    kinds: tuple[str, ...]
    tees: str
    sex: str


def _tokens(text: str, tees: Sequence[str]) -> Iterator[_Token]:
    """Split text into words of known kinds. A colour within a name, as in Bethpage Black, is no tee."""
    own = "|".join(re.escape(name) for name in sorted(filter(None, tees), key=len, reverse=True) if not sex_of(name))
    words = {"own": own or "(?!)", **_WORDS, "tee": TEE_NAMES}
    named = "|".join(rf"(?P<{kind}>{pattern})" for kind, pattern in words.items())
    pattern = rf"(?:{named})(?![^\W\d])(?!(?<=\d)\d)|(?P<number>{_NUMBER})|(?P<word>[^\W\d]+)"
    plain = typed.in_ascii(text).replace("_", " ")
    last = _Token("", "", 0, 0)
    for match in re.finditer(pattern, plain, re.I):
        kind = match.lastgroup or ""
        is_in_a_name = last.kind == "word" and plain[last.end : match.start()] == " "
        if kind == "tee" and is_in_a_name and not plain[match.end() :].lower().startswith(" tee"):
            kind = "word"
        last = _Token("tee" if kind == "own" else kind, match[0], *match.span())
        yield last


def sex_of(text: str) -> str:
    """Return whose a heading says that it is, unless it names both men and women."""
    sexes = {_SEXES[token.kind] for token in _tokens(text, ()) if token.kind in _SEXES}
    return sexes.pop() if len(sexes) == 1 else ""


def heading_of(title: str, tees: Sequence[str] = ()) -> Heading | None:
    """Read a heading such as `Ladies' Hcp` or `White Rating/Slope`. One that says anything more gives None."""
    tokens = list(_tokens(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title), tees))
    kinds = tuple(_KINDS[token.kind] for token in tokens if token.kind in _KINDS)
    if not kinds or any(token.kind in ("word", "number") for token in tokens):
        return None
    named = next((token.text for token in tokens if token.kind == "tee"), "")
    return Heading(kinds, named, sex_of(" ".join(token.text for token in tokens)))


def _figures(text: str, tees: Sequence[str]) -> Iterator[Figure]:
    """Give each number to the label before it. `Rating/Slope` serves the numbers after it in turn, tee after tee."""
    labels: list[str] = []
    waiting: list[str] = []
    tee = sex = previous = ""
    start = None
    text = _LABELS_AFTER.sub(r"\2 \1\3\5 \4", text)
    for token in _tokens(text, tees):
        start = token.start if start is None else start
        if token.kind in (RATING, SLOPE):
            labels = [*labels, token.kind] if previous in (RATING, SLOPE) else [token.kind]
            waiting = list(labels)
        elif token.kind in ("tee", *_SEXES):
            tee = token.text if token.kind == "tee" else tee
            sex = _SEXES.get(token.kind, sex)
            waiting = list(labels)
        elif waiting == [SLOPE] and _LONG_SLOPE.fullmatch(token.text):
            yield Figure(waiting.pop(), token.text, tee, sex, start, token.end)
        elif token.kind == "number" and len(token.text) > 1:
            is_like_a_rating = bool(_LIKE_A_RATING.fullmatch(token.text))
            if _BEFORE_A_SLOPE.match(text, token.start) or (is_like_a_rating and (tee or sex or labels)):
                waiting = waiting if waiting[:1] == [RATING] and waiting[1:] else [RATING, SLOPE]
            if waiting:
                yield Figure(waiting.pop(0), token.text, tee, sex, start, token.end)
        elif token.kind in ("word", "index"):
            labels = []
            waiting = []
            tee = sex = ""
            start = None
        previous = previous if token.kind == "filler" else token.kind


def _men_first(figures: list[Figure]) -> list[Figure]:
    """Tell whose are two ratings of one tee that stand side by side with no labels: the women's is far the higher."""
    ratings = [float(each.text.replace(",", ".")) for each in figures if each.kind == RATING]
    are_unlabelled = len({each.tees for each in figures}) == 1 and not any(each.sex for each in figures)
    if not (are_unlabelled and len(ratings) == 2 and ratings[0] + WOMEN_HIGHER_BY <= ratings[1] < 1.25 * ratings[0]):
        return figures
    seen = set()
    labelled = []
    for figure in figures:
        labelled.append(figure._replace(sex=WOMEN if figure.kind in seen else MEN))
        seen.add(figure.kind)
    return labelled


def figures_in(text: str, tees: Sequence[str] = ()) -> list[Figure]:
    """Return the ratings and slopes in a text. `tees` names any tees beyond the usual colours."""
    return _men_first(list(_figures(text, tees))) if re.search(r"\d\d", text) else []


def average_in(text: str) -> str | None:
    """Return the round's scoring average in a text, as it is written."""
    match = _AVERAGE.search(text)
    return match[1] if match else None


def has_figures(text: str) -> bool:
    return bool(figures_in(text) or average_in(text))


def pieces(text: str, tees: Sequence[str]) -> list[str]:
    """Split a line of text into its ratings, its average, and whatever stands around them, such as a title."""
    if match := _AVERAGE.search(text):
        start, end = match.span()
    elif figures := figures_in(text, tees):
        start, end = figures[0].start, figures[-1].end
    else:
        return [text] if text else []
    before = text[:start].rstrip(_PUNCTUATION)
    after = text[end:].lstrip(f"{_PUNCTUATION})].")
    if all(token.kind in ("aside", "filler") for token in _tokens(after, tees)):  # as `par 72` is no title
        after = ""
    return [*pieces(before, tees), text[start:end], *pieces(after, tees)]


def tees_in(text: str) -> str:
    """Return the tees that a text names, as `Tees: White` and `White tees` do."""
    match = _TEES_NAMED.search(text)
    return (match[1] or match[2]) if match and not heading_of(text) else ""


def tee_name(title: str) -> str:
    """Return the name in a heading of lengths: White, from `White tees (M) 70.5/124`. `Yards` has none."""
    named: list[_Token] = []
    for token in _tokens(title, ()):
        is_name = token.kind in ("word", "tee") or (token.kind in _SEXES and len(token.text) > 1 and not named)
        if is_name:
            named.append(token)
        elif named or token.kind == "number":
            break
    return title[named[0].start : named[-1].end].replace("_", " ") if named else ""
