"""Finds the programs that the tests drive. Run as a script, it installs them or says how to."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright


def system_chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def headless_chromium():
    """Chromium's headless shell if there is one, since it opens a page for much less than the whole browser does."""
    return os.environ.get("CHROMIUM") or shutil.which("chromium-headless-shell") or system_chromium()


def nginx():
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


def needs_xvfb():
    return sys.platform == "linux" and not os.environ.get("DISPLAY")


@contextmanager
def virtual_display():
    """The environment for a windowed program: a display of its own, where there is no real one."""
    if not needs_xvfb():
        yield {}
        return
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield {"DISPLAY": f":{xvfb.stdout.readline().strip()}"}
        finally:
            xvfb.terminate()


def has_chromium():
    if system_chromium():
        return True
    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


def missing_packages():
    """Debian's packages for the programs that are not installed."""
    packages = []
    if not has_chromium():
        packages += ["chromium", "fonts-liberation"]
    if not nginx():
        packages.append("nginx-light")
    if needs_xvfb() and not shutil.which("Xvfb"):
        packages.append("xvfb")
    # The headless shell only saves time, so a system that has everything else and lacks the package is left alone.
    if not shutil.which("chromium-headless-shell") and (packages or apt_knows("chromium-headless-shell")):
        packages.append("chromium-headless-shell")
    return packages


def apt_knows(package):
    return subprocess.run(["apt-cache", "show", package], capture_output=True, check=False).returncode == 0


def apt_install(packages):
    subprocess.run(["apt-get", "update", "-qq"], check=False)
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    known = filter(apt_knows, packages)
    subprocess.run(["apt-get", "install", "-y", "-qq", "--no-install-recommends", *known], env=quiet, check=False)


if __name__ == "__main__":
    if shutil.which("apt-get") and os.geteuid() == 0 and (missing := missing_packages()):
        apt_install(missing)
    if not has_chromium():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
    if not has_chromium():
        sys.exit(
            "The browser tests need Chromium. Install it (sudo apt install chromium), or set CHROMIUM to its path."
        )
    if not nginx():
        sys.exit("The reverse-proxy test needs nginx. Install it: sudo apt install nginx-light, or brew install nginx.")
    if needs_xvfb() and not shutil.which("Xvfb"):
        sys.exit("The test of the browser's prompt needs a display. Install one: sudo apt install xvfb")
