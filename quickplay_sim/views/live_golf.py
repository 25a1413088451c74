"""Golf at the table: the way through the cards, the odds, and how the event stands."""

from typing import NamedTuple

from quickplay_sim.contests.events.event import CUT_AFTER, Event
from quickplay_sim.contests.events.live import Visit
from quickplay_sim.contests.events.odds import MARKETS, OddsResult
from quickplay_sim.contests.events.table import Step, StepKind
from quickplay_sim.contests.seasons.season import Season
from quickplay_sim.domain.conditions import Kind
from quickplay_sim.domain.dice import ROLLS, throw_text
from quickplay_sim.domain.golfers import COLUMNS, GolferCard
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.records import PICKED_UP, as_written
from quickplay_sim.domain.text import counted, listed, spans
from quickplay_sim.games.golf import Prompt, Story
from quickplay_sim.views.blocks import TextTable, show, to_par
from quickplay_sim.views.cards import golfer_title, shaded_lines
from quickplay_sim.views.tournament import cut_text, lead_text

AROUND = 2  # lines of a card, on each side of the one that is read
FAVOURITES = 3
_SCORES = {-3: "an albatross", -2: "an eagle", -1: "a birdie", 0: "a par", 1: "a bogey", 2: "a double bogey"}
_FURTHER_THROWS = {"hole_out": "hole-out throw", "shared_throw": "shared throw"}
_ODDS = {"golfer": ("Golfer", ""), "win": ("Win", ".1%"), "top10": ("Top 10", ".0%"), "made_cut": ("Makes cut", ".0%")}


class Excerpt(NamedTuple):
    """Some lines of a card, each cell with its shade."""

    title: str
    headings: tuple[str, ...]
    lines: list[list[tuple[str, str]]]
    read_at: tuple[int, int]  # a line and a column


def _around(title: str, first: str, lines: list[list[tuple[str, str]]], line: int, column: str) -> Excerpt:
    start = max(min(line - AROUND, len(lines) - 2 * AROUND - 1), 0)
    some = lines[start : start + 2 * AROUND + 1]
    return Excerpt(title, (first, *COLUMNS), some, (line - start, 1 + COLUMNS.index(column)))


def excerpts(card: GolferCard, hole: Hole, story: Story) -> list[Excerpt]:
    """Return the lines that were last read on the golfer's card, and on the hole's if the game uses it."""
    look_up = story.look_up
    lines = [[(str(text), "") for text in line] for line in card.lines()]
    found = [_around(golfer_title(card), "Roll", lines, ROLLS.index(look_up.roll), look_up.column)]
    if story.on_hole_card and hole.card:
        line = next(place for place, (readings, _) in enumerate(hole.card.rows()) if look_up.reading in readings)
        found.append(
            _around(f"Hole {hole.number}, par {hole.par}", "Reading", shaded_lines(hole), line, look_up.column)
        )
    return found


def strokes(story: Story) -> TextTable:
    rows = []
    for stroke in story.strokes:
        look_up = "{roll} {column} reads {reading}".format(**stroke) if stroke["roll"] else ""
        look_up += stroke.get("mark") or ""
        if stroke.get("line"):
            look_up += f", line {stroke['line']}"
        finish = stroke["finish"] or "waits for a shared throw"
        for key, name in _FURTHER_THROWS.items():
            if stroke.get(key):
                finish += f" ({name} {stroke[key]})"
        shot = "" if stroke["shot"] == "stroke" else f". {stroke['shot'].capitalize()}"
        rows.append([f"{stroke['stroke']}{shot}", look_up, finish])
    return TextTable("", ["Stroke", "Look-up", "Result"], rows, [True] * 3)


def outcome(visit: Visit) -> str:
    if visit.score is None:
        return ""
    if visit.score == PICKED_UP:
        return f"{visit.thrown.golfer} picks up on hole {visit.hole.number}."
    over_par = visit.score - visit.hole.par
    name = "a hole in one" if visit.score == 1 else _SCORES.get(over_par, to_par(over_par))
    return f"{visit.thrown.golfer} makes {visit.score} on hole {visit.hole.number}: {name}."


def dice_made(visit: Visit) -> int | None:
    """Return the score that a hole's dice made, if it has since been corrected."""
    if visit.play is None or visit.play.wanted or visit.score in (None, visit.play.score):
        return None
    return visit.play.score


def step_text(step: Step, event: Event) -> str:
    """Name a step with its dice, since real ones may have been picked up."""
    dice = throw_text([face for face in step.dice if face])
    if step.rolled:
        dice = f"rolled {dice}"
    hole = event.playoff_hole(step.place).number
    change = f"from {as_written(step.was)} to {as_written(step.strokes)}"
    return {
        StepKind.CONDITIONS: f"the {dice} for the conditions",
        StepKind.THROW: f"{step.golfer}'s {dice}",
        StepKind.SCORE: f"{step.golfer}'s score of {as_written(step.strokes)}",
        StepKind.CORRECTION: f"the change to {step.golfer}'s hole {hole}, {change}",
        StepKind.WITHDRAWAL: f"{step.golfer}'s withdrawal",
        StepKind.ROUND: f"round {step.round}",
    }[step.kind]


def conditions_prompt(event: Event, kinds: list[Kind]) -> Prompt:
    """Ask for the conditions' dice, and say what each face brings."""
    orders = ("The first die", "The second") if len(kinds) > 1 else ("It",)
    sentences = []
    for order, kind in zip(orders, kinds):
        rows = [row for row in event.field.course.conditions.choices(kind) if row.faces]
        faces = ", ".join(f"{listed(spans(row.faces))} {row.name}" for row in rows)
        sentences.append(f"{order} gives the {kind.lower()}: {faces}.")
    return Prompt(f"Throw {'two dice' if len(kinds) > 1 else 'one die'} for the conditions", " ".join(sentences))


def conditions_dice(event: Event, number: int) -> tuple[list[int], bool]:
    """Return the faces that gave a round its conditions, and whether they were rolled for the user.

    There are none if a command has since chosen conditions that those faces do not give.
    """
    thrown = event.conditions_thrown(number)
    faces = thrown.dice if thrown else event.seeded_faces(number)
    parts = event.conditions_of(number).parts
    if any(face and not (part and face in part.faces) for face, part in zip(faces, parts)):
        return [], False
    return [face for face in faces if face], thrown is None or thrown.rolled


def scorecards(event: Event, number: int) -> dict[str, tuple[int, ...]]:
    """Return the strokes in a round of each table golfer who plays it."""
    cards = {name: event.strokes_entered(name, number) for name in event.table_golfers}
    return {name: strokes for name, strokes in cards.items() if strokes or name in event.playing}


def round_so_far(event: Event, name: str, strokes: tuple[int, ...]) -> tuple[str, bool]:
    """Word what a golfer's holes count for, and say whether that is better than par."""
    score = sum(event.scorer.scores(name, strokes))
    over_par = event.scorer.to_par(score, 0, len(strokes))
    if event.rules.scoring.is_by_points:
        return counted(score, "point"), over_par < 0
    return f"{'net ' if event.rules.net else ''}{to_par(over_par)}", over_par < 0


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
