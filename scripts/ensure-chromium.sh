#!/bin/sh
# Makes sure that the browser tests have a Chromium. $1 is the Python that has Playwright.
set -eu

for name in chromium chromium-browser google-chrome; do
    if command -v "$name" >/dev/null; then exit 0; fi
done

# Only Debian itself: on Ubuntu the package of this name is a stub for a snap.
if [ "$(id -u)" = 0 ] && [ -e /etc/debian_version ] && ! grep -qi ubuntu /etc/os-release; then
    exec sh "$(dirname "$0")/apt-install.sh" chromium chromium-headless-shell
fi

if [ "$(id -u)" = 0 ]; then
    exec "$1" -m playwright install --with-deps chromium
fi
exec "$1" -m playwright install chromium
