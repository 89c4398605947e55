"""Firefox through Marionette and WebKit through Selenium, both as Debian packages them.

Each takes the server under test for its HTTP proxy, which is how it finds `arcade.test`. HTTPS goes to a port of ours
that accepts nothing. So neither can reach beyond loopback.
"""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from marionette_driver import errors as marionette_errors
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.common import exceptions as selenium_errors
from selenium.webdriver.webkitgtk.service import Service

from tests.other_browsers.pages import Page

MISSING = "{} is missing. `./run test --browsers` installs it."
# What a page that is being redrawn or left can cause. None of them means that the action took place.
PASSING_ERRORS = [
    "ElementClickInterceptedException",
    "ElementNotInteractableException",
    "JavascriptException",
    "NoSuchElementException",
    "NoSuchFrameException",
    "StaleElementException",
    "StaleElementReferenceException",
]
Page.passing_errors = tuple(
    getattr(module, name)
    for module in (marionette_errors, selenium_errors)
    for name in PASSING_ERRORS
    if hasattr(module, name)
)


def program(name):
    path = shutil.which(name)
    assert path, MISSING.format(name)
    return path


@contextmanager
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@contextmanager
def firefox(server, home, size):
    """Marionette's own preferences switch off updates, telemetry and the like."""
    with closed_port() as nowhere:
        prefs = {
            "network.proxy.type": 1,
            "network.proxy.http": "127.0.0.1",
            "network.proxy.http_port": server.port,
            "network.proxy.ssl": "127.0.0.1",
            "network.proxy.ssl_port": nowhere,
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            "network.dns.disabled": True,
            "ui.prefersReducedMotion": 1,
        }
        driver = Marionette(
            bin=program("firefox-esr"),
            app="fxdesktop",
            port=0,
            headless=True,
            prefs=prefs,
            workspace=str(home),
            gecko_log=str(home / "firefox.log"),
        )
        try:
            driver.start_session()
            driver.set_window_rect(width=size[0], height=size[1])
            yield Page(
                driver,
                server.url,
                navigate=driver.navigate,
                back=driver.go_back,
                run=lambda script, *values: driver.execute_script(script, values, sandbox=None),
            )
        finally:
            driver.instance.close(clean=True)
            driver.cleanup()


@contextmanager
def display():
    """WebKitGTK has no headless mode. Each window gets a screen to itself, so that none loses the focus to another."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit(server, home, size):
    mini_browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    assert mini_browser, MISSING.format("WebKit's MiniBrowser")
    (home / "gtk-3.0").mkdir()
    (home / "gtk-3.0/settings.ini").write_text("[Settings]\ngtk-enable-animations=false\n")  # prefers-reduced-motion
    with display() as screen, closed_port() as nowhere:
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(mini_browser)
        options.add_argument("--automation")
        proxies = {"httpProxy": f"127.0.0.1:{server.port}", "sslProxy": f"127.0.0.1:{nowhere}"}
        options.set_capability("proxy", {"proxyType": "manual", **proxies})
        env = os.environ | {f"XDG_{kind}_HOME": str(home) for kind in ("CONFIG", "CACHE", "DATA")}
        env |= {"DISPLAY": screen, "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = Service(program("WebKitWebDriver"), env=env, log_output=str(home / "webkit.log"))
        with webdriver.WebKitGTK(options, service) as driver:
            driver.set_window_size(*size)
            yield Page(driver, server.url, navigate=driver.get, back=driver.back, run=driver.execute_script)
