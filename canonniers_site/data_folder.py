"""Where the site keeps its SQLite database, its uploads and its secret key."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import environ
import platformdirs
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks

PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = not (PACKAGE / "templates").is_dir()
DATABASE_FILE = "canonniers.sqlite3"
OUR_FILES = (
    f"{DATABASE_FILE}*",
    "secret-key",
    "uploads",
    "demo",
    "last-backup",
    "backup-id",
    "backup-restored",
    "*.lock",
)


def is_demo() -> bool:
    return bool(environ.Env().bool("CANONNIERS_DEMO", default=False))


def data_folder() -> Path:
    if chosen := os.environ.get("CANONNIERS_DATA"):
        folder = Path(chosen).expanduser().resolve()
    else:
        folder = (
            PACKAGE.parent / "var" if IN_CHECKOUT else platformdirs.user_data_path("canonniers")
        )
    return folder / "demo" if is_demo() else folder


def holds_a_site() -> bool:
    """It reads no settings, since loading them makes the folder and a key."""
    folder = data_folder()
    has_key = os.environ.get("CANONNIERS_SECRET_KEY") or (folder / "secret-key").exists()
    has_database = os.environ.get("DATABASE_URL") or (folder / DATABASE_FILE).exists()
    return bool(folder.is_dir() and has_key and has_database)


@contextmanager
def _using(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be used ({error.strerror}: {error.filename}). "
            "Change its permissions, or set CANONNIERS_DATA."
        ) from None


def create(folder: Path) -> None:
    """Make it if need be, and close to other users whatever of ours is in it."""
    with _using(folder):
        if is_demo():
            _create_privately(folder.parent)
        _create_privately(folder)


def _create_privately(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    ours = {path for pattern in OUR_FILES for path in folder.glob(pattern)}
    # A folder that is shared with other things, such as /tmp, is not ours to close.
    for path in ours | ({folder} if ours == set(folder.iterdir()) else set()):
        with suppress(OSError):  # it has another owner, or is read-only, or has just gone
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)


def secret_key(folder: Path) -> str:
    """The key kept in `folder`, which is made on first use."""
    path = folder / "secret-key"
    with _using(folder):
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                # Linking fails if another process got there first, so all end up with one key.
                with suppress(FileExistsError):
                    os.link(draft.name, path)
        return path.read_text().strip()


def require_writable() -> None:
    """Found out at the start, rather than by the first visitor who saves something."""
    folder = Path(settings.DATA_DIR)
    with _using(folder):
        for path in (folder, folder / DATABASE_FILE, Path(settings.MEDIA_ROOT, "crests")):
            nearest = path if path.exists() else path.parent
            if nearest.exists() and not os.access(nearest, os.W_OK):
                raise PermissionError(None, "it is read-only", str(nearest))


@contextmanager
def lock(name: str, *, wait: bool = True, shared: bool = False) -> Iterator[bool]:
    """Says whether it was had. It holds between threads and processes, and dies with its holder."""
    with _using(settings.DATA_DIR):
        file = Path(settings.DATA_DIR, f"{name}.lock").open("a")  # noqa: SIM115
    with file:
        mode = locks.LOCK_SH if shared else locks.LOCK_EX
        yield locks.lock(file, mode if wait else mode | locks.LOCK_NB)
