"""A browser's window, in which every step waits until the page is ready for it."""

import time

from tests.cast import session_for

PATIENCE = 60  # seconds
# The first element in view that matches a selector and holds a text, or has it in its label.
# Uncaught errors are noted on the way.
FIND = """
const [selector, text] = arguments;
if (document.readyState !== "complete") return null;
window.onerror = (message) => void (sessionStorage.errors = `${sessionStorage.errors ?? ""}${message}\\n`);
const words = (each) => `${each.getAttribute("aria-label") ?? ""} ${each.textContent}`.replace(/\\s+/g, " ");
const candidates = [...document.querySelectorAll(selector)];
return candidates.find((each) => each.checkVisibility() && words(each).includes(text)) ?? null;
"""
ENTER = "\ue007"


class Page:
    passing_errors = ()

    def __init__(self, driver, url, *, navigate, back, run):
        self.driver, self.url = driver, url
        self._navigate, self.back, self.run = navigate, back, run

    def goto(self, address):
        self._navigate(self.url + address if address.startswith("/") else address)

    def reload(self):
        self.driver.refresh()

    def sign_in(self, user):
        self.goto("/healthz")
        self.driver.add_cookie({"name": "sessionid", "value": session_for(user), "path": "/"})

    def until(self, attempt, what):
        deadline, error = time.monotonic() + PATIENCE, None
        while time.monotonic() < deadline:
            try:
                if result := attempt():
                    return result
            except self.passing_errors as passing:
                error = passing
            time.sleep(0.05)
        shown = self.run("return `${location.href}\\n${document.body.innerText}`")
        raise AssertionError(f"Gave up waiting for {what} on {shown}") from error

    def find(self, selector, text=""):
        return self.run(FIND, selector, text)

    def see(self, selector, text=""):
        return self.until(lambda: self.find(selector, text), f"{selector} {text!r}")

    def see_no(self, selector):
        self.until(lambda: self.run("return !document.querySelector(arguments[0])", selector), f"{selector} to go")

    def act_on(self, selector, text, action):
        def attempt():
            if element := self.find(selector, text):
                self.run(
                    "arguments[0].scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' })", element
                )
                action(element)
            return element

        self.until(attempt, f"{selector} {text!r}")

    def press(self, text, selector=":is(a, button, summary, label)"):
        self.act_on(selector, text, lambda element: element.click())

    def follow(self, text, selector=":is(a, button)"):
        """Presses something that leads to another page, and waits for that."""
        self.see(selector, text)
        self.run("window.isOld = true")
        self.press(text, selector)
        self.until(
            lambda: self.run("return !window.isOld && document.readyState === 'complete'"), f"the page after {text!r}"
        )

    def type(self, label, keys):
        """Replaces what is in the field."""

        def retype(element):
            field = self.run(
                "const { control } = arguments[0]; control.focus(); control.select(); return control", element
            )
            field.send_keys(keys)

        self.act_on("label", label, retype)

    def value_of(self, label):
        return self.run("return arguments[0].control.value", self.see("label", label))

    def wait_until_live(self):
        self.see("html[data-live=live]")

    def wait_until_saved(self):
        self.see("#save-state", "Saved")
