"""Making the shot-by-shot charts from published figures.

Each chart's 36 lines are equally likely misses, spread just widely enough that an average golfer's expected
strokes from that spot equal the baseline's. Charts are made from the hole outwards, and every line finishes
nearer the hole or on the green, so that no hole can go on for ever.
"""

import itertools
from collections.abc import Callable, Iterable
from functools import cache

import numpy as np
from scipy.interpolate import PchipInterpolator

from quickplay_sim.building import figures
from quickplay_sim.domain.charts import (
    FAIRWAY,
    GREEN,
    HOLED,
    LAY_BACK,
    LIES,
    RECOVERY,
    ROUGH,
    SAND,
    TEE,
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

# Set so that the average golfer matches the tour's 2024 scoring and greens in regulation.
GAIN_SHARE = 0.05  # of the baseline's strokes beyond two, which players now save
GAIN_OFF_TEE = 0.025  # further strokes saved from every lie but the tee
GREEN_RADIUS = 36.0  # feet: a miss of this much is as likely off the green as on it

# Assumed.
MISS_SHAPE = 1.5  # Weibull: a little longer in the tail than a round scatter
ACE_MISS = 35.0  # feet: the scale of the misses on a typical par 3
GREENSIDE = (FAIRWAY, ROUGH, SAND, FAIRWAY, ROUGH, FAIRWAY)  # lies of missed greens; fairway includes the fringe
LAY_UP_LIES = {FAIRWAY: 28, ROUGH: 7, SAND: 1}
REACH = {TEE: 320, FAIRWAY: 300, ROUGH: 260, SAND: 220, RECOVERY: 220}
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
    return scale * (-np.log1p(-_midpoints(count))) ** (1 / MISS_SHAPE)


def _quantiles(values: np.ndarray, weights: np.ndarray, count: int) -> np.ndarray:
    return values[np.searchsorted(weights.cumsum() / weights.sum(), _midpoints(count))]


def _extended(x: float, xs: Iterable[float], ys: Iterable[float]) -> float:
    """A smooth curve through the figures, continued straight beyond them."""
    curve = PchipInterpolator(list(xs), list(ys))
    inside = np.clip(x, curve.x[0], curve.x[-1])
    return float(curve(inside) + (x - inside) * curve(inside, 1))


@cache
def target(spot: Spot) -> float:
    """The strokes that an average golfer of 2024 should need from a spot."""
    if spot.lie == GREEN:
        return _extended(spot.distance, figures.PUTT_FEET, figures.EXPECTED_PUTTS)
    # Wedges from a tee play as from the fairway. The baseline's dips with distance are noise, and are filled.
    lie = FAIRWAY if spot.lie == TEE and spot.distance < 150 else spot.lie
    strokes = np.maximum.accumulate(figures.BASELINE[lie])
    baseline = _extended(spot.distance, figures.BASELINE_YARDS[-len(strokes) :], strokes)
    return 2 + (baseline - 2) * (1 - GAIN_SHARE) - GAIN_OFF_TEE * (lie != TEE)


class _Maker:
    def __init__(self) -> None:
        self.expected = {HOLED: 0.0}
        self.at_hole: dict[Spot, Chart] = {}
        self.carries: dict[Lie, Chart] = {}

    def strokes(self, chart: Chart) -> float:
        after = [self.expected[spot] for spot in chart.lines]
        return 1 + (sum(after) - after[0] * chart.hole_out / 216) / LINES

    def fit(self, spot: Spot, chart_for: Callable[[Spot, float], Chart], scales: np.ndarray) -> None:
        wanted = target(spot)
        charts = (chart_for(spot, scale) for scale in scales)
        self.at_hole[spot] = min(charts, key=lambda chart: abs(self.strokes(chart) - wanted))
        self.expected[spot] = self.strokes(self.at_hole[spot])

    def putt(self, spot: Spot, scale: float) -> Chart:
        chance = max(_extended(spot.distance, figures.PUTT_FEET, figures.ONE_PUTT), 0.01)
        holed, nearer = round(chance * LINES), [feet for feet in FEET if feet < spot.distance]
        left = [Spot(GREEN, nearest_distance(miss, nearer)) for miss in _misses(scale, LINES - holed)]
        return Chart((*[HOLED] * holed, *left), 0 if holed else round(chance * LINES * 216))

    def approach(self, spot: Spot, scale: float) -> Chart:
        misses, nearer = (_misses(scale, 720), [yards for yards in YARDS if yards < min(spot.distance, REACH[SAND])])
        on_green = 1 / (1 + (misses / GREEN_RADIUS) ** 3) * (misses < 1.1 * FEET[-1])
        hit = round(on_green.mean() * LINES) if nearer else LINES
        lines = [Spot(GREEN, nearest_distance(miss, FEET)) for miss in _quantiles(misses, on_green, hit)]
        for miss, lie in zip(_quantiles(misses, 1 - on_green, LINES - hit), itertools.cycle(GREENSIDE)):
            lines.append(Spot(lie, nearest_distance(miss / 3, nearer)))
        hole_out = figures.ACE_CHANCE * (ACE_MISS / scale) ** 2 * LINES * 216
        return Chart(tuple(sorted(lines, key=self.expected.__getitem__)), min(round(hole_out), 216))

    def from_afar(self, spot: Spot, chart: Chart | None = None) -> float:
        """Expected strokes from any spot, with `chart` on trial for its lie."""
        if chart is None and spot in self.expected:
            return self.expected[spot]
        carries = chart or self.carries.get(spot.lie)
        if carries is None:
            return target(spot)
        return 1 + sum(self.from_afar(after_carry(spot.distance, each)) for each in carries.lines) / LINES

    def carry_chart(self, lines: Iterable[Spot], typical: int) -> Chart:
        def worth(carry: Spot) -> tuple[float, int]:
            return target(Spot(carry.lie, typical - carry.distance)), -carry.distance

        return Chart(tuple(sorted(lines, key=worth)))

    def lay_up(self, lie: Lie) -> None:
        def chart_for(mean: int) -> Chart:
            lines = [
                Spot(onto, 5 * round(mean * (0.8 + 0.4 * share) / 5))
                for onto, count in LAY_UP_LIES.items()
                for share in _midpoints(count)
            ]
            return self.carry_chart(lines, mean + 130)

        spots = [Spot(lie, yards) for yards in YARDS if REACH[lie] < yards <= REACH[lie] + 60]
        self.carries[lie] = min(
            map(chart_for, range(100, 265, 5)),
            key=lambda chart: abs(sum(self.from_afar(spot, chart) - target(spot) for spot in spots)),
        )

    def drive(self) -> None:
        bands = np.cumsum((0, *figures.DRIVES_IN_BAND)) / sum(figures.DRIVES_IN_BAND)
        lines = [
            Spot(Lie(lie), round(yards))
            for lie, share in figures.DRIVE_LIES.items()
            for yards in np.interp(_midpoints(round(share / 100 * LINES)), bands, figures.DRIVE_BANDS)
        ]
        self.carries[TEE] = self.carry_chart(lines, TYPICAL_PAR_4)


def make_charts() -> Charts:
    maker = _Maker()
    for feet in FEET:
        maker.fit(Spot(GREEN, feet), maker.putt, np.geomspace(0.8, 10, 120))
    for yards, lie in itertools.product(YARDS, (TEE, *LIES)):
        if (LAY_BACK if lie in (TEE, RECOVERY) else 0) <= yards <= REACH[lie]:
            maker.fit(Spot(lie, yards), maker.approach, np.geomspace(2, 500, 250))
    for lie in LIES:
        maker.lay_up(lie)
    maker.drive()
    order = (TEE, *LIES, GREEN)
    at_hole = sorted(maker.at_hole.items(), key=lambda item: (order.index(item[0].lie), item[0].distance))
    return Charts(dict(at_hole), {lie: maker.carries[lie] for lie in (TEE, *LIES)}, EFFECTS)
