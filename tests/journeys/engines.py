"""Starts Chromium, Firefox and WebKit under Selenium, each behind a given proxy."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from mss import MSS
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

from harness.browser import CHROMIUM_FLAGS

# Selenium is told where every program is. These keep its manager off the network all the same.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

_TOOLS = Path(__file__).parents[2] / ".tools" / "bin"
_PROGRAMS = {
    "chromium": ["chromium chromium-browser google-chrome", "chromedriver"],
    "firefox": ["firefox-esr firefox", "geckodriver"],
    "webkit": ["WebKitWebDriver", "Xvfb"],
}
ENGINES = list(_PROGRAMS)

_FIREFOX_PREFERENCES = {
    "intl.accept_languages": "en",
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    # With no graphics card, drawing 60 frames a second would take most of the time.
    "layout.frame_rate": 15,
    # These start processes and load pages that no test uses.
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtab.preload": False,
    "browser.newtabpage.enabled": False,
    "browser.translations.enable": False,
    "extensions.webextensions.remote": False,
    # Optimising Python's WebAssembly costs more than it saves in a short visit.
    "javascript.options.wasm_optimizingjit": False,
}


def _find(names):
    path = os.pathsep.join([*os.get_exec_path(), str(_TOOLS)])
    return next(filter(None, (shutil.which(name, path=path) for name in names.split())), None)


def missing_programs(engine):
    """Those that `engine` needs and that are not installed."""
    return [names.split()[0] for names in _PROGRAMS[engine] if not _find(names)]


def start(engine, proxy_address, reduced_motion=False):
    """A context manager that gives the driver of a browser with a new, empty profile."""
    proxy = Proxy({"httpProxy": proxy_address, "sslProxy": proxy_address})
    proxy.no_proxy = ["127.0.0.1"]
    starter = {"chromium": _chromium, "firefox": _firefox, "webkit": _webkit}[engine]
    return starter(proxy, reduced_motion, *map(_find, _PROGRAMS[engine]))


def _chromium(proxy, reduced_motion, browser, driver):
    options = webdriver.ChromeOptions()
    options.proxy, options.binary_location = proxy, browser
    for flag in ("--headless", "--disable-quic", "--disable-component-update", *CHROMIUM_FLAGS):
        options.add_argument(flag)
    options.add_argument("--accept-lang=en")
    if reduced_motion:
        options.add_argument("--force-prefers-reduced-motion")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium refuses to start as root without it.
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def _firefox(proxy, reduced_motion, browser, driver):
    options = webdriver.FirefoxOptions()
    options.proxy, options.binary_location = proxy, browser
    options.add_argument("--headless")
    for name, value in _FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    options.set_preference("ui.prefersReducedMotion", int(reduced_motion))
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


@contextmanager
def _webkit(proxy, reduced_motion, driver, xvfb):
    options = webdriver.WebKitGTKOptions()
    options.proxy = proxy
    with _virtual_screen(xvfb) as display, _gtk_settings(reduced_motion) as settings:
        own = {"DISPLAY": display, "GDK_BACKEND": "x11", "LC_ALL": "C.UTF-8"}
        own["XDG_CONFIG_HOME"] = settings
        # With no graphics card, emulating one would take most of the time.
        own["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
        own["JSC_useOMGJIT"] = "false"  # As in Firefox, WebAssembly is compiled but not optimised.
        env = os.environ | own
        with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=env)) as browser:
            browser.save_screenshot = partial(_photograph, display)  # WebKit's own often hangs.
            yield browser


@contextmanager
def _gtk_settings(reduced_motion):
    """A folder of settings, since WebKitGTK asks GTK whether the person wants less motion."""
    with TemporaryDirectory() as folder:
        file = Path(folder, "gtk-3.0", "settings.ini")
        file.parent.mkdir()
        file.write_text(f"[Settings]\ngtk-enable-animations={int(not reduced_motion)}\n")
        yield folder


def _photograph(display, path):
    with MSS(display=display) as screen:
        screen.shot(output=path)


@contextmanager
def _virtual_screen(xvfb):
    """WebKitGTK has no headless mode. Xvfb prints the number of the display once it is ready."""
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    # It complains of each display that is taken while it looks for a free one.
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **pipes) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()
