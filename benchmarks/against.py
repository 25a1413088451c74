"""Time public calls in this checkout and in another commit, and exit with 1 if any is over a tenth slower here."""

import argparse
import io
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from measuring import ROOT, Row, print_table, ratios

CALLS = (
    "score()",
    "score(rounds=10_000, seed=1, workers=1)",
    "score(golfer='Tom Kim', rounds=10_000_000, seed=1, workers=1)",
    "score(golfer='Tom Kim', rounds=10_000_000, seed=1, workers=2)",
    "score(game='shots')",
    "score(golfer='Tom Kim', game='shots', rounds=500_000, seed=1, workers=1)",
    "sample(golfer='Tom Kim', rounds=1_000_000, seed=1, workers=1)",
    "sweep(['augusta', 'pinehurst'], ratings='1-20', by_conditions=True)",
    "check()",
    "compare()",
    "calibrate(fresh=True, seed=1)",
    "bet(6)",
    "bet(6, deals=500_000, seed=1, workers=1)",
    "evening(6, 12, evenings=30_000, seed=1, workers=1)",
    "match(golfer=['Tom Kim', 'Rory McIlroy'])",
    "tournament(seed=1)",
    "tournament_odds(events=50_000, seed=1, workers=1)",
    "season(seed=1)",
    "season_odds(seasons=1000, seed=1, workers=1)",
)
# A call is repeated for a fifth of a second at least, so that a short one is timed well.
TIMER = """
import sys, timeit
import quickplay_sim as qp
print(qp.__file__, flush=True)
for line in sys.stdin:
    times, seconds = timeit.Timer("qp." + line, "import gc; gc.enable()", globals={"qp": qp}).autorange()
    print(seconds / times, flush=True)
"""


@contextmanager
def warm_process(tree: Path) -> Iterator[Callable[[str], float]]:
    """Start a process on a tree's package, and give a function that returns the seconds that a call takes there."""
    command = [sys.executable, "-c", TIMER]
    with subprocess.Popen(command, cwd=tree, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        if not Path(process.stdout.readline()).resolve().is_relative_to(tree.resolve()):
            sys.exit(f"The code in {tree} is not what runs.")

        def seconds(call: str) -> float:
            print(call, file=process.stdin, flush=True)
            return float(process.stdout.readline() or sys.exit(f"qp.{call} failed in {tree}."))

        yield seconds


def rows(commit: str, calls: list[str], pairs: int) -> Iterator[Row]:
    archive = subprocess.run(["git", "archive", "--format=zip", commit], cwd=ROOT, stdout=subprocess.PIPE, check=False)
    if archive.returncode:
        sys.exit(f"This needs a clone that holds commit {commit}.")
    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
        with warm_process(ROOT) as now, warm_process(Path(folder)) as then:
            for call in calls:
                _, *times = ratios(partial(now, call), partial(then, call), 1 + pairs)  # the first pair warms them
                yield Row(f"Time for `{call}` / {commit}'s", times, at_most=1.1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("calls", nargs="*", default=CALLS, help="such as 'bet(6)'; by default, some for every engine")
    parser.add_argument("--pairs", type=int, default=7, help="how many times each side is timed (default: 7)")
    sys.exit(print_table(rows(**vars(parser.parse_args()))))
