"""Writing the files of one folder, all of them or none."""

import contextlib
import itertools
import json
import os
import secrets
import shutil
import signal
import threading
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from pathlib import Path

from humanize import naturalsize

from quickplay_sim.domain.errors import Advice, Fault, InputError, cause_of
from quickplay_sim.files.confinement import require_writable_here
from quickplay_sim.files.journal import JOURNAL, Journal, content_hash, sync_folders, undo_while_locked
from quickplay_sim.files.writing.locks import locked, short_name
from quickplay_sim.files.writing.output import Output

PART = ".quickplay-part"  # ends the name of a file that is not yet whole. It is in plain sight, since it may be large.
_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


def unwritable(path: Path, why: str | None) -> InputError:
    return InputError(Fault(f"cannot be written: {why}", str(path)))


def within_limit(path: Path, data: bytes, limit: int) -> bytes:
    """Return a file's data, or refuse it if it would be too large for us to read back."""
    if len(data) > limit:
        raise unwritable(path, f"it would be over the limit of {limit >> 20:,} MB that we read")
    return data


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
            # On Windows, `tempfile` would take a refusal for a name in use, and try others for hours.
            probe = folder / f".{secrets.token_hex(8)}"
            probe.touch(exist_ok=False)
            probe.unlink()
        except OSError as error:
            raise unwritable(path, error.strerror) from None


@contextlib.contextmanager
def _signals_deferred() -> Iterator[list[int]]:
    """Hold back requests to end the program until the block is over, and yield the list of those that come."""
    caught: list[int] = []
    handlers = {}
    if threading.current_thread() is threading.main_thread():  # no other thread may handle signals
        for number in _ENDING_SIGNALS:
            if signal.getsignal(number) is not None:
                handlers[number] = signal.signal(number, lambda number, _: caught.append(number))
    try:
        yield caught
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in caught:
            signal.raise_signal(number)


@contextlib.contextmanager
def _writing_to(path: Path) -> Iterator[None]:
    """Turn the system's errors into a refusal that names the file."""
    try:
        yield
    except OSError as error:
        raise unwritable(path, cause_of(error)) from None


def _write(path: Path, data: bytes | Iterable[bytes], *, like: Path | None = None) -> None:
    """Write a new file through to the disk, with the permissions of the file that it is `like`."""
    with path.open("xb") as stream:
        stream.writelines([data] if isinstance(data, bytes) else data)
        stream.flush()
        os.fsync(stream.fileno())
    if like and like.exists():
        shutil.copymode(like, path)


def _remove_abandoned_parts(folder: Path) -> None:
    """Remove the parts that killed programs left. One that is still being written is locked."""
    for part in folder.glob(f"*{PART}"):
        with contextlib.suppress(InputError, OSError), locked(part.with_suffix(""), wait=False):
            part.unlink()


def _replace_one(path: Path, data: bytes | Iterable[bytes], seen: Output | None) -> None:
    real = path.resolve()  # write through links
    spare = real.with_name(short_name(real) + PART)
    _remove_abandoned_parts(real.parent)
    try:
        _write(spare, data, like=path)
        if seen:
            seen.require_unchanged([path])
        spare.replace(real)
        sync_folders([real])
    finally:
        with contextlib.suppress(OSError):
            spare.unlink()


def _replace_several(folder: Path, files: Mapping[Path, bytes | None], seen: Output | None) -> None:
    """Replace files under a journal. All that undoing needs is on the disk before the first file is touched."""
    hashes = {path.name: content_hash(data) for path, data in files.items()}
    journal = Journal(secrets.token_hex(4), {path.name: path.exists() for path in files}, hashes)
    _remove_abandoned_parts(folder)
    try:
        for path, data in files.items():
            with _writing_to(path):
                if data is not None:
                    _write(journal.spare(path, "new"), data, like=path)
                if path.exists():
                    _write(journal.spare(path, "old"), path.read_bytes(), like=path)
        sync_folders(files)
        _write(folder / JOURNAL, json.dumps(asdict(journal)).encode())
        sync_folders([folder / JOURNAL])
        if seen:
            seen.require_unchanged(files)
        for path in files:
            with _writing_to(path):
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
    """Copy a file to a name that no reader takes for a table, unless it has such a copy already. Return the copy."""
    with _writing_to(path):
        data = path.read_bytes()
        for number in itertools.count():
            copy = path.with_name(f"{path.name}.bak{number or ''}")
            if not os.path.lexists(copy):
                _write(copy, data, like=path)
                break
            if copy.is_file() and not copy.is_symlink() and copy.read_bytes() == data:
                break
    return copy


def _until_signalled(chunks: Iterable[bytes], caught: list[int], path: Path) -> Iterator[bytes]:
    for chunk in chunks:
        if caught:
            raise unwritable(path, "the program was asked to end")
        yield chunk


def save_stream(out: Output, chunks: Iterable[bytes], least_bytes: int) -> None:
    """Write a file that is too large to hold. It takes its name only when it is whole."""
    path = out.path
    check_writable([path], force=out.force)
    with _writing_to(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        folder = path.resolve().parent
        _remove_abandoned_parts(folder)
        free = shutil.disk_usage(folder).free
        if least_bytes > free:
            cause = f"it would take over {naturalsize(least_bytes)}, and the disk has {naturalsize(free)}"
            raise unwritable(path, cause)
        with _signals_deferred() as caught, locked(path):
            _replace_one(path, _until_signalled(chunks, caught, path), out)


def save_files(files: Mapping[Path, bytes | None], *, force: bool, seen: Output | None = None) -> list[Path]:
    """Write each file, or remove it for None. A failure or an interrupt leaves them all as they were.

    Nothing is written if a file has changed since it was `seen`. Return the files that were written.
    """
    (first, data), *others = files.items()
    check_writable(files, force=force)
    with _writing_to(first), _signals_deferred():
        first.parent.mkdir(parents=True, exist_ok=True)
        if data is not None and not others:
            with locked(first):
                _replace_one(first, data, seen)
        else:
            with locked(first.parent / JOURNAL):
                undo_while_locked(first.parent)
                _replace_several(first.parent, files, seen)
    return [path for path, data in files.items() if data is not None]
