import shutil
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.servers import ROOT, Site

PHONE = {"width": 390, "height": 664}
DESKTOP = {"width": 1280, "height": 800}
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Emulating one costs more than the site and the tests together.
NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*OFFLINE, *NO_GPU])


@pytest.fixture(scope="package")
def site(chromium, tmp_path_factory):
    command = sys.executable, "-m", "tests.browser.fixed_deals"
    variables = {"PYTHONPATH": str(ROOT), "CANONNIERS_DEMO": "1"}
    with Site(tmp_path_factory.mktemp("site"), command, **variables) as site:
        site.serve("--demo")
        yield site
        site.assert_no_errors_logged()


@pytest.fixture
def new_page(chromium, site):
    """Each page is a different person's browser. A script error or a blocked resource fails."""
    contexts, errors = [], []

    def open_page(*, phone=False, routed=False, **options):
        defaults = {"locale": "en-GB", "timezone_id": "Europe/Paris", "reduced_motion": "reduce"}
        if routed:  # page.route can miss a request once a service worker has claimed the page
            defaults["service_workers"] = "block"
        context = chromium.new_context(
            base_url=site.url, viewport=PHONE if phone else DESKTOP, **defaults | options
        )
        contexts.append(context)
        page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("pageerror", errors.append)
        page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
