"""Golf at the table: what to throw next, the way through the cards, and the scorecard."""

from typing import NamedTuple

from quickplay_sim.contests.event import CUT_AFTER, Event, Thrown
from quickplay_sim.contests.odds import MARKETS, OddsResult
from quickplay_sim.contests.season import Season
from quickplay_sim.contests.table import TableHole, Visit
from quickplay_sim.contests.week import MOVES_FROM
from quickplay_sim.domain.charts import Lie, Spot
from quickplay_sim.domain.dice import ROLLS, THREE_DICE, Throw, throw_text
from quickplay_sim.domain.golfers import COLUMNS, GolferCard
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.text import listed
from quickplay_sim.games.quickplay.player import LookUp, QuickHole
from quickplay_sim.games.shots.player import ShotsHole
from quickplay_sim.views.blocks import TextTable, show, to_par
from quickplay_sim.views.cards import OVER, UNDER, shaded_lines
from quickplay_sim.views.play import steps_of
from quickplay_sim.views.tournament import cut_text, lead_text

AROUND = 2  # lines of a card, on each side of the one that is read
FAVOURITES = 3
_SCORES = {-3: "an albatross", -2: "an eagle", -1: "a birdie", 0: "a par", 1: "a bogey", 2: "a double bogey"}
_REROLLS = {
    "!": "Three sixes take a stroke off.",
    "*": "Two sixes take a stroke off.",
    "+": "Any 3 adds a stroke, and two fours add two.",
}
_ODDS = {"golfer": ("Golfer", ""), "win": ("Win", ".1%"), "top10": ("Top 10", ".0%"), "made_cut": ("Makes cut", ".0%")}


class Prompt(NamedTuple):
    dice: int  # 0 if only a score can be given
    what: str
    why: str


class Excerpt(NamedTuple):
    """Some lines of a card, each cell with its shade."""

    title: str
    headings: tuple[str, ...]
    lines: list[list[tuple[str, str]]]
    read_at: tuple[int, int]  # a line and a column


class Story(NamedTuple):
    title: str
    throws: tuple[Throw, ...]
    excerpts: list[Excerpt]
    strokes: TextTable | None
    steps: list[str]
    outcome: str


def _where(ball: Spot) -> str:
    if ball.lie is Lie.TEE:
        return f"On the tee. The hole plays as {ball.distance} yards."
    return f"The ball lies: {ball}."


def prompt(visit: Visit) -> Prompt:
    play = visit.play
    if play is None or play.wanted is None:
        return Prompt(0, "Give the hole's score", f"{visit.thrown.golfer} has no card here.")
    dice = play.wanted.dice
    match play.played:
        case _ if not play.played.wanted:
            score = "birdie" if play.week.change < 0 else "bogey"
            return Prompt(dice, "Throw two dice for the week", f"On {MOVES_FROM} or 12, this par becomes a {score}.")
        case QuickHole(look_up=LookUp(cell=cell)):
            return Prompt(dice, f"Re-roll {'three' if dice == 3 else 'two'} dice for {cell}", _REROLLS[cell.mark])
        case ShotsHole(may_drop=True) as shots:
            most = throw_text(THREE_DICE[shots.charts.at_hole[shots.strokes[-1].start].hole_out - 1])
            return Prompt(dice, "Throw three dice to hole out", f"Read in order, the ball drops on {most} or lower.")
        case ShotsHole() as shots:
            return Prompt(dice, f"Throw two dice for stroke {shots.score + 1}", _where(shots.ball))
    return Prompt(dice, "Throw three dice", "The first two make the roll, and the third picks the column.")


def _around(title: str, first: str, lines: list[list[tuple[str, str]]], line: int, column: str) -> Excerpt:
    start = max(min(line - AROUND, len(lines) - 2 * AROUND - 1), 0)
    some = lines[start : start + 2 * AROUND + 1]
    return Excerpt(title, (first, *COLUMNS), some, (line - start, 1 + COLUMNS.index(column)))


def _of_golfer(card: GolferCard, roll: int, column: str) -> Excerpt:
    lines = [[(str(text), "") for text in line] for line in card.lines()]
    return _around(f"{card.name}, QP {card.qp}", "Roll", lines, ROLLS.index(roll), column)


def _of_hole(hole: Hole, look_up: LookUp) -> Excerpt:
    rows = enumerate(hole.card.rows() if hole.card else ())
    line = next(place for place, (readings, _) in rows if look_up.reading in readings)
    return _around(f"Hole {hole.number}, par {hole.par}", "Reading", shaded_lines(hole), line, look_up.column)


def _strokes(played: ShotsHole) -> TextTable:
    rows = []
    for number, each in enumerate(played.strokes, 1):
        read = f"{each.roll} {each.column} reads {each.reading}, line {each.line}" if each.roll else ""
        finish = f"{each.finish} (hole-out throw {throw_text(each.hole_out)})" if each.hole_out else str(each.finish)
        rows.append([f"{number}. {each.shot.capitalize()}", read, finish])
    return TextTable("", ["Stroke", "Look-up", "Result"], rows, [True] * 3)


def _way(play: TableHole | None) -> tuple[list[Excerpt], TextTable | None, list[str]]:
    match play.played if play else None:
        case QuickHole(look_up=LookUp() as found) as quick:
            read = (
                f"Roll {found.roll} under {found.column} reads {found.reading}, and the hole's card says {found.cell}"
            )
            steps = [read, *filter(None, steps_of(quick, found).split("; "))]
            return [_of_golfer(quick.golfer, found.roll, found.column), _of_hole(quick.hole, found)], None, steps
        case ShotsHole() as shots:
            last = next(each for each in reversed(shots.strokes) if each.roll)
            return [_of_golfer(shots.golfer, last.roll or 0, last.column or "")], _strokes(shots), []
    return [], None, []


def story(visit: Visit) -> Story:
    golfer, hole, play, score = visit.thrown.golfer, visit.hole, visit.play, visit.score
    excerpts, strokes, steps = _way(play)
    if play and play.week_throw:
        change = play.week.moved_by(play.week_throw)
        steps.append(f"the week, {throw_text(play.week_throw)}: {f'{change:+d}' if change else 'no change'}")
    outcome = ""
    if score is not None:
        name = "a hole in one" if score == 1 else _SCORES.get(score - hole.par, to_par(score - hole.par))
        outcome = f"{golfer} makes {score} on hole {hole.number}: {name}."
    return Story(f"{golfer} on hole {hole.number}", visit.thrown.throws, excerpts, strokes, steps, outcome)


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


def scorecard(event: Event, number: int) -> list[Nine]:
    """The table golfers' round, in nines."""
    holes, nines = event.field.course.holes, []
    names = [name for name in event.table_golfers if event.strokes_entered(name, number) or name in event.playing]
    for start in range(0, len(holes), 9):
        some, lines = holes[start : start + 9], []
        for name in names:
            strokes = event.strokes_entered(name, number)
            over = [each - hole.par for each, hole in zip(strokes, holes)]
            scores = [(str(each), UNDER if by < 0 else OVER if by else "") for each, by in zip(strokes, over)]
            scores = (scores + [("", "")] * len(holes))[start : start + len(some)]
            lines.append(
                Line(
                    name, scores, str(sum(strokes[start : start + 9]) or ""), str(sum(strokes) or ""), to_par(sum(over))
                )
            )
        nines.append(Nine(("Out", "In")[start // 9] if len(holes) == 18 else "Sum", some, lines))
    return nines


def live_odds(result: OddsResult, event: Event) -> TextTable:
    """Of the favourites and the table golfers."""
    golfers, title = result.golfers, f"From {result.events:,} simulated finishes, ± one standard error"
    golfers = golfers[(golfers.index < FAVOURITES) | golfers["golfer"].isin(event.table_golfers)]
    if len(event.rounds) == event.rules.rounds:
        return show(
            golfers[golfers["golfer"].isin(event.leaders)],
            {name: _ODDS[name] for name in ("golfer", "win")},
            title,
            errors=MARKETS,
        )
    is_open = {"top10": len(event.names) > 10, "made_cut": 0 < event.rules.cut_in_force < len(event.names)}
    columns = {name: column for name, column in _ODDS.items() if is_open.get(name, True)}
    if len(event.rounds) >= CUT_AFTER:
        columns.pop("made_cut", None)
    return show(golfers, columns, title, errors=MARKETS)


def likely_cut(result: OddsResult, event: Event) -> str:
    if len(event.rounds) >= CUT_AFTER or result.cut_line.empty:
        return ""
    line = result.cut_line["chance"].idxmax()
    chance, error = result.cut_line.loc[line, ["chance", "chance_se"]]
    return f"The cut is likeliest to fall at {cut_text(event, int(line))}: {chance:.1%} ± {error:.1%}."


def news(event: Event) -> str:
    """Of the rounds that are finished."""
    if not event.rounds:
        return "No round is finished yet."
    sentences = [lead_text(event)]
    if event.cut_line is not None:
        sentences.append(f"The cut fell at {cut_text(event, event.cut_line)}.")
    if missed := [name for name in event.table_golfers if name in event.missed_cut]:
        sentences.append(f"{listed(missed)} missed it.")
    return " ".join(sentences)


def undone(last: Thrown) -> str:
    return f"Undid {last.golfer}'s {throw_text(last.throws[-1]) if last.throws else 'score'}."


def how_far(event: Event, season: Season | None) -> str:
    """For a list of games."""
    if season:
        where, stage = "A season", f"event {season.done + 1} of {len(season.fixtures)}"
    else:
        where, stage = (
            event.field.course.title,
            f"round {min(len(event.rounds) + 1, event.rules.rounds)} of {event.rules.rounds}",
        )
    who = listed((season or event).table_golfers, 3)
    return f"{where}{', with ' * bool(who)}{who}: {'finished' if (season or event).finished else stage}"
