"""Bets settled as at the bar, from whole scorecards and with none of the engine, and every way that a round can go."""

import itertools
import math
from collections import Counter
from dataclasses import replace

import quickplay_sim as qp
from tests.helpers import golfer_set, hole_of, plain_golfer

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")
ROLLS = {1: (36,), 2: (15, 21), 3: (7, 18, 11)}  # that reach each of a golfer's cells on a hole
HARD = 4 / 6  # the chance of the ground on which `b` adds a stroke
MODIFIED = {-3: 8, -2: 5, -1: 2, 0: 0, 1: -1, 2: -3}


class Round:
    """Each golfer has a text of holes, such as `3/4b 5`: on the first, a 3 or a 4b, and on the second a 5."""

    def __init__(self, *texts, pars=(4, 3, 5, 4, 4, 4, 3, 5, 4, 4)):
        self.names = NAMES[: len(texts)]
        self.cells = [[hole.split("/") for hole in text.split()] for text in texts]  # by golfer and hole
        count = len(self.cells[0])
        self.pars = pars[:count]
        self.indexes = [place * 7 % 11 + 1 for place in range(count)]  # out of order, and with gaps

    def _spans(self, place):
        spans = {}
        for golfer, holes in enumerate(self.cells):
            low = 36 * golfer + 1
            for cell, rolls in zip(holes[place], ROLLS[len(holes[place])]):
                spans[low, low + rolls - 1] = cell
                low += rolls
        return spans

    @property
    def cards(self):
        holes = [
            replace(hole_of(self._spans(place), place + 1, par), stroke_index=index)
            for place, (par, index) in enumerate(zip(self.pars, self.indexes))
        ]
        golfers = [plain_golfer(name, readings=range(36 * n + 1, 36 * n + 37)) for n, name in enumerate(self.names)]
        course = qp.Course("test", tuple(holes), qp.load_course("example").conditions)
        return {"course": course, "golfers": golfer_set(*golfers), "golfer": self.names}

    def every_way(self, entered=()):
        """Yield gross scores by golfer and hole, with their chance."""
        count = len(self.pars)
        for extra, chance in ((1, HARD), (0, 1 - HARD)):
            choices = [
                [(int(cell[0]) + extra * ("b" in cell), rolls / 36) for cell, rolls in zip(hole, ROLLS[len(hole)])]
                for holes in self.cells
                for hole in holes
            ]
            for golfer, scores in enumerate(entered):
                choices[golfer * count : golfer * count + len(scores)] = [[(score, 1)] for score in scores]
            for way in itertools.product(*choices):
                scores, chances = zip(*way)
                yield [scores[at : at + count] for at in range(0, len(way), count)], chance * math.prod(chances)

    def net(self, gross, strokes):
        """Hand the strokes out one at a time: from the hardest hole, or back from the easiest."""
        order = sorted(range(len(gross)), key=self.indexes.__getitem__, reverse=strokes < 0)
        net = list(gross)
        for place in itertools.islice(itertools.cycle(order), abs(strokes)):
            net[place] -= sign(strokes)
        return net

    def money(self, gross, scoring="stroke", four_ball=False, strokes=None, **terms):
        """Return what each golfer wins."""
        sides = [self.net(own, (strokes or {}).get(name, 0)) for name, own in zip(self.names, gross)]
        if four_ball:
            sides = [list(map(min, *sides[:2])), list(map(min, *sides[2:]))]
        if scoring == "skins":
            won = skins(sides, **terms)
        elif scoring in ("match", "nassau"):
            holes = [sign(theirs - ours) for ours, theirs in zip(*sides)]
            first = sign(sum(holes)) if scoring == "match" else nassau(holes, **terms)
            won = [first, -first]
        else:
            totals = [sum(worth(scoring, score - par) for score, par in zip(side, self.pars)) for side in sides]
            won = [len(sides) / totals.count(total) - 1 if total == max(totals) else -1 for total in totals]
        return [each for each in won for _ in range(2 if four_ball else 1)]

    def distributions(self, entered=(), **terms):
        found = [Counter() for _ in self.names]
        for gross, chance in self.every_way(entered):
            for own, won in zip(found, self.money(gross, **terms)):
                own[round(won, 9)] += chance
        return found


def sign(number):
    return (number > 0) - (number < 0)


def worth(scoring, to_par):
    if scoring == "stroke":
        return -to_par
    return max(2 - to_par, 0) if scoring == "stableford" else MODIFIED[max(min(to_par, 2), -3)]


def nassau(holes, presses=False):
    won = sign(sum(holes))
    for half in (holes[: len(holes) // 2], holes[len(holes) // 2 :]):
        starts = [0]
        for played in range(1, len(half)):
            if presses and abs(sum(half[starts[-1] : played])) == 2:
                starts.append(played)
        won += sum(sign(sum(half[start:])) for start in starts)
    return won


def skins(sides, no_carry=False):
    won = [0] * len(sides)
    waiting = 0
    for scores in zip(*sides):
        waiting = 1 if no_carry else waiting + 1
        if scores.count(min(scores)) == 1:
            for side, score in enumerate(scores):
                won[side] += waiting * (len(sides) - 1) if score == min(scores) else -waiting
            waiting = 0
    return won
