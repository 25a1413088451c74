"""The reference that a user's `against` argument names. This is the one place that tells the kinds apart."""

from typing import NamedTuple

from quickplay_sim.api.arguments import field_strength_of, shots_game
from quickplay_sim.api.reading import Loaded, Reading
from quickplay_sim.checking.references.base import Reference
from quickplay_sim.checking.references.by_hole import Recording, by_hole
from quickplay_sim.checking.references.exact import ExactReference
from quickplay_sim.checking.references.rounds import rounds_reference
from quickplay_sim.domain import given
from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.errors import Advice, InputError, raise_any
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.records import HoleAverages, HoleScores, Scorecards
from quickplay_sim.domain.text import grouped, listed
from quickplay_sim.files.sources import TableLike
from quickplay_sim.scoring.study import Study


def _require_one_meaning(scorecards: Scorecards, golfers: Golfers) -> None:
    """Refuse rounds under a name that two golfers share, which would otherwise be left out as nobody's."""
    by_name = grouped(scorecards.rounds, lambda card: card.golfer)
    doubts = ((golfers.namesakes.doubt(name), cards[0]) for name, cards in by_name.items())
    raise_any([scorecards.origin.card_fault(doubt, card) for doubt, card in doubts if doubt])


class Against(NamedTuple):
    """Quick Play is compared with these scores, or with the shot-by-shot game if there are none."""

    scores: TableLike | None = None
    recording: Recording = Recording()
    asks_for_shots: bool = False  # even for cards that we did not build

    @classmethod
    def of(cls, against: TableLike | None, field_strength: float = 0.0, independent: bool = False) -> "Against":
        recording = Recording(field_strength_of(field_strength), given.truth("independent", independent))
        if isinstance(against, str) and against == GameName.SHOTS:
            return cls(None, recording, asks_for_shots=True)
        return cls(against, recording)

    @property
    def has_scores(self) -> bool:
        return self.scores is not None

    def can_judge(self, study: Study) -> bool:
        """Return whether there is a reference for the study's cards, or the user has asked for one."""
        if self.has_scores or self.asks_for_shots or study.course.has_shots:
            return True
        return study.golfers.marked and shots_game().can_play(study.course, study.golfers)

    def reference(
        self, reading: Reading, loaded: Loaded, *, needs_holes: str = "", last: bool = True, ruled_out_too: bool = False
    ) -> Reference:
        """Read or solve the reference. `needs_holes` is the reason to refuse round totals, if they will not do."""
        study = loaded.study
        recorded = reading.recorded(self.scores, loaded.use, last=last)
        if isinstance(recorded, HoleScores | HoleAverages):
            return by_hole(study, recorded, self.recording)
        if self.recording.field_strength:
            cause = "a field strength is only for counts of hole scores or averages, which name no golfers"
            raise InputError(cause, advice=Advice.GIVE_HOLE_SCORES)
        if recorded is not None:
            _require_one_meaning(recorded, loaded.whole_set)
            if needs_holes:
                recorded.require_holes(needs_holes)
            return rounds_reference(study, recorded, loaded.whole_set, independent=self.recording.independent)
        club = [card.name for card in study.golfers if card.is_club_card]
        if club and not study.course.has_shots:
            cause = (
                "our shot-by-shot game takes only golfers of about tour standard, so it is no reference for "
                f"{listed(club, 3)}"
            )
            raise InputError(cause, advice=Advice.GIVE_THEIR_SCORES)
        shots_game().require_playable(study.course, study.golfers)
        if not self.can_judge(study):
            cause = (
                f"{study.golfers.name} has cards that this project did not build, and our shot-by-shot game says "
                "nothing about those"
            )
            raise InputError(cause, advice=Advice.NAME_A_REFERENCE)
        if self.recording.independent:
            reading.log.add_notice(Code.ARGUMENT_NOT_USED, name="independent", why="no scores are given")
        return ExactReference.of(study, shots_game(), ruled_out_too=ruled_out_too)
