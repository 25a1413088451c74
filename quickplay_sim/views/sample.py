"""Raw rounds as scorecards: the first few to read, or all of them as CSV, a block at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from quickplay_sim.domain.conditions import CONDITION_COLUMNS
from quickplay_sim.domain.text import counted, printable
from quickplay_sim.files.writing.formats import csv_text
from quickplay_sim.sampling.rounds import Rounds
from quickplay_sim.scoring.sample import Sample, SampleResult
from quickplay_sim.views.blocks import Block, show
from quickplay_sim.views.terms import Terms

ROUNDS_SHOWN = 20
PAD = b"\xff"  # no byte of UTF-8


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
    table = show(first.to_frame(), columns, f"{counted(sample.rounds, 'round')} a golfer")
    if few.shape == sample.shape:
        return [table]
    whole = len(sample.golfers) * sample.rounds
    return [table, f"These are {len(table.rows)} of {whole:,} rounds. For them all: {terms.whole_table}."]


def _cells(row: Sequence[Any]) -> bytes:
    return printable(csv_text([row]).removesuffix("\n")).encode()


def _padded(texts: Iterable[bytes]) -> np.ndarray:
    """Return a row of bytes for each text, padded to one width."""
    texts = list(texts)
    width = max(map(len, texts))
    return np.frombuffer(b"".join(text.ljust(width, PAD) for text in texts), np.uint8).reshape(-1, width)


def _numbers(numbers: np.ndarray) -> np.ndarray:
    """Return a row of bytes for each row of whole numbers above 0, with a comma before each number."""
    digits = len(str(numbers.max()))
    text = np.full((*numbers.shape, digits + 1), ord(","), np.uint8)
    for place in range(digits, 0, -1):
        text[..., place] = np.where(numbers > 0, numbers % 10 + ord("0"), ord(PAD))
        numbers = numbers // 10
    return text.reshape(len(text), -1)


def _inputs(sample: Sample) -> dict[str, Any]:
    return sample.inputs.named() | {"seed": sample.seed}


def _endings(sample: Sample) -> list[bytes]:
    """Return the end of a row, from its conditions on, for each combination."""
    return [b"," + _cells([*names, *_inputs(sample).values()]) + b"\n" for names in sample.condition_names]


def least_csv_bytes(sample: Sample) -> int:
    a_row = 2 * (len(sample.holes) + 2) + min(map(len, _endings(sample)))
    return sample.rounds * sum(len(name) + a_row for name in sample.golfers)


def csv_chunks(sample: Sample, played: Iterable[Rounds]) -> Iterator[bytes]:
    """Yield the scorecards with a column for each input. Rows are laid out at one width, and then unpadded."""
    yield _cells([*sample.columns, *_inputs(sample)]) + b"\n"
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
