"""Print how dice seasons of 2024 compare with the real one, and how every shipped course fits.

    python scripts/season_against_reality.py DATA

DATA is a folder of the tables that docs/methods/real-golf.md lists.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits
from tour_2024 import Host, Tour, season_strengths

import quickplay_sim as qp
from quickplay_sim.domain.names import name_key

REGULAR, SOME = 40, 20  # rounds


def beside_the_real_events(data: Path, seasons: int) -> pd.DataFrame:
    """A real winning score is the lowest total, without any starting strokes, and as if on the host course."""
    tour, odds = Tour(data), qp.season_odds(seasons=seasons, seed=1)
    events, rounds = tour.events.set_index("event_id"), tour.entries.eval("to_par = strokes - par")
    totals = rounds.groupby(["event_id", "golfer"])["to_par"].agg(["sum", "count"]).reset_index()
    lowest = totals[totals["count"] == totals["event_id"].map(events["rounds"])].groupby("event_id")["sum"].min()
    return odds.events.assign(
        field=[len(each.event.names) for each in odds.season.fixtures],
        real_field=events["field"].to_numpy(int),
        real_winning_score=(lowest[events.index] + events["par"] * events["rounds"]).to_numpy(),
        real_cut_line=(events["cut_to_par"] + 2 * events["par"]).where(events["cut_after"] == 2).to_numpy(),
    )


def rare_scores(course: str, game: str) -> dict[str, float]:
    chances = qp.score(course, game=game).hole_distributions.groupby(level=1).mean()
    pars = qp.load_course(course).pars
    over_par = chances.columns.to_numpy() - pars[:, None]
    shares = {
        name: (chances.to_numpy() * (over_par >= least)).sum(axis=1).mean()
        for name, least in (("triples", 3), ("quadruples", 4))
    }
    shares["albatrosses"] = (chances.to_numpy() * (over_par == -3))[pars == 5].sum()
    return {f"{game} {name}": share for name, share in shares.items()}


def course_row(usual_gain: float, host: Host) -> dict[str, object]:
    checked, counts = qp.check(host.name), pd.read_csv(host.counts)
    holes = qp.score(host.name, game="shots", conditions=host.conditions).holes.groupby("hole")["mean"].mean()
    field = qp.score(host.name, "field-2024").golfers
    return {
        "course": host.name,
        "verdict": checked.verdict,
        "field_strength": host.field - usual_gain,
        "worst_hole": np.abs(holes.to_numpy() - counts["average"] - (host.field - usual_gain) / 18).max(),
        "golfers_rms": np.sqrt((checked.golfers["difference"] ** 2).mean()),
        "worst_golfer": checked.golfers["difference"].abs().max(),
        "par_5s": (counts["par"] == 5).sum(),
        **rare_scores(host.name, "quickplay"),
        **rare_scores(host.name, "shots"),
        "field": field.set_index(field["golfer"].map(name_key))["mean"],
    }


def forecast_slope(data: Path) -> tuple[float, float]:
    """Of 2024's strengths on their forecast from 2023, with its error."""
    before, after = season_strengths(data, 2023, forecast=True), season_strengths(data, 2024)
    both = before.index[before["rounds"] >= REGULAR].intersection(after.index[after["rounds"] >= REGULAR])
    line, covariance = np.polyfit(before["strength"][both], after["strength"][both], 1, cov=True)
    return line[0], covariance[0, 0] ** 0.5


def print_courses(data: Path) -> None:
    usual_gain = Tour(data).regulars.mean()
    with ProcessPoolExecutor(initializer=threadpool_limits, initargs=(1,)) as pool:
        courses = pd.DataFrame(pool.map(partial(course_row, usual_gain), Tour(data).hosts.values()))
    print(courses.iloc[:, :6].round(3).to_string(index=False))
    for game in ("quickplay", "shots"):
        triples, quadruples = courses[[f"{game} triples", f"{game} quadruples"]].mean()
        one_in = courses["par_5s"].sum() / courses[f"{game} albatrosses"].sum()
        print(f"{game}: triples+ {triples:.3%}, quadruples+ {quadruples:.3%}, albatrosses 1 in {one_in:,.0f}")
    fitted = season_strengths(data, 2024).query(f"rounds >= {SOME}")["strength"]
    misses = -pd.concat(list(courses["field"]), axis=1).mean(axis=1)[fitted.index] - fitted
    misses -= misses.mean()
    print(f"{len(misses)} golfers against strength: {misses.std(ddof=0):.3f}, and {misses.abs().max():.3f} at worst")


def print_season(data: Path) -> None:
    events = beside_the_real_events(data, seasons=2000)
    inside = events["real_winning_score"].between(events["low"], events["high"])
    print(f"Real winning scores in the 90% range: {inside.sum()} of {len(events)}")
    print(events[~inside][["event", "low", "high", "real_winning_score"]].to_string(index=False))
    for score in ("winning_score", "cut_line"):
        gaps = events[score] - events[f"real_{score}"]
        print(f"{score}, dice less real: {gaps.mean():+.2f} ± {gaps.sem():.2f}, SD {gaps.std():.2f}")
    print(f"Playoffs: {events['playoff'].mean():.1%}")
    print("Forecast slope: {:.2f} ± {:.2f}".format(*forecast_slope(data)))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print_season(Path(sys.argv[1]))
    print_courses(Path(sys.argv[1]))
