"""The browser that the tests drive: Chromium, or Firefox if `AUTOKW_TEST_BROWSER` is `firefox`.

Firefox 153 needs Playwright 1.63 or earlier, as 1.66 sends a command that it lacks.
"""

import os
import shutil

import pytest

IS_FIREFOX = os.environ.get("AUTOKW_TEST_BROWSER") == "firefox"
_NAMES = ("firefox", "firefox-esr") if IS_FIREFOX else ("chromium", "chromium-browser", "google-chrome")
_PROGRAM = next(filter(None, map(shutil.which, _NAMES)), None)

needs_browser = pytest.mark.skipif(not _PROGRAM, reason=f"no {_NAMES[0]} on PATH")


def launch(playwright):
    if IS_FIREFOX:
        # This channel drives an ordinary Firefox, over WebDriver BiDi.
        # Playwright loses track of a page that comes out of the back-forward cache.
        settings = {"browser.sessionhistory.max_total_viewers": 0}
        return playwright.firefox.launch(
            channel="moz-firefox", executable_path=_PROGRAM, firefox_user_prefs=settings
        )
    return playwright.chromium.launch(executable_path=_PROGRAM)
