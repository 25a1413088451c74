"""Flags that commands share, and the wrapper that turns them into a library call's arguments."""

import contextlib
import functools
import inspect
import re
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import quickplay_sim as qp
from quickplay_sim.cli.output import emit, progress_bar, warn
from quickplay_sim.domain.choices import GameName, PaperSize
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.given import several
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.text import listed
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS, shipped

if TYPE_CHECKING:
    from quickplay_sim.domain.results import Result

Decorator = Callable[[Any], Any]
_OF_FLAGS = "quickplay.notices_of_flags"
_NEVER_TWICE = ("against", "scores", "scorecards", "statistics")  # since a file of scores would go unread


def together(*decorators: Decorator) -> Decorator:
    return lambda function: functools.reduce(lambda done, each: each(done), reversed(decorators), function)


def flag(name: str, text: str) -> Decorator:
    return click.option(name, is_flag=True, help=text)


class _Whole(click.ParamType):
    """A large count may be written as results show it, or as Python takes it."""

    name = "integer"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        if re.fullmatch(r"\d{1,3}(,\d{3})+", str(value)):
            return int(value.replace(",", ""))
        if power := re.fullmatch(r"(\d+)[eE](\d{1,2})", str(value)):
            return int(power[1]) * 10 ** int(power[2])
        return click.INT.convert(value, param, ctx)


def whole(name: str, text: str, default: int | None = None, **more: Any) -> Decorator:
    more |= {} if default is None else {"default": default}
    return click.option(name, type=_Whole(), metavar="N", help=text, **more)


def precision(text: str) -> Decorator:
    return click.option("--precision", type=float, metavar="SE", help=text)


def out(metavar: str, text: str, *, required: bool = True) -> Decorator:
    return together(click.option("--out", metavar=metavar, required=required, help=text), force)


def _one_or_several(context: click.Context, _: click.Parameter, names: tuple[str, ...]) -> str | list[str] | None:
    return list(names) if len(names) > 1 else next(iter(names), None)


def against_each(text: str) -> Decorator:
    """Make an `--against` flag for a command that takes several courses."""
    text += " For several courses, repeat it for each in order, or give one table with a course column."
    return click.option("--against", multiple=True, callback=_one_or_several, metavar="FILE", help=text)


def golfer_sets(text: str, *default: str) -> Decorator:
    """Make a `--golfers` flag, whose value is None, one set, or a list of several."""

    text += " Repeat it to mix sets."
    return click.option(
        "--golfers", multiple=True, default=default, callback=_one_or_several, metavar="NAME|PATH", help=text
    )


force = flag("--force", "Replace files that are already there.")
course = click.option(
    "--course", default=DEFAULT_COURSE, metavar="NAME|PATH", help="A shipped course, or a folder or workbook."
)
courses = click.option(
    "--course",
    multiple=True,
    default=[DEFAULT_COURSE],
    callback=_one_or_several,
    metavar="NAME|PATH",
    help="A shipped course, or a folder or workbook; repeat it for more. Or a folder of courses, or `all` for the "
    "tour's.",
)
golfers = golfer_sets("A shipped set of cards, or a file or folder.", DEFAULT_GOLFERS)
golfer = click.option(
    "--golfer", multiple=True, metavar="NAME", help="One golfer; repeat it for more. Default: the whole set."
)
conditions = together(
    click.option("--course-condition", metavar="NAME", help="Such as Soft, Normal or Hard. Default: rolled."),
    click.option("--wind", metavar="NAME", help="Such as Calm or Strong. Default: rolled."),
    click.option("--rough", metavar="NAME", help='Such as Normal, PGA or "US Open". Default: no effect.'),
    flag("--no-conditions", "No letter is in effect."),
)
picks = together(
    click.option(
        "--column",
        multiple=True,
        metavar="THEIRS=OURS",
        help="Read their heading as our column, or with THEIRS= leave it out; repeat it.",
    ),
    click.option(
        "--where",
        multiple=True,
        metavar="COLUMN=VALUE",
        help="Keep only these rows, or with != leave them out, as in row!=7; repeat it.",
    ),
)
cards = together(course, golfers, golfer, conditions, picks)
cards_of_courses = together(courses, golfers, golfer, conditions, picks)
game = click.option(
    "--game",
    type=click.Choice(GameName.names()),
    default=GameName.QUICK_PLAY.value,
    help="Quick Play, or shot by shot: in the course's own game, or else ours.",
)
shots = click.option("--shots", multiple=True, metavar="GOLFER", help="Play this golfer shot by shot; repeat it.")
handicaps = together(
    flag("--net", "Give strokes from handicaps."),
    click.option("--allowance", metavar="PERCENT", help="The share of each handicap. Default: the handicap system's."),
)
strokes = click.option("--strokes", multiple=True, metavar="GOLFER=N", help="Exactly so many strokes; repeat it.")
_REFERENCES = (
    "Scorecards, round totals, hole scores or averages; or `shots`, the shot-by-shot game, which is the default for "
    "a course that has its own and for golfers that we built."
)
against = click.option("--against", metavar="FILE", help=_REFERENCES)
course_workers = whole("--workers", "Courses to solve at once, each with its own memory. Default: 2.")
against_courses = against_each(_REFERENCES)
field_strength = click.option(
    "--field-strength",
    type=float,
    default=0.0,
    metavar="STROKES",
    help="How much better a round the field behind hole scores is than --golfers.",
)
like = click.option("--like", metavar="COURSE", help="Keep the golfers' gaps and the letters' worth of this course.")
title = click.option("--title", metavar="TEXT", help="The course's name in print. Default: its own.")
rows = whole("--rows", "The most rows on a hole's card.")
independent = flag("--independent", "Rounds of one day share their conditions and no other weather, as in a dice game.")
paper = click.option(
    "--paper",
    type=click.Choice(PaperSize.names(), case_sensitive=False),
    default="letter",
    help="The size of the page.",
)
seed = whole("--seed", "Repeat a run. Default: a fresh seed, which is reported.")
workers = whole("--workers", "Cores to use. The result is the same for any number. Default: all, up to 16.")
simulation = together(
    seed,
    workers,
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
)
exact = flag("--exact", "Solve exactly. This is the default.")


def _is_default(name: str) -> bool:
    return click.get_current_context().get_parameter_source(name) is click.core.ParameterSource.DEFAULT


def flags_given(*but: str) -> list[tuple[str, str | None]]:
    """Return the name and value of each flag on the command line, apart from these. A switch has no value."""
    context = click.get_current_context()
    return [
        (name, None if value is True else str(value))
        for name, values in context.params.items()
        if name not in but and not _is_default(name)
        for value in several(values)
    ]


def without_default_cards(arguments: dict[str, Any]) -> None:
    """Set the course and the golfers to None unless they were given, for calls that need to know."""
    for name in ("course", "golfers"):
        if _is_default(name):
            arguments[name] = None


def _folders_passed_over(arguments: dict[str, Any]) -> list[Notice]:
    """Warn where a shipped name wins over a course of the user's own, which they may have meant."""
    names = (name for key in ("course", "like", "to") for name in several(arguments.get(key)))
    return [
        Notice(Code.SHIPPED_NAME_WINS, name=name)
        for name in dict.fromkeys(names)
        if name in shipped("courses") and Path(name, "holes.csv").exists()
    ]


def only_one(**given: object) -> None:
    """Refuse two of these flags together."""
    used = [name for name, value in given.items() if value is not None and value is not False and value != ()]
    if len(used) > 1:
        raise InputError(f"--{used[0]} and --{used[1]} do not go together".replace("_", "-"))


def call(function: Callable[..., "Result"], arguments: dict[str, Any], label: str = "Working") -> Any:
    """Call the library, with a progress bar if it takes one and a cluster if one is named."""
    with contextlib.ExitStack() as stack:
        if address := arguments.pop("scheduler", None):
            from quickplay_sim.sampling.cluster import dask_executor

            if arguments.get("workers") is not None:
                unused = Notice(Code.ARGUMENT_NOT_USED, name="workers", why="a cluster has its own")
                click.get_current_context().meta[_OF_FLAGS].append(unused)

            arguments["executor"] = stack.enter_context(dask_executor(address))
        fills_the_screen = sys.stdout.isatty() and arguments.get("out") is sys.stdout
        if "progress" in inspect.signature(function).parameters and not fills_the_screen:
            arguments["progress"] = stack.enter_context(progress_bar(label))
        return function(**arguments)


class _Command(click.Command):
    """A command that notices a flag given twice. click would keep the last, and say nothing."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        single = [
            each for each in self.params if isinstance(each, click.Option) and not (each.multiple or each.is_flag)
        ]
        counting = click.Command(
            self.name, params=[_repeatable(each) if each in single else each for each in self.params]
        )
        given, _, _ = counting.make_parser(ctx).parse_args(list(args))
        for name in _NEVER_TWICE:
            if any(each.name == name for each in single) and len(set(given.get(name) or ())) > 1:
                raise InputError(f"--{name} takes one file, and is given {listed(given[name])}: put them in one")
        ctx.meta[_OF_FLAGS] = [
            Notice(Code.GIVEN_TWICE, name=each.opts[0].lstrip("-"), values=values)
            for each in single
            if len(set(values := given.get(each.name or "") or ())) > 1
        ]
        return super().parse_args(ctx, args)


def _repeatable(option: click.Parameter) -> click.Option:
    return click.Option([*option.opts, option.name or ""], multiple=True)


def command(
    name: str, *options: Decorator, status: Callable[[Any], int] = lambda _: 0, streams_csv: bool = False
) -> Callable[[Callable[..., "Result"]], click.Command]:
    """Make a command from a function that returns a result. One that `streams_csv` writes it to `out` as it goes."""

    def make(function: Callable[..., "Result"]) -> click.Command:
        def run(form: str, **arguments: Any) -> None:
            if "no_conditions" in arguments:
                names = [arguments.pop(key) for key in ("course_condition", "wind", "rough", "no_conditions")]
                arguments["conditions"] = qp.Conditions(*names)
            if "golfers" in arguments and arguments["golfers"] and _is_default("golfers"):
                arguments["golfers"] = DEFAULT_GOLFERS
            context = click.get_current_context()
            context.meta[_OF_FLAGS] += _folders_passed_over(arguments)
            streaming = streams_csv and (arguments["out"] == "-" or (form == "csv" and not arguments["out"]))
            if streaming:
                arguments["out"] = sys.stdout
            result = function(**arguments)
            if of_flags := context.meta[_OF_FLAGS]:
                result = replace(result, notices=(*of_flags, *result.notices))
            warn(result)
            if streaming:
                sys.stdout.flush()  # so that a closed pipe or a full disk is met here
            else:
                emit(result, form)
            context.exit(status(result))

        form = click.option(
            "--format",
            "form",
            type=click.Choice(["table", "csv", "json"]),
            default="table",
            help="The form of the result.",
        )
        made = click.command(name, cls=_Command, help=function.__doc__)(together(*options, form)(run))
        # A script may give these to every command. Where nothing is random or parallel, they change nothing.
        for common in {"seed", "workers"} - {parameter.name for parameter in made.params}:
            made.params.append(click.Option([f"--{common}"], type=int, hidden=True, expose_value=False))
        return made

    return make
