"""Someone who uses the app in a browser."""

import contextlib

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 380, "height": 800}
# A phone shows nothing that a desktop does not, so only these rules of axe can find something new there.
LAYOUT_RULES = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]
PATIENCE = 60_000  # milliseconds, for a busy machine
PASTE = """(cell, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    cell.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
}"""
expect.set_options(timeout=PATIENCE)


class User:
    def __init__(self, page, address):
        self.page = page
        self.address = address
        self.held_path = None

    def open(self, path=""):
        self.page.goto(self.address + path)

    def settle(self):
        if self.held_path is None:
            expect(self.page.locator("[data-busy], [aria-busy]")).to_have_count(0)

    @contextlib.contextmanager
    def ahead_of(self, path):
        """Hold back the app's answers at this path, while the user carries on without waiting."""
        held = []

        def is_there(url):
            return url.partition("?")[0] == self.address + path

        self.held_path = path
        self.page.route(is_there, lambda route: held.append(route) if self.held_path == path else route.continue_())
        with self.page.expect_request(lambda request: is_there(request.url)):
            yield
        self.held_path = None
        for route in held:
            route.continue_()
        self.settle()

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).click()
        self.settle()

    def keys(self, *keys):
        """Press each key, and type anything that is not a key's name."""
        for key in keys:
            if key[0].isupper() and len(key) > 2 and " " not in key:
                self.page.keyboard.press(key)
            else:
                self.page.keyboard.type(key)
        self.settle()

    def sees(self, text, where="main"):
        expect(self.page.locator(where)).to_contain_text(text)

    def looks(self):
        """Check that the page fits and is accessible, at both widths."""
        self.settle()
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        for size, options in ((PHONE, {"runOnly": LAYOUT_RULES}), (DESKTOP, {})):
            self.page.set_viewport_size(size)
            assert self.page.evaluate("document.documentElement.scrollWidth") <= size["width"]
            options["resultTypes"] = ["violations"]
            found = self.page.evaluate("async (options) => (await axe.run(options)).violations", options)
            serious = [each for each in found if each["impact"] in ("serious", "critical")]
            assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
