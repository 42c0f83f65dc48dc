"""Keeps a checkout's .venv in step with pyproject.toml, then runs `hard-landing` with the given arguments.

`--dev` alone installs the development tools and runs nothing. `--release` first runs the release builder instead.
Needs only the standard library.
"""

import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
CLIPPER = ROOT / "foundry-module/practice/lib/clipper.mjs"
CLIPPER_SHA256 = "634d7d7627939bbe63405f8876c43ba4009b1fec7ef8de153b0bed28e42466ec"


def run_or_stop(command: "list[str]", remedy: str) -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\n{remedy}")


def set_up(*, dev: bool) -> None:
    stamp = VENV / ("dev.stamp" if dev else "run.stamp")
    # An environment stops working when its checkout moves, or its Python is upgraded or removed.
    made_for = f"{ROOT} {sys.version_info[:2]}\n"
    wanted = made_for + hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.is_file() and stamp.read_text("utf-8") == wanted and PYTHON.exists():
        return
    print("Setting up Hard Landing. This takes a minute, once.", file=sys.stderr)
    last = VENV / "run.stamp"
    is_sound = PYTHON.exists() and last.is_file() and last.read_text("utf-8").startswith(made_for)
    if VENV.is_symlink():
        sys.exit(f"{VENV} is a link, and setting up would change or empty its target. Remove the link and try again.")
    run_or_stop(
        [sys.executable, "-m", "venv", str(VENV), *([] if is_sound else ["--clear"])],
        "Python could not make an environment. On Debian or Ubuntu, install python3-venv and try again.",
    )
    # Most installed modules are never imported, so skip compiling them, unless Python cannot cache bytecode later.
    lazily = [] if sys.dont_write_bytecode else ["--no-compile"]
    run_or_stop(
        [str(PYTHON), "-m", "pip", "install", *lazily, "--editable", f"{ROOT}[dev]" if dev else str(ROOT)],
        "The packages could not be installed. Check your internet connection and try again.",
    )
    for finished in {stamp, last}:
        finished.write_text(wanted, "utf-8")


def fetch_clipper() -> None:
    """Downloads Clipper for the practice table. Foundry ships its own copy, and only Fill from walls needs it."""
    npm = shutil.which("npm")
    if CLIPPER.is_file() or not npm:
        return
    version = json.loads((ROOT / "package.json").read_bytes())["devDependencies"]["clipper-lib"]
    with tempfile.TemporaryDirectory() as folder:
        command = [npm, "pack", f"clipper-lib@{version}", "--fetch-retries=0", "--pack-destination", folder]
        subprocess.run(command, capture_output=True, check=False)
        archive = Path(folder, f"clipper-lib-{version}.tgz")
        if not archive.is_file() or hashlib.sha256(archive.read_bytes()).hexdigest() != CLIPPER_SHA256:
            print("npm could not fetch Clipper, so the practice table cannot fill from walls.", file=sys.stderr)
            return
        with tarfile.open(archive) as package:
            script = package.extractfile("package/clipper.js")
            CLIPPER.parent.mkdir(parents=True, exist_ok=True)
            CLIPPER.write_bytes(script.read() if script else b"")


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Hard Landing needs Python 3.11 or newer. Get it from https://www.python.org/downloads/")
    dev = arguments == ["--dev"]
    set_up(dev=dev)
    fetch_clipper()
    if dev:
        return 0
    if arguments[:1] == ["--release"]:
        command = [str(PYTHON), str(ROOT / "scripts/releasing/release.py"), *arguments[1:]]
    else:
        command = [str(PYTHON), "-m", "hardlanding_bridge", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # The bridge receives Ctrl+C too, so ignore the signal here and wait for the bridge to exit.
    with subprocess.Popen(command) as bridge:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        return bridge.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
