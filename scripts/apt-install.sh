#!/bin/sh
# Installs those of the named Debian packages that are missing, and starts none of their services.
set -eu

missing=
for package in "$@"; do
    dpkg-query --show --showformat '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
echo "Installing Debian's packages:$missing" >&2
$sudo apt-get update -qq
# RUNLEVEL=1 tells the packages' scripts not to start servers: the tests start their own.
$sudo env DEBIAN_FRONTEND=noninteractive RUNLEVEL=1 \
    apt-get install -qq --no-install-recommends $missing >/dev/null
