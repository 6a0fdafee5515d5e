"""A script that drives Chromium from inside the sandbox: `driver.py CHROMIUM PORT`.

It reads one JSON request a line, and replies to each with one line that has the fields of `PageSnapshot`. It imports
nothing from the orchestrator package.
"""

import base64
import json
import os
import re
import sys
import time
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import (
    BrowserContext,
    ConsoleMessage,
    Dialog,
    Error,
    Locator,
    Page,
    Request,
    Response,
    ViewportSize,
    sync_playwright,
)

ACTION_TIMEOUT_MS = 5000
LOAD_TIMEOUT_MS = 30_000
SNAPSHOT_TIMEOUT_MS = 10_000
UNLOADED_FRAME_TIMEOUT_MS = 500
NETWORK_IDLE_TIMEOUT_SECONDS = 3
NETWORK_POLL_MS = 100
MIN_IDLE_POLLS = 3
MAX_NOTES = 20
MAX_NOTE_CHARACTERS = 400
MAX_PNG_BYTES = 400_000
APP_HOSTS = ("localhost", "127.0.0.1")
# Playwright's own list. Chromium reads only the last --disable-features option, so a second one must repeat it.
_PLAYWRIGHT_DISABLED_FEATURES = (
    *("AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync"),
    *("DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades", "LensOverlay"),
    *("MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding", "PreconnectToSearch"),
    *("SuppressFullscreenFromUnfocusedView", "TcpPortRandomizationWin", "ThirdPartyStoragePartitioning"),
    *("msEdgeUpdateLaunchServicesPreferredVersion", "msForceBrowserSignIn"),
)
DISABLED_FEATURES = (*_PLAYWRIGHT_DISABLED_FEATURES, "WebUIOmniboxPopup", "WebUIOmniboxAimPopup")
"""Preloading the address bar's pages would double the CPU time of the start."""
_ELEMENT_REFERENCE = re.compile(r"\[?(?:ref=)?((?:f\d+)?e\d+)\]?")


def build_chromium_flags(port: int) -> list[str]:
    """Return flags that send all traffic, except to the app on `port`, to a proxy whose name never resolves.

    Chromium's network stack enforces this, so it also covers what Playwright's routes miss: redirects, workers,
    WebSockets and preconnects.
    """
    return [
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        f"--disable-features={','.join(DISABLED_FEATURES)}",
        "--proxy-server=http://nowhere.invalid",
        f"--proxy-bypass-list=<-loopback>;{';'.join(f'{host}:{port}' for host in APP_HOSTS)}",
        f"--host-resolver-rules=MAP * ~NOTFOUND, {', '.join(f'EXCLUDE {host}' for host in APP_HOSTS)}",
        "--webrtc-ip-handling-policy=disable_non_proxied_udp",
        "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    ]


def capture_accessibility_tree(page: Page) -> str:
    """Return the accessibility tree of `page`, with a reference for each element."""
    # Playwright waits for its whole timeout on a frame that has no URL yet, such as a lazy or a blocked one.
    if not all(frame.url for frame in page.frames):
        with suppress(Error):
            return page.aria_snapshot(mode="ai", timeout=UNLOADED_FRAME_TIMEOUT_MS)
    return page.aria_snapshot(mode="ai", timeout=SNAPSHOT_TIMEOUT_MS)


class BrowserDriver:
    """Performs actions on the newest tab of `context`, and collects the events between replies."""

    def __init__(self, context: BrowserContext, port: int) -> None:
        self._context = context
        self._app_addresses = [f"{host}:{port}" for host in APP_HOSTS]
        self._notes: list[str] = []
        self._has_failed_request = False
        self._pending_requests: set[Request] = set()
        self._viewport = ViewportSize(width=1280, height=800)
        context.set_default_timeout(ACTION_TIMEOUT_MS)
        context.set_default_navigation_timeout(LOAD_TIMEOUT_MS)
        context.on("console", self._handle_console_message)
        context.on("weberror", lambda event: self._add_note(f"Uncaught error: {event.error.stack or event.error}"))
        context.on("dialog", self._accept_dialog)
        context.on("request", lambda request: self._pending_requests.add(request))
        context.on("requestfinished", lambda request: self._pending_requests.discard(request))
        context.on("requestfailed", self._handle_failed_request)
        context.on("response", self._handle_response)
        context.on("page", self._watch_downloads)
        # The proxy would block these too, but an aborted link leaves the page as it was.
        external_url = re.compile(rf"^https?://(?!({'|'.join(map(re.escape, self._app_addresses))})/)")
        context.route(external_url, lambda route: route.abort("aborted"))

    @property
    def page(self) -> Page:
        return self._context.pages[-1] if self._context.pages else self._context.new_page()

    def handle_request(self, request: dict[str, Any]) -> dict[str, Any]:
        """Perform the action in `request`, and return the state of the page afterwards."""
        reply: dict[str, Any] = {}
        self._pending_requests.clear()
        try:
            reply["status"] = self._perform_action(**request["arguments"])
        except Error as error:
            reply["error"] = error.message[:800]
        try:
            self._wait_for_idle_network()
            self._return_to_app()
            reply |= self._capture_page(include_screenshot=request["include_screenshot"])
        except Error as error:
            reply["error"] = f"The page does not respond, so it was closed. {error.message[:300]}"
            self.page.close()
        reply["notes"] = self._notes
        reply["has_failed_request"] = self._has_failed_request
        self._notes = []
        self._has_failed_request = False
        return reply

    def _perform_action(
        self, action: str, url: str, selector: str, text: str, key: str, width: int, height: int
    ) -> int | None:
        """Perform `action`, and return the HTTP status if it is "open"."""
        match action:
            case "open":
                self._apply_viewport()
                response = self.page.goto(url)
                return response.status if response else None
            case "click":
                self._find_element(selector or f"text={text}").click()
            case "hover":
                self._find_element(selector or f"text={text}").hover()
            case "type" if selector:
                element = self._find_element(selector)
                if element.evaluate("element => element.tagName") == "SELECT":
                    element.select_option(text)
                else:
                    element.fill(text)
            case "type":
                self.page.keyboard.type(text)
            case "press" if selector:
                self._find_element(selector).press(key or text)
            case "press":
                self.page.keyboard.press(key or text)
            case "resize":
                self._viewport = ViewportSize(
                    width=width or self._viewport["width"], height=height or self._viewport["height"]
                )
                self._apply_viewport()
            case "screenshot" if selector:
                self._find_element(selector).scroll_into_view_if_needed()
        return None

    def _find_element(self, selector: str) -> Locator:
        """Locate `selector` as an element reference, as CSS or, if plain words match no tag, as the element's text."""
        if reference := _ELEMENT_REFERENCE.fullmatch(selector):
            return self.page.locator(f"aria-ref={reference[1]}")
        locator = self.page.locator(selector)
        if re.fullmatch(r"[\w ]+", selector) and not _has_matches(locator):
            return self.page.get_by_text(selector).first
        return locator.first

    def _wait_for_idle_network(self) -> None:
        """Wait until no request is pending. The wait has a timeout, because a page that polls is never idle."""
        deadline = time.monotonic() + NETWORK_IDLE_TIMEOUT_SECONDS
        idle_polls = 0
        while idle_polls < MIN_IDLE_POLLS and time.monotonic() < deadline:
            with suppress(Error):  # A popup may close itself.
                self.page.wait_for_timeout(NETWORK_POLL_MS)
            idle_polls = 0 if self._pending_requests else idle_polls + 1

    def _return_to_app(self) -> None:
        """Leave the error page that follows a redirect to another origin, and close blocked popups."""
        if self.page.url.startswith("chrome-error:"):
            with suppress(Error):
                self.page.go_back()
        while len(self._context.pages) > 1 and not self._is_app_url(self.page.url):
            self.page.close()

    def _capture_page(self, *, include_screenshot: bool) -> dict[str, str]:
        self._apply_viewport()
        page = self.page
        snapshot = {"accessibility_tree": capture_accessibility_tree(page), "url": page.url, "title": page.title()}
        if not include_screenshot:
            return snapshot
        media_type = "image/png"
        image = page.screenshot(timeout=LOAD_TIMEOUT_MS)
        if len(image) > MAX_PNG_BYTES:
            media_type = "image/jpeg"
            image = page.screenshot(type="jpeg", quality=70, timeout=LOAD_TIMEOUT_MS)
        return snapshot | {"media_type": media_type, "screenshot": base64.b64encode(image).decode()}

    def _apply_viewport(self) -> None:
        if self.page.viewport_size != self._viewport:
            self.page.set_viewport_size(self._viewport)

    def _is_app_url(self, url: str) -> bool:
        return urlsplit(url.removeprefix("blob:")).netloc in self._app_addresses

    def _add_note(self, text: str) -> None:
        note = " ".join(text[:MAX_NOTE_CHARACTERS].split())
        if len(self._notes) < MAX_NOTES and note not in self._notes:
            self._notes.append(note)

    def _handle_console_message(self, message: ConsoleMessage) -> None:
        # Chromium also logs each failed request, which `_handle_failed_request` reports in more detail.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self._add_note(f"Console error: {message.text}")

    def _accept_dialog(self, dialog: Dialog) -> None:
        self._add_note(f"A {dialog.type} dialog was accepted: {dialog.message}")
        with suppress(Error):
            dialog.accept(dialog.default_value)

    def _watch_downloads(self, page: Page) -> None:
        page.on("download", lambda download: self._add_note(f"A download was offered: {download.suggested_filename}"))

    def _handle_response(self, response: Response) -> None:
        if response.status >= 400:
            self._handle_failed_request(response.request, response.status)

    def _handle_failed_request(self, request: Request, status: int = 0) -> None:
        self._pending_requests.discard(request)
        if not self._is_app_url(request.url):
            self._add_note(f"Blocked, as it is not the app's origin: {request.url}")
        elif not request.url.endswith("/favicon.ico") and request.failure != "net::ERR_ABORTED":
            self._has_failed_request = True
            self._add_note(f"Failed request: {request.method} {request.url}: {status or request.failure}")


def _has_matches(locator: Locator) -> bool:
    try:
        return locator.count() > 0
    except Error:  # The selector is not valid CSS.
        return False


def main() -> None:
    """Launch Chromium, and serve requests until the end of standard input."""
    executable = sys.argv[1]
    port = int(sys.argv[2])
    # Chromium creates a Unix socket in TMPDIR, and the full path of a workspace is too long for one.
    env: dict[str, str | float | bool] = {**os.environ, "TMPDIR": "."}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable, args=build_chromium_flags(port), env=env)
        driver = BrowserDriver(browser.new_context(accept_downloads=False), port)
        for line in sys.stdin:
            reply = json.dumps(driver.handle_request(json.loads(line)), ensure_ascii=False)
            sys.stdout.buffer.write(reply.encode(errors="replace") + b"\n")
            sys.stdout.flush()


if __name__ == "__main__":
    main()
