"""Setup errors that the user can fix, and text that is safe to print."""

import unicodedata


class SetupError(Exception):
    """A problem with this computer's setup. The message is one or two plain sentences for the user."""


def printable(text: str) -> str:
    """Replaces characters that could control a terminal or forge a log line: controls, line breaks, bidi overrides."""
    return "".join("\ufffd" if _is_unsafe(character) else character for character in text)


def _is_unsafe(character: str) -> bool:
    overrides_direction = "\u202a" <= character <= "\u202e" or "\u2066" <= character <= "\u2069"
    return overrides_direction or unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
