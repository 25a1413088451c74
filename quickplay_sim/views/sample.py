"""Raw rounds as scorecards: a frame, the first few to read, or CSV a block at a time."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.domain.errors import Advice
from quickplay_sim.domain.text import counted, printable
from quickplay_sim.files.memory import room_for
from quickplay_sim.files.reading.scores.forms import CONDITION_COLUMNS
from quickplay_sim.files.writing.formats import csv_text
from quickplay_sim.sampling.samples import Rounds
from quickplay_sim.scoring.sample import Sample, SampleResult
from quickplay_sim.views.blocks import Block, show
from quickplay_sim.views.results import named
from quickplay_sim.views.terms import Terms

ROUNDS_SHOWN = 20
FRAME_BYTES, JSON_BYTES = 16, 150  # for each cell, at their peaks
PAD = b"\xff"  # no byte of UTF-8


def about_sample(sample: Sample) -> dict[str, Any]:
    return named(sample.inputs) | {"rounds": sample.rounds, "seed": sample.seed}


def about(result: SampleResult) -> dict[str, Any]:
    return about_sample(result.sample)


def _header(sample: Sample) -> list[str]:
    return ["golfer", "round", *(f"h{number}" for number in sample.holes), "total", *CONDITION_COLUMNS]


def _condition_names(sample: Sample) -> list[list[str]]:
    """By combination and kind."""
    return [[name or "None" for name in each.names.values()] for each in sample.combinations]


def _room_for_cells(sample: Sample, form: str, each: int) -> AbstractContextManager[None]:
    rows = len(sample.golfers) * sample.rounds
    return room_for(f"{counted(rows, 'round')} as {form}", rows * len(_header(sample)) * each, Advice.STREAM)


def conditions_frame(result: SampleResult) -> pd.DataFrame:
    names = pd.DataFrame([each.names for each in result.sample.combinations])
    return names.take(result.days).set_axis(pd.RangeIndex(1, len(result.days) + 1, name="round")).reset_index()


def frame(result: SampleResult) -> pd.DataFrame:
    sample, (golfers, rounds, holes) = result.sample, result.strokes.shape
    with _room_for_cells(sample, "a frame", FRAME_BYTES):
        strokes = result.strokes.reshape(-1, holes)
        names = pd.Series(sample.golfers).array.repeat(rounds)
        conditions = pd.DataFrame(_condition_names(sample)).take(np.tile(result.days, golfers))
        parts = [
            pd.DataFrame({"golfer": names, "round": np.tile(np.arange(1, rounds + 1), golfers)}),
            pd.DataFrame(strokes.astype(np.int64)),
            pd.Series(strokes.sum(axis=1)),
            conditions.reset_index(drop=True),
        ]
        return pd.concat(parts, axis=1).set_axis(_header(sample), axis=1)


def data(result: SampleResult) -> dict[str, Any]:
    with _room_for_cells(result.sample, "JSON", JSON_BYTES):
        return {"scorecards": frame(result)}


def blocks(result: SampleResult, terms: Terms) -> list[Block]:
    sample = result.sample
    rounds = min(sample.rounds, max(ROUNDS_SHOWN // len(sample.golfers), 1))
    few = sample._replace(golfers=sample.golfers[:ROUNDS_SHOWN], rounds=rounds)
    first = replace(result, sample=few, strokes=result.strokes[:ROUNDS_SHOWN, :rounds], days=result.days[:rounds])
    columns = {
        "golfer": ("Golfer", ""),
        "round": ("Round", "d"),
        **{f"h{number}": (str(number), "d") for number in sample.holes},
        "total": ("Total", "d"),
        **{name: (name.capitalize(), "") for name in CONDITION_COLUMNS},
    }
    table = show(frame(first), columns, f"{counted(sample.rounds, 'round')} a golfer")
    if few.shape == sample.shape:
        return [table]
    whole = len(sample.golfers) * sample.rounds
    return [table, f"These are {len(table.rows)} of {whole:,} rounds. For them all: {terms.whole_table}."]


def _cells(row: Sequence[Any]) -> bytes:
    return printable(csv_text([row]).removesuffix("\n")).encode()


def _padded(texts: Iterable[bytes]) -> np.ndarray:
    """Bytes by text and place."""
    texts = list(texts)
    width = max(map(len, texts))
    return np.frombuffer(b"".join(text.ljust(width, PAD) for text in texts), np.uint8).reshape(-1, width)


def _numbers(numbers: np.ndarray) -> np.ndarray:
    """From whole numbers above 0, by row and column, each row's bytes. A comma comes before each number."""
    digits = len(str(numbers.max()))
    text = np.full((*numbers.shape, digits + 1), ord(","), np.uint8)
    for place in range(digits, 0, -1):
        text[..., place] = np.where(numbers > 0, numbers % 10 + ord("0"), ord(PAD))
        numbers = numbers // 10
    return text.reshape(len(text), -1)


def _inputs(sample: Sample) -> dict[str, Any]:
    return named(sample.inputs) | {"seed": sample.seed}


def _endings(sample: Sample) -> list[bytes]:
    """Of a row, by combination."""
    return [b"," + _cells([*names, *_inputs(sample).values()]) + b"\n" for names in _condition_names(sample)]


def least_csv_bytes(sample: Sample) -> int:
    a_row = 2 * (len(sample.holes) + 2) + min(map(len, _endings(sample)))
    return sample.rounds * sum(len(name) + a_row for name in sample.golfers)


def csv_chunks(sample: Sample, played: Iterable[Rounds]) -> Iterator[bytes]:
    """The frame with a column for each input. Rows are laid out at one width, and the padding is then taken out."""
    yield _cells([*_header(sample), *_inputs(sample)]) + b"\n"
    endings = _padded(_endings(sample))
    for golfer, start, conditions, strokes in played:
        count = len(strokes)
        parts = [
            _padded([_cells([sample.golfers[golfer]])]).repeat(count, axis=0),
            _numbers(np.arange(start + 1, start + count + 1)[:, None]),
            _numbers(strokes),
            _numbers(strokes.sum(axis=1, keepdims=True)),
            endings.take(conditions, axis=0),
        ]
        yield np.hstack(parts).tobytes().translate(None, PAD)
