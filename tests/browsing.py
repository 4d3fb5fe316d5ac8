"""A real Chromium against a live server. Any console error, so any CSP violation, fails the test."""

import os
import shutil
import socket
import threading

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings

from campaign.hosting.server.application import server_for
from tests.conftest import client_for

LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome"]
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]

# Playwright keeps an event loop running in the tests' thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"


@pytest.fixture(scope="session")
def chromium(request):
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if path is None:
        pytest.skip("Browser tests need Chromium: install it, or set CHROMIUM to its path.")
    browser = request.getfixturevalue("playwright").chromium.launch(executable_path=path)
    yield browser
    browser.close()


@pytest.fixture(scope="session")
def site_url():
    """The site as `serve` runs it, sockets and all, but in this process and on the tests' database."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = server_for(listener)
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        yield f"http://localhost:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture
def console_errors():
    """What the browsers complained of. A test that provokes an error checks this list, then clears it."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def open_page(chromium, site_url, transactional_db, console_errors):
    contexts = []

    def note(message):
        if message.type == "error":
            console_errors.append(f"{message.text} ({message.location['url']})")

    def open_page(device, user, path, **options):
        context = chromium.new_context(base_url=site_url, **device | options)
        contexts.append(context)
        context.set_default_timeout(10_000)
        if user is not None:
            session = client_for(user).cookies[settings.SESSION_COOKIE_NAME]
            context.add_cookies([{"name": session.key, "value": session.value, "url": site_url}])
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: console_errors.append(str(error)))
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def laptop(open_page):
    """`laptop(gm, path)` opens a page 1280 px wide in a browser of its own. With no user it is signed out."""
    return lambda user=None, path="/", **options: open_page(LAPTOP, user, path, **options)


@pytest.fixture
def phone(open_page):
    """As `laptop`, but a touch screen 360 px wide."""
    return lambda user=None, path="/", **options: open_page(PHONE, user, path, **options)


@pytest.fixture
def assert_usable():
    """Check that a page meets WCAG 2.2 AA, as far as axe can tell, and needs no sideways scrolling."""

    def check(page):
        results = Axe().run(page, options={"runOnly": WCAG_22_AA, "resultTypes": ["violations"]})
        assert results.violations_count == 0, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    return check
