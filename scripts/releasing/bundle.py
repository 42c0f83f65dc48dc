"""Joins the module's scripts into one file, and the worker's into another, so that a page fetches one and not 250."""

import shutil
import tarfile
from pathlib import Path

from runtime import NPM_PACKAGES, download, run

from hardlanding_bridge.places import module_folder

ENTRIES = ["scripts/main.mjs", "scripts/rules-client/worker.mjs"]


def bundled(files: dict[str, Path], work: Path) -> dict[str, Path]:
    """Returns `files` with the scripts replaced by bundles and source maps, which are written under `work`."""
    version, _ = NPM_PACKAGES["esbuild-wasm"]
    with tarfile.open(download() / f"esbuild-wasm-{version}.tgz") as package:
        package.extractall(work, filter="data")
    # Source maps hold paths relative to the bundle. Building from a copy keeps this computer's paths out of them.
    shutil.copytree(module_folder() / "scripts", work / "source/scripts")
    flags = ["--bundle", "--format=esm", "--minify-whitespace", "--minify-syntax", "--sourcemap", "--target=es2023"]
    places = [f"--outbase={work / 'source'}", f"--outdir={work / 'out'}", "--out-extension:.js=.mjs"]
    entries = [str(work / "source" / entry) for entry in ENTRIES]
    run(["node", str(work / "package/bin/esbuild"), *entries, *flags, *places], "The scripts could not be bundled.")
    bundles = {name: work / "out" / name for entry in ENTRIES for name in (entry, f"{entry}.map")}
    return {name: path for name, path in files.items() if not name.startswith("scripts/")} | bundles
