"""One program at a time changes a saved file."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pandas as pd

import quickplay_sim as qp
from quickplay_sim.api import event_arguments
from quickplay_sim.files.writing.locks import locked
from tests.files.helpers import contents
from tests.helpers import first_holes


def test_two_saves_of_one_event_keep_both_rounds(tmp_path, example, monkeypatch):
    def round_of(name, number):
        return pd.DataFrame({"golfer": [name], "round": [number], "h1": [4]})

    def load_slowly(path):
        event = load_event(path)
        time.sleep(0.3)  # so that without a lock, both would load before either saves
        return event

    path = tmp_path / "e.json"
    load_event = event_arguments.load_event
    opening = pd.concat([round_of("Ann", 1), round_of("Bob", 1)])
    qp.tournament(first_holes(example[0], 1), example[1], scores=opening, cut=0, save=path)
    monkeypatch.setattr(event_arguments, "load_event", load_slowly)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda name: qp.tournament(resume=path, scores=round_of(name, 2), save=path), ["Ann", "Bob"]))
    assert qp.tournament(resume=path).about["through"] == 2
    assert list(contents(tmp_path)) == ["e.json"]


def test_a_lock_whose_file_is_removed_still_admits_one_at_a_time(tmp_path):
    inside = threading.Lock()
    crowded = []

    def enter(_):
        with locked(tmp_path / "e.json"):
            crowded.append(inside.locked())
            with inside:
                time.sleep(0.0005)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(enter, range(300)))
    assert crowded == [False] * 300
