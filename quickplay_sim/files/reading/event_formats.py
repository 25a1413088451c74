"""How a schedule says that an event is decided: its columns scoring, net and allowance."""

import re
from dataclasses import replace

from quickplay_sim.contests.events.event import EventRules
from quickplay_sim.domain import typed
from quickplay_sim.domain.choices import Scoring
from quickplay_sim.domain.errors import InputError, Pick
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.text import fold, quoted
from quickplay_sim.files.reading.forms import matches
from quickplay_sim.files.reading.stroke_play import TEAM_FORMATS
from quickplay_sim.files.reading.table import Row, Table

FORMAT_HEADINGS = {
    "scoring": "(event|play|scoring)?format scoring(system|method)",
    "net": "nett net(or)?gross gross(or)?net",
    "allowance": "(handicap|hcp)?allowance(pct|percent)?",
}
_SCORINGS = {
    "strokes?(play)? medal(play)?": Scoring.STROKE,
    "(stableford|stbfd|sford)(points)?": Scoring.STABLEFORD,
    "(modified|mod)stableford": Scoring.MODIFIED_STABLEFORD,
}
_NOT_GROSS_STROKE_PLAY = (
    f"{TEAM_FORMATS.replace('[ -]?', '')} texasscramble (four|h4|4)ball (modified|nett?)?stableford match(play)? "
    "skins(game)? nassau nett?(strokes?(play)?|medal)?"
)
_NET = re.compile(r"\b(?:nett?|handicap)\b", re.I)
_GROSS = re.compile(r"\b(?:gross|scratch)\b", re.I)
_NO_FORMAT = re.compile(r"\b(?:individual|singles|[0-9]+[ -]?holes?)\b", re.I)
_PLAYABLE = "an event is stroke play, Stableford or modified Stableford"


def _format(text: str) -> tuple[Scoring, bool | None]:
    """Parse such as `Medal` or `Net Stableford`, into the scoring and whether it is net, if it says."""
    words = _NO_FORMAT.sub("", _GROSS.sub("", _NET.sub("", text)))
    is_net = bool(_NET.search(text))
    is_gross = bool(_GROSS.search(text))
    scorings = [scoring for patterns, scoring in _SCORINGS.items() if matches(words, patterns)]
    if is_net and is_gross:
        raise InputError(f"{quoted(text)} is both net and gross, and an event is one or the other")
    if not scorings and re.search(r"\w", words):
        raise InputError(f"{quoted(text)} cannot be played: {_PLAYABLE}")
    return scorings[0] if scorings else Scoring.STROKE, is_net if is_net or is_gross else None


def _is_net(text: str) -> bool:
    if fold(text) in ("yes", "y", "true", "1", "x", "✓", "✔", "net", "nett", "handicap"):
        return True
    if fold(text) in ("no", "n", "false", "0", "gross", "scratch"):
        return False
    raise InputError(f"{quoted(text)} is neither net nor gross: write yes or no")


def _allowance(text: str) -> float:
    """Parse `95`, `95%`, `3/4` or `0.95`, which is how a spreadsheet stores 95%."""
    if fold(text) == "full":
        return 100
    if fraction := re.fullmatch("([1-9])/([1-9])", text):
        text = str(int(fraction[1]) / int(fraction[2]))
    figure = typed.decimal(text.rstrip("% "), 0, 100)
    if not figure:
        raise InputError("an allowance of 0 gives no strokes: make the event gross")
    return round(100 * figure, 9) if figure <= 1 and "%" not in text else figure


def with_format(rules: EventRules, row: Row) -> EventRules:
    scoring = Scoring.STROKE
    net_by_name = None
    if not typed.is_nothing(text := row.text("scoring")):
        try:
            scoring, net_by_name = _format(text)
        except InputError as error:
            row.fault(error.cause, "scoring", [Pick("where", f"{row.table.title('scoring')}!", text)])
    net = row.read_optional("net", _is_net)
    if None not in (net, net_by_name) and net != net_by_name:
        row.fault(f"{quoted(row.text('net'))} and the scoring {quoted(text)} disagree on whether it is net", "net")
    rules = replace(rules, scoring=scoring)
    if net or net_by_name:
        return rules.made_net(row.read_optional("allowance", _allowance))
    if not typed.is_nothing(row.text("allowance")):
        if net is None and net_by_name is None:
            row.fault("an allowance is a share of each handicap: write yes under net, or take it out", "allowance")
        else:
            row.table.add_notice(Code.ALLOWANCE_NOT_USED, event=row.text("event"))
    return rules


def require_no_other_format(schedule: Table) -> None:
    """Refuse a format in a column that is not read, since the event would be played as one that it is not."""
    for index, title in schedule.other_columns().items():
        for row in schedule.rows:
            text = row.at(index)
            if not matches(_NO_FORMAT.sub("", _GROSS.sub("", text)), _NOT_GROSS_STROKE_PLAY):
                continue
            if typed.parsed_or_none(_format, text):
                column = "net" if schedule.has("scoring") else "scoring"
                row.fault(
                    f"{title} is {quoted(text)}, and that column is not read", way_out=[Pick("column", title, column)]
                )
            else:
                cause = f"{title} is {quoted(text)}, which cannot be played: {_PLAYABLE}"
                row.fault(cause, way_out=[Pick("where", f"{title}!", text)])
