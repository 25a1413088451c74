"""Results to standard output; warnings and progress to standard error."""

import contextlib
import json
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import click

from quickplay_sim.domain.text import printable
from quickplay_sim.views.terms import COMMAND

if TYPE_CHECKING:
    from quickplay_sim.domain.results import Result


def warn(result: "Result") -> None:
    for warning in result.warnings:
        click.echo(f"Warning: {printable(warning)}", err=True)


def emit(result: "Result", form: str) -> None:
    from quickplay_sim.views import results  # slow to import, and `--help` has no need of it

    if form == "json":
        text = json.dumps(result.to_dict(), allow_nan=False)
    elif form == "csv":
        text = "\n".join(map(printable, results.csv(result).rstrip("\n").split("\n")))
    else:
        text = results.text(result, COMMAND, notices=False)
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
