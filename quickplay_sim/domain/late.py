"""The one way from the core to the edges.

A value finds its view only when it is shown, as a pandas frame finds its plotting backend. So the core holds no
wording, and loads no library that only a view needs.
"""

from importlib import import_module
from types import ModuleType


def view(name: str) -> ModuleType:
    return import_module(f"quickplay_sim.views.{name}")
