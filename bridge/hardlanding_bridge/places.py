"""Paths of the config folder, the Foundry module and its in-browser runtime."""

import hashlib
import json
from pathlib import Path

import platformdirs

import hardlanding_rules

MODULE_ID = "hard-landing"
RULES_FOLDER = Path(hardlanding_rules.__file__).parent
RUNTIME_INDEX = "runtime/runtime.json"


def config_folder() -> Path:
    return platformdirs.user_config_path(MODULE_ID, appauthor=False)


def module_folder() -> Path:
    """The Foundry module: inside this package when installed, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    packaged = package / "foundry_module"
    return packaged if packaged.is_dir() else package.parents[1] / "foundry-module"


def module_files(*, practice: bool = False) -> dict[str, Path]:
    """Lists the files that Foundry needs, keyed by path within the module. `practice` adds the practice table."""
    root = module_folder()
    patterns = ["module.json", "*.txt", "scripts/**/*.mjs", "styles/*.css", "lang/*.json", "icons/*.svg"]
    if practice:
        patterns += ["practice/**/*.mjs", "practice/*.css", "practice/*.html"]
    return _files(root, patterns) | runtime_files(root)


def runtime_files(module: Path) -> dict[str, Path]:
    """Lists a module's in-browser runtime files. Empty if they were built from other rules, as results may differ."""
    try:
        built_from = json.loads((module / RUNTIME_INDEX).read_bytes())["rules"]
    except (OSError, ValueError, LookupError, TypeError):
        return {}
    return _files(module, ["runtime/*.*", "runtime/licences/*.txt"]) if built_from == rules_digest() else {}


def rules_digest() -> str:
    """Hashes the rules' source. The checkout's line endings do not affect the hash."""
    sources = {name: path.read_text("utf-8") for name, path in _files(RULES_FOLDER, ["**/*.py"]).items()}
    return hashlib.sha256(json.dumps(sources, sort_keys=True).encode()).hexdigest()


def _files(root: Path, patterns: list[str]) -> dict[str, Path]:
    return {path.relative_to(root).as_posix(): path for pattern in patterns for path in sorted(root.glob(pattern))}
