"""Making changes to files last, and wording the system's refusals."""

import contextlib
import os
from collections.abc import Iterable
from pathlib import Path


def sync_folders(paths: Iterable[Path]) -> None:
    """Make these files' names outlast a power cut. Windows cannot open a folder, and has no need to."""
    for folder in {path.resolve().parent for path in paths}:
        with contextlib.suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


def cause_of(error: OSError) -> str:
    """Return the system's reason. Windows refuses a file that a spreadsheet has open as if it were forbidden."""
    cause = error.strerror or str(error)
    if isinstance(error, PermissionError):
        return f"{cause.removesuffix('.')}. If it is open in Excel or another program, close it and try again"
    return cause
