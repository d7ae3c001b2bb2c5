"""Replacing a file whole, or not at all."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from shutil import copystat


def replace_file(path: Path, write: Callable[[Path], None]) -> None:
    """Write a draft beside the file, and then rename it. A file that was there keeps its permissions."""
    from tempfile import TemporaryDirectory  # slow to import, and needed only here

    target = path.resolve()  # a symbolic link stays one
    try:
        with TemporaryDirectory(dir=target.parent) as folder:  # which only this user can enter
            draft = Path(folder, target.name)
            write(draft)
            if target.is_file():
                _copy_permissions(target, draft)
            draft.replace(target)
    except OSError as error:  # name the user's path, not the draft
        raise OSError(error.errno, error.strerror, str(path)) from None


def _copy_permissions(old: Path, new: Path) -> None:
    if sys.platform != "win32":
        status = old.stat()
        with suppress(OSError):  # only members of the group may do the first, and only root the second
            os.chown(new, -1, status.st_gid)
            os.chown(new, status.st_uid, -1)
    copystat(old, new)  # the mode and any access lists, but also the times
    os.utime(new)
