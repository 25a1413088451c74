"""Someone who uses the app in a browser, presses everything twice, and goes Back to each form that led elsewhere."""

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
WATCH = """
    window.filledIn = () => [...document.querySelectorAll("form :is(input, select, textarea):not([type=hidden])")]
        .map((each) => [each.name, each.value, each.checked, each.closest("details")?.open]);
    addEventListener("submit", ({target}) => {
        const isGone = /(remove|file.join)$/.test(target.getAttribute("action"));
        window.sent = isGone ? null : {entry: navigation.currentEntry.index, fields: filledIn()};
    }, true);
"""
LEFT_FORM = """() => {
    const {sent} = window;
    window.sent = null;
    return sent?.entry === navigation.currentEntry.index - 1 ? sent.fields : null;
}"""
CHANGE_EVERY_FIELD = """() => {
    document.querySelectorAll("[data-another]").forEach((each) => each.click());
    document.querySelectorAll("details").forEach((each) => (each.open = true));
    for (const field of document.querySelectorAll("form :is(input, select, textarea)")) {
        if (field.matches("[type=hidden], [type=file], [data-refresh]")) continue;
        if (field.matches("select")) field.selectedIndex = field.length - 1;
        else if (field.matches("[type=checkbox], [type=radio]")) field.checked = !field.checked;
        else field.value += "7";
    }
    return filledIn();
}"""
expect.set_options(timeout=PATIENCE)


class User:
    def __init__(self, page, address):
        self.page = page
        self.address = address
        self.held_path = None
        self.posts = []
        page.add_init_script(WATCH)
        page.on("request", lambda request: request.method == "POST" and self.posts.append(request.url))

    def open(self, path=""):
        self.page.goto(self.address + path)

    def settle(self):
        if self.held_path is None:
            expect(self.page.locator("[data-busy], [aria-busy]")).to_have_count(0)

    def settle_job(self):
        expect(self.page.locator("[data-poll]")).to_have_count(0)
        assert self.page.locator("#job .refusal").all_inner_texts() == []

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
        self.page.evaluate("window.sent = null")

    def click(self, name, role="button"):
        self.press(self.page.get_by_role(role, name=name, exact=True))

    def press(self, control):
        """Double-click a control. The second press comes both before the app's answer and after it."""
        counts_presses = control.evaluate("(it) => !it.matches('a, summary, button:not([data-one-more], th *)')")
        earlier = len(self.posts)
        control.click()
        if not counts_presses:
            for _ in range(2):
                self.page.mouse.down(click_count=2)
                self.page.mouse.up(click_count=2)
                self.settle()
        self.page.mouse.move(0, 0)
        self.settle()
        if self.held_path is None:
            posts = self.posts[earlier:]
            assert len(posts) == len(set(posts))
        self._check_the_form_left()

    def _check_the_form_left(self):
        if self.held_path is None and (fields := self.page.evaluate(LEFT_FORM)):
            self._travel("back")
            assert self.page.evaluate("filledIn()") == fields
            self._travel("forward")

    def _travel(self, way):
        self.page.evaluate(
            "(way) => new Promise((done) => { addEventListener('opened', done, true); history[way](); })", way
        )
        self.settle()

    def leaves_and_comes_back(self):
        """Change every field of the page's forms, go elsewhere, and check that Back shows them all."""
        self.settle()
        fields = self.page.evaluate(CHANGE_EVERY_FIELD)
        elsewhere = "Home" if "/new-betting" in self.page.url else "Betting"
        self.page.locator("header").get_by_role("link", name=elsewhere, exact=True).dispatch_event("click")
        self.settle()
        self._travel("back")
        assert self.page.evaluate("filledIn()") == fields

    def keys(self, *keys):
        """Press each key, and type anything that is not a key's name."""
        for key in keys:
            if key[0].isupper() and len(key) > 2 and " " not in key:
                self.page.keyboard.press(key)
            else:
                self.page.keyboard.type(key)
        self.settle()
        self._check_the_form_left()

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
