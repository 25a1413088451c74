"""What a second core adds to a long simulation, as whole processes."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from measuring import Row, seconds
from waits import quickplay

SECONDS = 12  # that one worker should take
TURNS = 3
RUNS = {  # each with a number of trials to start from
    "Quick Play": (["score", "--rounds"], 1_000_000),
    "shot by shot": (["score", "--game=shots", "--rounds"], 50_000),
    "tournament odds": (["tournament", "--events"], 400_000),
}


def _time(words: list[str], trials: int, workers: int) -> float:
    return seconds(partial(quickplay, *words, str(trials), f"--workers={workers}", "--seed=1"))()


def _time_in_halves(words: list[str], trials: int) -> float:
    with ThreadPoolExecutor(2) as threads:
        return max(threads.map(_time, [words] * 2, [trials // 2] * 2, [1, 1]))


def two_workers() -> Iterator[Row]:
    """Two commands that share nothing show what the machine's second core can give."""
    for name, (words, trials) in RUNS.items():
        while (taken := _time(words, trials, 1)) < SECONDS:
            trials = int(trials * 1.3 * SECONDS / taken)
        time_on = partial(_time, words, trials)
        turns = [(time_on(2), time_on(1), _time_in_halves(words, trials)) for _ in range(TURNS)]
        title = f"Speed of two workers / one's, for {taken:.0f} seconds of {name}"
        yield Row(title, [one / two for two, one, _ in turns], at_least=1.7)
        yield Row("The same for two commands that each do half", [one / halves for _, one, halves in turns])
