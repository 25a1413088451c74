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
from quickplay_sim.tables.confinement import require_writable_here
from quickplay_sim.tables.journal import JOURNAL, Journal, undo_while_locked
from quickplay_sim.tables.locks import locked

_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


def unwritable(path: Path, reason: str | None) -> InputError:
    return InputError(Fault(f"cannot be written: {reason}", str(path)))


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
        raise unwritable(path, error.strerror or str(error)) from None


def _write(path: Path, data: bytes | Iterable[bytes]) -> None:
    with path.open("xb") as stream:
        stream.writelines([data] if isinstance(data, bytes) else data)
        stream.flush()
        os.fsync(stream.fileno())


def _write_new(path: Path, data: bytes | Iterable[bytes], spare: Path) -> None:
    _write(spare, data)
    if path.exists():
        shutil.copymode(path, spare)


def _replace_one(path: Path, data: bytes | Iterable[bytes]) -> None:
    real = path.resolve()  # write through links
    spare = real.with_name(f".{secrets.token_hex(4)}.new")
    try:
        _write_new(path, data, spare)
        spare.replace(real)
    finally:
        with contextlib.suppress(OSError):
            spare.unlink()


def _replace_several(folder: Path, files: Mapping[Path, bytes | None]) -> None:
    journal = Journal(secrets.token_hex(4), {path.name: path.exists() for path in files})
    try:
        for path, data in files.items():
            with _naming(path):
                if data is not None:
                    _write_new(path, data, journal.spare(path, "new"))
                if path.exists():
                    shutil.copy2(path, journal.spare(path, "old"))
        _write(folder / JOURNAL, journal.text().encode())
        for path, data in files.items():
            with _naming(path):
                if data is None:
                    path.unlink(missing_ok=True)
                else:
                    journal.spare(path, "new").replace(path.resolve())
        (folder / JOURNAL).unlink()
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


def save_stream(path: Path, chunks: Iterable[bytes], least_bytes: int, *, force: bool) -> None:
    """Write a file that is too large to hold. It takes its name only when it is whole."""
    check_writable([path], force=force)
    with _naming(path), _signals_deferred() as caught:
        path.parent.mkdir(parents=True, exist_ok=True)
        if least_bytes > (free := shutil.disk_usage(path.resolve().parent).free):
            raise unwritable(path, f"it would take over {size_text(least_bytes)}, and the disk has {size_text(free)}")

        def until_signalled() -> Iterator[bytes]:
            for chunk in chunks:
                if caught:
                    raise unwritable(path, "the program was asked to end")
                yield chunk

        _replace_one(path, until_signalled())


def save_files(files: Mapping[Path, bytes | None], *, force: bool) -> list[Path]:
    """Write each file, or remove it for None. A failure or an interrupt leaves them all as they were."""
    check_writable(files, force=force)
    (first, data), *others = files.items()
    with _naming(first):
        first.parent.mkdir(parents=True, exist_ok=True)
        if data is not None and not others:
            with _signals_deferred():
                _replace_one(first, data)
        else:
            with _signals_deferred(), locked(first.parent / JOURNAL):
                undo_while_locked(first.parent)
                _replace_several(first.parent, files)
    return [path for path, data in files.items() if data is not None]
