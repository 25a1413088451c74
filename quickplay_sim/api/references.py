"""From recorded scores, or none, to a reference. This is the one place that tells the kinds apart."""

from quickplay_sim.api.arguments import long_game
from quickplay_sim.api.reading import Loaded
from quickplay_sim.checking.references.base import Reference
from quickplay_sim.checking.references.by_hole import by_hole
from quickplay_sim.checking.references.exact import ExactReference
from quickplay_sim.checking.references.scorecards import rounds_reference
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.records import Recorded, Scorecards


def reference_of(
    recorded: Recorded | None,
    loaded: Loaded,
    *,
    field_strength: float = 0.0,
    independent: bool = False,
    ruled_out_too: bool = False,
) -> Reference:
    if recorded is not None and not isinstance(recorded, Scorecards):
        return by_hole(loaded.study, recorded, field_strength)
    if field_strength:
        cause = "a field strength is only for counts of hole scores or averages, which name no golfers"
        raise InputError(cause, advice=Advice.GIVE_HOLE_SCORES)
    if recorded is None:
        return ExactReference.of(loaded.study, long_game(), ruled_out_too=ruled_out_too)
    return rounds_reference(loaded.study, recorded, loaded.whole_set, independent=independent)
