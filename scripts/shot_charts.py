"""The shot-by-shot charts that ship, made from published figures. `rebuild_cards.py` saves them.

Each chart's 36 lines are equally likely misses, spread just widely enough that an average golfer's expected
strokes from that spot equal the baseline's. Charts are made from the hole outwards, and every line finishes
nearer the hole or on the green, so that no hole can go on for ever.
"""

import itertools
from collections.abc import Callable, Iterable
from functools import cache

import numpy as np
from scipy.interpolate import PchipInterpolator

from quickplay_sim.domain.charts import (
    HOLED,
    LAY_BACK,
    LIES,
    YARDS,
    Chart,
    Charts,
    Effect,
    Lie,
    Spot,
    Touches,
    after_carry,
    nearest_distance,
)
from quickplay_sim.domain.conditions import Kind
from quickplay_sim.domain.golfers import WORST_READING as LINES

# Mark Broadie (2012), Table B.1: expected strokes to hole
# out, 2003 to 2010, as transcribed in mixxen/golf-strokes-gained. The tee row starts at 100 yards.
# fmt: off
BASELINE_YARDS = (*range(10, 100, 10), *range(100, 401, 20))
BASELINE = {
    "tee": (2.92, 2.99, 2.97, 2.99, 3.05, 3.12, 3.17, 3.25, 3.45, 3.65, 3.71, 3.79, 3.86, 3.92,
        3.96, 3.99),
    "fairway": (2.18, 2.40, 2.52, 2.60, 2.66, 2.70, 2.72, 2.75, 2.77, 2.80, 2.85, 2.91, 2.98, 3.08,
        3.19, 3.32, 3.45, 3.58, 3.69, 3.78, 3.84, 3.88, 3.95, 4.03, 4.11),
    "rough": (2.34, 2.59, 2.70, 2.78, 2.87, 2.91, 2.93, 2.96, 2.99, 3.02, 3.08, 3.15, 3.23, 3.31,
        3.42, 3.53, 3.64, 3.74, 3.83, 3.90, 3.95, 4.02, 4.11, 4.21, 4.30),
    "sand": (2.43, 2.53, 2.66, 2.82, 2.92, 3.15, 3.21, 3.24, 3.24, 3.23, 3.21, 3.22, 3.28, 3.40,
        3.55, 3.70, 3.84, 3.93, 4.00, 4.04, 4.12, 4.26, 4.41, 4.55, 4.69),
    "recovery": (3.45, 3.51, 3.57, 3.71, 3.79, 3.83, 3.84, 3.84, 3.82, 3.80, 3.78, 3.80, 3.81, 3.82,
        3.87, 3.92, 3.97, 4.03, 4.10, 4.20, 4.31, 4.44, 4.56, 4.66, 4.75),
}

# Putting by distance, from dandxy89/kratos. It is within 0.02 of figures attributed to Broadie.
PUTT_FEET = (1, 3, 5, 7, 10, 12, 15, 20, 25, 30, 40, 50, 60)
ONE_PUTT = (1.00, 0.96, 0.76, 0.56, 0.38, 0.31, 0.23, 0.15, 0.10, 0.07, 0.04, 0.03, 0.02)
EXPECTED_PUTTS = (1.001, 1.046, 1.245, 1.440, 1.625, 1.701, 1.784, 1.874, 1.931, 1.977, 2.058, 2.138, 2.214)
# fmt: on

# PGA Tour, 2024, through victorianeustel/PGATourDataScraping. The ends of the first and last bands are ours.
DRIVE_BANDS = (210, 240, 260, 280, 300, 320, 345)  # yards
DRIVES_IN_BAND = (4.11, 7.61, 17.23, 30.29, 26.23, 14.53)  # percent
DRIVE_LIES = {"fairway": 61.41, "rough": 28.86, "sand": 5.4, "recovery": 5.3}  # percent; "other" is recovery

# Insurers quote 2,500 to 3,000 to 1 on a par 3.
ACE_CHANCE = 1 / 2750

# These are set so that the average golfer matches the tour's 2024 scoring and greens in regulation.
GAIN_SHARE = 0.05  # of the baseline's strokes beyond two, which players now save
GAIN_OFF_TEE = 0.025  # further strokes saved from every lie but the tee
GREEN_RADIUS = 36.0  # feet: a miss of this much is as likely off the green as on it

# These are assumed.
MISS_SHAPE = 1.5  # Weibull: a little longer in the tail than a round scatter
ACE_MISS = 35.0  # feet: the scale of the misses on a typical par 3
GREENSIDE = (
    Lie.FAIRWAY,
    Lie.ROUGH,
    Lie.SAND,
    Lie.FAIRWAY,
    Lie.ROUGH,
    Lie.FAIRWAY,
)  # lies of missed greens; fairway includes the fringe
LAY_UP_LIES = {Lie.FAIRWAY: 28, Lie.ROUGH: 7, Lie.SAND: 1}
REACH = {Lie.TEE: 320, Lie.FAIRWAY: 300, Lie.ROUGH: 260, Lie.SAND: 220, Lie.RECOVERY: 220}
FEET = (*range(1, 9), 10, 12, 15, 20, 25, 30, 40, 50, 60, 80)
TYPICAL_PAR_4 = 440

EFFECTS = (
    Effect(Kind.GROUND, "", Touches.PUTTS, 1, "assumed: no published figure"),
    Effect(Kind.WIND, "", Touches.APPROACHES, 2, "0.13 strokes a round for each mph, and 7 mph more"),
    Effect(Kind.ROUGH, "US Open", Touches.ROUGH, 13, "David Barrett: 1.8 strokes a round more in extreme rough"),
    Effect(Kind.ROUGH, "", Touches.ROUGH, 6, "assumed: about half of US Open rough"),
)


def _midpoints(count: int) -> np.ndarray:
    return (np.arange(count) + 0.5) / count


def _misses(scale: float, count: int) -> np.ndarray:
    """Return equally likely distances from the hole, which are quantiles of a Weibull distribution."""
    return scale * (-np.log1p(-_midpoints(count))) ** (1 / MISS_SHAPE)


def _weighted_quantiles(values: np.ndarray, weights: np.ndarray, count: int) -> np.ndarray:
    return values[np.searchsorted(weights.cumsum() / weights.sum(), _midpoints(count))]


def _interpolated(x: float, xs: Iterable[float], ys: Iterable[float]) -> float:
    """Interpolate smoothly between the figures, and extrapolate in a straight line beyond them."""
    curve = PchipInterpolator(list(xs), list(ys))
    inside = np.clip(x, curve.x[0], curve.x[-1])
    return float(curve(inside) + (x - inside) * curve(inside, 1))


@cache
def target(spot: Spot) -> float:
    """Return the strokes that an average golfer of 2024 should need from a spot."""
    if spot.lie == Lie.GREEN:
        return _interpolated(spot.distance, PUTT_FEET, EXPECTED_PUTTS)
    # Wedges from a tee play as from the fairway. The baseline's dips with distance are noise, and are filled.
    lie = Lie.FAIRWAY if spot.lie == Lie.TEE and spot.distance < 150 else spot.lie
    strokes = np.maximum.accumulate(BASELINE[lie])
    baseline = _interpolated(spot.distance, BASELINE_YARDS[-len(strokes) :], strokes)
    today = 2 + (baseline - 2) * (1 - GAIN_SHARE)
    return today if lie == Lie.TEE else today - GAIN_OFF_TEE


def _carry_chart(lines: Iterable[Spot], yards: int) -> Chart:
    """Return a chart of these carries, in order of how well they leave a shot that began so many yards away."""
    return Chart(tuple(sorted(lines, key=lambda line: (target(Spot(line.lie, yards - line.distance)), -line.distance))))


def _lay_up_chart(mean: int) -> Chart:
    lines = []
    for lie, count in LAY_UP_LIES.items():
        lines += [Spot(lie, 5 * round(mean * (0.8 + 0.4 * share) / 5)) for share in _midpoints(count)]
    return _carry_chart(lines, mean + 130)


def _drive_chart() -> Chart:
    shares_below = np.cumsum((0, *DRIVES_IN_BAND)) / sum(DRIVES_IN_BAND)
    lines = []
    for lie, percent in DRIVE_LIES.items():
        lengths = np.interp(_midpoints(round(percent / 100 * LINES)), shares_below, DRIVE_BANDS)
        lines += [Spot(Lie(lie), round(yards)) for yards in lengths]
    return _carry_chart(lines, TYPICAL_PAR_4)


class _ChartMaker:
    def __init__(self) -> None:
        self.expected = {HOLED: 0.0}  # strokes, from each spot that has its chart
        self.at_hole: dict[Spot, Chart] = {}
        self.carries: dict[Lie, Chart] = {}

    def expected_strokes(self, chart: Chart) -> float:
        after = [self.expected[spot] for spot in chart.lines]
        return 1 + (sum(after) - after[0] * chart.hole_out / 216) / LINES

    def fit(self, spot: Spot, chart_for: Callable[[Spot, float], Chart], scales: np.ndarray) -> None:
        """Give the spot its chart, with the scale of misses whose expected strokes are nearest to the target."""
        charts = (chart_for(spot, scale) for scale in scales)
        self.at_hole[spot] = min(charts, key=lambda chart: abs(self.expected_strokes(chart) - target(spot)))
        self.expected[spot] = self.expected_strokes(self.at_hole[spot])

    def putt(self, spot: Spot, scale: float) -> Chart:
        chance = max(_interpolated(spot.distance, PUTT_FEET, ONE_PUTT), 0.01)
        holed = round(chance * LINES)
        nearer = [feet for feet in FEET if feet < spot.distance]
        left = [Spot(Lie.GREEN, nearest_distance(miss, nearer)) for miss in _misses(scale, LINES - holed)]
        return Chart((*[HOLED] * holed, *left), 0 if holed else round(chance * LINES * 216))

    def approach(self, spot: Spot, scale: float) -> Chart:
        misses = _misses(scale, 720)
        nearer = [yards for yards in YARDS if yards < min(spot.distance, REACH[Lie.SAND])]
        on_green = np.where(misses < 1.1 * FEET[-1], 1 / (1 + (misses / GREEN_RADIUS) ** 3), 0)
        hit = round(on_green.mean() * LINES) if nearer else LINES
        lines = [Spot(Lie.GREEN, nearest_distance(miss, FEET)) for miss in _weighted_quantiles(misses, on_green, hit)]
        for miss, lie in zip(_weighted_quantiles(misses, 1 - on_green, LINES - hit), itertools.cycle(GREENSIDE)):
            lines.append(Spot(lie, nearest_distance(miss / 3, nearer)))
        hole_out = ACE_CHANCE * (ACE_MISS / scale) ** 2 * LINES * 216
        return Chart(tuple(sorted(lines, key=self.expected.__getitem__)), min(round(hole_out), 216))

    def expected_from(self, spot: Spot, chart: Chart | None = None) -> float:
        """Return the expected strokes from any spot, with `chart` on trial for its lie."""
        if chart is None and spot in self.expected:
            return self.expected[spot]
        carries = chart or self.carries.get(spot.lie)
        if carries is None:
            return target(spot)
        return 1 + sum(self.expected_from(after_carry(spot.distance, each)) for each in carries.lines) / LINES

    def lay_up(self, lie: Lie) -> None:
        spots = [Spot(lie, yards) for yards in YARDS if REACH[lie] < yards <= REACH[lie] + 60]
        self.carries[lie] = min(
            map(_lay_up_chart, range(100, 265, 5)),
            key=lambda chart: abs(sum(self.expected_from(spot, chart) - target(spot) for spot in spots)),
        )


def make_charts() -> Charts:
    maker = _ChartMaker()
    for feet in FEET:
        maker.fit(Spot(Lie.GREEN, feet), maker.putt, np.geomspace(0.8, 10, 120))
    for yards, lie in itertools.product(YARDS, (Lie.TEE, *LIES)):
        nearest = LAY_BACK if lie in (Lie.TEE, Lie.RECOVERY) else 0
        if nearest <= yards <= REACH[lie]:
            maker.fit(Spot(lie, yards), maker.approach, np.geomspace(2, 500, 250))
    for lie in LIES:
        maker.lay_up(lie)
    order = (Lie.TEE, *LIES, Lie.GREEN)
    at_hole = sorted(maker.at_hole.items(), key=lambda item: (order.index(item[0].lie), item[0].distance))
    return Charts(dict(at_hole), {Lie.TEE: _drive_chart(), **maker.carries}, EFFECTS)
