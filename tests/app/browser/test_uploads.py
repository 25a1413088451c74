"""Every file example in the manual is uploaded through the home page."""

import pytest

from tests.app.screens.test_files import files_in
from tests.test_docs import PAGES

pytestmark = pytest.mark.slow


def test_every_file_in_the_manual_is_shown_and_kept_as_it_is(user, folder):
    for name, data in (file for page in PAGES for file in files_in(page)):
        user.open()
        user.page.locator("#files").set_input_files({"name": name, "mimeType": "text/csv", "buffer": data})
        user.sees("How it is read")
        assert data in [path.read_bytes() for path in folder.rglob("*.csv")]
