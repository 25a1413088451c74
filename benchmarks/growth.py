"""Peak memory, and how time and memory grow with the inputs."""

import gc
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import editing
import layout_writers
import pandas as pd
from measuring import Row, peak_bytes, peak_megabytes, ratios, seconds

import quickplay_sim as qp
from quickplay_sim.files.saved.betting_games import save_betting_game
from quickplay_sim.files.writing.output import Output
from quickplay_sim.race.live import Entry, EntryKind, LiveBetting, Setup

BILLION_HOLES = "golfer='Rory McIlroy', rounds=55_555_556"


def billion() -> Iterator[Row]:
    yield Row("Peak MB for a billion holes", [peak_megabytes(f"qp.score({BILLION_HOLES})")], at_most=300)


def memory() -> Iterator[Row]:
    streamed = peak_megabytes(f"import os; qp.sample({BILLION_HOLES}, out=open(os.devnull, 'wb'))")
    yield Row("Peak MB for a billion holes streamed as CSV", [streamed], at_most=300)
    yield Row("Peak MB for 3.3 billion holes of tour-2024", [peak_megabytes("qp.score(rounds=10**6)")], at_most=300)

    odds = partial(qp.tournament_odds, qp.load_course(), qp.load_golfers(), seed=1, workers=1)
    odds(events=1)  # so that its imports are not weighed
    few, many = (peak_bytes(partial(odds, events=events)) for events in (100_000, 1_000_000))
    yield Row("Tournament odds with ten times the events: memory", [many / few], at_most=1.05)

    few, many = (peak_megabytes(f"qp.season_odds(seasons={count}, seed=1, workers=1)") for count in (1000, 10_000))
    yield Row("Season odds with ten times the seasons: memory", [many / few], at_most=1.05)


def app_memory() -> Iterator[Row]:
    with editing.editor() as editor:
        for _ in range(100):
            editor.edit()
        before = editor.megabytes()
        for _ in range(1000):
            editor.edit()
        yield Row("The app's memory after 1,100 edits / after 100", [editor.megabytes() / before], at_most=1.1)


def _write_inputs(folder: Path, golfers: int = 1, holes: int = 1, scorecards: int = 1) -> Path:
    """Write files with so many times the usual golfers, holes and scorecards."""
    course = qp.load_course()
    course = replace(course, holes=tuple(replace(h, number=n) for n, h in enumerate(course.holes * holes, 1)))
    cards = [replace(card, name=f"{card.name} {copy}") for copy in range(golfers) for card in qp.load_golfers()]
    field = qp.Golfers("field", tuple(cards))
    qp.export(folder, course=course, golfers=field)
    played = [
        qp.tournament(course, field, golfer=field.names[:115], cut=0, seed=event).scorecards.assign(event=event)
        for event in range(scorecards)
    ]
    (folder / "played").mkdir()
    pd.concat(played).to_csv(folder / "played" / "scores.csv", index=False)
    return folder


def _score(folder: Path) -> None:
    qp.score(folder, folder / "golfers.csv")


def _check_against(folder: Path) -> None:
    qp.check(folder, folder / "golfers.csv", against=folder / "played" / "scores.csv")


def _check(folder: Path) -> None:
    qp.check(folder, folder / "golfers.csv")


def inputs() -> Iterator[Row]:
    # Each has its title, its job, what it reads, and how often the usual size is repeated.
    commands = [
        ("score", _score, ("golfers", "holes"), 10),
        ("check --against", _check_against, ("golfers", "holes", "scorecards"), 10),
        ("check", _check, ("golfers", "holes"), 1),  # solving the shot-by-shot game takes seconds
    ]
    with tempfile.TemporaryDirectory() as folder:
        usual = _write_inputs(Path(folder, "usual"))
        larger = {name: _write_inputs(Path(folder, name), **{name: 10}) for name in ("golfers", "holes", "scorecards")}
        for command, job, names, times in commands:
            small = partial(job, usual)
            for name in names:
                large = partial(job, larger[name])
                title = f"`{command}` with ten times the {name}"
                yield Row(f"{title}: time", ratios(seconds(large), seconds(small, times), 3), at_most=10)
                yield Row(f"{title}: memory", [peak_bytes(large) / peak_bytes(small)], at_most=10)


def reading() -> Iterator[Row]:
    for layout in layout_writers.LAYOUTS:
        with tempfile.TemporaryDirectory() as folder:
            few, many = (layout_writers.job(layout, Path(folder, str(times)), times) for times in (1, 10))
            few()  # so that its imports are not timed
            gc.collect()
            gc.freeze()  # or a sweep of the libraries' objects, which has a fixed cost, lands on one side or the other
            title = f"Reading ten times the rows, {layout.name}"
            yield Row(f"{title}: time", ratios(seconds(many), seconds(few, 10)), at_most=12)
            yield Row(f"{title}: memory", [peak_bytes(many) / peak_bytes(few)], at_most=12)


def _write_betting_game(path: Path, deals: int) -> Path:
    players = Setup(("Ann", "Bob", "Cy", "Di"), qp.BettingRules(), real_cards=False, seed=1)
    entries = []
    for deal in qp.play_deal(4, deals=deals, seed=1).deals:
        entries += [Entry(EntryKind.DICE, turn.throw) for turn in deal.turns]
        entries.append(Entry(EntryKind.DEAL))
    save_betting_game(LiveBetting.start(players, entries[:-1]), Output.at(path, force=False))
    return path


def books() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        short, long = (_write_betting_game(Path(folder, f"{deals}.json"), deals) for deals in (99, 990))
        times = ratios(seconds(partial(qp.books, long)), seconds(partial(qp.books, short), times=10), 3)
        yield Row("Opening a betting game with ten times the deals: time", times, at_most=12)
