import re
import zipfile
from pathlib import Path


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def edit_part(path, part, pattern, new):
    """Change the XML inside a workbook."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts[part], changes = re.subn(pattern.encode(), new.encode(), parts[part])
    assert changes
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
