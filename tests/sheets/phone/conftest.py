"""One real Chromium at a phone's size, for all the tests of the page for phones."""

import os
import shutil
import tempfile

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

from tests.sheets.phone.browser import Phone

FLAGS = (
    *("--headless=new", "--no-sandbox", "--disable-dev-shm-usage"),
    # These save the time to start a process for each page, and to draw it as a graphics card would.
    *("--disable-gpu", "--process-per-site", "--disable-site-isolation-trials"),
    "--disable-features=RenderDocument,BackForwardCache,SpareRendererForSitePerProcess",
)


@pytest.fixture(scope="session")
def chromium():
    if not (driver := shutil.which("chromedriver")):
        pytest.skip("It needs Chromium and its driver.")
    options = webdriver.ChromeOptions()
    for flag in FLAGS:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    # Chromium leaves folders behind, so it gets one of its own to leave them in.
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        webdriver.Chrome(options, Service(driver, env=os.environ | {"TMPDIR": folder})) as browser,
    ):
        yield browser


@pytest.fixture
def phone(chromium, tmp_path):
    """A page may raise no error, and may try to load nothing."""
    yield Phone(chromium, tmp_path)
    assert chromium.get_log("browser") == []
