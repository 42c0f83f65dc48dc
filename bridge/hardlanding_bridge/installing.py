"""Puts the module where Foundry looks for it, or in a zip for a hosted game."""

import json
import os
import re
import shutil
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

import platformdirs

from .places import MODULE_ID, RUNTIME_INDEX, config_folder, module_files, module_folder, runtime_files
from .problems import SetupError

WHERE_TO_LOOK = 'Foundry shows it as "User Data Path" in its application configuration.'


def usual_folders() -> list[Path]:
    """Foundry's default data folders on this kind of computer, in the order that it tries them."""
    folders = [platformdirs.user_data_path("FoundryVTT", appauthor=False)]
    if sys.platform not in ("win32", "darwin"):
        folders += [Path.home() / "FoundryVTT", Path("/local/FoundryVTT")]
    return folders


def find_data_folder() -> Path:
    """Finds Foundry's data folder from its default folders and options, or failing that the GM's saved answer."""
    try:
        return _usual_data_folder()
    except SetupError:
        if (answer := remembered_answer()) and (Path(answer) / "Data").is_dir():
            return Path(answer)
        raise


def _usual_data_folder() -> Path:
    for folder in usual_folders():
        target = _moved_to(folder) or folder
        if (target / "Data").is_dir():
            return target
        if target != folder:
            raise SetupError(f"Foundry's data has moved to {target}, which is not there. Name it with --data-path.")
    raise SetupError(f"Cannot find Foundry's data folder. Name it with --data-path. {WHERE_TO_LOOK}")


def _moved_to(folder: Path) -> Path | None:
    """Reads `dataPath` from a default folder's options.json, which points to the data if the GM has moved it."""
    options = folder / "Config" / "options.json"
    try:
        moved = json.loads(options.read_text("utf-8-sig")).get("dataPath")
    except FileNotFoundError:
        return None
    except (OSError, ValueError, AttributeError):
        raise SetupError(f"Cannot read {options}. Name Foundry's data folder with --data-path.") from None
    return Path(os.path.expanduser(os.path.expandvars(moved))) if isinstance(moved, str) and moved else None


def given_data_folder(path: Path) -> Path:
    """Resolves a path to Foundry's data folder. Also accepts its `Data` or `Data/modules` subfolder."""
    path = Path(os.path.expanduser(path)).absolute()
    if not os.path.isdir(path):
        raise SetupError(f"There is no folder {path}. {WHERE_TO_LOOK}")
    if (path / "Data").is_dir():
        return path
    return next((folder.parent for folder in (path, path.parent) if folder.name == "Data"), path)


def typed_data_folder(text: str) -> Path:
    """Resolves a data folder that was pasted or dragged into a terminal: in quotes, or with its spaces escaped."""
    text = text.strip().strip("\"'")
    folder = given_data_folder(Path(text if os.name == "nt" else re.sub(r"\\(.)", r"\1", text)))
    if not (folder / "Data").is_dir():
        raise SetupError(f"{folder} has no folder named Data, so it is not Foundry's. {WHERE_TO_LOOK}")
    return folder


def remember_data_folder(folder: Path | None) -> None:
    """Keeps the GM's answer for the next start. None stands for a game that is hosted elsewhere."""
    with suppress(OSError):  # If the answer is not saved, the GM is asked again.
        _answer_file().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _answer_file().write_text(str(folder or ""), "utf-8")


def remembered_answer() -> str | None:
    try:
        return _answer_file().read_text("utf-8-sig").strip()
    except (OSError, UnicodeError):
        return None


def _answer_file() -> Path:
    return config_folder() / "foundry-folder"


def install(data_folder: Path) -> Path:
    """Copies the module into Foundry. An installed copy is replaced whole, once the new copy is complete."""
    target = _installed_folder(data_folder)
    if target.is_symlink():
        raise SetupError(f"{target} is a link to another folder. Remove the link to install a copy.")
    scratch = target.with_name(f".{MODULE_ID}-installing")
    new, old = scratch / "new", scratch / "old"
    shutil.rmtree(scratch, ignore_errors=True)
    files = module_files()
    if not runtime_files(module_folder()):
        # A source download has no runtime, so keep the installed copy's runtime if it was built from the same rules.
        files |= runtime_files(target)
    try:
        copy_files(files, new)
        if address := _installed_manifest(target).get("manifest"):  # Where Foundry looks for updates.
            (new / "module.json").write_text(manifest_with(manifest=address), "utf-8")
        if target.exists():
            target.rename(old)
        new.rename(target)
    except OSError as error:
        if old.exists():
            old.rename(target)
        raise SetupError(f"Cannot write to {target} ({error.strerror}). Close Foundry, and try again.") from None
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    return target


def _installed_folder(data_folder: Path) -> Path:
    return data_folder / "Data" / "modules" / MODULE_ID


def _installed_manifest(module: Path) -> dict[str, object]:
    try:
        return dict(json.loads((module / "module.json").read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def reason_to_keep(data_folder: Path) -> str | None:
    """Returns the reason not to overwrite the installed module, or None if there is none."""
    target = _installed_folder(data_folder)
    theirs, ours = (_installed_manifest(module).get("version") for module in (target, module_folder()))
    if _numbers_in(theirs) > _numbers_in(ours):
        return f"it is version {theirs}, and this download is {ours}"
    if theirs == ours and (target / "scripts/main.mjs.map").exists() and runtime_files(target):
        return "it is the released zip of this version, which loads faster"
    if (target / RUNTIME_INDEX).exists() and not runtime_files(target) and not runtime_files(module_folder()):
        return "it works without the bridge, and this download will not until scripts/release has been run"
    return None


def _numbers_in(version: object) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", str(version))]


def manifest_with(**fields: object) -> str:
    return json.dumps(json.loads((module_folder() / "module.json").read_bytes()) | fields, indent=2) + "\n"


def copy_files(files: dict[str, Path], folder: Path) -> None:
    for name, source in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name)


def pack(archive: Path, files: dict[str, Path]) -> None:
    try:
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as bundle:
            for name, source in files.items():
                bundle.write(source, f"{MODULE_ID}/{name}")
    except OSError as error:
        raise SetupError(f"Cannot write {archive} ({error.strerror}). Pick another place with --out.") from None
