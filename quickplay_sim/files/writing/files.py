"""Writing files of one folder, all of them or none."""

import contextlib
import itertools
import os
import secrets
import shutil
import signal
import threading
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from quickplay_sim.domain.errors import Advice, Fault, InputError
from quickplay_sim.domain.text import size_text
from quickplay_sim.files.confinement import require_writable_here
from quickplay_sim.files.disk import reason, sync_folders
from quickplay_sim.files.journal import JOURNAL, Journal, content_mark, undo_while_locked
from quickplay_sim.files.writing.locks import locked, short_name
from quickplay_sim.files.writing.output import Output

PART = ".quickplay-part"  # ends the name of a file that is not yet whole. It is in plain sight, since it may be large.
_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


def unwritable(path: Path, why: str | None) -> InputError:
    return InputError(Fault(f"cannot be written: {why}", str(path)))


def _try_writing_in(folder: Path) -> None:
    """Not with `tempfile`, which on Windows takes a refusal for a name in use, and tries others for hours."""
    probe = folder / f".{secrets.token_hex(8)}"
    probe.touch(exist_ok=False)
    probe.unlink()


def check_writable(paths: Iterable[Path], *, force: bool) -> None:
    """Refuse, before any work is done, what could not or must not be written."""
    for path in paths:
        require_writable_here(path)
        try:
            if path.is_dir():
                raise unwritable(path, "it is a folder")
            if path.exists() and not force:
                raise InputError(Fault("already exists", str(path)), advice=Advice.FORCE)
            if path.exists() and not path.is_file():
                raise unwritable(path, "it is a device or a pipe, and not a file")
            folder = next(parent for parent in path.absolute().parents if parent.exists())
            if not folder.is_dir():
                raise unwritable(path, f"{folder} is not a folder")
            _try_writing_in(folder)
        except OSError as error:
            raise unwritable(path, error.strerror) from None


@contextlib.contextmanager
def _signals_deferred() -> Iterator[list[int]]:
    """A request to end the program is listed, and waits until the block is over. Only the main thread can do so."""
    caught: list[int] = []
    in_main = threading.current_thread() is threading.main_thread()
    before = {number: handler for number in _ENDING_SIGNALS if (handler := signal.getsignal(number)) is not None}
    for number in before if in_main else ():
        signal.signal(number, lambda number, _: caught.append(number))
    try:
        yield caught
    finally:
        for number, handler in before.items() if in_main else ():
            signal.signal(number, handler)
        for number in caught:
            signal.raise_signal(number)


@contextlib.contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise unwritable(path, reason(error)) from None


def _write(path: Path, data: bytes | Iterable[bytes]) -> None:
    with path.open("xb") as stream:
        stream.writelines([data] if isinstance(data, bytes) else data)
        stream.flush()
        os.fsync(stream.fileno())


def _write_new(path: Path, data: bytes | Iterable[bytes], spare: Path) -> None:
    _write(spare, data)
    if path.exists():
        shutil.copymode(path, spare)


def _sweep(folder: Path) -> None:
    """Remove the parts that killed programs left. One that is still being written is locked."""
    for part in folder.glob(f"*{PART}"):
        with contextlib.suppress(InputError, OSError), locked(part.with_suffix(""), wait=False):
            part.unlink()


def _replace_one(path: Path, data: bytes | Iterable[bytes], seen: Output | None) -> None:
    real = path.resolve()  # write through links
    spare = real.with_name(short_name(real) + PART)
    _sweep(real.parent)
    try:
        _write_new(path, data, spare)
        if seen:
            seen.require_unchanged([path])
        spare.replace(real)
        sync_folders([real])
    finally:
        with contextlib.suppress(OSError):
            spare.unlink()


def _replace_several(folder: Path, files: Mapping[Path, bytes | None], seen: Output | None) -> None:
    """Everything that undoing needs is on the disk before the first file is touched."""
    marks = {path.name: content_mark(data) for path, data in files.items()}
    journal = Journal(secrets.token_hex(4), {path.name: path.exists() for path in files}, marks)
    _sweep(folder)
    try:
        for path, data in files.items():
            with _naming(path):
                if data is not None:
                    _write_new(path, data, journal.spare(path, "new"))
                if path.exists():
                    _write_new(path, path.read_bytes(), journal.spare(path, "old"))
        sync_folders(files)
        _write(folder / JOURNAL, journal.text().encode())
        sync_folders([folder / JOURNAL])
        if seen:
            seen.require_unchanged(files)
        for path in files:
            with _naming(path):
                journal.finish(path)
        sync_folders(files)
        (folder / JOURNAL).unlink()
        sync_folders([folder / JOURNAL])
    except BaseException:
        with contextlib.suppress(OSError):  # the journal then stays, for the next reader to undo
            undo_while_locked(folder)
        raise
    finally:
        if not os.path.lexists(folder / JOURNAL):
            journal.remove_spares(folder)


def keep_a_copy(path: Path) -> Path:
    """Under a name that is free, and that no reader takes for a table."""
    names = (path.with_name(f"{path.name}.bak{number or ''}") for number in itertools.count())
    copy = next(name for name in names if not os.path.lexists(name))
    with _naming(copy):
        _write(copy, path.read_bytes())
    return copy


def save_stream(out: Output, chunks: Iterable[bytes], least_bytes: int) -> None:
    """Write a file that is too large to hold. It takes its name only when it is whole."""
    path = out.path
    check_writable([path], force=out.force)
    with _naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        _sweep(path.resolve().parent)
        if least_bytes > (free := shutil.disk_usage(path.resolve().parent).free):
            raise unwritable(path, f"it would take over {size_text(least_bytes)}, and the disk has {size_text(free)}")

    with _naming(path), _signals_deferred() as caught, locked(path):

        def until_signalled() -> Iterator[bytes]:
            for chunk in chunks:
                if caught:
                    raise unwritable(path, "the program was asked to end")
                yield chunk

        _replace_one(path, until_signalled(), out)


def save_files(files: Mapping[Path, bytes | None], *, force: bool, seen: Output | None = None) -> list[Path]:
    """Write each file, or remove it for None. A failure or an interrupt leaves them all as they were.

    They must still be as they were `seen`.
    """
    (first, data), *others = files.items()
    check_writable(files, force=force)
    with _naming(first):
        first.parent.mkdir(parents=True, exist_ok=True)
        if data is not None and not others:
            with _signals_deferred(), locked(first):
                _replace_one(first, data, seen)
        else:
            with _signals_deferred(), locked(first.parent / JOURNAL):
                undo_while_locked(first.parent)
                _replace_several(first.parent, files, seen)
    return [path for path, data in files.items() if data is not None]
