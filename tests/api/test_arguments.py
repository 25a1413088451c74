"""Public calls take what Python users pass, and refuse the rest with our own error."""

import inspect
import json
from functools import partial

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import quickplay_sim as qp
from tests.helpers import DATA, course_of, golfer_set, plain_golfer

COURSE = course_of({(1, 18): "3", (19, 36): "5b"})
GOLFERS = golfer_set(plain_golfer("Ann"), plain_golfer("Bob", 3))
CARDS = {"course": COURSE, "golfers": GOLFERS}
PLAYED = pd.DataFrame({"golfer": ["Ann"], "round": [1], "h1": [4]})
SCHEDULE = pd.DataFrame({"event": ["Open"], "course": ["nowhere"]})  # refused after the other arguments are checked
POSITION = {"players": 4, "missed_cut": "5,2,8,11"}
AXES = Figure().subplots()
SCORED = qp.score(**CARDS, by_conditions=True)
CHECKED = qp.check(**CARDS, against=PLAYED)

# Each public callable, with cheap arguments that work.
CALLS = {
    qp.BettingRules: {},
    qp.Conditions: {},
    qp.Course: {"name": "test", "holes": COURSE.holes, "conditions": COURSE.conditions},
    qp.Golfers: {"name": "test", "cards": GOLFERS.cards},
    COURSE.hole: {"number": 1},
    COURSE.with_cells: {},
    GOLFERS.select: {"names": "Ann"},
    GOLFERS.rated: {"ratings": [1, 2]},
    GOLFERS.__getitem__: {"name": "Ann"},
    GOLFERS.__contains__: {"name": "Ann"},
    qp.bet: POSITION | {"deals": 2},
    qp.board: {"longest": 1},
    qp.books: {"saved": DATA / "sitting-1.json"},
    qp.build_course: {"holes": pd.DataFrame({"hole": [1], "par": [4], "yards": [400]}), "golfers": GOLFERS},
    qp.build_golfers: {"statistics": PLAYED},  # refused, but only after the other arguments are checked
    qp.calibrate: CARDS | {"against": PLAYED, "lock": 1},
    qp.check: CARDS | {"against": PLAYED},
    qp.compare: CARDS,
    qp.design: {"scorecard": pd.DataFrame({"hole": [1], "par": [4], "yards": [0]}), "golfers": GOLFERS},  # likewise
    qp.diff: CARDS | {"set": "1:W:1=4"},
    qp.mend: CARDS | {"against": PLAYED},
    qp.evening: {"players": 4, "deals": 1, "evenings": 2},
    qp.export: CARDS | {"out": "cards", "force": True},
    qp.hand_value: POSITION | {"hand": "7"},
    qp.list_shipped: {},
    qp.load_course: {"course": COURSE},
    qp.load_golfers: {"golfers": GOLFERS},
    qp.match: CARDS | {"golfer": ["Ann", "Bob"], "play": True},
    qp.play: CARDS | {"golfer": "Ann"},
    qp.play_deal: {"players": 4},
    qp.print_cards: CARDS | {"out": "cards.pdf", "only": "holes"},
    qp.rate: CARDS | {"against": PLAYED},
    qp.sample: CARDS | {"rounds": 2},
    qp.score: CARDS | {"rounds": 2},
    qp.season: {"schedule": SCHEDULE, "golfers": GOLFERS},
    qp.season_odds: {"schedule": SCHEDULE, "golfers": GOLFERS, "seasons": 2},
    qp.sweep: CARDS,
    qp.template: {"kind": "course", "out": "blank.xlsx", "holes": 1, "force": True},
    qp.tournament: CARDS,
    qp.tournament_odds: CARDS | {"events": 2},
    qp.validate: CARDS,
    qp.worth: CARDS,
    qp.write_report: CARDS | {"out": "report", "against": PLAYED[:0]},  # likewise
    qp.plots.money_distributions: {"result": qp.match(**CARDS, golfer=["Ann", "Bob"]), "ax": AXES},
    qp.plots.betting_chances: {"result": qp.bet(**POSITION), "ax": AXES},
    qp.plots.condition_effects: {"ax": AXES},
    qp.plots.convergence: {"exact": SCORED, "simulated": [qp.score(**CARDS, rounds=9, seed=1)], "ax": AXES},
    qp.plots.course_differences: {"result": qp.check([COURSE] * 2, GOLFERS, against=[PLAYED, PLAYED[:]]), "ax": AXES},
    qp.plots.course_difficulty: {"result": qp.compare([COURSE, "example"], GOLFERS), "ax": AXES},
    qp.plots.golfer_agreement: {"result": CHECKED, "ax": AXES},
    qp.plots.hole_differences: {"result": CHECKED, "ax": AXES},
    qp.plots.rating_ranges: {"result": qp.rate(**CARDS, against=PLAYED), "ax": AXES},
    qp.plots.rating_value: {"result": qp.compare(**CARDS), "ax": AXES},
    qp.plots.score_distributions: {"result": SCORED, "ax": AXES},
    qp.plots.seat_values: {"result": qp.bet(**POSITION), "ax": AXES},
    qp.plots.sweep: {"result": qp.sweep(**CARDS), "ax": AXES},
    qp.plots.tournament_odds: {"result": qp.tournament_odds(**CARDS, events=9, seed=1), "ax": AXES},
    qp.plots.worth: {"result": qp.worth(**CARDS), "ax": AXES},
}


def odd_values():
    yield from (None, np.nan, np.inf, pd.NA, pd.NaT, -1, 2.5, 1j, -(10**400), True, np.int64(2), np.array(2))
    yield from ("", "no", "a\0b", b"Ann", object(), print, SCORED, CHECKED, COURSE, GOLFERS)
    yield from ([], [None], [np.nan] * 6, [[1, 2], [3]], {"Ann": None}, {7: "x"}, {3}, range(2), iter([2.5]))
    yield from (np.arange(6.0).reshape(2, 3), pd.Series([], dtype=float), pd.Series(["Ann", None]), pd.DataFrame([[1]]))


def test_every_public_function_is_tried():
    public = [getattr(qp, name) for name in qp.__all__] + [getattr(qp.plots, name) for name in qp.plots.__all__]
    assert [each for each in public if inspect.isfunction(each) and each not in CALLS] == []


@pytest.mark.parametrize("call", CALLS, ids=lambda call: f"{call.__module__.split('.')[-1]}.{call.__name__}")
def test_any_argument_gives_a_result_or_our_error(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    raw = []
    for name, parameter in inspect.signature(call).parameters.items():
        for value in odd_values():
            if parameter.kind is parameter.VAR_POSITIONAL:
                attempt = partial(call, value, **CALLS[call])
            else:
                attempt = partial(call, **CALLS[call] | {name: value})
            try:
                result = attempt()
                if hasattr(result, "to_dict"):
                    json.dumps(result.to_dict(), allow_nan=False)
            except qp.InputError as error:
                assert str(error)
            except Exception as error:
                raw.append(f"{name}={type(value).__name__}: {error!r}")
    assert not raw, "\n".join(raw)


def test_series_generators_and_numpy_numbers_mean_what_plain_values_do(example):
    names, two = ["Tiger Woods", "Troy Merritt"], np.int64(2)
    cases = [
        (
            partial(qp.score, *example),
            {"golfer": names, "rounds": 1000, "seed": 2, "by_hole": True, "workers": 2},
            {"golfer": pd.Series(names), "rounds": 1e3, "seed": two, "by_hole": np.True_, "workers": two},
        ),
        (
            partial(qp.match, *example),
            {"golfer": names, "price": [2.5, 3], "shots": names[:1]},
            {"golfer": np.array(names), "price": pd.Series([2.5, 3]), "shots": example[1].select(names[:1])},
        ),
        (
            partial(qp.play, *example),
            {"golfer": names[0], "hole": 2, "dice": ["4-4-1"]},
            {"golfer": np.str_(names[0]), "hole": two, "dice": np.array([[4, 4, 1]])},
        ),
        (
            partial(qp.tournament, *example),
            {"golfer": names, "cut": 2, "event_rounds": 2, "through": 2, "seed": 2},
            {"golfer": iter(names), "cut": two, "event_rounds": 2.0, "through": two, "seed": two},
        ),
        (
            partial(qp.rate, golfers=GOLFERS),
            {"course": [COURSE, COURSE], "against": [PLAYED, PLAYED], "golfer": ["Ann"]},
            {"course": iter([COURSE, COURSE]), "against": iter([PLAYED, PLAYED]), "golfer": iter(["Ann"])},
        ),
        (
            partial(qp.calibrate, **CARDS, against=PLAYED),
            {"lock": [1], "field_strength": 0},
            {"lock": np.int64(1), "field_strength": np.float32(0)},
        ),
        (
            qp.bet,
            {"players": 2, "missed_cut": [5, 2, 8, 11], "moves": {7: 2}, "pot": 2, "rules": qp.BettingRules([3] * 6)},
            {
                "players": two,
                "missed_cut": np.array([5.0, 2, 8, 11]),
                "moves": pd.Series({7: 2}),
                "pot": two,
                "rules": qp.BettingRules(np.full(6, 3), decks=np.int8(1), even_deal=np.False_),
            },
        ),
    ]
    for call, plain, other in cases:
        assert json.dumps(call(**other).to_dict()) == json.dumps(call(**plain).to_dict())


def test_an_event_begun_with_numpy_numbers_can_be_saved(tmp_path):
    qp.tournament(**CARDS, cut=np.int64(1), seed=np.uint8(3), through=np.int32(1), save=tmp_path / "event.json")
    assert qp.tournament(resume=tmp_path / "event.json").about["seed"] == 3


@pytest.mark.parametrize(
    "call",
    [
        lambda: qp.rate(**CARDS, against=PLAYED, out=""),
        lambda: qp.tournament(**CARDS, save=False),
        lambda: qp.tournament(**CARDS, shots=""),
        lambda: qp.score(**CARDS, rounds=2, progress=False),
        lambda: qp.score(**CARDS, rounds=2, executor=False),
        lambda: qp.score(**CARDS, by_hole="yes"),
        lambda: qp.match(**CARDS, golfer=["Ann", "Bob"], ties=""),
    ],
)
def test_only_none_leaves_an_option_out_and_only_true_turns_one_on(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(qp.InputError):
        call()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("value", ["no", "False", np.nan, pd.NA, np.array([True, False])], ids=repr)
def test_what_would_be_true_by_mistake_replaces_no_file(tmp_path, value):
    with pytest.raises(qp.InputError, match="force must be True or False"):
        qp.export(tmp_path, course=COURSE, force=value)


def test_rate_takes_scorecards_for_every_course_or_none():
    with pytest.raises(qp.InputError, match="every course or for none"):
        qp.rate([COURSE, COURSE], GOLFERS, against=[PLAYED, None])
