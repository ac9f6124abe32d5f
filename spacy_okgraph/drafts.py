"""Replace a file all at once: write a hidden draft beside it, and rename that when it is whole."""

import glob
import os
import shutil
import stat
import sys
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from corpus_store.errors import InputError

if sys.platform != "win32":
    import fcntl

T = TypeVar("T")

SUFFIX = "okgraph-draft"
PATIENCE_SECONDS = 10 if sys.platform == "win32" else 0
"""How long to wait for a file that another process has open. Only Windows refuses to replace or delete one."""
PAUSE_SECONDS = 0.05

_RANDOM_PART = "[0-9a-f]" * 8


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Yield a path to write to. A finished file takes the place and permissions of `path`; a failed one is removed.

    A pipe or a device is written to directly, and a symbolic link stays a link to the new file.
    """
    try:
        if is_stream(path):
            yield path
            return
        target = Path(os.path.realpath(path))
        remove_abandoned_drafts(target)
        draft, held = _new_draft(target)
        try:
            yield draft
            os.fsync(held.fileno())
            if target.exists():
                _copy_permissions(target, draft)
            if sys.platform == "win32":
                held.close()
            patiently(lambda: draft.replace(target))
        finally:
            held.close()
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from error


def is_stream(path: Path) -> bool:
    """Whether `path` is a pipe, a device or the like."""
    return path.exists() and not (path.is_file() or path.is_dir())


def remove_abandoned_drafts(target: Path) -> None:
    """Delete the drafts that killed processes left in the folder of `target`. A live one holds its draft."""
    # Release 0.1.0 named a draft after its target.
    for ending in (SUFFIX, glob.escape(target.name)):
        for draft in target.parent.glob(f".{_RANDOM_PART}.{ending}"):
            with suppress(OSError):
                if sys.platform == "win32":
                    draft.unlink()  # Fails while the file is open.
                elif draft.is_file():
                    with draft.open("rb") as file:
                        fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
                        draft.unlink()


def patiently(action: Callable[[], T]) -> T:
    """Do something to a file, trying again while another process keeps the system from allowing it."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            return action()
        time.sleep(PAUSE_SECONDS)
    return action()


def _new_draft(target: Path) -> tuple[Path, BinaryIO]:
    """Create a draft and hold it open. The draft of an existing file is for its owner alone."""
    mode = 0o600 if target.exists() else 0o666
    while True:
        draft = target.parent / f".{uuid.uuid4().hex[:8]}.{SUFFIX}"
        held = os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb")
        if sys.platform != "win32":
            with suppress(OSError):  # Where nothing can be locked, no draft is taken for abandoned either.
                fcntl.flock(held, fcntl.LOCK_EX)
        if draft.exists():  # Another process may have cleared it away before it was locked.
            return draft, held
        held.close()


def _copy_permissions(target: Path, draft: Path) -> None:
    """Give the draft the target's owner, group, mode and access list. Another group gets no access."""
    wanted = target.stat()
    if sys.platform != "win32":
        for owner, group in [(-1, wanted.st_gid), (wanted.st_uid, -1)]:
            with suppress(OSError):
                os.chown(draft, owner, group)
    with suppress(PermissionError):  # Some file systems have no permissions to set.
        if draft.stat().st_gid == wanted.st_gid:
            shutil.copystat(target, draft)
            os.utime(draft)
        else:
            draft.chmod(stat.S_IMODE(wanted.st_mode) & ~stat.S_IRWXG)
