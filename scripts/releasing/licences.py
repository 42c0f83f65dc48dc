"""Writes the licence texts of the software in the runtime."""

import json
import shutil
from pathlib import Path

# Pyodide's npm package has no licence texts, so these come from the SPDX list.
STANDARD = [
    "MIT",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "Zlib",
    "bzip2-1.0.6",
    "Unicode-3.0",
    "Unicode-DFS-2016",
]


def write_licences(folder: Path, packages: Path, spdx: Path, pyodide: str) -> None:
    """Fills `folder` with licences, from the unpacked wheels in `packages` and the unpacked SPDX list in `spdx`."""
    folder.mkdir(parents=True)
    for name, standard in {"pyodide": "MPL-2.0", **{name: name for name in STANDARD}}.items():
        (folder / f"{name}.txt").write_text(
            json.loads((spdx / f"{standard}.json").read_bytes())["licenseText"], "utf-8"
        )
    for info in packages.glob("*.dist-info"):
        shutil.copyfile(info / "licenses/LICENSE", folder / f"{info.name.partition('-')[0]}.txt")
    # typing_extensions is under Python's own licence, and ships the full text.
    shutil.copyfile(folder / "typing_extensions.txt", folder / "python.txt")
    (parts,) = packages.glob("pydantic_core-*/sboms/*.json")
    crates = [
        f"{crate['name']} {crate['version']}: {crate['licenses'][0]['expression']}. {crate.get('author', '')}\n"
        for crate in json.loads(parts.read_bytes())["components"]
        if crate.get("scope") != "excluded"
    ]
    (folder / "pydantic_core-crates.txt").write_text("".join(crates), "utf-8")
    notice = Path(__file__).with_name("NOTICE.txt").read_text("utf-8")
    (folder / "NOTICE.txt").write_text(notice.format(pyodide=pyodide), "utf-8")
