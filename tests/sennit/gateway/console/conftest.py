"""Chromium, and a page of the console that fails its test if it errs or reaches elsewhere."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "sennit-ci"
AXE = CACHE / "axe" / "node_modules" / "axe-core" / "axe.min.js"
QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"]
PATIENCE_MS = 60_000
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
BROKEN_WORDS = """boxes => boxes.map(box => box.lastChild ?? box).filter(text => {
  const range = new Range();
  range.selectNodeContents(text);
  return /^\\w+$/.test(text.data ?? "") && range.getClientRects().length > 1;
}).map(text => text.data)"""


class Console:
    def __init__(self, page, url):
        self.page, self.url, self.faults = page, url, []
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._heard)
        page.on("request", self._sent)
        self.box = page.locator("textarea")
        self.turn = page.locator(".turn").last

    def open(self, fragment=""):
        self.page.goto(self.url + fragment)

    def visit(self, name):
        self.page.get_by_label("Pages").get_by_role("link", name=name).click()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def ask(self, text, agent=None):
        if agent:
            self.page.get_by_label("Agent", exact=True).select_option(agent)
        self.box.fill(text)
        # Enter does nothing until the last answer has ended, which is after its last word.
        expect(self.button("Send")).to_be_enabled()
        self.box.press("Enter")

    def download(self, name):
        with self.page.expect_download() as started:
            self.button(name).click()
        return started.value.path().read_bytes()

    def check_screen(self):
        """No fault that axe finds, in light at a desk or in dark on a phone, and no overflow."""
        assert AXE.exists(), "These tests need axe-core; .ci/browser installs it."
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        for scheme, size in ("dark", PHONE), ("light", DESKTOP):
            self.page.emulate_media(color_scheme=scheme)
            self.page.set_viewport_size(size)
            expect(self.page.locator("html")).to_have_attribute("data-theme", scheme)
            found = self.page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")
            faults = [(v["id"], n["html"]) for v in found["violations"] for n in v["nodes"]]
            assert faults == [], scheme
            for frame in self.page.locator("html, main, .scroll").all():
                assert frame.evaluate("box => box.scrollWidth <= box.clientWidth"), scheme
            assert self.page.locator(".badge").evaluate_all(BROKEN_WORDS) == [], scheme

    def _heard(self, message):
        # A refused request is a test's own doing. A breach of the content policy is not.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.faults.append(message.text)

    def _sent(self, request):
        if not request.url.startswith((self.url.rstrip("/"), "blob:")):
            self.faults.append(f"It asked for {request.url}")


# For a module, since Playwright holds the thread's event loop, which async tests need.
@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium")
    assert program, "These tests need chromium on the PATH; .ci/browser installs it."
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        flags = ["--no-first-run", *(f"--disable-{each}" for each in QUIET)]
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def console(browser, address):
    with browser.new_context(viewport=DESKTOP, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        console = Console(context.new_page(), address)
        yield console
        assert console.faults == []
