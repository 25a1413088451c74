"""What the system promises about files, and what it says when it refuses."""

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


def reason(error: OSError) -> str:
    """On Windows, a file that a spreadsheet has open is refused as if it were forbidden."""
    said = error.strerror or str(error)
    if isinstance(error, PermissionError):
        return f"{said.removesuffix('.')}. If it is open in Excel or another program, close it and try again"
    return said
