"""All that one running app keeps between requests. The files are the truth, and the rest only saves time."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from flask import current_app

from quickplay_sim.api.course_editor import CourseEditor
from quickplay_sim.api.live_golf import LiveGolf
from quickplay_sim.app.card_store import CardStore
from quickplay_sim.app.catalog import Catalog
from quickplay_sim.app.folder import Folder
from quickplay_sim.app.jobs import Jobs
from quickplay_sim.app.recent import Recent
from quickplay_sim.files.saved.betting_games import load_betting_game, save_betting_game
from quickplay_sim.files.writing.output import Output
from quickplay_sim.views import books
from quickplay_sim.views import live_golf as at_the_table

G = TypeVar("G")


class SavedGames(Generic[G]):
    """Of one kind. Every change is saved before it is shown."""

    def __init__(
        self, folder: Folder, load: Callable[[Path], G], save: Callable[..., None], about: Callable[[G], str]
    ) -> None:
        self.folder, self._load, self._write, self._about = folder, load, save, about
        self._known: Recent[tuple[str, G]] = Recent(3)

    def open(self, name: str) -> tuple[str, G]:
        """Its version, and the game."""
        path, version, known = self.folder.path(name), self.folder.version(name), self._known.get(name)
        return known if known and known[0] == version else self._known.keep(name, (version, self._load(path)))

    def _save(self, game: G, out: Output) -> None:
        """With a line for the home page, which cannot wait to open every game."""
        self._write(game, out)
        path = out.path
        self.folder.note("game", self.folder.name_of(path), about=self._about(game), saved=path.stat().st_mtime)

    def begin(self, game: G, path: Path) -> str:
        self._save(game, Output.at(path, force=False))
        return self.folder.name_of(path)

    def change(self, name: str, seen: str, step: Callable[[G], G]) -> G:
        with self.folder.unchanged(name, seen):
            out = Output.at(self.folder.path(name), force=True)
            game = step(self.open(name)[1])
            self._save(game, out)
            return self._known.keep(name, (self.folder.version(name), game))[1]


class AppState:
    def __init__(self, root: Path) -> None:
        self.folder = folder = Folder(root)
        self.catalog, self.shelf, self.jobs = Catalog(folder), CardStore(folder), Jobs(folder)
        self.golf = SavedGames(
            folder, LiveGolf.open, LiveGolf.save, lambda game: at_the_table.how_far(game.event, game.season)
        )
        self.betting = SavedGames(folder, load_betting_game, save_betting_game, books.how_far)
        self.benches: Recent[CourseEditor] = Recent(3)
        self.solving = threading.RLock()  # a study is for one thread at a time


def desk() -> AppState:
    return current_app.extensions["desk"]
