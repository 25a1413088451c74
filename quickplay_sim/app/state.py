"""All that one running app keeps between requests. The files are the truth, and the rest only saves time."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar, cast

from cachetools import LRUCache
from flask import current_app
from werkzeug.local import LocalProxy

from quickplay_sim.api.course_editor import CourseEditor
from quickplay_sim.api.live_golf import LiveGolf
from quickplay_sim.app.card_store import CourseStore, GolferStore
from quickplay_sim.app.catalog import Catalog
from quickplay_sim.app.folder import Folder, ReadCache
from quickplay_sim.app.jobs import Jobs
from quickplay_sim.files.saved.bets import load_bet, save_bet
from quickplay_sim.files.saved.betting_games import load_betting_game, save_betting_game
from quickplay_sim.files.writing.output import Output
from quickplay_sim.views import books, live_bet, live_golf

G = TypeVar("G")


@dataclass
class SavedGames(Generic[G]):
    """The saved games of one kind. Every change is saved before it is shown."""

    folder: Folder
    load: Callable[[Path], G]
    write: Callable[[G, Output], None]
    about: Callable[[G], str]
    _cache: ReadCache[G] = field(default_factory=lambda: ReadCache(3))

    def open(self, name: str) -> tuple[str, G]:
        """Return the file's version, and its game."""
        version = self.folder.version(name)
        return version, self._cache.get(name, version, lambda: self.load(self.folder.path(name)))

    def begin(self, game: G, path: Path) -> str:
        """Save a new game, and return its name."""
        self._save(game, Output.at(path, force=False))
        return self.folder.name_of(path)

    def change(self, name: str, version: str, step: Callable[[G], G]) -> tuple[G, G]:
        """Take a step in a game whose file is still at this version, and save it. Return the game before and after."""
        with self.folder.locked_at(name, version):
            out = Output.at(self.folder.path(name), force=True)
            before = self.open(name)[1]
            game = step(before)
            self._save(game, out)
            self._cache.keep(name, self.folder.version(name), game)
        return before, game

    def _save(self, game: G, out: Output) -> None:
        """Save the game, and note a line about it for the home page, which cannot wait to open every game."""
        self.write(game, out)
        self.folder.note("game", self.folder.name_of(out.path), about=self.about(game), saved=out.path.stat().st_mtime)


class AppState:
    def __init__(self, root: Path) -> None:
        self.folder = Folder(root)
        self.catalog = Catalog(self.folder)
        self.courses = CourseStore(self.folder)
        self.golfers = GolferStore(self.folder)
        self.jobs = Jobs(self.folder)
        self.golf = SavedGames(
            self.folder, LiveGolf.open, LiveGolf.save, lambda game: live_golf.how_far(game.event, game.season)
        )
        self.betting = SavedGames(self.folder, load_betting_game, save_betting_game, books.how_far)
        self.bets = SavedGames(self.folder, load_bet, save_bet, live_bet.how_far)
        self.solving = threading.RLock()  # A study is for one thread at a time. This lock also guards `editors`.
        self.editors: LRUCache[object, CourseEditor] = LRUCache(3)


# The state of the app that is serving this request. A job runs outside any request, and so cannot use it.
state = cast(AppState, LocalProxy(lambda: current_app.extensions["state"]))
