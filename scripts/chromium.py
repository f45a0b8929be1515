"""Finding the Chromium that drives the pages."""

import shutil

# The headless shell opens no window, and so runs the browser tests quickest.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def installed_chromium() -> str | None:
    return next(filter(None, map(shutil.which, _NAMES)), None)
