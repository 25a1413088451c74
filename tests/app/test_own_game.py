import pandas as pd

import quickplay_sim as qp
from tests.app_helpers import contents


def small_game():
    qp.template("shots", "game.xlsx")
    return qp.load_course("game.xlsx")


def test_a_games_tables_that_come_together_open_as_a_course(tab, folder):
    frames = small_game().to_frames()
    tab.upload(**{f"{name}.csv": frame.to_csv(index=False).encode() for name, frame in frames.items()})
    assert set(contents(folder / "my course")) == {"holes.csv", "conditions.csv", "shots.csv"}
    items = tab.site.extensions["state"].catalog.own()
    assert [(item.name, item.kind) for item in items] == [("./game.xlsx", "course"), ("./my course", "course")]
    assert "the course's own shot-by-shot game" in tab.open("/course", course="./my course").text


def test_edits_copies_and_exports_keep_the_game(tab, folder):
    game = small_game()
    cards = qp.load_course("example").to_frames()["quickplay"].query("hole == 1")
    frames = game.to_frames() | {"quickplay": pd.concat([cards, cards.assign(hole=2)])}
    qp.export("mine", course=frames)
    tab.address = "/course?course=./mine"
    tab.do("/course/settings", golfers="example")
    tab.edit("W", "9", "6")
    assert str(qp.load_course("mine").hole(1).card.cell(0, 9)) == "6"
    tab.do("/course/undo")
    tab.do("/course/copy", name="again")
    (folder / "sent.xlsx").write_bytes(tab.get("/course/export").data)
    for name in ("mine", "again", "sent.xlsx"):
        assert qp.load_course(name).shots == game.shots
