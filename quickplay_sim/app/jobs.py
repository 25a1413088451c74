"""Work that takes a while. It runs on a thread, and stops at its next report of progress if it is cancelled."""

import logging
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from quickplay_sim.app.folder import Folder
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.results import Result
from quickplay_sim.files.confinement import confined_to

MOST_AT_ONCE = 2
MOST_KEPT = 10
Progress = Callable[[int, int], None]


class Link(NamedTuple):
    words: str
    endpoint: str
    query: Mapping[str, object]


class Outcome(NamedTuple):
    """What a finished job says, and where its page leads."""

    said: str
    link: Link
    result: Result | None = None


class _Cancelled(Exception):
    pass


@dataclass
class Job:
    number: int
    title: str
    back: Link
    percent: int = 0
    outcome: Outcome | None = None
    refusal: InputError | None = None
    cancelling: threading.Event = field(default_factory=threading.Event)
    ended: threading.Event = field(default_factory=threading.Event)

    def progress(self, done: int, total: int) -> None:
        if self.cancelling.is_set():
            raise _Cancelled
        self.percent = 100 * done // total

    def run(self, work: Callable[[Progress], Outcome], folder: Folder) -> None:
        try:
            with confined_to(folder.root):
                self.outcome = work(self.progress)
        except _Cancelled:
            pass
        except InputError as error:
            self.refusal = error
        except Exception as error:
            logging.getLogger(__name__).exception(self.title)
            self.refusal = InputError(f"this went wrong through a fault of ours ({error!r}). The terminal has more")
        finally:
            self.ended.set()


class Jobs:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._lock = threading.Lock()
        self._jobs: list[Job] = []

    @property
    def running(self) -> list[Job]:
        return [job for job in self._jobs if not job.ended.is_set()]

    def start(self, title: str, back: Link, work: Callable[[Progress], Outcome]) -> Job:
        with self._lock:
            if len(self.running) >= MOST_AT_ONCE:
                raise InputError(f"{MOST_AT_ONCE} jobs are running already: wait for one, or cancel it")
            job = Job(self._jobs[-1].number + 1 if self._jobs else 1, title, back)
            ended = [each for each in self._jobs if each.ended.is_set()]
            self._jobs = [each for each in self._jobs if each not in ended[:-MOST_KEPT]] + [job]
        threading.Thread(target=job.run, args=(work, self.folder), daemon=True).start()
        return job

    def __getitem__(self, number: int) -> Job:
        for job in self._jobs:
            if job.number == number:
                return job
        raise InputError("that job is no longer kept. Whatever it saved is on the home page")
