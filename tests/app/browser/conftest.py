"""Chromium, with no console error and no outside request."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.app.browser.user import DESKTOP, PATIENCE, User


@pytest.fixture
def folder(app):
    return app.folder


@pytest.fixture(scope="package")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
        yield chromium
        chromium.close()


@pytest.fixture
def user(browser, app):
    page = browser.new_page(viewport=DESKTOP)
    page.set_default_timeout(PATIENCE)
    trouble = []
    requests = []
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: requests.append(request.url))
    yield User(page, app.address)
    page.close()
    assert trouble == []
    assert [url for url in requests if not url.startswith((app.address, "blob:", "data:"))] == []
