"""Performs an evaluator's actions on an app, and formats the result of each for the model."""

from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any
from urllib.parse import urljoin, urlsplit

from orchestrator.browser.app_process import AppProcess
from orchestrator.browser.driver_client import DriverClient, PageSnapshot
from orchestrator.text import truncate_line, truncate_middle

MAX_TREE_CHARACTERS = 10_000
MAX_LOG_TAIL_CHARACTERS = 800
_SCREENSHOT_ACTIONS = ("open", "resize", "screenshot")
# A button without a handler also takes the focus, so a change of focus is worth showing only after "press".
_FULL_TREE_ACTIONS = ("open", "screenshot", "press")


@dataclass(frozen=True)
class ActionResult:
    """The result of one action. `data` is a screenshot in Base64, if the action takes one."""

    text: str
    is_error: bool = False
    media_type: str = ""
    screenshot: str = ""


@dataclass
class BrowserSession:
    """A running app, and a browser that is restricted to its origin."""

    app: AppProcess
    driver: DriverClient
    _previous_tree: str = field(default="", init=False)

    def perform_action(self, arguments: dict[str, Any]) -> ActionResult:
        """Perform the action in the Browser tool's `arguments`."""
        if (url := self._resolve_url(arguments["url"])) is None:
            message = "The browser stays on the app's own origin. Give url as a path, such as /about."
            return ActionResult(message, is_error=True)
        action = arguments["action"]
        snapshot = self.driver.send_action(arguments | {"url": url}, include_screenshot=action in _SCREENSHOT_ACTIONS)
        lines = [snapshot.error, *self._describe_page(snapshot, action), *snapshot.notes]
        if snapshot.has_failed_request and self.app.log:
            lines.append(f"The app's log ends:\n{self.app.log[-MAX_LOG_TAIL_CHARACTERS:]}")
        # The port differs on each start, and the conversation may resume after a restart.
        text = "\n".join(line for line in lines if line).replace(self._origin, "")
        is_error = bool(snapshot.error) or (snapshot.status or 0) >= HTTPStatus.BAD_REQUEST
        return ActionResult(text, is_error, snapshot.media_type, snapshot.screenshot)

    @property
    def _origin(self) -> str:
        return f"http://localhost:{self.app.port}"

    def _resolve_url(self, url: str) -> str | None:
        """Return `url` as an absolute URL, or None if it is invalid or outside the app's origin."""
        try:
            parts = urlsplit(urljoin(f"{self._origin}/", url.strip()))
        except ValueError:
            return None
        app_addresses = (f"localhost:{self.app.port}", f"127.0.0.1:{self.app.port}")
        return parts.geturl() if parts.scheme == "http" and parts.netloc in app_addresses else None

    def _describe_page(self, snapshot: PageSnapshot, action: str) -> list[str]:
        if not snapshot.url:
            return []
        tree = snapshot.accessibility_tree.replace(" [cursor=pointer]", "")
        tree_without_focus = tree.replace(" [active]", "")
        if tree_without_focus == self._previous_tree and action not in _FULL_TREE_ACTIONS:
            body = "(the accessibility tree is unchanged)"
        else:
            body = truncate_middle(tree, MAX_TREE_CHARACTERS) or "(the page is empty)"
        self._previous_tree = tree_without_focus
        return [f"Page {truncate_line(snapshot.url, 200)}: {truncate_line(snapshot.title)}", body]
