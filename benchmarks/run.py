"""Measure the speed and memory targets, and exit with 1 if any is missed."""

import argparse
import compileall
import sys

import bets
import cores
import engines
import growth
import owners_game
import throws
import waits
from measuring import ROOT, print_table, yardstick

ENGINES = (
    engines.quick_play,
    engines.shots,
    engines.solver,
    engines.betting,
    engines.odds,
    engines.seasons,
    engines.calibrate,
)
MANUAL = (*ENGINES, waits.start, waits.report, waits.app, growth.billion)  # the rows of docs/speed.md
WAITS = (waits.design, waits.sweep, waits.whole_set, waits.deal, throws.throw, cores.two_workers)
GROWTH = (growth.memory, growth.app_memory, growth.inputs, growth.books, growth.reading, owners_game.owners_game)
BETS = (bets.bet_prices, bets.bet_simulations)
EVERY = MANUAL + WAITS + BETS + GROWTH
PARTS = {"manual": MANUAL, "bets": BETS} | {part.__name__: (part,) for part in EVERY}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default, all")
    names = parser.parse_args().parts
    if unknown := set(names) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    parts = [part for name in names for part in PARTS[name]] or EVERY
    compileall.compile_dir(ROOT / "quickplay_sim", quiet=1)  # as an install does
    print(f"Yardstick: {yardstick() / 1e6:.1f} million holes a second\n")
    return print_table(row for part in parts for row in part())


if __name__ == "__main__":
    sys.exit(main())
