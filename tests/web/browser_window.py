"""A browser window on the dashboard, and locators for its pages."""

from playwright.sync_api import expect

DESKTOP_VIEWPORT = {"width": 1400, "height": 900}
PHONE_VIEWPORT = {"width": 360, "height": 700}
TIMEOUT_MS = 60_000

# Counts the chime's notes, and records the text of each toast, because toasts disappear within seconds.
INSTRUMENTATION_SCRIPT = """
window.playedNoteCount = 0;
window.toastTexts = new Set();
new MutationObserver(() => document.querySelectorAll(".toast").forEach((toast) => toastTexts.add(toast.textContent)))
  .observe(document, {childList: true, subtree: true});
const originalStart = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (...args) { window.playedNoteCount++; originalStart.apply(this, args); };
"""


class BrowserWindow:
    """A page that records its errors and the URLs that it requests."""

    def __init__(self, browser):
        context = browser.new_context(
            viewport=DESKTOP_VIEWPORT, permissions=["clipboard-read", "clipboard-write"], reduced_motion="reduce"
        )
        context.set_default_timeout(TIMEOUT_MS)
        context.add_init_script(INSTRUMENTATION_SCRIPT)
        self.requested_urls = set()
        self._errors = []
        self.page = context.new_page()
        self.page.on("pageerror", lambda error: self._errors.append(str(error)))
        self.page.on("console", self._record_console_error)
        self.page.on("request", lambda request: self.requested_urls.add(request.url))
        self.page.on("websocket", lambda socket: self.requested_urls.add(socket.url))

    def pop_errors(self):
        errors = self._errors
        self._errors = []
        return errors

    def _record_console_error(self, message):
        if message.type == "error":
            self._errors.append(message.text)


def get_card(page, label):
    return page.get_by_role("region", name=label, exact=True)


def get_run_list(page):
    return page.get_by_role("navigation", name="Runs")


def click_button(container, label):
    container.get_by_role("button", name=label, exact=True).click()


def open_new_run_page(page):
    page.get_by_role("link", name="New run").click()
    expect(page.get_by_role("heading", name="New run")).to_be_visible()


def open_inbox(page):
    page.get_by_role("link", name="Inbox").click()
    expect(page.get_by_role("heading", name="Inbox")).to_be_visible()


def expect_state(page, text):
    expect(page.locator(".state-line")).to_contain_text(text)


def open_run_page(page, run_id):
    get_run_list(page).get_by_role("link", name=run_id).click()
    expect(page.locator(".run-header .eyebrow")).to_contain_text(run_id)


def clear_toasts(page):
    page.evaluate("toastTexts.clear()")


def wait_for_toast(page, text):
    """Wait until a toast that contains `text` has been shown since the last `clear_toasts`."""
    page.wait_for_function("text => [...toastTexts].some(toastText => toastText.includes(text))", arg=text)


def count_played_notes(page):
    return page.evaluate("window.playedNoteCount")
