"""The choice between the two references that are made from figures by hole."""

from quickplay_sim.checking.references.averages import AveragesReference
from quickplay_sim.checking.references.base import Reference
from quickplay_sim.checking.references.counts import CountsReference
from quickplay_sim.checking.references.unnamed import Recording
from quickplay_sim.domain.records import HoleAverages, HoleScores
from quickplay_sim.scoring.study import Study


def by_hole(study: Study, figures: HoleScores | HoleAverages, recording: Recording) -> Reference:
    if isinstance(figures, HoleScores):
        return CountsReference.of(study, figures, recording)
    return AveragesReference.of(study, figures, recording)
