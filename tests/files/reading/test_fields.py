"""Lists of who plays."""

from pathlib import Path

import pytest

from quickplay_sim.files.reading.fields import read_entrants
from quickplay_sim.files.reading.log import Log
from tests.files.reading.helpers import (
    written,
)

pytestmark = pytest.mark.usefixtures("scratch")


def test_a_bare_list_keeps_its_line_numbers_and_its_commas():
    entrants = read_entrants(Path(written("Ann\n\nLee, Bob\n")), Log())
    assert [(each.name, each.row.number) for each in entrants] == [("Ann", 1), ("Lee, Bob", 3)]
