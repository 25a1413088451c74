"""Cards from typed handicaps."""

import quickplay_sim as qp


def test_the_cards_are_the_commands(tab, folder):
    tab.open("/handicaps")
    reply = tab.client.post("/handicaps", data={"golfer": ["Ann", "", "Zoë"], "handicap": ["+2", "", "18.4"]}).json
    assert "my+golfers.csv" in reply["go"]
    (folder / "list.csv").write_text("golfer,handicap\nAnn,+2\nZoë,18.4\n", encoding="utf-8")
    assert qp.load_golfers("my golfers.csv").cards == qp.build_golfers("list.csv").cards.cards


def test_a_slip_is_refused_at_its_field(tab, folder):
    for golfers, handicaps, field in (
        ([""], [""], ["golfer", 0]),
        (["Ann", "ann"], ["4", "5"], ["golfer", 1]),
        (["Ann", ""], ["4", "5"], ["golfer", 1]),
        (["Ann", "Bob"], ["4", ""], ["handicap", 1]),
        (["Ann", "Bob"], ["4", "99"], ["handicap", 1]),
    ):
        assert tab.send("/handicaps", golfer=golfers, handicap=handicaps)["field"] == field
    assert not list(folder.glob("*.csv"))
