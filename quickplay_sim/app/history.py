"""Undo and redo for cards, kept on disk so that they outlast the app.

A step holds the files that it changed, before and after. It is named by its number and those two versions, so a step
is offered only while the files are exactly as it left them, and a change from elsewhere is never undone.
"""

import gzip
import json
import os
import re
import zlib
from collections.abc import Callable, Mapping
from typing import NamedTuple

from quickplay_sim.app.folder import Folder, version_of
from quickplay_sim.domain.errors import InputError
from quickplay_sim.files.reading.sheets import is_folder, read_bytes
from quickplay_sim.files.writing.files import save_files

MOST_STEPS = 2_000
DONE = "done"
UNDONE = "undone"
_STEP_FILE = re.compile(rf"(\d{{9}})-(\w+)-(\w+)\.({DONE}|{UNDONE})")
Files = Mapping[str, bytes | None]  # A file of None is deleted.


class Change(NamedTuple):
    """What a step did, in the user's words, and the hole that it was on."""

    words: str
    hole: int | None = None
    moves_from: int | None = None  # the number of a hole that it added or removed

    def moved_text(self, way: str) -> str:
        return f"{'Undid' if way == 'undo' else 'Redid'} {self.words}."

    def saved_text(self, copy_name: str | None) -> str:
        return f"Saved {self.words}, in a copy named {copy_name}." if copy_name else f"Saved {self.words}."


class _Step(NamedTuple):
    number: str
    before: str
    after: str
    state: str

    @property
    def file(self) -> str:
        return f"{self.number}-{self.before}-{self.after}.{self.state}"


def _as_text(files: Files) -> dict[str, str | None]:
    return {name: None if data is None else data.decode("latin-1") for name, data in files.items()}


class History:
    def __init__(self, folder: Folder, name: str) -> None:
        self.folder = folder
        self.name = name
        self.store = folder.hidden_path("history", name)

    def moves(self, version: str) -> dict[str, _Step]:
        """Return the step to "undo" and the step to "redo", where there is one."""
        steps = self._steps()
        done = sum(step.state == DONE for step in steps)
        if done and steps[done - 1].before == version:  # It was cut off before it touched the files.
            done -= 1
        moves = {}
        if done and steps[done - 1].after == version:
            moves["undo"] = steps[done - 1]
        if done < len(steps) and steps[done].before == version:
            moves["redo"] = steps[done]
        return moves

    def record(self, change: Change, files: Files) -> str:
        """Write the files as a new step, and return their new version."""
        contents = self.folder.contents(self.name)
        before = version_of(contents)
        after = version_of({**contents, **files})
        if before == after:
            return after
        steps = self._steps()
        kept = [step for step in steps if step.state == DONE]
        if kept and kept[-1].before == before:
            kept.pop()
        for step in set(steps) - set(kept[1 - MOST_STEPS :]):
            (self.store / step.file).unlink()
        number = int(kept[-1].number) + 1 if kept else 1
        step = _Step(f"{number:09d}", before, after, DONE)
        old_files = {name: contents.get(name) for name in files}
        text = json.dumps({"change": change, UNDONE: _as_text(old_files), DONE: _as_text(files)})
        save_files({self.store / step.file: gzip.compress(text.encode(), 3)}, force=True)
        self._write(files)
        return after

    def move(self, version: str, way: str, allow: Callable[[Change], None]) -> Change:
        """Undo or redo a step, unless `allow` refuses it.

        It is marked as done for as long as its files may be, in case the app is cut off.
        """
        moves = self.moves(version)
        if way not in moves:
            raise InputError(f"there is nothing to {way}")
        try:
            record = json.loads(gzip.decompress(read_bytes(self.store / moves[way].file)))
        except (OSError, EOFError, ValueError, zlib.error):
            raise InputError("the record of that step is damaged, so the cards stay as they are") from None
        change = Change(*record["change"])
        allow(change)
        state = UNDONE if way == "undo" else DONE
        if "redo" in moves:
            self._mark(moves["redo"], state)
        self._write({name: None if text is None else text.encode("latin-1") for name, text in record[state].items()})
        if way == "undo":
            self._mark(moves["undo"], UNDONE)
        return change

    def _steps(self) -> list[_Step]:
        names = sorted(os.listdir(self.store)) if is_folder(self.store) else []  # noqa: PTH208
        return [_Step(*match.groups()) for match in map(_STEP_FILE.fullmatch, names) if match]

    def _write(self, files: Files) -> None:
        path = self.folder.path(self.name)
        parent = path if is_folder(path) else path.parent
        save_files({parent / name: data for name, data in files.items()}, force=True)

    def _mark(self, step: _Step, state: str) -> None:
        (self.store / step.file).replace(self.store / step._replace(state=state).file)
