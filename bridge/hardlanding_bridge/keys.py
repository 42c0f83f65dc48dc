"""The pairing key: made on first run, and readable by its owner alone."""

import os
import secrets
import tempfile

from .places import config_folder
from .problems import SetupError

KEY_VARIABLE = "HARD_LANDING_KEY"


def load_key() -> str:
    if key := os.environ.get(KEY_VARIABLE, "").strip():
        return key
    path = config_folder() / "key"
    try:
        return path.read_text("utf-8-sig").strip() or new_key()
    except FileNotFoundError:
        return new_key()
    except (OSError, UnicodeError):
        raise SetupError(f"Cannot read the key in {path}. Make a new one with: hard-landing key --new") from None


def new_key() -> str:
    if os.environ.get(KEY_VARIABLE, "").strip():
        raise SetupError(f"{KEY_VARIABLE} is set, and overrides the saved key. Change or unset it instead.")
    folder, key = config_folder(), secrets.token_urlsafe(24)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # tempfile creates the file with owner-only permissions, so the key is never readable by others.
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=folder, delete=False) as file:
            file.write(key + "\n")
        os.replace(file.name, folder / "key")
    except OSError as error:
        raise SetupError(f"Cannot save a key in {folder} ({error.strerror}). Set {KEY_VARIABLE} instead.") from None
    return key
