"""Runs in Pyodide. Writes the standard library and our packages as bytecode, which halves the time to start."""

import marshal
import os
import sys
import zipfile
from collections.abc import Iterable
from importlib.util import MAGIC_NUMBER
from pathlib import Path

WORK = Path("/build")
PACKAGES = WORK / "packages"
# Large modules that resolving an event never imports.
UNUSED = (
    *("_pyrepl/", "ctypes/", "dbm/", "html/", "http/", "multiprocessing/", "sqlite3/", "unittest/", "wsgiref/"),
    *("xml/", "xmlrpc/", "encodings/cp1", "encodings/cp7", "encodings/cp8", "encodings/iso", "encodings/mac_"),
    *("_pydatetime.py", "_pydecimal.py", "_pyio.py", "bdb.py", "difflib.py", "doctest.py", "ftplib.py", "imaplib.py"),
    *("mailbox.py", "optparse.py", "pdb.py", "pickletools.py", "smtplib.py", "pydantic/v1/", "pydantic/mypy.py"),
)
UNCHECKED_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def write_compiled(name: str, files: Iterable[tuple[str, bytes]]) -> None:
    with zipfile.ZipFile(WORK / "runtime" / name, "w") as archive:
        for path, content in sorted(files):
            if path.startswith(UNUSED):
                continue
            if path.endswith(".py"):
                code = compile(content, path, "exec", dont_inherit=True)
                path, content = f"{path}c", UNCHECKED_HEADER + marshal.dumps(code)
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)


def write_welcome() -> None:
    """Writes the welcome message at build time, so that a tab need not describe the rule sets at start-up."""
    sys.path.insert(0, str(PACKAGES))
    from hardlanding_rules import Rulebook
    from hardlanding_rules.catalogue import welcome

    (WORK / "welcome.json").write_bytes(welcome(Rulebook(), os.environ["VERSION"]).json())


with zipfile.ZipFile(WORK / "pyodide/python_stdlib.zip") as library:
    names = [name for name in library.namelist() if not name.endswith("/")]
    write_compiled("python_stdlib.zip", ((name, library.read(name)) for name in names))
modules = [*PACKAGES.rglob("*.py"), *PACKAGES.rglob("*.so")]
write_compiled("packages.zip", ((str(path.relative_to(PACKAGES)), path.read_bytes()) for path in modules))
write_welcome()
