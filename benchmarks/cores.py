"""What a second core adds to a long simulation, as whole processes."""

from collections.abc import Iterator
from functools import partial

from measuring import Row, ratios, seconds
from waits import quickplay

SECONDS = 12  # that one worker should take
RUNS = {  # each with a number of trials that takes a second or two
    "Quick Play": (["score", "--rounds"], 200_000),
    "shot by shot": (["score", "--game=shots", "--rounds"], 20_000),
    "tournament odds": (["tournament", "--events"], 100_000),
}


def two_workers() -> Iterator[Row]:
    for name, (words, trials) in RUNS.items():

        def time_of(trials: int, workers: int, words: list[str] = words) -> float:
            return seconds(partial(quickplay, *words, str(trials), f"--workers={workers}", "--seed=1"))()

        while (taken := time_of(trials, 1)) < SECONDS:
            trials = int(trials * 1.15 * SECONDS / taken)
        values = ratios(partial(time_of, trials, 1), partial(time_of, trials, 2), 3)
        yield Row(f"Speed of two workers / one's, for {taken:.0f} seconds of {name}", values, at_least=1.7)
