"""The golfers' screens agree with the commands."""

import quickplay_sim as qp
from tests.app_helpers import words
from tests.helpers import club_golfer, first_holes, golfer_set


def test_golfers_are_compared_and_rerated_as_by_the_commands(owner, quickplay):
    qp.sample("course", "golfers.csv", rounds=400, seed=1, out="played.csv")
    golfers = qp.load_golfers("golfers.csv")
    first, second = sorted(golfers.names, key=lambda name: -golfers[name].qp)[:2]
    owner.open("/golfer", golfers="./golfers.csv", golfer=first).do("/golfers/rate", qp="0")
    owner.open("/golfers", golfers="./golfers.csv").do("/golfers/settings", course="./course", against="./played.csv")
    cards = ("--course", "course", "--golfers", "golfers.csv")
    rows = quickplay.json("compare", *cards, "--against", "played.csv")["golfers"]
    line = "{golfer} {qp} {mean:.2f} {gap:+z.2f} {card_gap:+z.2f} {rating_gap:+z.2f} {step_up:+z.3f} {best_qp}"
    for each in rows:
        assert line.format(**each) in owner.part("ranking")
    (pair,) = quickplay.json("compare", *cards, "--golfer", first, "--golfer", second)["pairs"]
    assert f"{first} wins {pair['win']:.1%}" in words(owner.do("/golfers/pair", pair=[first, second])["shown"])
    (misrated,) = (each for each in rows if each["misrated"])
    owner.do("/golfers/best")
    assert qp.load_golfers("golfers.csv")[first].qp == misrated["best_qp"] > 0
    for _ in range(2):
        owner.do("/golfers/undo")
    assert qp.load_golfers("golfers.csv") == golfers


def test_ratings_that_do_not_fit_are_not_given(owner, folder):
    played = qp.sample("course", "golfers.csv", rounds=50, seed=1).to_frame()
    played["h1"] += 9
    played.drop(columns=["total", "to_par"], errors="ignore").to_csv("played.csv", index=False)
    assert "no_rating_fits" in [each.code for each in qp.compare("course", "golfers.csv", against="played.csv").notices]
    owner.open("/golfers", golfers="./golfers.csv").do("/golfers/settings", course="./course", against="./played.csv")
    assert "is nearest, but does not fit" in owner.text and "Give them" not in owner.text
    assert owner.do("/golfers/best")["said"] == "That changes nothing."


def test_club_golfers_play_shipped_courses_and_are_told_what_to_do_on_others(tab, example):
    qp.export("club.csv", golfers=golfer_set(club_golfer()))
    qp.export("example", course=first_holes(example[0], 2))  # the user's own, whatever its name
    tab.open("/golfer", golfers="./club.csv", golfer="Cal Club")
    assert "Handicap 18.4" in tab.text and "Mean round" in tab.text
    tab.open("/golfers", golfers="./club.csv").do("/golfers/settings", course="./example")
    assert "“Design a course”, with ./example as the scorecard and club.csv as golfers" in tab.text
    tab.open("/new-golf").do(
        "/new-golf", course="example", golfers="./club.csv", more_golfers="example", table=["Cal Club", "Tiger Woods"]
    )
    assert "Cal Club" in tab.part("scorecard") and "Tiger Woods" in tab.part("scorecard")
    tab.address = "/course?course=example"
    tab.do("/course/settings", golfers="./club.csv")
    tab.do("/course/edit", column="W", readings="46", cell="12")
    assert str(qp.load_course("my example").hole(1).card.cell(0, 46)) == "12"
