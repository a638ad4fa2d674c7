#!/bin/sh
# Installs the package for Windows' own Python, and runs tests/windows/smoke.py on it under Wine.
# All but Wine itself is kept in .windows. Arguments are passed on to pytest.
set -eu
cd "$(dirname "$0")/.."
home=$PWD/.windows
version=3.12

command -v wine >/dev/null || sh scripts/apt-install.sh wine wine64

if [ ! -e "$home/python/python.exe" ]; then
    if ! command -v micromamba >/dev/null; then
        echo "Install micromamba first: it fetches Python for Windows from conda-forge." >&2
        exit 1
    fi
    micromamba create --yes --quiet --prefix "$home/python" --platform win-64 \
        --channel conda-forge "python=$version"
fi
# Python asks this module which Windows it is on, and under Wine that fails.
rm -f "$home/python/DLLs/_wmi.pyd"

# Later releases of pydantic, which Typer uses, need a system library that Debian's Wine 8 lacks.
{ grep -v ^pydantic requirements-dev.txt; echo pydantic==2.6.4; } >"$home/versions.txt"
# Unlike pip, uv can choose the dependencies of another platform. The minifiers have no wheels for
# Windows, and without a compiler they build as plain Python, as they do there.
CC=false .venv/bin/uv pip install --quiet --system-certs --cache-dir "$home/cache" \
    --python-platform windows --python-version $version \
    --target "$home/python/Lib/site-packages" --constraint "$home/versions.txt" \
    --reinstall-package spitsplit .

# Wine must not offer to download .NET and a browser, and NumPy needs Python's own C runtime.
export WINEPREFIX="$home/wine" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=;ucrtbase=n,b"
# Wine 8 claims to be Windows 7 but has the pipes of later versions, which hangs Python's pools.
wine winecfg -v win10
# A test kills the server, which can strand a half-started worker. This ends only our own Wine.
trap 'wineserver --kill || true' EXIT
.venv/bin/pytest tests/windows/smoke.py "$@"
