"""Starts the app, and uses it as a person would."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
PATIENCE_MS = 60_000  # A first use may have to compile.


@contextmanager
def running_server(home, command=None):
    """Yields the address. `command` takes the port as its last argument."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    streamlit = [sys.executable, "-m", "streamlit", "run", ROOT / "app.py", "--server.headless=true"]
    process = subprocess.Popen(
        [*(command or [*streamlit, "--server.port"]), str(port)],
        env={**os.environ, "COMMLAB_HOME": str(home)},
        cwd=home,
    )
    try:
        while True:
            assert process.poll() is None, "the server stopped"
            try:
                socket.create_connection(("localhost", port)).close()
                break
            except ConnectionError:
                time.sleep(0.05)
        yield f"http://localhost:{port}"
    finally:
        process.terminate()
        process.wait()


class Visitor:
    """One person, with a browser profile of their own. `page` is playwright's."""

    def __init__(self, browser, server, **context_options):
        self.server = server
        self.problems = []
        context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **context_options})
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", self._check_request)
        self.page = context.new_page()
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("console", self._check_console)
        self._asked_at = None
        context.on("page", self._follow_sockets)
        self._follow_sockets(self.page)

    def _follow_sockets(self, page):
        """A busy server may take a while even to say that it has started on a click."""

        def follow(socket):
            socket.on("framesent", lambda _: setattr(self, "_asked_at", time.monotonic()))
            socket.on("framereceived", lambda _: setattr(self, "_asked_at", None))

        page.on("websocket", follow)

    def _check_request(self, request):
        if request.url.startswith(("http", "ws")) and not request.url.startswith(self.server):
            self.problems.append(f"outside request: {request.url}")

    def _check_console(self, message):
        # At a deep link, Streamlit's own client first looks for the server below that path.
        if message.type == "error" and "/_stcore/" not in message.location["url"]:
            self.problems.append(message.text)

    def open(self, path=""):
        """Such as "merge_steps?sample=five-nodes"."""
        self.page.goto(f"{self.server}/{path}")
        self.page.locator(".st-key-top_bar").wait_for()
        return self.settle()

    def settle(self):
        """Wait until no script and no job is running."""
        busy = self.page.locator(
            '[data-testid="stApp"]:not([data-test-script-state="notRunning"]), '
            '[class*="st-key-running_job"], [data-testid="stSkeleton"]:visible'
        )
        while True:
            self.page.wait_for_timeout(250)
            if self._asked_at and time.monotonic() - self._asked_at < 5:
                continue
            if not busy.count():
                break
            expect(busy).to_have_count(0)
        assert self.page.get_by_test_id("stException").count() == 0
        return self

    def go_to(self, title):
        self.page.get_by_test_id("stTopNavLink").filter(has_text=title).first.click()
        return self.settle()

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name).filter(visible=True).first.click()
        return self.settle()

    def choose(self, label, option):
        box = self.page.get_by_role("combobox", name=label).first
        box.click()
        box.fill(option)
        self.page.get_by_role("option", name=option).first.click()
        return self.settle()

    def pick(self, label, *options):
        """Add to a box of several choices."""
        for option in options:
            box = self.page.get_by_role("combobox", name=label)
            box.click()
            box.fill(option)
            self.page.get_by_role("option", name=option, exact=True).click()
            self.page.evaluate("document.activeElement.blur()")
            self.settle()
        return self

    def type(self, label, value):
        box = self.page.get_by_label(label, exact=True).and_(self.page.locator("input, textarea")).first
        box.fill(str(value))
        box.press("Tab")
        return self.settle()

    def metric(self, label):
        metric = self.page.get_by_test_id("stMetric").filter(has_text=label).first
        return metric.get_by_test_id("stMetricValue").inner_text()

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def download(self, name):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=name).first.click()
        return Path(started.value.path()).read_bytes()
