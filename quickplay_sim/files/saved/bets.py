"""The saved bet on golf: its terms, holes and strokes, any cards, and all that was entered. See docs/files.md."""

from dataclasses import asdict, replace
from pathlib import Path

from quickplay_sim.contests.bets import Bet
from quickplay_sim.contests.engine import Contest
from quickplay_sim.contests.field import Field
from quickplay_sim.contests.live_bet import Entry, EntryKind, LiveBet
from quickplay_sim.domain.choices import Scoring, Ties
from quickplay_sim.domain.conditions import Conditions
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.money import stake_of
from quickplay_sim.files.reading.charts import charts_from
from quickplay_sim.files.saved import json_file as saved
from quickplay_sim.files.saved.json_file import Content
from quickplay_sim.files.writing.cards import charts_grids
from quickplay_sim.files.writing.output import Output
from quickplay_sim.games.shots.game import ShotByShot
from quickplay_sim.scoring.study import Study

_TERMS = ("four_ball", "presses", "no_carry")
_SETTINGS = ("course_title", "by_dice", "seed", "allowance", "fair")


def _field_content(field: Field) -> Content:
    charts = field.game.charts
    return {
        "course": saved.course_content(field.course),
        "golfers": saved.golfers_content(field.golfers),
        "conditions": asdict(field.study.conditions),
        "charts": charts and saved.texts(charts_grids(charts)),
    }


def _field_from(content: Content, names: tuple[str, ...], file: str) -> Field:
    golfers = saved.golfers_from(content["golfers"], file).select(names)
    study = Study(saved.course_from(content["course"], file), golfers, Conditions(**content["conditions"]))
    charts = {name: saved.sheet(name, text, file) for name, text in (content["charts"] or {}).items()}
    return Field(study, ShotByShot(charts_from(charts))) if charts else Field(study)


def _entries(pairs: list[tuple[str, list[int]]]) -> tuple[Entry, ...]:
    return tuple(Entry(EntryKind(kind), tuple(numbers)) for kind, numbers in pairs)


def _replayed(content: Content, file: str) -> LiveBet:
    bet = Bet(
        tuple(content["golfers"]),
        Scoring(content["scoring"]),
        chosen_ties=content["ties"] and Ties(content["ties"]),
        stake=stake_of(content["stake"]),
        **{term: content[term] for term in _TERMS},
    )
    field = content["cards"] and _field_from(content["cards"], bet.names, file)
    holes = tuple(
        replace(field.course.hole(number) if field else Hole(number, par), stroke_index=index)
        for number, par, index in content["holes"]
    )
    contest = Contest(bet.format, holes, tuple(content["strokes"]), bet.four_ball)
    live = LiveBet(bet, contest, field=field, **{setting: content[setting] for setting in _SETTINGS})
    return replace(live.after(*_entries(content["entries"])), to_redo=_entries(content.get("to_redo", [])))


def save_bet(live: LiveBet, out: Output) -> None:
    bet = live.bet
    content = {
        "golfers": bet.names,
        "scoring": bet.scoring,
        "ties": bet.chosen_ties,
        "stake": float(bet.stake),
        **{term: getattr(bet, term) for term in _TERMS},
        **{setting: getattr(live, setting) for setting in _SETTINGS},
        "holes": [(hole.number, hole.par, hole.stroke_index) for hole in live.contest.holes],
        "strokes": list(map(int, live.contest.strokes)),
        "cards": live.field and _field_content(live.field),
        "entries": live.entries,
        "to_redo": live.to_redo,
    }
    saved.save("bet", content, out)


def load_bet(path: Path) -> LiveBet:
    return saved.load("bet", path, _replayed)
