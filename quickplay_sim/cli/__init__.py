"""The `quickplay` command: flags in, one library call, text out.

Nothing here imports the engines until a command runs, so that `--help` answers at once.
"""

import contextlib
import gc
import os
import sys
from typing import Any

import click

from quickplay_sim.cli import analysing, app, betting, design, events, files, golf, matches
from quickplay_sim.domain.errors import InputError
from quickplay_sim.version import VERSION
from quickplay_sim.views.errors import error_text, system_failure_text
from quickplay_sim.views.terms import COMMAND

BAD_INPUT = 2
INTERRUPTED = 130
CLOSED_PIPE = 141
COLLECT_AFTER = 100_000  # new objects


def _abandon_output() -> None:
    """Drop what could not be written, which Python would otherwise try again as it exits."""
    with contextlib.suppress(OSError, ValueError):
        descriptor = sys.stdout.fileno()
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):  # a name must never stop a result from printing
            with contextlib.suppress(AttributeError):
                stream.reconfigure(errors="backslashreplace", encoding=None if stream.isatty() else "utf-8")  # type: ignore[union-attr]
        try:
            return super().invoke(ctx)
        except InputError as error:
            click.echo(f"Error: {error_text(error, COMMAND)}", err=True)
            ctx.exit(BAD_INPUT)
        except KeyboardInterrupt:
            click.echo("Stopped.", err=True)
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            _abandon_output()
            ctx.exit(CLOSED_PIPE)

    def main(self, *arguments: Any, **settings: Any) -> Any:
        try:
            return super().main(*arguments, **settings)
        except (OSError, MemoryError) as error:
            _abandon_output()
            with contextlib.suppress(OSError):
                click.echo(f"Error: {system_failure_text(error)}", err=True)
            sys.exit(BAD_INPUT)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(VERSION, prog_name="quickplay-sim")
def main() -> None:
    """Simulate, solve, check and calibrate dice golf games."""


for _module in (app, golf, analysing, design, events, matches, betting, files):
    for _command in _module.COMMANDS:
        main.add_command(_command)


def run() -> None:
    """Run the command as a whole process.

    Nearly all that it allocates lives to its end. Sparing the collector that search saves a short command a fifth.
    """
    gc.set_threshold(COLLECT_AFTER)
    os.environ.pop("MPLBACKEND", None)  # no command opens a window, and matplotlib fails on a backend that it lacks
    try:
        main()
    finally:
        gc.freeze()
