import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's mazes and maps, which is kept beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the public mazes and maps are not in ../shared")
    return folder


@pytest.fixture(scope="module")
def browser():
    """Playwright holds the thread's event loop while it runs, so it ends with each module."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("chromium is not on PATH")
    if os.environ.get("CLEW_CHECKED"):
        pytest.skip("a browser does not start under the sanitizers")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser):
    """Open a page. Afterwards, it must have made no complaint and asked nowhere else."""

    @contextmanager
    def open_page(address, **options):
        complaints, requests = [], []
        with browser.new_context(**options) as context:
            page = context.new_page()
            page.set_default_timeout(6000)
            page.on("console", lambda message: complaints.append(message.text))
            page.on("pageerror", lambda error: complaints.append(error.message))
            page.on("request", lambda request: requests.append(request.url))
            page.goto(address)
            page.wait_for_selector("main[aria-busy=false]")
            yield page
        # The browser itself logs a request that is refused or cut off.
        assert [text for text in complaints if "Failed to load resource" not in text] == []
        assert all(request.startswith(address) for request in requests)
        assert address.startswith("http") or requests == [address]

    return open_page
