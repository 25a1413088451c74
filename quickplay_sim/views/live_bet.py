"""A bet on golf at the table: what was last entered, and how it stands."""

from quickplay_sim.contests import match_cards
from quickplay_sim.contests.live_bet import EntryKind, LiveBet
from quickplay_sim.domain.choices import Scoring
from quickplay_sim.domain.dice import throw_text
from quickplay_sim.domain.records import as_written
from quickplay_sim.domain.text import counted, grouped, listed, spans


def how_far(live: LiveBet) -> str:
    """Return the bet's line in a list of games."""
    where = "settled" if live.contest.is_over else f"hole {live.hole.number}"
    return f"A bet ({live.bet.name}), with {listed(live.bet.names, 4)}: {where}"


def strokes(live: LiveBet) -> str:
    given = [f"{counted(own, 'stroke')} for {name}" for name, own in zip(live.bet.names, live.contest.strokes) if own]
    return listed(given) or "no strokes"


def hole_name(live: LiveBet, played: int) -> str:
    """Return the name of the hole that follows so many."""
    extra = played + 1 - len(live.contest.holes)
    name = f"Hole {live.hole_after(played).number}"
    return f"{name} (extra hole {extra})" if extra > 0 else name


def last_entry(live: LiveBet) -> str:
    if not live.entries:
        return "On the first tee."
    if live.entries[-1].kind is EntryKind.CORRECTION:
        played, place, score = live.entries[-1].numbers
        said = f"{hole_name(live, played)} is corrected: {live.bet.names[place]} {as_written(score)}."
        ending = f" The bet ends after {counted(live.contest.position.played, 'hole')}."
        return said + ending if live.contest.is_over else said
    if not live.by_dice:
        scores = (f"{name} {as_written(card[-1])}" for name, card in zip(live.bet.names, live.cards))
        return f"{hole_name(live, len(live.cards[0]) - 1)}: {listed(scores)}."
    golfer, hole, dice, was_rolled, play = live.thrown[-1]
    throw = throw_text(dice)
    thrown = f"The app rolled {throw} for {golfer}" if was_rolled else f"{golfer} threw {throw}"
    return f"{thrown}." if play.wanted else f"{thrown}: {play.score} on hole {hole.number}."


def look_up(live: LiveBet) -> str:
    """Return the way through the cards of the last throw."""
    last = live.thrown[-1]
    story = last.play.story()
    steps = story.steps or [f"{stroke['shot']}: {stroke['finish'] or 'to come'}" for stroke in story.strokes]
    return f"{last.golfer} on hole {last.hole.number}. {'; '.join(steps)}."


def running_state(live: LiveBet) -> str:
    """Return how the bet stood after the last hole that everyone has played."""
    played = live.contest.position.played
    if not (played and live.contest.has_strokes_placed):
        return ""
    state = match_cards.holes(live.bet, live.contest)["state"].iloc[-1]
    whose = f", for {live.bet.side_names[0]}" if live.bet.scoring in (Scoring.MATCH, Scoring.NASSAU) else ""
    return f"After {counted(played, 'hole')}{whose}: {state}"


def rolled_holes(live: LiveBet) -> list[str]:
    """Return a line for each golfer who had dice rolled for them."""
    rolled = grouped((each for each in live.thrown if each.was_rolled), lambda each: each.golfer)
    holes = {name: sorted({each.hole.number for each in own}) for name, own in rolled.items()}
    return [
        f"The app rolled for {name} on {'holes' if numbers[1:] else 'hole'} {listed(spans(numbers))}."
        for name, numbers in holes.items()
    ]


def scorecard(live: LiveBet) -> list[list[str]]:
    """Return the card as `match --scores` reads it. Extra holes are a playoff, in rows of their own."""
    holes = live.contest.holes
    rows: list[list[object]] = [["Golfer", "Round", *(hole.number for hole in holes)]]
    rows.append(["Par", "", *(hole.par for hole in holes)])
    if holes[0].stroke_index:
        rows.append(["Stroke index", "", *(hole.stroke_index for hole in holes)])
    for first in range(0, max(1, *map(len, live.cards)), len(holes)):
        for name, card in zip(live.bet.names, live.cards):
            rows.append([name, "playoff" if first else 1, *map(as_written, card[first : first + len(holes)])])
    return [[*map(str, row), *[""] * (len(rows[0]) - len(row))] for row in rows]
