"""A served dashboard, and headless Chromium to visit it. The fixtures are in tests/dashboards/conftest.py."""

import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from topicproof.dashboards.server.launch import is_listening

PATIENCE_SECONDS = 120
expect.set_options(timeout=PATIENCE_SECONDS * 1000)


def find_chromium():
    return next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


@contextmanager
def headless_chromium():
    with sync_playwright() as playwright:
        # Requests for other hosts are recorded, and then fail without leaving the machine.
        rules = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=find_chromium(), args=[rules, "--no-proxy-server"])


@contextmanager
def served(folder, **options):
    """Run `topicproof dashboard`, and give its address."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "topicproof", "dashboard", str(folder), "--no-browser", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as server:
        try:
            _await_port(server, port)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def _await_port(server, port):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        if is_listening(port):
            return
        time.sleep(0.1)
    raise AssertionError("The dashboard did not start.")


class Visitor:
    """A browser tab on a dashboard. `page` is Playwright's; `requests` and `errors` record what the tab did."""

    def __init__(self, browser, address, height=1000):
        self.address, self.requests, self.errors = address, [], []
        self.page = browser.new_page(viewport={"width": 1440, "height": height})
        self.page.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("websocket", lambda connection: self.requests.append(connection.url))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))

    @property
    def main(self):
        return self.page.get_by_test_id("stMain")

    @property
    def foreign_requests(self):
        own = urlsplit(self.address).netloc
        return [url for url in self.requests if urlsplit(url).netloc not in (own, "")]

    def open(self, title):
        """Follow the navigation to the page with this title."""
        if not self.page.url.startswith(self.address):
            self.page.goto(self.address)
        self.page.get_by_test_id("stSidebarNav").get_by_role("link", name=title, exact=True).click()
        expect(self.main.locator("h1")).to_have_text(title)
        self.settle()

    def settle(self):
        """Wait until the page is drawn, and check that nothing on it failed."""
        self.page.wait_for_function(_IS_DRAWN)
        assert self.page.get_by_test_id("stException").all_inner_texts() == []
        assert self.errors == []

    def choose(self, label, option):
        """Pick from a drop-down list. Follow it with an `expect` of what should change."""
        box = self.main.get_by_test_id("stSelectbox").filter(has=self.page.get_by_text(label, exact=True))
        box.get_by_role("combobox").click()
        box.get_by_role("combobox").fill(option)
        self.page.get_by_role("option").filter(has_text=option).first.click()


_IS_DRAWN = """() =>
    document.querySelector('[data-test-script-state="notRunning"] h1')
    && !document.querySelector('[data-stale="true"], [data-testid="stSkeleton"]')
    && [...document.querySelectorAll('[data-testid="stVegaLiteChart"]')].every(one => one.querySelector('.marks'))
"""
