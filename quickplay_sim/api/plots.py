"""The plots, under their public name."""

from quickplay_sim.views.plots import *  # noqa: F403
from quickplay_sim.views.plots import __all__ as __all__
from quickplay_sim.views.plots import __dir__ as __dir__
