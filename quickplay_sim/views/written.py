"""The files that a call wrote."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from quickplay_sim.domain.results import Written
from quickplay_sim.views.blocks import Block
from quickplay_sim.views.results import named
from quickplay_sim.views.terms import Terms

FILES_NAMED = 6


def wrote(files: Sequence[Path]) -> str:
    if len(files) > FILES_NAMED:
        return f"Wrote {files[0]} and {len(files) - 1} files beside it."
    return f"Wrote {', '.join(map(str, files))}." if files else ""


def about(result: Written) -> dict[str, Any]:
    return named(result.inputs) | result.details


def data(result: Written) -> dict[str, Any]:
    return {"files": result.files}


def frame(result: Written) -> pd.DataFrame:
    return pd.DataFrame({"file": list(map(str, result.files))})


def blocks(result: Written, terms: Terms) -> list[Block]:
    return [wrote(result.files)]
