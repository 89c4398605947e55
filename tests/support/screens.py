"""Laptops and phones, each with its own cookies, and each watched for errors."""

import re
from contextlib import suppress

from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.test import Client
from playwright.sync_api import Error, expect

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
PATIENCE_MS = 30_000
REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (e) => console.error(`CSP: ${e.violatedDirective} ${e.blockedURI}`))
"""


class Screens:
    def __init__(self, browser, url):
        self.browser = browser
        self.url = url
        self.errors = []
        self._allowed = []
        self._contexts = []

    def laptop(self, user=None, **options):
        """A page in a new browser context. `goto` takes paths. Options go to Playwright's `new_context`."""
        return self._open(user, LAPTOP | options)

    def phone(self, user=None, **options):
        return self._open(user, PHONE | options)

    def allow(self, pattern):
        """Expect console errors that match: "status of 422" for a refused form, "net::ERR_" for a dead server."""
        self._allowed.append(pattern)

    def close(self):
        errors = [error for error in self.errors if not any(re.search(allowed, error) for allowed in self._allowed)]
        for context in self._contexts:
            for page in context.pages:
                _come_to_rest(page)
            context.close()
        assert not errors, "The browser reported:\n" + "\n".join(errors)

    def _open(self, user, options):
        context = self.browser.new_context(base_url=self.url, **options)
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(REPORT_VIOLATIONS)
        context.on("console", self._note_message)
        context.on("weberror", lambda failure: self.errors.append(f"Uncaught: {failure.error}"))
        if user is not None:
            client = Client()
            client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": self.url}])
        return context.new_page()

    def _note_message(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location['url']})")


def _come_to_rest(page):
    """Closing a context in the middle of a navigation can hang for ever. Leaving first has a time limit."""
    for _ in range(3):
        with suppress(Error):  # the page's own navigation may cut this one short
            page.goto("about:blank")
            return


def assert_accessible(page):
    # Colours are measured at rest, not halfway through a fade.
    page.evaluate("""() => document.getAnimations()
        .filter((each) => each.effect.getComputedTiming().endTime < Infinity).forEach((each) => each.finish())""")
    results = Axe().run(page, options={"runOnly": WCAG_22_AA, "resultTypes": ["violations"], "preload": False})
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"


def wait_until_live(page):
    expect(page.locator("html")).to_have_attribute("data-live", "live")


def set_hidden(page, hidden):
    page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )
