"""Undo and redo for cards, kept on disk so that they outlast the app.

A step holds the files that it changed, before and after. It is named by its number and those two versions, so a step
is offered only while the files are exactly as it left them, and a change from elsewhere is never undone.
"""

import gzip
import json
import os
import re
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from quickplay_sim.app.folder import Folder, version_of
from quickplay_sim.domain.errors import InputError
from quickplay_sim.files.reading.sheets import is_folder, read_bytes
from quickplay_sim.files.writing.files import save_files

MOST_STEPS = 2_000
DONE, UNDONE = "done", "undone"
_NAME = re.compile(rf"(\d{{9}})-(\w+)-(\w+)\.({DONE}|{UNDONE})")
Files = Mapping[str, bytes | None]


class Change(NamedTuple):
    """A step, as the user knows it."""

    words: str
    hole: int | None = None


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
        self.folder, self.name, self.store = folder, name, folder.hidden("history", name)

    def _steps(self) -> list[_Step]:
        names = sorted(os.listdir(self.store)) if is_folder(self.store) else []  # noqa: PTH208
        return [_Step(*match.groups()) for match in map(_NAME.fullmatch, names) if match]

    def neighbours(self, version: str) -> tuple[_Step | None, _Step | None]:
        """The steps to undo and to redo. One that was cut off before it touched the files counts as undone."""
        steps = self._steps()
        done = sum(step.state == DONE for step in steps)
        if done and steps[done - 1].before == version:
            done -= 1
        back = steps[done - 1] if done and steps[done - 1].after == version else None
        return back, steps[done] if done < len(steps) and steps[done].before == version else None

    def _write(self, files: Files) -> None:
        path = self.folder.path(self.name)
        place: Path = path if is_folder(path) else path.parent
        save_files({place / name: data for name, data in files.items()}, force=True)

    def record(self, change: Change, files: Files) -> str:
        """Write the files, and give their new version."""
        contents = self.folder.contents(self.name)
        before, after = version_of(contents), version_of({**contents, **files})
        if before == after:
            return after
        steps = self._steps()
        kept = [step for step in steps if step.state == DONE]
        if kept and kept[-1].before == before:
            kept.pop()
        for step in set(steps) - set(kept[1 - MOST_STEPS :]):
            (self.store / step.file).unlink()
        new = _Step(f"{int(kept[-1].number) + 1 if kept else 1:09d}", before, after, DONE)
        was = {name: contents.get(name) for name in files}
        text = json.dumps({"change": change, UNDONE: _as_text(was), DONE: _as_text(files)})
        save_files({self.store / new.file: gzip.compress(text.encode(), 3)}, force=True)
        self._write(files)
        return after

    def move(self, version: str, to: str) -> Change:
        """`to` is the state that the step will be in."""
        back, on = self.neighbours(version)
        step = back if to == UNDONE else on
        if step is None:
            raise InputError(f"there is nothing to {'undo' if to == UNDONE else 'redo'}")
        try:
            content = json.loads(gzip.decompress(read_bytes(self.store / step.file)))
        except (OSError, EOFError, ValueError, zlib.error):
            raise InputError("the record of that step is damaged, so the cards stay as they are") from None
        if on and to == UNDONE:
            self._mark(on, UNDONE)
        if to == DONE:
            self._mark(step, DONE)
        self._write({name: None if text is None else text.encode("latin-1") for name, text in content[to].items()})
        if to == UNDONE:
            self._mark(step, UNDONE)
        return Change(*content["change"])

    def _mark(self, step: _Step, state: str) -> None:
        (self.store / step.file).replace(self.store / step._replace(state=state).file)
