"""Which names may be the same golfer's."""

from quickplay_sim.domain.names import could_be


def test_names_get_no_far_fetched_suggestion(quickplay):
    assert quickplay.refuses("score", "--golfer", "Jon Rahm").endswith(
        "No name is close to it. --golfers field-2024 has a card of that name.\n"
    )
    assert "Nearest" not in quickplay.refuses("score", "--course", "portrush")
    assert "Nearest: augusta." in quickplay.refuses("score", "--course", "agusta")
    names = ["Cam Davis", "Tom Kim", "Davis Love III"]
    assert [could_be(name, names) for name in ("Cameron Davis", "DAVIS, C.", "Ann Davis", "Love")] == [
        ["Cam Davis"],
        ["Cam Davis"],
        [],
        ["Davis Love III"],
    ]
