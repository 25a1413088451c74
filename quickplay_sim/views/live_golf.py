"""Golf at the table: what to throw next, the way through the cards, and the scorecard."""

from typing import NamedTuple

from quickplay_sim.contests.events.event import CUT_AFTER, Event, HoleThrows
from quickplay_sim.contests.events.live import Visit
from quickplay_sim.contests.events.odds import MARKETS, OddsResult
from quickplay_sim.contests.seasons.season import Season
from quickplay_sim.domain.dice import ROLLS, Throw, throw_text
from quickplay_sim.domain.golfers import COLUMNS, GolferCard
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.text import listed
from quickplay_sim.games.golf import LookUp, Story
from quickplay_sim.views.blocks import TextTable, show, to_par
from quickplay_sim.views.cards import OVER, UNDER, shaded_lines
from quickplay_sim.views.tournament import cut_text, lead_text

AROUND = 2  # lines of a card, on each side of the one that is read
FAVOURITES = 3
_SCORES = {-3: "an albatross", -2: "an eagle", -1: "a birdie", 0: "a par", 1: "a bogey", 2: "a double bogey"}
_ODDS = {"golfer": ("Golfer", ""), "win": ("Win", ".1%"), "top10": ("Top 10", ".0%"), "made_cut": ("Makes cut", ".0%")}


class Request(NamedTuple):
    dice: int  # 0 if only a score can be given
    what: str
    why: str


class Excerpt(NamedTuple):
    """Some lines of a card, each cell with its shade."""

    title: str
    headings: tuple[str, ...]
    lines: list[list[tuple[str, str]]]
    read_at: tuple[int, int]  # a line and a column


class ToldHole(NamedTuple):
    title: str
    throws: tuple[Throw, ...]
    excerpts: list[Excerpt]
    strokes: TextTable | None
    steps: list[str]


def prompt(visit: Visit) -> Request:
    if visit.play is None or visit.play.wanted is None:
        return Request(0, "Give the hole's score", f"{visit.thrown.golfer} has no card here.")
    return Request(visit.play.wanted.dice, *visit.play.prompt())


def _around(title: str, first: str, lines: list[list[tuple[str, str]]], line: int, column: str) -> Excerpt:
    start = max(min(line - AROUND, len(lines) - 2 * AROUND - 1), 0)
    some = lines[start : start + 2 * AROUND + 1]
    return Excerpt(title, (first, *COLUMNS), some, (line - start, 1 + COLUMNS.index(column)))


def _golfer_excerpt(card: GolferCard, look_up: LookUp) -> Excerpt:
    lines = [[(str(text), "") for text in line] for line in card.lines()]
    return _around(f"{card.name}, QP {card.qp}", "Roll", lines, ROLLS.index(look_up.roll), look_up.column)


def _hole_excerpt(hole: Hole, look_up: LookUp) -> Excerpt:
    rows = enumerate(hole.card.rows() if hole.card else ())
    line = next(place for place, (readings, _) in rows if look_up.reading in readings)
    return _around(f"Hole {hole.number}, par {hole.par}", "Reading", shaded_lines(hole), line, look_up.column)


def _strokes(story: Story) -> TextTable:
    rows = []
    for stroke in story.strokes:
        look_up = "{roll} {column} reads {reading}, line {line}".format(**stroke) if stroke["roll"] else ""
        finish = stroke["finish"]
        if stroke["hole_out"]:
            finish += f" (hole-out throw {stroke['hole_out']})"
        rows.append([f"{stroke['stroke']}. {stroke['shot'].capitalize()}", look_up, finish])
    return TextTable("", ["Stroke", "Look-up", "Result"], rows, [True] * 3)


def told(visit: Visit, event: Event) -> ToldHole:
    """Tell a hole that has had a throw, with the lines of the cards that were read."""
    assert visit.play is not None
    story = visit.play.story()
    excerpts = [_golfer_excerpt(event.field.golfers[visit.thrown.golfer], story.look_up)]
    if story.on_hole_card:
        excerpts.append(_hole_excerpt(visit.hole, story.look_up))
    title = f"{visit.thrown.golfer} on hole {visit.hole.number}"
    return ToldHole(title, visit.thrown.throws, excerpts, _strokes(story) if story.strokes else None, story.steps)


def outcome(visit: Visit) -> str:
    if visit.score is None:
        return ""
    over_par = visit.score - visit.hole.par
    name = "a hole in one" if visit.score == 1 else _SCORES.get(over_par, to_par(over_par))
    return f"{visit.thrown.golfer} makes {visit.score} on hole {visit.hole.number}: {name}."


class Line(NamedTuple):
    golfer: str
    scores: list[tuple[str, str]]  # each with its shade
    total: str  # of these holes
    round: str  # the strokes of all the holes so far
    to_par: str


class Nine(NamedTuple):
    name: str
    holes: tuple[Hole, ...]
    lines: list[Line]

    @property
    def par(self) -> int:
        return sum(hole.par for hole in self.holes)


def _shade(over_par: int) -> str:
    if over_par == 0:
        return ""
    return UNDER if over_par < 0 else OVER


def _line(name: str, strokes: tuple[int, ...], holes: tuple[Hole, ...], nine: slice) -> Line:
    over_par = [score - hole.par for score, hole in zip(strokes, holes)]
    scores = [(str(score), _shade(over)) for score, over in zip(strokes, over_par)]
    scores += [("", "")] * (len(holes) - len(strokes))
    return Line(name, scores[nine], str(sum(strokes[nine]) or ""), str(sum(strokes) or ""), to_par(sum(over_par)))


def scorecard(event: Event, number: int) -> list[Nine]:
    """Return the table golfers' round, in nines."""
    holes = event.field.course.holes
    names = [name for name in event.table_golfers if event.strokes_entered(name, number) or name in event.playing]
    nines = []
    for start in range(0, len(holes), 9):
        nine = slice(start, start + 9)
        lines = [_line(name, event.strokes_entered(name, number), holes, nine) for name in names]
        nines.append(Nine(("Out", "In")[start // 9] if len(holes) == 18 else "Sum", holes[nine], lines))
    return nines


def live_odds(result: OddsResult, event: Event) -> TextTable:
    """Show the odds of the favourites and the table golfers, in the markets that are still open."""
    golfers = result.golfers
    golfers = golfers[(golfers.index < FAVOURITES) | golfers["golfer"].isin(event.table_golfers)]
    if event.next_round is None:
        golfers = golfers[golfers["golfer"].isin(event.leaders)]
    if event.next_round is None or len(event.names) <= 10:
        golfers = golfers.drop(columns="top10")
    if len(event.rounds) >= CUT_AFTER or not 0 < event.rules.cut_in_force < len(event.names):
        golfers = golfers.drop(columns="made_cut")
    return show(golfers, _ODDS, f"From {result.events:,} simulated finishes, ± one standard error", errors=MARKETS)


def likely_cut(result: OddsResult, event: Event) -> str:
    if len(event.rounds) >= CUT_AFTER or result.cut_line.empty:
        return ""
    line = result.cut_line["chance"].idxmax()
    chance, error = result.cut_line.loc[line, ["chance", "chance_se"]]
    return f"The cut is likeliest to fall at {cut_text(event, int(line))}: {chance:.1%} ± {error:.1%}."


def news(event: Event) -> str:
    """Say how the event stands after the rounds that are finished."""
    if not event.rounds:
        return "No round is finished yet."
    sentences = [lead_text(event)]
    if event.cut_line is not None:
        sentences.append(f"The cut fell at {cut_text(event, event.cut_line)}.")
    if missed := [name for name in event.table_golfers if name in event.missed_cut]:
        sentences.append(f"{listed(missed)} missed it.")
    return " ".join(sentences)


def undone(last: HoleThrows) -> str:
    return f"Undid {last.golfer}'s {throw_text(last.throws[-1]) if last.throws else 'score'}."


def how_far(event: Event, season: Season | None) -> str:
    """Describe a game in a few words, for a list of games."""
    if season:
        game = "A season"
        stage = f"event {season.done + 1} of {len(season.fixtures)}"
    else:
        game = event.field.course.title
        stage = f"round {event.next_round or event.rules.rounds} of {event.rules.rounds}"
    if table_golfers := (season or event).table_golfers:
        game += f", with {listed(table_golfers, 3)}"
    return f"{game}: {'finished' if (season or event).finished else stage}"
