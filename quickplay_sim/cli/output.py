"""Results to standard output; warnings and progress to standard error."""

import contextlib
import json
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import click

from quickplay_sim.domain.text import printable

if TYPE_CHECKING:
    from quickplay_sim.results import Result


def emit(result: "Result", form: str) -> None:
    for warning in result.warnings:
        click.echo(f"Warning: {printable(warning)}", err=True)
    if form == "json":
        text = json.dumps(result.to_dict(), allow_nan=False)
    elif form == "csv":
        from quickplay_sim.results import csv_of

        frame = result.to_frame()
        text = csv_of(frame.assign(**{key: each for key, each in result._inputs().items() if key not in frame}))
        text = "\n".join(map(printable, text.rstrip("\n").split("\n")))
    else:
        text = result._text(warnings=False)
    click.echo(text)


@contextlib.contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, refresh_per_second=5) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
