"""Take the README's picture of the app. It needs the test extra, and Chromium on the PATH."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

PICTURE = Path(__file__).parent.parent / "docs" / "app.png"


def take(address: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 860})
        page.goto(f"{address}course?course=sawgrass&hole=17")
        page.locator("#cell-I-14").focus()
        page.keyboard.type("4A\n")
        page.get_by_role("button", name="Accept these edits").wait_for()
        page.locator("#status p").wait_for(state="hidden")
        page.screenshot(path=PICTURE)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "quickplay_sim", "app", "--folder", folder, "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as app:
            try:
                take(app.stdout.readline().strip())
            finally:
                app.terminate()


if __name__ == "__main__":
    main()
