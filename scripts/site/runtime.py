"""Python for the browser: Pyodide, two wheels and our own code, all compiled beforehand."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

from spitsplit.page.files import version_of

from .tools import ROOT, cached, run

HERE = Path(__file__).parent
PINS = ROOT / "requirements-site.txt"
# The parts of the package that only a server or a terminal uses.
_NOT_ON_A_DEVICE = {"__main__.py", "cli", "client", "envs", "page", "server", "store", "web"}


@dataclass
class Runtime:
    files: dict[str, bytes]
    """By their paths in the site. A path changes whenever its file does."""
    config: dict[str, object]
    """What the worker is told of them."""
    wheels: list[Path]
    pyodide_version: str
    python_version: str


def build_runtime() -> Runtime:
    version = json.loads((ROOT / "package.json").read_bytes())["devDependencies"]["pyodide"]
    pins = {"pyodide": version.encode(), "wheels": PINS.read_bytes()}
    downloads = cached("downloads", pins, lambda folder: _download(version, folder))
    pyodide = downloads / "node_modules" / "pyodide"
    wheels = sorted(downloads.glob("*.whl"))
    archives = {"python_stdlib": pyodide / "python_stdlib.zip"}
    archives |= {wheel.name.partition("-")[0]: wheel for wheel in wheels}
    recipe = pins | {name: (HERE / name).read_bytes() for name in ("compile.js", "compile.py")}
    theirs = cached("libraries", recipe, lambda folder: _compile(pyodide, archives, folder))
    sources = _our_sources()
    ours = cached("game", recipe | sources, lambda folder: _compile_ours(pyodide, sources, folder))

    files: dict[str, bytes] = {}

    def ship(**parts: Path) -> dict[str, object]:
        """Each group has a folder of its own, so an update fetches only the groups that changed."""
        # Some hosts send .mjs as a download, which a browser refuses to run.
        names = {key: path.name.replace(".mjs", ".js") for key, path in parts.items()}
        bodies = {key: path.read_bytes() for key, path in parts.items()}
        folder = f"runtime/{version_of(bodies)}"
        files.update({f"{folder}/{names[key]}": bodies[key] for key in parts})
        return {key: {"url": f"{folder}/{names[key]}", "size": len(bodies[key])} for key in parts}

    config = ship(
        loader=pyodide / "pyodide.mjs",
        glue=pyodide / "pyodide.asm.mjs",
        wasm=pyodide / "pyodide.asm.wasm",
        stdlib=theirs / "python_stdlib.zip",
    )
    config |= ship(numpy=theirs / "numpy.zip")
    packages = ship(msgspec=theirs / "msgspec.zip") | ship(spitsplit=ours / "spitsplit.zip")
    info = _info(pyodide)
    config |= {"packages": list(packages.values()), "lock": {"info": info, "packages": {}}}
    return Runtime(files, config, wheels, version, info["python"])


def _info(pyodide: Path) -> dict[str, str]:
    info: dict[str, str] = json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]
    return info


def _download(version: str, folder: Path) -> None:
    print("Fetching Pyodide and its wheels (first time only)...", file=sys.stderr)
    quietly = ("--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts")
    run("npm", "install", *quietly, "--prefix", folder, f"pyodide@{version}")
    info = _info(folder / "node_modules" / "pyodide")
    run(
        sys.executable,
        *("-m", "pip", "download", "--no-deps", "--only-binary=:all:"),
        f"--platform=pyemscripten_{info['abi_version']}_{info['arch']}",
        f"--python-version={info['python']}",
        f"--requirement={PINS}",
        f"--dest={folder}",
    )


def _our_sources() -> dict[str, bytes]:
    package = ROOT / "src" / "spitsplit"
    return {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for path in sorted(package.rglob("*.py"))
        if path.relative_to(package).parts[0] not in _NOT_ON_A_DEVICE
    }


def _compile_ours(pyodide: Path, sources: dict[str, bytes], folder: Path) -> None:
    with ZipFile(folder / "sources.zip", "w") as archive:
        for path, body in sources.items():
            archive.writestr(path, body)
    _compile(pyodide, {"spitsplit": folder / "sources.zip"}, folder)


def _compile(pyodide: Path, archives: dict[str, Path], folder: Path) -> None:
    pairs = [path for name, source in archives.items() for path in (source, folder / f"{name}.zip")]
    run("node", HERE / "compile.js", pyodide, *pairs)
