import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tomllib
import urllib.request
import zipfile
from itertools import takewhile
from pathlib import Path

import platformdirs
import platformdirs.windows
import pytest
from platformdirs.macos import MacOS

from hardlanding_bridge import installing
from hardlanding_bridge.problems import SetupError
from tests.running import COMMAND, ROOT, RunningBridge, run

MODULE = "Data/modules/hard-landing"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME")
    return tmp_path


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def foundry_in(folder):
    (folder / "Data").mkdir(parents=True)
    return folder


@pytest.mark.parametrize("usual", [".local/share/FoundryVTT", "FoundryVTT"])
def test_it_finds_foundry_on_linux_and_copies_only_what_foundry_needs(home, release, usual):
    foundry_in(home / usual)
    assert run("install").returncode == 0
    installed = files_in(home / usual / MODULE)
    manifest = json.loads((home / usual / MODULE / "module.json").read_text())
    assert {*manifest["esmodules"], *manifest["styles"], manifest["languages"][0]["path"]} <= installed
    assert {name for name in files_in(ROOT / "foundry-module") - installed if not name.startswith("practice/")} == {
        name for name in files_in(ROOT / "foundry-module") if name.endswith(".d.ts")
    }
    assert not [name for name in installed if name.startswith("practice/")]


def test_it_finds_foundry_on_macos(home, monkeypatch):
    monkeypatch.setattr(platformdirs, "PlatformDirs", MacOS)
    monkeypatch.setattr(sys, "platform", "darwin")
    folder = foundry_in(home / "Library/Application Support/FoundryVTT")
    assert installing.find_data_folder() == folder


def test_it_finds_foundry_on_windows(home, monkeypatch):
    monkeypatch.setattr(platformdirs, "PlatformDirs", platformdirs.windows.Windows)
    monkeypatch.setattr(platformdirs.windows, "get_win_folder", lambda name: str(home / name))
    folder = foundry_in(home / "CSIDL_LOCAL_APPDATA/FoundryVTT")
    assert installing.find_data_folder() == folder


def test_it_follows_a_moved_folder_and_says_if_that_is_gone(home):
    usual, moved = foundry_in(home / ".local/share/FoundryVTT"), home / "Spiele für Abende"
    (usual / "Config").mkdir()
    (usual / "Config/options.json").write_text(json.dumps({"dataPath": str(moved)}), "utf-8-sig")
    assert "has moved to" in run("install").stderr
    foundry_in(moved)
    run("install")
    assert ((moved / MODULE).is_dir(), (usual / MODULE).exists()) == (True, False)


@pytest.mark.parametrize("given", ["", "Data", "Data/modules"])
def test_an_upgrade_replaces_our_folder_alone(tmp_path, given):
    (tmp_path / MODULE).mkdir(parents=True)
    (tmp_path / MODULE / "old.mjs").touch()
    (tmp_path / "Data/modules/other").mkdir()
    assert run("install", "--data-path", tmp_path / given).returncode == 0
    assert ((tmp_path / MODULE / "module.json").is_file(), (tmp_path / MODULE / "old.mjs").exists()) == (True, False)
    assert sorted(os.listdir(tmp_path / "Data/modules")) == ["hard-landing", "other"]


def test_a_missing_folder_gets_the_remedy(home):
    assert "--data-path" in run("install").stderr
    assert "There is no folder" in run("install", "--data-path", home / "typo").stderr
    assert "Pick another place" in run("pack", "--out", home / "typo/module.zip").stderr


def test_the_zip_holds_what_is_installed(tmp_path):
    run("install", "--data-path", tmp_path)
    run("pack", "--out", tmp_path / "module.zip")
    with zipfile.ZipFile(tmp_path / "module.zip") as bundle:
        assert set(bundle.namelist()) == files_in(tmp_path / "Data/modules")


@pytest.mark.parametrize("has_foundry", [True, False])
def test_the_windows_launchers_command_installs_and_then_serves(home, has_foundry):
    assert 'scripts\\bootstrap.py" start %*' in (ROOT / "Start Hard Landing.bat").read_text()
    folder = foundry_in(home / "FoundryVTT") if has_foundry else home
    with RunningBridge(verb="start") as bridge:
        assert ((folder / MODULE).is_dir(), "was not installed" in bridge.output) == (has_foundry, not has_foundry)


def test_manifest_package_and_changelog_share_one_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert json.loads((ROOT / "foundry-module/module.json").read_text())["version"] == version
    assert re.search(r"^## (\d\S*)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)[1] == version


@pytest.fixture
def clone(tmp_path):
    """A repository of its own with the checkout's files as they stand, in a folder with a space in its name."""
    folder = tmp_path / "a clone"
    listed = subprocess.check_output(["git", "ls-files", "-z", "-co", "--exclude-standard"], cwd=ROOT, text=True)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    for command in ("init", "add -A", "-c user.name=test -c user.email=test@example.com commit -m test"):
        subprocess.run(["git", *command.split()], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture
def without_node(tmp_path, monkeypatch):
    """A PATH with git and a shell's basics on it, and nothing else."""
    folder = tmp_path / "bin"
    folder.mkdir()
    for name in ("git", "sh", "dirname", "uname"):
        (folder / name).symlink_to(shutil.which(name))
    (folder / "python3").symlink_to(Path(sys.executable).resolve())
    monkeypatch.setenv("PATH", str(folder))


def assert_it_all_works(command, folder):
    with RunningBridge(command=command, cwd=folder) as bridge:
        for path in ("", "modules/hard-landing/practice/boot.mjs", "modules/hard-landing/scripts/main.mjs"):
            with urllib.request.urlopen(f"http://127.0.0.1:{bridge.port}/{path}") as response:
                assert response.read()
        assert "has stopped" in bridge.stop(signal.SIGINT)
    assert "30 ft: 4d6" in run("fall", "30ft", command=command, cwd=folder).stdout
    for each, where in ((command, folder / "theirs"), (COMMAND, folder / "ours")):
        run("install", "--data-path", foundry_in(where), command=each, cwd=folder)
    assert (
        files_in(folder / "theirs") == {name for name in files_in(folder / "ours") if "/runtime/" not in name} != set()
    )


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_with_no_node(clone, without_node, tmp_path, source):
    package = f"git+{clone.as_uri()}"
    if source == "wheel":
        subprocess.run(
            [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=clone, check=True
        )
        (package,) = tmp_path.glob("*.whl")
    # Copying pip into the environment, and compiling modules that are never imported, would take most of the time.
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "env/bin/python"]
    subprocess.run([*pip, "install", "-q", "--no-compile", package], check=True)
    shutil.rmtree(clone)
    assert_it_all_works([tmp_path / "env/bin/hard-landing"], tmp_path)


def test_a_fresh_clone_runs_with_only_python(clone, without_node, tmp_path):
    assert_it_all_works([clone / "scripts/run"], tmp_path)
    # As when the Python that it was set up with has been upgraded away.
    (clone / ".venv/bin/python3").unlink()
    (clone / ".venv/bin/python3").symlink_to(tmp_path / "gone")
    assert run("--version", command=[clone / "scripts/run"]).returncode == 0


def test_a_failed_upgrade_keeps_the_old_module(tmp_path, monkeypatch):
    (tmp_path / MODULE).mkdir(parents=True)
    (tmp_path / MODULE / "old.mjs").touch()
    rename = Path.rename

    def locked(path, target):
        if path.name == "new":
            raise PermissionError(13, "Access is denied")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", locked)
    with pytest.raises(SetupError, match="Close Foundry"):
        installing.install(tmp_path)
    assert files_in(tmp_path / "Data/modules") == {"hard-landing/old.mjs"}


def test_a_download_with_no_runtime_says_so_but_keeps_the_released_zips(clone, release, tmp_path):
    def install():
        paths = os.pathsep.join(str(clone / name) for name in ("bridge", "rules"))
        return run("install", "--data-path", tmp_path, PYTHONPATH=paths).stdout

    assert "needs the bridge" in install()
    with zipfile.ZipFile(release / "hard-landing.zip") as bundle:
        bundle.extractall(tmp_path / "Data/modules")
    runtime = files_in(tmp_path / MODULE / "runtime")
    assert "needs the bridge" not in install()
    assert files_in(tmp_path / MODULE / "runtime") == runtime
    assert json.loads((tmp_path / MODULE / "module.json").read_text())["manifest"].startswith("https://")


@pytest.mark.parametrize("better", ["module.json", "runtime/runtime.json"])
def test_the_launcher_never_replaces_a_better_copy(clone, tmp_path, monkeypatch, better):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(str(clone / name) for name in ("bridge", "rules")))
    (tmp_path / MODULE / "runtime").mkdir(parents=True)
    (tmp_path / MODULE / better).write_text('{"version": "10.0.0", "rules": "others"}')
    with RunningBridge("--data-path", tmp_path, verb="start") as bridge:
        assert ("left as it is" in bridge.output, files_in(tmp_path / MODULE)) == (True, {better})


def at_a_terminal(verb, *lines):
    """Runs a command with someone typing. `start` is stopped once it is serving."""
    ours, theirs = os.openpty()
    os.write(ours, "".join(f"{line}\n" for line in lines).encode())
    command = [*COMMAND, verb, *(["--port", "0"] if verb == "start" else [])]
    with subprocess.Popen(
        command, stdin=theirs, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        said = "".join(takewhile(lambda line: "Practice table" not in line, process.stdout))
        process.terminate()
    os.close(ours), os.close(theirs)
    return said


@pytest.mark.parametrize("typed", ['"{}"', "'{}/Data' ", "{}/"])
def test_the_launcher_asks_for_the_folder_once(home, typed):
    folder = foundry_in(home / "My Games")
    escaped = typed.format(folder) if typed[0] in "\"'" else typed.format(folder).replace(" ", "\\ ")
    said = at_a_terminal("start", home / "typo", "x" * 300, home, escaped)
    assert ("There is no folder" in said, "has no folder named Data" in said, "is running" in said) == (True,) * 3
    shutil.rmtree(folder / MODULE)
    assert "Paste" not in at_a_terminal("start")
    assert (folder / MODULE / "module.json").is_file()


def test_a_gm_with_a_hosted_game_is_asked_once_and_can_answer_later(home):
    assert "Paste that folder" in at_a_terminal("start", "")
    assert "Paste" not in at_a_terminal("start")
    assert "Installed the module" in at_a_terminal("install", foundry_in(home / "Games"))
